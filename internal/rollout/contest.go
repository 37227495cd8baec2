package rollout

import (
	"slices"
	"time"
)

// Each repair restarts the API server, and so does each revert. These bound how long the two may take turns.
const (
	// A writer that restores the very same pod template is a controller at work, however slow.
	maxRevertsPerDay = 3
	// One that also changes something each time may be a person, and gets more room.
	maxRepairsPerTenMinutes = 20

	day = 24 * time.Hour
)

// Contest counts the times that a revision had to be put back on its control plane.
type Contest struct{ repairs []repair }

type repair struct {
	at time.Time
	// found identifies the control plane as its owner had left it.
	found string
}

// Allows reports whether one more repair of the control plane, found so, is reasonable.
func (c Contest) Allows(found string, now time.Time) bool {
	var reverts, recent int
	for _, r := range c.repairs {
		if r.found == found && now.Sub(r.at) < day {
			reverts++
		}
		if now.Sub(r.at) < 10*time.Minute {
			recent++
		}
	}
	return reverts < maxRevertsPerDay && recent < maxRepairsPerTenMinutes
}

// Repaired notes a repair.
func (c Contest) Repaired(found string, now time.Time) Contest {
	repairs := slices.DeleteFunc(slices.Clone(c.repairs), func(r repair) bool { return now.Sub(r.at) >= day })
	return Contest{append(repairs, repair{now, found})}
}

// IsZero reports whether no repair is remembered.
func (c Contest) IsZero() bool { return len(c.repairs) == 0 }

package rollout

import (
	"crypto/sha256"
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

// Repairs are the times that a revision had to be put back on its control plane.
type Repairs []repair

type repair struct {
	at time.Time
	// found identifies the control plane as its owner had left it.
	found [sha256.Size]byte
}

// Allow reports whether one more repair is reasonable. Found is the pod input of the control plane without our edits.
func (past Repairs) Allow(found []byte, now time.Time) bool {
	var reverts, recent int
	for _, r := range past {
		if r.found == sha256.Sum256(found) && now.Sub(r.at) < day {
			reverts++
		}
		if now.Sub(r.at) < 10*time.Minute {
			recent++
		}
	}
	return reverts < maxRevertsPerDay && recent < maxRepairsPerTenMinutes
}

// With returns them with one more, and without those that no longer count.
func (past Repairs) With(found []byte, now time.Time) Repairs {
	counted := slices.DeleteFunc(slices.Clone(past), func(r repair) bool { return now.Sub(r.at) >= day })
	return append(counted, repair{now, sha256.Sum256(found)})
}

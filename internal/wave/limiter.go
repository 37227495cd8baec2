package wave

import (
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// Limiter says when a rollout may begin. All that it knows follows from the resources' statuses, so the limits and the
// halts hold across a restart once each resource has been settled. It is safe for concurrent use.
type Limiter struct {
	// fleet is the limit on all rollouts, if there is one.
	fleet []Limit

	mu    sync.Mutex
	queue *queue
	// failed has the waves that each tenant halts, and halts is the same by wave.
	failed map[types.NamespacedName][]v1alpha1.Wave
	halts  Halts
}

// NewLimiter allows that many rollouts at once in the whole fleet, or any number for zero.
func NewLimiter(maxConcurrent int) *Limiter {
	l := &Limiter{queue: newQueue(), failed: map[types.NamespacedName][]v1alpha1.Wave{}}
	if maxConcurrent > 0 {
		l.fleet = []Limit{{Group: "--max-concurrent-rollouts", Max: maxConcurrent}}
	}
	return l
}

// Admit gives the tenant a slot under the fleet's limit and these, or else a place in the queue and the reason.
func (l *Limiter) Admit(tenant types.NamespacedName, limits []Limit) (admitted bool, why string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.queue.admit(tenant, slices.Concat(l.fleet, limits))
}

// Settle gives a tenant the slot that its stored status says it has, and halts the waves that failed there. A resource
// that is gone has an empty status. Refused says that Admit has just turned it away. Settle returns the tenants that
// have been given a slot in the meantime, each of which must be reconciled, and whether a halt has ended, which any may
// have waited for.
func (l *Limiter) Settle(tenant types.NamespacedName, status *v1alpha1.ClusterAdmissionStatus, refused bool, now time.Time) (admitted []types.NamespacedName, lifted bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.queue.settle(tenant, l.running(status, now), refused), l.setFailed(tenant, failedWaves(status.History))
}

func (l *Limiter) setFailed(tenant types.NamespacedName, waves []v1alpha1.Wave) (lifted bool) {
	before := l.failed[tenant]
	if slices.Equal(before, waves) {
		return false
	}
	if l.failed[tenant] = waves; len(waves) == 0 {
		delete(l.failed, tenant)
	}
	halts := Halts{} // A new one, since others may be reading the old.
	for failed, waves := range l.failed {
		for _, wave := range waves {
			// A wave goes on naming the tenant that it names, so that the messages of those it holds back do not change.
			if halts[wave] == "" || l.halts[wave] == failed.String() {
				halts[wave] = failed.String()
			}
		}
	}
	l.halts = halts
	return slices.ContainsFunc(before, func(wave v1alpha1.Wave) bool { return halts[wave] == "" })
}

// Halts returns them read-only.
func (l *Limiter) Halts() Halts {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.halts
}

// running returns the limits that a resource's rollout counts against.
func (l *Limiter) running(status *v1alpha1.ClusterAdmissionStatus, now time.Time) []Limit {
	if status.SlotExpiryTime == nil || !status.SlotExpiryTime.After(now) || len(status.History) == 0 {
		return nil
	}
	profiles := sets.New[string]()
	for _, wave := range status.History[0].Waves {
		profiles.Insert(wave.Profile).Insert(status.Profiles...)
	}
	limits := slices.Clone(l.fleet)
	for name := range profiles {
		limits = append(limits, Limit{Group: profileGroup(name)})
	}
	return limits
}

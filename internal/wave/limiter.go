package wave

import (
	"maps"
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
	halts Halts
}

// NewLimiter allows that many rollouts at once in the whole fleet, or any number for zero.
func NewLimiter(maxConcurrent int) *Limiter {
	l := &Limiter{queue: newQueue(), halts: Halts{}}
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
// have been given a slot in the meantime, each of which must be reconciled.
func (l *Limiter) Settle(tenant types.NamespacedName, status *v1alpha1.ClusterAdmissionStatus, refused bool, now time.Time) []types.NamespacedName {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, wave := range failedWaves(status.History) {
		if l.halts[wave] == "" {
			l.halts = maps.Clone(l.halts) // Others may be reading it.
			l.halts[wave] = tenant.String()
		}
	}
	return l.queue.settle(tenant, l.running(status, now), refused)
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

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
	// failed has the waves that each tenant counts against, and failures is the same by wave.
	failed   map[types.NamespacedName][]v1alpha1.Wave
	failures *Failures
}

// NewLimiter allows that many rollouts at once in the whole fleet, or any number for zero.
func NewLimiter(maxConcurrent int) *Limiter {
	l := &Limiter{queue: newQueue(), failed: map[types.NamespacedName][]v1alpha1.Wave{}, failures: &Failures{map[v1alpha1.Wave][]string{}}}
	if maxConcurrent > 0 {
		l.fleet = []Limit{{Group: "--max-concurrent-rollouts", Max: maxConcurrent}}
	}
	return l
}

// ProfileLimit caps the restarts of a profile's tenants, for a change in any profile.
func ProfileLimit(profile string, most int32) Limit {
	return Limit{Group: "AdmissionProfile " + profile, Max: int(most)}
}

// TrialLimit caps the tenants that have a revision which none has had in force. It does not expire.
func TrialLimit(revision string, most int32) Limit {
	return Limit{Group: "the first trial of " + revision, Max: int(most)}
}

// Admit gives the tenant a slot under the fleet's limit and these, or else a place in the queue and the reason. The slot may
// have come free by a failure, so the caller must then see whether Failures is still the one that it decided on.
func (l *Limiter) Admit(tenant types.NamespacedName, limits []Limit) (admitted bool, why string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.queue.admit(tenant, slices.Concat(l.fleet, limits))
}

// Settle gives a tenant the slot that its stored status says it has, and notes the waves that failed there. A resource
// that is gone has an empty status. Refused says that Admit has just turned it away. Settle returns the tenants that
// have been given a slot in the meantime, each of which must be reconciled, and whether a failure is forgotten, which any
// may have waited for.
func (l *Limiter) Settle(tenant types.NamespacedName, status *v1alpha1.ClusterAdmissionStatus, refused bool, now time.Time) (admitted []types.NamespacedName, lifted bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.queue.settle(tenant, slices.Concat(l.running(status, now), trying(status)), refused), l.setFailed(tenant, failedWaves(status.History))
}

func (l *Limiter) setFailed(tenant types.NamespacedName, waves []v1alpha1.Wave) (lifted bool) {
	before := l.failed[tenant]
	if slices.Equal(before, waves) {
		return false
	}
	if l.failed[tenant] = waves; len(waves) == 0 {
		delete(l.failed, tenant)
	}
	tenants := maps.Clone(l.failures.tenants) // Others may be reading the old one.
	for _, w := range before {
		if !slices.Contains(waves, w) {
			lifted = true
			if tenants[w] = slices.DeleteFunc(slices.Clone(tenants[w]), func(name string) bool { return name == tenant.String() }); len(tenants[w]) == 0 {
				delete(tenants, w)
			}
		}
	}
	for _, w := range waves {
		if !slices.Contains(before, w) {
			tenants[w] = append(slices.Clip(tenants[w]), tenant.String())
		}
	}
	l.failures = &Failures{tenants}
	return lifted
}

// Failures returns the same pointer for as long as they are the same.
func (l *Limiter) Failures() *Failures {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.failures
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
		limits = append(limits, ProfileLimit(name, 0))
	}
	return limits
}

// trying returns the trials that a tenant counts against: those of the revisions that a wave has mounted there, and that are
// not yet in force. A slot that has expired counts, and one that a sleeping, suspended or stalled tenant has given up does not.
func trying(status *v1alpha1.ClusterAdmissionStatus) (limits []Limit) {
	for _, r := range status.History {
		if status.SlotExpiryTime == nil || r.Result != v1alpha1.ResultProgressing && r.Result != v1alpha1.ResultSuperseded {
			break
		}
		for _, w := range r.Waves {
			if entry := Find(GivenTo(status), w.Profile); entry != nil && !hasGroup(limits, TrialLimit(NameOf(*entry), 0).Group) {
				limits = append(limits, TrialLimit(NameOf(*entry), 0))
			}
		}
	}
	return limits
}

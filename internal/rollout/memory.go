package rollout

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

const (
	historyLength  = 10
	defaultTimeout = 10 * time.Minute
)

// Policy is a resource's spec.rollout with the defaults applied.
type Policy struct {
	Timeout  time.Duration
	Rollback bool
}

// PolicyOf applies the defaults.
func PolicyOf(spec *v1alpha1.RolloutPolicy) Policy {
	policy := Policy{Timeout: defaultTimeout, Rollback: spec == nil || spec.OnFailure != v1alpha1.OnFailureKeep}
	if spec != nil && spec.TimeoutSeconds != nil {
		policy.Timeout = time.Duration(*spec.TimeoutSeconds) * time.Second
	}
	return policy
}

// Memory is what a resource's status remembers of its rollouts. An empty revision is the owner's own configuration.
type Memory struct {
	Mounted, Ready string
	History        []v1alpha1.Rollout
}

// Remember reads the memory from a status.
func Remember(status *v1alpha1.ClusterAdmissionStatus) Memory {
	return Memory{Mounted: status.MountedRevision, Ready: status.ReadyRevision, History: status.History}
}

// Last is the newest rollout, or the zero value.
func (m Memory) Last() v1alpha1.Rollout {
	if len(m.History) == 0 {
		return v1alpha1.Rollout{}
	}
	return m.History[0]
}

// HasFailed reports whether the newest rollout was of this revision, and failed.
func (m Memory) HasFailed(revision string) bool {
	return m.Last().Revision == revision && Failed(m.Last())
}

// Failed reports whether a rollout ended badly.
func Failed(r v1alpha1.Rollout) bool {
	return r.Result == v1alpha1.ResultRolledBack || r.Result == v1alpha1.ResultFailed
}

// Due reports whether a rollout of the wanted revision should start. One that has failed is tried again only on request.
func (m Memory) Due(wanted string, retry bool) bool {
	if m.HasFailed(wanted) {
		return retry
	}
	return wanted != m.Mounted || wanted != m.Last().Revision
}

// Start begins a rollout.
func (m Memory) Start(r v1alpha1.Rollout, now time.Time) Memory {
	if m.Last().Result == v1alpha1.ResultProgressing {
		// Its pods may have replaced the ones that showed whether the server was failing.
		r.AlreadyFailing = r.AlreadyFailing || m.Last().AlreadyFailing
		m = m.end(v1alpha1.ResultSuperseded, "")
	}
	r.Time, r.Result = metav1.NewTime(now).Rfc3339Copy(), v1alpha1.ResultProgressing
	m.History = append([]v1alpha1.Rollout{r}, m.History[:min(len(m.History), historyLength-1)]...)
	m.Mounted = r.Revision
	return m
}

// Attempt describes the rollout of the mounted revision, or is nil if that revision has proved itself.
func (m Memory) Attempt(policy Policy) *Attempt {
	if m.Mounted == m.Ready {
		return nil
	}
	return &Attempt{Started: m.Last().Time.Time, Timeout: policy.Timeout, AlreadyFailing: m.Last().AlreadyFailing}
}

// Succeed notes that the mounted revision is in force.
func (m Memory) Succeed() Memory {
	m.Ready = m.Mounted
	if last := m.Last(); last.Revision == m.Mounted && last.Result != v1alpha1.ResultInForce {
		return m.end(v1alpha1.ResultInForce, "")
	}
	return m
}

// Underway reports whether the mounted revision's rollout has yet to end.
func (m Memory) Underway() bool {
	return m.Last().Revision == m.Mounted && m.Last().Result == v1alpha1.ResultProgressing
}

// Fail notes that the mounted revision stops the API server. It stays mounted until RollBack.
func (m Memory) Fail(why string) Memory { return m.end(v1alpha1.ResultFailed, why) }

// RollBack goes back from a failed revision to the last that was in force.
func (m Memory) RollBack() Memory {
	m.Mounted = m.Ready
	return m.end(v1alpha1.ResultRolledBack, m.Last().Message)
}

// Kept lists the revisions that must not be pruned besides the wanted one: the mounted, the ready and the one before.
func (m Memory) Kept() []string {
	kept := []string{m.Mounted, m.Ready}
	for _, r := range m.History {
		if r.Result == v1alpha1.ResultInForce && r.Revision != m.Ready {
			return append(kept, r.Revision)
		}
	}
	return kept
}

func (m Memory) end(result v1alpha1.RolloutResult, message string) Memory {
	m.History = slices.Clone(m.History)
	m.History[0].Result, m.History[0].Message = result, message
	return m
}

// Ended returns the rollouts that have ended between two states of a history, the later of which has at most one more.
func Ended(before, after []v1alpha1.Rollout) []v1alpha1.Rollout {
	last := Memory{History: before}.Last()
	var ended []v1alpha1.Rollout
	for _, r := range after[:min(len(after), 2)] {
		known := r.Revision == last.Revision && r.Time.Equal(&last.Time)
		if r.Result != v1alpha1.ResultProgressing && (!known || last.Result == v1alpha1.ResultProgressing) {
			ended = append(ended, r)
		}
		if known {
			break
		}
	}
	return ended
}

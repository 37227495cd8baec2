package rollout

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

const (
	historyLength    = 10
	defaultTimeout   = 10 * time.Minute
	defaultProbation = 10 * time.Minute
	// longestSlot keeps one tenant's long timeout from holding up the others.
	longestSlot = time.Hour
)

// Policy is a resource's spec.rollout with the defaults applied.
type Policy struct {
	Timeout, Probation time.Duration
	Rollback           bool
	// Soaking draws the probation out, for as long as a wave's stage soaks.
	Soaking bool
}

// PolicyOf applies the defaults.
func PolicyOf(spec *v1alpha1.RolloutPolicy) Policy {
	policy := Policy{Timeout: defaultTimeout, Probation: defaultProbation, Rollback: spec == nil || spec.OnFailure != v1alpha1.OnFailureKeep}
	if spec != nil && spec.TimeoutSeconds != nil {
		policy.Timeout = time.Duration(*spec.TimeoutSeconds) * time.Second
	}
	if spec != nil && spec.ProbationSeconds != nil {
		policy.Probation = time.Duration(*spec.ProbationSeconds) * time.Second
	}
	return policy
}

func (p Policy) slotTime() time.Duration { return min(2*p.Timeout, longestSlot) }

// Progress is what a resource's status remembers of its rollouts. An empty revision is the owner's own configuration.
type Progress struct {
	Mounted, Ready string
	History        []v1alpha1.Rollout
	// Probation outlasts its time until the next rollout begins. If that is sooner, the revision stays unproven.
	Probation *v1alpha1.Probation
}

// ProgressOf reads it from a status.
func ProgressOf(status *v1alpha1.ClusterAdmissionStatus) Progress {
	return Progress{Mounted: status.MountedRevision, Ready: status.ReadyRevision, History: status.History, Probation: status.Probation}
}

// Last is the newest rollout, or the zero value.
func (p Progress) Last() v1alpha1.Rollout {
	if len(p.History) == 0 {
		return v1alpha1.Rollout{}
	}
	return p.History[0]
}

// OfMounted is the rollout that the tenant is on. It has only the revision if the history lacks that.
func (p Progress) OfMounted() v1alpha1.Rollout {
	for _, r := range p.History {
		if r.Revision == p.Mounted && r.Result != v1alpha1.ResultRolledBack && r.Result != v1alpha1.ResultNotAtFault {
			return r
		}
	}
	return v1alpha1.Rollout{Revision: p.Mounted}
}

// Named returns the newest rollout of that name, or else of that revision. It reports false if the tenant has had none.
func (p Progress) Named(name string) (v1alpha1.Rollout, bool) {
	had := append(slices.Clip(p.History), v1alpha1.Rollout{Revision: p.Mounted}, v1alpha1.Rollout{Revision: p.Ready})
	i := slices.IndexFunc(p.History, func(r v1alpha1.Rollout) bool { return r.Name() == name })
	if i < 0 {
		i = slices.IndexFunc(had, func(r v1alpha1.Rollout) bool { return r.Revision == name })
	}
	if i < 0 || name == "" {
		return v1alpha1.Rollout{}, false
	}
	return had[i], true
}

// HasFailed reports whether the newest rollout was of this revision, and failed.
func (p Progress) HasFailed(revision string) bool {
	return p.Last().Revision == revision && Failed(p.Last())
}

// Failed reports whether a rollout ended badly.
func Failed(r v1alpha1.Rollout) bool {
	return r.Result == v1alpha1.ResultRolledBack || r.Result == v1alpha1.ResultFailed
}

// Due reports whether a rollout of the wanted revision should start. One that has failed is tried again only on request.
func (p Progress) Due(wanted string, retry bool) bool {
	if p.HasFailed(wanted) {
		return retry
	}
	return wanted != p.Mounted || wanted != p.Last().Revision
}

// Start begins a rollout.
func (p Progress) Start(r v1alpha1.Rollout, policy Policy, now time.Time) Progress {
	p = p.Confirm()
	if p.Last().Result == v1alpha1.ResultProgressing {
		// Its pods may have replaced the ones that showed whether the server was failing.
		r.AlreadyFailing = r.AlreadyFailing || p.Last().AlreadyFailing
		p = p.end(v1alpha1.ResultSuperseded, "")
	} else if !p.OnProbation(policy, now) {
		p.Probation = nil
	}
	r.Time, r.Result = metav1.NewTime(now).Rfc3339Copy(), v1alpha1.ResultProgressing
	p.History = append([]v1alpha1.Rollout{r}, p.History[:min(len(p.History), historyLength-1)]...)
	p.Mounted = r.Revision
	return p
}

// Attempt describes the rollout of the mounted revision, or is nil if nothing depends on how that goes.
func (p Progress) Attempt(policy Policy) *Attempt {
	if p.Mounted == p.Ready && !p.InDoubt() {
		return nil
	}
	return &Attempt{Started: p.Last().Time.Time, Timeout: policy.Timeout, AlreadyFailing: p.Last().AlreadyFailing, Fallback: p.InDoubt()}
}

// Succeed notes that the mounted revision is in force. If it has replaced another, its probation begins.
func (p Progress) Succeed(now time.Time) Progress {
	if last := p.Last(); last.Revision == p.Mounted && last.Result != v1alpha1.ResultInForce {
		if p = p.end(v1alpha1.ResultInForce, ""); p.Ready != p.Mounted {
			proven := p.Ready
			if p.Probation != nil {
				proven = p.Probation.ProvenRevision
			}
			p.Probation = probationOf(p.Mounted, p.Ready, proven, now)
		}
	}
	p.Ready = p.Mounted
	return p
}

// Underway reports whether the mounted revision's rollout has yet to end.
func (p Progress) Underway() bool {
	return p.Last().Revision == p.Mounted && p.Last().Result == v1alpha1.ResultProgressing
}

// SlotExpiry is when the rollout under way stops counting against the limits, or nil if none is under way. It allows
// twice the timeout, since that runs from the pod's start: a failure must halt a wave before the slot goes on.
func (p Progress) SlotExpiry(policy Policy) *metav1.Time {
	if !p.Underway() {
		return nil
	}
	return new(metav1.NewTime(p.Last().Time.Add(policy.slotTime())))
}

// Overdue reports whether the newest rollout has used up half the time for which it may hold a slot.
func (p Progress) Overdue(policy Policy, now time.Time) bool {
	return !now.Before(p.Last().Time.Add(policy.slotTime() / 2))
}

// Fail notes that the mounted revision stops the API server. It stays mounted until RollBack.
func (p Progress) Fail(o Observation) Progress {
	if was := p.Probation; was != nil && p.Mounted == p.Ready {
		p.Ready, p.Probation = was.FallbackRevision, probationOf(was.FallbackRevision, was.ProvenRevision, was.ProvenRevision, was.StartTime.Time)
	}
	p = p.end(v1alpha1.ResultFailed, o.Message)
	p.History[0].Unconfirmed, p.History[0].ShortTimeout = o.Unconfirmed, o.ShortTimeout
	return p
}

// RollBack goes back from a failed revision to the last that was in force. If that is unproven, its probation begins anew.
func (p Progress) RollBack(now time.Time) Progress {
	if was := p.Probation; was != nil {
		p.Probation = probationOf(was.Revision, was.FallbackRevision, was.ProvenRevision, now)
	}
	p = p.backToReady(p.Last().Message, p.Last().Unconfirmed)
	p.History[0].Result = v1alpha1.ResultRolledBack
	return p
}

// Kept lists the revisions that must not be pruned besides the wanted one: the mounted, the ready and the ways back.
func (p Progress) Kept() []string {
	kept := append(p.Fallbacks(), p.Mounted, p.Ready)
	for _, r := range p.History {
		kept = append(kept, r.Revision)
	}
	return kept
}

// TakenOff reports whether the newest rollout was rolled back, whether or not it was at fault.
func (p Progress) TakenOff() bool {
	return p.Last().Result == v1alpha1.ResultRolledBack || p.Last().Result == v1alpha1.ResultNotAtFault
}

// FailedLately reports whether a revision has failed, and every rollout since has too, or was taken off.
func (p Progress) FailedLately(revision string) bool {
	i := slices.IndexFunc(p.History, func(r v1alpha1.Rollout) bool {
		return r.Revision == revision || !Failed(r) && r.Result != v1alpha1.ResultNotAtFault
	})
	return i >= 0 && Failed(p.History[i])
}

func (p Progress) end(result v1alpha1.RolloutResult, message string) Progress {
	p.History = slices.Clone(p.History)
	p.History[0].Result, p.History[0].Message, p.History[0].Unconfirmed = result, message, false
	return p
}

// Ended returns the rollouts that have ended between two states of a history, the later of which has at most one more.
func Ended(before, after []v1alpha1.Rollout) []v1alpha1.Rollout {
	last := Progress{History: before}.Last()
	var ended []v1alpha1.Rollout
	for _, r := range after[:min(len(after), 2)] {
		known := r.Name() == last.Name() && r.Time.Equal(&last.Time)
		if r.Result != v1alpha1.ResultProgressing && (!known || last.Result != r.Result && (!Failed(last) || !Failed(r))) {
			ended = append(ended, r)
		}
		if known {
			break
		}
	}
	return ended
}

// OwnEditUnproven reports whether the tenant's last edit of its own has failed, or has yet to be in force.
func (p Progress) OwnEditUnproven() bool {
	last := p.Last()
	return len(p.History) > 0 && last.Result != v1alpha1.ResultInForce && (len(last.Waves) == 0 || last.CarriesOwnEdit)
}

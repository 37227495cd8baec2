package rollout

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// OnProbation reports whether a crash loop still fails the ready revision.
func (p Progress) OnProbation(policy Policy, now time.Time) bool {
	return p.Probation != nil && p.Probation.Revision == p.Ready && (p.InDoubt() || policy.Soaking || now.Before(p.Probation.StartTime.Add(policy.Probation)))
}

// Fallbacks are the revisions that a probation can lead to.
func (p Progress) Fallbacks() []string {
	if p.Probation == nil {
		return nil
	}
	return []string{p.Probation.Revision, p.Probation.FallbackRevision, p.Probation.ProvenRevision}
}

// probationOf is nil for a revision that has passed one.
func probationOf(revision, fallback, proven string, now time.Time) *v1alpha1.Probation {
	if revision == proven {
		return nil
	}
	return &v1alpha1.Probation{Revision: revision, StartTime: metav1.NewTime(now).Rfc3339Copy(), FallbackRevision: fallback, ProvenRevision: proven}
}

// Retreat goes on to the proven revision when a rollback has led to one on probation, and that fails too: a quick second
// edit shares the settings of the first. It reports false if there is nothing more to take off.
func (p Progress) Retreat(o Observation, policy Policy, now time.Time) (Progress, bool) {
	if o.State != Failing || !policy.Rollback || p.Mounted != p.Ready || !p.OnProbation(policy, now) ||
		p.Last().Revision == p.Mounted || p.Last().Revision == p.Probation.ProvenRevision {
		return p, false
	}
	p.Ready = p.Probation.ProvenRevision
	p = p.backToReady(o.Message, o.Unconfirmed)
	// A wave that came on top of what fails by itself has shown nothing, and is tried again.
	if last := &p.History[0]; len(last.Waves) > 0 && doubtful(*last) {
		last.Result, last.Unconfirmed = v1alpha1.ResultNotAtFault, false
	}
	return p, true
}

// backToReady mounts the ready revision, and holds a failure against all that have been in force since.
func (p Progress) backToReady(message string, unconfirmed bool) Progress {
	p.Mounted, p.History = p.Ready, slices.Clone(p.History)
	for i := range p.History {
		if r := &p.History[i]; r.Result == v1alpha1.ResultInForce {
			if r.Revision == p.Ready {
				break
			}
			r.Result, r.Message, r.Unconfirmed = v1alpha1.ResultRolledBack, message, unconfirmed
		}
	}
	return p
}

// Retreated returns the place in the history of the rollout that Retreat took off, or -1.
func (p Progress) Retreated() int {
	if p.Probation == nil || p.Probation.Revision == p.Ready {
		return -1
	}
	return slices.IndexFunc(p.History, func(r v1alpha1.Rollout) bool { return r.Revision == p.Probation.Revision })
}

// Return undoes a retreat from a revision that was not at fault, where the newest rollout was. It reports false if there is none.
func (p Progress) Return(now time.Time) (Progress, bool) {
	i := p.Retreated()
	if i < 0 || p.History[i].Result != v1alpha1.ResultNotAtFault || !Failed(p.Last()) {
		return p, false
	}
	p.History = slices.Clone(p.History)
	p.History[i].Result, p.History[i].Message = v1alpha1.ResultInForce, ""
	revision := p.Probation.Revision
	p.Mounted, p.Ready, p.Probation = revision, revision, probationOf(revision, p.Ready, p.Ready, now)
	return p, true
}

// InDoubt reports whether a revision has been rolled back with nothing to compare it with. How the revision before does then
// decides whether it was at fault.
func (p Progress) InDoubt() bool { return slices.ContainsFunc(p.History, doubtful) }

func doubtful(r v1alpha1.Rollout) bool { return r.Result == v1alpha1.ResultRolledBack && r.Unconfirmed }

// Confirm ends the doubt: the API server runs well without what was rolled back.
func (p Progress) Confirm() Progress { return p.endDoubt(v1alpha1.ResultRolledBack) }

// Clear ends the doubt: the API server fails without that too.
func (p Progress) Clear() Progress { return p.endDoubt(v1alpha1.ResultNotAtFault) }

func (p Progress) endDoubt(result v1alpha1.RolloutResult) Progress {
	p.History = slices.Clone(p.History)
	for i, r := range p.History {
		if doubtful(r) {
			p.History[i].Result, p.History[i].Unconfirmed = result, false
		}
	}
	return p
}

// Cleared reports whether the newest rollout was of this revision, and is to be made again since it was not at fault.
func (p Progress) Cleared(revision string) bool {
	return p.Last().Revision == revision && p.Last().Result == v1alpha1.ResultNotAtFault
}

// Recovery is how long the API server must have run well before a cleared revision is mounted again. One that dies a while
// after each start looks healthy in between, and must not be restarted for ever.
func (p Progress) Recovery(policy Policy) time.Duration {
	if Failed(p.Last()) || len(p.History) > 1 && p.History[1].Result == v1alpha1.ResultNotAtFault && p.History[1].Revision == p.Last().Revision {
		return max(policy.Probation, SettleTime)
	}
	return 0
}

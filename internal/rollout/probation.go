package rollout

import (
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// OnProbation reports whether a crash loop still fails the revision that is in force.
func (p Progress) OnProbation(policy Policy, now time.Time) bool {
	last := p.Last()
	return last.Result == v1alpha1.ResultInForce && last.Probation != nil && now.Before(last.Probation.StartTime.Add(policy.Probation))
}

// Fallback is the revision that one on probation would be rolled back to.
func (p Progress) Fallback() string {
	if last := p.Last(); last.Result == v1alpha1.ResultInForce && last.Probation != nil {
		return last.Probation.FallbackRevision
	}
	return ""
}

// InDoubt reports whether a revision has been rolled back with no replica to compare it with. How the revision before does
// then decides whether it was at fault.
func (p Progress) InDoubt() bool {
	return p.Last().Result == v1alpha1.ResultRolledBack && p.Last().Unconfirmed
}

// Confirm ends the doubt: the API server runs well without the revision that was rolled back.
func (p Progress) Confirm() Progress { return p.end(v1alpha1.ResultRolledBack, p.Last().Message) }

// Clear ends the doubt: the API server fails without that revision too.
func (p Progress) Clear() Progress { return p.end(v1alpha1.ResultNotAtFault, p.Last().Message) }

// Cleared reports whether the newest rollout was of this revision, and is to be made again since it was not at fault.
func (p Progress) Cleared(revision string) bool {
	return p.Last().Revision == revision && p.Last().Result == v1alpha1.ResultNotAtFault
}

// Recovery is how long the API server must have run well before a cleared revision is tried again. One that dies a while
// after each start looks healthy in between, and must not be restarted for ever.
func (p Progress) Recovery(policy Policy) time.Duration {
	if len(p.History) > 1 && p.History[1].Result == v1alpha1.ResultNotAtFault {
		return max(policy.Probation, SettleTime)
	}
	return 0
}

package rollout

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// unproven returns the rollout of the ready revision while that is on probation, and then those of the revisions before it
// that were replaced while they were. A quick second edit must not end the watch on the first, whose settings it shares.
func (p Progress) unproven(policy Policy, now time.Time) (rollouts []v1alpha1.Rollout) {
	revision, ranUntil := p.Ready, now
	if last := p.Last(); Failed(last) && last.Probation != nil && now.Before(last.Probation.StartTime.Add(2*policy.Probation)) {
		ranUntil = last.Probation.StartTime.Time
	}
	for _, r := range p.History {
		if r.Revision != revision || r.Result != v1alpha1.ResultInForce || r.Probation == nil {
			continue
		}
		if !ranUntil.Before(r.Probation.StartTime.Add(policy.Probation)) {
			break
		}
		rollouts = append(rollouts, r)
		revision, ranUntil = r.Probation.FallbackRevision, r.Probation.StartTime.Time
	}
	return rollouts
}

// OnProbation reports whether a crash loop still fails the ready revision.
func (p Progress) OnProbation(policy Policy, now time.Time) bool {
	return p.Last().Result != v1alpha1.ResultNotAtFault && len(p.unproven(policy, now)) > 0
}

// Fallbacks are where a probation can lead: to the revision before the ready one, and to the last that had passed its own.
func (p Progress) Fallbacks(policy Policy) []string {
	unproven := p.unproven(policy, time.Time{})
	if len(unproven) == 0 {
		return nil
	}
	return []string{unproven[0].Probation.FallbackRevision, unproven[len(unproven)-1].Probation.FallbackRevision}
}

// FailProbation is Fail for the revision of the newest rollout, which was in force and is on probation.
func (p Progress) FailProbation(o Observation, policy Policy, now time.Time) Progress {
	first := p.unproven(policy, now)[0] // That is an earlier one where the revision was rolled out again.
	p = p.Fail(o).haltWavesOf(first)
	p.History[0].Probation, p.Ready = first.Probation, first.Probation.FallbackRevision
	return p
}

// Retreat goes further back when a rollback has led to a revision that is on probation, and fails too. It reports false if
// there is nothing more to take off.
func (p Progress) Retreat(o Observation, policy Policy, now time.Time) (Progress, bool) {
	unproven, last := p.unproven(policy, now), p.Last()
	if last.Result != v1alpha1.ResultRolledBack || len(unproven) == 0 {
		return p, false
	}
	proven := unproven[len(unproven)-1].Probation.FallbackRevision
	if proven == p.Ready || proven == last.Revision {
		return p, false
	}
	message := fmt.Sprintf("%s; revision %s, which was still on probation, failed too", strings.TrimSuffix(last.Message, "."), p.Ready)
	p = p.end(v1alpha1.ResultRolledBack, message).haltWavesOf(unproven...)
	p.History[0].Unconfirmed, p.Mounted, p.Ready = o.Unconfirmed, proven, proven
	return p, true
}

// haltWavesOf lets the newest rollout, which has just ended, answer for the waves of earlier ones too.
func (p Progress) haltWavesOf(rollouts ...v1alpha1.Rollout) Progress {
	last := &p.History[0]
	for _, r := range rollouts {
		for _, wave := range r.Waves {
			if !r.CarriesOwnEdit && !slices.ContainsFunc(last.Waves, func(w v1alpha1.Wave) bool { return w.Profile == wave.Profile }) {
				last.Waves = append(slices.Clip(last.Waves), wave)
			}
		}
	}
	return p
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

package decide

import (
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// soak reports whether the tenant has restarted for a profile revision whose soak has yet to end in its stage. The end is
// the zero time until that has begun.
func (s Snapshot) soak() (soaking bool, end time.Time) {
	status := &s.Resource.Status
	for _, r := range status.History {
		for _, w := range r.Waves {
			if soaking, end := s.catalog().Soak(w, s.NamespaceLabels); soaking && wave.Has(wave.GivenTo(status), w.Revision) {
				return true, end
			}
		}
	}
	return false, time.Time{}
}

// MayFail reports whether a crash loop would now fail the mounted revision.
func (s Snapshot) MayFail(now time.Time) bool {
	p := rollout.ProgressOf(&s.Resource.Status)
	return p.Underway() || p.OnProbation(s.policy(), now)
}

// verifyAgain makes the dry runs of a revision that is in force once more, at the end of its soak.
func (s Snapshot) verifyAgain(st step, run *v1alpha1.DryRun, now time.Time) step {
	soaking, end := s.soak()
	if !soaking || now.Before(end) || end.IsZero() {
		if soaking && !end.IsZero() {
			st.Recheck = rollout.Sooner(st.Recheck, end.Sub(now))
		}
		return st
	}
	key := revision.Digest(st.Mounted + end.UTC().String())
	answer, questions, recheck := s.ask(Question{Key: key, Admitted: run.AdmittedPods}, s.lifeOf(key), now)
	st.verdict = verdict{questions: questions, answer: answer}
	switch enforced := run.Check == v1alpha1.WorkloadCheckEnforce; {
	case answer == nil:
	case enforced && answer.Refused > 0:
		st.Observation = rollout.Observation{State: rollout.Failing, Unconfirmed: true, Recheck: recheck,
			Message: "at the end of the soak the API server refuses " + describeBroken(answer.Refused, answer.Broken)}
	case enforced && answer.Unknown != "" && s.Resource.Annotations[v1alpha1.AcceptAnnotation] != unverifiedName(run):
		st.Observation, st.unverified = rollout.Observation{State: rollout.Blocked, Recheck: recheck, Message: answer.Unknown}, true
	default:
		st.soaked, st.questions = true, nil
	}
	return st
}

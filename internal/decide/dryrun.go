package decide

import (
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/impact"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// verdict is the workload check after a rollout.
type verdict struct {
	questions []Question
	// answer is nil until the dry runs have ended.
	answer *Answer
	// unverified is set while the revision waits for dry runs that cannot be made.
	unverified bool
	// cleared is set when the pods that were refused with a revision are refused without it too.
	cleared bool
	// soaked is set once the dry runs at the end of a soak are done with.
	soaked bool
}

// verify keeps a revision that every replica has from being in force until the API server is seen to admit what it admitted
// before.
func (s Snapshot) verify(st step, now time.Time) step {
	run := s.Resource.Status.DryRun
	if run == nil || run.Revision != st.Last().Revision || st.State != rollout.InForce {
		return st
	}
	if st.Ready == st.Mounted && !st.InDoubt() {
		if run.Revision != st.Mounted {
			return st
		}
		return s.verifyAgain(st, run, now)
	}
	key := revision.Digest(st.Mounted + st.Last().Time.UTC().String())
	answer, questions, recheck := s.ask(Question{Key: key, Admitted: run.AdmittedPods}, s.lifeOf(key), now)
	if st.InDoubt() {
		st.questions, st.Recheck = questions, recheck
		return st.crossCheck(answer)
	}
	st.verdict = verdict{questions: questions, answer: answer}
	switch accept := s.Resource.Annotations[v1alpha1.AcceptAnnotation]; {
	case answer == nil:
		st.Observation = rollout.Observation{Message: "every replica has it; asking the API server whether it still admits the tenant's workloads"}
	case run.Check != v1alpha1.WorkloadCheckEnforce:
	case answer.Refused > 0:
		st.Observation = rollout.Observation{State: rollout.Failing, Unconfirmed: true, Recheck: recheck, Message: "with it the API server refuses " + describeBroken(answer.Refused, answer.Broken)}
	case answer.Unknown == "" || accept == unverifiedName(run):
	case answer.Unanswered && st.Overdue(s.policy(), now):
		// Its slot must not go on to the wave's next tenant while this one may be admitting nothing.
		st.Observation = rollout.Observation{State: rollout.Failing, Unconfirmed: true, Recheck: recheck, Message: "with it the operator " + answer.Unknown}
	default:
		st.Observation, st.unverified = rollout.Observation{State: rollout.Blocked, Recheck: recheck, Message: answer.Unknown}, true
	}
	return st
}

// crossCheck reads the same dry runs on the revision that a rollback has led to. What fails there too, such as a webhook of
// the tenant's own, was not the fault of the one that was rolled back.
func (st step) crossCheck(answer *Answer) step {
	switch {
	case answer == nil:
		st.State = rollout.Progressing
	case answer.Refused > 0 || answer.Unanswered:
		// The next decision tries it again, as a part of its waves.
		st.Progress, st.cleared, st.Observation = st.Clear(), true, rollout.Observation{Recheck: time.Nanosecond}
	case answer.Unknown == "":
		st.Progress, st.questions, st.Recheck = st.Confirm(), nil, 0
	}
	return st
}

func unverifiedName(run *v1alpha1.DryRun) string { return changeName(run.Settings, nil, true) }

// dryRun is what the rollout under way has to be verified against, if anything.
func (s Snapshot) dryRun(plan *Plan, c course) *v1alpha1.DryRun {
	if c.step == nil {
		return s.Resource.Status.DryRun
	}
	run := ptr.Deref(s.Resource.Status.DryRun, v1alpha1.DryRun{})
	if c.begins && plan == nil {
		return nil // A pin is not checked.
	}
	if was := &s.Resource.Status; c.begins {
		// The rollout that this one replaces may already be refusing what was admitted before it.
		if run.Revision != was.MountedRevision || run.Revision == was.ReadyRevision || impact.Digests(run.AdmittedPods).Len() > impact.MaxDryRuns {
			run = v1alpha1.DryRun{}
		}
		if c.gate.answer != nil {
			run.AdmittedPods = c.gate.answer.Pods.Union(run.AdmittedPods)
		}
		run.Revision, run.Settings, run.Check = c.Mounted, settingsDigest(plan.Inputs), stricter(run.Check, c.gate.check)
	}
	if c.InDoubt() && run.Revision == c.Last().Revision && (c.answer != nil || run.Revision != s.Resource.Status.MountedRevision) {
		if c.answer != nil && c.answer.Refused > 0 {
			run.AdmittedPods = c.answer.Pods
		}
		return &run // The dry runs have failed it, and are made once more.
	}
	if soaking, _ := s.soak(); len(run.AdmittedPods) == 0 || run.Revision != c.Mounted || c.Ready == c.Mounted && (!soaking || c.soaked) {
		return nil
	}
	return &run
}

// impact is the prediction for the wanted settings, with what the API server has said since.
func (s Snapshot) impact(plan *Plan, c course) *v1alpha1.Impact {
	if c.gate.impact != nil {
		return c.gate.impact
	}
	i, run := s.knownImpact(plan).DeepCopy(), s.Resource.Status.DryRun
	if i == nil || c.step != nil && c.cleared {
		return nil
	}
	i.HeldBack = false
	if c.step == nil || c.answer == nil || run.Settings != i.Settings {
		return i
	}
	a := c.answer
	news := slices.DeleteFunc(slices.Clone(a.Broken), func(w v1alpha1.BrokenWorkload) bool {
		return slices.ContainsFunc(i.Workloads, func(known v1alpha1.BrokenWorkload) bool {
			return known.Kind == w.Kind && known.Namespace == w.Namespace && known.Name == w.Name
		})
	})
	if len(news) > 0 { // A failed revision that stays mounted is asked about again and again.
		i.Refused += int32(a.Refused - len(a.Broken) + len(news))
		i.Workloads = slices.Concat(news, i.Workloads)[:min(len(news)+len(i.Workloads), WorkloadsShown)]
	}
	i.RefusedPods, i.Unknown = impact.Digests(i.RefusedPods).Union(a.Pods), a.Unknown
	if i.Change = changeName(i.Settings, i.RefusedPods, false); c.unverified {
		i.Change = unverifiedName(run)
	}
	return i
}

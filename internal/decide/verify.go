package decide

import (
	"fmt"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// verify asks whether the API server, with the mounted revision, admits the pods that it must. After a rollback those are the
// ones that the failed revision refused.
func (t *tenant) verify(seen rollout.Observed) rollout.Check {
	run, mounted, confirms := t.state.DryRun, t.mounted(), t.state.Phase == v1alpha1.PhaseConfirming
	if run == nil {
		return rollout.Check{}
	}
	if confirms && !seen.InTenant {
		return rollout.Check{Verdict: rollout.Pending}
	}
	key := revision.Digest(fmt.Sprint(mounted.Name(), t.state.StartTime.Unix(), seen.SoakIsOver))
	answer, _ := t.ask(key, mounted.Settings, func() Question { return Question{Admitted: run.AdmittedPods, Since: t.now} })
	if answer == nil {
		return rollout.Check{Verdict: rollout.Pending}
	}
	broken := func(pods []byte, why string) rollout.Check {
		again := &v1alpha1.DryRun{Revision: run.Revision, Check: run.Check, AdmittedPods: pods}
		return rollout.Check{Verdict: rollout.Broken, Hold: v1alpha1.Hold{Kind: v1alpha1.HoldUnconfirmed, Message: why}, DryRun: again}
	}
	settings := t.settingsDigest(mounted)
	if !confirms {
		t.noteRefusals(settings, answer)
	}
	// Its slot must not go on to the wave's next tenant while this one may be admitting nothing.
	overdue := t.state.Mounted != t.state.Ready && !t.now.Before(t.state.StartTime.Add(seen.Policy.SlotTime()/2))
	switch unchecked, deadline := changeName(settings, nil, true), t.waitForAnswer(answer); {
	case !rollout.Enforces(run.Check):
	case answer.Refused > 0:
		return broken(answer.Pods, "with it the API server refuses "+describeBroken(answer.Refused, answer.Broken))
	case answer.Unknown == "" || t.accepts(unchecked):
	case answer.Unanswered && (overdue || confirms):
		return broken(run.AdmittedPods, "with it the operator "+answer.Unknown)
	case run.Check == v1alpha1.WorkloadCheckEnforce || t.now.Before(deadline):
		return rollout.Check{Verdict: rollout.Pending, Hold: v1alpha1.Hold{Message: fmt.Sprintf("every replica has revision %s, but the tenant's workloads cannot be checked: %s. "+
			"To go on without that, set the annotation %s to %s", mounted.Files, answer.Unknown, v1alpha1.AcceptAnnotation, unchecked)}}
	}
	return rollout.Check{}
}

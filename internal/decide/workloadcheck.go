package decide

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/impact"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// checkLevel is the strictest of the resource's own check, and those of the profiles whose change a candidate brings.
func (t *tenant) checkLevel(c candidate) v1alpha1.WorkloadCheck {
	level := rollout.Stricter(v1alpha1.WorkloadCheckNone, ptr.Deref(t.Resource.Spec.Rollout, v1alpha1.RolloutPolicy{}).WorkloadCheck)
	for _, change := range c.changes.Changes {
		level = rollout.Stricter(level, t.checkOf(change.Profile))
	}
	return level
}

// checkOf remembers that of a profile which is missing.
func (t *tenant) checkOf(profile string) v1alpha1.WorkloadCheck {
	for _, given := range ptr.Deref(t.Resource.Status.Inputs, v1alpha1.Inputs{}).Profiles {
		if given.Name == profile && t.Profile(profile) == nil {
			return given.WorkloadCheck
		}
	}
	return t.profile(profile).Check()
}

// settingsDigest is the same for each rollout that one change needs, and on any release.
func (t *tenant) settingsDigest(r revision.Revision) string {
	return revision.Digest(append([]string{t.digest(r.Own), revision.Digest(r.Secrets)}, r.Profiles...))
}

// changeName differs with what there is to accept. Whoever has accepted a prediction has not accepted what a dry run finds
// later, nor that nothing can be found out.
func changeName(settings string, refused []byte, unknown bool) string {
	if len(refused) == 0 && !unknown {
		return settings
	}
	return revision.Digest(fmt.Sprintf("%s %x %t", settings, refused, unknown))
}

func (t *tenant) accepts(name string) bool {
	return t.Resource.Annotations[v1alpha1.AcceptAnnotation] == name
}

// check asks what a candidate would break, and which pods the API server admits without it.
func (t *tenant) check(c candidate) rollout.Check {
	level, settings := t.checkLevel(c), t.settingsDigest(c.Revision)
	if level == v1alpha1.WorkloadCheckNone {
		return rollout.Check{}
	}
	refused := ptr.Deref(t.impacts[settings], v1alpha1.Impact{}).RefusedPods
	q := Question{DryRun: c.Files != t.mounted().Files, Enforced: level == v1alpha1.WorkloadCheckEnforce && !t.accepts(settings)}
	if t.accepts(changeName(settings, refused, false)) {
		q.Enforced, q.Except = false, refused
	}
	key := revision.Digest([]string{c.ID, t.mounted().Files, t.Resource.Annotations[v1alpha1.RetryAnnotation], fmt.Sprint(q.Enforced, len(q.Except))})
	answer, fresh := t.ask(key, c.Settings, func() Question {
		inForce, files := t.inForce()
		q.Change = new(t.Tenant.Change(inForce, files, c.final))
		return q
	})
	if !fresh {
		return rollout.Check{Verdict: rollout.Pending}
	}

	found := &v1alpha1.Impact{
		Settings: settings, RefusedPods: refused, Unknown: answer.Unknown, Unpredicted: answer.Unpredicted,
		Checked: int32(answer.Checked), Refused: int32(answer.Refused), Unschedulable: int32(answer.Unschedulable), Workloads: answer.Broken,
	}
	// If new pods time out as it is, the change may be what mends that.
	unknown := answer.Unknown != "" && !answer.Unanswered
	if slices.Contains(answer.Unpredicted, plan.UnknownInForce) {
		found.Unknown, unknown = "the operator cannot read the settings that are in force now, and so cannot tell what changes; try `kubectl admission impact`", true
	}
	found.Change, t.impacts[settings] = changeName(settings, refused, found.Unknown != ""), found
	unsafe := unknown || q.Enforced && breaks(found)
	if level == v1alpha1.WorkloadCheckEnforce && unsafe && !t.accepts(found.Change) {
		return rollout.Check{Verdict: rollout.Broken, Hold: heldBack(found)}
	}
	return rollout.Check{DryRun: &v1alpha1.DryRun{Check: level, AdmittedPods: answer.Pods}}
}

func breaks(i *v1alpha1.Impact) bool { return i.Refused+i.Unschedulable > 0 }

func heldBack(i *v1alpha1.Impact) v1alpha1.Hold {
	accept := fmt.Sprintf("set the annotation %s to %s", v1alpha1.AcceptAnnotation, i.Change)
	if i.Unknown != "" {
		return v1alpha1.Hold{Kind: v1alpha1.HoldUnknown, Accept: i.Change, Message: fmt.Sprintf(
			"the change is held back, since the tenant's workloads cannot be checked: %s. To ship it unchecked, %s", i.Unknown, accept)}
	}
	return v1alpha1.Hold{Kind: v1alpha1.HoldWouldBreak, Accept: i.Change, Message: fmt.Sprintf(
		"the change is held back, since it would break %s. status.impact lists them. Fix them, or %s", describeBroken(int(i.Refused+i.Unschedulable), i.Workloads), accept)}
}

// review keeps checking the changes that are held back, with no slot, and lifts the hold of one that would now pass. What is
// known to break stays known while the tenant gives no answer. It reports whether it has changed a hold.
func (t *tenant) review(w wanted) bool {
	reviewed := sets.New[string]() // One hold may bar several candidates, and speaks of the first.
	for _, b := range w.blockers {
		hold := b.about.hold
		if b.Kind != v1alpha1.BlockedHeldBack || !b.about.alone() || reviewed.Has(hold.Record) {
			continue
		}
		reviewed.Insert(hold.Record)
		settings := t.settingsDigest(b.about.Revision)
		known := t.impacts[settings]
		found := t.check(b.about)
		others := slices.DeleteFunc(slices.Clone(t.state.Holds), func(other v1alpha1.Hold) bool { return other.Record == hold.Record })
		switch {
		case found.Verdict == rollout.Passed, t.accepts(hold.Accept), hold.Kind == v1alpha1.HoldUnknown && t.crashLoops():
			t.state.Holds = others
			return true
		case found.Verdict == rollout.Pending:
		case hold.Kind == v1alpha1.HoldWouldBreak && found.Hold.Kind == v1alpha1.HoldUnknown:
			t.impacts[settings] = known
		case found.Hold.Message != hold.Message:
			found.Hold.Record, found.Hold.Changes, found.Hold.Secrets = hold.Record, hold.Changes, hold.Secrets
			t.state.Holds = append(others, found.Hold)
			return true
		}
	}
	return false
}

// verify asks whether the API server, with the mounted revision, admits the pods that it must. After a rollback those are the
// ones that the failed revision refused.
func (t *tenant) verify(seen rollout.Observed) rollout.Check {
	run, mounted := t.state.DryRun, t.mounted()
	if run == nil {
		return rollout.Check{}
	}
	key := revision.Digest(fmt.Sprint(mounted.Files, t.state.StartTime.Unix(), seen.SoakIsOver))
	answer, _ := t.ask(key, mounted.Settings, func() Question { return Question{Admitted: run.AdmittedPods} })
	if answer == nil {
		return rollout.Check{Verdict: rollout.Pending}
	}
	broken := func(pods []byte, why string) rollout.Check {
		again := &v1alpha1.DryRun{Revision: run.Revision, Check: run.Check, AdmittedPods: pods}
		return rollout.Check{Verdict: rollout.Broken, Hold: v1alpha1.Hold{Kind: v1alpha1.HoldUnconfirmed, Message: why}, DryRun: again}
	}
	confirms, settings := run.Revision != mounted.Files, t.settingsDigest(mounted)
	if !confirms {
		t.noteRefusals(settings, answer)
	}
	// Its slot must not go on to the wave's next tenant while this one may be admitting nothing.
	overdue := t.state.OnTrial() && !t.now.Before(t.state.StartTime.Add(seen.Policy.SlotTime()/2))
	switch unchecked := changeName(settings, nil, true); {
	case run.Check != v1alpha1.WorkloadCheckEnforce:
	case answer.Refused > 0:
		return broken(answer.Pods, "with it the API server refuses "+describeBroken(answer.Refused, answer.Broken))
	case answer.Unknown == "" || t.accepts(unchecked):
	case answer.Unanswered && (overdue || confirms):
		return broken(run.AdmittedPods, "with it the operator "+answer.Unknown)
	default:
		return rollout.Check{Verdict: rollout.Pending, Hold: v1alpha1.Hold{Message: fmt.Sprintf("every replica has revision %s, but the tenant's workloads cannot be checked: %s. "+
			"To go on without that, set the annotation %s to %s", mounted.Files, answer.Unknown, v1alpha1.AcceptAnnotation, unchecked)}}
	}
	return rollout.Check{}
}

// noteRefusals adds what the API server has said to the prediction. A failed revision that stays mounted is asked about again and again.
func (t *tenant) noteRefusals(settings string, a *Answer) {
	i := ptr.Deref(t.impacts[settings], v1alpha1.Impact{Settings: settings})
	news := slices.DeleteFunc(slices.Clone(a.Broken), func(w v1alpha1.BrokenWorkload) bool {
		return slices.ContainsFunc(i.Workloads, func(known v1alpha1.BrokenWorkload) bool {
			return known.Kind == w.Kind && known.Namespace == w.Namespace && known.Name == w.Name
		})
	})
	if len(news) > 0 {
		i.Refused += int32(a.Refused - len(a.Broken) + len(news))
		i.Workloads = slices.Concat(news, i.Workloads)[:min(len(news)+len(i.Workloads), WorkloadsShown)]
	}
	i.RefusedPods, i.Unknown = impact.Digests(i.RefusedPods).Union(a.Pods), a.Unknown
	if i.Change = changeName(settings, i.RefusedPods, false); a.Unknown != "" && a.Refused == 0 {
		i.Change = changeName(settings, nil, true)
	}
	t.impacts[settings] = &i
}

func describeBroken(count int, broken []v1alpha1.BrokenWorkload) string {
	first := fmt.Sprintf("%s %s/%s (%s)", broken[0].Kind, broken[0].Namespace, broken[0].Name, broken[0].Message)
	if count > 1 {
		return fmt.Sprintf("%d workloads, such as %s", count, first)
	}
	return first
}

// impact is what has been found of the change that is held back, or else of the wanted or the mounted settings.
func (t *tenant) impact(w wanted, shown candidate) *v1alpha1.Impact {
	if i := slices.IndexFunc(w.blockers, func(b Blocker) bool { return b.Kind == v1alpha1.BlockedHeldBack }); i >= 0 {
		c := w.blockers[i].about
		found := ptr.Deref(t.impacts[t.settingsDigest(c.Revision)], v1alpha1.Impact{Change: c.hold.Accept})
		found.HeldBack = true
		return &found
	}
	if shown.hold != nil && shown.hold.Kind == v1alpha1.HoldNotAtFault {
		return nil
	}
	found := cmp.Or(t.impacts[t.settingsDigest(shown.Revision)], t.impacts[t.settingsDigest(t.mounted())]).DeepCopy()
	if found != nil {
		found.HeldBack = false
	}
	return found
}

package decide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// This file decides, before its rollout, whether a change is held back.

// checkLevel is the strictest that applies to any of a candidate's changes. The resource's setting covers them all, and a
// profile's covers its own changes and the tenant's. Where none of those is set, the default applies.
func (t *tenant) checkLevel(c candidate) v1alpha1.WorkloadCheck {
	of := func(profiles ...string) v1alpha1.WorkloadCheck {
		set := []v1alpha1.WorkloadCheck{ptr.Deref(t.Resource.Spec.Rollout, v1alpha1.RolloutPolicy{}).WorkloadCheck}
		for _, name := range profiles {
			set = append(set, t.checkOf(name))
		}
		return rollout.Strictest(slices.DeleteFunc(set, func(level v1alpha1.WorkloadCheck) bool { return level == v1alpha1.WorkloadCheckDefault })...)
	}
	var all []string
	for _, name := range c.Profiles {
		all = append(all, revision.ProfileOf(name))
	}
	var levels []v1alpha1.WorkloadCheck
	for _, change := range c.changes.Changes {
		if change.Profile != "" {
			levels = append(levels, of(change.Profile))
		}
	}
	if len(levels) == 0 || len(levels) < len(c.changes.Changes) {
		levels = append(levels, of(all...))
	}
	return rollout.Strictest(levels...)
}

// checkOf remembers that of a profile which is missing.
func (t *tenant) checkOf(profile string) v1alpha1.WorkloadCheck {
	if t.Profile(profile) == nil {
		return t.input(profile).WorkloadCheck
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
	return name != "" && slices.Contains(strings.Split(t.Resource.Annotations[v1alpha1.AcceptAnnotation], ","), name)
}

// howToAccept names the command, and the annotation for those who have no plugin.
func (t *tenant) howToAccept(name string) string {
	return fmt.Sprintf("run `kubectl admission accept -n %s %s`, or set the annotation %s to %s", t.Resource.Namespace, t.Resource.Name, v1alpha1.AcceptAnnotation, name)
}

// checked is the verdict on a candidate. Blind is set if it passes only for want of an answer.
type checked struct {
	rollout.Check
	blind bool
}

// check finds out what a candidate would break, and which pods the API server admits without it.
func (t *tenant) check(c candidate) checked {
	level, settings := t.checkLevel(c), t.settingsDigest(c.Revision)
	if level == v1alpha1.WorkloadCheckNone {
		return checked{}
	}
	known := ptr.Deref(t.impacts[settings], v1alpha1.Impact{Settings: settings})
	acceptable := changeName(settings, known.RefusedPods, false)
	q := Question{DryRun: true, Broken: t.knownBroken(known), Enforced: rollout.Enforces(level) && !t.accepts(settings) && !t.accepts(acceptable)}
	if t.accepts(acceptable) {
		q.Except = known.RefusedPods
	}
	answer := t.predict(c, q)
	if answer == nil {
		return checked{Check: rollout.Check{Verdict: rollout.Pending}}
	}
	found := impactOf(known, answer)
	asked := answer.Unknown == "" || answer.Predicted
	found.Change, found.Harms, t.impacts[settings] = acceptable, t.newHarms(c, asked && !t.down()), found

	// If new pods time out or are all refused as it is, the change may be what fixes that.
	unknown := answer.Unknown != "" && !answer.Unanswered || slices.Contains(answer.Unpredicted, plan.UnknownInForce)
	unchecked := changeName(settings, known.RefusedPods, true)
	deadline := t.waitForAnswer(answer)
	var hold *v1alpha1.Hold
	switch {
	case level == v1alpha1.WorkloadCheckEnforce && unknown && !t.down():
		if found.Change = unchecked; !t.accepts(unchecked) {
			hold = t.unknownHold(found, "")
		}
	case !q.Enforced:
	case breaks(found) || len(found.Harms) > 0:
		hold = t.breaksHold(found)
	case t.now.Before(deadline) && !answer.Unanswered:
		hold = t.unknownHold(found, fmt.Sprintf("It ships unchecked at %s. ", wave.Timestamp(deadline)))
	}
	if hold != nil {
		return checked{Check: rollout.Check{Verdict: rollout.Broken, Hold: *hold}}
	}
	return checked{rollout.Check{DryRun: &v1alpha1.DryRun{Check: level, AdmittedPods: answer.Pods}}, q.Enforced && (!asked || t.down())}
}

// knownBroken adds the workloads of the change that is held back, which any other change gives another digest.
func (t *tenant) knownBroken(known v1alpha1.Impact) []v1alpha1.BrokenWorkload {
	if last := t.Resource.Status.Impact; last != nil && last.HeldBack && last.Settings != known.Settings {
		return slices.Concat(known.Workloads, last.Workloads)
	}
	return known.Workloads
}

// predict asks the tenant about a candidate. It returns nil until there is an answer.
func (t *tenant) predict(c candidate, q Question) *Answer {
	key := revision.Digest([]string{c.ID, t.mounted().Name(), t.Resource.Annotations[v1alpha1.RetryAnnotation], fmt.Sprint(q.Enforced, len(q.Except))})
	change := sync.OnceValue(func() Question {
		inForce, files := t.inForce()
		q.Change = new(t.Tenant.Change(inForce, files, c.final))
		return q
	})
	_, open := t.Answers[key]
	if t.firstStart() && t.kubeconfig(c.Settings) != nil || !open && !change().Change.BearsOnPods() {
		return &Answer{Predicted: true, Unpredicted: change().Change.Unchecked()}
	}
	if why := t.cannotAsk(c.Settings); why != "" {
		return &Answer{Unknown: why, Barred: true}
	}
	if answer, fresh := t.ask(key, c.Settings, change); fresh {
		return answer
	}
	return nil
}

// cannotAsk says why there is no tenant to ask before a change, or is empty.
func (t *tenant) cannotAsk(settings v1alpha1.Settings) string {
	switch {
	case t.standalone():
		return "with no controlPlane the operator does not know what the API server runs with; use `kubectl admission impact`"
	case t.kubeconfig(settings) == nil:
		return noKubeconfig
	case t.down():
		return "the API server was not running when the change came"
	}
	return ""
}

// waitForAnswer notes whether the tenant has answered. It returns the time until which the default check waits for that,
// which is the zero time where waiting is no use.
func (t *tenant) waitForAnswer(a *Answer) time.Time {
	if a.Unknown == "" || a.Barred {
		t.state.UnansweredSince = nil
		return time.Time{}
	}
	t.state.UnansweredSince = cmp.Or(t.state.UnansweredSince, rollout.Stamp(t.now))
	deadline := t.state.UnansweredSince.Add(t.policy().SlotTime() / 2)
	t.recheckAt(deadline)
	return deadline
}

// newHarms leaves out those that the tenant has already, or goes back to. A new API server gets what its peers run.
func (t *tenant) newHarms(c candidate, asked bool) []v1alpha1.Warning {
	harms := c.final.Harms(asked)
	if len(harms) == 0 {
		return nil
	}
	known := t.ready().Sources
	if t.state.Ready == "" {
		known.Own = noSettings
	}
	for _, o := range t.offers(known) {
		joins := o.Route == wave.ByItself && (t.firstStart() || t.state.FirstStart)
		if (joins || o.Route == wave.WayBack) && c.Of(o.Profile) == o.Revision {
			known = with(known, o)
		}
	}
	if before, _ := t.render(known, nil); before != nil {
		harms = slices.DeleteFunc(harms, func(w v1alpha1.Warning) bool {
			return slices.ContainsFunc(before.Warnings, func(had v1alpha1.Warning) bool { return had.Reason == w.Reason && had.Message == w.Message })
		})
	}
	return harms[:min(len(harms), WorkloadsShown)]
}

func (t *tenant) breaksHold(i *v1alpha1.Impact) *v1alpha1.Hold {
	accept := t.howToAccept(i.Change)
	hold := &v1alpha1.Hold{Kind: v1alpha1.HoldWouldBreak, Accept: i.Change}
	if breaks(i) {
		hold.Message = fmt.Sprintf("the change is held back, since it would break %s. status.impact lists them. Fix them or the settings. If it is meant, %s",
			describeBroken(int(i.Refused+i.Unschedulable), i.Workloads), accept)
	} else {
		hold.Message = fmt.Sprintf("the change is held back: %s: %s. If that is meant, %s", i.Harms[0].Field, i.Harms[0].Message, accept)
	}
	return hold
}

func (t *tenant) unknownHold(i *v1alpha1.Impact, until string) *v1alpha1.Hold {
	return &v1alpha1.Hold{Kind: v1alpha1.HoldUnknown, Accept: i.Change, Message: fmt.Sprintf(
		"the change is held back, since the tenant's workloads cannot be checked: %s. %sTo ship it unchecked now, %s", i.Unknown, until, t.howToAccept(i.Change))}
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
		switch noNews := found.blind || found.Hold.Kind == v1alpha1.HoldUnknown; {
		case hold.Kind == v1alpha1.HoldWouldBreak && noNews && !t.accepts(hold.Accept):
			t.impacts[settings] = known
		case found.Verdict == rollout.Passed, t.accepts(hold.Accept):
			t.state.Holds = others
			return true
		case found.Verdict == rollout.Pending:
		case found.Hold.Message != hold.Message:
			found.Hold.Record, found.Hold.Changes, found.Hold.Secrets = hold.Record, hold.Changes, hold.Secrets
			t.state.Holds = append(others, found.Hold)
			return true
		}
	}
	return false
}

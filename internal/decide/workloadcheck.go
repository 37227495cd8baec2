package decide

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

const (
	// answerLife is how long an answer holds: a change that is held back is then checked again, and so is one whose turn comes later.
	answerLife = 3 * time.Minute
	// unknownLife is shorter, since the tenant may only have been away for a moment.
	unknownLife = 20 * time.Second
)

// gate is the workload check before a change.
type gate struct {
	check v1alpha1.WorkloadCheck
	// impact is nil until something is known.
	impact *v1alpha1.Impact
	answer *Answer
	// waits says why the change may not go yet. With stale it may, once it has a slot and a newer answer.
	waits string
	stale bool

	questions []Question
	recheck   time.Duration
}

func (g gate) heldBack() bool { return g.impact != nil && g.impact.HeldBack }

// checkWorkloads decides whether a change may go ahead. Restarts says whether it restarts the API server.
func (s Snapshot) checkWorkloads(plan *Plan, restarts bool, now time.Time) (g gate) {
	if g.check = s.workloadCheck(plan); g.check == v1alpha1.WorkloadCheckNone {
		return gate{}
	}
	known, accept := s.knownImpact(plan).DeepCopy(), s.Resource.Annotations[v1alpha1.AcceptAnnotation]
	if p := s.progress(); !s.anyPod(rollout.Healthy, plan) {
		// A resource that is back from a backup may have been held back, and its pods have yet to start.
		if g.check == v1alpha1.WorkloadCheckEnforce && p.Mounted != "" && len(p.History) == 0 && !s.unheld && !s.scaledToZero() && !s.anyPod(rollout.CrashLoops, plan) {
			return gate{check: g.check, waits: waitingForCheck}
		}
		// There is nobody to ask, and the change may be what mends that. But a pod that is only being replaced releases nothing.
		if g.check != v1alpha1.WorkloadCheckEnforce || known == nil || !breaks(known) || accept == known.Change || s.hasTaken(plan) || s.anyPod(rollout.CrashLoops, plan) {
			return gate{}
		}
		known.HeldBack = true
		return gate{check: g.check, impact: known, waits: waitingForCheck}
	}
	settings, refused := settingsDigest(plan.Inputs), ptr.Deref(known, v1alpha1.Impact{}).RefusedPods
	q := Question{DryRun: restarts, Enforced: g.check == v1alpha1.WorkloadCheckEnforce}
	if accept == changeName(settings, refused, false) {
		q.Enforced, q.Except = false, refused
	} else if accept == settings {
		q.Enforced = false
	}
	retry := s.Resource.Annotations[v1alpha1.RetryAnnotation]
	q.Key = revision.Digest([]string{settings, plan.Revision.ID, s.progress().Mounted, retry, fmt.Sprint(q.DryRun, q.Enforced, len(q.Except))})

	g.answer, g.questions, g.recheck = s.ask(q, s.lifeOf(q.Key), now)
	for i := range g.questions {
		if g.stale = g.questions[i].Due; g.stale {
			g.questions[i].Change = new(s.Change(plan))
		}
	}
	var excused bool
	if g.impact = known; g.answer != nil {
		a := *g.answer
		if slices.Contains(a.Unpredicted, unknownInForce) {
			a.Unknown = "the operator cannot read the settings that are in force now, and so cannot tell what changes; try `kubectl admission impact`"
		} else {
			excused = a.Unanswered // New pods time out as it is, and the change may be what mends that.
		}
		g.impact = &v1alpha1.Impact{
			Change: changeName(settings, refused, a.Unknown != ""), Settings: settings, RefusedPods: refused, Unknown: a.Unknown, Unpredicted: a.Unpredicted,
			Checked: int32(a.Checked), Refused: int32(a.Refused), Unschedulable: int32(a.Unschedulable), Workloads: a.Broken,
		}
	}
	// Until a new answer comes, the last one stands if it held the change back.
	if g.impact != nil && (g.answer != nil || g.impact.HeldBack) {
		g.impact.HeldBack = g.check == v1alpha1.WorkloadCheckEnforce && accept != g.impact.Change && (g.impact.Unknown != "" && !excused || q.Enforced && breaks(g.impact))
	}
	if g.answer == nil || g.impact.HeldBack || g.stale && !restarts {
		g.waits, g.stale = waitingForCheck, false
	}
	return g
}

func (s Snapshot) anyPod(is func(*corev1.Pod, string) bool, plan *Plan) bool {
	return slices.ContainsFunc(s.Pods, func(p corev1.Pod) bool { return is(&p, plan.Mount.Container) })
}

// hasTaken reports whether the tenant has already begun on a plan's settings, and so has passed their check.
func (s Snapshot) hasTaken(plan *Plan) bool {
	return settingsDigest(ptr.Deref(s.Resource.Status.Inputs, v1alpha1.Inputs{})) == settingsDigest(plan.Inputs)
}

const waitingForCheck = "waiting for the check of the tenant's workloads"

func (s Snapshot) lifeOf(key string) time.Duration {
	if answer := s.Answers[key]; answer != nil && answer.Unknown != "" {
		return unknownLife
	}
	return answerLife
}

func breaks(i *v1alpha1.Impact) bool { return i.Refused+i.Unschedulable > 0 }

// workloadCheck is the strictest of the resource's own check, and those of the profiles whose change it has yet to have in force.
func (s Snapshot) workloadCheck(plan *Plan) v1alpha1.WorkloadCheck {
	check := cmp.Or(ptr.Deref(s.Resource.Spec.Rollout, v1alpha1.RolloutPolicy{}).WorkloadCheck, v1alpha1.WorkloadCheckNone)
	taken, last := ptr.Deref(s.taken(), v1alpha1.Inputs{}), s.progress().Last()
	for _, p := range slices.Concat(plan.Inputs.Profiles, taken.Profiles) {
		unproven := last.Result != v1alpha1.ResultInForce && ofProfile(last, p.Name)
		// Of a profile that the tenant keeps, only the present check counts.
		i := slices.IndexFunc(plan.Inputs.Profiles, func(now v1alpha1.MergedProfile) bool { return now.Name == p.Name })
		if (i < 0 || plan.Inputs.Profiles[i] == p) && (unproven || !wave.Has(taken.Profiles, wave.NameOf(p)) || i < 0) {
			check = stricter(check, p.WorkloadCheck)
		}
	}
	return check
}

func stricter(a, b v1alpha1.WorkloadCheck) v1alpha1.WorkloadCheck {
	if a == v1alpha1.WorkloadCheckEnforce || b == "" || b == v1alpha1.WorkloadCheckNone {
		return a
	}
	return b
}

// settingsDigest is the same for each rollout that one change needs, and on any release.
func settingsDigest(inputs v1alpha1.Inputs) string {
	parts := []string{inputs.Own}
	for _, p := range inputs.Profiles {
		parts = append(parts, p.Name, p.Digest)
	}
	return revision.Digest(parts)
}

// changeName differs with what there is to accept. Whoever has accepted a prediction has not accepted what a dry run finds
// later, nor that nothing can be found out.
func changeName(settings string, refused []byte, unknown bool) string {
	if len(refused) == 0 && !unknown {
		return settings
	}
	return revision.Digest(fmt.Sprintf("%s %x %t", settings, refused, unknown))
}

// knownImpact is the status's, unless that is of other settings than the plan's.
func (s Snapshot) knownImpact(plan *Plan) *v1alpha1.Impact {
	if known := s.Resource.Status.Impact; known != nil && (plan == nil || known.Settings == settingsDigest(plan.Inputs)) {
		return known
	}
	return nil
}

// movesSelectors reports whether a plan that restarts nothing has yet to pass the check for the node selectors or the
// policies that it changes.
func (s Snapshot) movesSelectors(plan *Plan, st *step) bool {
	last, served := s.lastTarget(), s.Resource.Status.ServedProjectNodeSelector
	if last == nil || st.HasFailed(plan.Revision.ID) {
		return false
	}
	return !s.hasTaken(plan) &&
		(last.Policies != PoliciesDigest(plan.KeptPolicies) || !maps.Equal(last.NamespaceNodeSelectors, specSelectors(s.Resource)) || !equality.Semantic.DeepEqual(servedSelector(plan, st, served), served))
}

// heldBack is the state of a resource whose change the check holds back.
func heldBackState(i *v1alpha1.Impact) condition.State {
	accept := fmt.Sprintf("set the annotation %s to %s", v1alpha1.AcceptAnnotation, i.Change)
	if i.Unknown != "" {
		return state(v1alpha1.ReasonWorkloadsUnknown, "the change is held back, since the tenant's workloads cannot be checked: %s. To ship it unchecked, %s", i.Unknown, accept)
	}
	return state(v1alpha1.ReasonWouldBreakWorkloads, "the change is held back, since it would break %s. status.impact lists them. Mend them, or %s",
		describeBroken(int(i.Refused+i.Unschedulable), i.Workloads), accept)
}

func describeBroken(count int, broken []v1alpha1.BrokenWorkload) string {
	first := fmt.Sprintf("%s %s/%s (%s)", broken[0].Kind, broken[0].Namespace, broken[0].Name, broken[0].Message)
	if count > 1 {
		return fmt.Sprintf("%d workloads, such as %s", count, first)
	}
	return first
}

// impactWarnings tell of what has shipped, or will, in spite of the check.
func (s Snapshot) impactWarnings(i *v1alpha1.Impact) []v1alpha1.Warning {
	w := v1alpha1.Warning{Field: "spec.rollout.workloadCheck"}
	switch own := ptr.Deref(s.Resource.Spec.Rollout, v1alpha1.RolloutPolicy{}).WorkloadCheck; {
	case s.Resource.Spec.ControlPlane == nil && stricter("", own) != "":
		w.Reason, w.Message = "WorkloadsNotChecked", "with no controlPlane the operator does not know what the API server runs with; use `kubectl admission impact`"
	case i == nil || i.HeldBack:
		return nil
	case breaks(i):
		w.Reason, w.Message = "BreaksWorkloads", "these settings break "+describeBroken(int(i.Refused+i.Unschedulable), i.Workloads)+"; status.impact lists them"
	case i.Unknown != "":
		w.Reason, w.Message = "WorkloadsNotChecked", i.Unknown
	case i.Checked == 0 && len(i.Unpredicted) > 0:
		w.Reason, w.Message = "WorkloadsNotChecked", "the tenant had no workload with which to try "+strings.Join(i.Unpredicted, ", ")
	default:
		return nil
	}
	return []v1alpha1.Warning{w}
}

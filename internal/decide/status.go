package decide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/rollout"
)

// conflictText follows the writer's name in the message of a conflict.
const conflictText = " keeps undoing the admission settings of "

// status is what the resource's status should be once the decision's writes are made.
func (s Snapshot) status(t target, c course, now time.Time) v1alpha1.ClusterAdmissionStatus {
	status := s.Resource.Status.DeepCopy()
	shipped, onIt := t.shipped(c)
	status.Format, status.ObservedGeneration, status.SpecRefused, status.Conflict = statusFormat, s.Resource.Generation, shipped.specRefused, c.conflict
	if plan := t.plan; plan != nil {
		status.KubernetesVersion, status.ConfigAPIVersion = plan.Release.String(), plan.ConfigAPIVersion
		status.Revision, status.ConfigMap = plan.Revision.ID, plan.Revision.Name()
		status.Flags, status.EnabledPlugins, status.Profiles = plan.Flags, plan.EnabledPlugins, plan.Profiles
	} else if c.step != nil && c.Mount.Source != "" {
		// The owner may have changed the image or the flags since the last settings were accepted.
		status.KubernetesVersion, status.Flags = c.Release.String(), c.Mount.Flags()
		status.EnabledPlugins = sets.List(enabledWith(c.Release, c.Mount.Enable, c.Mount.Disable))
	}
	status.Running, status.Impact, status.DryRun = s.Running(), s.impact(t.plan, c), s.dryRun(t.plan, c)
	takenOver := c.step != nil && (c.Mounted != "" || len(c.History) > 0 || status.ControlPlane != nil)
	if takenOver {
		status.ControlPlane = new(s.ref())
		status.MountedRevision, status.ReadyRevision, status.History, status.Probation = c.Mounted, c.Ready, c.History, c.Probation
	}
	if s.Resource.Status.ObservedGeneration == 0 {
		status.HandledRetry = s.Resource.Annotations[v1alpha1.RetryAnnotation]
	}
	if s.refusedWrite() == nil {
		s.noteTaken(status, t, c)
		// The last record stays after a rollback to the owner's configuration, until that has been written.
		if takenOver && c.ControlPlane != nil && c.conflict == nil && (c.Mounted != "" || mountAnnotation(s.ControlPlane.Object()) == "") {
			status.MountRecord = mountAnnotation(c.ControlPlane.Object())
		}
	}
	goesBack := s.goesBackTo(t, c)
	if goesBack && status.Inputs != nil {
		status.Inputs.Profiles = s.resolve(s.givenWith(c.Mounted, status.Inputs.Profiles)).entries
	}
	s.followInTenant(status, shipped, onIt, now)
	status.PolicyForm = s.policyForm(status)

	own := s.standing(shipped, onIt)
	own.quiet = own.Ready() || own.scaledToZero || shipped.incomplete
	own.State = withTarget(s.withTenant(own.State), shipped.plan, status)
	if status.Inputs != nil {
		status.Inputs.InForce = own.Ready()
	}
	if !s.Resource.Spec.Suspend {
		status.Warnings = slices.Concat(t.pinWarnings, s.warnings(t.plan, c.step, status))
		status.Stuck = !goesBack && (own.Stalled() || shipped.refusal != nil || own.writeRefused || onIt.gate.heldBack() ||
			own.quiet && !own.Ready() && s.Resource.Spec.Tenant != nil && meta.IsStatusConditionFalse(status.Conditions, v1alpha1.ConditionTenantSynced) && !own.scaledToZero)
		status.Pending, status.Pinned, status.Asleep = s.pending(t, c, status.Stuck), t.holds, s.scaledToZero()
	}

	stands := s.shown(t, c, own)
	status.WriteRefused, status.ScaledToZero, status.SlotExpiryTime = stands.writeRefused, stands.scaledToZero, nil
	if stands.keepsSlot {
		status.SlotExpiryTime = s.slotExpiry(rollout.ProgressOf(status), c.begins, now)
	}
	condition.Set(&status.Conditions, s.Resource.Generation, stands.State, now)
	return *status
}

// slotExpiry lets no edit of the tenant's own renew a slot that it holds, or it could keep that for ever.
func (s Snapshot) slotExpiry(p rollout.Progress, begins bool, now time.Time) *metav1.Time {
	expiry, held := p.SlotExpiry(s.policy()), s.Resource.Status.SlotExpiryTime
	if expiry == nil || held == nil || expiry.Before(held) || begins && (!held.After(now) || len(p.Last().Waves) > 0) {
		return expiry
	}
	return held
}

func mountAnnotation(object metav1.Object) string {
	return object.GetAnnotations()[v1alpha1.MountAnnotation]
}

// noteTaken records the settings and the retry that the tenant has now taken, well or badly.
func (s Snapshot) noteTaken(status *v1alpha1.ClusterAdmissionStatus, t target, c course) {
	if (c.queued == "" || t.blockedBy() != "") && (t.plan != nil || c.step != nil) {
		status.HandledRetry = s.Resource.Annotations[v1alpha1.RetryAnnotation]
	}
	switch t, c := t.shipped(c); {
	case t.plan != nil && c.queued == "":
		status.Inputs, status.ServedProjectNodeSelector = t.plan.Inputs.DeepCopy(), servedSelector(t.plan, c.step, status.ServedProjectNodeSelector)
	case status.Inputs == nil:
		status.Inputs = s.taken()
	case t.recovered != nil:
		status.Inputs.Profiles = t.given.entries
	}
}

// servedSelector is the project node selector that the operator must answer for. It follows the mounted revision, and
// stays until a static form that replaces it is in force.
func servedSelector(plan *Plan, st *step, before *v1alpha1.ProjectNodeSelector) *v1alpha1.ProjectNodeSelector {
	switch {
	case plan.Revision.Standalone:
		return plan.ServedProjectNodeSelector
	case st == nil || st.Mounted != plan.Revision.ID:
		return before
	case before != nil && plan.Revision.Contents.HasStaticProjectNodeSelector() && st.Ready != plan.Revision.ID:
		return plan.Settings.ProjectNodeSelector
	}
	return plan.ServedProjectNodeSelector
}

// standing is where the control plane stands: in words for people, and in fields for the next decision.
type standing struct {
	condition.State
	// keepsSlot is set where a rollout under way, if there is one, can be expected to end by itself.
	keepsSlot, writeRefused, scaledToZero bool
	// quiet is set when the control plane needs no attention.
	quiet bool
}

func state(reason, format string, args ...any) condition.State {
	return condition.State{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// shown puts what a tenant waits for in the place of its own standing, unless that needs attention.
func (s Snapshot) shown(t target, c course, own standing) standing {
	switch {
	case t.offer != nil && !c.takes:
		if offered := s.standing(t, c); own.quiet || offered.Reason != v1alpha1.ReasonQueued || c.step != nil && c.Cleared(t.plan.Revision.ID) {
			return offered
		}
	case t.aside != nil && own.quiet:
		own.State = *t.aside
	case t.offer != nil && own.Ready() && len(t.moves) > len(t.makes), t.offer == nil && own.Ready() && len(t.moves) > 0:
		own.State = state(v1alpha1.ReasonQueued, "a change of a profile is next; status.pending lists it")
	}
	return own
}

func (s Snapshot) standing(t target, c course) standing {
	hasSlot := s.Resource.Status.SlotExpiryTime != nil // One that waits must not take back a slot that it has given up.
	switch refused := s.refusedWrite(); {
	case s.Resource.Spec.Suspend:
		return standing{State: state(v1alpha1.ReasonSuspended, "spec.suspend is set, so the operator neither touches nor checks the control plane")}
	case c.conflict != nil:
		return standing{State: state(v1alpha1.ReasonContested, "%s"+conflictText+"%s, and each round restarts the API server, so the operator "+
			"has stopped. Serve the operator's webhook, or stop that writer; then change the annotation %s",
			cmp.Or(c.conflict.Writer, "another writer"), s.ref(), v1alpha1.RetryAnnotation)}
	case t.refusal != nil:
		return standing{State: *t.refusal, keepsSlot: hasSlot && !t.specRefused && s.Refused.Revision == nil}
	case apierrors.IsInvalid(refused):
		return standing{State: state(v1alpha1.ReasonRejected, "%v", refused), writeRefused: true}
	case refused != nil:
		return standing{State: state(v1alpha1.ReasonWriteRefused, "%v", refused), writeRefused: true}
	case t.holds:
		return standing{State: s.pinnedState(v1alpha1.Rollout{Revision: t.placement.Mount.Revision, Policies: t.policies}, c.step), keepsSlot: hasSlot}
	case c.gate.heldBack():
		return standing{State: heldBackState(c.gate.impact), keepsSlot: hasSlot}
	case c.queued != "" && (t.blockedBy() == "" || c.step == nil || !c.HasFailed(t.plan.Revision.ID)):
		return standing{State: state(v1alpha1.ReasonQueued, "revision %s is %s", t.plan.Revision.ID, c.queued), keepsSlot: hasSlot}
	case t.plan.Revision.Standalone:
		return standing{State: state(v1alpha1.ReasonRendered, "mount ConfigMap %s at %s, and pass status.flags to the API server",
			t.plan.Revision.Name(), t.plan.Revision.Dir)}
	case c.HasFailed(t.plan.Revision.ID) || t.plan.Revision.ID != c.Mounted && rollout.Failed(c.Last()):
		failure := c.failure()
		if i := s.impact(t.plan, c); i != nil && len(i.RefusedPods) > 0 {
			failure.Message += fmt.Sprintf(". If those refusals are meant, first set the annotation %s to %s", v1alpha1.AcceptAnnotation, i.Change)
		}
		return standing{State: failure}
	case c.unverified:
		return standing{keepsSlot: true, State: state(v1alpha1.ReasonWorkloadsUnknown, "every replica has revision %s, but the tenant's workloads cannot be checked: %s. "+
			"To go on without that, set the annotation %s to %s", c.Mounted, c.Message, v1alpha1.AcceptAnnotation, unverifiedName(s.Resource.Status.DryRun))}
	case t.plan.Revision.ID != c.Mounted && c.FailedLately(t.plan.Revision.ID):
		// What has been tried since was not at fault, and has been withdrawn.
		then := *c.step
		then.History = then.History[slices.IndexFunc(then.History, func(r v1alpha1.Rollout) bool { return r.Revision == t.plan.Revision.ID }):]
		return standing{State: then.failure()}
	case c.Cleared(t.plan.Revision.ID) || t.plan.Revision.ID != c.Mounted:
		return standing{State: state(v1alpha1.ReasonWaiting, "revision %s was rolled back, but the API server failed without it too, so it was not "+
			"the cause; it is tried again once the server is healthy. The failure was: %s", c.Last().Revision, c.Last().Message)}
	}
	asleep := c.State == rollout.Asleep
	return standing{State: state(c.reason(), "revision %s: %s", c.Mounted, c.Message), keepsSlot: !asleep, scaledToZero: asleep}
}

func (st step) failure() condition.State {
	failed := st.Last()
	cause := strings.TrimSuffix(failed.Message, ".")
	switch i := st.Retreated(); {
	case i < 0:
	case st.History[i].Result == v1alpha1.ResultNotAtFault:
		cause += fmt.Sprintf(". Revision %s was taken off in an outage, and comes back once the server has run well for a while", st.History[i].Revision)
	default:
		cause += fmt.Sprintf(". Revision %s, which was still on probation, failed too", st.History[i].Revision)
	}
	if st.AwaitsOwner != "" {
		cause += ". Pods that have it remain: " + st.AwaitsOwner
	}
	switch {
	case failed.Result == v1alpha1.ResultRolledBack:
		return state(v1alpha1.ReasonRolledBack, "revision %s was rolled back to %s: %s. Change the settings, or the annotation %s to try again",
			failed.Revision, cmp.Or(st.Mounted, "the control plane's own configuration"), cause, v1alpha1.RetryAnnotation)
	case st.noWayBack != nil:
		return state(v1alpha1.ReasonRolloutFailed, "revision %s failed: %s. It stays mounted, since %v. Change the settings or the image", failed.Revision, cause, st.noWayBack)
	}
	return state(v1alpha1.ReasonRolloutFailed, "revision %s failed, and stays mounted as spec.rollout.onFailure asks: %s. Change the settings", failed.Revision, cause)
}

func (st step) reason() string {
	switch {
	case st.State == rollout.InForce:
		return v1alpha1.ReasonInForce
	case st.State == rollout.Asleep:
		return v1alpha1.ReasonScaledToZero
	case st.State == rollout.Blocked && st.Underway() || st.State == rollout.Paused:
		return v1alpha1.ReasonWaiting
	case st.Underway():
		return v1alpha1.ReasonRollingOut
	}
	return v1alpha1.ReasonUnavailable
}

// withTenant lets a resource be ready only once what it keeps in the tenant is too.
func (s Snapshot) withTenant(controlPlane condition.State) condition.State {
	switch synced := meta.FindStatusCondition(s.Resource.Status.Conditions, v1alpha1.ConditionTenantSynced); {
	case !controlPlane.Ready() || s.Resource.Spec.Tenant == nil:
	case synced == nil || synced.ObservedGeneration != s.Resource.Generation:
		return state(v1alpha1.ReasonTenantNotSynced, "waiting for spec.tenant to be applied to the tenant cluster")
	case synced.Status != metav1.ConditionTrue:
		return state(v1alpha1.ReasonTenantNotSynced, "%s", synced.Message)
	}
	return controlPlane
}

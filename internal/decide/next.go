// Package decide makes every decision about a ClusterAdmission, from plain values and with no client, clock or logger.
// The reconciler, the webhook and the kubectl plugin each fill a Snapshot and ask here, so a preview is what ships.
package decide

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

const (
	// nameTakenRecheck stands in for a watch of every ConfigMap in the cluster, which this one case does not justify.
	nameTakenRecheck = 10 * time.Second
	// rejectedRecheck is there because a validating policy answers Invalid too, and may be lifted.
	rejectedRecheck = time.Minute
)

// Next decides what the operator does about a resource.
func Next(s Snapshot, now time.Time) Decision {
	switch {
	case s.Resource == nil:
		return Decision{Writes: append(s.asks(Ask{}), s.prune(nil)...)}
	case s.Resource.DeletionTimestamp != nil:
		return s.finalize(now)
	case s.Resource.Spec.Suspend:
		return Decision{Writes: append(s.asks(Ask{}), SetStatus{s.status(target{}, course{}, now)})}
	}

	t := s.target()
	files := s.store(t)
	if Leaves(s.Resource) != nil && t.plan != nil && s.Refused.ControlPlane == nil {
		// Only now that the new control plane is accepted, so that a mistyped name does not strip the old one.
		return s.leave(files)
	}
	c := s.course(t, now)
	status := s.status(t, c, now)
	d := Decision{Writes: slices.Concat(files, s.apply(c, status), s.asks(c.ask())), Recheck: s.recheck(c, status, now)}
	if !c.begins { // That is the reconcile that users wait for.
		d.Writes = append(d.Writes, s.prune(s.kept(status))...)
	}
	if refused := s.refusedWrite(); !apierrors.IsInvalid(refused) {
		d.Retry = refused
	}
	return d
}

// target is what a resource asks for, and what stands in the way.
type target struct {
	// plan is nil while the resource is refused, or its revision cannot be stored.
	plan *Plan
	// final is the plan of the last rollout that the change takes.
	final *Plan
	// change is the part of the plan that comes from profiles.
	change wave.Change

	refusal *condition.State
	// specRefused is set when the refusal is of the spec, and not of something that it needs.
	specRefused bool
	// refusedOwn is the digest of the resource's own settings, when they were refused together with its profiles.
	refusedOwn string
	// mayWrite is set when the control plane is this resource's to change.
	mayWrite bool
}

func (s Snapshot) target() target {
	if refusal := s.unavailable(); refusal != nil {
		return target{refusal: refusal, specRefused: true}
	}
	t := target{mayWrite: s.ControlPlane != nil && Leaves(s.Resource) == nil}
	plan, refusal := s.Plan()
	switch {
	case refusal != nil:
		t.refusal, t.specRefused = &condition.State{Reason: refusal.Reason, Message: refusal.Message()}, !refusal.LacksSecret()
		if t.specRefused && len(refusal.Profiles) > 0 {
			t.refusedOwn = refusal.Own
		}
	case errors.Is(s.Refused.Revision, revision.ErrNameTaken):
		t.refusal = new(state(v1alpha1.ReasonNameTaken, "metadata.name: %v; delete it, or give this resource another name", s.Refused.Revision))
	case s.Refused.Revision == nil:
		t.plan, t.final, t.change = s.FirstStep(plan), plan, s.profileChange(plan)
	}
	return t
}

// profileChange is zero for a retry, which is the user's own doing, and for a move to another control plane.
func (s Snapshot) profileChange(plan *Plan) wave.Change {
	if s.retryAsked() || Leaves(s.Resource) != nil {
		return wave.Change{}
	}
	change := wave.Pending(wave.Taken(&s.Resource.Status), plan.Inputs, s.Profiles, s.Halts)
	if s.ProfileCRDIsGoing && len(change.Waves) > 0 {
		change.Blocked = "held back, since the profiles went with their CRD, which must not restart the fleet"
	}
	return change
}

// store creates the files, which must exist before anything names them.
func (s Snapshot) store(t target) (writes []Write) {
	if s.Refused.any() {
		return nil // The first decision on this snapshot has seen to it.
	}
	for _, deleted := range s.Deleted {
		writes = append(writes, RecreateConfigMap{deleted})
	}
	// A standalone ConfigMap is changed in place, so holding the change back means not writing it.
	if t.plan != nil && (!t.plan.Revision.Standalone || t.change.Blocked == "") {
		writes = append(writes, StoreRevision{t.plan.Revision, t.plan.Revision.ID == s.Resource.Status.Revision})
	}
	return writes
}

// course is what happens on the control plane.
type course struct {
	// step is nil when the control plane is not this resource's to change.
	*step
	// begins is set when a rollout begins, and slot when that has to wait its turn.
	begins bool
	slot   *TakeSlot
	// queued says why a change that is due has not begun.
	queued string
	gate   gate
	update
}

func (c course) ask() (ask Ask) {
	if c.step != nil && !c.begins {
		ask.Questions = slices.Concat(c.gate.questions, c.questions)
	}
	ask.KeepsSlot = c.slot != nil && !c.begins
	return ask
}

func (s Snapshot) course(t target, now time.Time) course {
	if !t.mayWrite {
		return course{queued: t.change.Blocked}
	}
	c := course{step: new(s.carryOn(t.plan, now))}
	served := s.Resource.Status.ServedProjectNodeSelector
	switch {
	case t.plan == nil || s.Refused.ControlPlane != nil:
	case !c.Due(t.plan.Revision.ID, s.retryAsked()):
		if !equality.Semantic.DeepEqual(servedSelector(t.plan, c.step, served), served) {
			// That restarts nothing and so needs no slot, but a wave that is held back must not change it either.
			c.queued = t.change.Blocked
		}
		if t.change.Blocked == "" && s.movesSelectors(t.final, c.step) {
			c.gate = s.checkWorkloads(t.final, false, now)
			c.queued = c.gate.waits
		}
	case s.awaitsRecovery(t.plan, c.step):
	case s.urgent(t.plan, *c.step):
		c.begins = true
	default:
		s.takeTurn(t, &c, now)
	}
	if c.begins {
		c.step = new(s.begin(t.plan, *c.step, t.change.Waves, now))
	}
	c.update = s.update(c, now)
	return c
}

// takeTurn begins a rollout once its wave, the workload check and the limits on concurrent rollouts all let it.
func (s Snapshot) takeTurn(t target, c *course, now time.Time) {
	// Going back to the revision in force is a rollback, and the one that it replaces may be why the tenant cannot answer.
	goesBack := t.final.Revision.ID == c.Ready && !s.movesSelectors(t.final, c.step)
	if t.change.Blocked == "" && !goesBack {
		c.gate = s.checkWorkloads(t.final, true, now)
	}
	if c.queued = cmp.Or(t.change.Blocked, c.gate.waits, s.Refused.Slot); c.queued == "" && !s.scaledToZero() {
		c.slot = &TakeSlot{t.change.Limits}
	}
	if c.gate.stale {
		// An answer that grows old in the queue is asked for again when its turn has come, and not every few minutes.
		c.gate.questions[0].Due, c.queued = c.slot != nil, cmp.Or(c.queued, waitingForCheck)
	}
	c.begins = c.queued == ""
}

// apply orders the writes of the control plane and the status.
func (s Snapshot) apply(c course, status v1alpha1.ClusterAdmissionStatus) (writes []Write) {
	if c.slot != nil {
		writes = append(writes, *c.slot)
	}
	if c.step != nil && c.ControlPlane != nil {
		writes = append(writes, SetFinalizer{true})
	}
	// The status goes first. Whenever the operator dies, it then knows of every rollout that it began and every revision
	// that failed. After a refused write, though, that would make each retry flap.
	was := &s.Resource.Status
	retrying := c.begins && was.WriteRefused && was.Revision == c.Mounted && was.ControlPlane != nil
	if c.changesRevision && !retrying {
		return slices.Concat(writes, []Write{SetStatus{status}}, c.writes)
	}
	return slices.Concat(writes, c.writes, []Write{SetStatus{status}})
}

// kept lists the revisions that may be mounted although nothing names them now.
func (s Snapshot) kept(status v1alpha1.ClusterAdmissionStatus) []string {
	progress := rollout.ProgressOf(&status)
	kept := append(progress.Kept(), status.Revision)
	if s.ControlPlane != nil && s.ControlPlane.Kind().Pods == nil {
		// Nothing says how far behind the controller between the control plane and its runner is.
		kept = append(kept, progress.Superseded()...)
	}
	return kept
}

// prune gives up the resource's revisions but for those to keep.
func (s Snapshot) prune(keep []string) []Write {
	var unused Prune
	for _, stored := range s.Stored {
		if !slices.Contains(keep, stored.ID) {
			unused.Objects = append(unused.Objects, stored.Object)
		}
	}
	if len(unused.Objects) == 0 {
		return nil
	}
	return []Write{unused}
}

func (s Snapshot) recheck(c course, status v1alpha1.ClusterAdmissionStatus, now time.Time) (wait time.Duration) {
	if c.step != nil {
		wait = c.Recheck
	}
	if c.gate.waits != "" {
		wait = rollout.Sooner(wait, c.gate.recheck)
	}
	if expiry := status.SlotExpiryTime; expiry != nil && expiry.After(now) {
		wait = rollout.Sooner(wait, expiry.Sub(now))
	}
	if errors.Is(s.Refused.Revision, revision.ErrNameTaken) {
		wait = rollout.Sooner(wait, nameTakenRecheck)
	}
	if apierrors.IsInvalid(s.refusedWrite()) {
		wait = rollout.Sooner(wait, rejectedRecheck)
	}
	return wait
}

// refusedWrite is the management cluster's answer to a write that it would not accept.
func (s Snapshot) refusedWrite() error {
	if s.Refused.ControlPlane != nil || errors.Is(s.Refused.Revision, revision.ErrNameTaken) {
		return s.Refused.ControlPlane
	}
	return s.Refused.Revision
}

// retryAsked reports whether the user has asked for another attempt since the last.
func (s Snapshot) retryAsked() bool {
	asked := s.Resource.Annotations[v1alpha1.RetryAnnotation]
	return asked != "" && asked != s.Resource.Status.HandledRetry
}

// scaledToZero reports whether the control plane has no replicas, so that a new revision restarts nothing.
func (s Snapshot) scaledToZero() bool { return s.Replicas != nil && s.Replicas.Count == 0 }

func (s Snapshot) ref() v1alpha1.ControlPlaneRef { return controlplane.Ref(s.ControlPlane) }

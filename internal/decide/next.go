// Package decide makes every decision about a ClusterAdmission, from plain values and with no client, clock or logger.
// The reconciler, the webhook and the kubectl plugin each fill a Snapshot and ask here, so a preview is what ships.
package decide

import (
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

const (
	// configMapRecheck stands in for a watch of ConfigMaps that others create: one with a revision's name, or from a backup.
	configMapRecheck = 10 * time.Second
	// rejectedRecheck is there because a validating policy answers Invalid too, and may be lifted.
	rejectedRecheck = time.Minute
	// restoreTime is how long a restore may take from a revision to its resource.
	restoreTime = 6 * time.Hour
)

// Next decides what the operator does about a resource.
func Next(s Snapshot, now time.Time) Decision {
	switch {
	case s.Resource == nil:
		awaited, recheck := s.mayBeRestored(now)
		return Decision{Writes: append(s.asks(Ask{}), s.prune(awaited)...), Recheck: recheck}
	case s.Resource.DeletionTimestamp != nil:
		return s.finalize(now)
	case s.Resource.Spec.Suspend:
		return Decision{Writes: append(s.asks(Ask{}), SetStatus{s.status(target{}, course{}, now)})}
	}

	s = s.recalled()
	t := s.target(now)
	if Leaves(s.Resource) != nil && t.plan != nil && s.Refused.ControlPlane == nil {
		// Only now that the new control plane is accepted, so that a mistyped name does not strip the old one.
		return s.leave(s.store(t, course{}))
	}
	c := s.course(t, now)
	status := s.status(t, c, now)
	shipped, _ := t.shipped(c)
	memo := s.noteOnRevision(&status, shipped.plan != nil && (shipped.plan.Revision.Standalone || shipped.plan.Revision.ID == status.MountedRevision))
	d := Decision{Writes: slices.Concat(s.store(t, c), s.apply(c, status), s.unstick(c), s.asks(c.ask()), memo), Recheck: s.recheck(t, c, status, now)}
	if t.ends {
		d.Writes = append(d.Writes, Unpin{}, Event{"Unpinned", "Unpin", "the settings give the pinned revision again, so the annotation is removed"})
	}
	// A rollout's beginning is the reconcile that users wait for. And in a restore the revisions may be back before the rest.
	if !c.begins && (status.ControlPlane != nil || t.plan != nil) {
		d.Writes = append(d.Writes, s.prune(append(rollout.ProgressOf(&status).Kept(), status.Revision))...)
	}
	if refused := s.refusedWrite(); !apierrors.IsInvalid(refused) {
		d.Retry = refused
	}
	return d
}

// store creates the files, which must exist before anything names them.
func (s Snapshot) store(t target, c course) (writes []Write) {
	if s.Refused.any() {
		return nil // The first decision on this snapshot has seen to it.
	}
	if t.recovered != nil {
		writes = append(writes, StoreProfileRevision{t.recovered})
	}
	for _, deleted := range s.Deleted {
		writes = append(writes, RecreateConfigMap{deleted})
	}
	store := func(plan *Plan) {
		r, status := plan.Revision, &s.Resource.Status
		if len(plan.Inputs.Profiles)+len(t.moves) > 0 {
			r.Memo = memo{Profiles: plan.Inputs.Profiles, Served: plan.ServedProjectNodeSelector}.String()
		}
		writes = append(writes, StoreRevision{r, r.ID == status.Revision || r.ID == status.MountedRevision})
	}
	shipped, _ := t.shipped(c)
	if shipped.plan != nil {
		store(shipped.plan)
	}
	// A standalone ConfigMap is changed in place, so holding the change back means not writing it.
	if t.plan != nil && !t.plan.Revision.Standalone && (shipped.plan == nil || shipped.plan.Revision.ID != t.plan.Revision.ID) {
		store(t.plan)
	}
	// A rollback to the mounted revision must find out what it was merged from.
	if was := &s.Resource.Status; c.begins && was.ControlPlane != nil && !rollout.ProgressOf(was).HasFailed(was.MountedRevision) {
		if _, known := memoOf(s.revision(was.MountedRevision)); !known {
			writes = append(writes, s.noteOnRevision(was, true)...)
		}
	}
	return writes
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

// mayBeRestored lists the revisions whose resource may be about to come back from a backup, and could not render them again.
func (s Snapshot) mayBeRestored(now time.Time) (ids []string, recheck time.Duration) {
	for _, stored := range s.Stored {
		left := stored.Object.CreationTimestamp.Add(restoreTime).Sub(now)
		if left > 0 && !s.SeenDeleted && stored.Object.Annotations[v1alpha1.StateAnnotation] != "" {
			ids, recheck = append(ids, stored.ID), rollout.Sooner(recheck, left)
		}
	}
	return ids, recheck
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

func (s Snapshot) recheck(t target, c course, status v1alpha1.ClusterAdmissionStatus, now time.Time) (wait time.Duration) {
	if c.step != nil {
		wait = c.Recheck
	}
	wait = rollout.Sooner(rollout.Sooner(wait, t.nextWindow(now)), s.standInEnds(&status, now))
	// What this decision has settled or taken back may be all that the next move waited for.
	was := &s.Resource.Status
	changed := !equality.Semantic.DeepEqual(was.Inputs, status.Inputs) || len(rollout.Ended(was.History, status.History)) > 0
	if changed && (len(status.Pending) > 0 || s.goesBackTo(t, c)) && !status.WriteRefused {
		wait = time.Nanosecond
	}
	if c.gate.waits != "" {
		wait = rollout.Sooner(wait, c.gate.recheck)
	}
	if expiry := status.SlotExpiryTime; expiry != nil && expiry.After(now) {
		wait = rollout.Sooner(wait, expiry.Sub(now))
	}
	if errors.Is(s.Refused.Revision, revision.ErrNameTaken) || t.incomplete && status.Inputs == nil {
		wait = rollout.Sooner(wait, configMapRecheck)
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

// retryAsked reports whether the user has asked for another attempt since the last. A value that the resource came with,
// as from a backup, asks for nothing.
func (s Snapshot) retryAsked() bool {
	asked := s.Resource.Annotations[v1alpha1.RetryAnnotation]
	return asked != "" && asked != s.Resource.Status.HandledRetry && s.Resource.Status.ObservedGeneration > 0
}

// scaledToZero reports whether the control plane has no replicas, so that a new revision restarts nothing.
func (s Snapshot) scaledToZero() bool { return s.Replicas != nil && s.Replicas.Count == 0 }

func (s Snapshot) ref() v1alpha1.ControlPlaneRef { return controlplane.Ref(s.ControlPlane) }

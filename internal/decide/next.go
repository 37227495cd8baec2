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
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

const (
	// StatusFormat marks a status that Next has made.
	StatusFormat = 4
	// configMapRecheck stands in for a watch of ConfigMaps that others create: one with a revision's name, or from a backup.
	configMapRecheck = 10 * time.Second
	// rejectedRecheck is there because a validating policy answers Invalid too, and may be lifted.
	rejectedRecheck = time.Minute
	// mostSteps is far more than one decision takes.
	mostSteps = 64
)

// Next decides what the operator does about a resource.
func Next(s Snapshot, now time.Time) Decision {
	switch {
	case s.Resource == nil:
		return s.gone(now)
	case s.Resource.DeletionTimestamp != nil:
		return s.finalize(now)
	case s.Resource.Spec.Suspend:
		return s.tenant(now).stand("", condition.Statef(v1alpha1.ReasonSuspended, "spec.suspend is set, so the tenant keeps what it has and takes no change"))
	case s.Unavailable() != nil:
		b := s.Unavailable()
		return s.tenant(now).stand(b.Kind, b.State)
	case s.inherits() != "":
		return s.inherit(s.inherits())
	case Leaves(s.Resource) != nil:
		return s.tenant(now).leave()
	}
	t := s.tenant(now)
	return t.decide(t.run(t.want))
}

// outcome is where the steps of one decision have ended.
type outcome struct {
	wanted
	seen    rollout.Observed
	actions []rollout.Action
}

// run takes steps until the rollout has to wait. What is wanted may change with each, since a step can add a hold.
func (t *tenant) run(want func() wanted) (o outcome) {
	if t.Resource.Status.Pinned && t.Resource.Annotations[v1alpha1.PinAnnotation] == "" {
		t.state.Cause = v1alpha1.CauseUnpin
	}
	if t.state.FirstStart && t.kubeconfig(t.mounted().Settings) == nil {
		if first := t.try(t.mounted().Sources); first.ok() {
			t.check(first) // The webhook could not put into the status that it went unchecked.
		}
	}
	for range mostSteps {
		t.questions, t.recheck = nil, 0
		if o.wanted = want(); t.dropHolds(o.wanted) || t.review(o.wanted) {
			continue
		}
		next := t.next(o.wanted)
		o.seen = t.observe(o.wanted, next)
		state, actions := rollout.Step(t.state, next, o.seen, t.now)
		if equality.Semantic.DeepEqual(state, t.state) {
			break
		}
		before := t.mounted()
		if t.state, o.actions = state, append(o.actions, actions...); o.pin.holds && before.ID != o.ID && t.state.Mounted == o.ID {
			t.noteUndone(before, o.Revision)
		}
	}
	return o
}

// decide lists the writes that lead to an outcome.
func (t *tenant) decide(o outcome) Decision {
	mounts := slices.Contains(o.actions, rollout.Mount)
	update := t.update(mounts)
	status, shown := t.status(o, update.conflict)
	writes := t.store(shown)
	if slices.Contains(o.actions, rollout.TakeSlot) {
		writes = append(writes, TakeSlot{ByWave: len(t.waves(t.ready(), o.Revision)) > 0})
	}
	if t.place(t.state.Mounted).ControlPlane != nil {
		writes = append(writes, SetFinalizer{true})
	}
	// The status goes first. Whenever the operator dies, it then knows of every rollout that it began and every revision
	// that failed. After a refused write, though, that would make each retry flap.
	if mounts && t.Resource.Status.Blocker != v1alpha1.BlockedWrite {
		writes = slices.Concat(writes, []Write{SetStatus{status}}, update.writes)
	} else {
		writes = slices.Concat(writes, update.writes, []Write{SetStatus{status}})
	}
	writes = slices.Concat(writes, t.asks(t.questions), t.bookmark())
	if o.pin.ends {
		writes = append(writes, SetPin{}, Event{"Unpinned", "Unpin", "the settings give the pinned revision again, so the annotation is removed"})
	}
	// A rollout's beginning is the reconcile that users wait for. And in a restore the revisions may be back before the rest.
	// A refused write is tried again, and needs its record then.
	if !mounts && !t.isNew() && t.Refused.write() == nil && t.Refused.Slot == "" {
		writes = append(writes, t.prune(keptBy(&status))...)
	}
	return t.again(writes, o.seen)
}

// again adds when to decide again, if nothing that we watch changes.
func (t *tenant) again(writes []Write, seen rollout.Observed) Decision {
	for _, e := range t.Granted() {
		t.recheckAt(e.Until.Time)
	}
	if t.state.SlotExpiry != nil {
		t.recheckAt(t.state.SlotExpiry.Time)
	}
	if t.state.Phase == v1alpha1.PhaseConfirming && seen.Health == rollout.InForce {
		t.recheckAt(t.state.ProbationEnd(seen.Policy))
		t.recheckAt(t.now.Add(t.state.Recovery(seen.Policy) - seen.Uptime))
	}
	d := Decision{Writes: writes}
	switch refused := t.Refused.write(); {
	case errors.Is(refused, revision.ErrNameTaken):
		t.recheckAt(t.now.Add(configMapRecheck))
	case apierrors.IsInvalid(refused):
		t.recheckAt(t.now.Add(rejectedRecheck))
	default:
		d.Retry = refused
	}
	d.Recheck = rollout.Sooner(t.recheck, seen.Recheck)
	return d
}

// store creates the files and the record, which must exist before anything names them.
func (t *tenant) store(shown candidate) (writes []Write) {
	if t.Refused.Revision != nil {
		return nil
	}
	for _, deleted := range t.Deleted {
		writes = append(writes, CreateConfigMap{deleted})
	}
	status, mounted := &t.Resource.Status, t.plans[t.state.Mounted]
	// A standalone ConfigMap is changed in place, so it is written only for what is mounted.
	plans := []*plan.Plan{mounted}
	if shown.plan != nil && !t.standalone() && shown.Files != t.mounted().Files {
		plans = append(plans, shown.plan)
	}
	for _, p := range slices.DeleteFunc(plans, func(p *plan.Plan) bool { return p == nil }) {
		files := p.Files
		files.State = revision.Bookmark{Record: p.Revision.ID, Profiles: p.Revision.Profiles}.String()
		writes = append(writes, StoreFiles{files, files.ID == status.Revision || files.ID == status.MountedRevision})
	}
	if mounted != nil && t.Revision(t.state.Mounted).Missing {
		writes = append(writes, CreateConfigMap{mounted.Revision.Record(t.Resource, t.Catalog)})
	}
	return writes
}

// bookmark keeps that of the mounted files true. It has no messages, which change more often than what has failed.
func (t *tenant) bookmark() []Write {
	mounted := t.mounted()
	files := t.FilesOf(mounted.Files)
	if files == nil || t.Refused.write() != nil {
		return nil
	}
	b := revision.Bookmark{Record: mounted.ID, Profiles: mounted.Profiles}
	for _, hold := range t.state.Holds {
		if hold.Kind == v1alpha1.HoldFailed || hold.Kind == v1alpha1.HoldUnconfirmed {
			hold.Kind, hold.Message = v1alpha1.HoldFailed, "the reason went with the resource's status"
			b.Holds = append(b.Holds, hold)
		}
	}
	if b.String() == files.State {
		return nil
	}
	return []Write{SetBookmark{files.Name(), b.String()}}
}

package decide

import (
	"cmp"
	"slices"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/rollout"
)

// course is what happens on the control plane.
type course struct {
	// step is nil when the control plane is not this resource's to change.
	*step
	// begins is set when a rollout begins, and slot when that has to wait its turn.
	begins bool
	slot   *TakeSlot
	// takes is set when the plan becomes the tenant's, with a rollout or with no need of one.
	takes bool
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
		return course{queued: t.blockedBy(), takes: t.blockedBy() == ""}
	}
	known := t.plan
	if t.offer != nil && t.own.plan != nil && t.own.plan.Revision.ID == s.progress().Mounted {
		known = t.own.plan
	}
	c := course{step: new(s.carryOn(known, now))}
	var placement Placement
	switch {
	case s.Refused.ControlPlane != nil:
	case t.placement != nil:
		// A pin is a rollback that the user has asked for, and waits for nothing.
		placement = *t.placement
		id := placement.Mount.Revision
		c.begins = (c.Due(id, s.retryAsked()) || id == c.Mounted && !c.HasFailed(id) && c.Last().Policies != t.policies) && !s.awaitsRecovery(id, c.step)
	case t.plan == nil:
	case !s.due(t, c.Progress):
		if c.queued = t.blockedBy(); c.queued == "" && !t.goesBack() && s.movesSelectors(t.final, c.step) {
			c.gate = s.checkWorkloads(t.final, false, now)
			c.queued = c.gate.waits
		}
		c.takes = c.queued == ""
		placement, c.begins = t.plan.Placement, c.takes && changesPolicies(t.plan, c.Progress)
	case s.awaitsRecovery(t.plan.Revision.ID, c.step), (t.offer != nil && len(c.Last().Waves) > 0 && !t.goesBack() && !t.replaces(c.Last()) || s.unedited(t)) && s.awaitsRecovery(c.Last().Revision, c.step):
	case t.blockedBy() == "" && s.urgent(t.plan, *c.step):
		placement, c.begins = t.plan.Placement, true
	default:
		placement = t.plan.Placement
		s.takeTurn(t, &c, now)
	}
	if c.begins {
		c.step, c.takes = new(s.begin(s.entry(t, *c.step), placement, *c.step, now)), true
	}
	c.update = s.update(c, now)
	return c
}

// takeTurn begins a rollout once its wave, the workload check and the limits on concurrent rollouts all let it.
func (s Snapshot) takeTurn(t target, c *course, now time.Time) {
	// Going back is a rollback, and the revision that it replaces may be why the tenant cannot answer.
	goesBack := t.goesBack() || t.final.Revision.ID == c.Ready && !s.movesSelectors(t.final, c.step)
	if t.blockedBy() == "" && !goesBack {
		c.gate = s.checkWorkloads(t.final, true, now)
	}
	if c.queued = cmp.Or(t.blockedBy(), c.gate.waits, s.Refused.Slot); c.queued == "" && !s.scaledToZero() {
		c.slot = &TakeSlot{limits(t, s.entry(t, *c.step))}
	}
	if c.gate.stale {
		// An answer that grows old in the queue is asked for again when its turn has come, and not every few minutes.
		c.gate.questions[0].Due, c.queued = c.slot != nil, cmp.Or(c.queued, waitingForCheck)
	}
	c.begins = c.queued == ""
}

// goesBackTo reports whether this decision mounts an earlier revision, which the settings did not ask for.
func (s Snapshot) goesBackTo(t target, c course) bool {
	return c.step != nil && c.Mounted != s.progress().Mounted && (!c.begins || t.holds)
}

// begin starts a rollout.
func (s Snapshot) begin(r v1alpha1.Rollout, placement Placement, st step, now time.Time) step {
	r.AlreadyFailing = s.subject(st.Progress, placement, now).AlreadyFailing()
	next := s.observe(st.Start(r, s.policy(), now), placement, now)
	if next.State == rollout.InForce {
		next.Progress = next.Succeed(now)
	}
	return next
}

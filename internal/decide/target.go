package decide

import (
	"errors"
	"slices"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// target is what a resource goes for in this decision, and what stands in the way. That is its own settings over the
// profile revisions that it has. Only with those settled does it become one wave's offer, so a rollout has one cause.
type target struct {
	// plan is nil while the resource is refused or pinned, or its revision cannot be stored.
	plan *Plan
	// final is the plan of the last rollout that the change takes.
	final *Plan

	refusal *condition.State
	// specRefused is set when the refusal is of the spec, and not of something that it needs. Incomplete is set when that
	// is a profile revision.
	specRefused, incomplete bool
	// mayWrite is set when the control plane is this resource's to change.
	mayWrite bool

	// offer is set when the plan comes from waves.
	*offer
	waves
	pin
}

// waves is what the profiles have for a tenant.
type waves struct {
	given given
	// recovered is a profile revision among those that has yet to be stored.
	recovered *v1alpha1.AdmissionProfileRevision
	moves     []wave.Move
	// refused has, by profile, the moves that have been tried and give no plan. Aside tells of a move that is not the target.
	refused map[string]v1alpha1.Lag
	aside   *condition.State
}

func (s Snapshot) target(now time.Time) target {
	if refusal := s.unavailable(); refusal != nil {
		return target{refusal: refusal, specRefused: true}
	}
	w := waves{given: s.given()}
	if w.given.missing != "" {
		w.recovered, w.given = s.recoverLost(w.given)
	}
	if w.recovered != nil {
		s.ProfileRevisions = append(slices.Clip(s.ProfileRevisions), *w.recovered)
	}
	if !s.unheld && (w.given.missing == "" || s.taken() != nil) {
		w.moves = s.catalog().Moves(s.asTenant(w.given.entries), now)
	}
	t, _ := s.targetOf(w.given)
	t.waves = w

	if pinned, ok := s.pinned(t); ok {
		t = pinned
	} else if t.pin = pinned.pin; len(t.moves) > 0 && s.settled(t) {
		t = s.bestOffer(t)
	}
	if errors.Is(s.Refused.Revision, revision.ErrNameTaken) {
		t.refusal = new(state(v1alpha1.ReasonNameTaken, "metadata.name: %v; delete it, or give this resource another name", s.Refused.Revision))
	}
	if s.Refused.Revision != nil {
		t.plan, t.final = nil, nil
	}
	return t
}

// targetOf plans with these profiles.
func (s Snapshot) targetOf(g given) (target, *Refusal) {
	t := target{mayWrite: s.ControlPlane != nil && Leaves(s.Resource) == nil}
	s = s.merging(g)
	plan, refusal := s.Plan()
	if refusal != nil {
		t.refusal, t.incomplete = &condition.State{Reason: refusal.Reason, Message: refusal.Message()}, refusal.Reason == v1alpha1.ReasonWaiting
		t.specRefused = !refusal.LacksSecret() && !t.incomplete
	} else {
		t.plan, t.final = s.FirstStep(plan), plan
	}
	return t, refusal
}

// settled reports whether the tenant's own settings have gone as far as they can.
func (s Snapshot) settled(t target) bool {
	status := &s.Resource.Status
	switch {
	case Leaves(s.Resource) != nil:
		return false
	case t.plan == nil:
		return true
	case status.Inputs == nil || status.Inputs.Own != t.plan.Inputs.Own || t.plan != t.final:
		return false
	}
	return t.plan.Revision.Standalone || !s.due(t, s.progress()) && !changesPolicies(t.plan, s.progress())
}

// due reports whether a rollout of the plan should begin.
func (s Snapshot) due(t target, p rollout.Progress) bool {
	id, last := t.plan.Revision.ID, p.Last()
	if t.offer != nil {
		return p.Due(id, s.retryAsked() && t.blocked == "" || t.replaces(last))
	}
	if s.retreated(t, p) && rollout.Failed(last) {
		return s.retryAsked()
	}
	// A wave that has failed here does not make the tenant's own settings new again. If they are unproven, they may yet be the cause.
	suspect := p.InDoubt() && p.Probation != nil && p.Probation.Revision == id
	if (len(t.moves) > 0 || suspect) && len(last.Waves) > 0 && last.Revision != id && p.TakenOff() && (id == p.Mounted || p.FailedLately(id) && !s.retryAsked()) {
		return false
	}
	return p.Due(id, s.retryAsked())
}

// retreated reports whether the plan differs from the last rollout only since a failure took a wave's revision off as well.
// It then shares that rollout's fate.
func (s Snapshot) retreated(t target, p rollout.Progress) bool {
	if p.Retreated() <= 0 || !p.TakenOff() || !s.unedited(t) {
		return false
	}
	i := slices.IndexFunc(p.History[1:], func(r v1alpha1.Rollout) bool { return r.Revision == p.Mounted || len(r.Waves) > 0 })
	return i >= 0 && p.History[i+1].Revision != p.Mounted && !s.cannotLoad()
}

// unedited reports whether the plan is of the settings that the tenant has already taken.
func (s Snapshot) unedited(t target) bool {
	taken := s.Resource.Status.Inputs
	return t.offer == nil && taken != nil && taken.Own == t.plan.Inputs.Own
}

// shipped is the target that the tenant goes by: its own, unless it has taken the offer.
func (t target) shipped(c course) (target, course) {
	if t.offer == nil || c.takes {
		return t, c
	}
	c.queued, c.gate = "", gate{}
	return t.own, c
}

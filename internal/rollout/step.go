package rollout

import (
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// Revision is the one that a tenant is to have.
type Revision struct {
	// Record is empty for the owner's own configuration.
	Record string
	Effect v1alpha1.Effect
	Path   Path
	// Hold is what would keep this revision from being tried again, and Entry what the history is to say of it.
	Hold  v1alpha1.Hold
	Entry v1alpha1.Rollout
}

// Path says which gates a revision passes before it is mounted.
type Path int

// The paths.
const (
	// Checked waits for a slot, and then for the workload check.
	Checked Path = iota
	// Unchecked waits only for a slot.
	Unchecked
	// Urgent waits for nothing.
	Urgent
)

// Observed is what there is to see of a tenant in one state.
type Observed struct {
	// Observation is how the mounted revision is doing.
	Observation
	Policy Policy
	// AlreadyFailing is set when the API server fails with what it last ran well with.
	AlreadyFailing bool
	// InTenant is set once the tenant cluster has its part of the mounted revision.
	InTenant bool
	// Profiles names the profile revisions in it.
	Profiles []string
	// Blame is what a failure of it would be held against. NoWayBack is set if the revision before could not be mounted.
	Blame     v1alpha1.Hold
	NoWayBack bool
	// NoSlot is set when a slot has been asked for, and refused.
	NoSlot bool
	// Check is the answer of the workload check that the phase waits for. SoakIsOver asks for the last one.
	Check      Check
	SoakIsOver bool
}

// Check is what the tenant's workloads say of a revision, before its rollout or after it.
type Check struct {
	Verdict Verdict
	// Hold goes with Broken. Before a rollout it says why the revision is held back, and after one why it has failed.
	Hold v1alpha1.Hold
	// DryRun has the pods to ask about next.
	DryRun *v1alpha1.DryRun
}

// Verdict is the outcome of a check. With nothing to ask, it is Passed.
type Verdict int

// The verdicts.
const (
	Passed Verdict = iota
	Pending
	Broken
)

// Action is something that must happen before the state that comes with it is stored.
type Action int

// The actions.
const (
	// TakeSlot asks leave to restart the API server. If that is refused, the step is taken again with NoSlot.
	TakeSlot Action = iota
	// Mount gives the control plane another revision.
	Mount
)

// Step makes one move of a rollout. It is called, with fresh observations, until it returns the state that it was given.
func Step(s State, wanted Revision, seen Observed, now time.Time) (State, []Action) {
	if seen.Health == Failing && s.MayFail(seen.Policy, now) {
		return s.fail(seen), nil
	}
	if seen.Health == Asleep {
		s.SlotExpiry = nil
	}
	inForce := seen.Health == InForce

	switch s.Phase {
	case v1alpha1.PhaseQueued:
		switch {
		case wanted.Effect == v1alpha1.EffectNone:
			return s.resume(), nil
		case s.hasArrived(seen):
			return s.settle(seen, now), nil
		case wanted.Path == Urgent:
			return s.begin(wanted, seen, now)
		case !s.needsSlot(wanted, now):
			return s.enter(v1alpha1.PhaseChecking), nil
		case seen.NoSlot:
			return s, nil
		}
		s.SlotExpiry = Stamp(now.Add(seen.Policy.SlotTime()))
		return s.enter(v1alpha1.PhaseChecking), []Action{TakeSlot}

	case v1alpha1.PhaseChecking:
		switch {
		case wanted.Effect == v1alpha1.EffectNone, wanted.Path == Urgent, s.hasArrived(seen):
			return s.enter(v1alpha1.PhaseQueued), nil
		case seen.Check.Verdict == Pending:
			return s, nil
		case seen.Check.Verdict == Broken:
			return s.hold(wanted.Hold, seen.Check.Hold).resume(), nil
		case s.needsSlot(wanted, now):
			return s.enter(v1alpha1.PhaseQueued), nil
		}
		return s.begin(wanted, seen, now)

	case v1alpha1.PhaseApplying:
		if inForce && seen.InTenant {
			return s.enter(v1alpha1.PhaseVerifying), nil
		}
		if inForce && s.DryRun == nil {
			s.SlotExpiry = nil // The restart is over.
		}

	case v1alpha1.PhaseVerifying:
		switch {
		case !inForce && s.Mounted != s.Ready:
			return s.enter(v1alpha1.PhaseApplying), nil
		case inForce && seen.Check.Verdict == Broken && s.MayFail(seen.Policy, now):
			return s.fail(seen), nil
		case inForce && seen.Check.Verdict != Pending:
			return s.settle(seen, now), nil
		}

	case v1alpha1.PhaseRollingBack:
		switch {
		case !s.MountedHasFailed():
			return s.resume(), nil
		case seen.Policy.Rollback && !seen.NoWayBack:
			return s.rollBack(now), []Action{Mount}
		case inForce && seen.Check.Verdict == Passed:
			return s.without(func(hold v1alpha1.Hold) bool { return hold.Record == s.Mounted }), nil
		}

	case v1alpha1.PhaseConfirming:
		if next, ended := s.confirm(seen, now); ended {
			return next, nil
		}

	case v1alpha1.PhaseSettled:
		switch {
		case s.DryRun != nil && !seen.Policy.Soaking:
			s.DryRun = nil
		case s.DryRun != nil && seen.SoakIsOver:
			return s.enter(v1alpha1.PhaseVerifying), nil
		}
	}

	switch {
	case wanted.Effect != v1alpha1.EffectNone:
		return s.enter(v1alpha1.PhaseQueued), nil
	case wanted.Record != s.Mounted:
		return s.relabel(wanted.Record, seen, now), nil
	}
	return s, nil
}

// confirm finds out, on the revision that a rollback has led to, whether the failure had another cause.
func (s State) confirm(seen Observed, now time.Time) (_ State, ended bool) {
	unconfirmed, inForce := s.has(v1alpha1.HoldUnconfirmed), seen.Health == InForce
	// A revision on probation may itself be the cause, and look well for a while.
	suspect := s.DryRun == nil && s.OnProbation(seen.Policy, now)
	switch {
	case unconfirmed && (seen.Health == Failing || inForce && seen.Check.Verdict == Broken):
		return s.resolve(v1alpha1.HoldNotAtFault, nil), true
	case unconfirmed && inForce && seen.Check.Verdict == Passed && !suspect:
		return s.resolve(v1alpha1.HoldFailed, nil), true
	case unconfirmed:
		return s, false
	case s.DryRun != nil:
		s.DryRun = nil
		return s, true
	case !s.has(v1alpha1.HoldNotAtFault):
		return s.resume(), true
	case seen.Health == Asleep, inForce && seen.Uptime >= s.Recovery(seen.Policy):
		return s.excuse(), true
	}
	return s, false
}

package decide

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// placed is a revision on the control plane. It has no control plane if that must be left untouched, and err may say why.
type placed struct {
	plan.Placement
	err error
}

// problem says why the revision could not be mounted, or would not run.
func (p placed) problem() error { return cmp.Or(p.err, p.Unloadable) }

// place puts a revision on the control plane as it is now.
func (t *tenant) place(record string) placed {
	id := revision.FilesOf(record)
	for _, p := range t.plans {
		if p.Files.ID == id {
			return placed{Placement: p.Placement}
		}
	}
	p, known := t.placements[id]
	switch files := t.FilesOf(id); {
	case known, t.standalone(), t.ControlPlane == nil, t.isNew() && id == "":
		return p
	case id == "":
		server, _ := t.Server() // The plan reports that error.
		p.ControlPlane, _ = t.Unmount(t.ControlPlane)
		p.Mount.Container = cmp.Or(server.Container, t.Record().Container)
	case files == nil:
		p.err = fmt.Errorf("the ConfigMap or Secret %s is gone, and cannot be rendered again", t.FilesName(id))
	default:
		if p.Placement, p.err = t.PlaceAgain(*files); p.err != nil {
			p.Placement = plan.Placement{}
		}
	}
	t.placements[id] = p
	return p
}

func (t *tenant) policy() rollout.Policy {
	policy := rollout.PolicyOf(t.Resource.Spec.Rollout)
	policy.Soaking, _ = t.soak()
	return policy
}

// subject is the mounted revision, or another as if it were.
func (t *tenant) subject(p plan.Placement) rollout.Subject {
	policy := t.policy()
	subject := rollout.Subject{
		// Looking at the replicas as they are about to be written saves a second status a moment later.
		Runner: t.ControlPlane.Kind().Runner, Replicas: cmp.Or(p.ControlPlane.Replicas(), t.Replicas),
		Pods: t.Pods, FatalLines: t.FatalLines, Mount: p.Mount, Paused: t.paused(),
		Attempt: t.state.Attempt(policy), Probation: t.state.OnProbation(policy, t.now),
	}
	subject.LastGood = t.Source(t.state.Ready)
	return subject
}

// health says how the mounted revision is doing. There is no telling when an API server reads a standalone ConfigMap.
func (t *tenant) health() rollout.Observation {
	switch p := t.place(t.state.Mounted); {
	case t.standalone():
		return rollout.Observation{Health: rollout.InForce}
	case p.err != nil:
		return rollout.Observation{Health: rollout.Blocked, Message: p.err.Error()}
	case p.ControlPlane == nil:
		return rollout.Observation{}
	default:
		return rollout.Observe(t.subject(p.Placement), t.now)
	}
}

// paused says what keeps the control plane's own controller from acting on it, if anything does.
func (s Snapshot) paused() string {
	if s.ControlPlane == nil || s.ControlPlane.Kind().Paused == nil {
		return ""
	}
	return s.ControlPlane.Kind().Paused(s.ControlPlane.Object())
}

// observe gathers what the next step goes by. It asks the tenant only what the phase waits for.
func (t *tenant) observe(w wanted, next rollout.Revision) rollout.Observed {
	mounted := t.mounted()
	seen := rollout.Observed{
		Observation: t.health(), Policy: t.policy(), Profiles: mounted.Profiles, NoSlot: t.Refused.Slot != "",
		InTenant: tenantHas(t.target(), t.Resource.Status.Tenant),
	}
	if !t.mountedImpact().AdmitsNone {
		seen.Brought = sets.List(sets.New(mounted.Profiles...).Delete(t.ready().Profiles...))
	}
	_, seen.SoakIsOver = t.soak()
	switch t.state.Phase {
	case v1alpha1.PhaseQueued, v1alpha1.PhaseChecking:
		if p := t.place(w.ID); p.ControlPlane != nil {
			seen.AlreadyFailing = t.subject(p.Placement).AlreadyFailing()
		}
		if t.state.Phase == v1alpha1.PhaseChecking && next.IsChecked() {
			seen.Check = t.check(w.candidate).Check
		}
	case v1alpha1.PhaseRollingBack:
		seen.NoWayBack = t.place(t.state.Ready).problem() != nil
		fallthrough
	case v1alpha1.PhaseVerifying, v1alpha1.PhaseConfirming:
		if seen.Health == rollout.InForce {
			seen.Check = t.verify(seen)
		}
	}
	if seen.Health == rollout.Failing || seen.Check.Verdict == rollout.Broken {
		if seen.Blame = t.changes(t.revision(t.state.WayBack(seen)), mounted); w.pin.holds {
			seen.Blame.Changes = nil // Nobody's wave has brought those.
		}
	}
	return seen
}

// next is the wanted revision as a rollout takes it.
func (t *tenant) next(w wanted) rollout.Revision {
	next := rollout.Revision{Record: w.ID, Effect: w.EffectAfter(t.mounted()), Hold: w.changes}
	if next.Effect != v1alpha1.EffectNone {
		next.Unverified = w.EffectAfter(t.ready()) == v1alpha1.EffectNone || w.excepts && len(t.ended(t.mounted())) > 0
		next.Path, next.Entry = t.path(w), t.entry(w)
	}
	return next
}

// path lists all that skips a gate.
func (t *tenant) path(w wanted) rollout.Path {
	mounted := t.mounted()
	goesBack := w.EffectAfter(t.ready()) == v1alpha1.EffectNone
	// The owner has written an image that cannot start with the mounted files, or has the wanted ones on it already.
	followsOwner := t.place(mounted.ID).Unloadable != nil || w.Files != mounted.Files && w.Files == t.Record().Revision
	switch {
	case w.pin.holds, w.excepts, goesBack, followsOwner:
		return rollout.Urgent
	case t.down():
		return rollout.Unqueued
	}
	// A wave's way back is not checked where the API server has run it.
	ranBefore := func(change v1alpha1.Change) bool {
		return slices.ContainsFunc(w.offers, func(o offer) bool {
			return o.change() == change && o.Route == wave.WayBack && (o.leaves() || slices.Contains(t.state.Ran, o.Revision))
		})
	}
	changes := t.changes(mounted, w.Revision).Changes
	if len(changes) > 0 && !slices.ContainsFunc(changes, func(change v1alpha1.Change) bool { return !ranBefore(change) }) {
		return rollout.Unchecked
	}
	return rollout.Checked
}

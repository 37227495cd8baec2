package decide

import (
	"cmp"
	"slices"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// gatherTime is how long a new tenant's first assignment waits for those of its other profiles, so that one restart serves all.
const gatherTime = 2 * time.Second

// wanted is the revision that a tenant is to have now, and why it is not to have more.
type wanted struct {
	candidate
	offers   []offer
	blockers []Blocker
	pending  []v1alpha1.PendingWave
	pin      pin
	// excepts is set when all that it changes is that an exception starts or ends.
	excepts bool
}

// Blocker is why a change does not move.
type Blocker struct {
	Kind v1alpha1.BlockerKind
	condition.State
	// profile is empty if the change is the tenant's own. About is what the change would have come to.
	profile string
	about   candidate
}

// want takes each source at its newest version that is not refused, held back or failed, and otherwise at the version that
// the tenant has. A pin fixes those versions. Secrets, the image and exceptions are always the present ones.
func (t *tenant) want() (w wanted) {
	base := t.base()
	w.offers = t.offers(base)
	if w.pin = t.pinned(w.offers); w.pin.holds {
		w.candidate, w.blockers = w.pin.candidate, w.pin.blockers
		return w
	}
	if w.candidate, w.excepts = t.excepted(); !w.excepts {
		w.candidate = t.take(base, w.offers)
	}

	// Whatever has not been taken is blocked: by a refusal, by a hold, or by the lack of an assignment.
	w.blockers = t.ownBlockers(w)
	for _, o := range w.offers {
		report, blockers := t.report(o, w)
		w.pending, w.blockers = append(w.pending, report), append(w.blockers, blockers...)
	}

	wait := t.firstWaits(w)
	if wait != nil {
		w.blockers = append(w.blockers, *wait)
	}
	if !w.ok() || wait != nil || t.Refused.write() != nil {
		w.candidate = t.keep(w.candidate)
	}
	return w
}

// ownBlockers says why the tenant's own settings, with the present Secrets and image, are not what is wanted. A profile revision
// that is missing is no reason while a wave is about to replace it.
func (t *tenant) ownBlockers(w wanted) []Blocker {
	own := revision.Sources{Own: &t.Resource.Spec.Settings, Profiles: w.Profiles}
	c := t.try(own)
	replaced := c.refusal != nil && c.refusal.Reason == v1alpha1.ReasonWaiting && t.digest(own.Own) == t.digest(w.Own)
	if c.ok() || replaced && t.try(with(own, w.offers...)).refusal == nil {
		return nil
	}
	return []Blocker{t.blocker(c, "")}
}

// base is the versions that the tenant has, unless they have failed.
func (t *tenant) base() revision.Sources {
	r := t.mounted()
	if t.state.MountedHasFailed() {
		r = t.ready()
	}
	switch {
	case t.isNew(): // It may have come from another control plane.
		return revision.Sources{Own: noSettings, Profiles: wave.GivenTo(&t.Resource.Status)}
	case r.ID == "":
		return revision.Sources{Own: noSettings}
	}
	return r.Sources
}

// take adds to the base as many of the due changes as can go together. If none can, the result is the base as it renders now.
func (t *tenant) take(base revision.Sources, offers []offer) candidate {
	own := &t.Resource.Spec.Settings
	if t.digest(own) != t.digest(base.Own) && base.Own != nil {
		base = t.withoutLost(base)
	}
	due := dueOffers(base, offers)
	all := t.try(with(revision.Sources{Own: own, Profiles: base.Profiles}, due...))
	taken := all
	if !all.ok() {
		taken = t.oneByOne(base, due, offers)
	}
	// A tenant with no revision is not restarted for an empty one while a change is blocked or awaited. And whether a failed one that is
	// still asked for comes off is up to the rollout.
	stays := t.state.Mounted == "" && !t.standalone() && (!all.ok() || len(offers) > 0)
	if failure := t.state.Failure(); failure != nil {
		stays = !revision.Restarts(t.state.Ready, taken.Files) && t.isAsked(*failure, offers)
	}
	if stays && taken.ok() && len(taken.changes.Changes) == 0 {
		return t.keep(taken)
	}
	return taken
}

// dueOffers are those that have been assigned. Losing a profile comes last, since it may have to wait for another.
func dueOffers(base revision.Sources, offers []offer) []offer {
	assigned := slices.DeleteFunc(slices.Clone(offers), func(o offer) bool { return !o.isAssigned() })
	gains := slices.DeleteFunc(slices.Clone(assigned), offer.leaves)
	if awaitedProfile(with(base, gains...), offers) != "" {
		return gains
	}
	return append(gains, slices.DeleteFunc(assigned, func(o offer) bool { return !o.leaves() })...)
}

// oneByOne adds the tenant's own settings and then each offer, and leaves out those that are refused or held.
func (t *tenant) oneByOne(sources revision.Sources, due, offers []offer) candidate {
	add := func(next revision.Sources) {
		if t.try(next).ok() {
			sources = next
		}
	}
	add(revision.Sources{Own: &t.Resource.Spec.Settings, Profiles: sources.Profiles})
	for _, o := range due {
		if !o.leaves() || awaitedProfile(sources, offers) == "" {
			add(with(sources, o))
		}
	}
	return t.try(sources)
}

// keep is the mounted revision as it is, while what the tenant would go on from is c.
func (t *tenant) keep(c candidate) candidate {
	kept := candidate{Revision: t.mounted(), plan: t.plans[t.state.Mounted]}
	kept.Sources = c.Sources
	return kept
}

// withoutLost replaces each profile revision that is missing with what the profile's other tenants run, so that an edit of the
// tenant's own does not wait for it.
func (t *tenant) withoutLost(sources revision.Sources) revision.Sources {
	for _, name := range sources.Profiles {
		if p := t.Profile(revision.ProfileOf(name)); p != nil && p.Status.Revision != "" && t.ProfileRevision(name) == nil {
			sources = sources.With(p.Name, cmp.Or(p.Status.StableRevision, p.Status.Revision))
		}
	}
	return sources
}

// firstWaits says why a tenant's first rollout should not begin yet, or is nil. It would be followed by another at once, or it
// would replace a revision that may be about to be restored.
func (t *tenant) firstWaits(w wanted) *Blocker {
	if !t.isNew() {
		return nil
	}
	waits := func(kind v1alpha1.BlockerKind, reason, format string, args ...any) *Blocker {
		return &Blocker{Kind: kind, State: condition.Statef(reason, format, args...), about: w.candidate}
	}
	// An owner's apply may have left only the record.
	record := t.Record()
	restores := record.Resource == t.Resource.Name && record.Revision != w.Files && t.state.Cause != v1alpha1.CauseRetry
	if restores && controlplane.Restarts(t.ControlPlane, t.ControlPlane.Unmount()) {
		t.recheckAt(t.now.Add(configMapRecheck))
		return waits(v1alpha1.BlockedMissing, v1alpha1.ReasonWaiting, "%s has revision %s, whose ConfigMap or Secret is missing and which these settings do not give; "+
			"restore that, or change the annotation %s to replace it", t.Ref(), record.Revision, v1alpha1.RetryAnnotation)
	}
	if name := t.unread(); name != "" {
		return waits(v1alpha1.BlockedWave, v1alpha1.ReasonQueued, "waiting for the operator to read AdmissionProfile %s", name)
	}
	if isEnrolled(t.Resource) && len(w.offers)+len(w.Profiles) == 0 {
		return waits(v1alpha1.BlockedWave, v1alpha1.ReasonQueued, "waiting for the wave of the AdmissionProfile that enrolls it")
	}
	if i := slices.IndexFunc(w.offers, offer.isAssigned); i >= 0 {
		until := w.offers[i].assigned.Add(gatherTime)
		if t.recheckAt(until); !t.now.Before(until) {
			return nil
		}
	}
	for i, o := range w.offers {
		p := t.profile(o.Profile)
		open := w.pending[i].Reason == v1alpha1.LagQueued && p.Gate(t.summary(w.Sources), o.Offer, w.pending[i].Effect, t.now) == ""
		if open && p.Assignment(t.summary(w.Sources).Name) == nil && p.Status.Wave.Phase != v1alpha1.WavePhaseUnproven {
			return waits(v1alpha1.BlockedWave, v1alpha1.ReasonQueued, "%s", waitsForTurn(p))
		}
	}
	return nil
}

// stillAsked counts the changes of a hold that the resource or a profile still asks for.
func (t *tenant) stillAsked(hold v1alpha1.Hold, offers []offer) (count int) {
	for _, change := range hold.Changes {
		asked := change == t.ownChange(&t.Resource.Spec.Settings)
		if p := t.Profile(change.Profile); change.Profile != "" {
			asked = p == nil || !wave.Observed(p) || p.Status.Change == change.Version
		}
		if asked || slices.ContainsFunc(offers, func(o offer) bool { return o.change() == change }) {
			count++
		}
	}
	return count
}

func (t *tenant) isAsked(hold v1alpha1.Hold, offers []offer) bool {
	return len(hold.Changes) > 0 && t.stillAsked(hold, offers) == len(hold.Changes)
}

// dropHolds forgets the changes that are no longer asked for. It reports whether there were any.
func (t *tenant) dropHolds(w wanted) bool {
	kept := slices.DeleteFunc(slices.Clone(t.state.Holds), func(hold v1alpha1.Hold) bool {
		switch asked := t.stillAsked(hold, w.offers); {
		case hold.Record == t.state.Mounted && t.state.MountedHasFailed():
			return false
		case len(hold.Changes) > 0 && rollout.InDoubt(hold):
			return asked == 0
		case len(hold.Changes) > 0:
			return asked < len(hold.Changes)
		}
		// With no change to go by, it lasts while the settings give that revision, or cannot be rendered to see.
		return !slices.ContainsFunc(w.blockers, func(b Blocker) bool {
			return b.profile == "" && b.about.refusal != nil || b.about.hold != nil && b.about.hold.Record == hold.Record
		}) && !t.barsBase(hold)
	})
	dropped := len(kept) < len(t.state.Holds)
	t.state.Holds = kept
	return dropped
}

func (t *tenant) barsBase(hold v1alpha1.Hold) bool {
	c := t.try(t.base())
	return c.refusal == nil && t.bars(hold, c)
}

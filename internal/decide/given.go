package decide

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/wave"
)

// This file says which profile revisions a tenant has. It merges those, and not the profiles as they now are.

// given is some profile revisions, the one that wins first.
type given struct {
	entries []v1alpha1.MergedProfile
	// profiles has their settings, unless missing says why one of them cannot be had.
	profiles []*v1alpha1.AdmissionProfile
	missing  string
}

func (s Snapshot) catalog() wave.Catalog {
	return wave.Catalog{Profiles: s.Profiles, ProfileRevisions: s.ProfileRevisions}
}

// merging is the same snapshot, but planning with these.
func (s Snapshot) merging(g given) Snapshot {
	s.merged = &g
	return s
}

// profiles are those that a plan merges. Unless it is told otherwise, that is what the tenant has once no wave holds anything back.
func (s Snapshot) profiles() given {
	if s.merged != nil {
		return *s.merged
	}
	var entries []v1alpha1.MergedProfile
	for _, p := range profile.Selected(s.Profiles, s.Resource, s.NamespaceLabels) {
		name := p.Annotations[v1alpha1.PinAnnotation]
		if pinned := s.catalog().ProfileRevision(name); pinned == nil || pinned.Spec.Profile != p.Name {
			name = wave.RevisionOf(p).Name
		}
		entries = with(entries, p.Name, name)
	}
	return s.resolve(entries)
}

// with returns the entries with another revision of one profile, or without that profile.
func with(entries []v1alpha1.MergedProfile, name, revision string) []v1alpha1.MergedProfile {
	entry := v1alpha1.MergedProfile{Name: name, Previous: v1alpha1.NoRevision}
	if had := wave.Find(entries, name); had != nil {
		entry = *had
		entry.Previous = had.Revision
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(p v1alpha1.MergedProfile) bool { return p.Name == name })
	if revision == v1alpha1.NoRevision {
		return entries
	}
	entry.Revision = revision
	_, entry.Digest = wave.SplitName(revision)
	return append(entries, entry)
}

// resolve finds the settings of each entry, and brings it up to date with its profile's limit and check.
func (s Snapshot) resolve(entries []v1alpha1.MergedProfile) given {
	g, catalog, priority := given{entries: slices.Clone(entries)}, s.catalog(), map[string]int32{}
	for i := range g.entries {
		e := &g.entries[i]
		if p := catalog.Profile(e.Name); p != nil {
			e.UID, e.MaxConcurrent, e.WorkloadCheck = p.UID, profile.MaxConcurrent(p), ptr.Deref(p.Spec.Rollout, v1alpha1.WavePolicy{}).WorkloadCheck
		}
		switch r := cmp.Or(catalog.ProfileRevision(wave.NameOf(*e)), catalog.ProfileRevision(e.Revision)); {
		case r != nil:
			e.Revision, priority[e.Name], g.profiles = r.Name, r.Spec.Priority, append(g.profiles, wave.AsProfile(r))
		case e.Revision == "":
			g.missing = fmt.Sprintf("the tenant has settings that AdmissionProfile %s no longer holds, and keeps them until a wave or its own next edit replaces them", e.Name)
		default:
			g.missing = fmt.Sprintf("waiting for AdmissionProfileRevision %s, which the tenant has and which is missing; restore it, or change the annotation %s to go on without it",
				e.Revision, v1alpha1.RetryAnnotation)
		}
	}
	winner := func(a, b string) int { return cmp.Or(cmp.Compare(priority[b], priority[a]), cmp.Compare(a, b)) }
	slices.SortFunc(g.entries, func(a, b v1alpha1.MergedProfile) int { return winner(a.Name, b.Name) })
	slices.SortFunc(g.profiles, func(a, b *v1alpha1.AdmissionProfile) int { return winner(a.Name, b.Name) })
	return g
}

// taken is what the status says, or else the revision that is there. It is nil for a new tenant.
func (s Snapshot) taken() *v1alpha1.Inputs {
	if s.Resource.Status.Inputs != nil {
		return s.Resource.Status.Inputs
	}
	if m, ok := memoOf(s.present()); ok {
		return &v1alpha1.Inputs{Profiles: m.Profiles}
	}
	return nil
}

// given is what the tenant has now.
func (s Snapshot) given() given {
	taken := s.taken()
	switch {
	case s.unheld:
		return s.profiles()
	case taken == nil:
		return s.starting()
	}
	g := s.resolve(taken.Profiles)
	if g.missing == "" {
		return g
	}
	// Settings that are lost for good hold no edit of the tenant's own back. Those that may be restored do, until a retry.
	if next := s.withoutMissing(g); s.retryAsked() || !slices.ContainsFunc(g.entries, s.awaited) && (s.ownDigest(next) != taken.Own || s.cannotLoad()) {
		return next
	}
	return g
}

func (s Snapshot) awaited(e v1alpha1.MergedProfile) bool {
	return e.Revision != "" && s.catalog().ProfileRevision(e.Revision) == nil
}

// withoutMissing puts in the place of a revision that is awaited what a new tenant would get, and in that of lost settings
// the profile as it now is.
func (s Snapshot) withoutMissing(g given) given {
	entries, starting, present := g.entries, s.newcomer().entries, s.profiles().entries
	for _, e := range g.entries {
		if from := present; e.Revision == "" || s.awaited(e) {
			if e.Revision != "" {
				from = starting
			}
			entries = with(entries, e.Name, ptr.Deref(wave.Find(from, e.Name), v1alpha1.MergedProfile{Revision: v1alpha1.NoRevision}).Revision)
		}
	}
	return s.resolve(entries)
}

// cannotLoad reports whether the API server, as it now is, could not start with the revision that it has.
func (s Snapshot) cannotLoad() bool {
	current := s.Current()
	if current == nil {
		return false
	}
	placement, err := s.PlaceAgain(*current)
	return err == nil && placement.Unloadable != nil
}

func (s Snapshot) asTenant(entries []v1alpha1.MergedProfile) wave.Tenant {
	return wave.Tenant{
		Resource: s.Resource, NamespaceLabels: s.NamespaceLabels, Given: entries, History: s.progress().History,
		Asleep: s.scaledToZero(), Retry: s.retryAsked(), Failures: s.Failures,
	}
}

// newcomer is what a new tenant starts on.
func (s Snapshot) newcomer() given {
	var entries []v1alpha1.MergedProfile
	revisions, unread := s.catalog().Starting(s.asTenant(nil))
	for _, revision := range revisions {
		name, _ := wave.SplitName(revision)
		entries = with(entries, name, revision)
	}
	g := s.resolve(entries)
	if g.missing != "" && s.retryAsked() {
		g = s.resolve(slices.DeleteFunc(entries, s.awaited))
	}
	if unread != "" {
		g.missing = "waiting for the operator to read AdmissionProfile " + unread
	}
	return g
}

// starting is what a resource with no memory of its profiles has. If its control plane has a revision already, that is
// whatever gives this revision again, so that nothing restarts.
func (s Snapshot) starting() given {
	newcomer, mounted := s.newcomer(), s.presentID()
	if mounted == "" {
		return newcomer
	}
	candidates := []given{newcomer, {}}
	for _, p := range profile.Selected(s.Profiles, s.Resource, s.NamespaceLabels) {
		candidates = append(candidates, s.resolve(with(newcomer.entries, p.Name, v1alpha1.NoRevision)))
		for _, r := range s.catalog().RevisionsOf(p.Name) {
			candidates = append(candidates, s.resolve(with(newcomer.entries, p.Name, r.Name)))
		}
	}
	for _, g := range candidates {
		if plan, _ := s.merging(g).Plan(); plan != nil && plan.Revision.ID == mounted {
			return g
		}
	}
	// An owner's apply may have left only the record.
	if s.present() == nil && s.Resource.Status.ControlPlane == nil && !s.retryAsked() && controlplane.Restarts(s.ControlPlane, s.ControlPlane.Unmount()) {
		newcomer.missing = fmt.Sprintf("%s has revision %s, whose ConfigMap or Secret is missing and which these settings do not give; "+
			"restore that, or change the annotation %s to replace it", s.ref(), mounted, v1alpha1.RetryAnnotation)
	}
	return newcomer
}

// givenWith is what the tenant has once it is back on an earlier revision.
func (s Snapshot) givenWith(id string, entries []v1alpha1.MergedProfile) []v1alpha1.MergedProfile {
	m, ok := memoOf(s.revision(id))
	// Only format 1 names no cause. Any other rollout leaves a memo on the revision before, if that has profiles.
	if later := since(s.progress().History, id); !ok && (s.revision(id) == nil || len(later) == 0 || later[len(later)-1].Cause == "") {
		return undoWaves(entries, s.progress().History, id)
	}
	for i, e := range m.Profiles {
		if wave.Find(entries, e.Name) == nil && s.awaited(e) {
			m.Profiles[i].Revision = "" // The tenant had given that profile up, so its revision is not coming back.
		}
	}
	return m.Profiles
}

// undoWaves takes back the waves since a revision that says nothing of its profiles: it had none, or is of format 1. What
// cannot be told is left with no digest, to be recovered from that revision.
func undoWaves(entries []v1alpha1.MergedProfile, history []v1alpha1.Rollout, id string) []v1alpha1.MergedProfile {
	for _, r := range since(history, id) {
		for _, w := range r.Waves {
			switch has := wave.Find(entries, w.Profile); {
			case w.Revision == "" || id != "":
				entries = with(entries, w.Profile, "")
				entries[len(entries)-1].MaxConcurrent = max(entries[len(entries)-1].MaxConcurrent, 1)
			case has != nil && has.Revision == w.Revision:
				entries = with(entries, w.Profile, has.Previous)
			}
		}
	}
	return entries
}

// since lists the rollouts after the newest of a revision.
func since(history []v1alpha1.Rollout, id string) []v1alpha1.Rollout {
	if i := slices.IndexFunc(history, func(r v1alpha1.Rollout) bool { return r.Revision == id }); i >= 0 {
		return history[:i]
	}
	return history
}

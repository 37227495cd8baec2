package decide

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// FirstMount is what a control plane that is being created starts with.
type FirstMount struct {
	// ControlPlane has the revision that Writes store. It is nil if there is nothing to mount.
	ControlPlane controlplane.ControlPlane
	Writes       []Write
	// Warnings say what it starts without.
	Warnings []string
}

// First gives a control plane that is being created all that can run on it. It cannot wait for assignments, so it takes each
// profile's first offer that no gate keeps from it. The resource finds the revision there, and watches it come up.
func First(s Snapshot, now time.Time) (first FirstMount) {
	if s.Resource = new(*s.Resource); Leaves(s.Resource) != nil {
		s.Resource.Status = AfterLeaving(s.Resource.Status)
	}
	t := s.tenant(now)
	if t.Resource.Spec.Suspend {
		return FirstMount{Warnings: []string{fmt.Sprintf("ClusterAdmission %s is suspended, so this starts without its settings", t.Resource.Name)}}
	}
	if t.Unavailable() != nil || !t.isNew() {
		return first
	}
	sources, left := t.firstSources()
	for _, what := range slices.Sorted(maps.Keys(left)) {
		first.Warnings = append(first.Warnings, fmt.Sprintf("ClusterAdmission %s starts without %s: %s", t.Resource.Name, what, left[what]))
	}
	c := t.try(sources)
	if c.refusal != nil || c.Files == revision.Empty {
		return first
	}
	files := c.plan.Files
	files.State = revision.Bookmark{Record: c.ID, Profiles: c.Profiles, Untried: true}.String()
	first.ControlPlane = c.plan.ControlPlane
	first.Writes = []Write{StoreFiles{Files: files}, CreateConfigMap{c.Record(t.Resource, t.Catalog)}, SetBookmark{files.Name(), files.State}}
	return first
}

// firstSources are as many as can go together. It says of each that is left out why.
func (t *tenant) firstSources() (sources revision.Sources, left map[string]string) {
	own, sources := &t.Resource.Spec.Settings, t.base()
	// A profile that enrolls the tenant brings the others.
	open, _ := t.openOffers(sources)
	more, left := t.openOffers(with(sources, open...))
	open = append(open, more...)
	if all := with(revision.Sources{Own: own, Profiles: sources.Profiles}, open...); t.whyNotFirst(t.try(all)) == "" {
		return all, left
	}
	add := func(what string, next revision.Sources) {
		if left[what] = t.whyNotFirst(t.try(next)); left[what] == "" {
			sources = next
			delete(left, what)
		}
	}
	// The profiles go first, and once more in case they need something of the tenant's own.
	for range 2 {
		for _, o := range open {
			add("AdmissionProfile "+o.Profile, with(sources, o))
		}
		add("its own settings", revision.Sources{Own: own, Profiles: sources.Profiles})
	}
	return sources, left
}

// openOffers has the first open offer of each profile that the sources lack. It says of each other such profile what keeps it away.
func (t *tenant) openOffers(has revision.Sources) (open []offer, closed map[string]string) {
	closed = map[string]string{}
	for _, o := range t.offers(has) {
		if with(has, open...).Of(o.Profile) != v1alpha1.NoRevision {
			continue
		}
		what := "AdmissionProfile " + o.Profile
		if closed[what] = t.profile(o.Profile).Gate(t.summary(has), o.Offer, v1alpha1.EffectFirstStart, t.now); closed[what] == "" {
			open = append(open, o)
			delete(closed, what)
		}
	}
	return open, closed
}

func (t *tenant) whyNotFirst(c candidate) string {
	if c.refusal != nil {
		return c.refusal.Message()
	}
	if found := t.check(c); found.Verdict == rollout.Broken {
		return found.Hold.Message
	}
	return ""
}

// Unread reports whether a profile that selects the resource is too new to offer anything.
func (s Snapshot) Unread() bool { return s.tenant(time.Time{}).unread() != "" }

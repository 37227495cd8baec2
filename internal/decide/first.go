package decide

import (
	"fmt"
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
	if t.Resource.Spec.Suspend || t.Resource.DeletionTimestamp != nil || t.Unavailable() != nil || !t.isNew() {
		return first
	}
	own, base := &t.Resource.Spec.Settings, t.base()
	var open []offer
	for _, o := range t.offers(base) {
		if why := t.profile(o.Profile).Gate(t.summary(base), o.Offer, v1alpha1.EffectFirstStart, now); why == "" {
			open = append(open, o)
		}
	}
	open = slices.CompactFunc(open, func(a, b offer) bool { return a.Profile == b.Profile })

	sources, left := base, map[string]string{}
	add := func(what string, next revision.Sources) bool {
		if left[what] = t.whyNotFirst(t.try(next)); left[what] == "" {
			sources = next
		}
		return left[what] == ""
	}
	const ownSettings = "its own settings"
	if !add("", with(revision.Sources{Own: own, Profiles: base.Profiles}, open...)) {
		// The profiles go first, and once more in case they need something of the tenant's own.
		for range 2 {
			for _, o := range open {
				add("AdmissionProfile "+o.Profile, with(sources, o))
			}
			add(ownSettings, revision.Sources{Own: own, Profiles: sources.Profiles})
		}
		for what, why := range left {
			if what != "" && why != "" {
				first.Warnings = append(first.Warnings, fmt.Sprintf("ClusterAdmission %s starts without %s: %s", t.Resource.Name, what, why))
			}
		}
		slices.Sort(first.Warnings)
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

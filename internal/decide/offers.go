package decide

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/wave"
)

// offer is a profile revision that the tenant is to get, or the loss of a profile.
type offer struct {
	wave.Offer
	// assigned is when the wave said that the tenant may take it. It is the zero time until then.
	assigned time.Time
}

func (o offer) isAssigned() bool { return !o.assigned.IsZero() }

func (o offer) leaves() bool { return o.Revision == v1alpha1.NoRevision }

func (o offer) change() v1alpha1.Change {
	return v1alpha1.Change{Profile: o.Profile, Version: o.Change}
}

// profile returns one with no status if it is missing.
func (t *tenant) profile(name string) wave.Profile {
	return wave.ProfileIn(t.Catalog, cmp.Or(t.Profile(name), &v1alpha1.AdmissionProfile{ObjectMeta: metav1.ObjectMeta{Name: name}}))
}

// summary is the tenant as a wave would see it, if it had these sources.
func (t *tenant) summary(has revision.Sources) wave.TenantSummary {
	return wave.TenantSummary{
		Name: t.Resource.Namespace + "/" + t.Resource.Name, Labels: t.NamespaceLabels, Given: has, Ran: t.state.Ran,
		Asleep: t.asleep(), Standalone: t.standalone(), Enrolled: wave.EnrolledBy(t.Resource),
	}
}

// offers lists what the profiles have for a tenant with these sources. It keeps a profile that is merely missing.
func (t *tenant) offers(has revision.Sources) (offers []offer) {
	summary := t.summary(has)
	for i := range t.Profiles {
		p := wave.ProfileIn(t.Catalog, &t.Profiles[i])
		for _, o := range p.Offers(summary) {
			next := offer{Offer: o}
			if a := p.Assignment(summary.Name); a != nil && a.Revision == o.Revision {
				next.assigned = a.Time.Time
			}
			offers = append(offers, next)
		}
	}
	for _, name := range has.Profiles {
		if of := revision.ProfileOf(name); t.Profile(of) == nil && wave.Withdrawn(t.Catalog.Stored(name)) {
			loss := v1alpha1.Wave{Profile: of, Change: v1alpha1.NoRevision, Revision: v1alpha1.NoRevision}
			offers = append(offers, offer{wave.Offer{Wave: loss, Route: wave.ByItself}, t.now})
		}
	}
	slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(a.Profile, b.Profile) })
	return offers
}

// with returns the sources with each of the offers. Of two for one profile, the later counts.
func with(sources revision.Sources, offers ...offer) revision.Sources {
	for _, o := range offers {
		sources = sources.With(o.Profile, o.Revision)
	}
	return sources
}

// awaitedProfile names a profile that a tenant with these sources is to get and lacks, or is empty. The tenant loses no other
// until it has that one, so that it is never without both.
func awaitedProfile(sources revision.Sources, offers []offer) string {
	if i := slices.IndexFunc(offers, func(o offer) bool { return !o.leaves() && sources.Of(o.Profile) == v1alpha1.NoRevision }); i >= 0 {
		return offers[i].Profile
	}
	return ""
}

// unread names a profile that selects the tenant and that the operator has yet to look at, or is empty.
func (t *tenant) unread() string {
	for i := range t.Profiles {
		if p := &t.Profiles[i]; !wave.Observed(p) && p.Status.Revision == "" && profile.Selects(p, t.NamespaceLabels) {
			return p.Name
		}
	}
	return ""
}

// soak reports whether one of the tenant's stages has yet to end its soak, and whether the time of all those is up.
func (t *tenant) soak() (soaking, over bool) {
	summary := t.summary(t.mounted().Sources)
	over = true
	for i := range t.Profiles {
		if soaks, end := wave.ProfileIn(t.Catalog, &t.Profiles[i]).Soak(summary); soaks {
			soaking, over = true, over && !end.IsZero() && !t.now.Before(end)
			t.recheckAt(end)
		}
	}
	return soaking, soaking && over
}

package decide

import (
	"slices"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/enroll"
	"clusteradmission.dev/operator/internal/impact"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// This file says where a tenant ends up once no wave, queue or check holds anything back, which is what previews show.

// Final returns the sources that the tenant then has.
func (s Snapshot) Final() revision.Sources {
	given := revision.Sources{Profiles: wave.GivenTo(&s.Resource.Status)}
	final := revision.Sources{Own: &s.Resource.Spec.Settings}
	for _, name := range given.Profiles {
		if s.Profile(revision.ProfileOf(name)) == nil && !wave.Withdrawn(s.Catalog.Stored(name)) {
			final.Profiles = append(final.Profiles, name) // The tenant keeps a profile that is merely missing.
		}
	}
	for i := range s.Profiles {
		p := &s.Profiles[i]
		pin := p.Annotations[v1alpha1.PinAnnotation]
		r := s.ProfileRevision(pin)
		if r == nil || r.Spec.Profile != p.Name {
			r = s.OfSpec(p)
		}
		switch _, invalid := profile.Selector(revision.AsProfile(r)); {
		case pin == v1alpha1.NoRevision || p.DeletionTimestamp != nil:
		case invalid != nil:
			final = final.With(p.Name, given.Of(p.Name))
		case profile.Selects(revision.AsProfile(r), s.NamespaceLabels):
			final = final.With(p.Name, r.Name)
		}
	}
	if c := wave.EnrolledBy(s.Resource); c != nil && !slices.ContainsFunc(final.Profiles, s.enrolls(c)) {
		final.Profiles = nil
	}
	return final
}

// enrolls tells the profile revisions that keep a control plane enrolled, and so under the other profiles too. One that is
// missing may be among them.
func (s Snapshot) enrolls(c *enroll.ControlPlane) func(name string) bool {
	return func(name string) bool {
		r := s.ProfileRevision(name)
		return r == nil || enroll.Matches(revision.AsProfile(r).Spec.Enroll, c.Ref, c.Labels)
	}
}

// Inherited returns the snapshot once a new resource has taken over the revisions of an enrolled one.
func (s Snapshot) Inherited() Snapshot {
	if prefix := s.inherits(); prefix != "" {
		s.Resource = new(*s.Resource)
		s.Resource.Status.Prefix = prefix
	}
	return s
}

// Plan renders those, or refuses them.
func (s Snapshot) Plan() (*plan.Plan, *plan.Refusal) { return s.Render(s.Final(), nil) }

// SecretRefs lists the keys of Secrets, in the resource's namespace, that Plan reads.
func (s Snapshot) SecretRefs() []v1alpha1.SecretKeyRef {
	return plan.SecretRefs(new(s.Merged(s.Final())))
}

// FirstStep returns the plan that goes before this one while namespaces have selectors that it would refuse, or else the plan itself.
func (s Snapshot) FirstStep(final *plan.Plan) *plan.Plan {
	return s.tenant(time.Time{}).firstStep(final)
}

// InForce returns the revision that the API server runs with, and its files. Those are nil for the owner's own configuration.
func (s Snapshot) InForce() (revision.Revision, *revision.Files) {
	return s.tenant(time.Time{}).inForce()
}

// Change compares that with a plan.
func (s Snapshot) Change(p *plan.Plan) impact.Change {
	inForce, files := s.InForce()
	return s.Tenant.Change(inForce, files, p)
}

// Failure returns the failure that keeps a plan from being tried again unasked, or nil.
func (s Snapshot) Failure(p *plan.Plan) *v1alpha1.Hold {
	if hold := s.tenant(time.Time{}).judge(p.Revision).hold; hold != nil && rollout.IsFailure(*hold) {
		return hold
	}
	return nil
}

package wave

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/rollout"
)

// unused lists a profile's revisions beyond the last ten, but for those that a tenant has or could go back to. It is asked
// only when a wave begins: in a restore the tenants may come last.
func (f Fleet) unused(profile string, s *state, ofSpec string) []*v1alpha1.AdmissionProfileRevision {
	keep := sets.New(s.StableRevision, ofSpec)
	for i := range f.Resources {
		if has := Find(GivenTo(&f.Resources[i].Status), profile); has != nil {
			keep.Insert(has.Revision, has.Previous, NameOf(*has))
		}
	}
	older := slices.DeleteFunc(f.RevisionsOf(profile), func(r *v1alpha1.AdmissionProfileRevision) bool { return s.place(r.Name) >= 0 })
	slices.SortFunc(older, func(a, b *v1alpha1.AdmissionProfileRevision) int {
		return b.CreationTimestamp.Compare(a.CreationTimestamp.Time)
	})
	return slices.DeleteFunc(older[min(len(older), historyLength-len(s.History)):], func(r *v1alpha1.AdmissionProfileRevision) bool { return keep.Has(r.Name) })
}

// Left lists the revisions of a deleted profile, once the last tenant is in force without it.
func (f Fleet) Left(profile string) []*v1alpha1.AdmissionProfileRevision {
	revisions := f.RevisionsOf(profile)
	if !slices.ContainsFunc(revisions, Deleted) {
		return nil
	}
	for i := range f.Resources {
		status := &f.Resources[i].Status
		last := rollout.ProgressOf(status).Last()
		leaving := last.Result == v1alpha1.ResultProgressing && slices.ContainsFunc(last.Waves, func(w v1alpha1.Wave) bool { return w.Profile == profile })
		if leaving && !status.Asleep || Find(GivenTo(status), profile) != nil {
			return nil
		}
	}
	return revisions
}

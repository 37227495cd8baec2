package wave

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/enroll"
	"clusteradmission.dev/operator/internal/revision"
)

// EnrolledBy returns the control plane of a resource that nobody has written, or nil.
func EnrolledBy(ca *v1alpha1.ClusterAdmission) *enroll.ControlPlane {
	set, enrolled := enroll.Labels(ca)
	if !enrolled {
		return nil
	}
	return &enroll.ControlPlane{Ref: ca.Spec.ControlPlane.Defaulted(), Labels: set}
}

// covers reports whether a revision may be for a tenant in its namespaces. An enrolled resource is for the revisions that enroll
// it, so an edit of enroll is a wave like one of the selector. The other profiles follow as soon as such a revision reaches it,
// and stay for as long as one may.
func (p Profile) covers(name string, t TenantSummary) bool {
	if t.Enrolled == nil || p.enrolls(name, t) || p.catalog.ProfileRevision(name) == nil {
		return true
	}
	for _, given := range t.Given.Profiles {
		if revision.ProfileOf(given) != p.Name && (p.catalog.ProfileRevision(given) == nil || p.enrolls(given, t)) {
			return true
		}
	}
	for i := range p.catalog.Profiles {
		other := Profile{AdmissionProfile: &p.catalog.Profiles[i]}
		if other.Name == p.Name {
			continue
		}
		assigned := other.Assignment(t.Name)
		stays := t.Given.Of(p.Name) != none && p.enrolls(other.Status.Revision, t)
		if stays || p.enrolls(other.common(), t) || assigned != nil && p.enrolls(assigned.Revision, t) {
			return true
		}
	}
	return false
}

// enrolls takes a revision of any profile.
func (p Profile) enrolls(name string, t TenantSummary) bool {
	r := p.catalog.Stored(name)
	if r == nil && revision.ProfileOf(name) == p.Name {
		r = p.catalog.ProfileRevision(name)
	}
	if r == nil || r.Scope == nil || !enroll.Matches(r.Scope.Enroll, t.Enrolled.Ref, t.Enrolled.Labels) {
		return false
	}
	selector := p.selector(name)
	return selector != nil && selector.Matches(labels.Set(t.Labels))
}

// uncovered names the API servers in the selected namespaces that get settings from no resource. A profile that only gives
// defaults has promised them nothing.
func (w *wave) uncovered(f Fleet) (names, namespaces []string) {
	selector := w.selector(w.Status.Revision)
	if w.Status.Revision == none || selector == nil || w.Spec.Enforced == nil && len(w.Spec.Enroll) == 0 {
		return nil, nil
	}
	coming := enroll.Missing(f.Catalog, f.Namespaces, f.ControlPlanes, f.Resources)
	for _, c := range enroll.Uncovered(f.ControlPlanes, slices.Concat(f.Resources, coming)) {
		if set, lives := f.Namespaces[c.Namespace]; lives && selector.Matches(labels.Set(set)) {
			names, namespaces = append(names, fmt.Sprintf("%s %s/%s", c.Ref.Kind, c.Namespace, c.Ref.Name)), append(namespaces, c.Namespace)
		}
	}
	return names, namespaces
}

// Package wave decides how a profile revision moves through the profile's tenants. Next advances a profile's status from
// those of its tenants, Moves tells one tenant what that status gives it, and the Limiter says when its turn has come.
package wave

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
)

// Catalog is every profile and every profile revision.
type Catalog struct {
	Profiles         []v1alpha1.AdmissionProfile
	ProfileRevisions []v1alpha1.AdmissionProfileRevision
}

// Profile is nil if there is none of that name.
func (c Catalog) Profile(name string) *v1alpha1.AdmissionProfile {
	if i := slices.IndexFunc(c.Profiles, func(p v1alpha1.AdmissionProfile) bool { return p.Name == name }); i >= 0 {
		return &c.Profiles[i]
	}
	return nil
}

// ProfileRevision is nil if there is none of that name. That of a profile's present spec need not be stored.
func (c Catalog) ProfileRevision(name string) *v1alpha1.AdmissionProfileRevision {
	if i := slices.IndexFunc(c.ProfileRevisions, func(r v1alpha1.AdmissionProfileRevision) bool { return r.Name == name }); i >= 0 {
		return &c.ProfileRevisions[i]
	}
	owner, _ := SplitName(name)
	if p := c.Profile(owner); p != nil {
		if present := RevisionOf(p); present.Name == name {
			return present
		}
	}
	return nil
}

// RevisionsOf returns the stored revisions of a profile.
func (c Catalog) RevisionsOf(profile string) (revisions []*v1alpha1.AdmissionProfileRevision) {
	for i := range c.ProfileRevisions {
		if c.ProfileRevisions[i].Spec.Profile == profile {
			revisions = append(revisions, &c.ProfileRevisions[i])
		}
	}
	return revisions
}

// ProfileDigest identifies what a profile gives its tenants.
func ProfileDigest(p *v1alpha1.AdmissionProfile) string {
	return revision.Digest(v1alpha1.AdmissionProfileSpec{Priority: p.Spec.Priority, Defaults: p.Spec.Defaults, Enforced: p.Spec.Enforced})
}

// RevisionOf is the revision of a profile's present spec.
func RevisionOf(p *v1alpha1.AdmissionProfile) *v1alpha1.AdmissionProfileRevision {
	return &v1alpha1.AdmissionProfileRevision{
		ObjectMeta: metav1.ObjectMeta{Name: p.Name + "-" + ProfileDigest(p), Labels: map[string]string{v1alpha1.ProfileLabel: p.Name}},
		Spec:       v1alpha1.AdmissionProfileRevisionSpec{Profile: p.Name, Priority: p.Spec.Priority, Defaults: p.Spec.Defaults, Enforced: p.Spec.Enforced},
	}
}

// AsProfile is a revision in the form that is merged. It selects every namespace.
func AsProfile(r *v1alpha1.AdmissionProfileRevision) *v1alpha1.AdmissionProfile {
	return &v1alpha1.AdmissionProfile{ObjectMeta: metav1.ObjectMeta{Name: r.Spec.Profile}, Spec: v1alpha1.AdmissionProfileSpec{
		NamespaceSelector: &metav1.LabelSelector{}, Priority: r.Spec.Priority, Defaults: r.Spec.Defaults, Enforced: r.Spec.Enforced,
	}}
}

// SplitName takes a revision's name apart.
func SplitName(name string) (profile, digest string) {
	if i := strings.LastIndex(name, "-"); i >= 0 {
		return name[:i], name[i+1:]
	}
	return "", ""
}

// NameOf names the revision that a tenant has taken. Its settings are in p.Revision, which is another one only if they
// had to be recovered.
func NameOf(p v1alpha1.MergedProfile) string { return p.Name + "-" + p.Digest }

// Find returns a profile's entry, or nil.
func Find(given []v1alpha1.MergedProfile, profile string) *v1alpha1.MergedProfile {
	if i := slices.IndexFunc(given, func(p v1alpha1.MergedProfile) bool { return p.Name == profile }); i >= 0 {
		return &given[i]
	}
	return nil
}

// Has reports whether a tenant has been given that revision.
func Has(given []v1alpha1.MergedProfile, name string) bool {
	profile, digest := SplitName(name)
	entry := Find(given, profile)
	return entry != nil && entry.Digest == digest
}

// GivenTo returns the profiles that a status says its tenant has.
func GivenTo(status *v1alpha1.ClusterAdmissionStatus) []v1alpha1.MergedProfile {
	if status.Inputs == nil {
		return nil
	}
	return status.Inputs.Profiles
}

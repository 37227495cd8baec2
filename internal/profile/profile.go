// Package profile merges AdmissionProfiles with a tenant's own settings.
package profile

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"clusteradmission.dev/operator/api/v1alpha1"
)

const defaultMaxConcurrent = 5

// Selector is a profile's namespace selector.
func Selector(p *v1alpha1.AdmissionProfile) (labels.Selector, error) {
	return metav1.LabelSelectorAsSelector(p.Spec.NamespaceSelector)
}

// Selects reports whether a profile applies to a resource whose namespace has these labels. One whose selector has been
// broken stays with the tenants that it had, so that a typo does not take it off the fleet.
func Selects(p *v1alpha1.AdmissionProfile, resource *v1alpha1.ClusterAdmission, namespaceLabels map[string]string) bool {
	selector, err := Selector(p)
	if err != nil {
		return slices.Contains(resource.Status.Profiles, p.Name)
	}
	return selector.Matches(labels.Set(namespaceLabels))
}

// Selected returns the profiles that apply to a resource, the one that wins first.
func Selected(all []v1alpha1.AdmissionProfile, resource *v1alpha1.ClusterAdmission, namespaceLabels map[string]string) []*v1alpha1.AdmissionProfile {
	var selected []*v1alpha1.AdmissionProfile
	for i := range all {
		if Selects(&all[i], resource, namespaceLabels) {
			selected = append(selected, &all[i])
		}
	}
	slices.SortFunc(selected, func(a, b *v1alpha1.AdmissionProfile) int {
		return cmp.Or(cmp.Compare(b.Spec.Priority, a.Spec.Priority), cmp.Compare(a.Name, b.Name))
	})
	return selected
}

// MaxConcurrent is how many of a profile's tenants may restart at a time.
func MaxConcurrent(p *v1alpha1.AdmissionProfile) int32 {
	if p.Spec.Rollout == nil || p.Spec.Rollout.MaxConcurrent == nil {
		return defaultMaxConcurrent
	}
	return *p.Spec.Rollout.MaxConcurrent
}

// Paused reports whether a profile's changes are held back.
func Paused(p *v1alpha1.AdmissionProfile) bool { return p.Spec.Rollout != nil && p.Spec.Rollout.Paused }

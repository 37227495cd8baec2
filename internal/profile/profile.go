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

// Selects reports whether a profile applies in a namespace with these labels. One whose selector is invalid applies nowhere.
func Selects(p *v1alpha1.AdmissionProfile, namespaceLabels map[string]string) bool {
	selector, err := Selector(p)
	return err == nil && selector.Matches(labels.Set(namespaceLabels))
}

// Sort puts the profile that wins first.
func Sort(profiles []*v1alpha1.AdmissionProfile) {
	slices.SortFunc(profiles, func(a, b *v1alpha1.AdmissionProfile) int {
		return cmp.Or(cmp.Compare(b.Spec.Priority, a.Spec.Priority), cmp.Compare(a.Name, b.Name))
	})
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

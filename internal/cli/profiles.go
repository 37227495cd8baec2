package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/cli/input"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/snapshot"
)

// fileProfiles are the AdmissionProfiles in the files.
func (s source) fileProfiles() ([]v1alpha1.AdmissionProfile, error) {
	profiles, err := input.Own[v1alpha1.AdmissionProfile](s.files, "AdmissionProfile")
	if err != nil {
		return nil, err
	}
	for _, p := range profiles {
		if _, err := profile.Selector(&p); err != nil {
			return nil, fmt.Errorf("AdmissionProfile %s: spec.namespaceSelector: %w", p.Name, err)
		}
	}
	return profiles, nil
}

// profilesInStatus names the profiles that a resource in the files had when it was read from a cluster. Decoding drops
// the status, as the server does.
func (s source) profilesInStatus(resource *v1alpha1.ClusterAdmission) []string {
	for _, doc := range s.files.Documents {
		var stored struct {
			Status v1alpha1.ClusterAdmissionStatus `json:"status"`
		}
		if doc.Kind == resourceKind.Kind && doc.Name == resource.Name && cmp.Or(doc.Namespace, s.files.Namespace) == resource.Namespace {
			_ = json.Unmarshal(doc.JSON, &stored) // A status that is malformed is no reason to refuse the spec.
			return stored.Status.Profiles
		}
	}
	return nil
}

// selection is a selector of namespaces, and the profile that it is in.
type selection struct {
	profile  string
	selector *metav1.LabelSelector
}

func selectorsOf(profiles ...v1alpha1.AdmissionProfile) (selections []selection) {
	for _, p := range profiles {
		selections = append(selections, selection{p.Name, p.Spec.NamespaceSelector})
	}
	return selections
}

// namespaceLabels are what the selectors go by. The Namespace is read only if one of them needs more than its name.
func (s source) namespaceLabels(ctx context.Context, resource *v1alpha1.ClusterAdmission, selections []selection) (map[string]string, error) {
	set := map[string]string{}
	i := slices.IndexFunc(selections, func(s selection) bool {
		selector, err := metav1.LabelSelectorAsSelector(s.selector)
		if err != nil {
			return false
		}
		requirements, _ := selector.Requirements()
		return slices.ContainsFunc(requirements, func(r labels.Requirement) bool {
			return r.Key() != corev1.LabelMetadataName || resource.Namespace == ""
		})
	})
	if i >= 0 {
		if resource.Namespace == "" {
			return nil, fmt.Errorf("the AdmissionProfile %s selects by namespace, and the ClusterAdmission %s names none", selections[i].profile, resource.Name)
		}
		namespace, err := snapshot.Find[corev1.Namespace](ctx, s, "", resource.Namespace)
		if err != nil {
			return nil, err
		}
		if namespace == nil {
			return nil, fmt.Errorf("the AdmissionProfile %s selects by label; add the Namespace %s to the input", selections[i].profile, resource.Namespace)
		}
		maps.Copy(set, namespace.Labels)
	}
	set[corev1.LabelMetadataName] = resource.Namespace
	return set, nil
}

// tenantsOf lists the cluster's resources that one of the profiles would apply to, or applies to now.
func (s source) tenantsOf(ctx context.Context, profiles []v1alpha1.AdmissionProfile) ([]v1alpha1.ClusterAdmission, error) {
	s.namespace = ""
	all, err := s.liveResources(ctx)
	if err != nil {
		return nil, err
	}
	matches, err := inParallel(ctx, all, func(ctx context.Context, resource *v1alpha1.ClusterAdmission) (bool, error) {
		set, err := s.namespaceLabels(ctx, resource, selectorsOf(profiles...))
		return slices.ContainsFunc(profiles, func(p v1alpha1.AdmissionProfile) bool {
			return profile.Selects(&p, resource, set) || slices.Contains(resource.Status.Profiles, p.Name)
		}), err
	})
	var tenants []v1alpha1.ClusterAdmission
	for i, match := range matches {
		if match && all[i].DeletionTimestamp == nil {
			tenants = append(tenants, all[i])
		}
	}
	return tenants, err
}

package profile

import (
	"cmp"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// enforcedDefault is a default node selector, and the profile that enforces it.
type enforcedDefault struct {
	selector v1alpha1.NodeSelector
	by       string
}

func enforcedDefaults(profiles []*v1alpha1.AdmissionProfile, merged v1alpha1.Settings) (cluster, project enforcedDefault) {
	for _, p := range slices.Backward(profiles) {
		enforced := cmp.Or(p.Spec.Enforced, &v1alpha1.Settings{})
		if s := enforced.PodNodeSelector; s != nil && s.ClusterDefault != nil && merged.PodNodeSelector != nil {
			cluster = enforcedDefault{s.ClusterDefault, p.Name}
		}
		if s := enforced.ProjectNodeSelector; s != nil && s.Default != nil {
			project = enforcedDefault{s.Default, p.Name}
		}
	}
	return cluster, project
}

func (d enforcedDefault) check(path *field.Path, entry v1alpha1.NamespaceNodeSelector, effect string) field.ErrorList {
	if labels.SelectorFromSet(d.selector.Labels()).Matches(entry.NodeSelector.Labels()) {
		return nil
	}
	return field.ErrorList{field.Invalid(path, entry.NodeSelector.Labels().String(), fmt.Sprintf(
		"AdmissionProfile %s enforces the default %s, and %s; add those labels here, or remove the entry for %s",
		d.by, d.selector.Labels(), effect, entry.Namespace)).WithOrigin(asWritten)}
}

// checkSelectors refuses the tenant's namespace selectors that an enforced default does not survive. Overriding them
// would move a namespace's pods to other nodes, or refuse them all.
func checkSelectors(profiles []*v1alpha1.AdmissionProfile, spec *v1alpha1.ClusterAdmissionSpec, merged v1alpha1.Settings) (errs field.ErrorList) {
	cluster, project := enforcedDefaults(profiles, merged)
	origins := originsOfSelectors(profiles, spec)
	for _, entry := range selectorsIn(&merged) {
		if path := origins[entry.Namespace]; path != nil {
			errs = append(errs, cluster.check(path, entry, "this namespace would escape it")...)
			if entry.Namespace != metav1.NamespaceSystem {
				errs = append(errs, project.check(path, entry, "this namespace would escape it")...)
			}
		}
	}
	if spec.PodNodeSelector == nil || merged.PodNodeSelector == nil {
		return errs
	}
	for i, entry := range spec.PodNodeSelector.Allowed {
		survives := slices.ContainsFunc(merged.PodNodeSelector.Allowed, func(e v1alpha1.NamespaceNodeSelector) bool {
			return e.Namespace == entry.Namespace && labels.Equals(e.NodeSelector.Labels(), entry.NodeSelector.Labels())
		})
		if survives && len(entry.NodeSelector) > 0 {
			path := specPath.Child("podNodeSelector", "allowed").Index(i).Child("nodeSelector")
			errs = append(errs, cluster.check(path, entry, "this entry would refuse every pod that has it")...)
		}
	}
	return errs
}

func selectorsIn(settings *v1alpha1.Settings) []v1alpha1.NamespaceNodeSelector {
	if settings == nil || settings.Tenant == nil {
		return nil
	}
	return settings.Tenant.NamespaceNodeSelectors
}

// originsOfSelectors says, by namespace, where a merged entry was written. It leaves out those that a profile enforces, which
// may differ from a default.
func originsOfSelectors(profiles []*v1alpha1.AdmissionProfile, spec *v1alpha1.ClusterAdmissionSpec) map[string]*field.Path {
	origins := map[string]*field.Path{}
	for _, p := range slices.Backward(profiles) {
		for i, entry := range selectorsIn(p.Spec.Defaults) {
			origins[entry.Namespace] = specPath.Child("defaults", "tenant", "namespaceNodeSelectors").Index(i).Child("nodeSelector of AdmissionProfile " + p.Name)
		}
	}
	for i, entry := range selectorsIn(&spec.Settings) {
		origins[entry.Namespace] = specPath.Child("tenant", "namespaceNodeSelectors").Index(i).Child("nodeSelector")
	}
	for _, p := range profiles {
		for _, entry := range selectorsIn(p.Spec.Enforced) {
			delete(origins, entry.Namespace)
		}
	}
	return origins
}

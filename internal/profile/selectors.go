package profile

import (
	"cmp"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// enforcedDefault is a default node selector, and the profile that enforces it.
type enforcedDefault struct {
	selector v1alpha1.NodeSelector
	by       *v1alpha1.AdmissionProfile
}

func enforcedDefaults(profiles []*v1alpha1.AdmissionProfile, merged v1alpha1.Settings) (cluster, project enforcedDefault) {
	for _, p := range slices.Backward(profiles) {
		enforced := cmp.Or(p.Spec.Enforced, &v1alpha1.Settings{})
		if s := enforced.PodNodeSelector; s != nil && s.ClusterDefault != nil && merged.PodNodeSelector != nil {
			cluster = enforcedDefault{s.ClusterDefault, p}
		}
		if s := enforced.ProjectNodeSelector; s != nil && s.Default != nil {
			project = enforcedDefault{s.Default, p}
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
		d.by.Name, d.selector.Labels(), effect, entry.Namespace)).WithOrigin(asWritten)}
}

// checkSelectors refuses the namespace selectors that an enforced default does not survive. Overriding them would move a
// namespace's pods to other nodes, or refuse them all. kube-system may always opt out, since its DaemonSets need every node.
func checkSelectors(profiles []*v1alpha1.AdmissionProfile, spec *v1alpha1.ClusterAdmissionSpec, merged v1alpha1.Settings) (errs field.ErrorList) {
	cluster, project := enforcedDefaults(profiles, merged)
	for _, d := range []enforcedDefault{cluster, project} {
		if d.by == nil {
			continue
		}
		origins := originsOfSelectors(profiles, spec, d.by)
		for _, entry := range selectorsIn(&merged) {
			if path := origins[entry.Namespace]; path != nil && entry.Namespace != metav1.NamespaceSystem {
				errs = append(errs, d.check(path, entry, "this namespace would escape it")...)
			}
		}
	}
	return append(errs, checkAllowed(cluster, spec, merged)...)
}

// checkAllowed refuses the tenant's allowed entries that lack an enforced default, in the namespaces that get that default.
func checkAllowed(cluster enforcedDefault, spec *v1alpha1.ClusterAdmissionSpec, merged v1alpha1.Settings) (errs field.ErrorList) {
	if spec.PodNodeSelector == nil || merged.PodNodeSelector == nil {
		return nil
	}
	replaced := sets.New[string]()
	for _, entry := range selectorsIn(&merged) {
		replaced.Insert(entry.Namespace)
	}
	for i, entry := range spec.PodNodeSelector.Allowed {
		survives := slices.ContainsFunc(merged.PodNodeSelector.Allowed, func(e v1alpha1.NamespaceNodeSelector) bool {
			return e.Namespace == entry.Namespace && labels.Equals(e.NodeSelector.Labels(), entry.NodeSelector.Labels())
		})
		if survives && len(entry.NodeSelector) > 0 && !replaced.Has(entry.Namespace) {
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

// originsOfSelectors says, by namespace, where a merged entry was written. It leaves out those that may differ from the
// enforcer's default: the ones that are enforced with at least its priority.
func originsOfSelectors(profiles []*v1alpha1.AdmissionProfile, spec *v1alpha1.ClusterAdmissionSpec, enforcer *v1alpha1.AdmissionProfile) map[string]*field.Path {
	origins := map[string]*field.Path{}
	note := func(layer *v1alpha1.Settings, at *field.Path, of string) {
		for i, entry := range selectorsIn(layer) {
			origins[entry.Namespace] = at.Child("tenant", "namespaceNodeSelectors").Index(i).Child(Origin{of, "nodeSelector"}.String())
		}
	}
	for _, p := range slices.Backward(profiles) {
		note(p.Spec.Defaults, specPath.Child("defaults"), p.Name)
	}
	note(&spec.Settings, specPath, "")
	for _, p := range slices.Backward(profiles) {
		note(p.Spec.Enforced, specPath.Child("enforced"), p.Name)
	}
	for _, p := range atLeastAsStrong(profiles, enforcer) {
		for _, entry := range selectorsIn(p.Spec.Enforced) {
			delete(origins, entry.Namespace)
		}
	}
	return origins
}

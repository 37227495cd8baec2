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

// checkSelectors refuses the tenant's namespace selectors that an enforced default does not survive. Overriding them
// would move a namespace's pods to other nodes, or refuse them all.
func checkSelectors(profiles []*v1alpha1.AdmissionProfile, spec *v1alpha1.ClusterAdmissionSpec, merged v1alpha1.Settings) (errs field.ErrorList) {
	var cluster, project v1alpha1.NodeSelector
	var clusterBy, projectBy string
	for _, p := range slices.Backward(profiles) {
		enforced := cmp.Or(p.Spec.Enforced, &v1alpha1.Settings{})
		if s := enforced.PodNodeSelector; s != nil && s.ClusterDefault != nil && merged.PodNodeSelector != nil {
			cluster, clusterBy = s.ClusterDefault, p.Name
		}
		if s := enforced.ProjectNodeSelector; s != nil && s.Default != nil {
			project, projectBy = s.Default, p.Name
		}
	}
	check := func(path *field.Path, entry v1alpha1.NamespaceNodeSelector, enforced v1alpha1.NodeSelector, by, effect string) {
		if !labels.SelectorFromSet(enforced.Labels()).Matches(entry.NodeSelector.Labels()) {
			errs = append(errs, field.Invalid(path, entry.NodeSelector.Labels().String(), fmt.Sprintf(
				"AdmissionProfile %s enforces the default %s, and %s; add those labels here, or remove the entry for %s",
				by, enforced.Labels(), effect, entry.Namespace)).WithOrigin(asWritten))
		}
	}

	for _, entry := range selectorsIn(&merged) {
		if path := originOfSelector(profiles, spec, entry); path != nil {
			check(path, entry, cluster, clusterBy, "this namespace would escape it")
			if entry.Namespace != metav1.NamespaceSystem {
				check(path, entry, project, projectBy, "this namespace would escape it")
			}
		}
	}
	if spec.PodNodeSelector != nil && merged.PodNodeSelector != nil {
		for i, entry := range spec.PodNodeSelector.Allowed {
			survives := slices.ContainsFunc(merged.PodNodeSelector.Allowed, func(e v1alpha1.NamespaceNodeSelector) bool {
				return e.Namespace == entry.Namespace && labels.Equals(e.NodeSelector.Labels(), entry.NodeSelector.Labels())
			})
			if survives && len(entry.NodeSelector) > 0 {
				check(specPath.Child("podNodeSelector", "allowed").Index(i).Child("nodeSelector"), entry, cluster, clusterBy, "this entry would refuse every pod that has it")
			}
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

// originOfSelector is where a merged entry was written. It is nil for one that a profile enforces, which may differ from a default.
func originOfSelector(profiles []*v1alpha1.AdmissionProfile, spec *v1alpha1.ClusterAdmissionSpec, entry v1alpha1.NamespaceNodeSelector) *field.Path {
	index := func(settings *v1alpha1.Settings) int {
		return slices.IndexFunc(selectorsIn(settings), func(other v1alpha1.NamespaceNodeSelector) bool { return other.Namespace == entry.Namespace })
	}
	if slices.ContainsFunc(profiles, func(p *v1alpha1.AdmissionProfile) bool { return index(p.Spec.Enforced) >= 0 }) {
		return nil
	}
	if i := index(&spec.Settings); i >= 0 {
		return specPath.Child("tenant", "namespaceNodeSelectors").Index(i).Child("nodeSelector")
	}
	for _, p := range profiles {
		if i := index(p.Spec.Defaults); i >= 0 {
			return specPath.Child("defaults", "tenant", "namespaceNodeSelectors").Index(i).Child("nodeSelector of AdmissionProfile " + p.Name)
		}
	}
	return nil
}

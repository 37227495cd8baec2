package render

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render/canonical"
)

const maxQuotaEntries, maxQuotaMatch = 1024, 1024

type resourceQuotaFile = struct {
	metav1.TypeMeta  `json:",inline"`
	LimitedResources []v1alpha1.LimitedResource `json:"limitedResources"`
}

// resourceQuota checks names, scopes and operators itself, since the plugin loads any and then matches nothing.
func (r *renderer) resourceQuota(p Plugin, settings *v1alpha1.ResourceQuota) {
	path := p.path().Child("limitedResources")
	limited := []v1alpha1.LimitedResource{}
	for i, entry := range bounded(r, path, settings.LimitedResources, maxQuotaEntries) {
		limited = append(limited, r.limitedResource(path.Index(i), entry))
	}
	r.out.Contents.QuotaScopes = sortedSet(r.out.Contents.QuotaScopes)
	r.configure(p, resourceQuotaFile{TypeMeta: r.newestFormat(p.File), LimitedResources: canonical.Sorted(limited)})
}

func (r *renderer) limitedResource(path *field.Path, entry v1alpha1.LimitedResource) v1alpha1.LimitedResource {
	if group := entry.APIGroup; group == "v1" || group == "core" || group != "" && len(validation.IsDNS1123Subdomain(group)) > 0 {
		r.invalid(path.Child("apiGroup"), group, "must be a group with no version, such as apps; leave it out for the core group")
	}
	if len(validation.IsDNS1123Label(entry.Resource)) > 0 {
		r.invalid(path.Child("resource"), entry.Resource, "must be a resource's plural name in lower case, such as pods")
	}
	if len(entry.MatchContains) == 0 && len(entry.MatchScopes) == 0 {
		r.warn("SettingHasNoEffect", path, "this entry limits nothing; add matchContains or matchScopes")
	}
	for i, match := range bounded(r, path.Child("matchContains"), entry.MatchContains, maxQuotaEntries) {
		r.fits(path.Child("matchContains").Index(i), match, maxQuotaMatch)
	}
	var scopes []corev1.ScopedResourceSelectorRequirement
	for i, scope := range bounded(r, path.Child("matchScopes"), entry.MatchScopes, maxQuotaEntries) {
		r.checkQuotaScope(path.Child("matchScopes").Index(i), entry, scope)
		r.out.Contents.QuotaScopes = append(r.out.Contents.QuotaScopes, string(scope.ScopeName))
		scope.Values = sortedSet(scope.Values)
		scopes = append(scopes, scope)
	}
	entry.MatchContains, entry.MatchScopes = sortedSet(entry.MatchContains), canonical.Sorted(scopes)
	return entry
}

func (r *renderer) checkQuotaScope(path *field.Path, entry v1alpha1.LimitedResource, scope corev1.ScopedResourceSelectorRequirement) {
	oneOf(r, path.Child("scopeName"), string(scope.ScopeName), r.Server.Release.QuotaScopes()...)

	resource, operators := "pods", []corev1.ScopeSelectorOperator{corev1.ScopeSelectorOpExists}
	if scope.ScopeName == corev1.ResourceQuotaScopeVolumeAttributesClass {
		resource = "persistentvolumeclaims"
	}
	if scope.ScopeName == corev1.ResourceQuotaScopeVolumeAttributesClass || scope.ScopeName == corev1.ResourceQuotaScopePriorityClass {
		operators = append(operators, corev1.ScopeSelectorOpDoesNotExist, corev1.ScopeSelectorOpIn, corev1.ScopeSelectorOpNotIn)
	}
	oneOf(r, path.Child("operator"), scope.Operator, operators...)
	if entry.APIGroup != "" || entry.Resource != resource {
		r.warn("SettingHasNoEffect", path, "the scope %s matches only %s; change the entry's resource, or remove the scope", scope.ScopeName, resource)
	}

	takesValues := scope.Operator == corev1.ScopeSelectorOpIn || scope.Operator == corev1.ScopeSelectorOpNotIn
	if takesValues != (len(scope.Values) > 0) {
		r.invalid(path.Child("values"), scope.Values, "In and NotIn need values, and the other operators take none")
	}
	for i, value := range scope.Values {
		// The plugin turns them into a label selector, and fails the request if it cannot.
		r.check(path.Child("values").Index(i), value, content.IsLabelValue(value))
	}
}

func importResourceQuota(f ExistingFile, s *v1alpha1.Settings) {
	var file resourceQuotaFile
	if f.Decode(&file) {
		s.ResourceQuota = &v1alpha1.ResourceQuota{LimitedResources: unlessEmpty(file.LimitedResources)}
	}
}

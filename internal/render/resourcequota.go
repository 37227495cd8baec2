package render

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	quotav1 "k8s.io/apiserver/pkg/admission/plugin/resourcequota/apis/resourcequota/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render/canonical"
)

const maxQuotaEntries, maxQuotaMatch = 1024, 1024

// resourceQuota checks names, scopes and operators itself, since the plugin loads any and then matches nothing.
func (r *renderer) resourceQuota() {
	settings := r.Settings.ResourceQuota
	if settings == nil {
		return
	}
	path := settingsOf[resourceQuotaPlugin].Child("limitedResources")
	limited := []quotav1.LimitedResource{}
	for i, entry := range bounded(r, path, settings.LimitedResources, maxQuotaEntries) {
		limited = append(limited, r.limitedResource(path.Index(i), entry))
	}
	r.out.Contents.QuotaScopes = sortedSet(r.out.Contents.QuotaScopes)
	r.configure(resourceQuotaPlugin, quotav1.Configuration{
		TypeMeta:         r.newestFormat(release.ResourceQuotaFile),
		LimitedResources: canonical.Sorted(limited),
	})
}

func (r *renderer) limitedResource(path *field.Path, entry v1alpha1.LimitedResource) quotav1.LimitedResource {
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
	return quotav1.LimitedResource{
		APIGroup: entry.APIGroup, Resource: entry.Resource,
		MatchContains: sortedSet(entry.MatchContains), MatchScopes: canonical.Sorted(scopes),
	}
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

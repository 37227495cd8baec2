package render

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/admission/plugin/resourcequota/apis/resourcequota"
	resourcequotav1 "k8s.io/apiserver/pkg/admission/plugin/resourcequota/apis/resourcequota/v1"
	quotavalidation "k8s.io/apiserver/pkg/admission/plugin/resourcequota/apis/resourcequota/validation"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render/canonical"
)

const maxQuotaEntries, maxQuotaMatch = 1024, 1024

type resourceQuotaFile struct {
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
	if !isAPIGroup(entry.APIGroup) {
		r.invalid(path.Child("apiGroup"), entry.APIGroup, "must be a group with no version, such as apps; leave it out for the core group")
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
	if selectsByValue(scope.ScopeName) {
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

func isAPIGroup(group string) bool {
	return group == "" || group != "v1" && group != "core" && len(validation.IsDNS1123Subdomain(group)) == 0
}

// selectsByValue tells the scopes whose operator and values the plugin reads. Any other scope matches by its name alone.
func selectsByValue(scope corev1.ResourceQuotaScope) bool {
	return scope == corev1.ResourceQuotaScopeVolumeAttributesClass || scope == corev1.ResourceQuotaScopePriorityClass
}

// importResourceQuota keeps what the plugin makes of its file, which it checks far less than a ResourceQuota is checked.
func importResourceQuota(f ExistingFile, s *v1alpha1.Settings) {
	var file resourcequotav1.Configuration
	if !f.Decode(&file) {
		return
	}
	var config resourcequota.Configuration
	_ = resourcequotav1.Convert_v1_Configuration_To_resourcequota_Configuration(&file, &config, nil) // It only copies fields.
	for _, err := range quotavalidation.ValidateConfiguration(&config) {
		f.Fatal("%v", err)
	}
	s.ResourceQuota = &v1alpha1.ResourceQuota{}
	for i, entry := range config.LimitedResources {
		path := field.NewPath("limitedResources").Index(i)
		switch {
		case entry.Resource == "":
		case !isAPIGroup(entry.APIGroup) || len(validation.IsDNS1123Label(entry.Resource)) > 0:
			f.Note("%s is ignored, because there is no resource %q in the group %q; a resource is a plural in lower case, and the core group is empty",
				path, entry.Resource, entry.APIGroup)
		default:
			s.ResourceQuota.LimitedResources = append(s.ResourceQuota.LimitedResources, v1alpha1.LimitedResource{
				APIGroup: entry.APIGroup, Resource: entry.Resource, MatchContains: unlessEmpty(entry.MatchContains),
				MatchScopes: importQuotaScopes(f, path.Child("matchScopes"), entry.MatchScopes),
			})
		}
	}
}

func importQuotaScopes(f ExistingFile, path *field.Path, written []corev1.ScopedResourceSelectorRequirement) (scopes []corev1.ScopedResourceSelectorRequirement) {
	known := cmp.Or(f.Release, release.Newest()).QuotaScopes()
	for i, scope := range written {
		if !slices.Contains(known, string(scope.ScopeName)) {
			f.Note("%s is ignored, because the scope %q is none of %s", path.Index(i), scope.ScopeName, strings.Join(known, ", "))
			continue
		}
		if exists := corev1.ScopeSelectorOpExists; scope.Operator == exists || !selectsByValue(scope.ScopeName) {
			if cmp.Or(scope.Operator, exists) != exists || len(scope.Values) > 0 {
				f.Note("the operator and values of %s are ignored, and it matches as %s with the operator Exists does", path.Index(i), scope.ScopeName)
			}
			scope.Operator, scope.Values = exists, nil
		}
		scopes = append(scopes, scope)
	}
	return scopes
}

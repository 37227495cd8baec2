package profile

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// Merge lays the profiles' defaults, the tenant's settings and the profiles' enforced settings over one another. The
// profiles come in the order of Selected, and ownerDisables is what the control plane's own flags turn off.
//
// The warnings name the tenant's values that were overridden. The errors name those that could not be overridden
// without breaking workloads that run now.
func Merge(profiles []*v1alpha1.AdmissionProfile, spec *v1alpha1.ClusterAdmissionSpec, ownerDisables []string) (v1alpha1.Settings, []v1alpha1.Warning, field.ErrorList) {
	if len(profiles) == 0 {
		return spec.Settings, nil, nil
	}
	m := &merger{own: &spec.Settings, overridden: map[string]string{}}
	for _, p := range slices.Backward(profiles) {
		m.lay(p.Spec.Defaults)
	}
	m.lay(&spec.Settings)
	for _, p := range slices.Backward(profiles) {
		m.enforcer = p
		m.lay(p.Spec.Enforced)
	}

	var warnings []v1alpha1.Warning
	for _, path := range slices.Sorted(maps.Keys(m.overridden)) {
		warnings = append(warnings, v1alpha1.Warning{Reason: "OverriddenByProfile", Field: "spec." + path, Message: m.overridden[path]})
	}
	return m.result, warnings, slices.Concat(
		checkExemptions(profiles, spec, m.result),
		checkAuditOnly(profiles, spec, m.result, ownerDisables),
		checkSelectors(profiles, spec, m.result),
	)
}

type merger struct {
	result v1alpha1.Settings
	own    *v1alpha1.Settings
	// enforcer is the profile whose enforced settings are being laid, once it has come to those.
	enforcer *v1alpha1.AdmissionProfile
	// overridden holds a message for each of the tenant's fields that has lost.
	overridden map[string]string
}

func (m *merger) override(path, what string) {
	if m.enforcer != nil {
		m.overridden[path] = fmt.Sprintf("AdmissionProfile %s %s, so the value here has no effect; remove it", m.enforcer.Name, what)
	}
}

// lay puts one layer over the result.
func (m *merger) lay(layer *v1alpha1.Settings) {
	if layer == nil {
		return
	}
	layer = layer.DeepCopy()
	m.switchPlugins(layer)

	to, own := &m.result, m.own
	section(&to.PodSecurity, layer.PodSecurity, own.PodSecurity, m.podSecurity)
	section(&to.PodNodeSelector, layer.PodNodeSelector, own.PodNodeSelector, func(to, from, own *v1alpha1.PodNodeSelector) {
		take(m, "podNodeSelector.clusterDefault", &to.ClusterDefault, from.ClusterDefault, own.ClusterDefault)
		take(m, "podNodeSelector.allowed", &to.Allowed, from.Allowed, own.Allowed)
	})
	section(&to.ProjectNodeSelector, layer.ProjectNodeSelector, own.ProjectNodeSelector, func(to, from, own *v1alpha1.ProjectNodeSelector) {
		take(m, "projectNodeSelector.default", &to.Default, from.Default, own.Default)
		take(m, "projectNodeSelector.failurePolicy", &to.FailurePolicy, from.FailurePolicy, own.FailurePolicy)
	})
	section(&to.EventRateLimit, layer.EventRateLimit, own.EventRateLimit, func(to, from, own *v1alpha1.EventRateLimit) {
		union(m, "eventRateLimit.limits", &to.Limits, from.Limits, own.Limits, func(l v1alpha1.EventLimit) string { return string(l.Type) })
	})
	section(&to.PodTolerationRestriction, layer.PodTolerationRestriction, own.PodTolerationRestriction, func(to, from, own *v1alpha1.PodTolerationRestriction) {
		take(m, "podTolerationRestriction.default", &to.Default, from.Default, own.Default)
		take(m, "podTolerationRestriction.allowed", &to.Allowed, from.Allowed, own.Allowed)
	})
	section(&to.ResourceQuota, layer.ResourceQuota, own.ResourceQuota, func(to, from, own *v1alpha1.ResourceQuota) {
		take(m, "resourceQuota.limitedResources", &to.LimitedResources, from.LimitedResources, own.LimitedResources)
	})
	section(&to.ImagePolicyWebhook, layer.ImagePolicyWebhook, own.ImagePolicyWebhook, func(to, from, own *v1alpha1.ImagePolicyWebhook) {
		take(m, "imagePolicyWebhook.kubeconfigSecretRef", &to.KubeconfigSecretRef, from.KubeconfigSecretRef, own.KubeconfigSecretRef)
		take(m, "imagePolicyWebhook.allowTTLSeconds", &to.AllowTTLSeconds, from.AllowTTLSeconds, own.AllowTTLSeconds)
		take(m, "imagePolicyWebhook.denyTTLSeconds", &to.DenyTTLSeconds, from.DenyTTLSeconds, own.DenyTTLSeconds)
		take(m, "imagePolicyWebhook.retryBackoffMilliseconds", &to.RetryBackoffMilliseconds, from.RetryBackoffMilliseconds, own.RetryBackoffMilliseconds)
		take(m, "imagePolicyWebhook.defaultAllow", &to.DefaultAllow, from.DefaultAllow, own.DefaultAllow)
	})
	section(&to.WebhookCredentials, layer.WebhookCredentials, own.WebhookCredentials, func(to, from, own *v1alpha1.WebhookCredentials) {
		take(m, "webhookCredentials.mutating", &to.Mutating, from.Mutating, own.Mutating)
		take(m, "webhookCredentials.validating", &to.Validating, from.Validating, own.Validating)
	})
	union(m, "customPlugins", &to.CustomPlugins, layer.CustomPlugins, own.CustomPlugins, func(p v1alpha1.CustomPlugin) string { return p.Name })
	union(m, "staticManifests", &to.StaticManifests, layer.StaticManifests, own.StaticManifests, manifestID)
}

// section merges the settings of one plugin, if the layer has any.
func section[T any](to **T, from, own *T, merge func(to, from, own *T)) {
	if from == nil {
		return
	}
	if *to == nil {
		*to = new(T)
	}
	if own == nil {
		own = new(T)
	}
	merge(*to, from, own)
}

// take replaces a field whole, if the layer sets it. An empty list or map is set; only nil is not.
func take[T any](m *merger, path string, to *T, from, own T) {
	if isUnset(from) {
		return
	}
	*to = from
	if delete(m.overridden, path); !isUnset(own) && !equality.Semantic.DeepEqual(from, own) {
		m.override(path, "enforces another value")
	}
}

func isUnset[T any](value T) bool { return reflect.ValueOf(value).IsZero() }

// union adds a layer's entries to a list, each in place of one with the same key.
func union[T any](m *merger, path string, to *[]T, from, own []T, key func(T) string) {
	if len(from) == 0 {
		return
	}
	laid := map[string]T{}
	for _, entry := range from {
		laid[key(entry)] = entry
	}
	*to = append(slices.DeleteFunc(*to, func(entry T) bool { _, replaced := laid[key(entry)]; return replaced }), from...)
	for i, entry := range own {
		if winner, ok := laid[key(entry)]; ok {
			entryPath := fmt.Sprintf("%s[%d]", path, i)
			if delete(m.overridden, entryPath); !equality.Semantic.DeepEqual(winner, entry) {
				m.override(entryPath, "enforces its own "+key(entry))
			}
		}
	}
}

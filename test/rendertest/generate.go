package rendertest

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
)

// names are valid as namespaces and as label values. YAML would read most of them as something else, or misorder them.
var names = rapid.SampledFrom([]string{
	"no", "y", "on", "true", "null", "010", "0x1f", "0o17", "1e3", "123", "2001-01-01", "a-10", "a-1a", "a-2", "team-a",
})

var labelKeys = rapid.SampledFrom([]string{"env", "disk", "null", "1e3", "example.com/zone", "node-role.kubernetes.io/worker"})

// Settings draws settings that the release mostly accepts, some with warnings. They refer to the Secrets of Example.
func Settings(rel release.Release) *rapid.Generator[v1alpha1.Settings] {
	return rapid.Custom(func(t *rapid.T) v1alpha1.Settings {
		full := Example(rel)
		optional := slices.DeleteFunc(rel.Plugins(), func(name string) bool { return slices.Contains(rel.DefaultPlugins(), name) })
		s := v1alpha1.Settings{
			EnablePlugins:            rapid.SliceOfN(rapid.SampledFrom(optional), 0, 3).Draw(t, "enable"),
			DisablePlugins:           rapid.SliceOfN(rapid.SampledFrom(release.AllPlugins()), 0, 2).Draw(t, "disable"),
			PodNodeSelector:          mostly(t, rapid.Custom(podNodeSelector)),
			EventRateLimit:           mostly(t, rapid.Custom(eventRateLimit)),
			PodTolerationRestriction: mostly(t, rapid.Custom(tolerations)),
			ResourceQuota:            mostly(t, rapid.Custom(resourceQuota)),
			WebhookCredentials:       mostly(t, rapid.Just(*full.WebhookCredentials)),
			ImagePolicyWebhook: mostly(t, rapid.Custom(func(t *rapid.T) v1alpha1.ImagePolicyWebhook {
				return v1alpha1.ImagePolicyWebhook{
					KubeconfigSecretRef:      full.ImagePolicyWebhook.KubeconfigSecretRef,
					AllowTTLSeconds:          mostly(t, rapid.Int32Range(-1, 1800)),
					DenyTTLSeconds:           mostly(t, rapid.Int32Range(-1, 1800)),
					RetryBackoffMilliseconds: mostly(t, rapid.Int32Range(-1, 300000)),
					DefaultAllow:             mostly(t, rapid.Bool()),
				}
			})),
		}
		if full.PodSecurity != nil {
			s.PodSecurity = mostly(t, rapid.Custom(podSecurity))
		}
		if full.StaticManifests != nil {
			s.StaticManifests = full.StaticManifests[:2*rapid.IntRange(0, len(full.StaticManifests)/2).Draw(t, "pairs of manifests")]
			s.ProjectNodeSelector = mostly(t, rapid.Custom(func(t *rapid.T) v1alpha1.ProjectNodeSelector {
				return v1alpha1.ProjectNodeSelector{Default: selector.Draw(t, "default")}
			}))
		}
		return s
	})
}

// mostly draws a value three times in four.
func mostly[T any](t *rapid.T, generator *rapid.Generator[T]) *T {
	if rapid.Bool().Draw(t, "maybe unset") && rapid.Bool().Draw(t, "unset") {
		return nil
	}
	return new(generator.Draw(t, "value"))
}

var selector = rapid.Map(rapid.MapOfN(labelKeys, rapid.OneOf(names, rapid.Just("")), 0, 3), v1alpha1.NodeSelectorOf)

func podNodeSelector(t *rapid.T) v1alpha1.PodNodeSelector {
	s := v1alpha1.PodNodeSelector{ClusterDefault: selector.Draw(t, "clusterDefault")}
	for _, namespace := range rapid.SliceOfNDistinct(names, 0, 8, rapid.ID).Draw(t, "namespaces") {
		allowed := selector.Draw(t, "allowed")
		if mostly(t, rapid.Bool()) != nil {
			maps.Copy(allowed, s.ClusterDefault)
		}
		s.Allowed = append(s.Allowed, v1alpha1.NamespaceNodeSelector{Namespace: namespace, NodeSelector: allowed})
	}
	return s
}

func podSecurity(t *rapid.T) v1alpha1.PodSecurity {
	levels := rapid.SampledFrom([]v1alpha1.PodSecurityLevel{"", "privileged", "baseline", "restricted"})
	versions := rapid.SampledFrom([]v1alpha1.PodSecurityVersion{"", "latest", "v1.0", "v1.25", "v1.99"})
	return v1alpha1.PodSecurity{
		Defaults: &v1alpha1.PodSecurityDefaults{
			Enforce: levels.Draw(t, "enforce"), EnforceVersion: versions.Draw(t, "enforceVersion"),
			Audit: levels.Draw(t, "audit"), AuditVersion: versions.Draw(t, "auditVersion"),
			Warn: levels.Draw(t, "warn"), WarnVersion: versions.Draw(t, "warnVersion"),
		},
		Exemptions: &v1alpha1.PodSecurityExemptions{
			Namespaces:     append(rapid.SliceOfN(names, 0, 4).Draw(t, "namespaces"), "kube-system"),
			Usernames:      rapid.SliceOfN(rapid.OneOf(names, rapid.StringN(1, 20, -1)), 0, 4).Draw(t, "usernames"),
			RuntimeClasses: rapid.SliceOfN(names, 0, 2).Draw(t, "runtimeClasses"),
		},
	}
}

func eventRateLimit(t *rapid.T) v1alpha1.EventRateLimit {
	var s v1alpha1.EventRateLimit
	types := rapid.SampledFrom([]v1alpha1.EventLimitType{"Server", "Namespace", "User", "SourceAndObject"})
	for _, limitType := range rapid.SliceOfNDistinct(types, 1, 4, rapid.ID).Draw(t, "types") {
		limit := v1alpha1.EventLimit{Type: limitType, QPS: rapid.Int32Min(1).Draw(t, "qps"), Burst: rapid.Int32Min(1).Draw(t, "burst")}
		if limitType != v1alpha1.EventLimitServer {
			limit.CacheSize = rapid.Int32Min(0).Draw(t, "cacheSize")
		}
		s.Limits = append(s.Limits, limit)
	}
	return s
}

// toleration has no seconds, with which the order of defaults can matter.
var toleration = rapid.Custom(func(t *rapid.T) corev1.Toleration {
	toleration := corev1.Toleration{
		Key:      labelKeys.Draw(t, "key"),
		Operator: rapid.SampledFrom([]corev1.TolerationOperator{"", "Equal", "Exists"}).Draw(t, "operator"),
		Effect:   rapid.SampledFrom([]corev1.TaintEffect{"", "NoSchedule", "PreferNoSchedule", "NoExecute"}).Draw(t, "effect"),
	}
	if toleration.Operator != corev1.TolerationOpExists {
		toleration.Value = names.Draw(t, "value")
	}
	return toleration
})

func tolerations(t *rapid.T) v1alpha1.PodTolerationRestriction {
	s := v1alpha1.PodTolerationRestriction{Default: rapid.SliceOfN(toleration, 0, 3).Draw(t, "default")}
	if rapid.Bool().Draw(t, "restricted") {
		s.Allowed = slices.Concat(s.Default, rapid.SliceOfN(toleration, 0, 3).Draw(t, "allowed"), Example(release.Oldest()).PodTolerationRestriction.Allowed)
	}
	return s
}

// resourceQuota limits only what a plain pod does not use.
func resourceQuota(t *rapid.T) v1alpha1.ResourceQuota {
	entry := rapid.Custom(func(t *rapid.T) v1alpha1.LimitedResource {
		values := rapid.SliceOfN(names, 1, 3).Draw(t, "values")
		if rapid.Bool().Draw(t, "claims") {
			return v1alpha1.LimitedResource{Resource: "persistentvolumeclaims", MatchContains: values}
		}
		return v1alpha1.LimitedResource{Resource: "pods", MatchScopes: []corev1.ScopedResourceSelectorRequirement{
			{ScopeName: corev1.ResourceQuotaScopeTerminating, Operator: corev1.ScopeSelectorOpExists},
			{ScopeName: corev1.ResourceQuotaScopePriorityClass, Operator: corev1.ScopeSelectorOpIn, Values: values},
		}}
	})
	return v1alpha1.ResourceQuota{LimitedResources: rapid.SliceOfN(entry, 0, 3).Draw(t, "limited")}
}

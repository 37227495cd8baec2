package importer

import (
	"encoding/json"
	"maps"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/pod-security-admission/admission/api/load"
	podsecurityv1 "k8s.io/pod-security-admission/admission/api/v1"
	"k8s.io/pod-security-admission/admission/api/validation"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
)

const (
	nodeSelectorPlugin      = "PodNodeSelector"
	imagePolicyPlugin       = "ImagePolicyWebhook"
	podSecurityPlugin       = "PodSecurity"
	eventLimitPlugin        = "EventRateLimit"
	tolerationPlugin        = "PodTolerationRestriction"
	quotaPlugin             = "ResourceQuota"
	mutatingWebhookPlugin   = "MutatingAdmissionWebhook"
	validatingWebhookPlugin = "ValidatingAdmissionWebhook"
	mutatingPolicyPlugin    = "MutatingAdmissionPolicy"
	validatingPolicyPlugin  = "ValidatingAdmissionPolicy"
)

// fileTypes holds the plugins whose file has a kind.
var fileTypes = map[string]fileType{
	podSecurityPlugin:       {file: release.PodSecurityFile},
	quotaPlugin:             {file: release.ResourceQuotaFile},
	mutatingWebhookPlugin:   {file: release.WebhookFile},
	validatingWebhookPlugin: {file: release.WebhookFile},
	eventLimitPlugin:        {only: release.Format{APIVersion: "eventratelimit.admission.k8s.io/v1alpha1", Kind: "Configuration"}},
	tolerationPlugin:        {only: release.Format{APIVersion: "podtolerationrestriction.admission.k8s.io/v1alpha1", Kind: "Configuration"}},
	// The policy plugins got their files in the release that made the webhooks' strict.
	mutatingPolicyPlugin:   {file: release.WebhookFile, only: release.Format{APIVersion: "apiserver.config.k8s.io/v1", Kind: "MutatingAdmissionPolicyConfiguration"}},
	validatingPolicyPlugin: {file: release.WebhookFile, only: release.Format{APIVersion: "apiserver.config.k8s.io/v1", Kind: "ValidatingAdmissionPolicyConfiguration"}},
}

func pluginsReading(format release.Format) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(fileTypes)), func(plugin string) bool {
		return !slices.Contains(fileTypes[plugin].formats(release.Release{}), format)
	})
}

// configure reads the settings of one plugin that is on.
func (im *importer) configure(plugin string, src source) {
	var set bool
	switch plugin {
	case nodeSelectorPlugin:
		set = im.podNodeSelector(src)
	case imagePolicyPlugin:
		set = im.imagePolicy(src)
	case podSecurityPlugin:
		set = im.podSecurity(src)
	case eventLimitPlugin:
		set = im.eventRateLimit(src)
	case tolerationPlugin:
		set = im.podTolerationRestriction(src)
	case quotaPlugin:
		set = im.resourceQuota(src)
	case mutatingWebhookPlugin, validatingWebhookPlugin:
		set = im.webhook(plugin, src)
	case mutatingPolicyPlugin, validatingPolicyPlugin:
		set = im.policy(plugin, src)
	default:
		set = im.custom(plugin, src)
	}
	if set {
		im.implied.Insert(plugin)
	}
}

func (im *importer) podSecurity(src source) bool {
	var config podsecurityv1.PodSecurityConfiguration
	if len(src.Data) == 0 || !im.decode(src, fileTypes[podSecurityPlugin], &config) {
		return false
	}
	if loaded, err := load.LoadFromData(src.Data); err == nil {
		for _, err := range validation.ValidatePodSecurityConfiguration(loaded) {
			im.fatal(src.name, "%v", err)
		}
	}
	settings := &v1alpha1.PodSecurity{}
	if d := config.Defaults; d != (podsecurityv1.PodSecurityDefaults{}) {
		settings.Defaults = &v1alpha1.PodSecurityDefaults{
			Enforce: v1alpha1.PodSecurityLevel(d.Enforce), EnforceVersion: v1alpha1.PodSecurityVersion(d.EnforceVersion),
			Audit: v1alpha1.PodSecurityLevel(d.Audit), AuditVersion: v1alpha1.PodSecurityVersion(d.AuditVersion),
			Warn: v1alpha1.PodSecurityLevel(d.Warn), WarnVersion: v1alpha1.PodSecurityVersion(d.WarnVersion),
		}
	}
	if e := config.Exemptions; len(e.Namespaces)+len(e.Usernames)+len(e.RuntimeClasses) > 0 {
		settings.Exemptions = &v1alpha1.PodSecurityExemptions{
			Namespaces: unlessEmpty(e.Namespaces), Usernames: unlessEmpty(e.Usernames), RuntimeClasses: unlessEmpty(e.RuntimeClasses),
		}
	}
	im.Settings.PodSecurity = settings
	return true
}

// unlessEmpty leaves an empty list unset. In a server's file the two are the same; in settings, empty overrides a profile.
func unlessEmpty[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}

func (im *importer) eventRateLimit(src source) bool {
	var config struct {
		metav1.TypeMeta `json:",inline"`
		Limits          []v1alpha1.EventLimit `json:"limits"`
	}
	if !im.decode(src, fileTypes[eventLimitPlugin], &config) {
		return false
	}
	im.Settings.EventRateLimit = &v1alpha1.EventRateLimit{Limits: unlessEmpty(config.Limits)}
	return true
}

func (im *importer) podTolerationRestriction(src source) bool {
	var config struct {
		metav1.TypeMeta `json:",inline"`
		Default         []corev1.Toleration `json:"default"`
		Whitelist       []corev1.Toleration `json:"whitelist"`
	}
	if !im.decode(src, fileTypes[tolerationPlugin], &config) {
		return false
	}
	im.Settings.PodTolerationRestriction = &v1alpha1.PodTolerationRestriction{Default: unlessEmpty(config.Default), Allowed: unlessEmpty(config.Whitelist)}
	return true
}

func (im *importer) resourceQuota(src source) bool {
	var config struct {
		metav1.TypeMeta  `json:",inline"`
		LimitedResources []v1alpha1.LimitedResource `json:"limitedResources"`
	}
	if !im.decode(src, fileTypes[quotaPlugin], &config) {
		return false
	}
	im.Settings.ResourceQuota = &v1alpha1.ResourceQuota{LimitedResources: unlessEmpty(config.LimitedResources)}
	return true
}

type webhookConfig struct {
	metav1.TypeMeta    `json:",inline"`
	KubeConfigFile     string `json:"kubeConfigFile"`
	StaticManifestsDir string `json:"staticManifestsDir"`
}

func (im *importer) webhook(plugin string, src source) bool {
	var config webhookConfig
	if !im.decode(src, fileTypes[plugin], &config) {
		return false
	}
	static := im.staticManifests(plugin, src, config.StaticManifestsDir)
	if config.KubeConfigFile == "" {
		if !im.readsStaticManifests() {
			im.fatal(src.name, "kubeConfigFile is empty")
		}
		return static
	}
	if !path.IsAbs(config.KubeConfigFile) {
		im.fatal(src.name, "kubeConfigFile must be an absolute path, not %s", config.KubeConfigFile)
	}
	im.setCredential(plugin, im.kubeconfig(plugin, config.KubeConfigFile))
	return true
}

func (im *importer) setCredential(plugin string, ref v1alpha1.SecretKeyRef) {
	if im.Settings.WebhookCredentials == nil {
		im.Settings.WebhookCredentials = &v1alpha1.WebhookCredentials{}
	}
	if credential := (&v1alpha1.WebhookCredential{KubeconfigSecretRef: ref}); plugin == mutatingWebhookPlugin {
		im.Settings.WebhookCredentials.Mutating = credential
	} else {
		im.Settings.WebhookCredentials.Validating = credential
	}
}

func (im *importer) policy(plugin string, src source) bool {
	if !im.readsStaticManifests() {
		im.note(src.name, "it is ignored, because %s reads no settings in Kubernetes %s", plugin, im.Release)
		return false
	}
	var config struct {
		metav1.TypeMeta    `json:",inline"`
		StaticManifestsDir string `json:"staticManifestsDir"`
	}
	return im.decode(src, fileTypes[plugin], &config) && im.staticManifests(plugin, src, config.StaticManifestsDir)
}

func (im *importer) custom(plugin string, src source) bool {
	if isUpstream(plugin) {
		im.note(src.name, "it is ignored, because %s reads no settings", plugin)
		return false
	}
	if src.Secret != nil {
		im.problem(src.name, "the settings for %s are in the Secret %s and are not printed; if they hold no credentials, copy them into customPlugins", plugin, src.Secret.Name)
		return false
	}
	var object map[string]json.RawMessage
	data, err := yaml.YAMLToJSON(src.Data)
	if err != nil || json.Unmarshal(data, &object) != nil || object == nil {
		im.problem(src.name, "the settings for %s are not a YAML or JSON object, which is all that customPlugins can hold", plugin)
		return false
	}
	im.inspect(src, fileType{})
	im.addCustom(v1alpha1.CustomPlugin{Name: plugin, Configuration: &runtime.RawExtension{Raw: data}})
	return true
}

func (im *importer) addCustom(plugin v1alpha1.CustomPlugin) {
	im.note(plugin.Name, "Kubernetes has no such plugin, so it is taken for a vendor's; an API server that lacks it does not start with it enabled")
	im.Settings.CustomPlugins = append(im.Settings.CustomPlugins, plugin)
}

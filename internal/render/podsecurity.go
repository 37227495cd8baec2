package render

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	podsecurityapi "k8s.io/pod-security-admission/admission/api"
	podsecurityv1 "k8s.io/pod-security-admission/admission/api/v1"
	podsecurityvalidation "k8s.io/pod-security-admission/admission/api/validation"
	"k8s.io/pod-security-admission/api"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
)

const maxExemptions, maxUsername, maxPodSecurityVersion = 10000, 1024, 16

// podSecurity writes every version of the file from the v1 type, since their fields are the same.
func (r *renderer) podSecurity() {
	settings := r.Settings.PodSecurity
	if settings == nil {
		return
	}
	path := settingsOf[podSecurityPlugin]
	exemptionsPath := path.Child("exemptions")
	defaults := ptr.Deref(settings.Defaults, v1alpha1.PodSecurityDefaults{})
	exemptions := ptr.Deref(settings.Exemptions, v1alpha1.PodSecurityExemptions{})
	version := func(name string, value v1alpha1.PodSecurityVersion) string {
		r.fits(path.Child("defaults", name), string(value), maxPodSecurityVersion)
		return string(value)
	}

	config := podsecurityv1.PodSecurityConfiguration{
		TypeMeta: r.newestFormat(release.PodSecurityFile),
		Defaults: podsecurityv1.PodSecurityDefaults{
			Enforce: string(defaults.Enforce), EnforceVersion: version("enforceVersion", defaults.EnforceVersion),
			Audit: string(defaults.Audit), AuditVersion: version("auditVersion", defaults.AuditVersion),
			Warn: string(defaults.Warn), WarnVersion: version("warnVersion", defaults.WarnVersion),
		},
		Exemptions: podsecurityv1.PodSecurityExemptions{
			Namespaces:     bounded(r, exemptionsPath.Child("namespaces"), exemptions.Namespaces, maxExemptions),
			Usernames:      bounded(r, exemptionsPath.Child("usernames"), exemptions.Usernames, maxExemptions),
			RuntimeClasses: bounded(r, exemptionsPath.Child("runtimeClasses"), exemptions.RuntimeClasses, maxExemptions),
		},
	}
	podsecurityv1.SetDefaults_PodSecurityDefaults(&config.Defaults)
	r.checkPodSecurity(path, config)

	for _, list := range []*[]string{&config.Exemptions.Namespaces, &config.Exemptions.Usernames, &config.Exemptions.RuntimeClasses} {
		*list = sortedSet(*list)
	}
	r.configure(podSecurityPlugin, config)
}

func (r *renderer) checkPodSecurity(path *field.Path, config podsecurityv1.PodSecurityConfiguration) {
	for _, err := range podsecurityvalidation.ValidatePodSecurityConfiguration(&podsecurityapi.PodSecurityConfiguration{
		Defaults:   podsecurityapi.PodSecurityDefaults(config.Defaults),
		Exemptions: podsecurityapi.PodSecurityExemptions(config.Exemptions),
	}) {
		// Duplicates are dropped from the file.
		if err.Type != field.ErrorTypeDuplicate {
			err.Field = path.Child(strings.Replace(err.Field, "-version", "Version", 1)).String()
			r.add(err)
		}
	}
	for i, name := range config.Exemptions.Usernames {
		path := path.Child("exemptions", "usernames").Index(i)
		if r.fits(path, name, maxUsername) && strings.Contains(name, "*") {
			r.warn("NoWildcards", path, "%q exempts only a user of exactly that name; list each user", name)
		}
	}
	level, err := api.ParseLevel(config.Defaults.Enforce)
	if err == nil && level != api.LevelPrivileged && !slices.Contains(config.Exemptions.Namespaces, metav1.NamespaceSystem) {
		r.warn("KubeSystemNotExempt", path.Child("exemptions", "namespaces"),
			"%s is enforced in kube-system too, where it refuses kube-proxy and most network and storage plugins; add kube-system here", level)
	}
}

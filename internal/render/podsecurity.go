package render

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	podsecurityapi "k8s.io/pod-security-admission/admission/api"
	"k8s.io/pod-security-admission/admission/api/load"
	podsecurityv1 "k8s.io/pod-security-admission/admission/api/v1"
	podsecurityvalidation "k8s.io/pod-security-admission/admission/api/validation"
	"k8s.io/pod-security-admission/api"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
)

const maxExemptions, maxUsername, maxPodSecurityVersion = 10000, 1024, 16

// podSecurity writes every version of the file from the v1 type, since their fields are the same.
func (r *renderer) podSecurity(p Plugin, settings *v1alpha1.PodSecurity) {
	path := p.path()
	exemptionsPath := path.Child("exemptions")
	defaults := ptr.Deref(settings.Defaults, v1alpha1.PodSecurityDefaults{})
	exemptions := ptr.Deref(settings.Exemptions, v1alpha1.PodSecurityExemptions{})
	r.fits(path.Child("defaults", "enforceVersion"), string(defaults.EnforceVersion), maxPodSecurityVersion)
	r.fits(path.Child("defaults", "auditVersion"), string(defaults.AuditVersion), maxPodSecurityVersion)
	r.fits(path.Child("defaults", "warnVersion"), string(defaults.WarnVersion), maxPodSecurityVersion)

	config := podsecurityv1.PodSecurityConfiguration{
		TypeMeta: r.newestFormat(p.File),
		Defaults: PodSecurityDefaults(defaults),
		Exemptions: podsecurityv1.PodSecurityExemptions{
			Namespaces:     bounded(r, exemptionsPath.Child("namespaces"), exemptions.Namespaces, maxExemptions),
			Usernames:      bounded(r, exemptionsPath.Child("usernames"), exemptions.Usernames, maxExemptions),
			RuntimeClasses: bounded(r, exemptionsPath.Child("runtimeClasses"), exemptions.RuntimeClasses, maxExemptions),
		},
	}
	r.checkPodSecurity(path, config)

	for _, list := range []*[]string{&config.Exemptions.Namespaces, &config.Exemptions.Usernames, &config.Exemptions.RuntimeClasses} {
		*list = sortedSet(*list)
	}
	r.configure(p, config)
}

// PodSecurityDefaults returns the defaults as the file has them, with every level and version filled in.
func PodSecurityDefaults(d v1alpha1.PodSecurityDefaults) podsecurityv1.PodSecurityDefaults {
	defaults := podsecurityv1.PodSecurityDefaults{
		Enforce: string(d.Enforce), EnforceVersion: string(d.EnforceVersion),
		Audit: string(d.Audit), AuditVersion: string(d.AuditVersion),
		Warn: string(d.Warn), WarnVersion: string(d.WarnVersion),
	}
	podsecurityv1.SetDefaults_PodSecurityDefaults(&defaults)
	return defaults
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

func importPodSecurity(f ExistingFile, s *v1alpha1.Settings) {
	var config podsecurityv1.PodSecurityConfiguration
	if len(f.Data) == 0 || !f.Decode(&config) {
		return
	}
	if loaded, err := load.LoadFromData(f.Data); err == nil {
		for _, err := range podsecurityvalidation.ValidatePodSecurityConfiguration(loaded) {
			f.Fatal("%v", err)
		}
	}
	s.PodSecurity = &v1alpha1.PodSecurity{}
	if d := config.Defaults; d != (podsecurityv1.PodSecurityDefaults{}) {
		s.PodSecurity.Defaults = &v1alpha1.PodSecurityDefaults{
			Enforce: v1alpha1.PodSecurityLevel(d.Enforce), EnforceVersion: v1alpha1.PodSecurityVersion(d.EnforceVersion),
			Audit: v1alpha1.PodSecurityLevel(d.Audit), AuditVersion: v1alpha1.PodSecurityVersion(d.AuditVersion),
			Warn: v1alpha1.PodSecurityLevel(d.Warn), WarnVersion: v1alpha1.PodSecurityVersion(d.WarnVersion),
		}
	}
	if e := config.Exemptions; len(e.Namespaces)+len(e.Usernames)+len(e.RuntimeClasses) > 0 {
		s.PodSecurity.Exemptions = &v1alpha1.PodSecurityExemptions{
			Namespaces: unlessEmpty(e.Namespaces), Usernames: unlessEmpty(e.Usernames), RuntimeClasses: unlessEmpty(e.RuntimeClasses),
		}
	}
}

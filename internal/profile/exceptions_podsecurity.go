package profile

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/pod-security-admission/api"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// ReasonExceptionLimited is the warning that something else enforces what an exception lifts.
const ReasonExceptionLimited = "ExceptionLimited"

// exceptPodSecurity applies the profiles' exceptions from Pod Security to the merged settings. One for the whole tenant
// lifts its profile's enforce level, which keeps warn and audit. One for namespaces exempts them, and since an exemption
// lifts every level, it does so only where nobody else's would go with it.
func exceptPodSecurity(profiles []*v1alpha1.AdmissionProfile, own, merged *v1alpha1.Settings) (warnings []v1alpha1.Warning) {
	if merged.PodSecurity == nil {
		return nil
	}
	lifted := slices.Clone(profiles)
	for i, p := range profiles {
		if _, whole := exceptedFromPodSecurity(p); whole {
			lifted[i] = withoutLevel(p)
		}
	}
	if !slices.Equal(lifted, profiles) {
		merged.PodSecurity = layAll(lifted, own).result.PodSecurity
	}
	level := defaultsOf(merged).Enforce
	for i, p := range profiles {
		namespaces, whole := exceptedFromPodSecurity(p)
		if whole && stricter(level, "") {
			warnings = append(warnings, limited(p, "this tenant", sourceOfLevel(lifted, own, level), level))
		}
		for _, namespace := range namespaces {
			if other := objector(lifted, i, namespace); other != nil {
				warnings = append(warnings, limited(p, "namespace "+namespace, "AdmissionProfile "+other.Name, levelOf(other)))
			} else if stricter(level, levelOf(p)) && !sparedAt(lifted, level, namespace) {
				warnings = append(warnings, limited(p, "namespace "+namespace, sourceOfLevel(lifted, own, level), level))
			} else {
				exempt(merged.PodSecurity, namespace)
			}
		}
	}
	return warnings
}

func exempt(settings *v1alpha1.PodSecurity, namespace string) {
	settings.Exemptions = cmp.Or(settings.Exemptions, &v1alpha1.PodSecurityExemptions{})
	settings.Exemptions.Namespaces = join(settings.Exemptions.Namespaces, []string{namespace})
}

func limited(granter *v1alpha1.AdmissionProfile, where, source string, level v1alpha1.PodSecurityLevel) v1alpha1.Warning {
	return v1alpha1.Warning{Reason: ReasonExceptionLimited, Field: "spec.podSecurity.defaults.enforce", Message: fmt.Sprintf(
		"AdmissionProfile %s grants %s an exception from podSecurity, but %s sets the level %s, which still applies; lift it there too",
		granter.Name, where, source, level)}
}

func exceptedFromPodSecurity(p *v1alpha1.AdmissionProfile) (namespaces []string, whole bool) {
	for _, e := range p.Spec.Granted {
		if e.Rule == v1alpha1.RulePodSecurity {
			namespaces, whole = join(namespaces, e.Namespaces), whole || len(e.Namespaces) == 0
		}
	}
	return namespaces, whole
}

// levelOf is the strictest level that a profile sets for the mode enforce.
func levelOf(p *v1alpha1.AdmissionProfile) (level v1alpha1.PodSecurityLevel) {
	for _, layer := range layersOf(p) {
		if set := defaultsOf(layer).Enforce; stricter(set, level) {
			level = set
		}
	}
	return level
}

// withoutLevel says privileged, and not nothing, so that a default which the profile overrides stays overridden.
func withoutLevel(p *v1alpha1.AdmissionProfile) *v1alpha1.AdmissionProfile {
	p = p.DeepCopy()
	for _, layer := range layersOf(p) {
		if defaultsOf(layer).Enforce != "" {
			layer.PodSecurity.Defaults.Enforce, layer.PodSecurity.Defaults.EnforceVersion = v1alpha1.PodSecurityLevel(api.LevelPrivileged), ""
		}
	}
	return p
}

// spares reports whether a profile exempts a namespace, for good or by an exception.
func spares(p *v1alpha1.AdmissionProfile, namespace string) bool {
	excepted, _ := exceptedFromPodSecurity(p)
	return slices.Contains(excepted, namespace) || listedBy(p, "namespaces").Has(namespace)
}

// objector finds a profile that does not spare the namespace, and whose level the granter could not override.
func objector(profiles []*v1alpha1.AdmissionProfile, granter int, namespace string) *v1alpha1.AdmissionProfile {
	for i, p := range profiles {
		outranks := i < granter && stricter(levelOf(p), "") && !enforcesLevel(profiles[granter])
		if (enforcesLevel(p) || outranks) && !spares(p, namespace) {
			return p
		}
	}
	return nil
}

// sparedAt reports whether a profile that sets this level spares the namespace.
func sparedAt(profiles []*v1alpha1.AdmissionProfile, level v1alpha1.PodSecurityLevel, namespace string) bool {
	return slices.ContainsFunc(profiles, func(p *v1alpha1.AdmissionProfile) bool { return levelOf(p) == level && spares(p, namespace) })
}

func sourceOfLevel(profiles []*v1alpha1.AdmissionProfile, own *v1alpha1.Settings, level v1alpha1.PodSecurityLevel) string {
	i := slices.IndexFunc(profiles, func(p *v1alpha1.AdmissionProfile) bool { return levelOf(p) == level })
	if i < 0 || defaultsOf(own).Enforce == level {
		return "this resource"
	}
	return "AdmissionProfile " + profiles[i].Name
}

package profile

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/pod-security-admission/api"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render"
)

var specPath = field.NewPath("spec")

// mode is enforce, audit or warn within some defaults.
type mode struct {
	name    string
	level   *v1alpha1.PodSecurityLevel
	version *v1alpha1.PodSecurityVersion
}

func modesOf(d *v1alpha1.PodSecurityDefaults) [3]mode {
	return [3]mode{{"enforce", &d.Enforce, &d.EnforceVersion}, {"audit", &d.Audit, &d.AuditVersion}, {"warn", &d.Warn, &d.WarnVersion}}
}

// podSecurity joins the exemptions of all layers, since dropping one would refuse pods that run now. checkExemptions
// keeps that from undoing what is enforced.
func (m *merger) podSecurity(to, from, own *v1alpha1.PodSecurity) {
	section(&to.Exemptions, from.Exemptions, own.Exemptions, func(to, from, _ *v1alpha1.PodSecurityExemptions) {
		to.Namespaces = join(to.Namespaces, from.Namespaces)
		to.Usernames = join(to.Usernames, from.Usernames)
		to.RuntimeClasses = join(to.RuntimeClasses, from.RuntimeClasses)
	})
	section(&to.Defaults, from.Defaults, own.Defaults, func(to, from, own *v1alpha1.PodSecurityDefaults) {
		for i, from := range modesOf(from) {
			m.mode(modesOf(to)[i], from, modesOf(own)[i], i)
		}
	})
}

// section merges one part of the settings, if the layer has it.
func section[T any](to **T, from, own *T, merge func(to, from, own *T)) {
	if from != nil {
		*to = cmp.Or(*to, new(T))
		merge(*to, from, cmp.Or(own, new(T)))
	}
}

func (m *merger) mode(to, from, own mode, index int) {
	path := "podSecurity.defaults." + to.name
	yields := m.enforcer != nil && stricter(*to.level, *from.level)
	if !yields && m.replaces(path, *from.level, *own.level) {
		*to.level = *from.level
	}
	if yields && *from.level != "" && !older(*to.version, *from.version) {
		// The stricter level keeps its own edition, which already covers the enforced one.
		return
	}
	version := *from.version
	if m.enforcer != nil && stricter(*from.level, "") && *to.version != "" {
		// An old edition of the standards would water the enforced level down.
		version = cmp.Or(version, *modesOf(new(defaultsOf(m.enforcer.Spec.Defaults)))[index].version, api.VersionLatest)
	}
	if m.replaces(path+"Version", version, *own.version) {
		*to.version = version
	}
}

// older takes a version that is not set, or does not parse, as the latest.
func older(a, b v1alpha1.PodSecurityVersion) bool {
	first, _ := api.ParseVersion(string(a))
	second, _ := api.ParseVersion(string(b))
	return first.Older(second)
}

// stricter takes a level that is not set as privileged.
func stricter(a, b v1alpha1.PodSecurityLevel) bool {
	order := []api.Level{api.LevelBaseline, api.LevelRestricted}
	return slices.Index(order, api.Level(a)) > slices.Index(order, api.Level(b))
}

func podSecurityOf(s *v1alpha1.Settings) v1alpha1.PodSecurity {
	return ptr.Deref(cmp.Or(s, &v1alpha1.Settings{}).PodSecurity, v1alpha1.PodSecurity{})
}

func defaultsOf(s *v1alpha1.Settings) v1alpha1.PodSecurityDefaults {
	return ptr.Deref(podSecurityOf(s).Defaults, v1alpha1.PodSecurityDefaults{})
}

func exemptionsOf(s *v1alpha1.Settings) map[string][]string {
	e := ptr.Deref(podSecurityOf(s).Exemptions, v1alpha1.PodSecurityExemptions{})
	return map[string][]string{"namespaces": e.Namespaces, "usernames": e.Usernames, "runtimeClasses": e.RuntimeClasses}
}

func enforcesLevel(p *v1alpha1.AdmissionProfile) bool {
	return stricter(defaultsOf(p.Spec.Enforced).Enforce, "")
}

// listedBy gives the exemptions of one kind in either of a profile's layers.
func listedBy(p *v1alpha1.AdmissionProfile, kind string) sets.Set[string] {
	return sets.New(exemptionsOf(p.Spec.Enforced)[kind]...).Insert(exemptionsOf(p.Spec.Defaults)[kind]...)
}

// checkExemptions refuses an exemption that the first profile to enforce a level does not list itself.
func checkExemptions(profiles []*v1alpha1.AdmissionProfile, merged v1alpha1.Settings) (errs field.ErrorList) {
	i := slices.IndexFunc(profiles, enforcesLevel)
	if i < 0 {
		return nil
	}
	enforcer := profiles[i]
	for _, kind := range []string{"namespaces", "usernames", "runtimeClasses"} {
		listed := listedBy(enforcer, kind)
		for i, name := range exemptionsOf(&merged)[kind] {
			if !listed.Has(name) {
				errs = append(errs, field.Invalid(specPath.Child("podSecurity", "exemptions", kind).Index(i), name, fmt.Sprintf(
					"AdmissionProfile %s enforces Pod Security and does not list this exemption, and dropping it could refuse pods that run now; "+
						"add it to that profile, or remove it here", enforcer.Name)))
			}
		}
	}
	return errs
}

// checkAuditOnly keeps a profile that only audits or warns from turning the plugin on where it is off, since that would
// also enforce every namespace's own labels.
func checkAuditOnly(profiles []*v1alpha1.AdmissionProfile, spec *v1alpha1.ClusterAdmissionSpec, merged v1alpha1.Settings, ownerDisables []string) field.ErrorList {
	disables := func(s *v1alpha1.Settings) bool {
		return s != nil && slices.Contains(s.DisablePlugins, render.PodSecurity)
	}
	other := slices.IndexFunc(profiles, func(p *v1alpha1.AdmissionProfile) bool { return disables(p.Spec.Defaults) || disables(p.Spec.Enforced) })
	path, disabler := specPath.Child("disablePlugins"), "this resource"
	switch {
	case disables(&spec.Settings):
	case other >= 0:
		at := Origin{profiles[other].Name, "spec.defaults.disablePlugins"}
		if disables(profiles[other].Spec.Enforced) {
			at.Field = "spec.enforced.disablePlugins"
		}
		path, disabler = field.NewPath(at.String()), "AdmissionProfile "+at.Profile
	case slices.Contains(ownerDisables, render.PodSecurity):
		path, disabler = specPath.Child("controlPlane"), "the control plane"
	default:
		return nil
	}
	meant := spec.PodSecurity != nil || slices.Contains(merged.EnablePlugins, render.PodSecurity) || stricter(defaultsOf(&merged).Enforce, "")
	i := slices.IndexFunc(profiles, func(p *v1alpha1.AdmissionProfile) bool {
		return podSecurityOf(p.Spec.Enforced) != v1alpha1.PodSecurity{} || podSecurityOf(p.Spec.Defaults) != v1alpha1.PodSecurity{}
	})
	if merged.PodSecurity == nil || meant {
		return nil
	}
	return field.ErrorList{field.Forbidden(path, fmt.Sprintf(
		"%s disables PodSecurity, and turning it on for AdmissionProfile %s, which enforces no level, would also enforce the namespaces' own labels; "+
			"check those, then add PodSecurity to spec.enablePlugins", disabler, profiles[max(i, 0)].Name)).WithOrigin(asWritten)}
}

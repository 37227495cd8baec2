package explain

import (
	"cmp"
	"slices"

	admissionapi "k8s.io/pod-security-admission/admission/api"
	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render"
)

func (r *request) checkPodSecurity() {
	settings := cmp.Or(r.Settings.PodSecurity, &v1alpha1.PodSecurity{})
	if r.isExempt(cmp.Or(settings.Exemptions, &v1alpha1.PodSecurityExemptions{})) {
		return
	}
	rendered := render.PodSecurityDefaults(*cmp.Or(settings.Defaults, &v1alpha1.PodSecurityDefaults{}))
	defaults, err := admissionapi.ToPolicy(admissionapi.PodSecurityDefaults(rendered))
	if err != nil {
		r.record("podSecurity.defaults", Refuses, "%v", err)
		return
	}
	// The release decides what "latest" means.
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), new(api.MajorMinorVersion(1, r.Release.Minor())))
	if err != nil {
		panic(err) // Only a flaw in upstream's built-in checks gives one.
	}
	// For a label that does not parse, this gives the same fallback as the server uses.
	levels, _ := api.PolicyToEvaluate(r.Namespace.Labels, defaults)
	for _, mode := range []struct {
		name, label string
		level       api.LevelVersion
		violation   Effect
	}{
		{"enforce", api.EnforceLevelLabel, levels.Enforce, Refuses},
		{"audit", api.AuditLevelLabel, levels.Audit, Audits},
		{"warn", api.WarnLevelLabel, levels.Warn, Warns},
	} {
		setting := "podSecurity.defaults." + mode.name
		_, labelled := r.Namespace.Labels[mode.label]
		if labelled {
			setting = label(mode.label)
		} else if mode.violation == Warns && levels.Warn.Level != defaults.Warn.Level {
			setting = label(api.EnforceLevelLabel)
		}
		result := policy.AggregateCheckResults(evaluator.EvaluatePod(mode.level, &r.Pod.ObjectMeta, &r.Pod.Spec))
		if !result.Allowed {
			r.record(setting, mode.violation, "the pod violates %s: %s", mode.level, result.ForbiddenDetail())
		} else if mode.violation == Refuses && (labelled || mode.level.Level != api.LevelPrivileged) {
			r.record(setting, Allows, "the pod meets %s", mode.level)
		}
		if r.refused() {
			return
		}
	}
}

func (r *request) isExempt(exemptions *v1alpha1.PodSecurityExemptions) bool {
	for _, e := range []struct {
		field, value string
		list         []string
	}{
		{"namespaces", r.Namespace.Name, exemptions.Namespaces},
		{"usernames", r.User, exemptions.Usernames},
		{"runtimeClasses", *cmp.Or(r.Pod.Spec.RuntimeClassName, new("")), exemptions.RuntimeClasses},
	} {
		if slices.Contains(e.list, e.value) {
			r.record("podSecurity.exemptions."+e.field, Exempts, "it lists %s", e.value)
			return true
		}
	}
	return false
}

package lint

import (
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/preview"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/wave"
)

// Profile checks one by itself, for each of the releases, or else for all that could run it. It returns those that do. Alone is
// the snapshot that Alone has made of it, with its Secrets.
func Profile(p *v1alpha1.AdmissionProfile, alone decide.Snapshot, vendors sets.Set[string], releases []release.Release) (problems []Problem, runsOn []release.Release) {
	problems = append(waveProblems(p), refusals(profile.CheckExceptions(p))...)
	if errs := profile.Check(p, vendors); len(errs) > 0 {
		return append(problems, refusals(errs)...), nil
	}
	problems = append(problems, overriddenPolicies(p)...)
	on := func(r release.Release) []Problem {
		found := onRelease(alone, r)
		if !refused(found) {
			runsOn = append(runsOn, r)
		}
		return found
	}
	if len(releases) > 0 {
		problems = append(problems, onEach(releases, on)...)
		return problems, runsOn
	}
	// A warning for an older release alone would be of tenants that there may not be.
	for _, r := range slices.Backward(release.All()) {
		for _, problem := range on(r) {
			counts := problem.Effect == HoldsBack || problem.Effect == Warns && len(runsOn) == 1
			if counts && !slices.Contains(problems, problem) {
				problems = append(problems, problem)
			}
		}
	}
	return problems, runsOn
}

// overriddenPolicies checks the defaults by themselves, since a tenant never gets one that has the name of an enforced policy. It
// takes a profile that is otherwise valid.
func overriddenPolicies(p *v1alpha1.AdmissionProfile) []Problem {
	if p.Spec.Defaults == nil || p.Spec.Enforced == nil {
		return nil
	}
	bare := &v1alpha1.AdmissionProfile{
		ObjectMeta: metav1.ObjectMeta{Name: p.Name},
		Spec:       v1alpha1.AdmissionProfileSpec{Defaults: &v1alpha1.Settings{Policies: p.Spec.Defaults.Policies}},
	}
	return refusals(profile.Check(bare, nil))
}

// Alone is a tenant that has the profiles, whatever they select, and sets only what they may count on: a control plane, a
// kubeconfig and the vendors' plugins that they name.
func Alone(vendors sets.Set[string], profiles ...v1alpha1.AdmissionProfile) decide.Snapshot {
	s := decide.Snapshot{Tenant: plan.Tenant{Resource: &v1alpha1.ClusterAdmission{ObjectMeta: metav1.ObjectMeta{Name: "any"}}}}
	for _, p := range profiles {
		p.Annotations, p.Spec.NamespaceSelector = nil, &metav1.LabelSelector{}
		s.Profiles = append(s.Profiles, p)
	}
	spec, merged := &s.Resource.Spec, s.Merged(s.Final())
	spec.ControlPlane = &v1alpha1.ControlPlane{ControlPlaneRef: v1alpha1.ControlPlaneRef{Name: "any"}}
	if merged.Tenant == nil || merged.Tenant.KubeconfigSecretRef.Name == "" {
		spec.Tenant = &v1alpha1.TenantSpec{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: "any"}}
	}
	for _, name := range slices.Concat(merged.EnablePlugins, merged.DisablePlugins) {
		own := slices.ContainsFunc(merged.CustomPlugins, func(c v1alpha1.CustomPlugin) bool { return c.Name == name })
		if vendors.Has(name) && !release.IsUpstream(name) && !own {
			spec.CustomPlugins = append(spec.CustomPlugins, v1alpha1.CustomPlugin{Name: name})
		}
	}
	return s
}

// onRelease leaves out what the profile only lacks, since a tenant or another profile may supply it.
func onRelease(alone decide.Snapshot, r release.Release) []Problem {
	alone.Release = &r
	p, refusal := alone.Plan()
	if refusal != nil {
		return refusals(profile.Unsupported(revision.AsProfile(alone.OfSpec(&alone.Profiles[0])), &alone.Resource.Spec, render.Server{Release: r}))
	}
	return slices.DeleteFunc(problemsOf(p, nil), func(problem Problem) bool { return problem.Profile == "" })
}

// EndedExceptions only warns, so that a repository does not begin to fail by itself.
func EndedExceptions(p *v1alpha1.AdmissionProfile, now time.Time) (problems []Problem) {
	for i, e := range p.Spec.Exceptions {
		if !e.Until.IsZero() && !now.Before(e.Until.Time) {
			problem := newProblem(Warns, fmt.Sprintf("spec.exceptions[%d].until", i), "this exception has ended, and does nothing; remove it, or give it a later end")
			problem.Reason = "ExceptionEnded"
			problems = append(problems, problem)
		}
	}
	return problems
}

// waveProblems are those of the selector and the stages.
func waveProblems(p *v1alpha1.AdmissionProfile) (problems []Problem) {
	bare := &v1alpha1.AdmissionProfile{
		ObjectMeta: metav1.ObjectMeta{Name: p.Name},
		Spec:       v1alpha1.AdmissionProfileSpec{NamespaceSelector: p.Spec.NamespaceSelector, Rollout: p.Spec.Rollout},
	}
	for _, text := range preview.ForecastOf(bare, wave.Fleet{}, time.Time{}).Problems {
		path, _, _ := strings.Cut(text, ": ")
		problems = append(problems, Problem{Effect: Refuses, Field: path, Text: text})
	}
	return problems
}

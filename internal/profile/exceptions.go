package profile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render/inspect"
)

// maxExemptNamespaces is as many as a policy may have.
const maxExemptNamespaces = 1024

// Granted lists a profile's exceptions for the tenant in a namespace that are well formed and have not ended. It does not
// ask whether the profile has the rule, since the tenant may run a profile revision that still does: Excepted asks that.
func Granted(p *v1alpha1.AdmissionProfile, namespace string, now time.Time) (granted []v1alpha1.GrantedException) {
	for _, e := range p.Spec.Exceptions {
		if e.Tenant == namespace && now.Before(e.Until.Time) && len(checkException(nil, e)) == 0 {
			granted = append(granted, Grant(p, e))
		}
	}
	slices.SortFunc(granted, compareExceptions)
	return slices.CompactFunc(granted, func(a, b v1alpha1.GrantedException) bool { return compareExceptions(a, b) == 0 })
}

// Grant is one of a profile's exceptions as its tenant has it.
func Grant(p *v1alpha1.AdmissionProfile, e v1alpha1.Exception) v1alpha1.GrantedException {
	namespaces := slices.Compact(slices.Sorted(slices.Values(e.Namespaces)))
	// A status keeps whole seconds, and what is read back from one must compare equal.
	return v1alpha1.GrantedException{Profile: p.Name, Rule: e.Rule, Namespaces: namespaces, Until: e.Until.Rfc3339Copy(), Reason: e.Reason}
}

func compareExceptions(a, b v1alpha1.GrantedException) int {
	return cmp.Or(cmp.Compare(a.Rule, b.Rule), slices.Compare(a.Namespaces, b.Namespaces), a.Until.Compare(b.Until.Time), cmp.Compare(a.Reason, b.Reason))
}

// CheckExceptions says which of a profile's exceptions do nothing, and why. None of that makes the profile invalid.
func CheckExceptions(p *v1alpha1.AdmissionProfile) (errs field.ErrorList) {
	rules := rulesOf(p)
	for i, e := range p.Spec.Exceptions {
		path := specPath.Child("exceptions").Index(i)
		errs = append(errs, checkException(path, e)...)
		if !rules.Has(e.Rule) {
			errs = append(errs, field.Invalid(path.Child("rule"), e.Rule, noSuchRule(e.Rule, rules)))
		} else if !fits(p, Grant(p, e)) {
			errs = append(errs, field.Forbidden(path.Child("namespaces"), fmt.Sprintf(
				"the policy would have more than %d exempt namespaces; name fewer, or none for the whole tenant", maxExemptNamespaces)))
		} else if namesNamespacesInVain(p, Grant(p, e)) {
			errs = append(errs, field.Forbidden(path.Child("namespaces"), "the policy is only about objects that are in no namespace; "+
				"leave namespaces out, to lift it for the whole tenant"))
		}
	}
	return errs
}

func namesNamespacesInVain(p *v1alpha1.AdmissionProfile, e v1alpha1.GrantedException) bool {
	return len(e.Namespaces) > 0 && e.Rule != v1alpha1.RulePodSecurity && !slices.ContainsFunc(policiesNamed(p, e.Rule), goesByNamespace)
}

// goesByNamespace reports whether exempting a namespace can change what a policy does. A Namespace counts as being in itself.
func goesByNamespace(policy *v1alpha1.Policy) bool {
	return len(policy.Resources) == 0 || slices.ContainsFunc(policy.Resources, func(entry v1alpha1.PolicyResource) bool {
		parent, _, _ := strings.Cut(entry.Resource, "/")
		return parent == "namespaces" || !inspect.IsClusterWide(schema.GroupResource{Group: entry.APIGroup, Resource: parent})
	})
}

// ExceptionWarnings is CheckExceptions as a status has it.
func ExceptionWarnings(p *v1alpha1.AdmissionProfile) (warnings []v1alpha1.Warning) {
	const shown = 20
	errs := CheckExceptions(p)
	for _, err := range errs[:min(len(errs), shown)] {
		warnings = append(warnings, v1alpha1.Warning{Reason: "InvalidException", Field: err.Field, Message: err.ErrorBody()})
	}
	return warnings
}

func noSuchRule(rule string, rules sets.Set[string]) string {
	const shown = 10
	switch names := sets.List(rules); {
	case rule == v1alpha1.RulePodSecurity:
		return "this profile sets no podSecurity.defaults.enforce; move the exception to the profile that does, or remove it"
	case len(names) == 0 || len(names) > shown:
		return "this profile has no such policy; correct the name, or move the exception to the profile that has it"
	default:
		return "this profile has no such policy; name one of " + strings.Join(names, ", ") + ", or move the exception to the profile that has it"
	}
}

// checkException repeats the CRD's rules, which a profile in a file has not met.
func checkException(path *field.Path, e v1alpha1.Exception) (errs field.ErrorList) {
	if len(validation.IsDNS1123Label(e.Tenant)) > 0 {
		errs = append(errs, field.Invalid(path.Child("tenant"), e.Tenant, "must be the tenant's namespace in the management cluster"))
	}
	for i, namespace := range e.Namespaces {
		if len(validation.IsDNS1123Label(namespace)) > 0 {
			errs = append(errs, field.Invalid(path.Child("namespaces").Index(i), namespace, "must be the exact name of a namespace; for the whole tenant, leave namespaces out"))
		}
	}
	if e.Until.IsZero() {
		errs = append(errs, field.Required(path.Child("until"), "say when the exception ends, such as 2027-02-01T00:00:00Z"))
	}
	if strings.TrimSpace(e.Reason) == "" {
		errs = append(errs, field.Required(path.Child("reason"), "say why the tenant needs the exception"))
	}
	return errs
}

// rulesOf names what a profile can grant an exception from.
func rulesOf(p *v1alpha1.AdmissionProfile) sets.Set[string] {
	rules := sets.New[string]()
	for _, layer := range layersOf(p) {
		for _, policy := range layer.Policies {
			rules.Insert(policy.Name)
		}
	}
	if stricter(levelOf(p), "") {
		rules.Insert(v1alpha1.RulePodSecurity)
	}
	return rules
}

func layersOf(p *v1alpha1.AdmissionProfile) []*v1alpha1.Settings {
	return slices.DeleteFunc([]*v1alpha1.Settings{p.Spec.Defaults, p.Spec.Enforced}, func(s *v1alpha1.Settings) bool { return s == nil })
}

// policiesNamed finds a policy in both of a profile's layers.
func policiesNamed(p *v1alpha1.AdmissionProfile, name string) (found []*v1alpha1.Policy) {
	for _, layer := range layersOf(p) {
		for i := range layer.Policies {
			if layer.Policies[i].Name == name {
				found = append(found, &layer.Policies[i])
			}
		}
	}
	return found
}

func fits(p *v1alpha1.AdmissionProfile, e v1alpha1.GrantedException) bool {
	return !slices.ContainsFunc(policiesNamed(p, e.Rule), func(policy *v1alpha1.Policy) bool {
		return len(join(slices.Clone(policy.ExemptNamespaces), e.Namespaces)) > maxExemptNamespaces
	})
}

// Excepted returns a profile as one tenant has it. Its Spec.Granted are those of the exceptions that it grants itself, from a
// rule that it has. Its policies have them applied; Pod Security is one setting for all layers, and is left to Merge.
//
// A policy that is lifted for the whole tenant stays, and only audits. Taking it out would put in force, unchecked, any
// policy of that name that it overrides.
func Excepted(p *v1alpha1.AdmissionProfile, granted []v1alpha1.GrantedException) *v1alpha1.AdmissionProfile {
	if !slices.ContainsFunc(granted, func(e v1alpha1.GrantedException) bool { return e.Profile == p.Name }) {
		return p
	}
	p = p.DeepCopy()
	rules := rulesOf(p)
	for _, e := range granted {
		if e.Profile != p.Name || !rules.Has(e.Rule) || !fits(p, e) || namesNamespacesInVain(p, e) {
			continue
		}
		p.Spec.Granted = append(p.Spec.Granted, e)
		for _, policy := range policiesNamed(p, e.Rule) {
			policy.ExemptNamespaces = join(policy.ExemptNamespaces, e.Namespaces)
			if len(e.Namespaces) == 0 {
				policy.Action, policy.Audit = admissionv1.Audit, false
			}
		}
	}
	return p
}

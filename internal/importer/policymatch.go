package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render/inspect"
)

const wildcard = "*"

var allOperations = sets.New(admissionv1.Create, admissionv1.Update, admissionv1.Delete, admissionv1.Connect)

// target is what a resource rule says of one resource in one version.
type target struct {
	group, version, resource, subresource string
	operations                            sets.Set[admissionv1.OperationType]
	// limits are the conditions in CEL for what a PolicyResource cannot say.
	limits []string
}

// setMatch has a policy apply to the requests that both the native policy and its binding match.
func setMatch(p *v1alpha1.Policy, policy, binding *admissionv1.MatchResources) error {
	if policy == nil || len(policy.ResourceRules) == 0 {
		return errors.New("the policy has no matchConstraints.resourceRules")
	}
	binding = cmp.Or(binding, &admissionv1.MatchResources{})
	p.NamespaceSelector = bothSelectors(policy.NamespaceSelector, binding.NamespaceSelector)
	p.ObjectSelector = bothSelectors(policy.ObjectSelector, binding.ObjectSelector)
	if err := cmp.Or(checkRules("the policy's matchConstraints", policy), checkRules("matchResources", binding)); err != nil {
		return err
	}

	targets := targetsOf(policy.ResourceRules, policy)
	if len(targets) == 0 {
		return errors.New("the policy names only API versions that are no longer served, and so matches nothing")
	}
	if len(binding.ResourceRules) > 0 {
		targets = commonTargets(targets, targetsOf(binding.ResourceRules, binding))
	}
	setResources(p, targets)
	if slices.ContainsFunc(targets, func(t target) bool { return len(t.limits) > 0 }) {
		p.MatchConditions = append(p.MatchConditions, v1alpha1.NamedExpression{Name: "imported-resource-rules", Expression: anyOf(targets)})
	}
	if excluded := slices.Concat(targetsOf(policy.ExcludeResourceRules, policy), targetsOf(binding.ExcludeResourceRules, binding)); len(excluded) > 0 {
		p.MatchConditions = append(p.MatchConditions, v1alpha1.NamedExpression{Name: "imported-exclusions", Expression: "!(" + anyOf(excluded) + ")"})
	}
	return nil
}

// checkRules refuses the mistakes that would not show in the policy that the rules become.
func checkRules(where string, match *admissionv1.MatchResources) error {
	if policy := ptr.Deref(match.MatchPolicy, admissionv1.Equivalent); policy != admissionv1.Equivalent && policy != admissionv1.Exact {
		return fmt.Errorf("%s has the matchPolicy %q, which must be Equivalent or Exact", where, policy)
	}
	scopes := []admissionv1.ScopeType{admissionv1.AllScopes, admissionv1.ClusterScope, admissionv1.NamespacedScope}
	for _, rule := range slices.Concat(match.ResourceRules, match.ExcludeResourceRules) {
		switch unknown := sets.New(rule.Operations...).Delete(admissionv1.OperationAll).Difference(allOperations); {
		case min(len(rule.APIGroups), len(rule.APIVersions), len(rule.Resources), len(rule.Operations)) == 0:
			return fmt.Errorf("%s has a rule without one of apiGroups, apiVersions, resources and operations", where)
		case len(unknown) > 0:
			return fmt.Errorf("%s has the operation %q, which must be * or one of %v", where, sets.List(unknown)[0], sets.List(allOperations))
		case rule.Scope != nil && !slices.Contains(scopes, *rule.Scope):
			return fmt.Errorf("%s has the scope %q, which must be one of %v", where, *rule.Scope, scopes)
		}
	}
	return nil
}

// targetsOf leaves out the versions that are no longer served, which neither match nor exclude a request.
func targetsOf(rules []admissionv1.NamedRuleWithOperations, match *admissionv1.MatchResources) (targets []target) {
	for _, rule := range rules {
		t := target{operations: sets.New(rule.Operations...), limits: limitsOf(rule, match)}
		if t.operations.Has(admissionv1.OperationAll) {
			t.operations = allOperations
		}
		for _, resource := range rule.Resources {
			t.resource, t.subresource, _ = strings.Cut(resource, "/")
			for _, t.group = range groupsWith(t.resource, rule.APIGroups) {
				for _, t.version = range rule.APIVersions {
					targets = append(targets, t)
				}
			}
		}
	}
	return slices.DeleteFunc(targets, func(t target) bool {
		return inspect.IsRemoved(schema.GroupVersionResource{Group: t.group, Version: t.version, Resource: t.resource})
	})
}

// groupsWith drops the groups that are known to lack a resource, as in a rule for pods and deployments in "" and apps. If
// that leaves none, the resource is a mistake, and rendering reports it.
func groupsWith(resource string, groups []string) []string {
	own, everyday := release.GroupOf(resource)
	kept := slices.DeleteFunc(slices.Clone(groups), func(group string) bool {
		return resource != wildcard && release.IsEverydayGroup(group) && (!everyday || group != own)
	})
	if len(kept) == 0 {
		return groups
	}
	return kept
}

func limitsOf(rule admissionv1.NamedRuleWithOperations, match *admissionv1.MatchResources) (limits []string) {
	// A request for a namespace has that as its namespace too.
	const namespaced = `(has(request.namespace) && (request.resource.group != "" || request.resource.resource != "namespaces"))`
	if len(rule.ResourceNames) > 0 {
		limits = append(limits, "has(request.name)", among("request.name", rule.ResourceNames))
	}
	switch ptr.Deref(rule.Scope, admissionv1.AllScopes) {
	case admissionv1.NamespacedScope:
		limits = append(limits, namespaced)
	case admissionv1.ClusterScope:
		limits = append(limits, "!"+namespaced)
	}
	if ptr.Deref(match.MatchPolicy, admissionv1.Equivalent) == admissionv1.Exact && !slices.Contains(rule.APIVersions, wildcard) {
		limits = append(limits, among("request.requestResource.version", rule.APIVersions))
	}
	return limits
}

// commonTargets keeps the policy's versions, in which its expressions see the object.
func commonTargets(policy, binding []target) (common []target) {
	for _, a := range policy {
		for _, b := range binding {
			group, sameGroup := narrower(a.group, b.group)
			resource, sameResource := narrower(a.resource, b.resource)
			subresource, sameSubresource := narrower(a.subresource, b.subresource)
			if operations := a.operations.Intersection(b.operations); sameGroup && sameResource && sameSubresource && len(operations) > 0 {
				common = append(common, target{group, a.version, resource, subresource, operations, slices.Concat(a.limits, b.limits)})
			}
		}
	}
	return common
}

// narrower returns what two patterns both match, if anything.
func narrower(a, b string) (string, bool) {
	if a == wildcard {
		return b, true
	}
	return a, a == b || b == wildcard
}

// setResources says the operations once if all the resources have the same.
func setResources(p *v1alpha1.Policy, targets []target) {
	for _, t := range targets {
		entry := v1alpha1.PolicyResource{APIGroup: t.group, Resource: strings.TrimSuffix(t.resource+"/"+t.subresource, "/"), APIVersion: t.version}
		if t.version == wildcard || t.version == "v1" && release.IsEverydayGroup(t.group) {
			entry.APIVersion = "" // Those groups have no other.
		}
		i := slices.IndexFunc(p.Resources, func(r v1alpha1.PolicyResource) bool {
			return r.APIGroup == entry.APIGroup && r.Resource == entry.Resource && r.APIVersion == entry.APIVersion
		})
		if i < 0 {
			i, p.Resources = len(p.Resources), append(p.Resources, entry)
		}
		p.Resources[i].Operations = sets.List(sets.New(p.Resources[i].Operations...).Union(t.operations))
	}
	if len(targets) == 0 || slices.ContainsFunc(p.Resources, func(r v1alpha1.PolicyResource) bool { return !slices.Equal(r.Operations, p.Resources[0].Operations) }) {
		return
	}
	p.Operations = p.Resources[0].Operations
	for i := range p.Resources {
		p.Resources[i].Operations = nil
	}
}

// anyOf is the condition in CEL that a request matches one of the targets.
func anyOf(targets []target) string {
	var each []string
	for _, t := range targets {
		var terms []string
		for _, part := range [][2]string{
			{"request.resource.group", t.group}, {"request.resource.resource", t.resource}, {`request.?subResource.orValue("")`, t.subresource},
		} {
			if part[1] != wildcard {
				terms = append(terms, part[0]+" == "+strconv.Quote(part[1]))
			}
		}
		terms = slices.Concat(terms, []string{among("request.operation", sets.List(t.operations))}, t.limits)
		if condition := strings.Join(terms, " && "); !slices.Contains(each, condition) {
			each = append(each, condition)
		}
	}
	return strings.Join(each, " ||\n")
}

func among[T ~string](value string, list []T) string {
	var quoted []string
	for _, item := range list {
		quoted = append(quoted, strconv.Quote(string(item)))
	}
	return value + " in [" + strings.Join(quoted, ", ") + "]"
}

// bothSelectors selects what each of two does. It is nil if that is everything.
func bothSelectors(a, b *metav1.LabelSelector) *metav1.LabelSelector {
	both := cmp.Or(a, &metav1.LabelSelector{}).DeepCopy()
	b = cmp.Or(b, &metav1.LabelSelector{})
	for _, key := range slices.Sorted(maps.Keys(b.MatchLabels)) {
		if _, taken := both.MatchLabels[key]; taken {
			both.MatchExpressions = append(both.MatchExpressions, metav1.LabelSelectorRequirement{Key: key, Operator: metav1.LabelSelectorOpIn, Values: []string{b.MatchLabels[key]}})
		} else {
			metav1.AddLabelToSelector(both, key, b.MatchLabels[key])
		}
	}
	both.MatchExpressions = append(both.MatchExpressions, b.MatchExpressions...)
	if len(both.MatchLabels)+len(both.MatchExpressions) == 0 {
		return nil
	}
	return both
}

package static

import (
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/internal/expression"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render/canonical"
)

const maxMatchConditions = 64

var (
	mutableOperations = []admissionv1.OperationType{admissionv1.OperationAll, admissionv1.Connect, admissionv1.Create, admissionv1.Update}
	allOperations     = append(slices.Clone(mutableOperations), admissionv1.Delete)
)

func (c *checker) matchConstraints(path *field.Path, match *admissionv1.MatchResources, operations []admissionv1.OperationType) {
	if match == nil || len(match.ResourceRules) == 0 {
		c.add(field.Required(path.Child("resourceRules"), "say which requests the policy is for"))
	} else {
		for i, rule := range match.ResourceRules {
			c.warnOfReviews(path.Child("resourceRules").Index(i), rule.Rule, "no policy applies to")
		}
	}
	c.matchResources(path, match, operations)
}

func (c *checker) matchResources(path *field.Path, match *admissionv1.MatchResources, operations []admissionv1.OperationType) {
	if match == nil {
		return
	}
	c.matchOptions(path, match.MatchPolicy, match.NamespaceSelector, match.ObjectSelector)
	c.namedRules(path.Child("resourceRules"), &match.ResourceRules, operations)
	c.namedRules(path.Child("excludeResourceRules"), &match.ExcludeResourceRules, allOperations)
}

// matchOptions checks the fields that policies, bindings and webhooks share.
func (c *checker) matchOptions(parent *field.Path, policy *admissionv1.MatchPolicyType, namespaces, objects *metav1.LabelSelector) {
	oneOf(c, parent.Child("matchPolicy"), policy, admissionv1.Equivalent, admissionv1.Exact)
	c.labelSelector(parent.Child("namespaceSelector"), namespaces)
	c.labelSelector(parent.Child("objectSelector"), objects)
}

func (c *checker) labelSelector(path *field.Path, selector *metav1.LabelSelector) {
	if selector == nil {
		return
	}
	// Sorted, because they come in the order of a map, and a status must not flap.
	errs := metav1validation.ValidateLabelSelector(selector, metav1validation.LabelSelectorValidationOptions{}, path)
	slices.SortFunc(errs, func(a, b *field.Error) int { return strings.Compare(a.Error(), b.Error()) })
	c.add(errs...)
	for _, requirement := range selector.MatchExpressions {
		slices.Sort(requirement.Values)
	}
	selector.MatchExpressions = canonical.Sorted(selector.MatchExpressions)
}

func (c *checker) namedRules(path *field.Path, rules *[]admissionv1.NamedRuleWithOperations, operations []admissionv1.OperationType) {
	for i, rule := range *rules {
		namesPath := path.Index(i).Child("resourceNames")
		unique(c, namesPath, rule.ResourceNames, itself)
		for j, name := range rule.ResourceNames {
			c.check(namesPath.Index(j), name, content.IsPathSegmentName(name))
		}
		slices.Sort(rule.ResourceNames)
		c.rule(path.Index(i), rule.RuleWithOperations, operations)
	}
	*rules = canonical.Sorted(*rules)
}

func (c *checker) rule(path *field.Path, rule admissionv1.RuleWithOperations, operations []admissionv1.OperationType) {
	for i := range rule.Operations {
		oneOf(c, path.Child("operations").Index(i), &rule.Operations[i], operations...)
	}
	if slices.Contains(rule.APIVersions, "") {
		c.add(field.Invalid(path.Child("apiVersions"), "", "must be a version, such as v1"))
	}
	oneOf(c, path.Child("scope"), rule.Scope, admissionv1.AllScopes, admissionv1.ClusterScope, admissionv1.NamespacedScope)
	namesOrWildcard(c, path.Child("operations"), rule.Operations)
	namesOrWildcard(c, path.Child("apiGroups"), rule.APIGroups)
	namesOrWildcard(c, path.Child("apiVersions"), rule.APIVersions)
	c.resources(path.Child("resources"), rule.Resources)
}

func (c *checker) warnOfReviews(path *field.Path, rule admissionv1.Rule, never string) {
	for _, group := range rule.APIGroups {
		for _, resource := range rule.Resources {
			if release.IsReview(group, resource) {
				c.warn("SettingHasNoEffect", path, "on this API server %s %s of the group %s; remove that from the rule", never, resource, group)
			}
		}
	}
}

func namesOrWildcard[T ~string](c *checker, path *field.Path, list []T) {
	if len(list) == 0 || len(list) > 1 && slices.Contains(list, "*") {
		c.add(field.Invalid(path, list, `must be one or more names, or "*" alone`))
	}
	slices.Sort(list)
}

// resources refuses an entry that a wildcard beside it covers. The server sees only some of those, depending on their order.
func (c *checker) resources(path *field.Path, resources []string) {
	if len(resources) == 0 || slices.Contains(resources, "") {
		c.add(field.Required(path, "must be one or more resources, such as pods"))
	}
	unique(c, path, resources, itself)
	listed := sets.New(resources...)
	for i, entry := range resources {
		wildcards := []string{"*/*", "*"}
		if resource, subresource, ok := strings.Cut(entry, "/"); ok {
			wildcards = []string{"*/*", resource + "/*", "*/" + subresource}
		}
		if j := slices.IndexFunc(wildcards, func(w string) bool { return w != entry && listed.Has(w) }); j >= 0 {
			c.add(field.Invalid(path.Index(i), entry, wildcards[j]+" already covers it; remove one of the two"))
		}
	}
	slices.Sort(resources)
}

func (c *checker) matchConditions(path *field.Path, conditions *[]admissionv1.MatchCondition) {
	if len(*conditions) > maxMatchConditions {
		c.add(field.TooMany(path, len(*conditions), maxMatchConditions))
		return
	}
	unique(c, path, *conditions, func(m admissionv1.MatchCondition) string { return m.Name })
	for i, condition := range *conditions {
		c.check(path.Index(i).Child("name"), condition.Name, content.IsLabelKey(condition.Name))
		path := path.Index(i).Child("expression")
		c.expression(path, expression.Expression{Text: condition.Expression, Returns: cel.BoolType, NoVariables: true})
		if strings.Contains(condition.Expression, "namespaceObject") {
			c.warn("FailsAtRuntime", path, "namespaceObject is null in a match condition, so reading it fails each request; use namespaceSelector, or read it in a policy's variables")
		}
	}
	*conditions = canonical.Sorted(*conditions)
}

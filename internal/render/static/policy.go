package static

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/internal/expression"
	"clusteradmission.dev/operator/internal/render/canonical"
)

const maxAuditAnnotations, maxAuditExpression = 20, 5 * 1024

var (
	identifier    = regexp.MustCompile(`^[_a-zA-Z][_a-zA-Z0-9]*$`)
	reservedWords = strings.Fields("as break const continue else false for function if import in let loop namespace null package return true var void while")
	// atomicField finds the parts of a pod that people most often try to set with an apply configuration, and cannot.
	atomicField = regexp.MustCompile(`\b(nodeSelector|tolerations)\s*:`)
)

func (c *checker) validatingPolicy(path *field.Path, spec *admissionv1.ValidatingAdmissionPolicySpec) {
	c.noParams(path.Child("paramKind"), spec.ParamKind != nil)
	c.failurePolicy(path, spec.FailurePolicy)
	c.matchConstraints(path.Child("matchConstraints"), spec.MatchConstraints, allOperations)
	c.matchConditions(path.Child("matchConditions"), &spec.MatchConditions)
	c.variables(path.Child("variables"), spec.Variables)
	if len(spec.Validations) == 0 && len(spec.AuditAnnotations) == 0 {
		c.add(field.Required(path.Child("validations"), "a policy needs a validation or an audit annotation"))
	}
	for i, validation := range spec.Validations {
		c.validation(path.Child("validations").Index(i), validation)
	}
	c.auditAnnotations(path.Child("auditAnnotations"), &spec.AuditAnnotations)
}

func (c *checker) validation(path *field.Path, v admissionv1.Validation) {
	c.expression(path.Child("expression"), expression.Expression{Text: v.Expression, Returns: cel.BoolType})
	if v.MessageExpression != "" {
		c.expression(path.Child("messageExpression"), expression.Expression{Text: v.MessageExpression, Returns: cel.StringType, NoAuthorizer: true})
	}
	if message := strings.TrimSpace(v.Message); v.Message != "" && (message == "" || strings.ContainsAny(message, "\r\n")) {
		c.add(field.Invalid(path.Child("message"), v.Message, "must be one line of text"))
	}
	oneOf(c, path.Child("reason"), v.Reason, metav1.StatusReasonForbidden, metav1.StatusReasonInvalid, metav1.StatusReasonRequestEntityTooLarge)
}

func (c *checker) auditAnnotations(path *field.Path, annotations *[]admissionv1.AuditAnnotation) {
	if len(*annotations) > maxAuditAnnotations {
		c.add(field.TooMany(path, len(*annotations), maxAuditAnnotations))
		return
	}
	unique(c, path, *annotations, func(a admissionv1.AuditAnnotation) string { return a.Key })
	for i, annotation := range *annotations {
		// The server puts the policy's name and a slash before the key.
		c.check(path.Index(i).Child("key"), annotation.Key, content.IsLabelKey("policy/"+annotation.Key))
		value := strings.TrimSpace(annotation.ValueExpression)
		if len(value) > maxAuditExpression {
			c.add(field.TooLong(path.Index(i).Child("valueExpression"), "", maxAuditExpression))
			continue
		}
		c.expression(path.Index(i).Child("valueExpression"), expression.Expression{Text: value, Returns: cel.StringType, OrNull: true})
	}
	*annotations = canonical.Sorted(*annotations)
}

func (c *checker) mutatingPolicy(path *field.Path, spec *admissionv1.MutatingAdmissionPolicySpec) {
	c.noParams(path.Child("paramKind"), spec.ParamKind != nil)
	c.failurePolicy(path, spec.FailurePolicy)
	c.matchConstraints(path.Child("matchConstraints"), spec.MatchConstraints, mutableOperations)
	c.matchConditions(path.Child("matchConditions"), &spec.MatchConditions)
	c.variables(path.Child("variables"), spec.Variables)
	c.reinvocationPolicy(path, &spec.ReinvocationPolicy)
	if len(spec.Mutations) == 0 {
		c.add(field.Required(path.Child("mutations"), "a policy needs a mutation"))
	}
	for i, mutation := range spec.Mutations {
		c.mutation(path.Child("mutations").Index(i), mutation)
	}
}

func (c *checker) mutation(path *field.Path, m admissionv1.Mutation) {
	switch {
	case m.PatchType == admissionv1.PatchTypeJSONPatch && m.JSONPatch != nil && m.ApplyConfiguration == nil:
		c.expression(path.Child("jsonPatch", "expression"),
			expression.Expression{Text: m.JSONPatch.Expression, Returns: cel.ListType(cel.ObjectType("JSONPatch")), BuildsPatch: true})
	case m.PatchType == admissionv1.PatchTypeApplyConfiguration && m.ApplyConfiguration != nil && m.JSONPatch == nil:
		path, text := path.Child("applyConfiguration", "expression"), m.ApplyConfiguration.Expression
		c.expression(path, expression.Expression{Text: text, Returns: cel.ObjectType("Object"), BuildsPatch: true})
		if match := atomicField.FindStringSubmatch(text); match != nil {
			c.warn("FailsAtRuntime", path, "an apply configuration cannot set an atomic field such as a pod's %s, and fails each request that it matches; use a JSONPatch", match[1])
		}
	default:
		c.add(field.Invalid(path.Child("patchType"), m.PatchType, "must be JSONPatch with only jsonPatch set, or ApplyConfiguration with only applyConfiguration set"))
	}
}

func (c *checker) variables(path *field.Path, variables []admissionv1.Variable) {
	for i, v := range variables {
		if !identifier.MatchString(v.Name) || slices.Contains(reservedWords, v.Name) {
			c.add(field.Invalid(path.Index(i).Child("name"), v.Name, "must be a CEL identifier, and not a reserved word"))
		}
		c.expression(path.Index(i).Child("expression"), expression.Expression{Text: v.Expression, Returns: cel.AnyType, Defines: v.Name})
	}
}

func (c *checker) validatingBinding(path *field.Path, spec *admissionv1.ValidatingAdmissionPolicyBindingSpec) {
	spec.PolicyName = c.name(path.Child("policyName"), spec.PolicyName)
	c.noParams(path.Child("paramRef"), spec.ParamRef != nil)
	c.matchResources(path.Child("matchResources"), spec.MatchResources, allOperations)

	path, actions := path.Child("validationActions"), spec.ValidationActions
	unique(c, path, actions, itself)
	for i := range actions {
		oneOf(c, path.Index(i), &actions[i], admissionv1.Audit, admissionv1.Deny, admissionv1.Warn)
	}
	if len(actions) == 0 || slices.Contains(actions, admissionv1.Deny) && slices.Contains(actions, admissionv1.Warn) {
		c.add(field.Invalid(path, fmt.Sprint(actions), "must have Deny, Warn or Audit, and not both Deny and Warn"))
	}
	slices.Sort(actions)
}

func (c *checker) mutatingBinding(path *field.Path, spec *admissionv1.MutatingAdmissionPolicyBindingSpec) {
	spec.PolicyName = c.name(path.Child("policyName"), spec.PolicyName)
	c.noParams(path.Child("paramRef"), spec.ParamRef != nil)
	c.matchResources(path.Child("matchResources"), spec.MatchResources, mutableOperations)
}

func (c *checker) noParams(path *field.Path, set bool) {
	if set {
		c.add(field.Forbidden(path, "a static policy cannot have parameters; put their values in its variables"))
	}
}

func (c *checker) failurePolicy(parent *field.Path, policy *admissionv1.FailurePolicyType) {
	oneOf(c, parent.Child("failurePolicy"), policy, admissionv1.Fail, admissionv1.Ignore)
}

func (c *checker) reinvocationPolicy(parent *field.Path, policy *admissionv1.ReinvocationPolicyType) {
	oneOf(c, parent.Child("reinvocationPolicy"), policy, admissionv1.NeverReinvocationPolicy, admissionv1.IfNeededReinvocationPolicy)
}

package static

import (
	"regexp"
	"strings"

	"github.com/google/cel-go/cel"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/internal/expression"
)

func (c *checker) expression(path *field.Path, e expression.Expression) {
	e.HasParams = c.hasParams
	if strings.TrimSpace(e.Text) == "" {
		c.add(field.Required(path, "must be a CEL expression"))
	} else if err := c.cel.Compile(e); err != nil {
		c.add(field.Invalid(path, field.OmitValueType{}, c.explain(err.Error(), e)))
	}
}

var undeclared = regexp.MustCompile(`undeclared reference to '([^']*)'`)

// explain adds the way out to the compiler's message.
func (c *checker) explain(message string, e expression.Expression) string {
	name := undeclared.FindStringSubmatch(message)
	switch {
	case strings.Contains(message, "got dyn") && e.Returns == cel.BoolType:
		return message + "; compare the field, as in == true"
	case strings.Contains(message, "got dyn") && e.Returns == cel.StringType:
		return message + "; convert the field, as in string(object.metadata.name)"
	case name == nil:
		return message
	case name[1] == "variables" && e.NoVariables:
		return message + "; a match condition cannot read variables, so write the variable's expression here"
	case name[1] == "variables":
		return message + "; the policy has no variables, so add those that it reads"
	case name[1] == "params":
		return message + "; the policy has no params, so add those that it reads"
	case name[1] == "authorizer":
		return message + "; a message cannot ask the authorizer"
	}
	return message + "; it is misspelt, or newer than the CEL libraries of Kubernetes " + c.server.Libraries.String()
}

// CheckRule checks the parts that an entry of policies shares with a ValidatingAdmissionPolicy, which are at the same paths
// in both. It may reorder them. With ParamKind set they can read params.
func CheckRule(path *field.Path, spec *admissionv1.ValidatingAdmissionPolicySpec, server Server) field.ErrorList {
	c := newChecker(server)
	c.hasParams = spec.ParamKind != nil
	c.failurePolicy(path, spec.FailurePolicy)
	c.matchOptions(path, nil, spec.MatchConstraints.NamespaceSelector, spec.MatchConstraints.ObjectSelector)
	c.matchConditions(path.Child("matchConditions"), &spec.MatchConditions)
	unique(c, path.Child("variables"), spec.Variables, func(v admissionv1.Variable) string { return v.Name })
	c.variables(path.Child("variables"), spec.Variables)
	for i, validation := range spec.Validations {
		c.validation(path.Child("validations").Index(i), validation)
	}
	return c.errs
}

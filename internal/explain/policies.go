package explain

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apiserver/pkg/admission"
	plugincel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/predicates/rules"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/render/static"
)

// PolicyPlugin evaluates policies, and static validating policies.
const PolicyPlugin = static.ValidatingPolicyPlugin

// BoundPolicy is a validating policy with one of its bindings.
type BoundPolicy struct {
	// Setting is where it is written.
	Setting string
	Policy  admissionv1.ValidatingAdmissionPolicySpec
	Binding admissionv1.ValidatingAdmissionPolicyBindingSpec
}

// BoundPolicies returns those of the settings, and the static manifests that are of other kinds.
func BoundPolicies(settings v1alpha1.Settings) (bound []BoundPolicy, others []runtime.RawExtension) {
	for _, p := range render.CanonicalPolicies(settings.Policies) {
		policy, binding := render.PolicyObjects(p, p.Name)
		bound = append(bound, BoundPolicy{"policies[" + p.Name + "]", policy.Spec, binding.Spec})
	}
	var bindings []admissionv1.ValidatingAdmissionPolicyBindingSpec
	policies := map[string]admissionv1.ValidatingAdmissionPolicySpec{}
	for _, manifest := range settings.StaticManifests {
		var policy admissionv1.ValidatingAdmissionPolicy
		var binding admissionv1.ValidatingAdmissionPolicyBinding
		switch {
		case json.Unmarshal(manifest.Raw, &policy) == nil && policy.Kind == PolicyPlugin:
			policies[strings.TrimSuffix(policy.Name, static.Suffix)] = policy.Spec
		case json.Unmarshal(manifest.Raw, &binding) == nil && binding.Kind == PolicyPlugin+"Binding":
			bindings = append(bindings, binding.Spec)
		default:
			others = append(others, manifest)
		}
	}
	for _, binding := range bindings {
		name := strings.TrimSuffix(binding.PolicyName, static.Suffix)
		bound = append(bound, BoundPolicy{"staticManifests[" + name + "]", policies[name], binding})
	}
	return bound, others
}

// Denies reports whether a request that fails it is refused.
func (b BoundPolicy) Denies() bool {
	return slices.Contains(b.Binding.ValidationActions, admissionv1.Deny)
}

// AsksAuthorizer reports whether it depends on the tenant's RBAC, and so cannot be simulated.
func (b BoundPolicy) AsksAuthorizer() bool {
	var texts []string
	for _, v := range b.Policy.Variables {
		texts = append(texts, v.Expression)
	}
	for _, v := range b.Policy.Validations {
		texts = append(texts, v.Expression)
	}
	for _, condition := range b.Policy.MatchConditions {
		texts = append(texts, condition.Expression)
	}
	return slices.ContainsFunc(texts, func(text string) bool { return static.Reads(text, "authorizer") })
}

// Simulated reports whether it is about pods and nothing else, and what it does to a new one can be told.
func (b BoundPolicy) Simulated() bool {
	beyondPods := func(rule admissionv1.NamedRuleWithOperations) bool {
		return slices.ContainsFunc(rule.Resources, func(resource string) bool { return resource != "pods" && resource != "pods/ephemeralcontainers" })
	}
	return b.Covers("", podResource.Resource) && !slices.ContainsFunc(b.Policy.MatchConstraints.ResourceRules, beyondPods) && !b.AsksAuthorizer()
}

// Covers reports whether its rules take in the creation of a resource in a namespace.
func (b BoundPolicy) Covers(group, resource string) bool {
	gvr := corev1.SchemeGroupVersion.WithResource(resource)
	gvr.Group = group
	request := admission.NewAttributesRecord(nil, nil, gvr.GroupVersion().WithKind(""), "any", "", gvr, "", admission.Create, nil, false, nil)
	return b.Policy.MatchConstraints != nil && matchesRules(b.Policy.MatchConstraints, request) && matchesRules(b.Binding.MatchResources, request)
}

func matchesRules(match *admissionv1.MatchResources, request admission.Attributes) bool {
	applies := func(rule admissionv1.NamedRuleWithOperations) bool {
		return (&rules.Matcher{Rule: rule.RuleWithOperations, Attr: request}).Matches() && (len(rule.ResourceNames) == 0 || slices.Contains(rule.ResourceNames, request.GetName()))
	}
	return match == nil || !slices.ContainsFunc(match.ExcludeResourceRules, applies) && (len(match.ResourceRules) == 0 || slices.ContainsFunc(match.ResourceRules, applies))
}

func selects(selector *metav1.LabelSelector, set labels.Set) bool {
	parsed, err := metav1.LabelSelectorAsSelector(cmp.Or(selector, &metav1.LabelSelector{}))
	return err == nil && parsed.Matches(set)
}

// compiledPolicy has an error in place of its evaluators if the library could not be set up.
type compiledPolicy struct {
	BoundPolicy
	conditions            matchconditions.Matcher
	validations, messages plugincel.ConditionEvaluator
	asksAuthorizer        bool
	err                   error
}

// Compiled returns the server with its policies compiled, which is otherwise done for each pod.
func (s Server) Compiled() Server {
	if s.policies != nil {
		return s
	}
	bound, _ := BoundPolicies(s.Settings)
	s.policies = []compiledPolicy{}
	for _, b := range bound {
		if b.Policy.MatchConstraints != nil {
			s.policies = append(s.policies, compile(b))
		}
	}
	return s
}

type expression struct {
	name, text string
	returns    *cel.Type
}

func (e expression) GetName() string          { return e.name }
func (e expression) GetExpression() string    { return e.text }
func (e expression) ReturnTypes() []*cel.Type { return []*cel.Type{e.returns} }

// compile takes the expressions as stored ones, as a server does. Rendering has held them to the tenant's release.
func compile(b BoundPolicy) compiledPolicy {
	compiler, err := plugincel.NewCompositedCompiler(environment.MustBaseEnvSet(version.MajorMinor(1, uint(release.Newest().Minor()))))
	if err != nil {
		return compiledPolicy{BoundPolicy: b, err: err}
	}
	declared := plugincel.OptionalVariableDeclarations{HasAuthorizer: true}
	for _, v := range b.Policy.Variables {
		compiler.CompileAndStoreVariable(expression{v.Name, v.Expression, cel.AnyType}, declared, environment.StoredExpressions)
	}
	var conditions, validations, messages []plugincel.ExpressionAccessor
	for i := range b.Policy.MatchConditions {
		conditions = append(conditions, (*matchconditions.MatchCondition)(&b.Policy.MatchConditions[i]))
	}
	for _, v := range b.Policy.Validations {
		validations = append(validations, expression{text: v.Expression, returns: cel.BoolType})
		messages = append(messages, expression{text: cmp.Or(v.MessageExpression, `""`), returns: cel.StringType})
	}
	evaluator := func(list []plugincel.ExpressionAccessor) plugincel.ConditionEvaluator {
		return compiler.CompileCondition(list, declared, environment.StoredExpressions)
	}
	c := compiledPolicy{BoundPolicy: b, asksAuthorizer: b.AsksAuthorizer(), validations: evaluator(validations), messages: evaluator(messages)}
	if len(conditions) > 0 {
		c.conditions = matchconditions.NewMatcher(evaluator(conditions), b.Policy.FailurePolicy, "policy", "validate", b.Setting)
	}
	return c
}

var podKind, podResource = corev1.SchemeGroupVersion.WithKind("Pod"), corev1.SchemeGroupVersion.WithResource("pods")

func (r *request) checkPolicies() {
	policies := r.Compiled().policies
	if len(policies) == 0 {
		return
	}
	pod, namespace := r.asValidated(), r.Namespace.DeepCopy()
	metav1.SetMetaDataLabel(&namespace.ObjectMeta, corev1.LabelMetadataName, namespace.Name)
	request, err := admission.NewVersionedAttributes(admission.NewAttributesRecord(pod, nil, podKind, pod.Namespace, pod.Name, podResource, "",
		admission.Create, &metav1.CreateOptions{}, false, userNamed(r.User)), podKind, nil)
	matches := func(match *admissionv1.MatchResources) bool {
		return match == nil || matchesRules(match, request) && selects(match.NamespaceSelector, namespace.Labels) && selects(match.ObjectSelector, pod.Labels)
	}
	for _, p := range policies {
		switch {
		case r.refused() || err != nil || !p.Covers("", podResource.Resource):
		case !matches(p.Policy.MatchConstraints) || !matches(p.Binding.MatchResources):
			r.record(p.Setting, Exempts, "it does not select this namespace or this pod")
		case p.asksAuthorizer:
			r.record(p.Setting, Ignores, "it is not simulated, because it asks the tenant's authorizer")
		default:
			r.notePolicy(p, p.failure(request, namespace))
		}
	}
}

func (r *request) notePolicy(p compiledPolicy, failure string) {
	switch {
	case failure == "":
		r.record(p.Setting, Allows, "the pod passes")
	case p.Denies():
		r.record(p.Setting, Refuses, "%s", failure)
	case slices.Contains(p.Binding.ValidationActions, admissionv1.Warn):
		r.record(p.Setting, Warns, "%s", failure)
	default:
		r.record(p.Setting, Audits, "%s", failure)
	}
}

// failure is the server's message for a request that does not pass, or empty.
func (p compiledPolicy) failure(request *admission.VersionedAttributes, namespace *corev1.Namespace) string {
	ctx := context.Background() // The budget bounds the work.
	broken := func(err error) string {
		if ptr.Deref(p.Policy.FailurePolicy, admissionv1.Fail) == admissionv1.Ignore {
			return ""
		}
		return err.Error()
	}
	if p.err != nil {
		return broken(p.err)
	}
	if p.conditions != nil {
		if result := p.conditions.Match(ctx, request, nil, nil); result.Error != nil {
			return broken(result.Error)
		} else if !result.Matches {
			return ""
		}
	}
	asked := plugincel.CreateAdmissionRequest(request.Attributes, metav1.GroupVersionResource(podResource), metav1.GroupVersionKind(podKind))
	namespace = plugincel.CreateNamespaceObject(namespace)
	results, left, err := p.validations.ForInput(ctx, request, asked, plugincel.OptionalVariableBindings{}, namespace, celconfig.RuntimeCELCostBudget)
	if err != nil {
		return broken(err)
	}
	for i, result := range results {
		if result.Error != nil && broken(result.Error) != "" {
			return broken(result.Error)
		}
		if result.Error != nil || result.EvalResult == types.True {
			continue
		}
		var worked string
		if messages, _, err := p.messages.ForInput(ctx, request, asked, plugincel.OptionalVariableBindings{}, namespace, left); err == nil && messages[i].Error == nil {
			worked, _ = messages[i].EvalResult.Value().(string)
		}
		v := p.Policy.Validations[i]
		return cmp.Or(strings.TrimSpace(worked), strings.TrimSpace(v.Message), "failed expression: "+strings.TrimSpace(v.Expression))
	}
	return ""
}

// userNamed has the groups that follow from the name.
func userNamed(name string) user.Info {
	info := &user.DefaultInfo{Name: cmp.Or(name, "unknown"), Groups: []string{user.AllAuthenticated}}
	if account, ok := strings.CutPrefix(name, "system:serviceaccount:"); ok {
		namespace, _, _ := strings.Cut(account, ":")
		info.Groups = append(info.Groups, "system:serviceaccounts", "system:serviceaccounts:"+namespace)
	} else if strings.HasPrefix(name, "system:node:") {
		info.Groups = append(info.Groups, user.NodesGroup)
	}
	return info
}

package render

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render/canonical"
	"clusteradmission.dev/operator/internal/render/static"
)

const (
	// staticPolicySuffix follows a policy's name in that of its two static manifests.
	staticPolicySuffix = ".policies.clusteradmission.dev" + static.Suffix

	maxPolicies, maxPolicyResources, maxOperations, maxExemptNamespaces = 256, 256, 4, 1024
	maxExpression, maxMessage                                           = 32768, 4096
	// maxKeptPolicyBytes lets a status hold the policies of ten rollouts.
	maxKeptPolicyBytes = 48 << 10
)

var (
	policiesPath = specPath.Child("policies")
	resourceName = regexp.MustCompile(`^(\*|[a-z][-a-z0-9]*)(/(\*|[a-z][-a-z0-9]*))?$`)
)

// policies adds them to the static manifests, or else leaves them for the operator to keep in the tenant.
func (r *renderer) policies(Plugin) {
	written := bounded(r, policiesPath, r.Settings.Policies, maxPolicies)
	if len(written) == 0 {
		return
	}
	names := sets.New[string]()
	for i, p := range written {
		if names.Has(p.Name) {
			r.add(field.Duplicate(policiesPath.Index(i).Child("name"), p.Name))
		}
		names.Insert(p.Name)
		r.checkPolicy(policiesPath.Index(i), p)
	}

	notStatic := r.Server.require(release.StaticManifestsGate)
	switch {
	case notStatic == nil:
		for i, p := range written {
			policy, binding := PolicyObjects(p, p.Name+staticPolicySuffix)
			r.manifests = append(r.manifests, static.New(policiesPath.Index(i), policy), static.New(policiesPath.Index(i), binding))
		}
	case r.Server.behavesAs().Before(release.StablePoliciesFrom()):
		r.add(field.Forbidden(policiesPath, fmt.Sprintf("policies need Kubernetes %s or later, and this is %s; upgrade the tenant, or have a webhook "+
			"in spec.tenant.webhooks apply the rule", release.StablePoliciesFrom(), r.Server.behavesAs())))
	case !r.HasTenant:
		r.add(field.Forbidden(policiesPath, fmt.Sprintf("loading them from files %v; set spec.tenant, so that the operator can keep them in the tenant", notStatic)))
	default:
		r.out.KeptPolicies = CanonicalPolicies(written)
		if data, _ := json.Marshal(r.out.KeptPolicies); len(data) > maxKeptPolicyBytes {
			r.add(field.Forbidden(policiesPath, fmt.Sprintf("they come to %d bytes, and the operator keeps at most %d in a tenant; shorten or remove some", len(data), maxKeptPolicyBytes)))
		}
	}
}

// checkKeptPolicies does not enable the plugin unasked, which would restart the API server.
func (r *renderer) checkKeptPolicies(enabled sets.Set[string]) {
	if len(r.out.KeptPolicies) > 0 && !enabled.Has(static.ValidatingPolicyPlugin) {
		r.add(field.Forbidden(policiesPath, "they would do nothing, since "+static.ValidatingPolicyPlugin+" is disabled; move that plugin to spec.enablePlugins"))
	}
}

func (r *renderer) checkPolicy(path *field.Path, p v1alpha1.Policy) {
	r.check(path.Child("name"), p.Name, validation.IsDNS1123Label(p.Name))
	if p.Action != "" {
		oneOf(r, path.Child("action"), p.Action, admissionv1.Deny, admissionv1.Warn, admissionv1.Audit)
	}
	for i, operation := range bounded(r, path.Child("operations"), p.Operations, maxOperations) {
		oneOf(r, path.Child("operations").Index(i), operation, admissionv1.Create, admissionv1.Update, admissionv1.Delete, admissionv1.Connect)
	}
	for i, namespace := range bounded(r, path.Child("exemptNamespaces"), p.ExemptNamespaces, maxExemptNamespaces) {
		r.check(path.Child("exemptNamespaces").Index(i), namespace, validation.IsDNS1123Label(namespace))
	}
	if r.fits(path.Child("message"), p.Message, maxMessage) && strings.ContainsAny(strings.TrimSpace(p.Message), "\r\n") {
		r.invalid(path.Child("message"), p.Message, "must be one line of text")
	}
	if r.fits(path.Child("expression"), p.Expression, maxExpression) {
		r.add(static.CheckCondition(path.Child("expression"), p.Expression, r.Server.Libraries())...)
	}
	if len(p.Resources) == 0 {
		r.add(field.Required(path.Child("resources"), `say what the rule is about, such as [{resource: pods}]`))
	}
	if reads := func(name string) bool { return static.Reads(p.Expression, name) }; slices.Contains(p.Operations, admissionv1.Delete) &&
		len(p.Expression) <= maxExpression && reads("object") && !reads("oldObject") && !reads("request") && !strings.Contains(p.Expression, "null") {
		r.invalid(path.Child("expression"), field.OmitValueType{}, "a DELETE has no object, so every one would fail; read oldObject for it")
	}
	for i, resource := range bounded(r, path.Child("resources"), p.Resources, maxPolicyResources) {
		r.checkPolicyResource(path.Child("resources").Index(i), resource, p)
	}
}

func (r *renderer) checkPolicyResource(path *field.Path, resource v1alpha1.PolicyResource, p v1alpha1.Policy) {
	if group := resource.APIGroup; group != "" && group != "*" && len(validation.IsDNS1123Subdomain(group)) > 0 {
		r.invalid(path.Child("apiGroup"), group, "must be a group with no version, such as apps, or empty for the core group")
	}
	const only = "; name only the resources that the rule is about"
	denies := cmp.Or(p.Action, admissionv1.Deny) == admissionv1.Deny
	parent, subresource, _ := strings.Cut(resource.Resource, "/")
	group, everyday := release.GroupOf(parent)
	switch named := resource.Resource; {
	case !r.fits(path.Child("resource"), named, validation.DNS1123SubdomainMaxLength):
	case !resourceName.MatchString(named):
		r.invalid(path.Child("resource"), named, "must be the plural in lower case, such as pods or pods/exec")
	case resource.APIGroup == admissionv1.GroupName,
		denies && (Covers(resource, admissionv1.GroupName, "validatingadmissionpolicies") || Covers(resource, admissionv1.GroupName, "validatingadmissionpolicybindings")):
		r.invalid(path, field.OmitValueType{}, "it covers admission's own kinds, so it could keep the operator from removing it, and in a tenant it would not apply to them"+only)
	case denies && Covers(resource, coordinationv1.GroupName, "leases"):
		r.invalid(path, field.OmitValueType{}, "it could deny leases, without which nodes and controllers stop working"+only)
	case release.IsReview(resource.APIGroup, named):
		r.invalid(path.Child("resource"), named, "no policy applies to reviews; remove this entry")
	case !release.IsEverydayGroup(resource.APIGroup) || parent == "*":
	case !everyday:
		r.invalid(path.Child("resource"), named, "the group %q has no such resource; `kubectl api-resources` lists each plural with its apiGroup", resource.APIGroup)
	case group != resource.APIGroup:
		r.invalid(path.Child("apiGroup"), resource.APIGroup, "must be %q for %s", group, parent)
	case slices.Contains([]string{"exec", "attach", "portforward", "proxy"}, subresource) && !slices.Contains(p.Operations, admissionv1.Connect):
		r.invalid(path.Child("resource"), named, "it is only ever connected to; add CONNECT to operations")
	}
}

// Covers reports whether a policy's entry takes in a resource itself.
func Covers(entry v1alpha1.PolicyResource, group, resource string) bool {
	named := strings.TrimSuffix(entry.Resource, "/*")
	return (entry.APIGroup == "*" || entry.APIGroup == group) && (named == "*" || named == resource)
}

// CanonicalPolicies gives the same for policies that differ only in order, or in spelling a default out.
func CanonicalPolicies(policies []v1alpha1.Policy) (all []v1alpha1.Policy) {
	for _, p := range policies {
		p.Resources, p.Operations, p.ExemptNamespaces = slices.CompactFunc(canonical.Sorted(p.Resources), func(a, b v1alpha1.PolicyResource) bool { return reflect.DeepEqual(a, b) }), sortedSet(p.Operations), sortedSet(p.ExemptNamespaces)
		if len(p.Operations) == 0 {
			p.Operations = []admissionv1.OperationType{admissionv1.Create, admissionv1.Update}
		}
		p.Expression, p.Message, p.Action = strings.TrimSpace(p.Expression), strings.TrimSpace(p.Message), cmp.Or(p.Action, admissionv1.Deny)
		all = append(all, p)
	}
	slices.SortFunc(all, func(a, b v1alpha1.Policy) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

// sparesTheServer leaves alone what an API server writes as it starts. One that cannot would stay down, and then nobody could
// remove the policy. It covers no more, since an administrator can take that user's name.
const sparesTheServer = `request.userInfo.username != "system:apiserver" || has(request.namespace) && !request.namespace.startsWith("kube-") && ` +
	`!(request.namespace == "default" && has(request.name) && request.name in ["default", "kubernetes"])`

func serverMayWrite(entry v1alpha1.PolicyResource) bool {
	parent, _, _ := strings.Cut(entry.Resource, "/")
	return parent != "pods" && entry.APIGroup != "apps" && entry.APIGroup != "batch"
}

// PolicyObjects are a policy as an API server takes it. Every default is filled in, so they equal what the server returns.
func PolicyObjects(p v1alpha1.Policy, name string) (*admissionv1.ValidatingAdmissionPolicy, *admissionv1.ValidatingAdmissionPolicyBinding) {
	p = CanonicalPolicies([]v1alpha1.Policy{p})[0]
	match := &admissionv1.MatchResources{NamespaceSelector: &metav1.LabelSelector{}, ObjectSelector: &metav1.LabelSelector{}, MatchPolicy: new(admissionv1.Equivalent)}
	if len(p.ExemptNamespaces) > 0 {
		match.NamespaceSelector.MatchExpressions = []metav1.LabelSelectorRequirement{{Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpNotIn, Values: p.ExemptNamespaces}}
	}
	for _, resource := range p.Resources {
		match.ResourceRules = append(match.ResourceRules, admissionv1.NamedRuleWithOperations{RuleWithOperations: admissionv1.RuleWithOperations{
			Operations: p.Operations,
			Rule:       admissionv1.Rule{APIGroups: []string{resource.APIGroup}, APIVersions: []string{"*"}, Resources: []string{resource.Resource}, Scope: new(admissionv1.AllScopes)},
		}})
	}
	match.ResourceRules = canonical.Sorted(match.ResourceRules)
	var conditions []admissionv1.MatchCondition
	if slices.ContainsFunc(p.Resources, serverMayWrite) {
		conditions = []admissionv1.MatchCondition{{Name: "not-the-api-server", Expression: sparesTheServer}}
	}
	meta := metav1.ObjectMeta{Name: name}
	return &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: meta, Spec: admissionv1.ValidatingAdmissionPolicySpec{
			MatchConstraints: match, MatchConditions: conditions, FailurePolicy: new(admissionv1.Fail),
			Validations: []admissionv1.Validation{{Expression: p.Expression, Message: p.Message, Reason: new(metav1.StatusReasonForbidden)}},
		}}, &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: meta, Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
			PolicyName: name, ValidationActions: []admissionv1.ValidationAction{p.Action},
		}}
}

// SplitPolicies parts a revision's static manifests into the user's, and the policies that the others were rendered from.
func SplitPolicies(manifests []runtime.RawExtension) (users []runtime.RawExtension, policies []v1alpha1.Policy) {
	actions := map[string]admissionv1.ValidationAction{}
	for _, manifest := range manifests {
		var object struct {
			metav1.ObjectMeta `json:"metadata"`
			Spec              struct {
				MatchConstraints  admissionv1.MatchResources     `json:"matchConstraints"`
				Validations       []admissionv1.Validation       `json:"validations"`
				ValidationActions []admissionv1.ValidationAction `json:"validationActions"`
			} `json:"spec"`
		}
		err := json.Unmarshal(manifest.Raw, &object)
		switch name, ours := strings.CutSuffix(object.Name, staticPolicySuffix); {
		case err == nil && ours && len(object.Spec.ValidationActions) == 1:
			actions[name] = object.Spec.ValidationActions[0]
		case err == nil && ours && len(object.Spec.Validations) == 1:
			policies = append(policies, policyOf(name, object.Spec.MatchConstraints, object.Spec.Validations[0]))
		default:
			users = append(users, manifest)
		}
	}
	for i := range policies {
		policies[i].Action = actions[policies[i].Name]
	}
	return users, CanonicalPolicies(policies)
}

func policyOf(name string, match admissionv1.MatchResources, v admissionv1.Validation) v1alpha1.Policy {
	p := v1alpha1.Policy{Name: name, Expression: v.Expression, Message: v.Message}
	for _, rule := range match.ResourceRules {
		p.Operations = rule.Operations
		p.Resources = append(p.Resources, v1alpha1.PolicyResource{APIGroup: strings.Join(rule.APIGroups, ""), Resource: strings.Join(rule.Resources, "")})
	}
	for _, exempt := range cmp.Or(match.NamespaceSelector, &metav1.LabelSelector{}).MatchExpressions {
		p.ExemptNamespaces = exempt.Values
	}
	return p
}

func identifyPolicy(entry any) (key, plugin string) {
	return "policy " + entry.(v1alpha1.Policy).Name, static.ValidatingPolicyPlugin
}

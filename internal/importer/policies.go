package importer

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
	kjson "sigs.k8s.io/json"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/parseerror"
	"clusteradmission.dev/operator/internal/render/static"
)

var (
	policyKind  = schema.GroupKind{Group: admissionv1.GroupName, Kind: "ValidatingAdmissionPolicy"}
	bindingKind = schema.GroupKind{Group: admissionv1.GroupName, Kind: "ValidatingAdmissionPolicyBinding"}

	// belongElsewhere are admission's other kinds, and the settings that take them.
	belongElsewhere = map[string]string{
		"MutatingAdmissionPolicy":        "staticManifests",
		"MutatingAdmissionPolicyBinding": "staticManifests",
		"MutatingWebhookConfiguration":   "tenant.webhooks or staticManifests",
		"ValidatingWebhookConfiguration": "tenant.webhooks or staticManifests",
	}
)

// Object is a Kubernetes object of the input.
type Object struct {
	schema.GroupVersionKind
	Namespace, Name string
	// Where names the object in messages.
	Where string
	JSON  []byte
}

// IsPolicy reports whether the object is a ValidatingAdmissionPolicy or a binding of one.
func (o Object) IsPolicy() bool { return o.GroupKind() == policyKind || o.GroupKind() == bindingKind }

// native is a policy or a binding. The versions of their API differ only in what they lack.
type native[Spec any] struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              Spec                                        `json:"spec"`
	Status            admissionv1.ValidatingAdmissionPolicyStatus `json:"status"`
	where             string
}

type (
	nativePolicy  = native[admissionv1.ValidatingAdmissionPolicySpec]
	nativeBinding = native[admissionv1.ValidatingAdmissionPolicyBindingSpec]
)

type policyImporter struct {
	importer
	objects []Object
}

// Policies turns ValidatingAdmissionPolicies into the setting policies, with one entry for each binding and parameter object.
func Policies(objects []Object) Result {
	im := &policyImporter{objects: objects}
	policies := readNative[admissionv1.ValidatingAdmissionPolicySpec](im, policyKind)
	bindings := im.bindingsOf(policies)
	for _, policy := range policies {
		own := bindings[policy.Name]
		if len(own) == 0 {
			im.note(policy.where, "it is left out, because it has no valid binding and so does nothing; import it by itself to have it deny")
		}
		for _, binding := range own {
			name := policy.Name
			if len(own) > 1 {
				name = binding.Name
			}
			im.addPolicy(name, policy, binding)
		}
	}
	im.nameOthers(policies)
	return im.Result
}

// readNative reads every object of a kind, sorted by name.
func readNative[Spec any](im *policyImporter, kind schema.GroupKind) []native[Spec] {
	byName := map[string]native[Spec]{}
	for _, o := range im.objects {
		if o.GroupKind() != kind {
			continue
		}
		n := native[Spec]{where: o.Where}
		err := decodeStrictly(o.JSON, &n)
		switch first, repeated := byName[n.Name]; {
		case err != nil:
			im.problem(o.Where, "it is left out, because no API server takes it: %v", err)
		case n.Name == "":
			im.problem(o.Where, "it is left out, because it has no metadata.name")
		case n.Labels[v1alpha1.ResourceLabel] != "":
			im.note(o.Where, "it is left out, because the operator keeps it for the ClusterAdmission %s", n.Labels[v1alpha1.ResourceLabel])
		case !repeated:
			byName[n.Name] = n
		case !equality.Semantic.DeepEqual(first.Spec, n.Spec):
			im.problem(o.Where, "it is left out, because it differs from %s; keep one of them", first.where)
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b native[Spec]) int { return cmp.Compare(a.Name, b.Name) })
}

// decodeStrictly refuses what kubectl apply does.
func decodeStrictly(data []byte, into any) error {
	flaws, err := kjson.UnmarshalStrict(data, into)
	if err := cmp.Or(append(flaws, err)...); err != nil {
		return errors.New(parseerror.Describe(err))
	}
	return nil
}

// bindingsOf returns the bindings by their policies' names. An input with no bindings is a library, whose policies are meant
// to be bound. In any other input, such as a cluster's objects, a policy without a binding is switched off.
func (im *policyImporter) bindingsOf(policies []nativePolicy) map[string][]nativeBinding {
	byPolicy := map[string][]nativeBinding{}
	if !slices.ContainsFunc(im.objects, func(o Object) bool { return o.GroupKind() == bindingKind }) {
		for _, policy := range policies {
			byPolicy[policy.Name] = []nativeBinding{assumedBinding(policy)}
		}
		if len(policies) > 0 {
			im.note("policies", "the input has no binding, so each policy denies in every namespace, kube-system included; set action and exemptNamespaces as you need them")
		}
		return byPolicy
	}
	for _, policy := range policies {
		byPolicy[policy.Name] = nil
	}
	for _, binding := range readNative[admissionv1.ValidatingAdmissionPolicyBindingSpec](im, bindingKind) {
		if own, ok := byPolicy[binding.Spec.PolicyName]; ok {
			byPolicy[binding.Spec.PolicyName] = append(own, binding)
		} else {
			im.note(binding.where, "it is left out, because its policy %q is not among those that were read", binding.Spec.PolicyName)
		}
	}
	return byPolicy
}

// assumedBinding denies, with whichever parameter object the input has.
func assumedBinding(policy nativePolicy) nativeBinding {
	return nativeBinding{where: policy.where, Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
		ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny}, ParamRef: &anyParams,
	}}
}

// addPolicy adds the entries for one binding.
func (im *policyImporter) addPolicy(name string, policy nativePolicy, binding nativeBinding) {
	spec := policy.Spec
	for _, annotation := range spec.AuditAnnotations {
		im.problem(policy.where, "its audit annotation %s cannot be carried over; audit: true logs the requests that do not pass", annotation.Key)
	}
	if len(spec.Validations) == 0 {
		im.problem(policy.where, "it is left out, because it has no validations")
		return
	}
	p := v1alpha1.Policy{Name: name}
	if spec.FailurePolicy != nil && *spec.FailurePolicy != admissionv1.Fail {
		p.FailurePolicy = *spec.FailurePolicy
	}
	if err := cmp.Or(setActions(&p, binding.Spec.ValidationActions), setMatch(&p, spec.MatchConstraints, binding.Spec.MatchResources)); err != nil {
		im.problem(binding.where, "it is left out, because %v", err)
		return
	}
	if len(p.Resources) == 0 {
		im.note(binding.where, "it is left out, because it matches none of the requests that its policy does")
		return
	}
	matchOnly := *p.DeepCopy()
	for _, condition := range spec.MatchConditions {
		p.MatchConditions = append(p.MatchConditions, v1alpha1.NamedExpression(condition))
	}
	for _, variable := range spec.Variables {
		p.Variables = append(p.Variables, v1alpha1.NamedExpression(variable))
	}
	for _, v := range spec.Validations {
		p.Validations = append(p.Validations, v1alpha1.PolicyValidation{
			Expression: v.Expression, Message: v.Message, MessageExpression: v.MessageExpression, Reason: ptr.Deref(v.Reason, metav1.StatusReasonInvalid),
		})
	}
	if spec.ParamKind == nil || binding.Spec.ParamRef == nil {
		im.add(p)
		return
	}
	im.addWithParams(p, matchOnly, *spec.ParamKind, binding)
}

func setActions(p *v1alpha1.Policy, actions []admissionv1.ValidationAction) error {
	switch others := sets.List(sets.New(actions...).Delete(admissionv1.Audit)); {
	case len(actions) == 0 || len(others) > 1:
		return fmt.Errorf("its validationActions are %v, and must be Deny, Warn or Audit, or Audit with one of the other two", actions)
	case len(others) == 0:
		p.Action = admissionv1.Audit
	default:
		p.Action, p.Audit = others[0], slices.Contains(actions, admissionv1.Audit)
	}
	return nil
}

var notInLabel = regexp.MustCompile(`[^a-z0-9]+`)

// add makes the entry's name a DNS label that no other has. A name that must be cut gets a hash of the whole, so that it
// is the same in the next import.
func (im *policyImporter) add(p v1alpha1.Policy) {
	const hashLength = 6
	whole := p.Name
	label := strings.Trim(notInLabel.ReplaceAllString(strings.TrimSuffix(whole, static.Suffix), "-"), "-")
	if len(validation.IsDNS1123Label(whole)) > 0 {
		p.Name = label
	}
	taken := func(other v1alpha1.Policy) bool { return other.Name == p.Name }
	for len(p.Name) > validation.DNS1123LabelMaxLength || slices.ContainsFunc(im.Settings.Policies, taken) {
		start := label[:min(len(label), validation.DNS1123LabelMaxLength-hashLength-1)]
		hash := sha256.Sum256([]byte(whole))
		p.Name = fmt.Sprintf("%s-%x", strings.TrimRight(start, "-"), hash[:hashLength/2])
		whole += "."
	}
	im.Settings.Policies = append(im.Settings.Policies, p)
}

// nameOthers reports the objects that are neither policies nor their parameters.
func (im *policyImporter) nameOthers(policies []nativePolicy) {
	paramKinds := sets.New[schema.GroupKind]()
	for _, policy := range policies {
		if kind := policy.Spec.ParamKind; kind != nil {
			paramKinds.Insert(schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind).GroupKind())
		}
	}
	others := sets.New[string]()
	for _, o := range im.objects {
		switch {
		case o.Group == admissionv1.GroupName && belongElsewhere[o.Kind] != "":
			im.problem(o.Where, "it cannot become one of policies; copy it into %s", belongElsewhere[o.Kind])
		case !o.IsPolicy() && !paramKinds.Has(o.GroupKind()) && o.GroupKind() != definitionKind:
			others.Insert(o.Kind)
		}
	}
	if len(others) > 0 {
		im.note("policies", "the objects of these kinds are left out, because no policy has them as parameters: %s", strings.Join(sets.List(others), ", "))
	}
}

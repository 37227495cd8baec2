package render

import (
	"cmp"
	"fmt"
	"strconv"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/nodeselector"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render/static"
)

// projectPolicyName is the name of both policies and of their bindings.
const projectPolicyName = "project-node-selector.clusteradmission.dev" + static.Suffix

var projectPath = specPath.Child("projectNodeSelector")

// projectNodeSelector adds the selector to the static manifests, where the server can load them.
func (r *renderer) projectNodeSelector(_ Plugin, settings *v1alpha1.ProjectNodeSelector) {
	r.checkSelector(projectPath.Child("default"), settings.Default)
	if settings.FailurePolicy != "" {
		oneOf(r, projectPath.Child("failurePolicy"), settings.FailurePolicy, admissionv1.Ignore, admissionv1.Fail)
	}
	if cluster := r.Settings.PodNodeSelector; cluster != nil && labels.Conflicts(cluster.ClusterDefault.Labels(), settings.Default.Labels()) {
		r.invalid(projectPath.Child("default"), settings.Default.Labels().String(),
			"every pod would be refused, because it also gets %s from spec.podNodeSelector.clusterDefault; give a key the same value in both, or set it in one",
			cluster.ClusterDefault.Labels())
	}

	err := cmp.Or(r.Server.require(release.StaticManifestsGate), r.Server.require(release.MutatingPolicyGate))
	if err == nil {
		r.manifests = append(r.manifests, projectManifests(settings.Default.Labels())...)
		return
	}
	if !r.HasTenant {
		r.add(field.Forbidden(projectPath, fmt.Sprintf("as static policies it %v; set spec.tenant, so that the operator can serve it as a webhook", err)))
	}
	r.out.ServedProjectNodeSelector = true
}

// checkServedProjectNodeSelector refuses webhooks that the server would never call.
func (r *renderer) checkServedProjectNodeSelector(enabled sets.Set[string]) {
	for _, plugin := range []string{static.MutatingWebhookPlugin, static.ValidatingWebhookPlugin} {
		if r.out.ServedProjectNodeSelector && !enabled.Has(plugin) {
			r.add(field.Forbidden(projectPath, fmt.Sprintf("on this API server it is served as a webhook, and %s is disabled; move that plugin to spec.enablePlugins", plugin)))
		}
	}
}

// The policies do what package nodeselector does. The mutating one adds the labels that the pod has no value for, and
// the validating one does all the refusing, since only it can give a reason.
const (
	// A patch per label, because the server refuses an apply configuration for an atomic map such as nodeSelector.
	projectPatch = `!variables.parses || variables.pairs.size() == 0 ? [] :
(has(object.spec.nodeSelector) ? [] : [JSONPatch{op: "add", path: "/spec/nodeSelector", value: {}}]) +
variables.pairs.filter(p, !(p[0] in variables.podSelector)).map(p,
  JSONPatch{op: "add", path: "/spec/nodeSelector/" + jsonpatch.escapeKey(p[0]), value: p[1]})`

	// Of two pairs with one key, the last counts.
	projectSatisfied = `!variables.parses || variables.pairs.all(i, p,
  (p[0] in variables.podSelector && variables.podSelector[p[0]] == p[1]) ||
  variables.pairs.exists(j, later, j > i && later[0] == p[0]))`

	projectUnparsable  = "the namespace's annotation " + nodeselector.ProjectAnnotation + " must be key=value labels separated by commas"
	projectUnsatisfied = "the pod's node selector conflicts with its namespace's, or lacks part of it"
)

// projectVariables read the namespace, which the server does not give to match conditions.
func projectVariables(fallback labels.Set) []admissionv1.Variable {
	return []admissionv1.Variable{
		{Name: "annotations", Expression: `has(namespaceObject.metadata.annotations) ? namespaceObject.metadata.annotations : {}`},
		{Name: "selector", Expression: fmt.Sprintf("%q in variables.annotations ? \"\" :\nvariables.annotations[?%q].orValue(%q)",
			nodeselector.NamespaceAnnotation, nodeselector.ProjectAnnotation, fallback.String())},
		{Name: "pairs", Expression: `variables.selector.trim() == "" ? [] :
variables.selector.split(",").map(pair, pair.split("=").map(part, part.trim()))`},
		{Name: "parses", Expression: `variables.pairs.all(p, p.size() == 2 &&
  !format.qualifiedName().validate(p[0]).hasValue() && !format.labelValue().validate(p[1]).hasValue())`},
		{Name: "podSelector", Expression: `has(object.spec.nodeSelector) ? object.spec.nodeSelector : {}`},
	}
}

func projectManifests(fallback labels.Set) []static.Manifest {
	meta := metav1.ObjectMeta{Name: projectPolicyName}
	newPods := &admissionv1.MatchResources{
		NamespaceSelector: &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
			{Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpNotIn, Values: []string{nodeselector.ExemptNamespace}},
		}},
		ResourceRules: []admissionv1.NamedRuleWithOperations{{RuleWithOperations: admissionv1.RuleWithOperations{
			Operations: []admissionv1.OperationType{admissionv1.Create},
			Rule:       admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods"}},
		}}},
	}
	refuseUnless := func(expression, message string) admissionv1.Validation {
		return admissionv1.Validation{
			Expression: expression, Reason: ptr.To(metav1.StatusReasonForbidden),
			Message: message, MessageExpression: strconv.Quote(message+": ") + " + variables.selector",
		}
	}
	return []static.Manifest{
		static.New(projectPath, &admissionv1.MutatingAdmissionPolicy{ObjectMeta: meta, Spec: admissionv1.MutatingAdmissionPolicySpec{
			MatchConstraints:   newPods,
			Variables:          projectVariables(fallback),
			Mutations:          []admissionv1.Mutation{{PatchType: admissionv1.PatchTypeJSONPatch, JSONPatch: &admissionv1.JSONPatch{Expression: projectPatch}}},
			ReinvocationPolicy: admissionv1.NeverReinvocationPolicy,
		}}),
		static.New(projectPath, &admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: meta, Spec: admissionv1.MutatingAdmissionPolicyBindingSpec{
			PolicyName: projectPolicyName,
		}}),
		static.New(projectPath, &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: meta, Spec: admissionv1.ValidatingAdmissionPolicySpec{
			MatchConstraints: newPods,
			Variables:        projectVariables(fallback),
			Validations:      []admissionv1.Validation{refuseUnless("variables.parses", projectUnparsable), refuseUnless(projectSatisfied, projectUnsatisfied)},
		}}),
		static.New(projectPath, &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: meta, Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
			PolicyName: projectPolicyName, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny},
		}}),
	}
}

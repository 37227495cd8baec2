// Package guard builds the ValidatingAdmissionPolicy that refuses a write which would take the mount off a control plane.
//
// The management cluster evaluates it after the operator's webhook has put the mount back, so it matters when that webhook
// does not answer. Its parameters are the ClusterAdmissions in the namespace of the write, so it protects a control plane for
// as long as a resource holds that, whether or not the operator runs.
//
// Every field that an API server would default is filled in, so a policy that is in order costs no write.
package guard

import (
	"fmt"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
)

// Name is that of the policy, of its binding, and of the ClusterRole that owns both.
const Name = "clusteradmission-guard"

// Policy returns the policy for some kinds of control plane, and for an operator that runs as that user.
func Policy(operator string, kinds []*controlplane.Kind) admissionregistrationv1.ValidatingAdmissionPolicySpec {
	return admissionregistrationv1.ValidatingAdmissionPolicySpec{
		ParamKind:        &admissionregistrationv1.ParamKind{APIVersion: v1alpha1.GroupVersion.String(), Kind: "ClusterAdmission"},
		MatchConstraints: writesOf(kinds),
		// With Fail, the loss of our CRD would have every Deployment in the cluster refused.
		FailurePolicy: new(admissionregistrationv1.Ignore),
		MatchConditions: []admissionregistrationv1.MatchCondition{
			// One that was created with its mount has that before the resource's status says so.
			{Name: "held", Expression: fmt.Sprintf("!has(params.metadata.deletionTimestamp) && (%s || oldObject != null && %s)", namedIn("status"), namedIn("spec"))},
			// The old object counts too, since a replace takes the annotation off.
			{Name: "managed", Expression: fmt.Sprintf(
				"![object, oldObject].exists(o, o != null && o.metadata.?annotations[?%q].orValue('') == 'true')", v1alpha1.UnmanagedAnnotation)},
			{Name: "not-the-operator", Expression: fmt.Sprintf("request.options.?fieldManager.orValue('') != %q", controlplane.FieldManager)},
		},
		Variables: append(mountVariables("old", "oldObject", kinds), mountVariables("new", "object", kinds)...),
		Validations: []admissionregistrationv1.Validation{{
			Expression: "(oldObject == null ? " + createdWithMount + " : " + keepsMount + ")" + orUninstalled(operator),
			MessageExpression: fmt.Sprintf(`'this write would take the settings of ClusterAdmission ' + params.metadata.name + ' off the API server. `+
				`The operator puts them back into each write, but has not answered for this one. Try again when the operator runs. `+
				`To write without the settings, first give this ' + request.kind.kind + ' the annotation %s: "true"'`, v1alpha1.UnmanagedAnnotation),
			// Some tools answer the default, Invalid, by deleting the object and creating it again.
			Reason: new(metav1.StatusReasonForbidden),
		}},
	}
}

const (
	// A revision that gives the API server nothing has a record, and adds no flags.
	createdWithMount = `variables.newMounted || !(has(params.status.mountedRevision) && params.status.?mountRecord.orValue('').contains('"added":'))`
	// An undo to another revision has a whole mount, of other settings.
	keepsMount = `variables.newMounted && variables.newRevision == variables.oldRevision || ` +
		`!(variables.oldMounted && variables.oldRecord.contains('"resource":"' + params.metadata.name + '"'))`
)

// namedIn asks whether a part of the resource names the object that is written.
func namedIn(part string) string {
	return fmt.Sprintf("params.?%[1]s.?controlPlane.?name == optional.of(object.metadata.name) && params.%[1]s.controlPlane.?kind.orValue(%[2]q) == request.kind.kind",
		part, v1alpha1.KindDeployment)
}

// orUninstalled ends the policy's effect once the operator's account has lost its role. Every uninstall does that, even OLM v0's,
// which leaves the policy's owner behind. A policy can ask only about a ServiceAccount.
func orUninstalled(operator string) string {
	namespace, name, err := serviceaccount.SplitUsername(operator)
	if err != nil {
		return ""
	}
	return fmt.Sprintf(" || !authorizer.serviceAccount(%q, %q).group(%q).resource('clusteradmissions').subresource('status').check('update').allowed()",
		namespace, name, v1alpha1.GroupVersion.Group)
}

// writesOf leaves out subresources, so scaling and status writes never meet the policy.
func writesOf(kinds []*controlplane.Kind) *admissionregistrationv1.MatchResources {
	match := &admissionregistrationv1.MatchResources{
		NamespaceSelector: &metav1.LabelSelector{}, ObjectSelector: &metav1.LabelSelector{}, MatchPolicy: new(admissionregistrationv1.Equivalent),
	}
	for _, kind := range kinds {
		match.ResourceRules = append(match.ResourceRules, admissionregistrationv1.NamedRuleWithOperations{
			RuleWithOperations: admissionregistrationv1.RuleWithOperations{
				Operations: []admissionregistrationv1.OperationType{admissionregistrationv1.Create, admissionregistrationv1.Update},
				Rule: admissionregistrationv1.Rule{
					APIGroups: []string{kind.GVK.Group}, APIVersions: []string{kind.GVK.Version}, Resources: []string{kind.Resource},
					Scope: new(admissionregistrationv1.NamespacedScope),
				},
			},
		})
	}
	return match
}

// Binding returns the binding that evaluates the policy for each ClusterAdmission in the namespace of the write.
func Binding() admissionregistrationv1.ValidatingAdmissionPolicyBindingSpec {
	return admissionregistrationv1.ValidatingAdmissionPolicyBindingSpec{
		PolicyName:        Name,
		ParamRef:          &admissionregistrationv1.ParamRef{Selector: &metav1.LabelSelector{}, ParameterNotFoundAction: new(admissionregistrationv1.AllowAction)},
		ValidationActions: []admissionregistrationv1.ValidationAction{admissionregistrationv1.Deny},
	}
}

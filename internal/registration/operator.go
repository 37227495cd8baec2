package registration

import (
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/nodeselector"
)

// Operator is where the operator serves its webhooks: at a URL, or else behind a Service.
type Operator struct {
	URL                string
	Namespace, Service string
	CABundle           []byte
}

// ControlPlanes returns the management cluster's webhooks that keep a revision on a control plane as others write it. A
// selector matches an update by the old object too, so only our own are called for. One that is created again has no label
// yet, so every creation is, and the webhooks must fail open. Package guard refuses the writes that they miss.
func (o Operator) ControlPlanes(path string, resources ...schema.GroupVersionResource) []Webhook {
	hook := v1alpha1.TenantWebhook{
		Name:     "control-planes.clusteradmission.dev",
		Type:     v1alpha1.WebhookMutating,
		Endpoint: o.endpoint(path),
	}
	if service := hook.Endpoint.ControlPlaneService; service != nil {
		// The Service is in the cluster that this is registered in, so a reference works.
		hook.Endpoint = v1alpha1.WebhookEndpoint{TenantService: &v1alpha1.TenantService{Namespace: o.Namespace, WebhookService: *service}}
	}
	var rules []admissionregistrationv1.Rule
	for _, r := range resources {
		rules = append(rules, rule(r.Group, r.Version, r.Resource))
	}
	creations, updates := hook, hook
	creations.Name, creations.Operations = "new-"+hook.Name, []admissionregistrationv1.OperationType{admissionregistrationv1.Create}
	updates.Operations = []admissionregistrationv1.OperationType{admissionregistrationv1.Update}
	updates.ObjectSelector = &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: v1alpha1.ResourceLabel, Operator: metav1.LabelSelectorOpExists}}}
	built := []Webhook{Build(updates, o.Namespace, rules, o.CABundle), Build(creations, o.Namespace, rules, o.CABundle)}
	for i := range built {
		// A later webhook may change the image or the flags.
		built[i].ReinvocationPolicy = new(admissionregistrationv1.IfNeededReinvocationPolicy)
		// The first revision of a new control plane is stored as that is created.
		built[i].SideEffects = new(admissionregistrationv1.SideEffectClassNoneOnDryRun)
	}
	return built
}

// Project returns one half of the served project node selector, for a tenant to register.
func (o Operator) Project(half v1alpha1.WebhookType, path string, policy admissionregistrationv1.FailurePolicyType) Webhook {
	return Build(v1alpha1.TenantWebhook{
		Name:          "project-node-selector.clusteradmission.dev",
		Type:          half,
		Operations:    []admissionregistrationv1.OperationType{admissionregistrationv1.Create},
		Endpoint:      o.endpoint(path),
		FailurePolicy: policy,
		NamespaceSelector: &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{
			Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpNotIn, Values: []string{nodeselector.ExemptNamespace},
		}}},
	}, o.Namespace, []admissionregistrationv1.Rule{rule("", "v1", "pods")}, o.CABundle)
}

func (o Operator) endpoint(path string) v1alpha1.WebhookEndpoint {
	if o.URL != "" {
		return v1alpha1.WebhookEndpoint{URL: strings.TrimSuffix(o.URL, "/") + path}
	}
	return v1alpha1.WebhookEndpoint{ControlPlaneService: &v1alpha1.WebhookService{Name: o.Service, Path: path}}
}

package registration

import (
	"fmt"
	"slices"

	"github.com/google/cel-go/cel"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	webhookutil "k8s.io/apiserver/pkg/util/webhook"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/expression"
	"clusteradmission.dev/operator/internal/release"
)

// The reasons of the warnings about webhooks that can lock a cluster out.
const (
	WarningWebhookOnLeases    = "WebhookOnLeases"
	WarningWebhookFailsClosed = "WebhookFailsClosed"
)

// Path returns the field of the i-th webhook.
func Path(i int) *field.Path { return field.NewPath("spec", "tenant", "webhooks").Index(i) }

// Validate returns what any tenant would refuse in the webhooks, and the CRD's schema cannot see.
func Validate(tenant *v1alpha1.TenantSpec) field.ErrorList {
	if tenant == nil {
		return nil
	}
	var errs field.ErrorList
	var budget expression.Budget
	for i, hook := range tenant.Webhooks {
		errs = append(errs, validateWebhook(hook, Path(i), &budget)...)
	}
	return errs
}

// ValidateWebhook is Validate for one webhook.
func ValidateWebhook(hook v1alpha1.TenantWebhook, path *field.Path) field.ErrorList {
	return validateWebhook(hook, path, &expression.Budget{})
}

func validateWebhook(hook v1alpha1.TenantWebhook, path *field.Path, budget *expression.Budget) field.ErrorList {
	var errs field.ErrorList
	if hook.Endpoint.URL != "" {
		errs = append(errs, webhookutil.ValidateWebhookURL(path.Child("endpoint", "url"), hook.Endpoint.URL, true)...)
	}
	if service := clientConfig(hook.Endpoint, "").Service; service != nil {
		errs = append(errs, webhookutil.ValidateWebhookService(path.Child("endpoint", "tenantService"),
			service.Namespace, service.Name, service.Path, *service.Port)...)
	}

	var strict metavalidation.LabelSelectorValidationOptions
	errs = append(errs, metavalidation.ValidateLabelSelector(hook.NamespaceSelector, strict, path.Child("namespaceSelector"))...)
	errs = append(errs, metavalidation.ValidateLabelSelector(hook.ObjectSelector, strict, path.Child("objectSelector"))...)

	for i, condition := range hook.MatchConditions {
		at := path.Child("matchConditions").Index(i)
		for _, message := range validation.IsQualifiedName(condition.Name) {
			errs = append(errs, field.Invalid(at.Child("name"), condition.Name, message))
		}
		// Stored expressions may use every library, so nothing is refused that the newest release takes.
		if err := budget.Scope(release.Newest().Previous()).Compile(expression.Expression{Text: condition.Expression, Returns: cel.BoolType, Stored: true}); err != nil {
			errs = append(errs, field.Invalid(at.Child("expression"), field.OmitValueType{}, err.Error()))
		}
	}
	return errs
}

// Warnings points at the webhooks that can lock the tenant cluster out.
func Warnings(tenant *v1alpha1.TenantSpec) []v1alpha1.Warning {
	if tenant == nil {
		return nil
	}
	var warnings []v1alpha1.Warning
	for i, hook := range tenant.Webhooks {
		if !selects(hook.ObjectSelector, nil) {
			continue // Objects opt in with a label, which the cluster's own do not have.
		}
		warn := func(reason string, at *field.Path, message string) {
			warnings = append(warnings, v1alpha1.Warning{Reason: reason, Field: at.String(), Message: hook.Name + " " + message})
		}
		onSystem := selectsNamespace(hook, metav1.NamespaceSystem)
		if slices.ContainsFunc(hook.Resources, isLease) && (onSystem || selectsNamespace(hook, corev1.NamespaceNodeLease)) {
			warn(WarningWebhookOnLeases, Path(i).Child("resources"), "is called for leases, so when it is slow, controllers lose their "+
				"leadership and nodes their heartbeats, even with failurePolicy Ignore; leave out kube-system and kube-node-lease with a namespaceSelector")
		}
		if locked := locks(hook); hook.FailurePolicy == admissionregistrationv1.Fail && locked != "" {
			warn(WarningWebhookFailsClosed, Path(i).Child("failurePolicy"), "fails closed on "+locked)
		}
	}
	return warnings
}

// locks says what a webhook that fails closed would keep the cluster from repairing, and what to do about it.
func locks(hook v1alpha1.TenantWebhook) string {
	backend := hook.Endpoint.TenantService
	switch {
	case slices.ContainsFunc(hook.Resources, isNode):
		return "nodes, so while it is down, nodes cannot be added or changed; use failurePolicy Ignore"
	case selectsNamespace(hook, metav1.NamespaceSystem):
		return "kube-system, so while it is down, the cluster may be unable to repair itself; " +
			"leave out kube-system with a namespaceSelector, or use failurePolicy Ignore"
	case backend != nil && selectsNamespace(hook, backend.Namespace) && slices.ContainsFunc(hook.Resources, startsBackend):
		return fmt.Sprintf("%[1]s, where its own backend runs, so once that is down it cannot start again; "+
			"leave out %[1]s with a namespaceSelector, or use failurePolicy Ignore", backend.Namespace)
	}
	return ""
}

// startsBackend reports whether the kind is written on the way from a workload to a Service that answers.
func startsBackend(r v1alpha1.WebhookResource) bool {
	return slices.Contains([]string{"Pod", "ReplicaSet.apps", "Endpoints", "EndpointSlice.discovery.k8s.io"}, groupKind(r)) &&
		slices.Contains([]string{"", "binding", "status"}, r.Subresource)
}

func groupKind(r v1alpha1.WebhookResource) string {
	return schema.FromAPIVersionAndKind(r.APIVersion, r.Kind).GroupKind().String()
}

func isNode(r v1alpha1.WebhookResource) bool { return groupKind(r) == "Node" }

func isLease(r v1alpha1.WebhookResource) bool { return groupKind(r) == "Lease.coordination.k8s.io" }

func selectsNamespace(hook v1alpha1.TenantWebhook, name string) bool {
	return selects(hook.NamespaceSelector, labels.Set{corev1.LabelMetadataName: name})
}

func selects(selector *metav1.LabelSelector, set labels.Set) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return selector == nil || err == nil && parsed.Matches(set)
}

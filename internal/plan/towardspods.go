package plan

import (
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/admission"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/explain"
)

// request is a kind of request to a tenant's API server.
type request struct {
	version                     schema.GroupVersion
	kind, resource, subresource string
	operation                   admissionv1.OperationType
}

var newPod = request{corev1.SchemeGroupVersion, "Pod", "pods", "", admissionv1.Create}

// towardsPods are the others that Kubernetes makes by itself, and without which a workload gets no running pod.
var towardsPods = []request{
	{appsv1.SchemeGroupVersion, "ReplicaSet", "replicasets", "", admissionv1.Create},
	{appsv1.SchemeGroupVersion, "ReplicaSet", "replicasets", "", admissionv1.Update},
	{appsv1.SchemeGroupVersion, "ControllerRevision", "controllerrevisions", "", admissionv1.Create},
	{batchv1.SchemeGroupVersion, "Job", "jobs", "", admissionv1.Create},
	{corev1.SchemeGroupVersion, "Pod", "pods", "binding", admissionv1.Create},
	{corev1.SchemeGroupVersion, "Pod", "pods", "status", admissionv1.Update},
}

func (r request) reaches(hook v1alpha1.TenantWebhook) bool {
	return (len(hook.Operations) == 0 || sets.New(hook.Operations...).HasAny(r.operation, admissionv1.OperationAll)) &&
		slices.Contains(hook.Resources, v1alpha1.WebhookResource{APIVersion: r.version.String(), Kind: r.kind, Subresource: r.subresource})
}

// standsBeforePods reports whether one of those meets a new denial, or a webhook that is new or edited.
func standsBeforePods(denials []explain.BoundPolicy, now, next []v1alpha1.TenantWebhook) bool {
	hooks := slices.DeleteFunc(slices.Clone(next), func(hook v1alpha1.TenantWebhook) bool {
		return slices.ContainsFunc(now, func(old v1alpha1.TenantWebhook) bool { return equality.Semantic.DeepEqual(old, hook) })
	})
	return slices.ContainsFunc(towardsPods, func(r request) bool {
		return slices.ContainsFunc(hooks, r.reaches) || slices.ContainsFunc(denials, func(b explain.BoundPolicy) bool {
			return b.TakesIn(r.version.WithResource(r.resource), r.subresource, admission.Operation(r.operation))
		})
	})
}

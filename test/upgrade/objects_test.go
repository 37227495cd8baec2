package upgrade

import (
	"slices"
	"testing"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/localcluster"
)

// The kinds that a recording holds.
var (
	managementKinds = []schema.GroupVersionKind{
		corev1.SchemeGroupVersion.WithKind("Namespace"),
		v1alpha1.GroupVersion.WithKind("AdmissionProfile"),
		v1alpha1.GroupVersion.WithKind("ClusterAdmission"),
		corev1.SchemeGroupVersion.WithKind("ConfigMap"),
		corev1.SchemeGroupVersion.WithKind("Secret"),
		{Group: "kamaji.clastix.io", Version: "v1alpha1", Kind: "TenantControlPlane"},
		appsv1.SchemeGroupVersion.WithKind("Deployment"),
		appsv1.SchemeGroupVersion.WithKind("ReplicaSet"),
		corev1.SchemeGroupVersion.WithKind("Pod"),
		admissionregistrationv1.SchemeGroupVersion.WithKind("ValidatingAdmissionPolicy"),
		admissionregistrationv1.SchemeGroupVersion.WithKind("ValidatingAdmissionPolicyBinding"),
	}
	tenantKinds = []schema.GroupVersionKind{
		corev1.SchemeGroupVersion.WithKind("Namespace"),
		admissionregistrationv1.SchemeGroupVersion.WithKind("MutatingWebhookConfiguration"),
		admissionregistrationv1.SchemeGroupVersion.WithKind("ValidatingWebhookConfiguration"),
		admissionregistrationv1.SchemeGroupVersion.WithKind("ValidatingAdmissionPolicy"),
		admissionregistrationv1.SchemeGroupVersion.WithKind("ValidatingAdmissionPolicyBinding"),
		corev1.SchemeGroupVersion.WithKind("ServiceAccount"),
		appsv1.SchemeGroupVersion.WithKind("Deployment"),
	}
	// Format 1 has no profile revisions.
	profileRevisionKind = v1alpha1.GroupVersion.WithKind("AdmissionProfileRevision")
)

// objects are unstructured, so that today's types neither drop nor add a field of what was stored.
type objects = []*unstructured.Unstructured

// list reads a cluster's objects. It leaves out Kubernetes' own, the operator's guard, and those that hold a key or a working credential: the
// operator's certificate authority and the tenant's kubeconfig.
func list(t *testing.T, c client.Reader, kinds []schema.GroupVersionKind) objects {
	t.Helper()
	system := []string{metav1.NamespaceDefault, metav1.NamespaceSystem, metav1.NamespacePublic, corev1.NamespaceNodeLease, localcluster.OperatorNamespace}
	var all objects
	for _, kind := range kinds {
		found := &unstructured.UnstructuredList{}
		found.SetGroupVersionKind(kind)
		must(t, c.List(t.Context(), found))
		for _, object := range found.Items {
			if !slices.Contains(system, namespaceOf(&object)) && object.GetName() != kubeconfigSecret && object.GetName() != "clusteradmission-guard" {
				all = append(all, &object)
			}
		}
	}
	return all
}

// namespaceOf counts a namespace as being in itself.
func namespaceOf(object *unstructured.Unstructured) string {
	if object.GetKind() == "Namespace" {
		return object.GetName()
	}
	return object.GetNamespace()
}

func as[T any](t *testing.T, object *unstructured.Unstructured) *T {
	t.Helper()
	typed := new(T)
	must(t, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, typed))
	return typed
}

const projectConfiguration = "project.acme.with-tenant.clusteradmission.dev"

// forgetProjectAddress takes from a webhook configuration of the served project node selector what comes from the
// operator's port and its certificate authority, which are new in each run. The URL ends in a secret.
func forgetProjectAddress(t *testing.T, object *unstructured.Unstructured) {
	t.Helper()
	if object.GetName() != projectConfiguration {
		return
	}
	webhooks, _, err := unstructured.NestedSlice(object.Object, "webhooks")
	must(t, err)
	for _, webhook := range webhooks {
		must(t, unstructured.SetNestedStringMap(webhook.(map[string]any), map[string]string{"url": "https://operator.invalid/"}, "clientConfig"))
	}
	must(t, unstructured.SetNestedSlice(object.Object, webhooks, "webhooks"))
}

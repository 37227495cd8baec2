package profile

import (
	"reflect"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render"
)

// tenant takes the kubeconfig from the winner, and joins the two lists: node selectors by namespace, and webhooks by type and name.
func (m *merger) tenant(to, from, own *v1alpha1.TenantSpec) {
	if m.replaces("tenant.kubeconfigSecretRef", from.KubeconfigSecretRef, own.KubeconfigSecretRef) {
		to.KubeconfigSecretRef = from.KubeconfigSecretRef
	}
	joinBy(m, "tenant.namespaceNodeSelectors", &to.NamespaceNodeSelectors, from.NamespaceNodeSelectors, own.NamespaceNodeSelectors,
		func(entry v1alpha1.NamespaceNodeSelector) string { return "selector for " + entry.Namespace })
	joinBy(m, "tenant.webhooks", &to.Webhooks, from.Webhooks, own.Webhooks,
		func(hook v1alpha1.TenantWebhook) string { return string(hook.Type) + " webhook " + hook.Name })
}

func joinBy[T any](m *merger, path string, to *[]T, from, own []T, key func(T) string) {
	identify := func(entry any) (string, string) { return key(entry.(T)), "" } // The lists hold nothing else.
	m.union(render.Plugin{Identify: identify}, path, reflect.ValueOf(to).Elem(), reflect.ValueOf(from), reflect.ValueOf(own))
}

package tenant_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/nodeselector"
	"clusteradmission.dev/operator/test/harness"
)

const (
	selectorKey = nodeselector.NamespaceAnnotation
	projectKey  = nodeselector.ProjectAnnotation
)

type set = map[string]string

func pin(namespace string, labels set) v1alpha1.NamespaceNodeSelector {
	return v1alpha1.NamespaceNodeSelector{Namespace: namespace, NodeSelector: v1alpha1.NodeSelectorOf(labels)}
}

// pinned creates a namespace in the tenant, and gives it env=prod in the spec.
func (f *fixture) pinned() *corev1.Namespace {
	namespace := f.tenant.createNamespace(f.t, f.name("pinned"), nil)
	f.ca.Spec.Tenant.NamespaceNodeSelectors = append(f.ca.Spec.Tenant.NamespaceNodeSelectors, pin(namespace.Name, set{"env": "prod"}))
	return namespace
}

func (f *fixture) annotations(namespace *corev1.Namespace) set {
	harness.Refresh(f.t, f.tenant, namespace)
	return namespace.Annotations
}

func selectorsAreKeptAndTakenBack(t *testing.T, tenant *tenantCluster) {
	f := newFixture(t, tenant)
	own := set{selectorKey: "env=own", "note": "theirs"}
	annotated := tenant.createNamespace(t, f.name("annotated"), own)
	optedOut := tenant.createNamespace(t, f.name("out"), nil)
	unnamed := tenant.createNamespace(t, f.name("unnamed"), own)
	f.ca.Spec.Tenant.NamespaceNodeSelectors = []v1alpha1.NamespaceNodeSelector{
		pin(annotated.Name, set{"env": "prod", "gpu": ""}), pin(optedOut.Name, nil), pin(f.name("later"), set{"env": "dev"}),
	}
	f.create(v1alpha1.ReasonSynced)
	harness.WaitForReason(t, management, f.ca, v1alpha1.ReasonRendered)
	must(t, same(tenant.release, f.ca.Status.Tenant.KubernetesVersion))
	eventually(t, tenant.podGets(t, annotated.Name, set{"env": "prod", "gpu": ""}))
	if value, ok := f.annotations(optedOut)[selectorKey]; !ok || value != "" {
		t.Errorf("the opted-out namespace has %v, want an empty annotation", optedOut.Annotations)
	}

	later := tenant.createNamespace(t, f.name("later"), nil)
	eventually(t, tenant.podGets(t, later.Name, set{"env": "dev"}))
	harness.Update(t, tenant, later, func() { later.Annotations = nil })
	harness.Update(t, tenant, annotated, func() { annotated.Annotations[selectorKey] = "env=drift" })
	eventually(t, func() error { return same("env=dev", f.annotations(later)[selectorKey]) })
	eventually(t, func() error { return same("env=prod,gpu=", f.annotations(annotated)[selectorKey]) })

	f.update(v1alpha1.ReasonSynced, func(s *v1alpha1.ClusterAdmissionSpec) {
		s.Tenant.NamespaceNodeSelectors = s.Tenant.NamespaceNodeSelectors[1:]
	})
	must(t, same(own, f.annotations(annotated)))

	f.delete()
	must(t, same([]set{nil, nil, own}, []set{f.annotations(later), f.annotations(optedOut), f.annotations(unnamed)}))
}

func refusedSelectorsAreNotApplied(t *testing.T, tenant *tenantCluster) {
	f := newFixture(t, tenant)
	namespace := f.pinned()
	f.ca.Spec.PodNodeSelector = &v1alpha1.PodNodeSelector{Allowed: []v1alpha1.NamespaceNodeSelector{pin(namespace.Name, set{"env": "prod"})}}
	f.create(v1alpha1.ReasonSynced)

	writes := f.relay.writes.Load()
	f.update(v1alpha1.ReasonInvalidSpec, func(s *v1alpha1.ClusterAdmissionSpec) { s.Tenant.NamespaceNodeSelectors[0].NodeSelector["env"] = "dev" })
	must(t, same("env=prod", f.annotations(namespace)[selectorKey]))
	must(t, same(writes, f.relay.writes.Load()))
}

func TestTwoResourcesDoNotFightOverANamespace(t *testing.T) {
	first, second := newFixture(t, shared(t)), newFixture(t, shared(t))
	namespace := first.pinned()
	first.create(v1alpha1.ReasonSynced)
	second.ca.Spec.Tenant.NamespaceNodeSelectors = []v1alpha1.NamespaceNodeSelector{pin(namespace.Name, set{"env": "dev"})}
	second.create(v1alpha1.ReasonNamespaceTaken)
	must(t, same("env=prod", first.annotations(namespace)[selectorKey]))

	first.delete()
	second.waitFor(v1alpha1.ReasonSynced)
	must(t, same("env=dev", first.annotations(namespace)[selectorKey]))
}

func TestNamespacesBeyondTheFirstPage(t *testing.T) {
	f := newFixture(t, shared(t))
	var last *corev1.Namespace
	for i := range 110 {
		last = &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprintf("z%s-%03d", f.ca.Namespace, i)}}
		must(t, f.tenant.Create(t.Context(), last))
	}
	f.ca.Spec.Tenant.NamespaceNodeSelectors = []v1alpha1.NamespaceNodeSelector{pin(last.Name, set{"env": "prod"})}
	f.create(v1alpha1.ReasonSynced)
	must(t, same("env=prod", f.annotations(last)[selectorKey]))
	f.delete()
	must(t, same(nil, f.annotations(last)))
}

package controlplane

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// RunsAPIServer tells a control plane from other workloads. A Deployment of Kamaji's is not one, since its
// TenantControlPlane is. Server may still refuse the workload.
func RunsAPIServer(w Workload) bool {
	d, ok := w.(deployment)
	if !ok {
		return true
	}
	kamaji := slices.ContainsFunc(d.object.OwnerReferences, func(owner metav1.OwnerReference) bool {
		return isFrom(owner, TenantControlPlaneGVK.Group, TenantControlPlaneGVK.Kind)
	})
	return !kamaji && slices.ContainsFunc(d.object.Spec.Template.Spec.Containers, func(c corev1.Container) bool {
		return runsAPIServer(&c) || wrapsAPIServer(&c)
	})
}

package admission

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups="",resources=pods,verbs=delete

// deletePod does nothing to a pod that has changed since it was read: it may be ready by now, or its namesake.
func (w *writer) deletePod(ctx context.Context, pod *corev1.Pod) error {
	if err := w.client.Delete(ctx, pod, client.Preconditions{UID: &pod.UID, ResourceVersion: &pod.ResourceVersion}); err != nil {
		return fmt.Errorf("deleting the stuck pod %s: %w", pod.Name, err)
	}
	return nil
}

package rollout

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
)

// Warnings point at what lets a restart drop the Deployment's last replica before the new one has proved itself.
func Warnings(d *appsv1.Deployment, container string) []v1alpha1.Warning {
	var warnings []v1alpha1.Warning
	warn := func(reason, format string, args ...any) {
		warnings = append(warnings, v1alpha1.Warning{Reason: reason, Field: "spec.controlPlane", Message: fmt.Sprintf(format, args...)})
	}
	if dropsLastReplica(d) {
		warn("UnsafeStrategy", "the strategy of Deployment %s stops the last replica before a new one is ready, so every change "+
			"is an outage; use RollingUpdate with maxUnavailable: 0", d.Name)
	}
	if c := controlplane.ContainerNamed(&d.Spec.Template.Spec, container); c != nil && c.ReadinessProbe == nil {
		warn("NoReadinessProbe", "container %s has no readiness probe, so an API server that dies at start still replaces the "+
			"last good replica; add a probe of /readyz", container)
	}
	return warnings
}

func dropsLastReplica(d *appsv1.Deployment) bool {
	if d.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType {
		return true
	}
	update := d.Spec.Strategy.RollingUpdate
	if update == nil {
		return false
	}
	replicas := max(int(ptr.Deref(d.Spec.Replicas, 1)), 1)
	surge, _ := intstr.GetScaledValueFromIntOrPercent(update.MaxSurge, replicas, true)
	unavailable, _ := intstr.GetScaledValueFromIntOrPercent(update.MaxUnavailable, replicas, false)
	if surge == 0 {
		unavailable = max(unavailable, 1)
	}
	return unavailable >= replicas
}

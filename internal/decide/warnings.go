package decide

import (
	"fmt"
	"slices"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
)

const maxWarnings = 50

// warnings takes a plan and a step that may each be nil.
func (s Snapshot) warnings(plan *Plan, st *step, status *v1alpha1.ClusterAdmissionStatus) (warnings []v1alpha1.Warning) {
	warn := func(reason, field, format string, args ...any) {
		warnings = append(warnings, v1alpha1.Warning{Reason: reason, Field: field, Message: fmt.Sprintf(format, args...)})
	}
	if st != nil && st.unplaced != nil {
		warn("RevisionNotKept", "spec.controlPlane", "revision %s cannot be kept on %s: %v", st.Mounted, s.ref(), st.unplaced)
	}
	if st != nil && st.Unloadable != nil {
		warn("RevisionUnloadable", "spec.controlPlane", "the API server as it now is cannot run revision %s: %v", st.Mounted, st.Unloadable)
	}
	if plan == nil {
		return warnings
	}
	if tenant := status.Tenant; tenant != nil && tenant.KubernetesVersion != "" && tenant.KubernetesVersion != status.KubernetesVersion {
		warn("TenantVersionMismatch", "spec.tenant.kubeconfigSecretRef", "the tenant reports Kubernetes %s, and the settings are rendered for %s; "+
			"unless it is being upgraded, check the kubeconfig and spec.kubernetesVersion", tenant.KubernetesVersion, status.KubernetesVersion)
	}
	if paused := s.paused(); paused != "" {
		warn("ControlPlanePaused", "spec.controlPlane", "%s", paused)
	}
	if s.Replicas != nil {
		if s.Replicas.Unsafe != "" {
			warn("UnsafeStrategy", "spec.controlPlane", "%s", s.Replicas.Unsafe)
		}
		if c := controlplane.ContainerNamed(s.Replicas.Template, plan.Mount.Container); c != nil && c.ReadinessProbe == nil {
			warn("NoReadinessProbe", "spec.controlPlane", "container %s has no readiness probe, so an API server that dies at start still "+
				"replaces the last good replica; add a probe of /readyz", c.Name)
		}
	}
	warnings = slices.Concat(warnings, s.impactWarnings(status.Impact), plan.Warnings)
	if more := len(warnings) - maxWarnings; more > 0 {
		warnings = warnings[:maxWarnings]
		warn("MoreWarnings", "", "there are %d more; `kubectl admission render` prints them all", more)
	}
	return warnings
}

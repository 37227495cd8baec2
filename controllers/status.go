package controllers

import (
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/rollout"
)

const maxWarnings = 50

// writeStatus sets every field of the status but the tenant controller's. It is pure.
func (p *pass) writeStatus(status *v1alpha1.ClusterAdmissionStatus) {
	status.ObservedGeneration = p.Resource.Generation
	if wanted := p.Wanted; wanted != nil {
		status.KubernetesVersion, status.ConfigAPIVersion = wanted.Release.String(), wanted.ConfigAPIVersion
		status.Revision, status.ConfigMap = wanted.Revision.ID, wanted.Revision.Name()
		status.Flags, status.EnabledPlugins = wanted.Flags, wanted.EnabledPlugins
		status.Profiles = wanted.Profiles
	}
	if p.refusedOwn != "" {
		// If a profile is what gets mended, that change must reach all the tenants that it stalled as a wave.
		inputs := ptr.Deref(status.Inputs, v1alpha1.Inputs{})
		inputs.Own = p.refusedOwn
		status.Inputs = &inputs
	}
	if p.took() {
		status.Inputs = &p.Wanted.Inputs
		status.ServedProjectNodeSelector = p.served(status.ServedProjectNodeSelector)
	}
	if step := p.step; step != nil && (step.Mounted != "" || len(step.History) > 0 || status.ControlPlane != nil) {
		status.ControlPlane = new(p.Workload.Ref())
		status.MountedRevision, status.ReadyRevision, status.History = step.Mounted, step.Ready, step.History
		// The last record stays after a rollback to the owner's configuration, until that has been written.
		if step.Workload != nil && p.contested == "" && (step.Mounted != "" || p.stored.GetAnnotations()[v1alpha1.MountAnnotation] == "") {
			status.MountRecord = step.Workload.Object().GetAnnotations()[v1alpha1.MountAnnotation]
		}
	}
	if p.took() || p.step != nil && p.Wanted == nil {
		status.HandledRetry = p.Resource.Annotations[v1alpha1.RetryAnnotation]
	}
	if p.refusedWrite != nil {
		// The status went ahead of a write that then did not happen.
		status.Inputs, status.HandledRetry, status.MountRecord = p.found.Inputs, p.found.HandledRetry, p.found.MountRecord
		status.ServedProjectNodeSelector = p.found.ServedProjectNodeSelector
	}
	if !p.Resource.Spec.Suspend {
		status.Warnings = p.warnings(status)
	}
	setConditions(&status.Conditions, p.Resource.Generation, p.state(status))
}

// served is the project node selector that the operator must answer for. It follows the mounted revision, and stays
// until a static form that replaces it is in force.
func (p *pass) served(before *v1alpha1.ProjectNodeSelector) *v1alpha1.ProjectNodeSelector {
	wanted := p.Wanted
	switch {
	case wanted.Revision.Standalone:
		return wanted.ServedProjectNodeSelector
	case p.step == nil || p.step.Mounted != wanted.Revision.ID:
		return before
	case before != nil && wanted.Revision.Contents.HasStaticProjectNodeSelector() && p.step.Ready != wanted.Revision.ID:
		return wanted.Settings.ProjectNodeSelector
	}
	return wanted.ServedProjectNodeSelector
}

func (p *pass) warnings(status *v1alpha1.ClusterAdmissionStatus) []v1alpha1.Warning {
	var warnings []v1alpha1.Warning
	warn := func(reason, field, format string, args ...any) {
		warnings = append(warnings, v1alpha1.Warning{Reason: reason, Field: field, Message: fmt.Sprintf(format, args...)})
	}
	if p.step != nil && p.step.Unplaced != nil {
		warn("RevisionNotKept", "spec.controlPlane", "revision %s cannot be kept on %s: %v", p.step.Mounted, p.Workload.Ref(), p.step.Unplaced)
	}
	if p.step != nil && p.step.Unloadable != nil {
		warn("RevisionUnloadable", "spec.controlPlane", "the API server as it now is cannot run revision %s: %v", p.step.Mounted, p.step.Unloadable)
	}
	if p.Wanted == nil {
		return warnings
	}
	if tenant := status.Tenant; tenant != nil && tenant.KubernetesVersion != "" && tenant.KubernetesVersion != status.KubernetesVersion {
		warn("TenantVersionMismatch", "spec.tenant.kubeconfigSecretRef", "the tenant reports Kubernetes %s, and the settings are rendered for %s; "+
			"unless it is being upgraded, check the kubeconfig and spec.kubernetesVersion", tenant.KubernetesVersion, status.KubernetesVersion)
	}
	if p.Deployment != nil {
		warnings = append(warnings, rollout.Warnings(p.Deployment, p.Wanted.Mount.Container)...)
	}
	warnings = append(warnings, p.Wanted.Warnings...)
	if more := len(warnings) - maxWarnings; more > 0 {
		warnings = warnings[:maxWarnings]
		warn("MoreWarnings", "", "there are %d more; `kubectl admission render` prints them all", more)
	}
	return warnings
}

func (p *pass) state(status *v1alpha1.ClusterAdmissionStatus) state {
	s := p.controlPlaneState()
	if !s.ready() || p.Resource.Spec.Tenant == nil {
		return s
	}
	switch synced := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionTenantSynced); {
	case synced == nil || synced.ObservedGeneration != p.Resource.Generation:
		return state{v1alpha1.ReasonTenantNotSynced, "waiting for spec.tenant to be applied to the tenant cluster"}
	case synced.Status != metav1.ConditionTrue:
		return state{v1alpha1.ReasonTenantNotSynced, synced.Message}
	}
	return s
}

func (p *pass) controlPlaneState() state {
	switch {
	case p.Resource.Spec.Suspend:
		return state{v1alpha1.ReasonSuspended, "spec.suspend is set, so the operator neither touches nor checks the control plane"}
	case p.contested != "":
		return state{v1alpha1.ReasonContested, p.contested}
	case p.refusal != nil:
		return *p.refusal
	case apierrors.IsInvalid(p.refusedWrite):
		return state{v1alpha1.ReasonRejected, p.refusedWrite.Error()}
	case p.refusedWrite != nil:
		return state{v1alpha1.ReasonWriteRefused, p.refusedWrite.Error()}
	case p.queued != "":
		return state{v1alpha1.ReasonQueued, fmt.Sprintf("revision %s is %s", p.Wanted.Revision.ID, p.queued)}
	case p.Wanted.Revision.Standalone:
		return state{v1alpha1.ReasonRendered, fmt.Sprintf("mount ConfigMap %s at %s, and pass status.flags to the API server",
			p.Wanted.Revision.Name(), p.Wanted.Revision.Dir)}
	case p.step.HasFailed(p.Wanted.Revision.ID):
		return failureState(p.step)
	}
	return rolloutState(p.step)
}

func failureState(step *rollout.Step) state {
	failed := step.Last()
	retry := fmt.Sprintf("Change the settings, or the annotation %s to try again", v1alpha1.RetryAnnotation)
	cause := strings.TrimSuffix(failed.Message, ".")
	switch {
	case failed.Result == v1alpha1.ResultRolledBack && step.Mounted == "":
		return state{v1alpha1.ReasonRolledBack, fmt.Sprintf("revision %s was rolled back to the control plane's own configuration: %s. %s", failed.Revision, cause, retry)}
	case failed.Result == v1alpha1.ResultRolledBack:
		return state{v1alpha1.ReasonRolledBack, fmt.Sprintf("revision %s was rolled back to %s: %s. %s", failed.Revision, step.Mounted, cause, retry)}
	case step.NoWayBack != nil:
		return state{v1alpha1.ReasonRolloutFailed, fmt.Sprintf("revision %s failed: %s. It stays mounted, since %v. Change the settings or the image", failed.Revision, cause, step.NoWayBack)}
	}
	return state{v1alpha1.ReasonRolloutFailed, fmt.Sprintf("revision %s failed, and stays mounted as spec.rollout.onFailure asks: %s. Change the settings", failed.Revision, cause)}
}

func rolloutState(step *rollout.Step) state {
	s := state{message: fmt.Sprintf("revision %s: %s", step.Mounted, step.Message)}
	switch {
	case step.State == rollout.InForce:
		s.reason = v1alpha1.ReasonInForce
	case step.State == rollout.Asleep:
		s.reason = v1alpha1.ReasonScaledToZero
	case step.State == rollout.Blocked && step.Underway() || step.State == rollout.Paused:
		s.reason = v1alpha1.ReasonWaiting
	case step.Underway():
		s.reason = v1alpha1.ReasonRollingOut
	default:
		s.reason = v1alpha1.ReasonUnavailable
	}
	return s
}

package decide

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/rollout"
)

// statusFormat marks a status that Next has made.
const statusFormat = 3

// UpgradeStatus fills in the fields that an older status lacks.
func UpgradeStatus(ca *v1alpha1.ClusterAdmission) {
	status := &ca.Status
	if status.Format < 2 {
		readReason(ca)
	}
	if status.Format >= statusFormat {
		return
	}
	status.Asleep, status.Stuck = status.ScaledToZero, status.SpecRefused || status.WriteRefused || status.Conflict != nil
	if progress := rollout.ProgressOf(status); status.Inputs != nil {
		status.Inputs.InForce = meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionReady)
		// A tenant kept what a wave gave it, even if that was rolled back.
		if progress.TakenOff() {
			status.Inputs.Profiles = undoWaves(status.Inputs.Profiles, status.History, status.MountedRevision)
		}
	}
}

// readReason is for format 1, which kept state in the reason of its Ready condition. Its list of reasons never grows.
func readReason(ca *v1alpha1.ClusterAdmission) {
	status := &ca.Status
	switch ready := condition.Ready(status.Conditions); ready.Reason {
	case v1alpha1.ReasonInvalidSpec, v1alpha1.ReasonUnknownVersion, v1alpha1.ReasonExistingConfig,
		v1alpha1.ReasonUnsupportedControlPlane, v1alpha1.ReasonControlPlaneNotFound, v1alpha1.ReasonControlPlaneTaken:
		status.SpecRefused = true
	case v1alpha1.ReasonWriteRefused, v1alpha1.ReasonRejected:
		status.WriteRefused = true
	case v1alpha1.ReasonScaledToZero:
		status.ScaledToZero = true
	case v1alpha1.ReasonRollingOut, v1alpha1.ReasonWaiting, v1alpha1.ReasonQueued, v1alpha1.ReasonSecretNotFound:
		if status.SlotExpiryTime == nil {
			status.SlotExpiryTime = rollout.ProgressOf(status).SlotExpiry(rollout.PolicyOf(ca.Spec.Rollout))
		}
	case v1alpha1.ReasonContested:
		if writer, _, _ := strings.Cut(ready.Message, conflictText); status.Conflict == nil {
			status.Conflict = &v1alpha1.Conflict{Writer: writer}
		}
	}
}

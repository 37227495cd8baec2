package controllers

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// maxMessage stays well below the 32768 characters that the schema of a condition allows.
const maxMessage = 8192

// state is where a resource stands: the reason and the message of its Ready condition.
type state struct{ reason, message string }

func (s state) ready() bool {
	return s.reason == v1alpha1.ReasonInForce || s.reason == v1alpha1.ReasonRendered
}

// stalled reports whether only an edit can help.
func (s state) stalled() bool {
	return slices.Contains([]string{
		v1alpha1.ReasonInvalidSpec, v1alpha1.ReasonUnknownVersion, v1alpha1.ReasonExistingConfig, v1alpha1.ReasonUnsupportedControlPlane,
		v1alpha1.ReasonControlPlaneTaken, v1alpha1.ReasonNameTaken, v1alpha1.ReasonRolledBack, v1alpha1.ReasonRolloutFailed,
		v1alpha1.ReasonContested, v1alpha1.ReasonRejected, v1alpha1.ReasonHalted,
	}, s.reason)
}

// setConditions follows kstatus: Reconciling and Stalled are there only while they are true.
func setConditions(conditions *[]metav1.Condition, generation int64, s state) {
	set := func(kind string, holds bool) {
		condition := metav1.Condition{
			Type: kind, Status: metav1.ConditionFalse, ObservedGeneration: generation, Reason: s.reason, Message: truncate(s.message, maxMessage),
		}
		if holds {
			condition.Status = metav1.ConditionTrue
		}
		if holds || kind == v1alpha1.ConditionReady {
			meta.SetStatusCondition(conditions, condition)
		} else {
			meta.RemoveStatusCondition(conditions, kind)
		}
	}
	set(v1alpha1.ConditionReady, s.ready())
	set(v1alpha1.ConditionStalled, s.stalled())
	set(v1alpha1.ConditionReconciling, !s.ready() && !s.stalled() && s.reason != v1alpha1.ReasonSuspended && s.reason != v1alpha1.ReasonPaused)
}

// readyCondition is Unknown, with no reason, before the first pass.
func readyCondition(conditions []metav1.Condition) metav1.Condition {
	if ready := meta.FindStatusCondition(conditions, v1alpha1.ConditionReady); ready != nil {
		return *ready
	}
	return metav1.Condition{Status: metav1.ConditionUnknown}
}

func stateOf(conditions []metav1.Condition) state {
	ready := readyCondition(conditions)
	return state{ready.Reason, ready.Message}
}

func truncate(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len("...")], "") + "..."
}

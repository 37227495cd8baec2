// Package condition writes the conditions of resources and profiles. A reason is output: nothing reads it back as state.
package condition

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

const (
	// maxMessage stays well below the 32768 characters that the schema of a condition allows.
	maxMessage = 8192
	// maxEventNote is the server's limit.
	maxEventNote = 1024
)

// State is where a resource stands: the reason and the message of its Ready condition.
type State struct{ Reason, Message string }

// Statef makes one.
func Statef(reason, format string, args ...any) State {
	return State{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Ready reports whether all is as it was asked for.
func (s State) Ready() bool {
	return s.Reason == v1alpha1.ReasonInForce || s.Reason == v1alpha1.ReasonRendered
}

// Stalled reports whether only an edit can help.
func (s State) Stalled() bool {
	return slices.Contains([]string{
		v1alpha1.ReasonInvalidSpec, v1alpha1.ReasonUnknownVersion, v1alpha1.ReasonExistingConfig, v1alpha1.ReasonUnsupportedControlPlane,
		v1alpha1.ReasonControlPlaneTaken, v1alpha1.ReasonNameTaken, v1alpha1.ReasonRolledBack, v1alpha1.ReasonRolloutFailed,
		v1alpha1.ReasonContested, v1alpha1.ReasonRejected, v1alpha1.ReasonHalted, v1alpha1.ReasonReverted,
	}, s.Reason)
}

// Set follows kstatus: Reconciling and Stalled are there only while they are true.
func Set(conditions *[]metav1.Condition, generation int64, s State, now time.Time) {
	set := func(kind string, isTrue bool) {
		condition := metav1.Condition{
			Type: kind, Status: metav1.ConditionFalse, ObservedGeneration: generation, Reason: s.Reason, Message: truncate(s.Message, maxMessage),
			LastTransitionTime: metav1.NewTime(now).Rfc3339Copy(),
		}
		if isTrue {
			condition.Status = metav1.ConditionTrue
		}
		if isTrue || kind == v1alpha1.ConditionReady {
			meta.SetStatusCondition(conditions, condition)
		} else {
			meta.RemoveStatusCondition(conditions, kind)
		}
	}
	set(v1alpha1.ConditionReady, s.Ready())
	set(v1alpha1.ConditionStalled, s.Stalled())
	onPurpose := s.Reason == v1alpha1.ReasonSuspended || s.Reason == v1alpha1.ReasonPaused || s.Reason == v1alpha1.ReasonPinned
	set(v1alpha1.ConditionReconciling, !s.Ready() && !s.Stalled() && !onPurpose)
}

// Ready is Unknown, with no reason, before the first reconcile.
func Ready(conditions []metav1.Condition) metav1.Condition {
	if ready := meta.FindStatusCondition(conditions, v1alpha1.ConditionReady); ready != nil {
		return *ready
	}
	return metav1.Condition{Status: metav1.ConditionUnknown}
}

// Changed reports whether the Ready condition has news: another reason, or another message while it is stalled.
func Changed(before, after []metav1.Condition) bool {
	was, is := Ready(before), Ready(after)
	return is.Reason != was.Reason || Stalled(after) && is.Message != was.Message
}

// Event returns the type, reason and note of the event that tells of the Ready condition.
func Event(conditions []metav1.Condition) (eventType, reason, note string) {
	ready := Ready(conditions)
	eventType = corev1.EventTypeNormal
	if Stalled(conditions) || slices.Contains([]string{
		v1alpha1.ReasonWriteRefused, v1alpha1.ReasonUnavailable, v1alpha1.ReasonWouldBreakWorkloads, v1alpha1.ReasonWorkloadsUnknown,
	}, ready.Reason) {
		eventType = corev1.EventTypeWarning
	}
	return eventType, ready.Reason, truncate(ready.Message, maxEventNote)
}

// Stalled reports whether only an edit can help.
func Stalled(conditions []metav1.Condition) bool {
	return meta.IsStatusConditionTrue(conditions, v1alpha1.ConditionStalled)
}

func truncate(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len("...")], "") + "..."
}

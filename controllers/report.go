package controllers

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/rollout"
)

// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// maxEventNote is the server's limit.
const maxEventNote = 1024

// report writes the status if it has changed, and tells of the change in an event and in the metrics.
func (r *admissionReconciler) report(ctx context.Context, p *pass) error {
	before := p.Resource.Status
	if err := updateStatus(ctx, r.resources, r.live, p.Resource, p.writeStatus); err != nil {
		return err
	}
	after := &p.Resource.Status

	ready := readyCondition(after)
	s := state{ready.Reason, ready.Message}
	if s.reason != readyReason(&before) || after.Revision != before.Revision || s.stalled() && s.message != readyCondition(&before).Message {
		kind := corev1.EventTypeNormal
		if s.stalled() || slices.Contains([]string{v1alpha1.ReasonWriteRefused, v1alpha1.ReasonUnavailable}, s.reason) {
			kind = corev1.EventTypeWarning
		}
		r.recorder.Eventf(p.Resource, nil, kind, s.reason, "Reconcile", "%s", truncate(s.message, maxEventNote))
	}
	for _, ended := range rollout.Ended(before.History, after.History) {
		r.metrics.rolloutEnded(ended, p.Now)
	}
	return nil
}

func (r *admissionReconciler) event(ca *v1alpha1.ClusterAdmission, reason, action, note string) {
	r.recorder.Eventf(ca, nil, corev1.EventTypeNormal, reason, action, "%s", note)
}

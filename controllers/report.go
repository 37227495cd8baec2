package controllers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/events"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/rollout"
)

// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// maxEventNote is the server's limit.
const maxEventNote = 1024

// report writes the status if it has changed, and tells of the change in an event and in the metrics.
func (r *admissionReconciler) report(ctx context.Context, p *pass) error {
	before := p.Resource.Status
	if err := kube.UpdateStatus(ctx, r.resources, r.live, p.Resource, p.writeStatus); err != nil {
		return err
	}
	after := &p.Resource.Status

	was, is := stateOf(before.Conditions), stateOf(after.Conditions)
	if is.reason != was.reason || after.Revision != before.Revision || is.stalled() && is != was {
		announce(r.recorder, p.Resource, is)
	}
	for _, ended := range rollout.Ended(before.History, after.History) {
		r.metrics.rolloutEnded(ended, p.Now)
	}
	return nil
}

// announce tells of a new state in an event.
func announce(recorder events.EventRecorder, object runtime.Object, s state) {
	kind := corev1.EventTypeNormal
	if s.stalled() || s.reason == v1alpha1.ReasonWriteRefused || s.reason == v1alpha1.ReasonUnavailable {
		kind = corev1.EventTypeWarning
	}
	recorder.Eventf(object, nil, kind, s.reason, "Reconcile", "%s", truncate(s.message, maxEventNote))
}

func (r *admissionReconciler) event(ca *v1alpha1.ClusterAdmission, reason, action, note string) {
	r.recorder.Eventf(ca, nil, corev1.EventTypeNormal, reason, action, "%s", note)
}

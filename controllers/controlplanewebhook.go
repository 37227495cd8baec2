package controllers

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/webhook"
)

// controlPlaneWebhook reads what the reconciler reads, the same way.
func (r *admissionReconciler) controlPlaneWebhook() *admission.Webhook {
	return &admission.Webhook{Handler: &webhook.ControlPlane{
		Cache: r.client, Live: r.live, PlanInput: r.planInput,
		Revision: func(ctx context.Context, ca *v1alpha1.ClusterAdmission, id string) (plan.Revision, bool, error) {
			return readRevision(ctx, r.live, ca, id)
		},
	}}
}

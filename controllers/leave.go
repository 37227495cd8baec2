package controllers

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/snapshot"
)

// +kubebuilder:rbac:groups="",resources=namespaces,verbs=get;list;watch

var namespaceGVK = corev1.SchemeGroupVersion.WithKind("Namespace")

// finalize lets go of a deleted resource's control plane. Its revisions are pruned once the resource is gone.
func (r *admissionReconciler) finalize(ctx context.Context, ca *v1alpha1.ClusterAdmission) error {
	if !controllerutil.ContainsFinalizer(ca, v1alpha1.Finalizer) {
		return nil
	}
	namespace := snapshot.Metadata(namespaceGVK)
	if err := r.live.Get(ctx, client.ObjectKey{Name: ca.Namespace}, namespace); err != nil {
		return fmt.Errorf("reading the namespace: %w", err)
	}
	// The control plane goes with its namespace, and a write that failed would hold that up.
	if namespace.DeletionTimestamp == nil {
		if err := r.restore(ctx, ca); isRefusal(err) {
			return errors.Join(err, kube.UpdateStatus(ctx, r.resources, r.live, ca, func(status *v1alpha1.ClusterAdmissionStatus) {
				setConditions(&status.Conditions, ca.Generation, state{v1alpha1.ReasonRestoring, err.Error() + "; set deletionPolicy: Keep to let go without restoring"})
			}))
		} else if err != nil {
			return err
		}
	}
	return client.IgnoreNotFound(kube.PatchFinalizer(ctx, r.resources, ca, v1alpha1.Finalizer, false))
}

// leave lets go of the control plane that the resource named before, and forgets its rollouts.
func (r *admissionReconciler) leave(ctx context.Context, p *pass) error {
	ca := p.Resource
	if err := r.restore(ctx, ca); isRefusal(err) {
		p.refusedWrite = err
		return nil
	} else if err != nil {
		return err
	}
	if err := kube.PatchFinalizer(ctx, r.resources, ca, v1alpha1.Finalizer, ca.Spec.ControlPlane != nil); err != nil {
		return err
	}
	return kube.UpdateStatus(ctx, r.resources, r.live, ca, func(status *v1alpha1.ClusterAdmissionStatus) {
		status.ControlPlane, status.MountedRevision, status.ReadyRevision, status.MountRecord, status.History = nil, "", "", "", nil
	})
}

// restore gives the control plane that a resource holds its own configuration back, unless it is to be kept as it is.
func (r *admissionReconciler) restore(ctx context.Context, ca *v1alpha1.ClusterAdmission) error {
	refs := controlPlanesOf(ca)
	if len(refs) == 0 {
		return nil
	}
	keep, err := snapshot.KeepOnDelete(ctx, r.live, ca)
	if err != nil || ca.Spec.Suspend {
		return err
	}
	workload, err := r.readWorkload(ctx, ca.Namespace, refs[0])
	if err != nil || workload == nil {
		return err
	}
	stored := recall(ca, workload)
	if record, _ := controlplane.RecordOf(workload.Object()); keep || record.Resource != ca.Name {
		return r.handBack(ctx, stored, nil)
	}
	if err := r.write(ctx, stored, workload.Unmount().Object()); err != nil && !apierrors.IsNotFound(err) {
		return err
	}
	r.event(ca, "Restored", "Unmount", fmt.Sprintf("%s has its own admission configuration again", refs[0]))
	return nil
}

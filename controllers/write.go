package controllers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/snapshot"
)

var errStripped = errors.New("a mutating webhook of the management cluster took the revision out again")

// write turns a control plane from what it is into what it should be, and leaves its fields with their managers.
func (r *admissionReconciler) write(ctx context.Context, from, to controlplane.Object) error {
	restarts := !controlplane.SameSpec(from, to)
	if !restarts && maps.Equal(from.GetLabels(), to.GetLabels()) && maps.Equal(from.GetAnnotations(), to.GetAnnotations()) {
		// The operator may have died between the two writes.
		return r.handBack(ctx, from, nil)
	}

	patch, err := patchBetween(from, to)
	if err != nil {
		return fmt.Errorf("working out the patch of %s: %w", to.GetName(), err)
	}
	written := metadataFor(to)
	if err := r.client.Patch(ctx, written, patch); err != nil {
		return fmt.Errorf("writing the control plane %s: %w", to.GetName(), err)
	}
	if restarts && written.GetGeneration() == from.GetGeneration() {
		return fmt.Errorf("writing the control plane %s: %w", to.GetName(), errStripped)
	}
	if err := r.handBack(ctx, from, written); err != nil {
		// The mount itself has succeeded, so this must not read as its refusal.
		return errors.New(err.Error())
	}
	return nil
}

// patchBetween returns a patch that applies only while the control plane is still as it was read.
func patchBetween(from, to controlplane.Object) (client.Patch, error) {
	patch := client.MergeFromWithOptions(from, client.MergeFromWithOptimisticLock{})
	before, isDeployment := from.(*appsv1.Deployment)
	if after, ok := to.(*appsv1.Deployment); ok && isDeployment {
		patch, to = client.StrategicMergeFrom(controlplane.Edited(before), client.MergeFromWithOptimisticLock{}), controlplane.Edited(after)
	}
	data, err := patch.Data(to)
	return client.RawPatch(patch.Type(), data), err
}

// handBackRetry outlasts the burst of status writes with which the Deployment controller answers a new template.
var handBackRetry = wait.Backoff{Steps: 12, Duration: 5 * time.Millisecond, Factor: 1.4, Jitter: 0.5}

// handBack must be a write of its own: the server works out managedFields from the fields that a write changes.
// Object is the control plane as it was read, and current is what our write has since made of it, if there was one.
func (r *admissionReconciler) handBack(ctx context.Context, object controlplane.Object, current *metav1.PartialObjectMetadata) error {
	var before []metav1.ManagedFieldsEntry
	now := object.GetManagedFields()
	if current != nil {
		before, now = now, current.ManagedFields
	}
	if !controlplane.Borrowed(now) {
		return nil
	}
	err := retry.RetryOnConflict(handBackRetry, func() (err error) {
		defer func() { current = nil }()
		if current == nil {
			if current, err = r.liveMetadata(ctx, object); err != nil || !controlplane.Borrowed(current.ManagedFields) {
				return err
			}
		}
		handed := metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{ResourceVersion: current.ResourceVersion}}
		if handed.ManagedFields, err = controlplane.HandBack(before, current.ManagedFields); err != nil {
			return err
		}
		patch, err := json.Marshal(handed)
		if err != nil {
			return err
		}
		return r.client.Patch(ctx, metadataFor(object), client.RawPatch(types.MergePatchType, patch))
	})
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("handing the fields of %s back to their managers: %w", object.GetName(), err)
	}
	return nil
}

func (r *admissionReconciler) liveMetadata(ctx context.Context, object controlplane.Object) (*metav1.PartialObjectMetadata, error) {
	live := metadataFor(object)
	if err := r.live.Get(ctx, client.ObjectKeyFromObject(object), live); err != nil {
		return nil, fmt.Errorf("reading the managers of %s: %w", object.GetName(), err)
	}
	return live, nil
}

func metadataFor(object controlplane.Object) *metav1.PartialObjectMetadata {
	metadata := snapshot.Metadata(controlplane.TenantControlPlaneGVK)
	if _, ok := object.(*appsv1.Deployment); ok {
		metadata = snapshot.Metadata(deploymentGVK)
	}
	metadata.Namespace, metadata.Name = object.GetNamespace(), object.GetName()
	return metadata
}

// isRefusal tells an answer that the user must hear of, such as a quota or a policy, from a passing failure.
func isRefusal(err error) bool {
	return apierrors.IsInvalid(err) || apierrors.IsForbidden(err) || apierrors.IsBadRequest(err) ||
		apierrors.IsRequestEntityTooLargeError(err) || apierrors.IsInternalError(err) || errors.Is(err, errStripped)
}

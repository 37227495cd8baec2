package controllers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/rollout"
)

var errStripped = errors.New("a mutating webhook of the management cluster took the revision out again")

// mount makes the control plane what the pass's step says. If the write is refused, no rollout has begun, and the pass
// goes back to the step before.
func (r *admissionReconciler) mount(ctx context.Context, p *pass, before rollout.Step) error {
	status := &p.Resource.Status
	changes := p.step.Mounted != status.MountedRevision || p.began
	repairs := !changes && !controlplane.SameSpec(p.stored, p.step.Workload.Object())
	if repairs && !r.mayRepair(p) {
		return nil
	}
	// The status goes first. Whenever the operator dies, it then knows of every rollout that it began and every revision
	// that failed. After a refused write, though, that would make each retry flap.
	retrying := p.began && slices.Contains([]string{v1alpha1.ReasonWriteRefused, v1alpha1.ReasonRejected}, readyReason(status)) &&
		status.Revision == p.step.Mounted && status.ControlPlane != nil
	if changes && !retrying {
		if err := r.report(ctx, p); err != nil {
			return err
		}
	}

	if changes {
		// Before the write: if that meets a conflict, the next pass makes it as a repair, which must not be refused.
		r.scratch.setContest(p.key(), rollout.Contest{})
	}
	err := r.write(ctx, p.stored, p.step.Workload.Object())
	switch {
	case isRefusal(err):
		p.step, p.began, p.refusedWrite = &before, false, err
	case err != nil:
		return err
	case repairs:
		r.scratch.setContest(p.key(), r.scratch.contest(p.key()).Repaired(controlplane.Fingerprint(p.Workload), p.Now))
		// With another revision on it, this was only the second half of a change whose write had met a conflict.
		if record, _ := controlplane.RecordOf(p.Workload.Object()); record.Revision == p.step.Mounted {
			r.event(p.Resource, "Repaired", "Mount", fmt.Sprintf("%s was changed, and has revision %s again", p.Workload.Ref(), record.Revision))
		}
	}
	return nil
}

// mayRepair stops the operator from restarting an API server in turns with another controller. Once it has given up,
// the condition remembers that until the spec changes or the user asks for a retry.
func (r *admissionReconciler) mayRepair(p *pass) bool {
	ready := readyCondition(&p.Resource.Status)
	gaveUp := ready.Reason == v1alpha1.ReasonContested
	if p.Retry() || gaveUp && ready.ObservedGeneration != p.Resource.Generation {
		r.scratch.setContest(p.key(), rollout.Contest{})
		return true
	}
	if !gaveUp && r.scratch.contest(p.key()).Allows(controlplane.Fingerprint(p.Workload), p.Now) {
		return true
	}
	if deployment, ok := p.stored.(*appsv1.Deployment); ok && p.step.Mount.On(&deployment.Spec.Template.Spec) {
		// They differ only about the order of things.
		return false
	}
	if gaveUp {
		p.contested = ready.Message
		return false
	}
	p.contested = fmt.Sprintf("%s keeps undoing the admission settings of %s, and each round restarts the API server, so the operator "+
		"has stopped. Serve the operator's webhook, or stop that writer; then change the annotation %s",
		cmp.Or(controlplane.LastWriter(p.stored.GetManagedFields()), "another writer"), p.Workload.Ref(), v1alpha1.RetryAnnotation)
	return false
}

// write turns a control plane from what it is into what it should be, and leaves its fields with their managers.
func (r *admissionReconciler) write(ctx context.Context, from, to controlplane.Object) error {
	if controlplane.SameSpec(from, to) &&
		equality.Semantic.DeepEqual(from.GetLabels(), to.GetLabels()) && equality.Semantic.DeepEqual(from.GetAnnotations(), to.GetAnnotations()) {
		// The operator may have died between the two writes.
		return r.handBack(ctx, from, nil)
	}

	patch := client.MergeFromWithOptions(from, client.MergeFromWithOptimisticLock{})
	if _, ok := from.(*appsv1.Deployment); ok {
		patch = client.StrategicMergeFrom(from, client.MergeFromWithOptimisticLock{})
	}

	written := deepCopy(to)
	if err := r.client.Patch(ctx, written, patch); err != nil {
		return fmt.Errorf("writing the control plane %s: %w", to.GetName(), err)
	}
	if !controlplane.SameSpec(from, to) && written.GetGeneration() == from.GetGeneration() {
		return fmt.Errorf("writing the control plane %s: %w", to.GetName(), errStripped)
	}
	if err := r.handBack(ctx, written, from.GetManagedFields()); err != nil {
		// The mount itself has succeeded, so this must not read as its refusal.
		return errors.New(err.Error())
	}
	return nil
}

// handBackRetry outlasts the burst of status writes with which the Deployment controller answers a new template.
var handBackRetry = wait.Backoff{Steps: 12, Duration: 5 * time.Millisecond, Factor: 1.4, Jitter: 0.5}

// handBack must be a write of its own: the server works out managedFields from the fields that a write changes.
func (r *admissionReconciler) handBack(ctx context.Context, object controlplane.Object, before []metav1.ManagedFieldsEntry) error {
	if !controlplane.Borrowed(object.GetManagedFields()) {
		return nil
	}
	var current *metav1.PartialObjectMetadata
	if before != nil {
		current = metadataFor(object)
		current.ResourceVersion, current.ManagedFields = object.GetResourceVersion(), object.GetManagedFields()
	}
	err := retry.RetryOnConflict(handBackRetry, func() (err error) {
		defer func() { current = nil }()
		if current == nil {
			if current, err = r.liveMetadata(ctx, object); err != nil || !controlplane.Borrowed(current.ManagedFields) {
				return err
			}
		}
		handed := current.DeepCopy()
		if handed.ManagedFields, err = controlplane.HandBack(before, current.ManagedFields); err != nil {
			return err
		}
		return r.client.Patch(ctx, handed, client.MergeFromWithOptions(current, client.MergeFromWithOptimisticLock{}))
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
	metadata := metadataOf(controlplane.TenantControlPlaneGVK)
	if _, ok := object.(*appsv1.Deployment); ok {
		metadata = metadataOf(deploymentGVK)
	}
	metadata.Namespace, metadata.Name = object.GetNamespace(), object.GetName()
	return metadata
}

// isRefusal tells an answer that the user must hear of, such as a quota or a policy, from a passing failure.
func isRefusal(err error) bool {
	return apierrors.IsInvalid(err) || apierrors.IsForbidden(err) || apierrors.IsBadRequest(err) ||
		apierrors.IsRequestEntityTooLargeError(err) || apierrors.IsInternalError(err) || errors.Is(err, errStripped)
}

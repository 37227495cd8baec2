package controllers

import (
	"context"
	"fmt"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// updateStatus writes what mutate changes, if anything. Two controllers share the status, each with fields of its own,
// so after a conflict it reads the resource again and repeats mutate. On success ca has the new status and keeps the
// spec that the caller decided on.
func updateStatus(ctx context.Context, c client.Client, live client.Reader, ca *v1alpha1.ClusterAdmission, mutate func(*v1alpha1.ClusterAdmissionStatus)) error {
	latest := ca
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if latest == nil {
			latest = &v1alpha1.ClusterAdmission{}
			if err := live.Get(ctx, client.ObjectKeyFromObject(ca), latest); err != nil {
				return err
			}
			if latest.UID != ca.UID {
				return apierrors.NewNotFound(v1alpha1.GroupVersion.WithResource("clusteradmissions").GroupResource(), ca.Name)
			}
		}
		updated := latest.DeepCopy()
		mutate(&updated.Status)
		if !equality.Semantic.DeepEqual(latest.Status, updated.Status) {
			if err := c.Status().Update(ctx, updated); err != nil {
				latest = nil
				return err
			}
		}
		if latest == ca {
			ca.ResourceVersion = updated.ResourceVersion
		}
		ca.Status = updated.Status
		return nil
	})
	if err != nil {
		return fmt.Errorf("writing the status: %w", err)
	}
	return nil
}

// patchFinalizer adds or removes a finalizer, if need be.
func patchFinalizer(ctx context.Context, c client.Client, ca *v1alpha1.ClusterAdmission, finalizer string, want bool) error {
	if controllerutil.ContainsFinalizer(ca, finalizer) == want {
		return nil
	}
	patched := ca.DeepCopy()
	if want {
		controllerutil.AddFinalizer(patched, finalizer)
	} else {
		controllerutil.RemoveFinalizer(patched, finalizer)
	}
	if err := c.Patch(ctx, patched, client.MergeFromWithOptions(ca, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("writing the finalizer: %w", err)
	}
	ca.Finalizers, ca.ResourceVersion = patched.Finalizers, patched.ResourceVersion
	return nil
}

// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,resourceNames=clusteradmissions.clusteradmission.dev,verbs=get

// keepOnDelete reports whether what a resource has set stays as it is when the resource goes. Deleting the CRD deletes
// every resource, and must not restart the fleet.
func keepOnDelete(ctx context.Context, live client.Reader, ca *v1alpha1.ClusterAdmission) (bool, error) {
	if ca.Spec.Suspend || ca.Spec.DeletionPolicy == v1alpha1.DeletionKeep {
		return true, nil
	}
	return crdIsGoing(ctx, live, "clusteradmissions")
}

func crdIsGoing(ctx context.Context, live client.Reader, plural string) (bool, error) {
	crd := metadataOf(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"))
	err := live.Get(ctx, client.ObjectKey{Name: plural + "." + v1alpha1.GroupVersion.Group}, crd)
	if client.IgnoreNotFound(err) != nil {
		return false, fmt.Errorf("reading the CRD of %s: %w", plural, err)
	}
	return apierrors.IsNotFound(err) || crd.DeletionTimestamp != nil, nil
}

// metadataOf is an empty object of a kind, to read or watch only its metadata.
func metadataOf(gvk schema.GroupVersionKind) *metav1.PartialObjectMetadata {
	object := &metav1.PartialObjectMetadata{}
	object.SetGroupVersionKind(gvk)
	return object
}

func metadataListOf(gvk schema.GroupVersionKind) *metav1.PartialObjectMetadataList {
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(gvk.GroupVersion().WithKind(gvk.Kind + "List"))
	return list
}

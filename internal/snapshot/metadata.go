package snapshot

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,resourceNames=clusteradmissions.clusteradmission.dev,verbs=get
// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,resourceNames=admissionprofilerevisions.clusteradmission.dev,verbs=get
// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,resourceNames=admissionprofiles.clusteradmission.dev,verbs=get

// The kinds of which the operator reads only the metadata.
var (
	NamespaceGVK = corev1.SchemeGroupVersion.WithKind("Namespace")
	SecretGVK    = corev1.SchemeGroupVersion.WithKind("Secret")
)

// CRDIsGoing reports whether one of the operator's CRDs is being deleted, or has been.
func CRDIsGoing(ctx context.Context, live client.Reader, plural string) (bool, error) {
	crd := Metadata(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"))
	err := live.Get(ctx, client.ObjectKey{Name: plural + "." + v1alpha1.GroupVersion.Group}, crd)
	if client.IgnoreNotFound(err) != nil {
		return false, fmt.Errorf("reading the CRD of %s: %w", plural, err)
	}
	return apierrors.IsNotFound(err) || crd.DeletionTimestamp != nil, nil
}

// Metadata is an empty object of a kind, to read or watch only its metadata.
func Metadata(gvk schema.GroupVersionKind) *metav1.PartialObjectMetadata {
	object := &metav1.PartialObjectMetadata{}
	object.SetGroupVersionKind(gvk)
	return object
}

// MetadataList is an empty list of a kind, to list only its metadata.
func MetadataList(gvk schema.GroupVersionKind) *metav1.PartialObjectMetadataList {
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(gvk.GroupVersion().WithKind(gvk.Kind + "List"))
	return list
}

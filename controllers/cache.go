package controllers

import (
	"context"
	"maps"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// cacheOptions keep memory in proportion to the tenants, not to the management cluster. Only our own resources and
// revisions are held whole. Of everything else the cache holds the name, to hear of a change; the content is read from
// the server when it is needed.
func cacheOptions() cache.Options {
	ours, err := labels.Parse(v1alpha1.ResourceLabel)
	utilruntime.Must(err)
	return cache.Options{
		DefaultTransform: trim,
		ByObject: map[client.Object]cache.ByObject{
			&corev1.ConfigMap{}:                         {Label: ours},
			&corev1.Namespace{}:                         {Transform: trimNamespace},
			&apiextensionsv1.CustomResourceDefinition{}: {Field: fields.OneTermEqualSelector("metadata.name", kamajiCRD)},
		},
	}
}

func trim(in any) (any, error) {
	switch object := in.(type) {
	case *metav1.PartialObjectMetadata:
		// A Secret's annotations can hold its whole content, as kubectl apply leaves it there.
		object.ObjectMeta = metav1.ObjectMeta{
			Namespace: object.Namespace, Name: object.Name, UID: object.UID, ResourceVersion: object.ResourceVersion,
			DeletionTimestamp: object.DeletionTimestamp, Labels: ourLabels(object.Labels), OwnerReferences: controllerOf(object),
		}
	case *apiextensionsv1.CustomResourceDefinition:
		object.Spec, object.Annotations, object.ManagedFields = apiextensionsv1.CustomResourceDefinitionSpec{}, nil, nil
	case metav1.Object:
		object.SetManagedFields(nil)
	}
	return in, nil
}

// trimNamespace keeps the labels, which profiles select by.
func trimNamespace(in any) (any, error) {
	if namespace, ok := in.(metav1.Object); ok {
		namespace.SetAnnotations(nil)
		namespace.SetManagedFields(nil)
	}
	return in, nil
}

func ourLabels(all map[string]string) map[string]string {
	if all[v1alpha1.ResourceLabel] == "" {
		return nil
	}
	maps.DeleteFunc(all, func(key, _ string) bool { return key != v1alpha1.ResourceLabel && key != v1alpha1.RevisionLabel })
	return all
}

func controllerOf(object metav1.Object) []metav1.OwnerReference {
	if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
		return []metav1.OwnerReference{{Kind: owner.Kind, Name: owner.Name, Controller: owner.Controller}}
	}
	return nil
}

// cacheFirst asks the server for an object that the cache lacks, which may only be too new for it.
type cacheFirst struct {
	client.Reader
	live client.Reader
}

func (r cacheFirst) Get(ctx context.Context, key client.ObjectKey, object client.Object, opts ...client.GetOption) error {
	if err := r.Reader.Get(ctx, key, object, opts...); !apierrors.IsNotFound(err) {
		return err
	}
	return r.live.Get(ctx, key, object, opts...)
}

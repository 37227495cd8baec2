package controllers

import (
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
)

// cacheOptions keep memory in proportion to the tenants, not to the management cluster. Only our own resources, and
// the Deployments and ConfigMaps with our label, are held whole. Of everything else the cache holds the name, to hear
// of a change; the content is read from the server when it is needed.
func cacheOptions() cache.Options {
	ours := resourceLabel(selection.Exists)
	return cache.Options{
		DefaultTransform: trim,
		ByObject: map[client.Object]cache.ByObject{
			&appsv1.Deployment{}:                        {Label: ours},
			&corev1.ConfigMap{}:                         {Label: ours},
			&corev1.Namespace{}:                         {Transform: trimNamespace},
			&apiextensionsv1.CustomResourceDefinition{}: {Field: fields.OneTermEqualSelector("metadata.name", kamajiCRD)},
		},
	}
}

// newUnlabelledCache watches the names of the other Deployments: one of them may be a control plane that has yet to be
// mounted. It is a cache of its own because one cache has one selector for a kind.
func newUnlabelledCache(mgr manager.Manager) (cache.Cache, error) {
	unlabelled, err := cache.New(mgr.GetConfig(), cache.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(),
		DefaultLabelSelector: resourceLabel(selection.DoesNotExist), DefaultTransform: trim,
	})
	if err != nil {
		return nil, err
	}
	return unlabelled, mgr.Add(unlabelled)
}

func resourceLabel(operator selection.Operator) labels.Selector {
	requirement, err := labels.NewRequirement(v1alpha1.ResourceLabel, operator, nil)
	utilruntime.Must(err)
	return labels.NewSelector().Add(*requirement)
}

func trim(in any) (any, error) {
	switch object := in.(type) {
	case *metav1.PartialObjectMetadata:
		// A Secret's annotations can hold its whole content, as kubectl apply leaves it there.
		object.ObjectMeta = metav1.ObjectMeta{
			Namespace: object.Namespace, Name: object.Name, UID: object.UID, ResourceVersion: object.ResourceVersion,
			DeletionTimestamp: object.DeletionTimestamp, Labels: ourLabels(object.Labels), OwnerReferences: controllerOf(object),
		}
	case *appsv1.Deployment:
		delete(object.Annotations, corev1.LastAppliedConfigAnnotation)
		object.ManagedFields = slices.Clone(slices.DeleteFunc(object.ManagedFields, func(e metav1.ManagedFieldsEntry) bool {
			return !controlplane.IsOurEntry(e)
		}))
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

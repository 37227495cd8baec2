package controllers

import (
	"context"
	"maps"
	"slices"
	"time"
	"unique"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/listwatch"
	"clusteradmission.dev/operator/internal/migrate"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/snapshot"
)

const pageSize = 250

// cacheOptions keep memory in proportion to the tenants, not to the management cluster. Only our own resources and
// ConfigMaps are held whole. Of namespaces and our Secrets the cache holds little more than the name.
func cacheOptions() cache.Options {
	ours, err := labels.Parse(v1alpha1.ResourceLabel)
	utilruntime.Must(err)
	return cache.Options{
		DefaultTransform: func(object any) (any, error) { trim(object); return object, nil },
		NewInformer:      newPagedInformer,
		ByObject: map[client.Object]cache.ByObject{
			&corev1.ConfigMap{}: {Label: ours},
			&corev1.Secret{}:    {Label: ours},
		},
	}
}

// newPagedInformer keeps a server that cannot stream a list from sending all of it at once.
func newPagedInformer(source toolscache.ListerWatcher, kind runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
	server := toolscache.ToListerWatcherWithContext(source)
	return toolscache.NewSharedIndexInformer(&toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
			return listwatch.Paged(ctx, server.ListWithContext, pageSize, func(object runtime.Object) error { trim(object); return nil })
		},
		WatchFuncWithContext: server.WatchWithContext,
	}, kind, resync, indexers)
}

func trim(in any) {
	switch object := in.(type) {
	case *metav1.PartialObjectMetadata:
		if object.Kind != snapshot.NamespaceGVK.Kind { // Profiles select by a namespace's labels.
			object.Labels = ourLabels(object.Labels)
		}
		// A Secret's annotations can hold its whole content, as kubectl apply leaves it there.
		object.ObjectMeta = metav1.ObjectMeta{
			Namespace: shared(object.Namespace), Name: object.Name, ResourceVersion: object.ResourceVersion,
			UID: object.UID, DeletionTimestamp: object.DeletionTimestamp, Labels: object.Labels,
		}
	case *v1alpha1.ClusterAdmission:
		migrate.Status(object) // Here, so that no wave meets an older format.
		object.ManagedFields, object.Status.EnabledPlugins = rollout.Editors(object), allShared(object.Status.EnabledPlugins)
		if running := object.Status.Running; running != nil {
			running.EnabledPlugins = allShared(running.EnabledPlugins)
		}
	case *v1alpha1.AdmissionProfile:
		object.ManagedFields = rollout.Editors(object)
	case *corev1.ConfigMap:
		object.ManagedFields = nil
		for key, file := range object.Data {
			object.Data[shared(key)] = shared(file)
		}
	case metav1.Object:
		object.SetManagedFields(nil)
	}
}

// shared lets the tenants of a fleet, which are much alike, hold one copy of a text.
func shared(text string) string { return unique.Make(text).Value() }

func allShared(texts []string) []string {
	texts = slices.Clone(texts) // With no spare capacity.
	for i, text := range texts {
		texts[i] = shared(text)
	}
	return texts
}

func ourLabels(all map[string]string) map[string]string {
	if all[v1alpha1.ResourceLabel] == "" {
		return nil
	}
	maps.DeleteFunc(all, func(key, _ string) bool { return key != v1alpha1.ResourceLabel && key != v1alpha1.RevisionLabel })
	return all
}

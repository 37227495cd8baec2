package kube

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/metadata"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"clusteradmission.dev/operator/internal/listwatch"
)

const writersTurn = 10 * time.Second

// Changes is a watch with no cache, for a kind that a management cluster has many of and that is only ever read from the
// server. It costs no memory, and starts without listing them.
type Changes struct {
	Resource schema.GroupVersionResource
	// These narrow the watch, if they are set.
	Namespace, FieldSelector string
	// Written and Deleted name the reconciles that an object's change calls for. Either may be nil.
	Written, Deleted handler.MapFunc
	// Later names those that either calls for once its writer has had time to finish. It may be nil.
	Later handler.MapFunc
	// Missed names those that any change could have called for. They are due whenever the watch starts afresh.
	Missed func(context.Context) []reconcile.Request
	// CanWait puts the reconciles behind the others.
	CanWait bool
}

// ChangesOf watches one object by its name, and asks for one reconcile whatever becomes of it.
func ChangesOf(resource schema.GroupVersionResource, object client.ObjectKey, request reconcile.Request) Changes {
	changed := func(context.Context, client.Object) []reconcile.Request { return []reconcile.Request{request} }
	return Changes{
		Resource: resource, Namespace: object.Namespace, FieldSelector: metav1.ObjectNameField + "=" + object.Name,
		Written: changed, Deleted: changed, Missed: func(ctx context.Context) []reconcile.Request { return changed(ctx, nil) },
	}
}

// Source returns the watch, for a controller to start.
func (c Changes) Source(mgr manager.Manager) source.Source {
	return source.Func(func(ctx context.Context, queue Queue) error {
		server, err := metadata.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
		if err != nil {
			return err
		}
		objects := server.Resource(c.Resource).Namespace(c.Namespace)
		fromNow := &toolscache.ListWatch{
			ListWithContextFunc: func(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
				first, err := objects.List(ctx, metav1.ListOptions{FieldSelector: c.FieldSelector, Limit: 1})
				if err != nil {
					return nil, err
				}
				return &metav1.PartialObjectMetadataList{ListMeta: metav1.ListMeta{ResourceVersion: first.ResourceVersion}}, nil
			},
			WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
				options.FieldSelector = c.FieldSelector
				return objects.Watch(ctx, options)
			},
		}
		go listwatch.Run(ctx, fromNow, listwatch.Handler[*listwatch.Object]{
			Listed: func() { Resync(queue, c.Missed(ctx)...) }, Written: c.relay(ctx, queue, c.Written), Deleted: c.relay(ctx, queue, c.Deleted),
		}, toolscache.ReflectorOptions{Name: c.Resource.Resource})
		return nil
	})
}

func (c Changes) relay(ctx context.Context, queue Queue, requests handler.MapFunc) func(*listwatch.Object) {
	add := queue.Add
	if c.CanWait {
		add = func(request reconcile.Request) { AddLast(queue, request) }
	}
	return func(object *listwatch.Object) {
		if c.Later != nil {
			for _, request := range c.Later(ctx, object) {
				queue.AddAfter(request, writersTurn)
			}
		}
		if requests != nil {
			for _, request := range requests(ctx, object) {
				add(request)
			}
		}
	}
}

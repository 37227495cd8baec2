// Package inventory keeps the list of the management cluster's API servers. It holds nothing of any other object, and
// watches nothing until it is first asked.
package inventory

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/kinds"
	"clusteradmission.dev/operator/internal/enroll"
	"clusteradmission.dev/operator/internal/listwatch"
	"clusteradmission.dev/operator/internal/snapshot"
)

// Inventory is safe for concurrent use.
type Inventory struct {
	server client.WithWatch
	// followers start the watches of the custom kinds.
	followers []func() error
	// asked is closed by the first call of List, and complete once every kind has been listed.
	ask             func()
	asked, complete chan struct{}

	mutex      sync.Mutex
	listed     sets.Set[*controlplane.Kind]
	namespaces map[string]map[key]enroll.ControlPlane
	listeners  []func(namespace string)
}

// key has the kind's version too, since each has a watch of its own.
type key struct {
	kind *controlplane.Kind
	name string
}

// New adds an inventory to a manager.
func New(mgr manager.Manager) (*Inventory, error) {
	server, err := client.NewWithWatch(mgr.GetConfig(), client.Options{HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper()})
	if err != nil {
		return nil, err
	}
	i := &Inventory{
		server: server, asked: make(chan struct{}), complete: make(chan struct{}),
		listed: sets.New[*controlplane.Kind](), namespaces: map[string]map[key]enroll.ControlPlane{},
	}
	i.ask = sync.OnceFunc(func() { close(i.asked) })
	for _, kind := range kinds.All {
		if !kind.Custom {
			continue
		}
		follow, err := kube.Definition{
			Kind:     kind,
			Served:   func(ctx context.Context) error { go i.watch(ctx, kind); return nil },
			Unserved: func(bool) error { i.replace(context.Background(), kind, nil); return nil },
		}.Follow(mgr)
		if err != nil {
			return nil, err
		}
		i.followers = append(i.followers, follow)
	}
	return i, mgr.Add(manager.RunnableFunc(i.run))
}

func (i *Inventory) run(ctx context.Context) (err error) {
	select {
	case <-ctx.Done():
		return nil
	case <-i.asked:
	}
	for _, kind := range kinds.All {
		if !kind.Custom {
			go i.watch(ctx, kind)
		}
	}
	for _, follow := range i.followers {
		err = errors.Join(err, follow())
	}
	return err
}

// List returns the API servers of a namespace, or of all, in no order. It waits until every kind has been listed.
func (i *Inventory) List(ctx context.Context, namespace string) (servers []enroll.ControlPlane, _ error) {
	i.ask()
	select {
	case <-ctx.Done():
		return nil, fmt.Errorf("waiting for the list of control planes: %w", ctx.Err())
	case <-i.complete:
	}
	i.mutex.Lock()
	defer i.mutex.Unlock()
	wanted := i.namespaces
	if namespace != metav1.NamespaceAll {
		wanted = map[string]map[key]enroll.ControlPlane{namespace: i.namespaces[namespace]}
	}
	for _, all := range wanted {
		seen := sets.New[v1alpha1.ControlPlaneRef]() // A CRD may serve two versions.
		for _, c := range all {
			if !seen.Has(c.Ref) {
				seen.Insert(c.Ref)
				servers = append(servers, c)
			}
		}
	}
	return servers, nil
}

// Source tells a controller of each namespace whose API servers change, other than in what enrollment does not read.
func (i *Inventory) Source(changed func(ctx context.Context, namespace string, queue kube.Queue)) source.Source {
	return source.Func(func(ctx context.Context, queue kube.Queue) error {
		i.mutex.Lock()
		defer i.mutex.Unlock()
		i.listeners = append(i.listeners, func(namespace string) { changed(ctx, namespace, queue) })
		return nil
	})
}

func (i *Inventory) watch(ctx context.Context, kind *controlplane.Kind) {
	objects := &toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
			servers, resourceVersion, err := snapshot.APIServersOf(ctx, i.server, metav1.NamespaceAll, kind)
			if err == nil {
				i.replace(ctx, kind, servers)
			}
			return &metav1.List{ListMeta: metav1.ListMeta{ResourceVersion: resourceVersion}}, err
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return i.server.Watch(ctx, kind.Holders[0].NewList(), &client.ListOptions{Raw: &options})
		},
	}
	set := func(object controlplane.Object, c enroll.ControlPlane, is bool) {
		i.change(ctx, func() []string { return i.set(object.GetNamespace(), key{kind, object.GetName()}, c, is) })
	}
	listwatch.Run(ctx, objects, listwatch.Handler[controlplane.Object]{
		Listed: func() {},
		Written: func(object controlplane.Object) {
			c, is := enroll.Of(kind.From(object))
			set(object, c, is)
		},
		Deleted: func(object controlplane.Object) { set(object, enroll.ControlPlane{}, false) },
	}, toolscache.ReflectorOptions{Name: "API servers among " + kind.Resource})
}

// change makes one, unless its watch has ended, and then tells the listeners of the namespaces that it returns.
func (i *Inventory) change(ctx context.Context, edit func() (namespaces []string)) {
	i.mutex.Lock()
	var namespaces []string
	if ctx.Err() == nil {
		namespaces = edit()
	}
	listeners := i.listeners
	i.mutex.Unlock()
	for _, namespace := range namespaces {
		for _, tell := range listeners {
			tell(namespace)
		}
	}
}

// replace sets all the API servers of a kind.
func (i *Inventory) replace(ctx context.Context, kind *controlplane.Kind, servers []enroll.ControlPlane) {
	i.change(ctx, func() (changed []string) {
		present := sets.New[types.NamespacedName]()
		for _, c := range servers {
			present.Insert(types.NamespacedName{Namespace: c.Namespace, Name: c.Ref.Name})
			changed = append(changed, i.set(c.Namespace, key{kind, c.Ref.Name}, c, true)...)
		}
		for namespace, all := range i.namespaces {
			for k, c := range all {
				if k.kind == kind && !present.Has(types.NamespacedName{Namespace: namespace, Name: k.name}) {
					changed = append(changed, i.set(namespace, k, c, false)...)
				}
			}
		}
		if !i.listed.Has(kind) && i.listed.Insert(kind).Len() == len(kinds.All) {
			close(i.complete)
		}
		return changed
	})
}

// set stores or drops one API server, and returns its namespace if that is a change.
func (i *Inventory) set(namespace string, k key, c enroll.ControlPlane, exists bool) (changed []string) {
	all := i.namespaces[namespace]
	switch old, had := all[k]; {
	case exists == had && (!exists || reflect.DeepEqual(old, c)):
		return nil
	case !exists:
		if delete(all, k); len(all) == 0 {
			delete(i.namespaces, namespace)
		}
	case all == nil:
		i.namespaces[namespace] = map[key]enroll.ControlPlane{k: c}
	default:
		all[k] = c
	}
	return []string{namespace}
}

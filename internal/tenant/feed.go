package tenant

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/tools/cache"

	"clusteradmission.dev/operator/internal/listwatch"
)

const (
	// pageSize is small, since a page is held whole before it is trimmed.
	pageSize = 100
	// maxObjects ends a list that would never end. It is ten times the namespaces that Kubernetes is tested with.
	maxObjects = 100_000
)

var errTooMany = fmt.Errorf("the tenant has more than %d of them", maxObjects)

// ErrStarting says that the tenant's objects are still being listed for the first time.
var ErrStarting = errors.New("not listed yet")

// feed keeps the trimmed metadata of one resource, and knows whether it is current.
type feed struct {
	cache.Store
	selector string
	client   func(context.Context) (metadata.ResourceInterface, error)
	// matters says which objects are worth a call of changed. Without it, all are.
	matters func(*Namespace) bool
	changed func()

	mu  sync.Mutex
	err error
}

func (f *feed) start(ctx context.Context, name string) {
	f.Store, f.err = cache.NewStore(cache.MetaNamespaceKeyFunc), ErrStarting
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
			list, err := f.list(ctx)
			if err != nil {
				f.setState(err)
			}
			return list, err
		},
		WatchFuncWithContext: f.watch,
	}
	// The store fails only on an object with no metadata.
	go listwatch.Run(ctx, source, listwatch.Handler{
		Listed:  func(objects []any) { _ = f.Replace(objects, "") },
		Written: func(object *Namespace) { _ = f.Update(trim(object)); f.report(object) },
		Deleted: func(object *Namespace) { _ = f.Delete(trim(object)); f.report(object) },
	}, cache.ReflectorOptions{
		Name:    name,
		Backoff: &wait.Backoff{Duration: 500 * time.Millisecond, Factor: 2, Jitter: 0.5, Steps: 5, Cap: 10 * time.Second},
	})
}

func (f *feed) list(ctx context.Context) (runtime.Object, error) {
	client, err := f.client(ctx)
	if err != nil {
		return nil, err
	}
	page := func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		ctx, cancel := context.WithTimeout(ctx, requestTimeout)
		defer cancel()
		options.LabelSelector = f.selector
		return client.List(ctx, options)
	}
	listed := 0
	return listwatch.Paged(ctx, page, pageSize, func(object runtime.Object) error {
		if listed++; listed > maxObjects {
			return errTooMany
		}
		trim(object.(*Namespace))
		return nil
	})
}

func (f *feed) watch(ctx context.Context, options metav1.ListOptions) (w watch.Interface, err error) {
	defer func() { f.setState(err) }()
	client, err := f.client(ctx)
	if err != nil {
		return nil, err
	}
	options.LabelSelector = f.selector
	return client.Watch(ctx, options)
}

func (f *feed) state() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.err
}

// setState reports every new watch, since the last may have ended with an upgrade, and the first of a run of failures.
func (f *feed) setState(err error) {
	f.mu.Lock()
	repeated := err != nil && f.err != nil && !errors.Is(f.err, ErrStarting)
	f.err = err
	f.mu.Unlock()
	if !repeated {
		f.changed()
	}
}

func (f *feed) report(object *Namespace) {
	if f.matters == nil || f.matters(object) {
		f.changed()
	}
}

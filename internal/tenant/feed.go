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

// feed keeps the trimmed metadata of one resource, and knows whether it is current. It is both the source and the store
// of a reflector, which costs fewer goroutines than an informer and hides no failure.
type feed struct {
	cache.Store
	name     string
	selector string
	client   func(context.Context) (metadata.ResourceInterface, error)
	// matters says which objects are worth a call of changed. Without it, all are.
	matters func(*Namespace) bool
	changed func()

	mu  sync.Mutex
	err error
}

func newFeed(name string, changed func(), matters func(*Namespace) bool, client func(context.Context) (metadata.ResourceInterface, error)) *feed {
	return &feed{Store: cache.NewStore(cache.MetaNamespaceKeyFunc), name: name, client: client, matters: matters, changed: changed, err: ErrStarting}
}

func (f *feed) run(ctx context.Context) {
	source := cache.ToListWatcherWithWatchListSemantics(&cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
			list, err := f.list(ctx)
			if err != nil {
				f.setState(err)
			}
			return list, err
		},
		WatchFuncWithContext: f.watch,
	}, f)
	cache.NewReflectorWithOptions(source, &metav1.PartialObjectMetadata{}, f, cache.ReflectorOptions{
		Name:    f.name,
		Backoff: &wait.Backoff{Duration: 500 * time.Millisecond, Factor: 2, Jitter: 0.5, Steps: 5, Cap: 10 * time.Second},
	}).RunWithContext(ctx)
}

// IsWatchListSemanticsUnSupported makes the reflector list. An old release ignores the request for a streamed list, and
// the reflector would wait for its end for ever.
func (*feed) IsWatchListSemanticsUnSupported() bool { return true }

// list pages by itself, since the reflector's own request is answered from the watch cache, all at once.
func (f *feed) list(ctx context.Context) (*metav1.PartialObjectMetadataList, error) {
	client, err := f.client(ctx)
	if err != nil {
		return nil, err
	}
	all := &metav1.PartialObjectMetadataList{}
	for options := (metav1.ListOptions{LabelSelector: f.selector, Limit: pageSize}); ; {
		pageCtx, cancel := context.WithTimeout(ctx, requestTimeout)
		page, err := client.List(pageCtx, options)
		cancel()
		if err != nil {
			return nil, err
		}
		for i := range page.Items {
			all.Items = append(all.Items, *trimmed(&page.Items[i]))
		}
		if len(all.Items) > maxObjects {
			return nil, errTooMany
		}
		if options.Continue = page.Continue; page.Continue == "" {
			all.ResourceVersion = page.ResourceVersion
			return all, nil
		}
	}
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

// Add implements cache.ReflectorStore.
func (f *feed) Add(object any) error { return f.apply(f.Store.Add, object) }

// Update implements cache.ReflectorStore.
func (f *feed) Update(object any) error { return f.apply(f.Store.Update, object) }

// Delete implements cache.ReflectorStore.
func (f *feed) Delete(object any) error { return f.apply(f.Store.Delete, object) }

func (f *feed) apply(store func(any) error, object any) error {
	meta, ok := object.(*metav1.PartialObjectMetadata)
	if !ok {
		return errors.New("the watch gave something other than metadata")
	}
	meta = trimmed(meta)
	err := store(meta)
	if f.matters == nil || f.matters(meta) {
		f.changed()
	}
	return err
}

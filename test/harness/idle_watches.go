package harness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

// watches are those that the operator has open on the management cluster.
type watches struct {
	open sync.Map // of *openWatch
}

func (all *watches) wrap(next http.RoundTripper) http.RoundTripper {
	return RoundTripper(func(req *http.Request) (*http.Response, error) {
		info, err := requestParser.NewRequestInfo(req)
		if err != nil {
			return nil, err
		}
		response, err := next.RoundTrip(req)
		if err != nil || info.Verb != "watch" || response.StatusCode != http.StatusOK {
			return response, err
		}
		w := &openWatch{
			ReadCloser: response.Body, all: all, namespace: info.Namespace, query: req.URL.Query(),
			resource: schema.GroupVersionResource{Group: info.APIGroup, Version: info.APIVersion, Resource: info.Resource},
			protobuf: strings.HasPrefix(response.Header.Get("Content-Type"), runtime.ContentTypeProtobuf),
			versions: map[client.ObjectKey]uint64{},
		}
		if w.query.Get("sendInitialEvents") != "true" {
			w.from = revision(w.query.Get("resourceVersion"))
		}
		response.Body = w
		all.open.Store(w, nil)
		return response, nil
	})
}

// list asks the server what each watch should have delivered: the objects in the scope, and the cluster-scoped ones.
func (all *watches) list(ctx context.Context, server client.Client, in scope) (listings, error) {
	var stored listings
	for key := range all.open.Range {
		w := key.(*openWatch)
		kind, namespaced, err := kindOf(server.RESTMapper(), w.resource)
		if meta.IsNoMatchError(err) { // A kind that is gone has nothing more to deliver.
			continue
		} else if err != nil {
			return nil, err
		}
		namespaces := in
		if len(in) == 0 || w.namespace != "" || !namespaced {
			namespaces = scope{w.namespace}
		}
		for _, namespace := range namespaces {
			l := &listing{watch: w, namespace: namespace}
			l.objects.SetGroupVersionKind(kind)
			stored = append(stored, l)
		}
	}

	errs := make([]error, len(stored))
	var requests sync.WaitGroup
	for i, l := range stored {
		selectors := &metav1.ListOptions{LabelSelector: l.watch.query.Get("labelSelector"), FieldSelector: l.watch.query.Get("fieldSelector")}
		requests.Go(func() {
			errs[i] = client.IgnoreNotFound(server.List(ctx, &l.objects, &client.ListOptions{Namespace: l.namespace, Raw: selectors}))
		})
	}
	requests.Wait()
	return stored, errors.Join(errs...)
}

func kindOf(mapper meta.RESTMapper, resource schema.GroupVersionResource) (kind schema.GroupVersionKind, namespaced bool, err error) {
	if kind, err = mapper.KindFor(resource); err == nil {
		namespaced, err = apiutil.IsGVKNamespaced(kind, mapper)
	}
	return kind, namespaced, err
}

// A listing is what the server had for one watch, in one namespace or in all.
type listing struct {
	watch     *openWatch
	namespace string
	objects   metav1.PartialObjectMetadataList
}

type listings []*listing

func (all listings) undelivered() error {
	for _, l := range all {
		if err := l.watch.compare(&l.objects, l.namespace); err != nil {
			return fmt.Errorf("the watch of %s: %w", l.watch.resource.Resource, err)
		}
	}
	return nil
}

// openWatch is the body of a watch's reply. It notes what its reader has taken.
type openWatch struct {
	io.ReadCloser
	all       *watches
	resource  schema.GroupVersionResource
	namespace string
	query     url.Values
	protobuf  bool
	// from is the version up to which the operator knew the objects before this watch.
	from uint64

	mu       sync.Mutex
	unparsed []byte
	versions map[client.ObjectKey]uint64
	err      error
}

// Read counts an event as delivered only when the reader comes back for more, since it has then handed that one on.
func (w *openWatch) Read(p []byte) (int, error) {
	w.noteEvents()
	n, err := w.ReadCloser.Read(p)
	w.unparsed = append(w.unparsed, p[:n]...)
	return n, err
}

func (w *openWatch) Close() error {
	w.all.open.Delete(w)
	return w.ReadCloser.Close()
}

func (w *openWatch) noteEvents() {
	w.mu.Lock()
	defer w.mu.Unlock()
	cut := cutJSONEvent
	if w.protobuf {
		cut = cutProtobufEvent
	}
	for w.err == nil {
		var event *watchEvent
		if event, w.unparsed, w.err = cut(w.unparsed); event == nil {
			return
		}
		switch key := client.ObjectKeyFromObject(&event.Object); event.Type {
		case watch.Added, watch.Modified:
			w.versions[key] = revision(event.Object.ResourceVersion)
		case watch.Deleted:
			delete(w.versions, key)
		}
	}
}

// compare checks what has been delivered against what the server has in a namespace, or in all.
func (w *openWatch) compare(list *metav1.PartialObjectMetadataList, namespace string) error {
	w.mu.Lock()
	delivered, err := maps.Clone(w.versions), w.err
	w.mu.Unlock()
	if err != nil {
		return fmt.Errorf("decode an event: %w", err)
	}
	for _, object := range list.Items {
		key := client.ObjectKeyFromObject(&object)
		if max(w.from, delivered[key]) < revision(object.ResourceVersion) {
			return fmt.Errorf("version %s of %s has not been delivered", object.ResourceVersion, key)
		}
		delete(delivered, key)
	}
	for key, version := range delivered {
		if (namespace == "" || key.Namespace == namespace) && version <= revision(list.ResourceVersion) {
			return fmt.Errorf("the deletion of %s has not been delivered", key)
		}
	}
	return nil
}

// revision orders resource versions, which are etcd's revisions. That of "" is zero.
func revision(resourceVersion string) uint64 {
	n, _ := strconv.ParseUint(resourceVersion, 10, 64)
	return n
}

// Package listwatch lists for an informer without holding every object whole, and watches without an informer.
package listwatch

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"
)

// Paged lists page by page, and trims each page before it asks for the next. A reflector's own list is answered from the
// watch cache all at once, which takes many times the memory that is kept of it.
func Paged(ctx context.Context, list pager.ListPageFunc, pageSize int64, trim func(runtime.Object) error) (runtime.Object, error) {
	pages := pager.ListPager{PageSize: pageSize, PageFn: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		page, err := list(ctx, options)
		if err != nil {
			return nil, err
		}
		return page, meta.EachListItem(page, trim)
	}}
	// With no resource version the list is the newest, which suits any that a reflector asked for.
	all, _, err := pages.ListWithAlloc(ctx, metav1.ListOptions{})
	return all, err
}

// Object is all that most watches need of an object.
type Object = metav1.PartialObjectMetadata

// Handler is told what Run sees.
type Handler[T runtime.Object] struct {
	// Listed is called whenever the watch starts afresh, and so may have missed a change.
	Listed           func()
	Written, Deleted func(T)
}

// Run lists and watches until ctx ends, and keeps nothing. It is client-go's reflector without the informer around it. An
// informer would keep every Deployment and Secret of the management cluster. For a tenant it would cost half as many
// goroutines again, wait up to a minute before it tried again, and fill its store only after the watch had begun.
func Run[T runtime.Object](ctx context.Context, source *cache.ListWatch, handler Handler[T], options cache.ReflectorOptions) {
	var expected T
	cache.NewReflectorWithOptions(unstreamed{source}, expected, relay[T]{handler}, options).RunWithContext(ctx)
}

// unstreamed makes a reflector call the source's list. A streamed list would send every object, and an old release ignores
// the request for one, so that the reflector would wait for its end for ever.
type unstreamed struct{ *cache.ListWatch }

func (unstreamed) IsWatchListSemanticsUnSupported() bool { return true }

// relay passes on what a reflector would have it store. The reflector has checked the type of each watched object.
type relay[T runtime.Object] struct{ Handler[T] }

func (r relay[T]) Add(object any) error        { return r.Update(object) }
func (r relay[T]) Update(object any) error     { r.Written(object.(T)); return nil }
func (r relay[T]) Delete(object any) error     { r.Deleted(object.(T)); return nil }
func (r relay[T]) Replace([]any, string) error { r.Listed(); return nil }
func (relay[T]) Resync() error                 { return nil }

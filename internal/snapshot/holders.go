package snapshot

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/internal/controlplane/kinds"
)

// holdersPage is small, since these objects are read whole.
const holdersPage = 100

// Holders finds, for each of these ConfigMaps and Secrets, one object in the namespace that mounts it or may make a pod that
// does. It needs the server, since a stale answer would take a file from under a pod.
func Holders(ctx context.Context, live client.Reader, namespace string, names []string) (map[string]types.UID, error) {
	found := map[string]types.UID{}
	for _, holder := range kinds.Holders() {
		if !slices.ContainsFunc(names, func(name string) bool { return found[name] == "" }) {
			break
		}
		pages := pager.ListPager{PageSize: holdersPage, PageFn: func(ctx context.Context, page metav1.ListOptions) (runtime.Object, error) {
			list := holder.NewList()
			return list, live.List(ctx, list, client.InNamespace(namespace), client.Limit(page.Limit), client.Continue(page.Continue))
		}}
		err := pages.EachListItem(ctx, metav1.ListOptions{}, func(object runtime.Object) error {
			for _, name := range holder.Holds(object, names) {
				if found[name] == "" {
					found[name] = object.(metav1.Object).GetUID()
				}
			}
			return nil
		})
		// A custom kind may not be installed.
		if err != nil && !meta.IsNoMatchError(err) && !apierrors.IsNotFound(err) {
			return nil, err
		}
	}
	return found, nil
}

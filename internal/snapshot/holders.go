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

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane/kinds"
)

// holdersPage is small, since these objects are read whole.
const holdersPage = 100

// Holders finds, for each of these ConfigMaps and Secrets, one object in the namespace that mounts it or may make a pod that
// does. It needs the server, since a stale answer would take a file from under a pod. It calls watch with the kind of
// control plane that each of those objects goes with.
func Holders(ctx context.Context, live client.Reader, namespace string, names []string, watch func(v1alpha1.ControlPlaneKind) error) (map[string]types.UID, error) {
	found := map[string]types.UID{}
	for _, holder := range kinds.Holders() {
		if !slices.ContainsFunc(names, func(name string) bool { return found[name] == "" }) {
			break
		}
		pages := pager.ListPager{PageSize: holdersPage, PageFn: func(ctx context.Context, page metav1.ListOptions) (runtime.Object, error) {
			list := holder.NewList()
			return list, live.List(ctx, list, client.InNamespace(namespace), client.Limit(page.Limit), client.Continue(page.Continue))
		}}
		var holds bool
		err := pages.EachListItem(ctx, metav1.ListOptions{}, func(object runtime.Object) error {
			for _, name := range holder.Holds(object, names) {
				if found[name] == "" {
					found[name], holds = object.(metav1.Object).GetUID(), true
				}
			}
			return nil
		})
		if kind := kinds.Holding(holder.Resource); holds && kind != nil && err == nil {
			err = watch(kind.Name())
		}
		// A custom kind may not be installed.
		if err != nil && !meta.IsNoMatchError(err) && !apierrors.IsNotFound(err) {
			return nil, err
		}
	}
	return found, nil
}

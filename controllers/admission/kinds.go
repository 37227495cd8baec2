package admission

import (
	"errors"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/kinds"
	"clusteradmission.dev/operator/internal/decide"
)

// kindWatches starts the watches of each kind of control plane, once. Until a resource names a kind, or one of its objects
// keeps a revision from being pruned, the operator does not watch it.
type kindWatches map[*controlplane.Kind]func() error

// watchFor needs no wait for a watch to begin, since every resource is reconciled again when it has.
func (w kindWatches) watchFor(ca *v1alpha1.ClusterAdmission) (err error) {
	if ca == nil {
		return nil
	}
	for _, ref := range decide.Claims(ca) {
		err = errors.Join(err, w.watch(ref.Kind))
	}
	return err
}

func (w kindWatches) watch(name v1alpha1.ControlPlaneKind) (err error) {
	for _, kind := range kinds.Named(name) {
		err = errors.Join(err, w[kind]())
		if kind.Runner != name {
			err = errors.Join(err, w.watch(kind.Runner))
		}
	}
	return err
}

func (r *reconciler) watchKinds(mgr manager.Manager, c controller.Controller) (kindWatches, error) {
	watches := kindWatches{}
	for _, kind := range kinds.All {
		start, err := r.watchKind(mgr, c, kind)
		if err != nil {
			return nil, err
		}
		watches[kind] = sync.OnceValue(start)
	}
	return watches, nil
}

// watchKind returns what starts the watches of a kind. Most of its changes only echo our own writes, and can wait: one that
// restarts an API server is followed by a pod, which does not.
func (r *reconciler) watchKind(mgr manager.Manager, c controller.Controller, kind *controlplane.Kind) (start func() error, err error) {
	objects := kube.Changes{Resource: kind.GVR(), Written: r.ofControlPlane, Deleted: r.ofControlPlane, Missed: r.ofAnyControlPlane, CanWait: true}
	if kind.Custom {
		return watchWhileDefined(mgr, c, kind, objects)
	}
	return func() error {
		err := c.Watch(objects.Source(mgr))
		for _, between := range kind.Holders[1:] {
			err = errors.Join(err, c.Watch(kube.Changes{Resource: between.Resource, Deleted: r.held.by, Missed: r.held.byAnything, CanWait: true}.Source(mgr)))
		}
		return err
	}, nil
}

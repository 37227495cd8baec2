package admission

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/controlplane"
)

// watchWhileDefined returns what makes a controller watch a custom kind, for as long as its CRD serves that version.
func watchWhileDefined(mgr manager.Manager, c controller.Controller, kind *controlplane.Kind, objects kube.Changes) (start func() error, err error) {
	return kube.Definition{
		Kind: kind,
		Served: func(ctx context.Context) error {
			return c.Watch(source.Func(func(_ context.Context, queue kube.Queue) error { return objects.Source(mgr).Start(ctx, queue) }))
		},
		Unserved: func(ended bool) error {
			if !ended {
				return nil
			}
			// The watch may not have delivered the last deletions yet, and now never will.
			return c.Watch(source.Func(func(ctx context.Context, queue kube.Queue) error {
				kube.AddLast(queue, objects.Missed(ctx)...)
				return nil
			}))
		},
	}.Follow(mgr)
}

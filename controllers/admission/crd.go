package admission

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/controlplane"
)

// watchWhileDefined returns what makes a controller watch a custom kind, for as long as its CRD serves that version.
func watchWhileDefined(mgr manager.Manager, c controller.Controller, kind *controlplane.Kind, objects kube.Changes) (start func() error, err error) {
	name := kind.GVR().GroupResource().String()
	var stop context.CancelFunc
	follow := func(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
		var crds apiextensionsv1.CustomResourceDefinitionList
		err := mgr.GetAPIReader().List(ctx, &crds, client.MatchingFields{"metadata.name": name})
		established := len(crds.Items) > 0 && apihelpers.IsCRDConditionTrue(&crds.Items[0], apiextensionsv1.Established) &&
			apihelpers.HasServedCRDVersion(&crds.Items[0], kind.GVK.Version)
		switch {
		case err != nil:
		case established && stop == nil:
			// Discovery can lag behind the condition, and until it has caught up a control plane reads as missing.
			if _, err = mgr.GetRESTMapper().RESTMapping(kind.GVK.GroupKind(), kind.GVK.Version); err == nil {
				ctx, stop = context.WithCancel(ctx)
				err = c.Watch(source.Func(func(_ context.Context, queue kube.Queue) error { return objects.Source(mgr).Start(ctx, queue) }))
			}
		case !established && stop != nil:
			stop()
			stop = nil
			// The watch may not have delivered the last deletions yet, and now never will.
			err = c.Watch(source.Func(func(ctx context.Context, queue kube.Queue) error {
				kube.AddLast(queue, objects.Missed(ctx)...)
				return nil
			}))
		}
		if err != nil {
			return reconcile.Result{}, fmt.Errorf("following the CRD %s: %w", name, err)
		}
		return reconcile.Result{}, nil
	}
	once := func(context.Context) []reconcile.Request { return []reconcile.Request{{}} }
	changed := func(ctx context.Context, _ client.Object) []reconcile.Request { return once(ctx) }
	project, _, _ := strings.Cut(kind.GVK.Group, ".")
	follower, err := controller.New(project, mgr, controller.Options{Reconciler: reconcile.Func(follow)})
	definition := kube.Changes{
		Resource: apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions"), FieldSelector: "metadata.name=" + name,
		Written: changed, Deleted: changed, Missed: once,
	}
	return func() error { return follower.Watch(definition.Source(mgr)) }, err
}

package controllers

import (
	"context"
	"fmt"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"clusteradmission.dev/operator/internal/controlplane"
)

const kamajiCRD = "tenantcontrolplanes.kamaji.clastix.io"

// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,resourceNames=tenantcontrolplanes.kamaji.clastix.io,verbs=list;watch

// watchKamaji has a controller watch TenantControlPlanes for as long as their CRD is there.
func watchKamaji(mgr manager.Manager, c controller.Controller, events handler.EventHandler) error {
	kind, watching := metadataOf(controlplane.TenantControlPlaneGVK), false
	follow := func(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
		crd := &apiextensionsv1.CustomResourceDefinition{}
		if err := mgr.GetClient().Get(ctx, req.NamespacedName, crd); client.IgnoreNotFound(err) != nil {
			return reconcile.Result{}, err
		}
		established := apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established)
		var err error
		switch {
		case established && !watching:
			// Discovery can lag behind the condition. A source would wait that out in steps of ten seconds.
			if _, err = mgr.GetRESTMapper().RESTMapping(kind.GroupVersionKind().GroupKind(), kind.GroupVersionKind().Version); err == nil {
				err = c.Watch(source.Kind[client.Object](mgr.GetCache(), kind, events))
			}
		case !established && watching:
			err = mgr.GetCache().RemoveInformer(ctx, kind)
		}
		if err != nil {
			return reconcile.Result{}, fmt.Errorf("following Kamaji's CRD: %w", err)
		}
		watching = established
		return reconcile.Result{}, nil
	}
	return builder.ControllerManagedBy(mgr).Named("kamaji").For(&apiextensionsv1.CustomResourceDefinition{}).Complete(reconcile.Func(follow))
}

package controllers

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/snapshot"
)

const kamajiCRD = "tenantcontrolplanes.kamaji.clastix.io"

// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,resourceNames=tenantcontrolplanes.kamaji.clastix.io,verbs=list;watch

// watchKamaji has a controller watch TenantControlPlanes for as long as their CRD is there.
func (r *admissionReconciler) watchKamaji(mgr manager.Manager, c controller.Controller) error {
	kind, watching := snapshot.Metadata(controlplane.TenantControlPlaneGVK), false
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
				err = c.Watch(source.Kind[client.Object](mgr.GetCache(), kind, handler.EnqueueRequestsFromMapFunc(r.ofControlPlane)))
			}
		case !established && watching:
			// The informer may not have delivered the last deletions yet, and now never will.
			err = errors.Join(mgr.GetCache().RemoveInformer(ctx, kind), c.Watch(source.Func(r.revisitKamajiTenants)))
		}
		if err != nil {
			return reconcile.Result{}, fmt.Errorf("following Kamaji's CRD: %w", err)
		}
		watching = established
		return reconcile.Result{}, nil
	}
	return builder.ControllerManagedBy(mgr).Named("kamaji").For(&apiextensionsv1.CustomResourceDefinition{}).Complete(reconcile.Func(follow))
}

// revisitKamajiTenants asks for a pass of each resource that names or holds a TenantControlPlane.
func (r *admissionReconciler) revisitKamajiTenants(ctx context.Context, queue kube.Queue) error {
	kube.AddLast(queue, r.requestsFor(ctx, metav1.NamespaceAll, anyDeployment, func(ca *v1alpha1.ClusterAdmission) bool {
		return slices.ContainsFunc(controlPlanesOf(ca), func(ref v1alpha1.ControlPlaneRef) bool {
			return ref.Kind == v1alpha1.KindTenantControlPlane
		})
	})...)
	return nil
}

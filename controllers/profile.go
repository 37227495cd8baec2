package controllers

import (
	"context"
	"fmt"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/snapshot"
)

// countDelay gathers a fleet's changes into one count, since each count reads the whole fleet.
const countDelay = time.Second

// profileReconciler counts a profile's tenants. It changes none of them: each tenant's own pass merges the profiles.
type profileReconciler struct {
	client   client.Client
	recorder events.EventRecorder
}

// +kubebuilder:rbac:groups=clusteradmission.dev,resources=admissionprofiles,verbs=list;watch
// +kubebuilder:rbac:groups=clusteradmission.dev,resources=admissionprofiles/status,verbs=update
// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,resourceNames=admissionprofiles.clusteradmission.dev,verbs=get

func setupProfiles(mgr manager.Manager) error {
	r := &profileReconciler{client: mgr.GetClient(), recorder: mgr.GetEventRecorder("clusteradmission")}
	recount := handler.Funcs{
		CreateFunc: func(ctx context.Context, _ event.CreateEvent, queue kube.Queue) { r.recount(ctx, queue) },
		UpdateFunc: func(ctx context.Context, _ event.UpdateEvent, queue kube.Queue) { r.recount(ctx, queue) },
		DeleteFunc: func(ctx context.Context, _ event.DeleteEvent, queue kube.Queue) { r.recount(ctx, queue) },
	}
	return builder.ControllerManagedBy(mgr).
		For(&v1alpha1.AdmissionProfile{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&v1alpha1.ClusterAdmission{}, recount).
		WatchesMetadata(&corev1.Namespace{}, recount).
		Complete(r)
}

func (r *profileReconciler) recount(ctx context.Context, queue kube.Queue) {
	profiles, err := listProfiles(ctx, r.client)
	if err != nil {
		logr.FromContextOrDiscard(ctx).Error(err, "Dropped an event")
	}
	for i := range profiles {
		queue.AddAfter(reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&profiles[i])}, countDelay)
	}
}

func (r *profileReconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	p := &v1alpha1.AdmissionProfile{}
	if err := r.client.Get(ctx, req.NamespacedName, p); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	f, err := readFleet(ctx, r.client)
	if err != nil {
		return reconcile.Result{}, err
	}
	before := p.Status
	if p.Status = profileStatus(p, f); equality.Semantic.DeepEqual(before, p.Status) {
		return reconcile.Result{}, nil
	}
	if err := r.client.Status().Update(ctx, p); apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return reconcile.Result{RequeueAfter: conflictRetry}, nil
	} else if err != nil {
		return reconcile.Result{}, fmt.Errorf("writing the status: %w", err)
	}
	if s := stateOf(p.Status.Conditions); s.reason != stateOf(before.Conditions).reason {
		announce(r.recorder, p, s)
	}
	return reconcile.Result{}, nil
}

// listProfiles returns them read-only.
func listProfiles(ctx context.Context, cache client.Reader) ([]v1alpha1.AdmissionProfile, error) {
	var list v1alpha1.AdmissionProfileList
	if err := cache.List(ctx, &list, client.UnsafeDisableDeepCopy); err != nil {
		return nil, fmt.Errorf("listing the profiles: %w", err)
	}
	return list.Items, nil
}

// fleet is every resource, read-only, and the labels of every namespace that is not being deleted.
type fleet struct {
	resources  []v1alpha1.ClusterAdmission
	namespaces map[string]map[string]string
}

func readFleet(ctx context.Context, cache client.Reader) (fleet, error) {
	resources, namespaces := &v1alpha1.ClusterAdmissionList{}, snapshot.MetadataList(namespaceGVK)
	for _, list := range []client.ObjectList{resources, namespaces} {
		if err := cache.List(ctx, list, client.UnsafeDisableDeepCopy); err != nil {
			return fleet{}, fmt.Errorf("listing the fleet: %w", err)
		}
	}
	f := fleet{resources: resources.Items, namespaces: make(map[string]map[string]string, len(namespaces.Items))}
	for i := range namespaces.Items {
		if namespace := &namespaces.Items[i]; namespace.DeletionTimestamp == nil {
			f.namespaces[namespace.Name] = namespace.Labels
		}
	}
	return f, nil
}

package controllers

import (
	"context"
	"errors"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/snapshot"
)

// admissionWorkers mostly wait for the management cluster, so there are more of them than cores.
const admissionWorkers = 16

var (
	deploymentGVR = appsv1.SchemeGroupVersion.WithResource("deployments")
	replicaSetGVR = appsv1.SchemeGroupVersion.WithResource("replicasets")
	secretGVR     = corev1.SchemeGroupVersion.WithResource("secrets")
)

func setupAdmissions(mgr manager.Manager, opts Options) (*admissionReconciler, error) {
	resources, err := client.New(mgr.GetConfig(), client.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(), FieldOwner: controlplane.FieldManager,
		Cache: &client.CacheOptions{Reader: mgr.GetCache(), EnableReadYourWritesConsistency: new(true)},
	})
	if err != nil {
		return nil, err
	}
	core, err := corev1client.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	r := &admissionReconciler{
		client: mgr.GetClient(), live: mgr.GetAPIReader(), cacheFirst: cacheFirst{mgr.GetCache(), mgr.GetAPIReader()},
		resources: resources, logs: core,
		slots:    newSlots(mgr.GetCache(), opts.MaxConcurrentRollouts),
		recorder: mgr.GetEventRecorder("clusteradmission"), metrics: newAdmissionMetrics(mgr.GetCache()),
	}
	// The webhook reads these on every replica, and has no time to wait for a cache to fill.
	for _, kind := range []client.Object{&v1alpha1.AdmissionProfile{}, snapshot.Metadata(namespaceGVK)} {
		if _, err := mgr.GetCache().GetInformer(context.Background(), kind); err != nil {
			return nil, err
		}
	}
	return r, errors.Join(addIndexes(mgr), r.watch(mgr), setupProfiles(mgr), mgr.Add(whileLeading(opts.Metrics, r.metrics)))
}

// watch names everything that can change a pass's outcome.
func (r *admissionReconciler) watch(mgr manager.Manager) error {
	enqueue := handler.EnqueueRequestsFromMapFunc
	deletions := builder.WithPredicates(predicate.Funcs{
		CreateFunc: func(event.CreateEvent) bool { return false },
		UpdateFunc: func(event.UpdateEvent) bool { return false },
	})
	c, err := builder.ControllerManagedBy(mgr).
		For(&v1alpha1.ClusterAdmission{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: inputChanged})).
		Watches(&v1alpha1.ClusterAdmission{}, enqueue(r.rivals), builder.WithPredicates(predicate.Funcs{UpdateFunc: claimChanged})).
		// Most of these only echo our own writes. One that restarts an API server is followed by a pod, which does not wait.
		WatchesRawSource(kube.Changes{Resource: deploymentGVR, Written: r.ofControlPlane, Deleted: r.ofDeletedDeployment, Missed: r.ofAnyDeployment, CanWait: true}.Source(mgr)).
		WatchesMetadata(&corev1.Pod{}, enqueue(r.ofPod)).
		WatchesRawSource(kube.Changes{Resource: secretGVR, Written: r.ofSecret, Deleted: r.ofSecret, Missed: r.everyResource}.Source(mgr)).
		WatchesMetadata(&corev1.Secret{}, enqueue(ofRevision)).
		Watches(&corev1.ConfigMap{}, handler.Funcs{DeleteFunc: r.revisionDeleted}).
		Watches(&corev1.ConfigMap{}, enqueue(ofRevision), builder.WithPredicates(predicate.Funcs{
			// We create them ourselves. Those found at the start may be left over from a resource that is gone.
			CreateFunc: func(e event.CreateEvent) bool { return e.IsInInitialList },
			DeleteFunc: func(event.DeleteEvent) bool { return false },
		})).
		WatchesMetadata(&corev1.Namespace{}, enqueue(r.ofNamespace), builder.WithPredicates(predicate.LabelChangedPredicate{})).
		Watches(&v1alpha1.AdmissionProfile{}, handler.Funcs{
			CreateFunc: func(ctx context.Context, e event.CreateEvent, queue kube.Queue) {
				r.profileChanged(ctx, e.Object, queue)
			},
			DeleteFunc: func(ctx context.Context, e event.DeleteEvent, queue kube.Queue) {
				r.profileChanged(ctx, e.Object, queue)
			},
			UpdateFunc: func(ctx context.Context, e event.UpdateEvent, queue kube.Queue) {
				r.profileChanged(ctx, e.ObjectOld, queue)
				r.profileChanged(ctx, e.ObjectNew, queue)
			},
		}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		// Each of these may have been the last to mount a revision.
		WatchesRawSource(kube.Changes{Resource: replicaSetGVR, Deleted: r.withRevisionsBeside, Missed: r.withRevisionsAnywhere, CanWait: true}.Source(mgr)).
		WatchesMetadata(&corev1.Pod{}, enqueue(r.withRevisionsBeside), deletions).
		WatchesRawSource(source.Func(func(_ context.Context, queue kube.Queue) error {
			r.slots.wake = func(tenant types.NamespacedName) { queue.Add(reconcile.Request{NamespacedName: tenant}) }
			return nil
		})).
		WithOptions(controller.Options{MaxConcurrentReconciles: admissionWorkers, ReconciliationTimeout: time.Minute}).
		Build(r)
	if err != nil {
		return err
	}
	return r.watchKamaji(mgr, c)
}

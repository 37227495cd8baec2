// Package tenant keeps what lives inside tenant clusters. It runs on every replica, since each serves the project node
// selector from its own connection, but only the leader writes.
package tenant

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/controllers/webhookcert"
	"clusteradmission.dev/operator/internal/tenant"
	"clusteradmission.dev/operator/internal/webhook"
)

// bySecret indexes resources by secretNames.
const bySecret = "tenantSecrets"

// Setup adds the controller to a manager. The server is nil when the operator serves no webhooks. MayWrite is asked
// before a tenant is written to.
func Setup(mgr manager.Manager, server *webhookcert.Server, mayWrite func() error) error {
	r := &reconciler{
		client: mgr.GetClient(), live: mgr.GetAPIReader(), events: mgr.GetEventRecorder("clusteradmission"), elected: mgr.Elected(),
		server: server, mayWrite: mayWrite, pool: tenant.NewPool(), queue: workqueue.NewTypedRateLimitingQueue(kube.Backoff()), loading: make(chan struct{}, maxLoading),
	}
	concerned := predicate.NewPredicateFuncs(func(ca client.Object) bool { return concernsTenant(ca.(*v1alpha1.ClusterAdmission)) })
	concerned.UpdateFunc = func(e event.UpdateEvent) bool {
		return concernsTenant(e.ObjectOld.(*v1alpha1.ClusterAdmission)) || concernsTenant(e.ObjectNew.(*v1alpha1.ClusterAdmission))
	}
	secrets := kube.Changes{Resource: corev1.SchemeGroupVersion.WithResource("secrets"), Written: r.ofSecret, Deleted: r.ofSecret, Missed: r.everyTenant}
	watches := builder.ControllerManagedBy(mgr).Named("tenant").
		WithOptions(controller.Options{NeedLeaderElection: new(false)}).
		For(&v1alpha1.ClusterAdmission{}, builder.WithPredicates(concerned)).
		WatchesRawSource(secrets.Source(mgr)).
		WatchesRawSource(kube.OnSignal(r.elected, r.everyTenant))
	if server != nil {
		watches.WatchesRawSource(kube.OnSignal(server.Rotated, r.everyTenant))
		server.Register(webhook.ProjectPattern, &webhook.Project{Resources: r.client, Tenants: r.pool, Authority: server.Authority.Load})
	}

	index := func(ca client.Object) []string { return secretNames(ca.(*v1alpha1.ClusterAdmission)) }
	background := dispatcher{queue: r.queue, reconcile: r.reconcile}
	return errors.Join(mgr.GetFieldIndexer().IndexField(context.Background(), &v1alpha1.ClusterAdmission{}, bySecret, index),
		mgr.Add(background), watches.Complete(background))
}

func (r *reconciler) ofSecret(ctx context.Context, secret client.Object) []reconcile.Request {
	return r.requests(ctx, client.InNamespace(secret.GetNamespace()), client.MatchingFields{bySecret: secret.GetName()})
}

func (r *reconciler) everyTenant(ctx context.Context) []reconcile.Request { return r.requests(ctx) }

func (r *reconciler) requests(ctx context.Context, options ...client.ListOption) []reconcile.Request {
	var list v1alpha1.ClusterAdmissionList
	if err := r.client.List(ctx, &list, append(options, client.UnsafeDisableDeepCopy)...); err != nil {
		log.FromContext(ctx).Error(err, "Listing ClusterAdmissions")
	}
	var requests []reconcile.Request
	for i := range list.Items {
		if ca := &list.Items[i]; concernsTenant(ca) {
			requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(ca)})
		}
	}
	return requests
}

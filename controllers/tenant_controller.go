package controllers

import (
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/tenant"
	"clusteradmission.dev/operator/internal/webhook"
)

const (
	tenantSecretIndex = "tenantSecrets"
	// tenantWorkers only ever wait for the management cluster.
	tenantWorkers = 4
	// settle gathers a tenant's changes into one pass, and slows a fight with a controller in the tenant.
	settle = 100 * time.Millisecond
)

// tenantReconciler keeps what lives inside tenant clusters. It runs on every replica, since each serves the project node
// selector from its own connection, but only the leader writes.
type tenantReconciler struct {
	client  client.Client
	live    client.Reader
	events  events.EventRecorder
	elected <-chan struct{}
	hooks   *webhookServer // nil when the operator serves no webhooks
	pool    *tenant.Pool
	passes  *passes
}

func setupTenants(mgr manager.Manager, hooks *webhookServer) error {
	r := &tenantReconciler{
		client: mgr.GetClient(), live: mgr.GetAPIReader(), events: mgr.GetEventRecorder("clusteradmission"), elected: mgr.Elected(),
		hooks: hooks, pool: tenant.NewPool(), passes: newPasses(),
	}
	var rotated <-chan struct{}
	if hooks != nil {
		rotated = hooks.rotated
		hooks.Register(webhook.ProjectPattern, &webhook.Project{Resources: r.client, Tenants: r.pool, Authority: hooks.authority.Load})
	}

	concerned := predicate.NewPredicateFuncs(concernsTenant)
	concerned.UpdateFunc = func(e event.UpdateEvent) bool { return concernsTenant(e.ObjectOld) || concernsTenant(e.ObjectNew) }
	return errors.Join(mgr.Add(r.passes),
		mgr.GetFieldIndexer().IndexField(context.Background(), &v1alpha1.ClusterAdmission{}, tenantSecretIndex, tenantSecrets),
		builder.ControllerManagedBy(mgr).Named("tenant").
			WithOptions(controller.Options{NeedLeaderElection: new(false), MaxConcurrentReconciles: tenantWorkers}).
			For(&v1alpha1.ClusterAdmission{}, builder.WithPredicates(concerned)).
			WatchesRawSource(kube.Changes{Resource: secretGVR, Written: r.ofSecret, Deleted: r.ofSecret, Missed: r.everyTenant}.Source(mgr)).
			WatchesRawSource(source.Func(func(ctx context.Context, queue kube.Queue) error {
				r.passes.queue = queue
				go whenever(ctx, r.elected, rotated, func() {
					for _, req := range r.everyTenant(ctx) {
						queue.Add(req)
					}
				})
				return nil
			})).
			Complete(r))
}

// concernsTenant reports whether a resource has spec.tenant, or a trace of having had it.
func concernsTenant(object client.Object) bool {
	ca, ok := object.(*v1alpha1.ClusterAdmission)
	return ok && (ca.Spec.Tenant != nil || ca.Status.Tenant != nil || controllerutil.ContainsFinalizer(ca, v1alpha1.TenantFinalizer) ||
		meta.FindStatusCondition(ca.Status.Conditions, v1alpha1.ConditionTenantSynced) != nil)
}

func tenantSecrets(object client.Object) []string {
	ca, ok := object.(*v1alpha1.ClusterAdmission)
	if !ok {
		return nil
	}
	var names []string
	for _, ref := range kubeconfigRefs(ca) {
		names = append(names, ref.Name)
	}
	for _, hook := range tenantSpec(ca).Webhooks {
		if hook.CABundleSecretRef != nil {
			names = append(names, hook.CABundleSecretRef.Name)
		}
	}
	return names
}

// kubeconfigRefs returns the kubeconfig that the spec names, then the one that last worked.
func kubeconfigRefs(ca *v1alpha1.ClusterAdmission) []v1alpha1.SecretKeyRef {
	var refs []v1alpha1.SecretKeyRef
	if ca.Spec.Tenant != nil {
		refs = append(refs, ca.Spec.Tenant.KubeconfigSecretRef.Defaulted(v1alpha1.KubeconfigKey))
	}
	if ca.Status.Tenant != nil {
		refs = append(refs, ca.Status.Tenant.KubeconfigSecretRef)
	}
	return slices.Compact(refs)
}

func tenantSpec(ca *v1alpha1.ClusterAdmission) v1alpha1.TenantSpec {
	return ptr.Deref(ca.Spec.Tenant, v1alpha1.TenantSpec{})
}

func (r *tenantReconciler) ofSecret(ctx context.Context, secret client.Object) []reconcile.Request {
	return r.requests(ctx, client.InNamespace(secret.GetNamespace()), client.MatchingFields{tenantSecretIndex: secret.GetName()})
}

func (r *tenantReconciler) everyTenant(ctx context.Context) []reconcile.Request {
	return r.requests(ctx)
}

func (r *tenantReconciler) requests(ctx context.Context, options ...client.ListOption) []reconcile.Request {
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

// Reconcile reads what it needs from the management cluster, and leaves the tenant to a pass of its own.
// The pass and the connection live on in its context, so this controller must have no ReconciliationTimeout.
func (r *tenantReconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	if r.passes.postpone(req) {
		return reconcile.Result{}, nil
	}
	ca := &v1alpha1.ClusterAdmission{}
	if err := r.client.Get(ctx, req.NamespacedName, ca); client.IgnoreNotFound(err) != nil {
		return reconcile.Result{}, err
	}
	leading := closed(r.elected)
	serving := r.hooks != nil && ca.Status.ServedProjectNodeSelector != nil
	released := !ca.DeletionTimestamp.IsZero() && !controllerutil.ContainsFinalizer(ca, v1alpha1.TenantFinalizer)
	if !concernsTenant(ca) || released || !leading && !serving {
		r.pool.Close(req.NamespacedName)
		r.passes.backoff.Forget(req)
		return reconcile.Result{}, nil
	}

	pass := &tenantPass{tenantReconciler: r, ca: ca, stored: ca.DeepCopy()}
	if err := pass.connect(ctx); err != nil || !leading {
		return reconcile.Result{}, err
	}
	run, err := pass.prepare(ctx)
	if err == nil {
		r.passes.start(ctx, req, run)
	}
	return reconcile.Result{}, err
}

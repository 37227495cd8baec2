package tenant

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/controllers/webhookcert"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/migrate"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/snapshot"
	"clusteradmission.dev/operator/internal/tenant"
)

const (
	// maxLoading is how many reconciles read from the management cluster at once.
	maxLoading = 4
	// settle gathers a tenant's changes into one reconcile, and slows a fight with a controller in the tenant.
	settle = 100 * time.Millisecond
	// tenantTimeout bounds one reconcile's requests to a tenant, and so how long an edit or a deletion waits behind them.
	tenantTimeout = 30 * time.Second
)

type reconciler struct {
	client  client.Client
	live    client.Reader
	events  events.EventRecorder
	elected <-chan struct{}
	// mayWrite fails on a leader whose lease has lapsed.
	mayWrite func() error
	server   *webhookcert.Server // nil when the operator serves no webhooks
	pool     *tenant.Pool
	queue    kube.Queue
	loading  chan struct{}
}

// reconcile opens connections that live on in ctx, which must therefore last as long as the manager.
func (r *reconciler) reconcile(ctx context.Context, req reconcile.Request) (retry bool, err error) {
	ca := &v1alpha1.ClusterAdmission{}
	if err := r.client.Get(ctx, req.NamespacedName, ca); client.IgnoreNotFound(err) != nil {
		return false, err
	}
	leading := kube.Leading(r.elected)
	if !needsConnection(ca, leading, r.server != nil) {
		r.pool.Close(req.NamespacedName)
		return false, nil
	}
	seen, err := r.load(ctx, req, ca)
	if seen.conn != nil {
		seen.conn.Follow(ctx, needs(ca, seen.want, leading))
	}
	if err != nil || !leading {
		return false, err
	}

	if err := r.mayWrite(); err != nil {
		return false, err
	}

	next := choose(seen)
	stored := ca.DeepCopy() // The replies to writes bring this one up to date, and ca stays what was decided on.
	answers, err := r.writeTenant(ctx, stored, seen, next)
	if err != nil {
		return false, err
	}
	end := conclude(seen, next.action, answers, time.Now())
	return end.retry || seen.lacksRecord, client.IgnoreNotFound(r.writeResource(ctx, stored, end))
}

// load reads the management cluster, and connects to the tenant without waiting for it.
func (r *reconciler) load(ctx context.Context, req reconcile.Request, ca *v1alpha1.ClusterAdmission) (seen observed, err error) {
	r.loading <- struct{}{}
	defer func() { <-r.loading }()
	s, loader := decide.Snapshot{Tenant: plan.Tenant{Resource: ca}}, snapshot.Loader{Cache: r.client, Live: r.live}
	if err := loader.InTenant(ctx, &s); err != nil {
		return seen, fmt.Errorf("reading what the tenant is to have: %w", err)
	}
	seen = observed{ca: ca, want: s.InTenant(), secrets: secrets{}}
	seen.lacksRecord = slices.ContainsFunc(target(ca).Records, func(id string) bool { return s.Revision(id).Missing })
	for _, name := range secretNames(ca) {
		var secret corev1.Secret
		if err := r.live.Get(ctx, client.ObjectKey{Namespace: ca.Namespace, Name: name}, &secret); err == nil {
			seen.secrets[name] = secret.Data
		} else if client.IgnoreNotFound(err) != nil {
			return seen, fmt.Errorf("reading Secret %s: %w", name, err)
		}
	}
	seen.conn, seen.kubeconfigProblems = r.connect(ctx, req, ca, seen.secrets)
	if !ca.DeletionTimestamp.IsZero() {
		var going bool
		going, err = snapshot.CRDIsGoing(ctx, r.live, "clusteradmissions")
		seen.keep = decide.KeepsOnDelete(ca, going) || ca.Status.Blocker == v1alpha1.BlockedHandedOver
	}
	return seen, err
}

// connect opens the resource's connection. When its kubeconfig is missing or broken, the last good one stays in use, so
// that pods are still served and what was set can be taken back.
func (r *reconciler) connect(ctx context.Context, req reconcile.Request, ca *v1alpha1.ClusterAdmission, from secrets) (conn *tenant.Connection, found problems) {
	for _, ref := range kubeconfigRefs(ca) {
		if file, missing := from.get(kubeconfigPath, ref); missing != nil {
			found = append(found, missing...)
		} else if err := r.pool.Connect(ctx, req.NamespacedName, ca.Prefix(), controlplane.Reachable(req.Namespace, ref, file), func() { r.queue.AddAfter(req, settle) }); err != nil {
			found.add(v1alpha1.ReasonInvalidKubeconfig, "%s: Secret %s: %v", kubeconfigPath, ref.Name, err)
		}
		if conn = r.pool.Get(req.NamespacedName); conn != nil {
			break
		}
	}
	return conn, found
}

// writeTenant carries a decision out. What fails in the tenant is part of the result, and no error.
func (r *reconciler) writeTenant(ctx context.Context, stored *v1alpha1.ClusterAdmission, seen observed, next decision) (result, error) {
	w := &writer{ca: seen.ca, want: seen.want, conn: seen.conn, result: result{problems: next.problems}}
	inTenant, cancel := context.WithTimeout(ctx, tenantTimeout)
	defer cancel()
	switch {
	case next.action == takeBack && seen.conn != nil:
		w.takeBack(inTenant, seen.keep)
	case next.action == apply && (seen.ca.Status.TenantTarget == nil || migrate.Due(seen.ca) || seen.ca.Status.ObservedGeneration != seen.ca.Generation):
		return result{unfinished: true}, nil // The admission controller is about to say what the edit means for the tenant.
	case next.action == apply:
		running, err := seen.conn.Release(inTenant)
		if !w.ok(inTenant, "read the tenant's version", err) {
			break
		}
		// What a removal needs is stored before there is anything to remove.
		if err := kube.PatchFinalizer(ctx, r.client, stored, v1alpha1.TenantFinalizer, true); err != nil {
			return result{}, err
		}
		policies, known := seen.want.Policies, seen.ca.Status.Tenant
		hasPolicies := len(policies) > 0 || known != nil && known.HasPolicies || known == nil && w.findsPolicies(inTenant)
		reached := func(s *v1alpha1.ClusterAdmissionStatus) {
			s.Tenant = cmp.Or(s.Tenant, &v1alpha1.TenantStatus{})
			s.Tenant.HasPolicies = hasPolicies
			s.Tenant.KubernetesVersion, s.Tenant.KubeconfigSecretRef, s.Tenant.TakeBackDeadline = running.String(), kubeconfigRefs(seen.ca)[0], nil
		}
		if err := kube.UpdateStatus(ctx, r.client, r.live, stored, reached); err != nil {
			return result{}, err
		}
		// Policies go first, since one that is to go may refuse the other writes.
		kept := !hasPolicies || w.keepPolicies(inTenant, policies, !seen.want.Partial)
		w.noPolicies = kept && len(policies) == 0 && !seen.want.Partial
		w.ok(inTenant, "list and watch policies and their bindings", seen.conn.WatchPolicies(len(policies) > 0))
		registered := w.applyConfigurations(inTenant, r.server, next.webhooks)
		if w.applySelectors(inTenant); !kept || !registered {
			w.applied = nil
		}
		w.problems = append(w.problems, heldBack(seen.ca)...)
	}
	return w.result, nil
}

func (r *reconciler) writeResource(ctx context.Context, stored *v1alpha1.ClusterAdmission, end conclusion) error {
	if end.abandoned != "" {
		r.events.Eventf(stored, nil, corev1.EventTypeWarning, "TenantAbandoned", "TakeBack",
			"Gave up taking back what was set in the tenant: %.900s", end.abandoned)
	}
	if end.changed != "" {
		r.events.Eventf(stored, nil, corev1.EventTypeNormal, "TenantChanged", "Sync", "Changed in the tenant: %s", end.changed)
	}
	if err := kube.UpdateStatus(ctx, r.client, r.live, stored, end.setStatus); err != nil || !end.removeFinalizer {
		return err
	}
	return kube.PatchFinalizer(ctx, r.client, stored, v1alpha1.TenantFinalizer, false)
}

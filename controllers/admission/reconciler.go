// Package admission keeps each ClusterAdmission's revision on its control plane.
package admission

import (
	"cmp"
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/migrate"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/snapshot"
)

type reconciler struct {
	snapshot.Loader
	client client.Client
	// resources reads a ClusterAdmission only once the cache has seen our own last write of it. The status is our memory:
	// deciding on an older one could mount again what has just been rolled back.
	resources client.Client

	queue     kube.Queue
	slots     *rollout.Queue
	memory    memory
	questions questions
	held      held
	kinds     kindWatches
	events    events.EventRecorder
	metrics   *metrics
}

// +kubebuilder:rbac:groups=clusteradmission.dev,resources=clusteradmissions,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=clusteradmission.dev,resources=clusteradmissions/status,verbs=update

func (r *reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ca, err := snapshot.Find[v1alpha1.ClusterAdmission](ctx, r.resources, req.Namespace, req.Name)
	if err != nil {
		return reconcile.Result{}, err
	}
	w := &writer{reconciler: r, key: req.NamespacedName, resource: ca.DeepCopy(), now: time.Now()}
	defer w.settle()

	seen, err := r.load(ctx, req.NamespacedName, ca)
	if w.answers = seen.Answers; err == nil {
		// What an earlier release stored is written again in today's format first. Another reconcile follows.
		if _, writes := migrate.Tenant(seen, w.now); len(writes) > 0 {
			_, err := w.write(ctx, writes)
			if refused := w.refusals.Revision; refused != nil {
				r.events.Eventf(ca, nil, corev1.EventTypeWarning, v1alpha1.ReasonWriteRefused, "Upgrade", "The resource stands still until its revisions are on record: %.900v", refused)
			}
			return result(time.Nanosecond, cmp.Or(err, w.refusals.Revision))
		}
	}
	for err == nil {
		next := decide.Next(seen, w.now)
		var refused bool
		if refused, err = w.write(ctx, next.Writes); err == nil && !refused {
			return result(next.Recheck, next.Retry)
		}
		seen.Refused = w.refusals
	}
	return result(0, err)
}

func (r *reconciler) load(ctx context.Context, key client.ObjectKey, ca *v1alpha1.ClusterAdmission) (decide.Snapshot, error) {
	if err := r.kinds.watchFor(ca); err != nil {
		return decide.Snapshot{}, err
	}
	known := r.memory.of(key)
	seen, err := r.Load(ctx, key, ca, known.deleted)
	if err != nil {
		return seen, fmt.Errorf("reading what the resource depends on: %w", err)
	}
	if seen.SeenDeleted = known.seenDeleted && len(seen.Stored) > 0; ca != nil {
		seen.SeenDeleted = ca.DeletionTimestamp != nil
	}
	if seen.SeenDeleted != known.seenDeleted {
		r.memory.update(key, func(m *remembered) { m.seenDeleted = seen.SeenDeleted })
	}
	seen.Repairs, seen.Answers = known.repairs, r.questions.answers(key)
	return seen, nil
}

func result(recheck time.Duration, err error) (reconcile.Result, error) {
	switch {
	case apierrors.IsConflict(err), apierrors.IsNotFound(err):
		return reconcile.Result{RequeueAfter: kube.ConflictRetry}, nil
	case err != nil:
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: recheck}, nil
}

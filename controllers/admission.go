package controllers

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/rollout"
)

const (
	// conflictRetry is a safety net: the write that won the conflict normally brings the next pass sooner.
	conflictRetry = time.Second
	// nameTakenRetry stands in for a watch of every ConfigMap in the cluster, which this one case does not justify.
	nameTakenRetry = 10 * time.Second
)

// admissionReconciler keeps a ClusterAdmission's revision on its control plane.
type admissionReconciler struct {
	// client reads from the cache, and live from the server.
	client     client.Client
	live       client.Reader
	cacheFirst client.Reader
	// resources reads a ClusterAdmission only once the cache has seen our own last write of it. The status is our memory:
	// deciding on an older one could mount again what has just been rolled back.
	resources client.Client
	logs      corev1client.PodsGetter

	slots    *slots
	scratch  scratchpad
	recorder events.EventRecorder
	metrics  *admissionMetrics
}

// +kubebuilder:rbac:groups=clusteradmission.dev,resources=clusteradmissions,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=clusteradmission.dev,resources=clusteradmissions/status,verbs=update

func (r *admissionReconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	recheck, err := r.reconcile(ctx, req.NamespacedName)
	switch {
	case apierrors.IsConflict(err), apierrors.IsNotFound(err):
		return reconcile.Result{RequeueAfter: conflictRetry}, nil
	case err != nil:
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: recheck}, nil
}

func (r *admissionReconciler) reconcile(ctx context.Context, key types.NamespacedName) (time.Duration, error) {
	if err := r.slots.restore(ctx); err != nil {
		return 0, err
	}
	ca := &v1alpha1.ClusterAdmission{}
	if err := r.resources.Get(ctx, key, ca); apierrors.IsNotFound(err) {
		r.slots.release(key)
		r.scratch.forget(key)
		return 0, r.prune(ctx, key, nil)
	} else if err != nil {
		return 0, err
	}
	if ca.DeletionTimestamp != nil {
		r.slots.release(key)
		return 0, r.finalize(ctx, ca)
	}

	p := &pass{Facts: rollout.Facts{Resource: ca, Now: time.Now()}, found: ca.Status}
	defer r.slots.settle(p)
	if !ca.Spec.Suspend {
		if err := r.observe(ctx, p); err != nil {
			return 0, err
		}
		if err := r.act(ctx, p); err != nil {
			return 0, err
		}
	}
	if err := r.report(ctx, p); err != nil {
		return 0, err
	}
	return p.recheck(), errors.Join(p.retryable(), r.pruneIfSettled(ctx, p))
}

// act makes every write but the last of the status.
func (r *admissionReconciler) act(ctx context.Context, p *pass) error {
	if p.Wanted != nil && p.Wanted.Revision.Standalone && p.pace.Held != "" {
		// Its one ConfigMap is changed in place, so holding the change back means not writing it.
		p.queued = p.pace.Held
		return nil
	}
	if p.Wanted != nil {
		if err := r.store(ctx, p); err != nil {
			return err
		}
	}
	if p.Wanted != nil && p.moved() {
		// Only now that the new target is accepted, so that a mistyped name does not strip the old one.
		if err := r.leave(ctx, p); err != nil {
			return err
		}
	}
	if p.Workload == nil || p.moved() {
		return nil
	}

	before := r.decide(ctx, p)
	if p.step.Workload == nil {
		return nil
	}
	if err := kube.PatchFinalizer(ctx, r.resources, p.Resource, v1alpha1.Finalizer, true); err != nil {
		return err
	}
	return r.mount(ctx, p, before)
}

// decide sets the pass's step, and returns what it would be if no rollout began.
func (r *admissionReconciler) decide(ctx context.Context, p *pass) rollout.Step {
	step := rollout.Continue(p.Facts)
	if step.Crashed != nil && rollout.Remember(&p.Resource.Status).Underway() {
		heard := p.Facts
		heard.FatalLine = r.fatalLine(ctx, p, step)
		step = rollout.Continue(heard)
	}
	p.step = &step
	r.slots.noteFailures(p.key(), step.History)
	switch {
	case !p.Due(step):
		if p.Wanted != nil && !equality.Semantic.DeepEqual(p.served(p.Resource.Status.ServedProjectNodeSelector), p.Resource.Status.ServedProjectNodeSelector) {
			// That restarts nothing and so needs no slot, but a wave that is held back must not change it either.
			p.queued = p.pace.Held
		}
	case r.slots.admit(p):
		p.step, p.began = new(rollout.Begin(p.Facts, step, p.pace.Waves)), true
	}
	return step
}

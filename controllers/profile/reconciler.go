// Package profile counts each AdmissionProfile's tenants. It changes none of them: each tenant's own reconcile merges
// the profiles.
package profile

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
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/snapshot"
	"clusteradmission.dev/operator/internal/wave"
)

// countDelay gathers a fleet's changes into one count, since each count reads the whole fleet.
const countDelay = time.Second

type reconciler struct {
	client   client.Client
	recorder events.EventRecorder
}

// +kubebuilder:rbac:groups=clusteradmission.dev,resources=admissionprofiles,verbs=list;watch
// +kubebuilder:rbac:groups=clusteradmission.dev,resources=admissionprofiles/status,verbs=update

// Setup adds the controller to a manager.
func Setup(mgr manager.Manager) error {
	r := &reconciler{client: mgr.GetClient(), recorder: mgr.GetEventRecorder("clusteradmission")}
	recount := kube.OnEvent(r.recount)
	return builder.ControllerManagedBy(mgr).
		For(&v1alpha1.AdmissionProfile{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&v1alpha1.ClusterAdmission{}, recount).
		WatchesMetadata(&corev1.Namespace{}, recount).
		Complete(r)
}

func (r *reconciler) recount(ctx context.Context, _ client.Object, queue kube.Queue) {
	profiles, err := snapshot.Profiles(ctx, r.client)
	if err != nil {
		logr.FromContextOrDiscard(ctx).Error(err, "Dropped an event")
	}
	for i := range profiles {
		queue.AddAfter(reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&profiles[i])}, countDelay)
	}
}

func (r *reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	p := &v1alpha1.AdmissionProfile{}
	if err := r.client.Get(ctx, req.NamespacedName, p); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	f, err := snapshot.Fleet(ctx, r.client)
	if err != nil {
		return reconcile.Result{}, err
	}
	before := p.Status
	if p.Status = wave.Status(p, f, time.Now()); equality.Semantic.DeepEqual(before, p.Status) {
		return reconcile.Result{}, nil
	}
	if err := r.client.Status().Update(ctx, p); apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return reconcile.Result{RequeueAfter: kube.ConflictRetry}, nil
	} else if err != nil {
		return reconcile.Result{}, fmt.Errorf("writing the status: %w", err)
	}
	if condition.Changed(before.Conditions, p.Status.Conditions) {
		kube.Announce(r.recorder, p, p.Status.Conditions)
	}
	return reconcile.Result{}, nil
}

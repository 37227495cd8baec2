// Package profile stores each AdmissionProfile's revisions and advances its wave. It changes no tenant: each tenant's own
// reconcile takes what the profile's status gives it.
package profile

import (
	"context"
	"fmt"
	"sync"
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
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/snapshot"
	"clusteradmission.dev/operator/internal/wave"
)

// countDelay gathers a fleet's changes into one count, since each count reads the whole fleet.
const countDelay = time.Second

type reconciler struct {
	client   client.Client
	live     client.Reader
	recorder events.EventRecorder
	// deleted has, by name, the UIDs of the profiles that were seen to go, until their revisions say so.
	deleted sync.Map
}

// +kubebuilder:rbac:groups=clusteradmission.dev,resources=admissionprofiles,verbs=list;watch;patch
// +kubebuilder:rbac:groups=clusteradmission.dev,resources=admissionprofiles/status,verbs=update
// +kubebuilder:rbac:groups=clusteradmission.dev,resources=admissionprofilerevisions,verbs=list;watch;create;patch;delete

// Setup adds the controller to a manager.
func Setup(mgr manager.Manager) error {
	r := &reconciler{client: mgr.GetClient(), live: mgr.GetAPIReader(), recorder: mgr.GetEventRecorder("clusteradmission")}
	recount := kube.OnEvent(r.recount)
	return builder.ControllerManagedBy(mgr).
		For(&v1alpha1.AdmissionProfile{}, builder.WithPredicates(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{}))).
		Watches(&v1alpha1.AdmissionProfile{}, handler.Funcs{DeleteFunc: r.sawDeleted}).
		Watches(&v1alpha1.AdmissionProfileRevision{}, handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) []reconcile.Request {
			return []reconcile.Request{requestFor(object.(*v1alpha1.AdmissionProfileRevision).Spec.Profile)}
		})).
		Watches(&v1alpha1.ClusterAdmission{}, recount).
		WatchesMetadata(&corev1.Namespace{}, recount).
		Complete(r)
}

func requestFor(profile string) reconcile.Request {
	return reconcile.Request{NamespacedName: client.ObjectKey{Name: profile}}
}

func (r *reconciler) sawDeleted(_ context.Context, e event.DeleteEvent, queue kube.Queue) {
	r.deleted.Store(e.Object.GetName(), e.Object.GetUID())
	queue.Add(requestFor(e.Object.GetName()))
}

func (r *reconciler) recount(ctx context.Context, _ client.Object, queue kube.Queue) {
	catalog, err := snapshot.Catalog(ctx, r.client)
	if err != nil {
		logr.FromContextOrDiscard(ctx).Error(err, "Dropped an event")
	}
	for i := range catalog.Profiles {
		queue.AddAfter(requestFor(catalog.Profiles[i].Name), countDelay)
	}
	for i := range catalog.ProfileRevisions {
		if left := &catalog.ProfileRevisions[i]; wave.Deleted(left) {
			queue.AddAfter(requestFor(left.Spec.Profile), countDelay)
		}
	}
}

func (r *reconciler) Reconcile(ctx context.Context, req reconcile.Request) (result reconcile.Result, err error) {
	f, err := snapshot.Fleet(ctx, r.client)
	if err != nil {
		return result, err
	}
	if p := f.Profile(req.Name); p != nil {
		next := wave.Next(p, f, time.Now())
		result.RequeueAfter, err = next.Recheck, r.write(ctx, p.DeepCopy(), f, next)
	} else {
		err = r.gone(ctx, req.Name, f)
	}
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return reconcile.Result{RequeueAfter: kube.ConflictRetry}, nil
	} else if err != nil {
		return reconcile.Result{}, err
	}
	return result, nil
}

// write stores a revision before the status names it, and the annotation before any tenant acts on the status.
func (r *reconciler) write(ctx context.Context, p *v1alpha1.AdmissionProfile, f wave.Fleet, next wave.Decision) error {
	if uid, seen := r.deleted.Load(p.Name); seen && uid != p.UID {
		r.deleted.CompareAndDelete(p.Name, uid)
	}
	if err := r.mark(ctx, f.RevisionsOf(p.Name), ""); err != nil {
		return err
	}
	if next.Create != nil {
		if err := r.client.Create(ctx, next.Create.DeepCopy()); client.IgnoreAlreadyExists(err) != nil {
			return fmt.Errorf("creating revision %s: %w", next.Create.Name, err)
		}
	}
	if err := r.prune(ctx, next.Prune); err != nil {
		return err
	}
	annotations := map[string]string{v1alpha1.StateAnnotation: next.State}
	if next.Unpin {
		annotations[v1alpha1.PinAnnotation] = ""
	}
	before := p.Status
	if err := kube.PatchAnnotations(ctx, r.client, p, annotations); err != nil || equality.Semantic.DeepEqual(before, next.Status) {
		return err
	}
	p.Status = next.Status
	if err := r.client.Status().Update(ctx, p); err != nil {
		return fmt.Errorf("writing the status: %w", err)
	}
	if condition.Changed(before.Conditions, p.Status.Conditions) {
		kube.Announce(r.recorder, p, p.Status.Conditions)
	}
	return nil
}

// gone lets the tenants give up a profile that was deleted. One that went with its CRD must not restart the fleet.
func (r *reconciler) gone(ctx context.Context, name string, f wave.Fleet) error {
	if _, seen := r.deleted.Load(name); seen {
		withCRD, err := snapshot.CRDIsGoing(ctx, r.live, "admissionprofiles")
		if err == nil && !withCRD {
			err = r.mark(ctx, f.RevisionsOf(name), "true")
		}
		if err != nil {
			return err
		}
		r.deleted.Delete(name)
	}
	return r.prune(ctx, f.Left(name))
}

func (r *reconciler) mark(ctx context.Context, revisions []*v1alpha1.AdmissionProfileRevision, deleted string) error {
	for _, revision := range revisions {
		if revision.Annotations[v1alpha1.DeletedAnnotation] == deleted {
			continue
		}
		if err := kube.PatchAnnotations(ctx, r.client, revision.DeepCopy(), map[string]string{v1alpha1.DeletedAnnotation: deleted}); err != nil {
			return err
		}
	}
	return nil
}

func (r *reconciler) prune(ctx context.Context, revisions []*v1alpha1.AdmissionProfileRevision) error {
	for _, revision := range revisions {
		if err := r.client.Delete(ctx, revision.DeepCopy(), client.Preconditions{UID: &revision.UID}); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("pruning revision %s: %w", revision.Name, err)
		}
	}
	return nil
}

// Package enroll creates the ClusterAdmissions that profiles enroll, and deletes them again. It reconciles one namespace at a
// time, and changes no control plane.
package enroll

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/inventory"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/controlplane/kinds"
	"clusteradmission.dev/operator/internal/enroll"
	"clusteradmission.dev/operator/internal/snapshot"
)

type reconciler struct {
	// client reads its own writes, so that no control plane is enrolled twice.
	client      client.Client
	cache, live client.Reader
	servers     *inventory.Inventory
	queue       kube.Queue
}

// +kubebuilder:rbac:groups=clusteradmission.dev,resources=clusteradmissions,verbs=create;patch;delete

func (r *reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	if req == fleet {
		return reconcile.Result{}, r.everywhere(ctx)
	}
	n, err := r.load(ctx, req.Name)
	if n == nil {
		return reconcile.Result{}, err
	}
	d, err := r.decide(ctx, *n)
	if err == nil {
		d.Recheck, err = r.write(ctx, d)
	}
	if err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: d.Recheck}, nil
}

func isEnrolled(ca v1alpha1.ClusterAdmission) bool {
	_, enrolled := enroll.Labels(&ca)
	return enrolled
}

// load returns nil for a namespace in which there can be nothing to do. For all namespaces, the result has no labels.
func (r *reconciler) load(ctx context.Context, name string) (_ *enroll.Namespace, err error) {
	n := &enroll.Namespace{Name: name}
	if n.Catalog, err = snapshot.Catalog(ctx, r.cache); err != nil {
		return nil, err
	}
	if n.Resources, err = snapshot.Claimants(ctx, r.client, name, kinds.AnyOwner); err != nil {
		return nil, err
	}
	if !enroll.Enrolls(n.Catalog) && !slices.ContainsFunc(n.Resources, isEnrolled) {
		return nil, nil
	}
	if name != metav1.NamespaceAll {
		namespace := snapshot.Metadata(snapshot.NamespaceGVK)
		if err := r.cache.Get(ctx, client.ObjectKey{Name: name}, namespace); err != nil || namespace.DeletionTimestamp != nil {
			return nil, client.IgnoreNotFound(err)
		}
		n.Labels = namespace.Labels
	}
	if n.ControlPlanes, err = r.servers.List(ctx, name); err != nil {
		return nil, err
	}
	return n, nil
}

// everywhere reconciles each namespace that has an API server. An enrolled resource without one needs no profile to go.
func (r *reconciler) everywhere(ctx context.Context) error {
	all, err := r.load(ctx, metav1.NamespaceAll)
	if all == nil {
		return err
	}
	for _, c := range all.ControlPlanes {
		kube.AddLast(r.queue, requestFor(c.Namespace))
	}
	return nil
}

// decide asks the server about each control plane whose resource would be created or deleted, since the inventory may be
// behind, and then decides again.
func (r *reconciler) decide(ctx context.Context, n enroll.Namespace) (enroll.Decision, error) {
	for asked := sets.New[v1alpha1.ControlPlaneRef](); ; {
		d, before := enroll.Next(n, time.Now()), asked.Len()
		for _, ca := range slices.Concat(d.Create, d.Delete) {
			ref := ca.Spec.ControlPlane.Defaulted()
			if asked.Has(ref) {
				continue
			}
			asked.Insert(ref)
			stored, err := snapshot.ControlPlane(ctx, r.live, n.Name, ref)
			if err != nil {
				return d, fmt.Errorf("reading %s: %w", ref, err)
			}
			n.ControlPlanes = slices.DeleteFunc(n.ControlPlanes, func(c enroll.ControlPlane) bool { return c.Ref == ref })
			if stored == nil {
				continue
			}
			if c, is := enroll.Of(stored); is {
				n.ControlPlanes = append(n.ControlPlanes, c)
			}
		}
		if asked.Len() == before {
			return d, nil
		}
	}
}

// write goes on after a failure, which may be about one resource only.
func (r *reconciler) write(ctx context.Context, d enroll.Decision) (recheck time.Duration, errs error) {
	recheck = d.Recheck
	try := func(action string, ca *v1alpha1.ClusterAdmission, err error) {
		if kube.LostRace(err) {
			recheck = kube.ConflictRetry
		} else if client.IgnoreNotFound(err) != nil {
			errs = errors.Join(errs, fmt.Errorf("%s the ClusterAdmission %s: %w", action, ca.Name, err))
		}
	}
	for _, ca := range d.Create {
		try("creating", &ca, r.client.Create(ctx, &ca))
	}
	for _, a := range d.Annotate {
		ca := a.Resource.DeepCopy()
		try("annotating", ca, kube.Patch(ctx, r.client, ca, func() { ca.Annotations[v1alpha1.EnrolledAnnotation] = a.Value }))
	}
	for _, ca := range d.Delete {
		// Someone may just have made it a written one.
		try("deleting", &ca, r.client.Delete(ctx, ca.DeepCopy(), client.Preconditions{UID: &ca.UID, ResourceVersion: &ca.ResourceVersion}))
	}
	return recheck, errs
}

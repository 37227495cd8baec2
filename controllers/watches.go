package controllers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/snapshot"
)

const (
	// byControlPlane indexes resources by the names of the control planes that they name or hold.
	byControlPlane = "controlPlane"
	// byDeployment indexes pods by deploymentOfPod.
	byDeployment = "deployment"
	// anyDeployment stands for the Deployment of a pod that has no controller, and that any selector may match.
	anyDeployment = "*"
)

var (
	deploymentGVK = appsv1.SchemeGroupVersion.WithKind("Deployment")
	podGVK        = corev1.SchemeGroupVersion.WithKind("Pod")
)

func addIndexes(mgr manager.Manager) error {
	ctx, indexer := context.Background(), mgr.GetFieldIndexer()
	return errors.Join(
		indexer.IndexField(ctx, &v1alpha1.ClusterAdmission{}, byControlPlane, func(object client.Object) (names []string) {
			for _, ref := range controlPlanesOf(asResource(object)) {
				names = append(names, ref.Name)
			}
			return names
		}),
		indexer.IndexField(ctx, snapshot.Metadata(podGVK), byDeployment, func(pod client.Object) []string {
			if name, ok := deploymentOfPod(pod); ok {
				return []string{name}
			}
			return nil
		}),
	)
}

func asResource(object client.Object) *v1alpha1.ClusterAdmission {
	return object.(*v1alpha1.ClusterAdmission) // Only a watch of that kind calls this.
}

// controlPlanesOf lists the control plane that a resource holds, and then the one that it names.
func controlPlanesOf(ca *v1alpha1.ClusterAdmission) []v1alpha1.ControlPlaneRef {
	var refs []v1alpha1.ControlPlaneRef
	if ca.Status.ControlPlane != nil {
		refs = append(refs, *ca.Status.ControlPlane)
	}
	if ca.Spec.ControlPlane != nil {
		refs = append(refs, ca.Spec.ControlPlane.Defaulted())
	}
	return slices.Compact(refs)
}

// deploymentOfPod names a pod's Deployment from its ReplicaSet, whose name is that one's and a hash.
func deploymentOfPod(pod metav1.Object) (string, bool) {
	owner := metav1.GetControllerOfNoCopy(pod)
	if owner == nil {
		return anyDeployment, true
	}
	hash := strings.LastIndex(owner.Name, "-")
	if owner.Kind != "ReplicaSet" || hash < 0 {
		return "", false
	}
	return owner.Name[:hash], true
}

func (r *admissionReconciler) mayHavePods(ctx context.Context, deployment *appsv1.Deployment) (bool, error) {
	for _, name := range []string{deployment.Name, anyDeployment} {
		pods := snapshot.MetadataList(podGVK)
		if err := r.client.List(ctx, pods, client.InNamespace(deployment.Namespace), client.MatchingFields{byDeployment: name}, client.Limit(1)); err != nil {
			return false, fmt.Errorf("looking for the pods of Deployment %s: %w", deployment.Name, err)
		}
		if len(pods.Items) > 0 {
			return true, nil
		}
	}
	return false, nil
}

// claimants lists, read-only, the resources that name or hold a control plane of that name.
func (r *admissionReconciler) claimants(ctx context.Context, namespace, name string) ([]v1alpha1.ClusterAdmission, error) {
	options := []client.ListOption{client.InNamespace(namespace), client.UnsafeDisableDeepCopy}
	if name != anyDeployment {
		options = append(options, client.MatchingFields{byControlPlane: name})
	}
	var list v1alpha1.ClusterAdmissionList
	if err := r.client.List(ctx, &list, options...); err != nil {
		return nil, fmt.Errorf("listing the resources for control plane %s: %w", name, err)
	}
	return list.Items, nil
}

func (r *admissionReconciler) requestsFor(ctx context.Context, namespace, name string, wanted func(*v1alpha1.ClusterAdmission) bool) []reconcile.Request {
	claimants, err := r.claimants(ctx, namespace, name)
	if err != nil {
		logr.FromContextOrDiscard(ctx).Error(err, "Dropped an event")
	}
	var requests []reconcile.Request
	for i := range claimants {
		if wanted == nil || wanted(&claimants[i]) {
			requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&claimants[i])})
		}
	}
	return requests
}

func (r *admissionReconciler) ofControlPlane(ctx context.Context, object client.Object) []reconcile.Request {
	return r.requestsFor(ctx, object.GetNamespace(), object.GetName(), nil)
}

// ofDeletedDeployment includes the resources whose revisions it may have been the last to mount.
func (r *admissionReconciler) ofDeletedDeployment(ctx context.Context, deployment client.Object) []reconcile.Request {
	return append(r.ofControlPlane(ctx, deployment), r.withRevisionsBeside(ctx, deployment)...)
}

func (r *admissionReconciler) ofAnyDeployment(ctx context.Context) []reconcile.Request {
	return append(r.everyResource(ctx), r.withRevisionsAnywhere(ctx)...)
}

func (r *admissionReconciler) everyResource(ctx context.Context) []reconcile.Request {
	return r.requestsFor(ctx, metav1.NamespaceAll, anyDeployment, nil)
}

func (r *admissionReconciler) withRevisionsAnywhere(ctx context.Context) []reconcile.Request {
	return r.withRevisionsBeside(ctx, &metav1.PartialObjectMetadata{})
}

func (r *admissionReconciler) ofPod(ctx context.Context, pod client.Object) []reconcile.Request {
	name, ok := deploymentOfPod(pod)
	if !ok {
		return nil
	}
	return r.requestsFor(ctx, pod.GetNamespace(), name, nil)
}

func (r *admissionReconciler) ofSecret(ctx context.Context, secret client.Object) []reconcile.Request {
	return r.requestsFor(ctx, secret.GetNamespace(), anyDeployment, func(ca *v1alpha1.ClusterAdmission) bool {
		in, err := r.withProfiles(ctx, ca)
		return err != nil || slices.Contains(plan.SecretNames(in), secret.GetName())
	})
}

func (r *admissionReconciler) ofNamespace(ctx context.Context, namespace client.Object) []reconcile.Request {
	return r.requestsFor(ctx, namespace.GetName(), anyDeployment, nil)
}

// profileChanged asks for a pass of each resource that the profile selects or did, behind any tenant's own edit.
func (r *admissionReconciler) profileChanged(ctx context.Context, object client.Object, queue kube.Queue) {
	f, err := readFleet(ctx, r.client)
	changed, isProfile := object.(*v1alpha1.AdmissionProfile)
	if err != nil || !isProfile {
		logr.FromContextOrDiscard(ctx).Error(err, "Dropped an event")
		return
	}
	for i := range f.resources {
		ca := &f.resources[i]
		taken := ca.Status.Inputs != nil && slices.ContainsFunc(ca.Status.Inputs.Profiles, func(p v1alpha1.MergedProfile) bool { return p.Name == changed.Name })
		if taken || profile.Selects(changed, ca, f.namespaces[ca.Namespace]) {
			kube.AddLast(queue, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(ca)})
		}
	}
}

// rivals are the other resources for a resource's control planes, one of which may be next in line.
func (r *admissionReconciler) rivals(ctx context.Context, object client.Object) (requests []reconcile.Request) {
	for _, ref := range controlPlanesOf(asResource(object)) {
		requests = append(requests, r.requestsFor(ctx, object.GetNamespace(), ref.Name, func(ca *v1alpha1.ClusterAdmission) bool {
			return ca.Name != object.GetName()
		})...)
	}
	return requests
}

func ofRevision(_ context.Context, object client.Object) []reconcile.Request {
	name := object.GetLabels()[v1alpha1.ResourceLabel]
	if name == "" {
		return nil
	}
	return []reconcile.Request{{NamespacedName: types.NamespacedName{Namespace: object.GetNamespace(), Name: name}}}
}

// withRevisionsBeside are the resources, or what is left of them, that have revisions to spare in the object's namespace.
func (r *admissionReconciler) withRevisionsBeside(ctx context.Context, object client.Object) (requests []reconcile.Request) {
	revisions, err := r.storedRevisions(ctx, object.GetNamespace())
	if err != nil {
		logr.FromContextOrDiscard(ctx).Error(err, "Dropped an event")
	}
	for _, revision := range revisions {
		for _, request := range ofRevision(ctx, revision) {
			if !r.inUse(ctx, request.NamespacedName, revision.GetLabels()[v1alpha1.RevisionLabel]) {
				requests = append(requests, request)
			}
		}
	}
	return requests
}

// revisionDeleted keeps what it takes to put the ConfigMap back, and then asks for the pass that will.
func (r *admissionReconciler) revisionDeleted(ctx context.Context, e event.DeleteEvent, queue kube.Queue) {
	for _, request := range ofRevision(ctx, e.Object) {
		if configMap, ok := e.Object.(*corev1.ConfigMap); ok {
			if revision, err := plan.RevisionOf(configMap); err == nil && r.inUse(ctx, request.NamespacedName, revision.ID) {
				r.scratch.noteDeleted(request.NamespacedName, revision)
			}
		}
		queue.Add(request)
	}
}

func (r *admissionReconciler) inUse(ctx context.Context, tenant types.NamespacedName, id string) bool {
	ca := &v1alpha1.ClusterAdmission{}
	return r.client.Get(ctx, tenant, ca, client.UnsafeDisableDeepCopy) == nil && (ca.Status.MountedRevision == id || ca.Status.ReadyRevision == id)
}

// inputChanged passes over the reconciler's own writes.
func inputChanged(e event.UpdateEvent) bool {
	before, after := asResource(e.ObjectOld), asResource(e.ObjectNew)
	synced := func(ca *v1alpha1.ClusterAdmission) *metav1.Condition {
		return meta.FindStatusCondition(ca.Status.Conditions, v1alpha1.ConditionTenantSynced)
	}
	return before.ResourceVersion == after.ResourceVersion || before.Generation != after.Generation || before.UID != after.UID ||
		before.Annotations[v1alpha1.RetryAnnotation] != after.Annotations[v1alpha1.RetryAnnotation] ||
		len(after.Finalizers) < len(before.Finalizers) || after.Status.ObservedGeneration < before.Status.ObservedGeneration ||
		!equality.Semantic.DeepEqual(before.Status.Tenant, after.Status.Tenant) || !equality.Semantic.DeepEqual(synced(before), synced(after))
}

func claimChanged(e event.UpdateEvent) bool {
	return !slices.Equal(controlPlanesOf(asResource(e.ObjectOld)), controlPlanesOf(asResource(e.ObjectNew)))
}

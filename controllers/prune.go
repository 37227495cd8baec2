package controllers

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/snapshot"
)

// +kubebuilder:rbac:groups=apps,resources=replicasets,verbs=list;watch

// pruneIfSettled prunes except in the pass that begins a rollout, which is the one that users wait for.
func (r *admissionReconciler) pruneIfSettled(ctx context.Context, p *pass) error {
	if p.Resource.Spec.Suspend || p.began {
		return nil
	}
	status := &p.Resource.Status
	keep := append(rollout.Remember(status).Kept(), status.Revision)
	if p.stored != nil {
		// Kamaji's Deployment may not name it yet.
		record, _ := controlplane.RecordOf(p.stored)
		keep = append(keep, record.Revision)
	}
	return r.prune(ctx, p.key(), keep)
}

// prune deletes a resource's revisions, but for those to keep and those that anything in the namespace could mount. It
// runs under the resource's own key, even once that is gone, so never beside a pass that is about to mount one.
func (r *admissionReconciler) prune(ctx context.Context, tenant types.NamespacedName, keep []string) error {
	unused, err := r.storedRevisions(ctx, tenant.Namespace)
	if err != nil {
		return err
	}
	unused = slices.DeleteFunc(unused, func(object client.Object) bool {
		id := object.GetLabels()[v1alpha1.RevisionLabel]
		return object.GetName() != plan.RevisionName(tenant.Name, id) ||
			object.GetLabels()[v1alpha1.ResourceLabel] != tenant.Name || slices.Contains(keep, id)
	})
	if len(unused) == 0 {
		return nil
	}
	mounted, err := r.mountedNames(ctx, tenant.Namespace)
	if err != nil {
		return err
	}
	for _, object := range unused {
		if mounted.Has(object.GetName()) {
			continue
		}
		if err := r.client.Delete(ctx, object, client.Preconditions{UID: new(object.GetUID())}); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("pruning revision %s: %w", object.GetName(), err)
		}
	}
	return nil
}

// storedRevisions lists, read-only, the ConfigMaps with our label in a namespace, and then the Secrets: a ConfigMap whose Secret
// is gone would be a revision that no pod can start on.
func (r *admissionReconciler) storedRevisions(ctx context.Context, namespace string) ([]client.Object, error) {
	configMaps, secrets := &corev1.ConfigMapList{}, snapshot.MetadataList(secretGVK)
	for _, list := range []client.ObjectList{configMaps, secrets} {
		if err := r.client.List(ctx, list, client.InNamespace(namespace), client.UnsafeDisableDeepCopy); err != nil {
			return nil, fmt.Errorf("listing revisions: %w", err)
		}
	}
	var objects []client.Object
	for i := range configMaps.Items {
		objects = append(objects, &configMaps.Items[i])
	}
	for i := range secrets.Items {
		secrets.Items[i].SetGroupVersionKind(secretGVK)
		objects = append(objects, &secrets.Items[i])
	}
	return objects, nil
}

// mountedNames asks the server, since a stale answer would take a file from under a pod. It reads each kind before the
// kind that it creates, so that a name cannot slip past between two lists.
func (r *admissionReconciler) mountedNames(ctx context.Context, namespace string) (sets.Set[string], error) {
	deployments, replicaSets, pods := &appsv1.DeploymentList{}, &appsv1.ReplicaSetList{}, &corev1.PodList{}
	for _, list := range []client.ObjectList{deployments, replicaSets, pods} {
		if err := r.live.List(ctx, list, client.InNamespace(namespace)); err != nil {
			return nil, fmt.Errorf("listing what mounts revisions: %w", err)
		}
	}
	names := sets.New[string]()
	for i := range deployments.Items {
		names.Insert(controlplane.Sources(&deployments.Items[i].Spec.Template.Spec)...)
	}
	for i := range replicaSets.Items {
		names.Insert(controlplane.Sources(&replicaSets.Items[i].Spec.Template.Spec)...)
	}
	for i := range pods.Items {
		names.Insert(controlplane.Sources(&pods.Items[i].Spec)...)
	}
	return names, nil
}

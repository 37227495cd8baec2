package controllers

import (
	"context"
	"errors"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/snapshot"
)

// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get;list;watch;create;delete

var (
	secretGVK = corev1.SchemeGroupVersion.WithKind("Secret")

	errNameTaken = errors.New("exists and is not the operator's")
)

// loadRevisions returns, of the revisions that a pass may have to mount without rendering them, those that exist in full.
func (r *admissionReconciler) loadRevisions(ctx context.Context, ca *v1alpha1.ClusterAdmission, workload controlplane.Workload) (map[string]plan.Revision, error) {
	record, _ := controlplane.RecordOf(workload.Object())
	revisions := map[string]plan.Revision{}
	for _, id := range []string{ca.Status.MountedRevision, ca.Status.ReadyRevision, record.Revision} {
		if _, loaded := revisions[id]; loaded || id == "" {
			continue
		}
		if err := r.revive(ctx, client.ObjectKeyFromObject(ca), id); err != nil {
			return nil, err
		}
		revision, found, err := readRevision(ctx, r.cacheFirst, ca, id)
		if err != nil {
			return nil, err
		}
		if found {
			revisions[id] = revision
		}
	}
	return revisions, nil
}

// readRevision finds a revision only if a pod could start on it.
func readRevision(ctx context.Context, from client.Reader, ca *v1alpha1.ClusterAdmission, id string) (plan.Revision, bool, error) {
	key := types.NamespacedName{Namespace: ca.Namespace, Name: plan.RevisionName(ca.Name, id)}
	configMap := &corev1.ConfigMap{}
	err := from.Get(ctx, key, configMap)
	revision, unreadable := plan.RevisionOf(configMap)
	if err == nil && revision.HasSecret {
		err = from.Get(ctx, key, snapshot.Metadata(secretGVK))
	}
	if client.IgnoreNotFound(err) != nil {
		return plan.Revision{}, false, fmt.Errorf("reading revision %s: %w", key.Name, err)
	}
	return revision, err == nil && unreadable == nil, nil
}

// revive puts back a ConfigMap that was deleted while in use, from the cache's last view of it. The settings that it
// was rendered from may be gone.
func (r *admissionReconciler) revive(ctx context.Context, tenant types.NamespacedName, id string) error {
	revision, ok := r.scratch.deleted(tenant, id)
	if !ok {
		return nil
	}
	err := r.client.Create(ctx, revision.ConfigMap())
	if client.IgnoreAlreadyExists(err) != nil && !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return fmt.Errorf("creating ConfigMap %s again: %w", revision.Name(), err)
	}
	r.scratch.forgetDeleted(tenant, id)
	return nil
}

// store makes sure that the wanted revision exists, or else refuses it.
func (r *admissionReconciler) store(ctx context.Context, p *pass) error {
	revision := p.Wanted.Revision
	// The cache may still show a revision that was pruned a moment ago. One that the status names never is.
	var reader client.Reader
	if revision.ID == p.Resource.Status.Revision {
		reader = r.client
	}
	err := r.storeSecret(ctx, reader, revision.Secret())
	if err == nil {
		err = r.storeConfigMap(ctx, reader, revision.ConfigMap())
	}
	switch {
	case errors.Is(err, errNameTaken):
		p.refuse(v1alpha1.ReasonNameTaken, fmt.Sprintf("metadata.name: %v; delete it, or give this resource another name", err))
	case isRefusal(err):
		p.Wanted, p.refusedWrite = nil, err
	default:
		return err
	}
	return nil
}

func (r *admissionReconciler) storeSecret(ctx context.Context, cached client.Reader, want *corev1.Secret) error {
	if want == nil {
		return nil
	}
	_, err := r.createOrGet(ctx, cached, want, snapshot.Metadata(secretGVK))
	return err
}

func (r *admissionReconciler) storeConfigMap(ctx context.Context, cached client.Reader, want *corev1.ConfigMap) error {
	have := &corev1.ConfigMap{}
	if created, err := r.createOrGet(ctx, cached, want, have); created || err != nil {
		return err
	}
	sameFiles := maps.Equal(have.Data, want.Data) && len(have.BinaryData) == 0
	if revision, err := plan.RevisionOf(have); err == nil && sameFiles && revision.ID == want.Labels[v1alpha1.RevisionLabel] {
		return nil
	}
	if !sameFiles && have.Immutable != nil && *have.Immutable {
		// Someone has replaced it with other content under the same name.
		if err := r.client.Delete(ctx, have, client.Preconditions{UID: &have.UID}); err != nil {
			return fmt.Errorf("deleting the altered ConfigMap %s: %w", want.Name, err)
		}
		_, err := r.createOrGet(ctx, nil, want, have)
		return err
	}
	have.Data, have.BinaryData = want.Data, nil
	have.Labels, have.Annotations = merged(have.Labels, want.Labels), merged(have.Annotations, want.Annotations)
	if err := r.client.Update(ctx, have); err != nil {
		return fmt.Errorf("updating ConfigMap %s: %w", want.Name, err)
	}
	return nil
}

// createOrGet creates want unless it exists, in which case it fills have. An object without our label is errNameTaken.
func (r *admissionReconciler) createOrGet(ctx context.Context, cached client.Reader, want, have client.Object) (created bool, err error) {
	key, kind := client.ObjectKeyFromObject(want), want.GetObjectKind().GroupVersionKind().Kind
	if cached == nil || cached.Get(ctx, key, have) != nil {
		if err = r.client.Create(ctx, deepCopy(want)); err == nil {
			return true, nil
		}
		if apierrors.IsAlreadyExists(err) {
			err = r.live.Get(ctx, key, have)
		}
		if err != nil {
			return false, fmt.Errorf("creating %s %s: %w", kind, key.Name, err)
		}
	}
	if have.GetLabels()[v1alpha1.ResourceLabel] != want.GetLabels()[v1alpha1.ResourceLabel] {
		return false, fmt.Errorf("the %s %s %w", kind, key.Name, errNameTaken)
	}
	return false, nil
}

func merged(theirs, ours map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, theirs)
	maps.Copy(all, ours)
	return all
}

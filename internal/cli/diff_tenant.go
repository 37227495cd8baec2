package cli

import (
	"cmp"
	"context"
	"maps"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/migrate"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/preview"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/snapshot"
)

// diff compares what the resource asks for with what its tenant has.
func (p planner) diff(ctx context.Context, resource *v1alpha1.ClusterAdmission) (preview.TenantDiff, error) {
	in, err := p.loadToApply(ctx, resource)
	if err != nil {
		return preview.TenantDiff{}, err
	}
	return preview.DiffTenant(in, func(version release.Release) (*plan.Plan, []string) {
		own := p.clusterOnly().importControlPlane(ctx, in.Recorded(), importOptions{name: resource.Name, container: resource.Spec.ControlPlane.Container}, &version)
		rendered, refusal := own.build()
		if refusal != nil {
			return nil, append(own.Problems, refusal.Problems()...)
		}
		return rendered, own.Problems
	})
}

// loadToApply is the snapshot that the operator would have once the resource was applied, but for the pods.
func (p planner) loadToApply(ctx context.Context, resource *v1alpha1.ClusterAdmission) (in decide.Snapshot, err error) {
	var now decide.Snapshot
	if now.Resource, err = snapshot.Find[v1alpha1.ClusterAdmission](ctx, p.clusterOnly(), resource.Namespace, resource.Name); err != nil {
		return in, err
	}
	now.Resource = cmp.Or(now.Resource, &v1alpha1.ClusterAdmission{ObjectMeta: metav1.ObjectMeta{CreationTimestamp: metav1.Now()}})
	// An earlier format's records are made from the settings that the cluster has, and not from those that are to come.
	if migrate.Due(now.Resource) {
		if now, err = (planner{source: p.clusterOnly(), Catalog: p.stored}).loadWithSecrets(ctx, now.Resource); err != nil {
			return in, err
		}
	}
	live, resource := now.Resource, resource.DeepCopy()
	resource.Status, resource.CreationTimestamp, resource.Generation = live.Status, live.CreationTimestamp, live.Generation
	if !equality.Semantic.DeepEqual(resource.Spec, live.Spec) {
		resource.Generation++
	}
	keepPin(&resource.ObjectMeta, live)
	if in, err = p.loadWithSecrets(ctx, resource); err != nil {
		return in, err
	}
	maps.Copy(in.Revisions, now.Revisions)
	return in, snapshot.Uncached(p).Kubeconfigs(ctx, &in)
}

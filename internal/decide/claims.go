package decide

import (
	"cmp"
	"slices"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/plan"
)

// Claims lists the control plane that a resource holds, and then the one that it names.
func Claims(ca *v1alpha1.ClusterAdmission) (refs []v1alpha1.ControlPlaneRef) {
	if ca.Status.ControlPlane != nil {
		refs = append(refs, ca.Status.ControlPlane.Defaulted())
	}
	if ca.Spec.ControlPlane != nil {
		refs = append(refs, ca.Spec.ControlPlane.Defaulted())
	}
	return slices.Compact(refs)
}

// Leaves names the control plane that a resource has to let go of, because it is being deleted or names another.
func Leaves(ca *v1alpha1.ClusterAdmission) *v1alpha1.ControlPlaneRef {
	claims := Claims(ca)
	if len(claims) > 0 && (ca.DeletionTimestamp != nil || ca.Spec.ControlPlane == nil || len(claims) > 1) {
		return &claims[0]
	}
	return nil
}

// Accepted reports whether the operator has checked a resource's present spec, and found nothing wrong.
func Accepted(ca *v1alpha1.ClusterAdmission) bool {
	return ca.Status.ObservedGeneration == ca.Generation && ca.Status.Blocker != v1alpha1.BlockedRefused
}

// Unavailable says why the resource cannot have the control plane that it names, or is nil.
func (s Snapshot) Unavailable() *condition.State {
	spec := s.Resource.Spec.ControlPlane
	if spec == nil {
		return nil
	}
	if s.ControlPlane == nil {
		return new(condition.Statef(v1alpha1.ReasonControlPlaneNotFound, "spec.controlPlane.name: there is no %s in this namespace; create it, or correct the name or spec.controlPlane.kind", spec))
	}
	if holder := s.holder(); holder != s.Resource.Name {
		return new(condition.Statef(v1alpha1.ReasonControlPlaneTaken,
			"spec.controlPlane.name: %s belongs to the ClusterAdmission %s; move these settings there, or delete that one", spec, holder))
	}
	return nil
}

// holder names the resource that the control plane belongs to: the one that has mounted it, or else the oldest to name it.
func (s Snapshot) holder() string {
	ref := controlplane.Ref(s.ControlPlane)
	record, _ := controlplane.RecordOf(s.ControlPlane.Object())
	rank := func(ca *v1alpha1.ClusterAdmission) int {
		switch {
		case ca.Name == record.Resource:
			return 0
		case plan.Holds(ca, ref):
			return 1
		}
		return 2
	}
	claimants := []*v1alpha1.ClusterAdmission{s.Resource}
	for i := range s.Rivals {
		if rival := &s.Rivals[i]; rival.Name != s.Resource.Name && slices.Contains(Claims(rival), ref) {
			claimants = append(claimants, rival)
		}
	}
	return slices.MinFunc(claimants, func(a, b *v1alpha1.ClusterAdmission) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	}).Name
}

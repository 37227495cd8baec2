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

// Unavailable says why the resource cannot have the control plane that it names, or its own name, or is nil.
func (s Snapshot) Unavailable() *Blocker {
	refused := func(reason, format string, args ...any) *Blocker {
		return &Blocker{Kind: v1alpha1.BlockedRefused, State: condition.Statef(reason, format, args...)}
	}
	spec, holder, namesake := s.Resource.Spec.ControlPlane, s.Holder(), s.userOf(s.Resource.Name)
	taken := holder != nil && holder.Name != s.Resource.Name
	switch {
	case spec != nil && s.ControlPlane == nil:
		return refused(v1alpha1.ReasonControlPlaneNotFound, "spec.controlPlane.name: there is no %s in this namespace; create it, or correct the name or spec.controlPlane.kind", spec)
	case taken && isEnrolled(s.Resource):
		return new(handedOver(s.Ref(), "the ClusterAdmission "+holder.Name))
	case taken:
		return refused(v1alpha1.ReasonControlPlaneTaken, "spec.controlPlane.name: %s belongs to the ClusterAdmission %s; move these settings there, or delete that one", spec, holder.Name)
	case namesake != nil && s.Resource.Status.Prefix == "":
		return refused(v1alpha1.ReasonNameTaken, "metadata.name: the ClusterAdmission %s has taken over the revisions of that name; give this resource another", namesake.Name)
	case spec != nil && Unmanaged(s.ControlPlane.Object()):
		return &Blocker{Kind: v1alpha1.BlockedUnmanaged, State: condition.Statef(v1alpha1.ReasonUnmanaged,
			"%s has the annotation %s, so the operator and its webhooks leave it alone; remove that to have the settings mounted again", spec, v1alpha1.UnmanagedAnnotation)}
	}
	return nil
}

// Holder is the resource that the control plane belongs to, or nil. A written one comes before an enrolled one. Among those it
// is the one that has mounted it, or else the oldest to name it.
func (s Snapshot) Holder() *v1alpha1.ClusterAdmission {
	if s.ControlPlane == nil {
		return nil
	}
	record, _ := controlplane.RecordOf(s.ControlPlane.Object())
	rank := func(ca *v1alpha1.ClusterAdmission) int {
		switch {
		case isEnrolled(ca):
			return 3
		case ca.Name == record.Resource:
			return 0
		case plan.Holds(ca, s.Ref()):
			return 1
		}
		return 2
	}
	var claimants []*v1alpha1.ClusterAdmission
	if s.Resource != nil {
		claimants = append(claimants, s.Resource)
	}
	for i := range s.Rivals {
		if rival := &s.Rivals[i]; (s.Resource == nil || rival.Name != s.Resource.Name) && slices.Contains(Claims(rival), s.Ref()) {
			claimants = append(claimants, rival)
		}
	}
	if len(claimants) == 0 {
		return nil
	}
	return slices.MinFunc(claimants, func(a, b *v1alpha1.ClusterAdmission) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
}

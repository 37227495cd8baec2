package decide

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/controlplane"
)

// finalize lets go of a deleted resource's control plane. Its revisions are pruned once the resource is gone.
func (s Snapshot) finalize(now time.Time) Decision {
	refused := s.Refused.ControlPlane
	switch {
	case !slices.Contains(s.Resource.Finalizers, v1alpha1.Finalizer):
		return Decision{}
	case s.NamespaceIsGoing:
		// The control plane goes with its namespace, and a write that failed would hold that up.
		return Decision{Writes: []Write{SetFinalizer{false}}}
	case refused == nil:
		return s.restoreThen(Decision{Writes: []Write{SetFinalizer{false}}})
	}
	status := s.Resource.Status.DeepCopy()
	status.SlotExpiryTime, status.ScaledToZero = nil, false
	condition.Set(&status.Conditions, s.Resource.Generation, condition.State{
		Reason: v1alpha1.ReasonRestoring, Message: refused.Error() + "; set deletionPolicy: Keep to let go without restoring",
	}, now)
	return Decision{Writes: []Write{SetStatus{*status}}, Retry: refused}
}

// leave lets go of the control plane that the resource named before. The next decision takes the new one over.
func (s Snapshot) leave(files []Write) Decision {
	done := []Write{SetFinalizer{s.Resource.Spec.ControlPlane != nil}, SetStatus{afterLeaving(s.Resource.Status)}}
	d := s.restoreThen(Decision{Writes: done, Recheck: time.Nanosecond})
	d.Writes = slices.Concat(files, d.Writes)
	return d
}

// afterLeaving is a status that has forgotten its control plane. The next one gets the same profile revisions.
func afterLeaving(status v1alpha1.ClusterAdmissionStatus) v1alpha1.ClusterAdmissionStatus {
	status.ControlPlane, status.MountedRevision, status.ReadyRevision, status.MountRecord = nil, "", "", ""
	status.History, status.SlotExpiryTime, status.Running = nil, nil, nil
	if status.Inputs != nil {
		status.Inputs = &v1alpha1.Inputs{Profiles: status.Inputs.Profiles}
	}
	status.Probation, status.Impact, status.DryRun = nil, nil, nil
	return status
}

// restore gives the former control plane its own configuration back, unless it is to be kept as it is.
func (s Snapshot) restore() []Write {
	if s.Former == nil || s.Resource.Spec.Suspend {
		return nil
	}
	if KeepsOnDelete(s.Resource, s.ResourceCRDIsGoing) || s.recordOf(s.Former).Resource != s.Resource.Name {
		return []Write{SetControlPlane{s.Former, s.Former}} // Its fields may still have to go back to their managers.
	}
	own, leftOut := s.unmount(s.Former)
	note := fmt.Sprintf("%s has its own admission configuration again", controlplane.Ref(s.Former))
	if len(leftOut) > 0 {
		note += fmt.Sprintf(", but for %.700s in its flags, with which the API server would not start", strings.Join(leftOut, ", "))
	}
	return []Write{SetControlPlane{s.Former, own}, Event{"Restored", "Unmount", note}}
}

// KeepsOnDelete reports whether what a resource has set stays as it is when the resource goes.
func KeepsOnDelete(ca *v1alpha1.ClusterAdmission, crdIsGoing bool) bool {
	return crdIsGoing || ca.Spec.Suspend || ca.Spec.DeletionPolicy == v1alpha1.DeletionKeep
}

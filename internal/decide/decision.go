package decide

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// Decision is what to do about one resource.
type Decision struct {
	// Writes are made in this order, and the first that fails ends them. The operator may die after any. If one is
	// refused, its answer goes into Snapshot.Refused for another decision.
	Writes []Write
	// Recheck is how soon time alone may change the outcome, or zero.
	Recheck time.Duration
	// Retry is a refused write that may succeed later, which nothing that we watch would tell us.
	Retry error
}

// Write is one of the types below.
type Write interface{ isWrite() }

type (
	// StoreRevision makes sure that a revision exists: its Secret, and then its ConfigMap.
	StoreRevision struct {
		revision.Revision
		// Known is set if the status names it. A cache may still show another one just after it has been pruned.
		Known bool
	}

	// RecreateConfigMap puts back a revision that was deleted while in use, whose settings may be gone.
	RecreateConfigMap struct{ revision.Revision }

	// StoreProfileRevision makes sure that a profile revision exists, which was recovered from a tenant's revision.
	StoreProfileRevision struct {
		*v1alpha1.AdmissionProfileRevision
	}

	// SetMemo replaces the state annotation of a revision's ConfigMap.
	SetMemo struct{ ConfigMap, Memo string }

	// Unpin removes the resource's pin, provided that the resource is still as it was read.
	Unpin struct{}

	// TakeSlot asks leave to restart an API server.
	TakeSlot struct{ Limits []wave.Limit }

	// SetFinalizer adds or removes the resource's finalizer.
	SetFinalizer struct{ Present bool }

	// SetStatus replaces the resource's status, but for the tenant controller's part of it.
	SetStatus struct {
		v1alpha1.ClusterAdmissionStatus
	}

	// SetControlPlane changes a control plane, provided that it is still From, and leaves its fields with their managers.
	SetControlPlane struct{ From, To controlplane.ControlPlane }

	// SetRepairs replaces what the next snapshot has as its Repairs.
	SetRepairs struct{ rollout.Repairs }

	// Event tells of the write before it.
	Event struct{ Reason, Action, Note string }

	// Prune deletes these, but for any that something in the namespace mounts at that moment.
	Prune struct {
		Objects []*metav1.PartialObjectMetadata
	}
)

func (StoreRevision) isWrite()        {}
func (RecreateConfigMap) isWrite()    {}
func (StoreProfileRevision) isWrite() {}
func (SetMemo) isWrite()              {}
func (Unpin) isWrite()                {}
func (TakeSlot) isWrite()             {}
func (SetFinalizer) isWrite()         {}
func (SetStatus) isWrite()            {}
func (SetControlPlane) isWrite()      {}
func (SetRepairs) isWrite()           {}
func (Event) isWrite()                {}
func (Prune) isWrite()                {}

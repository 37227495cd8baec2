package decide

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// Snapshot is all that a decision depends on. Deciding changes none of it.
type Snapshot struct {
	// Resource is nil once it is gone.
	Resource *v1alpha1.ClusterAdmission
	// Profiles and ProfileRevisions are all that there are, and NamespaceLabels what they select the resource by.
	Profiles         []v1alpha1.AdmissionProfile
	ProfileRevisions []v1alpha1.AdmissionProfileRevision
	NamespaceLabels  map[string]string
	// Secrets holds, by name, those of SecretRefs that exist.
	Secrets map[string]*corev1.Secret

	// ControlPlane is the one that the spec names, and Former the one that Leaves names. Each is nil if there is none.
	ControlPlane, Former controlplane.ControlPlane
	// Rivals include every other resource that names or holds the control plane.
	Rivals []v1alpha1.ClusterAdmission
	// Replicas is nil while nothing runs the control plane's pods.
	Replicas *controlplane.Replicas
	Pods     []corev1.Pod
	// FormerPods are read only where one may be stuck.
	FormerPods []corev1.Pod
	// FatalLines holds, by pod, the last words of the API servers that crash-loop with a revision that can still fail.
	FatalLines map[string]string

	// Revisions holds, by name, those of RevisionNames that exist.
	Revisions map[string]revision.Revision
	// Deleted are those among them whose ConfigMap was deleted while in use, and has to be created again.
	Deleted []revision.Revision
	// Stored are the resource's revisions as objects, in the order in which they can be deleted.
	Stored []StoredRevision

	// These say what is being deleted. A CRD takes all of its objects with it, and that must not restart the fleet.
	NamespaceIsGoing, ResourceCRDIsGoing bool

	// Repairs and Failures are what the leader remembers, and can afford to lose in a restart.
	Repairs  rollout.Repairs
	Failures *wave.Failures
	// SeenDeleted is set for a resource that this leader has seen being deleted.
	SeenDeleted bool
	// Answers has, by key, the open questions about the tenant's workloads. One that has no answer yet is nil.
	Answers map[string]*Answer
	// Refused is what came of the writes of earlier decisions on this same snapshot.
	Refused Refusals

	// Release stands in for the control plane's own, to see what an upgrade would do.
	Release *release.Release
	// Dir is set when the files go to that directory and not into a ConfigMap.
	Dir string

	// merged is set to plan with other profile revisions than the last that the tenant is to get. Unheld gives it those at once.
	merged *given
	unheld bool
}

// StoredRevision is a revision's ConfigMap or its Secret.
type StoredRevision struct {
	ID     string
	Object *metav1.PartialObjectMetadata
}

// Refusals are the answers to writes that did not happen, and that the user must hear of.
type Refusals struct {
	// Revision answers StoreRevision, and ControlPlane answers SetControlPlane.
	Revision, ControlPlane error
	// Slot answers TakeSlot, with what the rollout waits for.
	Slot string
}

func (r Refusals) any() bool { return r.Revision != nil || r.ControlPlane != nil || r.Slot != "" }

// RevisionNames names the revisions that may have to be mounted without being rendered.
func (s Snapshot) RevisionNames() (names []string) {
	if s.Resource.Spec.ControlPlane == nil {
		return []string{revision.StandaloneName(s.Resource.Name)}
	}
	progress := rollout.ProgressOf(&s.Resource.Status)
	ids := append(progress.Fallbacks(), progress.Mounted, progress.Ready)
	if pinned, _, _ := strings.Cut(s.Resource.Annotations[v1alpha1.PinAnnotation], "."); slices.Contains(progress.Kept(), pinned) {
		ids = append(ids, pinned)
	}
	for _, id := range ids {
		if name := revision.Name(s.Resource.Name, id); id != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if record := s.record(); record.Revision != "" {
		names = append(names, revision.Name(record.Resource, record.Revision))
	}
	return names
}

// revision returns one of the resource's, or nil if it does not exist.
func (s Snapshot) revision(id string) *revision.Revision {
	if r, ok := s.Revisions[revision.Name(s.Resource.Name, id)]; ok {
		return &r
	}
	return nil
}

// Current is the revision on the control plane, whichever resource put it there. It is nil if there is none.
func (s Snapshot) Current() *revision.Revision {
	record := s.record()
	if r, ok := s.Revisions[revision.Name(record.Resource, record.Revision)]; ok {
		return &r
	}
	return nil
}

// Server reads the API server as its owner has it. Without a control plane it is one with no flags and no mounts.
func (s Snapshot) Server() (controlplane.Server, error) {
	if s.ControlPlane == nil || s.Resource.Spec.ControlPlane == nil {
		return controlplane.Server{}, nil
	}
	return s.Recorded().Server(s.Resource.Spec.ControlPlane.Container)
}

// Recorded is the control plane with the record that it may have lost, if the resource holds it.
func (s Snapshot) Recorded() controlplane.ControlPlane { return s.recorded(s.ControlPlane) }

func (s Snapshot) recorded(c controlplane.ControlPlane) controlplane.ControlPlane {
	if mountAnnotation(c.Object()) == s.Resource.Status.MountRecord {
		return c
	}
	return controlplane.WithRecord(c, s.recordOf(c))
}

// record is that of the last mount on the control plane, or the zero one.
func (s Snapshot) record() controlplane.Record {
	if s.ControlPlane == nil {
		return controlplane.Record{}
	}
	return s.recordOf(s.ControlPlane)
}

func (s Snapshot) recordOf(c controlplane.ControlPlane) controlplane.Record {
	record, ok := controlplane.RecordOf(c.Object())
	if !ok && Holds(s.Resource, controlplane.Ref(c)) {
		record, _ = controlplane.ParseRecord(s.Resource.Status.MountRecord)
	}
	return record
}

package decide

import (
	"cmp"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/wave"
)

// LastMount returns what has to go back onto a control plane that someone else is writing, if the resource wants that.
// Old is the object being replaced, which is what the leader last wrote. It is nil on a creation, when the status must do.
func LastMount(ca *v1alpha1.ClusterAdmission, ref v1alpha1.ControlPlaneRef, old metav1.Object) (controlplane.Record, bool) {
	if ca.Spec.Suspend || !plan.Holds(ca, ref) {
		return controlplane.Record{}, false
	}
	if old != nil {
		return controlplane.RecordOf(old)
	}
	last, _ := controlplane.ParseRecord(ca.Status.MountRecord)
	last.Revision = ca.Status.MountedRevision
	return last, ca.DeletionTimestamp == nil && last.Revision != ""
}

// Remount returns the control plane, as its owner is writing it, with the last mount on it again if that can be, and
// what the owner should know. Unchecked says why the snapshot has no profiles and Secrets, if it has none.
func Remount(s Snapshot, last controlplane.Record, unchecked error) (_ controlplane.ControlPlane, warnings []string) {
	name := s.Resource.Name
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	if isUndo(s.ControlPlane.Object(), last) {
		warn("the admission settings stay at revision %s; to change them, edit ClusterAdmission %s", last.Revision, name)
	}
	s.ControlPlane = controlplane.WithRecord(s.ControlPlane, last)
	mounted := s.FilesOf(last.Revision)
	if mounted == nil {
		warn("the files of revision %s are missing; see ClusterAdmission %s", last.Revision, name)
		return s.ControlPlane, warnings
	}
	placement, err := s.PlaceAfter(*mounted, last)
	if errors.Is(err, controlplane.ErrNoSecret) {
		warn("the settings of ClusterAdmission %s could not be checked: %v", name, err)
		return s.ControlPlane, warnings
	} else if err != nil {
		warn("this takes the settings of ClusterAdmission %s off the API server: %v", name, err)
		own, _ := s.Unmount(s.ControlPlane)
		return own, warnings
	}

	// A missing Secret or profile revision holds up the next revision, and says nothing of this API server.
	sources := revision.Sources{Own: &s.Resource.Spec.Settings, Profiles: wave.GivenTo(&s.Resource.Status)}
	if unchecked != nil {
		warn("the settings of ClusterAdmission %s could not be checked: %v", name, unchecked)
	} else if _, refusal := s.Render(sources, nil); refusal != nil && !refusal.Waits() {
		warn("this API server cannot run the settings of ClusterAdmission %s, and keeps what it can of revision %s: %s", name, mounted.ID, refusal.Message())
	}
	if placement.Unloadable != nil {
		warn("this API server cannot load revision %s of ClusterAdmission %s: %v", mounted.ID, name, placement.Unloadable)
	}
	if status := s.Resource.Status; status.Revision == mounted.ID && unchecked == nil {
		enabled := plan.EnabledWith(placement.Release, placement.Mount.Enable, placement.Mount.Disable)
		for _, lost := range plan.LostProtections(status.EnabledPlugins, enabled, s.Merged(sources)) {
			warn("ClusterAdmission %s: %s: %s", name, cmp.Or(lost.Field, "spec.controlPlane"), lost.Message)
		}
	}
	return placement.ControlPlane, warnings
}

// isUndo recognises `kubectl rollout undo` across a revision: it rewinds the annotations, our record among them, and
// leaves the labels. An object that is being created has nothing to undo.
func isUndo(object metav1.Object, last controlplane.Record) bool {
	record, _ := controlplane.RecordOf(object)
	return object.GetResourceVersion() != "" && object.GetLabels()[v1alpha1.ResourceLabel] != "" && record.Revision != last.Revision
}

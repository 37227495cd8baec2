package plan

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/revision"
)

// Tenant is all that a plan depends on.
type Tenant struct {
	Resource *v1alpha1.ClusterAdmission
	revision.Catalog
	// Secrets holds, by name, those that the settings name and that exist.
	Secrets map[string]*corev1.Secret
	// ControlPlane is the one that the spec names, or nil if there is none.
	ControlPlane controlplane.ControlPlane
	Pods         []corev1.Pod
	// Files and Revisions hold, by the names of their ConfigMaps, those that the tenant has or may go back to.
	Files     map[string]revision.Files
	Revisions map[string]revision.Revision
	// Now is the time that whatever expires goes by. With the zero time nothing has expired.
	Now time.Time

	// Release stands in for the control plane's own, to see what an upgrade would do.
	Release *release.Release
	// Dir is set when the files go to that directory and not into a ConfigMap.
	Dir string
}

// Ref names the control plane.
func (t Tenant) Ref() v1alpha1.ControlPlaneRef { return controlplane.Ref(t.ControlPlane) }

// FilesName names the ConfigMap of the resource's files with that ID.
func (t Tenant) FilesName(id string) string {
	return revision.Files{Resource: t.Resource.Prefix(), ID: id, Standalone: t.Resource.Spec.ControlPlane == nil}.Name()
}

// Source names the ConfigMap that a pod with that revision mounts. It is empty if the pod mounts none.
func (t Tenant) Source(record string) string {
	if files := revision.Loaded(record); files != "" {
		return t.FilesName(files)
	}
	return ""
}

// FilesOf returns the resource's files with that ID, or nil if they do not exist.
func (t Tenant) FilesOf(id string) *revision.Files {
	if files, ok := t.Files[t.FilesName(id)]; ok && files.ID == id {
		return &files
	}
	return nil
}

// Revision returns one of the resource's, by the name of its record.
func (t Tenant) Revision(id string) revision.Revision {
	if r, ok := t.Revisions[revision.Name(t.Resource.Prefix(), id)]; ok || id == "" {
		return r
	}
	return revision.Lost(id)
}

// CurrentName names the ConfigMap that the API server has been given, going by anything but the status, or is empty.
func (t Tenant) CurrentName() string {
	if t.Resource.Spec.ControlPlane == nil {
		return revision.StandaloneName(t.Resource.Prefix())
	}
	if record := t.Record(); record.Revision != "" {
		return revision.Name(record.RevisionPrefix(), record.Revision)
	}
	return ""
}

// Current returns those files, whichever resource made them, or nil.
func (t Tenant) Current() *revision.Files {
	if files, ok := t.Files[t.CurrentName()]; ok {
		return &files
	}
	return nil
}

// Server reads the API server as its owner has it. Without a control plane it is one with no flags and no mounts.
func (t Tenant) Server() (controlplane.Server, error) {
	if t.ControlPlane == nil || t.Resource.Spec.ControlPlane == nil {
		return controlplane.Server{}, nil
	}
	return t.Recorded().Server(t.Resource.Spec.ControlPlane.Container)
}

// Recorded is the control plane with the record that it may have lost, if the resource holds it.
func (t Tenant) Recorded() controlplane.ControlPlane { return t.recorded(t.ControlPlane) }

func (t Tenant) recorded(c controlplane.ControlPlane) controlplane.ControlPlane {
	if c.Object().GetAnnotations()[v1alpha1.MountAnnotation] == t.Resource.Status.MountRecord {
		return c
	}
	return controlplane.WithRecord(c, t.RecordOf(c))
}

// Record is that of the last mount on the control plane, or the zero one.
func (t Tenant) Record() controlplane.Record {
	if t.ControlPlane == nil {
		return controlplane.Record{}
	}
	return t.RecordOf(t.ControlPlane)
}

// RecordOf is the same for any control plane.
func (t Tenant) RecordOf(c controlplane.ControlPlane) controlplane.Record {
	record, ok := controlplane.RecordOf(c.Object())
	if !ok && Holds(t.Resource, controlplane.Ref(c)) {
		record, _ = controlplane.ParseRecord(t.Resource.Status.MountRecord)
	}
	return record
}

// Holds reports whether a resource has taken a control plane over.
func Holds(ca *v1alpha1.ClusterAdmission, ref v1alpha1.ControlPlaneRef) bool {
	return ca.Status.ControlPlane != nil && ca.Status.ControlPlane.Defaulted() == ref
}

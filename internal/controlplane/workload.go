// Package controlplane reads an API server from the workload that runs it, and mounts and unmounts a revision there.
//
// The workload stays its owner's. Each mount leaves a record of what it added and took. Every later read or write
// first undoes that record, so it starts from what the owner would have had without us.
package controlplane

import (
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// Object is a workload as the management cluster stores it.
type Object interface {
	metav1.Object
	runtime.Object
}

// Workload is a Deployment or a Kamaji TenantControlPlane. Its methods never change it.
type Workload interface {
	// Object is the stored object.
	Object() Object
	// Ref names the workload.
	Ref() v1alpha1.ControlPlaneRef
	// Server reads the API server as its owner has it, without our edits. With no container name it looks for the one.
	// An error says why the workload cannot be edited safely.
	Server(container string) (Server, error)
	// Mount returns the workload with m on it, in place of whatever of ours was there.
	Mount(m Mount) (Workload, error)
	// Unmount returns the workload as its owner would have had it.
	Unmount() Workload
}

// Server is an API server as its owner configured it.
type Server struct {
	Flags
	Container string
	// Image is the container's image, and Version is the release where a workload names that instead.
	Image, Version string
	Mounts         []corev1.VolumeMount
	Volumes        []corev1.Volume
	// UpstreamPluginsOnly is set where plugins are enabled through a closed list of names.
	UpstreamPluginsOnly bool
}

// Where a revision is mounted: the first that the owner does not use.
const (
	DefaultDir  = "/etc/kubernetes/adm-control"
	FallbackDir = "/etc/kubernetes/clusteradmission"
)

// Dir is where a new revision goes on this server.
func (s Server) Dir() string {
	if s.uses(DefaultDir) {
		return FallbackDir
	}
	return DefaultDir
}

// uses reports whether the owner mounts anything at or below dir.
func (s Server) uses(dir string) bool {
	return slices.ContainsFunc(s.Mounts, func(m corev1.VolumeMount) bool {
		return strings.HasPrefix(path.Clean(m.MountPath)+"/", dir+"/")
	})
}

// accepts says why m has no room beside the owner's volumes and mounts.
func (s Server) accepts(m Mount) error {
	if s.uses(m.Dir) {
		return fmt.Errorf("container %s has a mount of its own at %s, where the revision's files go; move that mount", s.Container, m.Dir)
	}
	if slices.ContainsFunc(s.Volumes, func(v corev1.Volume) bool { return v.Name == VolumeName }) {
		return fmt.Errorf("it has a volume of its own named %s, which is the operator's name; rename that volume", VolumeName)
	}
	return nil
}

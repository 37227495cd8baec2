package controlplane

import (
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Server is an API server as its owner configured it.
type Server struct {
	Flags
	Container string
	// Image is the container's image, and Version is the release where a control plane names that instead.
	Image, Version string
	Mounts         []corev1.VolumeMount
	Volumes        []corev1.Volume
	// ClosedList is set where plugins are enabled through a closed list of names, and says so in words.
	ClosedList string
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

// Accepts says why m has no room beside the owner's volumes and mounts.
func (s Server) Accepts(m Mount) error {
	if s.uses(m.Dir) {
		return fmt.Errorf("container %s has a mount of its own at %s, where the revision's files go; move that mount", s.Container, m.Dir)
	}
	if slices.ContainsFunc(s.Volumes, func(v corev1.Volume) bool { return v.Name == VolumeName }) {
		return fmt.Errorf("it has a volume of its own named %s, which is the operator's name; rename that volume", VolumeName)
	}
	return nil
}

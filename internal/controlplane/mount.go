package controlplane

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

// VolumeName is the name of our volume and of its mount.
const VolumeName = "clusteradmission"

// Mount is one revision as it goes onto one API server. With no Source it stands for the owner's own configuration.
type Mount struct {
	// These go into the record.
	Resource, Prefix, Revision string
	Enrolled                   bool
	// Container is the API server's container. If it is empty, ControlPlane.Mount looks for it.
	Container string
	// Source names the revision's ConfigMap, and its Secret if it has one.
	Source    string
	HasSecret bool
	// Items places the ConfigMap's keys, when some go into subdirectories.
	Items      []corev1.KeyToPath
	Dir        string
	ConfigFile string
	// Enable and Disable are the whole values of the two flags, the owner's plugins included.
	Enable, Disable []string
}

// Record is that of the mount in a container, before any edit.
func (m Mount) Record(container string) Record {
	return Record{Resource: m.Resource, Prefix: m.Prefix, Enrolled: m.Enrolled, Revision: m.Revision, Container: container}
}

// Flags are the admission flags, one of each, in the order in which they are written.
func (m Mount) Flags() (flags []string) {
	if len(m.Enable) > 0 {
		flags = append(flags, "--"+EnableFlag+"="+strings.Join(m.Enable, ","))
	}
	if len(m.Disable) > 0 {
		flags = append(flags, "--"+DisableFlag+"="+strings.Join(m.Disable, ","))
	}
	if m.ConfigFile != "" {
		flags = append(flags, "--"+ConfigFlag+"="+m.ConfigFile)
	}
	return flags
}

// On reports whether a pod, or a pod template, has this revision's volume and flags.
func (m Mount) On(pod *corev1.PodSpec) bool {
	container := ContainerNamed(pod, m.Container)
	if container == nil || Source(pod) != m.Source {
		return false
	}
	if m.Source == "" {
		return true
	}
	mounted := slices.ContainsFunc(container.VolumeMounts, func(v corev1.VolumeMount) bool {
		return v.Name == VolumeName && v.MountPath == m.Dir
	})
	flags, err := ReadFlags(commandLine(container))
	return mounted && err == nil && flags.ConfigFile == m.ConfigFile &&
		sets.New(flags.Enable...).Equal(sets.New(m.Enable...)) && sets.New(flags.Disable...).Equal(sets.New(m.Disable...))
}

// Volume spells out the default mode. Left to the server, it would differ from what we compare it with, and older
// Kamaji releases would reconcile for ever.
func (m Mount) Volume() corev1.Volume {
	source, mode := corev1.LocalObjectReference{Name: m.Source}, corev1.ConfigMapVolumeSourceDefaultMode
	volume := corev1.Volume{Name: VolumeName}
	if !m.HasSecret {
		volume.ConfigMap = &corev1.ConfigMapVolumeSource{LocalObjectReference: source, Items: m.Items, DefaultMode: &mode}
		return volume
	}
	volume.Projected = &corev1.ProjectedVolumeSource{DefaultMode: &mode, Sources: []corev1.VolumeProjection{
		{ConfigMap: &corev1.ConfigMapProjection{LocalObjectReference: source, Items: m.Items}},
		{Secret: &corev1.SecretProjection{LocalObjectReference: source}},
	}}
	return volume
}

// VolumeMount is the API server's mount of that volume.
func (m Mount) VolumeMount() corev1.VolumeMount {
	return corev1.VolumeMount{Name: VolumeName, MountPath: m.Dir, ReadOnly: true}
}

// Source names the ConfigMap of the revision that a pod mounts, if it mounts one.
func Source(pod *corev1.PodSpec) string {
	if i := slices.IndexFunc(pod.Volumes, isOurs); i >= 0 {
		return volumeSources(pod.Volumes[i])[0]
	}
	return ""
}

// isOf reports whether a name from Source is that of the revision.
func isOf(source, revision string) bool { return strings.HasSuffix(source, "-admission-"+revision) }

// Sources names every ConfigMap and Secret in some volumes.
func Sources(volumes []corev1.Volume) (names []string) {
	for _, volume := range volumes {
		names = append(names, volumeSources(volume)...)
	}
	return names
}

func volumeSources(volume corev1.Volume) (names []string) {
	switch {
	case volume.ConfigMap != nil:
		names = append(names, volume.ConfigMap.Name)
	case volume.Secret != nil:
		names = append(names, volume.Secret.SecretName)
	case volume.Projected != nil:
		for _, source := range volume.Projected.Sources {
			if source.ConfigMap != nil {
				names = append(names, source.ConfigMap.Name)
			}
			if source.Secret != nil {
				names = append(names, source.Secret.Name)
			}
		}
	}
	return names
}

var revisionName = regexp.MustCompile(`-admission-[0-9a-f]+$`)

func isOurs(volume corev1.Volume) bool {
	sources := volumeSources(volume)
	return volume.Name == VolumeName && len(sources) > 0 && revisionName.MatchString(sources[0])
}

// ContainerNamed returns that container of the pod, or nil.
func ContainerNamed(pod *corev1.PodSpec, name string) *corev1.Container {
	if i := slices.IndexFunc(pod.Containers, func(c corev1.Container) bool { return c.Name == name }); i >= 0 {
		return &pod.Containers[i]
	}
	return nil
}

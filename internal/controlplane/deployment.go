package controlplane

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

type deployment struct{ object *appsv1.Deployment }

// FromDeployment returns the workload of an API server that a Deployment runs.
func FromDeployment(object *appsv1.Deployment) Workload { return deployment{object} }

func (d deployment) Object() Object { return d.object }

func (d deployment) Ref() v1alpha1.ControlPlaneRef {
	return v1alpha1.ControlPlaneRef{Kind: v1alpha1.KindDeployment, Name: d.object.Name}
}

func (d deployment) Server(container string) (Server, error) { return d.unmounted().server(container) }

func (d deployment) Unmount() Workload { return d.unmounted() }

func (d deployment) Mount(m Mount) (Workload, error) {
	d = d.unmounted()
	server, err := d.server(m.Container)
	if err != nil {
		return nil, err
	}
	if err := server.accepts(m); err != nil {
		return nil, err
	}

	// Ours always go last: the order is part of the template's hash, and must not depend on who wrote before us.
	pod := &d.object.Spec.Template.Spec
	c := ContainerNamed(pod, server.Container)
	pod.Volumes = append(pod.Volumes, m.volume())
	c.VolumeMounts = append(c.VolumeMounts, m.volumeMount())

	inCommand, inArgs := []string(nil), m.Flags()
	if flagsAreInCommand(c) {
		inCommand, inArgs = inArgs, inCommand
	}
	record := Record{Resource: m.Resource, Revision: m.Revision, Container: c.Name}
	c.Command, record.Command = edit(c.Command, inCommand, admissionFlags...)
	c.Args, record.Args = edit(c.Args, inArgs, admissionFlags...)
	record.writeTo(d.object)
	return d, nil
}

// Edited returns the parts of a Deployment that a mount may change. A patch is much quicker to work out from those.
func Edited(d *appsv1.Deployment) *appsv1.Deployment {
	part := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{ResourceVersion: d.ResourceVersion, Labels: d.Labels, Annotations: d.Annotations}}
	pod := &part.Spec.Template.Spec
	pod.Volumes = d.Spec.Template.Spec.Volumes
	for _, c := range d.Spec.Template.Spec.Containers {
		pod.Containers = append(pod.Containers, corev1.Container{Name: c.Name, Command: c.Command, Args: c.Args, VolumeMounts: c.VolumeMounts})
	}
	return part
}

// flagsAreInCommand picks the list that the owner's tools rewrite when they change the owner's admission flags, so that
// our flags never outlive the ones they stand for.
func flagsAreInCommand(c *corev1.Container) bool {
	if len(c.Args) == 0 {
		return len(c.Command) > 0
	}
	return len(scan(c.Command, admissionFlags...)) > 0 && len(scan(c.Args, admissionFlags...)) == 0
}

// unmounted returns a copy with nothing of ours in it.
func (d deployment) unmounted() deployment {
	object := d.object.DeepCopy()
	record, recorded := RecordOf(object)
	removeRecord(object)

	pod := &object.Spec.Template.Spec
	ours := recorded || slices.ContainsFunc(pod.Volumes, isOurs)
	if ours {
		pod.Volumes = nilIfEmpty(slices.DeleteFunc(pod.Volumes, func(v corev1.Volume) bool { return v.Name == VolumeName }))
	}
	for i := range pod.Containers {
		c := &pod.Containers[i]
		// A container that was renamed in place still has our mount.
		if mounts := withoutOurMount(c.VolumeMounts); ours && (len(mounts) < len(c.VolumeMounts) || c.Name == record.Container) {
			c.VolumeMounts = mounts
			c.Command, c.Args = record.Command.undo(c.Command), record.Args.undo(c.Args)
		}
	}
	return deployment{object}
}

func withoutOurMount(mounts []corev1.VolumeMount) []corev1.VolumeMount {
	return nilIfEmpty(slices.DeleteFunc(slices.Clone(mounts), func(m corev1.VolumeMount) bool { return m.Name == VolumeName }))
}

// server reads a Deployment that has nothing of ours in it.
func (d deployment) server(container string) (Server, error) {
	for _, owner := range d.object.OwnerReferences {
		if isFrom(owner, TenantControlPlaneGVK.Group, TenantControlPlaneGVK.Kind) {
			return Server{}, fmt.Errorf("it belongs to Kamaji, which undoes edits to it; "+
				"set spec.controlPlane to kind: TenantControlPlane, name: %s", owner.Name)
		}
	}
	pod := &d.object.Spec.Template.Spec
	c, err := findContainer(pod, container)
	if err != nil {
		return Server{}, err
	}
	flags, err := ReadFlags(slices.Concat(c.Command, c.Args))
	if err != nil {
		return Server{}, fmt.Errorf("in container %s, %w", c.Name, err)
	}
	if found := scan(c.Command, admissionFlags...); len(found) > 0 && found[len(found)-1].missingValue {
		return Server{}, fmt.Errorf("in container %s, --%s is in command and its value in args; put both in one list", c.Name, found[len(found)-1].name)
	}
	return Server{Flags: flags, Container: c.Name, Image: c.Image, Mounts: c.VolumeMounts, Volumes: pod.Volumes}, nil
}

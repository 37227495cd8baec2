package controlplane

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// ReadPod reads the API server from a pod template that has nothing of ours in it.
func ReadPod(pod *corev1.PodSpec, container string) (Server, error) {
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

// MountPod adds m to a container of a pod template that has nothing of ours in it.
func MountPod(pod *corev1.PodSpec, container string, m Mount) Record {
	// Ours always go last: the order is part of the template's hash, and must not depend on who wrote before us.
	c := ContainerNamed(pod, container)
	pod.Volumes = append(pod.Volumes, m.Volume())
	c.VolumeMounts = append(c.VolumeMounts, m.VolumeMount())

	inCommand, inArgs := []string(nil), m.Flags()
	if flagsAreInCommand(c) {
		inCommand, inArgs = inArgs, inCommand
	}
	record := Record{Resource: m.Resource, Revision: m.Revision, Container: c.Name}
	c.Command, record.Command = EditArgs(c.Command, inCommand, admissionFlags...)
	c.Args, record.Args = EditArgs(c.Args, inArgs, admissionFlags...)
	return record
}

// flagsAreInCommand picks the list that the owner's tools rewrite when they change the owner's admission flags, so that
// our flags never outlive the ones they stand for.
func flagsAreInCommand(c *corev1.Container) bool {
	if len(c.Args) == 0 {
		return len(c.Command) > 0
	}
	return len(scan(c.Command, admissionFlags...)) > 0 && len(scan(c.Args, admissionFlags...)) == 0
}

// UnmountPod takes everything of ours out of a pod template. The record is zero if it has been lost.
func UnmountPod(pod *corev1.PodSpec, record Record) {
	if record.Revision == "" && !slices.ContainsFunc(pod.Volumes, isOurs) {
		return
	}
	pod.Volumes = nilIfEmpty(slices.DeleteFunc(pod.Volumes, func(v corev1.Volume) bool { return v.Name == VolumeName }))
	for i := range pod.Containers {
		// A container that was renamed in place still has our mount.
		if c := &pod.Containers[i]; slices.ContainsFunc(c.VolumeMounts, isOurMount) || c.Name == record.Container {
			c.VolumeMounts = nilIfEmpty(slices.DeleteFunc(c.VolumeMounts, isOurMount))
			c.Command, c.Args = record.Command.Undo(c.Command), record.Args.Undo(c.Args)
		}
	}
}

func isOurMount(m corev1.VolumeMount) bool { return m.Name == VolumeName }

// MountedIn names the container that mounts a revision, or is empty.
func MountedIn(pod *corev1.PodSpec) string {
	for _, c := range pod.Containers {
		if slices.ContainsFunc(c.VolumeMounts, isOurMount) {
			return c.Name
		}
	}
	return ""
}

// HasAPIServer reports whether one of a pod's containers runs kube-apiserver, directly or through a shell.
func HasAPIServer(pod *corev1.PodSpec) bool {
	return slices.ContainsFunc(pod.Containers, func(c corev1.Container) bool { return runsAPIServer(&c) || wrapsAPIServer(&c) })
}

// SameServer reports whether two pods run the same image with the same flags, the admission flags aside.
func SameServer(a, b *corev1.PodSpec, container string) bool {
	others := func(c *corev1.Container) []string {
		args := slices.Concat(c.Command, c.Args)
		return without(args, scan(args, admissionFlags...))
	}
	x, y := ContainerNamed(a, container), ContainerNamed(b, container)
	return x != nil && y != nil && x.Image == y.Image && slices.Equal(others(x), others(y))
}

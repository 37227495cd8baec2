package controlplane

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// SameSpec reports whether going from one state of a workload to the other would restart nothing.
func SameSpec(a, b Object) bool { return bytes.Equal(podsSpec(a), podsSpec(b)) }

// Fingerprint is equal for two states of a workload whose pods the owner would have the same.
func Fingerprint(w Workload) string {
	sum := sha256.Sum256(podsSpec(w.Unmount().Object()))
	return string(sum[:])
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

// podsSpec encodes the part of a workload that its pods are made from. That came from the server, so it can be encoded.
func podsSpec(object Object) (data []byte) {
	switch o := object.(type) {
	case *appsv1.Deployment:
		data, _ = o.Spec.Template.Marshal()
	case *unstructured.Unstructured:
		data, _ = json.Marshal(o.Object["spec"])
	}
	return data
}

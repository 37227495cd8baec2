package controlplane

import (
	"crypto/sha256"
	"encoding/json"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// SameSpec reports whether going from one state of a workload to the other would restart nothing.
func SameSpec(a, b Object) bool { return equality.Semantic.DeepEqual(podsSpec(a), podsSpec(b)) }

// Fingerprint is equal for two states of a workload whose pods the owner would have the same.
func Fingerprint(w Workload) string {
	data, _ := json.Marshal(podsSpec(w.Unmount().Object())) // It was decoded from JSON.
	sum := sha256.Sum256(data)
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

// podsSpec is the part of a workload that its pods are made from.
func podsSpec(object Object) any {
	switch o := object.(type) {
	case *appsv1.Deployment:
		return &o.Spec.Template
	case *unstructured.Unstructured:
		return o.Object["spec"]
	}
	return nil
}

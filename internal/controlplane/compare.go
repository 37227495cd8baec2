package controlplane

import (
	"crypto/sha256"
	"encoding/json"

	appsv1 "k8s.io/api/apps/v1"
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

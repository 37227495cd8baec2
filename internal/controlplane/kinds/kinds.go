// Package kinds is the table of the kinds of control plane.
package kinds

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/deployment"
	"clusteradmission.dev/operator/internal/controlplane/kamaji"
)

// All has one row for each value of spec.controlPlane.kind, the default first.
var All = []*controlplane.Kind{deployment.Kind, kamaji.Kind}

// Named returns the kind of that name, or nil.
func Named(name v1alpha1.ControlPlaneKind) *controlplane.Kind {
	if i := slices.IndexFunc(All, func(k *controlplane.Kind) bool { return k.Name() == name }); i >= 0 {
		return All[i]
	}
	return nil
}

// Resources lists the kinds' resources.
func Resources() (resources []schema.GroupVersionResource) {
	for _, kind := range All {
		resources = append(resources, kind.GVR())
	}
	return resources
}

// Holders lists each kind that can name a revision before the kinds that it makes, so that a name cannot slip past
// someone who reads them in this order.
func Holders() (holders []controlplane.Holder) {
	for _, kind := range All {
		if kind.Pods == nil {
			holders = slices.Concat(kind.Holders, holders)
		} else {
			holders = append(holders, kind.Holders...)
		}
	}
	return append(holders, controlplane.Holder{
		NewList: func() controlplane.List { return &corev1.PodList{} },
		Volumes: func(o runtime.Object) ([]corev1.Volume, bool) { return o.(*corev1.Pod).Spec.Volumes, false },
	})
}

// AnyOwner stands for the owner of a pod that has no controller, and that any selector may match.
const AnyOwner = "*"

// OwnerOf names the control plane that a pod would belong to.
func OwnerOf(pod metav1.Object) (name string, ok bool) {
	controller := metav1.GetControllerOfNoCopy(pod)
	if controller == nil {
		return AnyOwner, true
	}
	for _, kind := range All {
		if kind.Pods != nil && !ok {
			name, ok = kind.Pods.OwnerOf(*controller)
		}
	}
	return name, ok
}

// Package controlplane reads an API server from the object that runs it, and mounts and unmounts a revision there.
// Each kind of control plane is a package under this one, and package kinds lists them.
//
// The control plane stays its owner's. Each mount leaves a record of what it added and took. Every later read or write
// first undoes that record, so it starts from what the owner would have had without us.
package controlplane

import (
	"bytes"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// ControlPlane is one object that runs a tenant's API server. Its methods never change it.
type ControlPlane interface {
	Kind() *Kind
	Object() Object
	// WithObject returns the control plane in another state of its object.
	WithObject(Object) ControlPlane
	// Secret names the Secret in which the owner keeps the API server's flags, or is empty. Server and Mount refuse such a
	// control plane until WithSecret has given it that.
	Secret() string
	WithSecret(*corev1.Secret) ControlPlane
	// Server reads the API server as its owner has it, without our edits. With no container name it looks for the one.
	// An error says why the control plane cannot be edited safely.
	Server(container string) (Server, error)
	// Mount returns the control plane with m on it, in place of whatever of ours was there.
	Mount(m Mount) (ControlPlane, error)
	// Unmount returns the control plane as its owner would have had it.
	Unmount() ControlPlane
	// PodInput encodes the part of the object that pods are made from. A change of it restarts the API server.
	PodInput() []byte
	// Replicas describes the pods that the object runs itself. It is nil if Kind.Runner runs them.
	Replicas() *Replicas
}

// Object is a control plane as the management cluster stores it.
type Object interface {
	metav1.Object
	runtime.Object
}

// List is a list of objects as the management cluster returns it.
type List interface {
	metav1.ListInterface
	runtime.Object
}

// Kind is all that the rest of the operator knows of one kind of control plane, in one API version.
type Kind struct {
	GVK schema.GroupVersionKind
	// Resource is the plural in its URL, and ShortName what kubectl also calls it.
	Resource, ShortName string
	// Custom is set when a CRD defines the kind, which may then come and go.
	Custom bool
	// SharedFields lead, in managedFields, to the lists that a mount edits and the owner writes whole.
	SharedFields []string
	// Lists is set for a kind that has no pod template.
	Lists *Lists

	// New returns an empty object to read into, and From makes a control plane of one.
	New  func() Object
	From func(Object) ControlPlane
	// RunsAPIServer tells a control plane from the kind's other objects. Server may still refuse it.
	RunsAPIServer func(Object) bool
	// Edited returns the parts of an object that a mount may change, from which a patch is quicker to work out.
	Edited func(Object) Object
	// Paused says what keeps the kind's controller from passing an object on to its Runner, and how to end that. It may be nil.
	Paused func(Object) string
	// Holders are the kind itself, and then the kinds between it and its pods, which keep old pod templates.
	Holders []Holder

	// Runner is the kind of the object that runs the pods, which has the control plane's name.
	Runner v1alpha1.ControlPlaneKind
	// Pods is set for a kind that is its own Runner.
	Pods *Pods
}

// Lists are the paths of the lists that a mount edits.
type Lists struct{ Plugins, Args, Volumes, Mounts []string }

// Pods says how a kind's objects make pods.
type Pods struct {
	// OwnerOf names the object that a pod belongs to, going by the pod's controller.
	OwnerOf func(controller metav1.OwnerReference) (name string, ok bool)
}

// Holder is a kind of object that keeps a revision from being pruned, by naming it in a volume.
type Holder struct {
	Resource schema.GroupVersionResource
	NewList  func() List
	// Volumes returns those of an object. It is behind while its controller may still act on an earlier state of it, which
	// could name any revision.
	Volumes func(runtime.Object) (volumes []corev1.Volume, behind bool)
}

// Holds returns those of the names of ConfigMaps and Secrets that must stay for an object's sake.
func (h Holder) Holds(object runtime.Object, names []string) []string {
	volumes, behind := h.Volumes(object)
	if behind {
		return names
	}
	return except(names, except(names, Sources(volumes)))
}

// Replicas are the pods that a control plane asks for.
type Replicas struct {
	Count    int
	Selector *metav1.LabelSelector
	Template *corev1.PodSpec
	// Observed is set once the object's controller has seen this template.
	Observed, Paused bool
	// CreateFailure says why the controller cannot create a pod.
	CreateFailure string
	// Unsafe says why a restart would stop the last replica before a new one is ready, and what to do about it.
	Unsafe string
	// Keeps says why the controller does not replace a pod that has an older template, and what would make it. It is nil
	// for a controller that replaces them all.
	Keeps func(*corev1.Pod) string
	// Renews reports whether a pod of an older template would come back with the present one, if it were deleted. It is
	// set only where Keeps is, and means nothing until Observed.
	Renews func(*corev1.Pod) bool
}

// Name is what spec.controlPlane.kind calls the kind.
func (k *Kind) Name() v1alpha1.ControlPlaneKind { return v1alpha1.ControlPlaneKind(k.GVK.Kind) }

// GVR is the kind's resource.
func (k *Kind) GVR() schema.GroupVersionResource {
	return k.GVK.GroupVersion().WithResource(k.Resource)
}

// Ref names a control plane.
func Ref(c ControlPlane) v1alpha1.ControlPlaneRef {
	return v1alpha1.ControlPlaneRef{Kind: c.Kind().Name(), Name: c.Object().GetName()}
}

// Restarts reports whether going from one state of a control plane to another replaces its pods.
func Restarts(from, to ControlPlane) bool { return !bytes.Equal(from.PodInput(), to.PodInput()) }

// Owner returns an object's owner of that kind, or nil.
func Owner(object metav1.Object, kind schema.GroupKind) *metav1.OwnerReference {
	for _, owner := range object.GetOwnerReferences() {
		if schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind() == kind {
			return &owner
		}
	}
	return nil
}

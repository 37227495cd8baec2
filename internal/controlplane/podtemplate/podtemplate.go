// Package podtemplate is what the kinds of control plane that have a pod template share.
package podtemplate

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"clusteradmission.dev/operator/internal/controlplane"
)

// Type is what sets one such kind apart.
type Type[T controlplane.Object] struct {
	New      func() T
	NewList  func() controlplane.List
	Template func(T) *corev1.PodTemplateSpec
	Replicas func(T) *controlplane.Replicas
	// Derived refuses an object that a controller makes from another kind of control plane. It may be nil.
	Derived func(T) error
	// Amend adds what an object says of its API server outside the template.
	Amend func(T, *controlplane.Server)
}

// Kind completes a kind that has its names, its Pods and the Holders between it and those.
func Kind[T controlplane.Object](kind controlplane.Kind, t Type[T]) *controlplane.Kind {
	if t.Derived == nil {
		t.Derived = func(T) error { return nil }
	}
	kind.Runner, kind.SharedFields = kind.Name(), []string{`"f:containers"`}
	kind.New = func() controlplane.Object { return t.New() }
	kind.From = func(o controlplane.Object) controlplane.ControlPlane {
		return controlPlane[T]{kind: &kind, typ: &t, object: o.(T)}
	}
	kind.RunsAPIServer = func(o controlplane.Object) bool {
		return t.Derived(o.(T)) == nil && controlplane.HasAPIServer(&t.Template(o.(T)).Spec)
	}
	kind.Edited = func(o controlplane.Object) controlplane.Object { return t.edited(o.(T)) }
	kind.Holders = append([]controlplane.Holder{{
		Resource: kind.GVR(), NewList: t.NewList,
		Volumes: func(o runtime.Object) ([]corev1.Volume, bool) {
			r := t.Replicas(o.(T))
			return r.Template.Volumes, !r.Observed
		},
	}}, kind.Holders...)
	return &kind
}

func (t Type[T]) edited(object T) T {
	part := t.New()
	part.SetResourceVersion(object.GetResourceVersion())
	part.SetLabels(object.GetLabels())
	part.SetAnnotations(object.GetAnnotations())
	whole, pod := &t.Template(object).Spec, &t.Template(part).Spec
	pod.Volumes = whole.Volumes
	for _, c := range whole.Containers {
		pod.Containers = append(pod.Containers, corev1.Container{Name: c.Name, Command: c.Command, Args: c.Args, VolumeMounts: c.VolumeMounts})
	}
	return part
}

type controlPlane[T controlplane.Object] struct {
	kind   *controlplane.Kind
	typ    *Type[T]
	object T
	secret *corev1.Secret
}

func (c controlPlane[T]) Kind() *controlplane.Kind { return c.kind }

func (c controlPlane[T]) Object() controlplane.Object { return c.object }

func (c controlPlane[T]) WithObject(object controlplane.Object) controlplane.ControlPlane {
	c.object = object.(T)
	return c
}

func (c controlPlane[T]) Secret() string { return c.template().SecretName() }

func (c controlPlane[T]) WithSecret(secret *corev1.Secret) controlplane.ControlPlane {
	c.secret = secret
	return c
}

func (c controlPlane[T]) Server(container string) (controlplane.Server, error) {
	return c.unmounted().server(container)
}

func (c controlPlane[T]) Mount(m controlplane.Mount) (controlplane.ControlPlane, error) {
	c = c.unmounted()
	server, err := c.server(m.Container)
	if err != nil {
		return nil, err
	}
	if err := server.Accepts(m); err != nil {
		return nil, err
	}
	record, err := c.template().Mount(server.Container, m)
	if err != nil {
		return nil, err
	}
	record.WriteTo(c.object)
	return c, nil
}

func (c controlPlane[T]) Unmount() controlplane.ControlPlane { return c.unmounted() }

func (c controlPlane[T]) PodInput() []byte {
	data, _ := c.typ.Template(c.object).Marshal() // It came from the server, so it can be encoded.
	return data
}

func (c controlPlane[T]) Replicas() *controlplane.Replicas { return c.typ.Replicas(c.object) }

func (c controlPlane[T]) template() controlplane.Template {
	return controlplane.Template{PodSpec: &c.typ.Template(c.object).Spec, Name: c.object.GetName(), Secret: c.secret}
}

// unmounted returns a copy with nothing of ours in it.
func (c controlPlane[T]) unmounted() controlPlane[T] {
	c.object = c.object.DeepCopyObject().(T)
	c.template().Unmount(controlplane.TakeRecord(c.object))
	return c
}

// server reads an object that has nothing of ours in it.
func (c controlPlane[T]) server(container string) (controlplane.Server, error) {
	if err := c.typ.Derived(c.object); err != nil {
		return controlplane.Server{}, err
	}
	server, err := c.template().Server(container)
	c.typ.Amend(c.object, &server)
	return server, err
}

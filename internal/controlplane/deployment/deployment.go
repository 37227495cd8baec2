// Package deployment is the control plane that a Deployment runs.
package deployment

import (
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/kamaji"
)

// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=apps,resources=replicasets,verbs=list;watch

// Kind is Deployment.
var Kind = &controlplane.Kind{
	GVK: appsv1.SchemeGroupVersion.WithKind("Deployment"), Resource: "deployments", ShortName: "deploy",
	SharedFields: []string{`"f:containers"`},
	New:          func() controlplane.Object { return &appsv1.Deployment{} },
	From:         func(o controlplane.Object) controlplane.ControlPlane { return deployment{o.(*appsv1.Deployment)} },
	// A Deployment of Kamaji's is no control plane, since its TenantControlPlane is.
	RunsAPIServer: func(o controlplane.Object) bool {
		return kamajiOwner(o) == nil && controlplane.HasAPIServer(&o.(*appsv1.Deployment).Spec.Template.Spec)
	},
	Edited: func(o controlplane.Object) controlplane.Object { return edited(o.(*appsv1.Deployment)) },
	Runner: v1alpha1.KindDeployment,
	Pods:   &controlplane.Pods{OwnerOf: ownerOf},
	Holders: []controlplane.Holder{{
		Resource: appsv1.SchemeGroupVersion.WithResource("deployments"), NewList: func() controlplane.List { return &appsv1.DeploymentList{} },
		Volumes: func(o runtime.Object) ([]corev1.Volume, bool) {
			r := deployment{o.(*appsv1.Deployment)}.Replicas()
			return r.Template.Volumes, !r.Observed
		},
	}, {
		Resource: appsv1.SchemeGroupVersion.WithResource("replicasets"), NewList: func() controlplane.List { return &appsv1.ReplicaSetList{} },
		Volumes: func(o runtime.Object) ([]corev1.Volume, bool) {
			return o.(*appsv1.ReplicaSet).Spec.Template.Spec.Volumes, false
		},
	}},
}

type deployment struct{ object *appsv1.Deployment }

func (deployment) Kind() *controlplane.Kind { return Kind }

func (d deployment) Object() controlplane.Object { return d.object }

func (d deployment) Server(container string) (controlplane.Server, error) {
	server, err := d.unmounted().server(container)
	if isKubermatics(d.object) {
		server.Unsupported = errKubermatic
		_, server.Tolerated = controlplane.RecordOf(d.object)
	}
	return server, err
}

func (d deployment) Mount(m controlplane.Mount) (controlplane.ControlPlane, error) {
	d = d.unmounted()
	server, err := d.server(m.Container)
	if err != nil {
		return nil, err
	}
	if err := server.Accepts(m); err != nil {
		return nil, err
	}
	controlplane.MountPod(&d.object.Spec.Template.Spec, server.Container, m).WriteTo(d.object)
	return d, nil
}

func (d deployment) Unmount() controlplane.ControlPlane { return d.unmounted() }

func (d deployment) PodInput() []byte {
	data, _ := d.object.Spec.Template.Marshal() // It came from the server, so it can be encoded.
	return data
}

func (d deployment) Replicas() *controlplane.Replicas {
	spec := &d.object.Spec
	r := &controlplane.Replicas{
		Count: int(ptr.Deref(spec.Replicas, 1)), Selector: spec.Selector, Template: &spec.Template.Spec,
		Observed: d.object.Status.ObservedGeneration >= d.object.Generation, Paused: spec.Paused,
	}
	for _, c := range d.object.Status.Conditions {
		if c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue {
			r.CreateFailure = c.Message
		}
	}
	if dropsLastReplica(spec.Strategy, max(r.Count, 1)) {
		r.Unsafe = fmt.Sprintf("the strategy of Deployment %s stops the last replica before a new one is ready, so every change "+
			"is an outage; use RollingUpdate with maxUnavailable: 0", d.object.Name)
	}
	return r
}

// unmounted returns a copy with nothing of ours in it.
func (d deployment) unmounted() deployment {
	object := d.object.DeepCopy()
	controlplane.UnmountPod(&object.Spec.Template.Spec, controlplane.TakeRecord(object))
	return deployment{object}
}

// server reads a Deployment that has nothing of ours in it.
func (d deployment) server(container string) (controlplane.Server, error) {
	if owner := kamajiOwner(d.object); owner != nil {
		return controlplane.Server{}, fmt.Errorf("it belongs to Kamaji, which undoes edits to it; "+
			"set spec.controlPlane to kind: TenantControlPlane, name: %s", owner.Name)
	}
	return controlplane.ReadPod(&d.object.Spec.Template.Spec, container)
}

func kamajiOwner(object metav1.Object) *metav1.OwnerReference {
	return controlplane.Owner(object, kamaji.Kind.GVK.GroupKind())
}

func edited(d *appsv1.Deployment) *appsv1.Deployment {
	part := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{ResourceVersion: d.ResourceVersion, Labels: d.Labels, Annotations: d.Annotations}}
	pod := &part.Spec.Template.Spec
	pod.Volumes = d.Spec.Template.Spec.Volumes
	for _, c := range d.Spec.Template.Spec.Containers {
		pod.Containers = append(pod.Containers, corev1.Container{Name: c.Name, Command: c.Command, Args: c.Args, VolumeMounts: c.VolumeMounts})
	}
	return part
}

func dropsLastReplica(strategy appsv1.DeploymentStrategy, replicas int) bool {
	update := strategy.RollingUpdate
	if strategy.Type == appsv1.RecreateDeploymentStrategyType || update == nil {
		return strategy.Type == appsv1.RecreateDeploymentStrategyType
	}
	surge, _ := intstr.GetScaledValueFromIntOrPercent(update.MaxSurge, replicas, true)
	unavailable, _ := intstr.GetScaledValueFromIntOrPercent(update.MaxUnavailable, replicas, false)
	if surge == 0 {
		unavailable = max(unavailable, 1)
	}
	return unavailable >= replicas
}

// ownerOf goes by the name of a ReplicaSet, which is its Deployment's and a hash.
func ownerOf(controller metav1.OwnerReference) (string, bool) {
	hash := strings.LastIndex(controller.Name, "-")
	return controller.Name[:max(hash, 0)], controller.Kind == "ReplicaSet" && hash >= 0
}

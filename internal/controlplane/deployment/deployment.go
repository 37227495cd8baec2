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

	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/kamaji"
	"clusteradmission.dev/operator/internal/controlplane/podtemplate"
)

// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=apps,resources=replicasets,verbs=list;watch

// Kind is Deployment.
var Kind = podtemplate.Kind(controlplane.Kind{
	GVK: appsv1.SchemeGroupVersion.WithKind("Deployment"), Resource: "deployments", ShortName: "deploy",
	Pods: &controlplane.Pods{OwnerOf: ownerOf},
	Holders: []controlplane.Holder{{
		Resource: appsv1.SchemeGroupVersion.WithResource("replicasets"), NewList: func() controlplane.List { return &appsv1.ReplicaSetList{} },
		Volumes: func(o runtime.Object) ([]corev1.Volume, bool) {
			return o.(*appsv1.ReplicaSet).Spec.Template.Spec.Volumes, false
		},
	}},
}, podtemplate.Type[*appsv1.Deployment]{
	New:      func() *appsv1.Deployment { return &appsv1.Deployment{} },
	NewList:  func() controlplane.List { return &appsv1.DeploymentList{} },
	Template: func(d *appsv1.Deployment) *corev1.PodTemplateSpec { return &d.Spec.Template },
	Replicas: replicas,
	Derived:  ofKamaji,
	Amend: func(d *appsv1.Deployment, server *controlplane.Server) {
		if isKubermatics(d) {
			server.Unsupported = errKubermatic
		}
	},
})

func replicas(d *appsv1.Deployment) *controlplane.Replicas {
	spec := &d.Spec
	r := &controlplane.Replicas{
		Count: int(ptr.Deref(spec.Replicas, 1)), Selector: spec.Selector, Template: &spec.Template.Spec,
		Observed: d.Status.ObservedGeneration >= d.Generation, Paused: spec.Paused,
	}
	for _, c := range d.Status.Conditions {
		if c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue {
			r.CreateFailure = c.Message
		}
	}
	if dropsLastReplica(spec.Strategy, max(r.Count, 1)) {
		r.Unsafe = fmt.Sprintf("the strategy of Deployment %s stops the last replica before a new one is ready, so every change "+
			"is an outage; use RollingUpdate with maxUnavailable: 0", d.Name)
	}
	return r
}

// ofKamaji names both kinds, since nothing on the Deployment says whether Cluster API made its TenantControlPlane.
func ofKamaji(d *appsv1.Deployment) error {
	owner := controlplane.Owner(d, kamaji.Kind.GVK.GroupKind())
	if owner == nil {
		return nil
	}
	return fmt.Errorf("it belongs to Kamaji, which undoes edits to it; set spec.controlPlane to kind: TenantControlPlane, name: %s, "+
		"or under Cluster API to kind: KamajiControlPlane with that name", owner.Name)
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

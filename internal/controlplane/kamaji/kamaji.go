// Package kamaji is the control plane that a Kamaji TenantControlPlane describes. Its Layout also serves the kinds that are
// copied into one.
package kamaji

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"clusteradmission.dev/operator/internal/controlplane"
)

// +kubebuilder:rbac:groups=kamaji.clastix.io,resources=tenantcontrolplanes,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,resourceNames=tenantcontrolplanes.kamaji.clastix.io,verbs=list;watch

const pausedAnnotation = "kamaji.clastix.io/paused"

// ClusterAPIKind is the kind from which Cluster API's provider makes a TenantControlPlane.
var ClusterAPIKind = schema.GroupKind{Group: "controlplane.cluster.x-k8s.io", Kind: "KamajiControlPlane"}

// Kind is TenantControlPlane.
var Kind = Layout{
	Version: strings.Split("spec.kubernetes.version", "."),
	Plugins: strings.Split("spec.kubernetes.admissionControllers", "."),
	Args:    strings.Split("spec.controlPlane.deployment.extraArgs.apiServer", "."),
	Volumes: strings.Split("spec.controlPlane.deployment.additionalVolumes", "."),
	Mounts:  strings.Split("spec.controlPlane.deployment.additionalVolumeMounts.apiServer", "."),
	// An extraArgs that becomes empty stays, since Kamaji clears old flags from its Deployment only while that is there.
	Parents: [][]string{strings.Split("spec.controlPlane.deployment.additionalVolumeMounts", ".")},
	Refuse:  ofClusterAPI,
}.Kind(controlplane.Kind{
	GVK:      schema.GroupVersionKind{Group: "kamaji.clastix.io", Version: "v1alpha1", Kind: "TenantControlPlane"},
	Resource: "tenantcontrolplanes", ShortName: "tcp",
	SharedFields:  []string{`"f:controlPlane"`, `"f:kubernetes"`},
	RunsAPIServer: func(o controlplane.Object) bool { return controlplane.Owner(o, ClusterAPIKind) == nil },
	Paused:        Paused,
})

// Paused says so if an object has the annotation that stops Kamaji.
func Paused(o controlplane.Object) string {
	if _, paused := o.GetAnnotations()[pausedAnnotation]; paused {
		return "Kamaji is paused by the annotation " + pausedAnnotation + "; remove it to go on"
	}
	return ""
}

func ofClusterAPI(object *unstructured.Unstructured) error {
	if owner := controlplane.Owner(object, ClusterAPIKind); owner != nil {
		return fmt.Errorf("it belongs to Cluster API, which overwrites every field that the operator sets; "+
			"set spec.controlPlane to kind: %s, name: %s", owner.Kind, owner.Name)
	}
	return nil
}

// Package clusterapi is the control plane that a KamajiControlPlane describes. Cluster API's provider for Kamaji copies it
// into a TenantControlPlane of the same name, from which Kamaji makes the Deployment.
package clusterapi

import (
	"errors"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/kamaji"
)

// +kubebuilder:rbac:groups=controlplane.cluster.x-k8s.io,resources=kamajicontrolplanes,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,resourceNames=kamajicontrolplanes.controlplane.cluster.x-k8s.io,verbs=list;watch

const (
	pausedAnnotation = "cluster.x-k8s.io/paused"
	topologyLabel    = "topology.cluster.x-k8s.io/owned"

	passFlags = "add the plugins of --enable-admission-plugins to admissionControllers, beside Kamaji's default ones, since Kamaji drops " +
		"that flag; the other flags go in apiServer.extraArgs"
)

// KamajiControlPlane in its two API versions. The provider's CRD serves the one or the other, with the same fields.
var (
	V1alpha2 = kind("v1alpha2")
	V1alpha1 = kind("v1alpha1")
)

var layout = kamaji.Layout{
	Version: strings.Split("spec.version", "."),
	Plugins: strings.Split("spec.admissionControllers", "."),
	Args:    strings.Split("spec.apiServer.extraArgs", "."),
	Volumes: strings.Split("spec.deployment.extraVolumes", "."),
	Mounts:  strings.Split("spec.apiServer.extraVolumeMounts", "."),
	Parents: [][]string{{"spec", "apiServer"}, {"spec", "deployment"}},
	// These come from the CRD of the TenantControlPlane.
	DefaultPlugins: []string{
		"CertificateApproval", "CertificateSigning", "CertificateSubjectRestriction", "DefaultIngressClass", "DefaultStorageClass",
		"DefaultTolerationSeconds", "LimitRanger", "MutatingAdmissionWebhook", "NamespaceLifecycle", "PersistentVolumeClaimResize",
		"Priority", "ResourceQuota", "RuntimeClass", "ServiceAccount", "StorageObjectInUseProtection", "TaintNodesByCondition",
		"ValidatingAdmissionWebhook",
	},
	Refuse: runsElsewhere, Unsupported: ofClusterClass,
}

func kind(version string) *controlplane.Kind {
	return layout.Kind(controlplane.Kind{
		GVK: kamaji.ClusterAPIKind.WithVersion(version), Resource: "kamajicontrolplanes", ShortName: "ktcp",
		SharedFields:  []string{`"f:apiServer"`, `"f:deployment"`, `"f:admissionControllers"`},
		RunsAPIServer: func(controlplane.Object) bool { return true },
		// The provider copies the annotations, Kamaji's own among them.
		Paused: func(o controlplane.Object) string {
			if stopped := kamaji.Paused(o); stopped != "" {
				return stopped + ", both here and from the TenantControlPlane, which keeps its copy"
			}
			return paused(o.(*unstructured.Unstructured))
		},
	})
}

func paused(object *unstructured.Unstructured) string {
	if _, paused := object.GetAnnotations()[pausedAnnotation]; paused {
		return "Cluster API is paused by the annotation " + pausedAnnotation + "; remove it to go on"
	}
	var known struct {
		Status struct {
			Conditions []metav1.Condition `json:"conditions"`
		} `json:"status"`
	}
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &known) // The CRD rules an error out.
	if meta.IsStatusConditionTrue(known.Status.Conditions, "Paused") {
		return "Cluster API is paused; unset spec.paused on the Cluster to go on"
	}
	return ""
}

func runsElsewhere(object *unstructured.Unstructured) error {
	if reference, _, _ := unstructured.NestedFieldNoCopy(object.Object, "spec", "deployment", "externalClusterReference"); reference != nil {
		return errors.New("its spec.deployment.externalClusterReference puts its pods in another cluster, where the operator can neither " +
			"store files nor see them start; remove spec.controlPlane, create the ConfigMap that `kubectl admission render` prints in " +
			"that cluster, mount it through spec.deployment.extraVolumes, and " + passFlags)
	}
	return nil
}

func ofClusterClass(object *unstructured.Unstructured) error {
	if _, owned := object.GetLabels()[topologyLabel]; owned {
		return errors.New("a ClusterClass owns it (label " + topologyLabel + "), and Cluster API overwrites the fields that its template " +
			"sets; replace spec.controlPlane with spec.kubernetesVersion to get only a ConfigMap. With a patch in the ClusterClass, " +
			"mount that in the KamajiControlPlaneTemplate, and " + passFlags)
	}
	return nil
}

package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// EnrolledAnnotation marks a ClusterAdmission that the operator has created for a profile's enroll. It holds the labels of
// the control plane, as JSON.
const EnrolledAnnotation = "clusteradmission.dev/enrolled"

// EnrollRule matches control planes in a profile's namespaces. An object that runs no API server never matches, and neither
// does one that is made from another control plane, such as Kamaji's Deployment.
type EnrollRule struct {
	// Kind is Deployment, the default, or StatefulSet, Kamaji's TenantControlPlane or Cluster API's KamajiControlPlane.
	// +optional
	Kind ControlPlaneKind `json:"kind,omitempty"`

	// Name matches only the control planes of that name.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`
	Name string `json:"name,omitempty"`

	// Selector matches only the control planes with such labels.
	// +optional
	Selector *metav1.LabelSelector `json:"selector,omitempty"`
}

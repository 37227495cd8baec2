// Package v1alpha1 holds the clusteradmission.dev/v1alpha1 API.
//
// OLM refuses an upgrade that changes a CRD's defaults or tightens its bounds. So the schema has no defaults (the code
// applies them), and its bounds are generous.
//
// +kubebuilder:object:generate=true
// +groupName=clusteradmission.dev
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var (
	// GroupVersion identifies this API.
	GroupVersion = schema.GroupVersion{Group: "clusteradmission.dev", Version: "v1alpha1"}

	schemeBuilder runtime.SchemeBuilder

	// AddToScheme adds this API's types to a scheme.
	AddToScheme = schemeBuilder.AddToScheme
)

func register(types ...runtime.Object) {
	schemeBuilder.Register(func(scheme *runtime.Scheme) error {
		scheme.AddKnownTypes(GroupVersion, types...)
		metav1.AddToGroupVersion(scheme, GroupVersion)
		return nil
	})
}

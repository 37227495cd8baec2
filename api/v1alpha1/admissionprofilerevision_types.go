package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// AdmissionProfileRevision is one version of an AdmissionProfile's settings, priority, selector and enroll. Only the
// operator writes it. Its name is the profile's and a hash of those, so that going back to them finds it again.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=admpr
// +kubebuilder:printcolumn:name="Profile",type=string,JSONPath=`.spec.profile`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type AdmissionProfileRevision struct {
	metav1.TypeMeta `json:",inline"`
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what the profile gave its tenants.
	// +required
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="a profile revision never changes; edit the AdmissionProfile"
	Spec AdmissionProfileRevisionSpec `json:"spec"`

	// Scope says which tenants it was for.
	// +optional
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="a profile revision never changes; edit the AdmissionProfile"
	Scope *ProfileScope `json:"scope,omitempty"`
}

// ProfileScope is the part of a profile that chooses its tenants.
type ProfileScope struct {
	// NamespaceSelector is the profile's.
	// +required
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector"`

	// Enroll is the profile's.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=1000
	Enroll []EnrollRule `json:"enroll,omitempty"`
}

// AdmissionProfileRevisionSpec is the part of a profile that is merged into its tenants' settings.
type AdmissionProfileRevisionSpec struct {
	// Profile is the profile's name.
	// +required
	// +kubebuilder:validation:MaxLength=253
	Profile string `json:"profile"`

	// Priority is the profile's.
	// +optional
	Priority int32 `json:"priority,omitempty"`

	// Defaults are settings that a tenant may override.
	// +optional
	Defaults *Settings `json:"defaults,omitempty"`

	// Enforced are settings that win over a tenant's.
	// +optional
	Enforced *Settings `json:"enforced,omitempty"`
}

// AdmissionProfileRevisionList is a list of AdmissionProfileRevisions.
// +kubebuilder:object:root=true
type AdmissionProfileRevisionList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []AdmissionProfileRevision `json:"items"`
}

func init() { register(&AdmissionProfileRevision{}, &AdmissionProfileRevisionList{}) }

package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// AdmissionProfile gives admission settings to every ClusterAdmission in the namespaces that it selects, and rolls
// each change of them out in waves.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,shortName=admp
// +kubebuilder:printcolumn:name="Matched",type=integer,JSONPath=`.status.matched`
// +kubebuilder:printcolumn:name="Updated",type=integer,JSONPath=`.status.updated`
// +kubebuilder:printcolumn:name="Ready",type=integer,JSONPath=`.status.ready`
// +kubebuilder:printcolumn:name="Failed",type=integer,JSONPath=`.status.failed`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Blocked",type=integer,JSONPath=`.status.blocked`
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 63",message="metadata.name must have at most 63 characters"
type AdmissionProfile struct {
	metav1.TypeMeta `json:",inline"`
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what the selected tenants should have.
	// +required
	Spec AdmissionProfileSpec `json:"spec"`

	// Status counts how many of them have it.
	// +optional
	Status AdmissionProfileStatus `json:"status,omitzero"`
}

// AdmissionProfileSpec selects tenants and says what they get.
type AdmissionProfileSpec struct {
	// NamespaceSelector selects namespaces of the management cluster. {} selects all.
	// +required
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector"`

	// Priority decides between profiles that set the same field: the highest wins, and then the name that sorts first.
	// +optional
	Priority int32 `json:"priority,omitempty"`

	// Defaults are settings that a tenant may override.
	// +optional
	Defaults *Settings `json:"defaults,omitempty"`

	// Enforced are settings that win over a tenant's.
	// +optional
	Enforced *Settings `json:"enforced,omitempty"`

	// Rollout paces the restarts that this profile causes.
	// +optional
	Rollout *WavePolicy `json:"rollout,omitempty"`
}

// WavePolicy paces the restarts that come from the creation, edit or deletion of a profile.
type WavePolicy struct {
	// MaxConcurrent is how many of the selected tenants restart at a time for a change in any profile. The default is 5.
	// +optional
	// +kubebuilder:validation:Minimum=1
	MaxConcurrent *int32 `json:"maxConcurrent,omitempty"`

	// Paused lets no further tenant take this profile's changes.
	// +optional
	Paused bool `json:"paused,omitempty"`

	// WorkloadCheck is None, the default, Warn or Enforce, for this profile's changes. The stricter of it and the tenant's
	// own applies.
	// +optional
	WorkloadCheck WorkloadCheck `json:"workloadCheck,omitempty"`
}

// AdmissionProfileStatus counts the selected tenants.
type AdmissionProfileStatus struct {
	// ObservedGeneration is the generation of the spec that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Conditions are Ready, and Reconciling or Stalled while one of them is true.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// Matched is how many ClusterAdmissions the profile selects.
	// +optional
	Matched int32 `json:"matched"`

	// Updated is how many of them have taken the profile as it now is.
	// +optional
	Updated int32 `json:"updated"`

	// Ready is how many of those have it in force.
	// +optional
	Ready int32 `json:"ready"`

	// Failed is how many of the selected are stalled: their settings are refused, or their rollout has failed.
	// +optional
	Failed int32 `json:"failed"`

	// Blocked is how many of the selected are held back by their workload check.
	// +optional
	Blocked int32 `json:"blocked"`

	// NotInForce is how many selected tenants run without the profile as it now is, for whatever reason. Where the
	// selector asks for a label, a namespace that has it and no ClusterAdmission counts as one.
	// +optional
	NotInForce int32 `json:"notInForce"`

	// HaltedBy is the namespace and name of the ClusterAdmission whose failed rollout has halted the wave.
	// +optional
	HaltedBy string `json:"haltedBy,omitempty"`

	// Change identifies the wave: it is new after any edit of the spec but one of rollout.paused or rollout.workloadCheck.
	// +optional
	Change string `json:"change,omitempty"`
}

// The reasons of a profile's conditions, besides InForce and InvalidSpec.
const (
	ReasonNotInForce = "NotInForce"
	ReasonPaused     = "Paused"
	ReasonHalted     = "Halted"
)

// Inputs identifies what a revision was rendered from, to tell a profile's change from the tenant's own.
type Inputs struct {
	// Own is a digest of the resource's own settings and of the Secrets that they name.
	Own string `json:"own"`

	// Profiles are the profiles that were merged in.
	// +optional
	// +listType=atomic
	Profiles []MergedProfile `json:"profiles,omitempty"`
}

// MergedProfile is one profile as a tenant took it.
type MergedProfile struct {
	// Name is the profile's name.
	Name string `json:"name"`

	// UID tells it from an earlier profile of that name.
	UID types.UID `json:"uid"`

	// Digest identifies its settings and its priority.
	Digest string `json:"digest"`

	// MaxConcurrent is its limit, which also paces its deletion.
	MaxConcurrent int32 `json:"maxConcurrent"`

	// WorkloadCheck is its check, which also applies to its deletion.
	// +optional
	WorkloadCheck WorkloadCheck `json:"workloadCheck,omitempty"`
}

// Wave is one change of one profile.
type Wave struct {
	// Profile is the profile's name.
	Profile string `json:"profile"`

	// Change is the profile's status.change, or names its deletion.
	Change string `json:"change"`
}

// AdmissionProfileList is a list of AdmissionProfiles.
// +kubebuilder:object:root=true
type AdmissionProfileList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []AdmissionProfile `json:"items"`
}

func init() { register(&AdmissionProfile{}, &AdmissionProfileList{}) }

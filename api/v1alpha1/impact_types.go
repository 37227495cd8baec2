package v1alpha1

// WorkloadCheck says what the operator does about a change that would break the tenant's workloads.
// +kubebuilder:validation:Enum=None;Warn;Enforce
type WorkloadCheck string

// The workload checks, from the weakest to the strictest.
const (
	WorkloadCheckNone WorkloadCheck = "None"
	WorkloadCheckWarn WorkloadCheck = "Warn"
	// WorkloadCheckDefault enforces as much as the tenant's kubeconfig allows.
	WorkloadCheckDefault WorkloadCheck = ""
	WorkloadCheckEnforce WorkloadCheck = "Enforce"
)

// Impact is what a change does to the tenant's workloads.
type Impact struct {
	// Change is the value of the annotation clusteradmission.dev/accept that ships this change in spite of what is found here.
	// +kubebuilder:validation:MaxLength=128
	Change string `json:"change"`

	// HeldBack is set while the change waits for the workloads to be mended, or for that annotation.
	// +optional
	HeldBack bool `json:"heldBack,omitempty"`

	// Checked is how many workloads the tenant has.
	// +optional
	Checked int32 `json:"checked"`

	// Refused is how many of them can create pods without the change, and cannot with it.
	// +optional
	Refused int32 `json:"refused"`

	// Unschedulable is how many lose all their nodes by it, or some if they are DaemonSets.
	// +optional
	Unschedulable int32 `json:"unschedulable"`

	// Workloads are the first 20 of those.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=1000
	Workloads []BrokenWorkload `json:"workloads,omitempty"`

	// Unknown says why the workloads could not be checked.
	// +optional
	// +kubebuilder:validation:MaxLength=8192
	Unknown string `json:"unknown,omitempty"`

	// Harms are what the settings alone show to be wrong with the change.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=1000
	Harms []Warning `json:"harms,omitempty"`

	// Unadmitted is how many workloads the API server refuses without the change too, so that they could not be tried.
	// +optional
	Unadmitted int32 `json:"unadmitted,omitempty"`

	// WhyUnadmitted names the first of those, with the API server's reason.
	// +optional
	// +kubebuilder:validation:MaxLength=8192
	WhyUnadmitted string `json:"whyUnadmitted,omitempty"`

	// AdmitsNone is set when that is all of them. Such a tenant gives a wave no proof.
	// +optional
	AdmitsNone bool `json:"admitsNone,omitempty"`

	// Unpredicted names the changed settings whose effect only the API server can tell, once it runs with them.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=1000
	// +kubebuilder:validation:items:MaxLength=1024
	Unpredicted []string `json:"unpredicted,omitempty"`

	// Settings is a digest of the settings that the change leads to.
	// +optional
	// +kubebuilder:validation:MaxLength=128
	Settings string `json:"settings,omitempty"`

	// RefusedPods has a digest of each pod that the API server has refused in a dry run with these settings.
	// +optional
	// +kubebuilder:validation:MaxLength=524288
	RefusedPods []byte `json:"refusedPods,omitempty"`
}

// BrokenWorkload is a workload in the tenant that a change breaks.
type BrokenWorkload struct {
	// Kind is the workload's kind, such as Deployment.
	// +kubebuilder:validation:MaxLength=1024
	Kind string `json:"kind"`

	// Namespace is its namespace in the tenant.
	// +kubebuilder:validation:MaxLength=1024
	Namespace string `json:"namespace"`

	// Name is its name.
	// +kubebuilder:validation:MaxLength=1024
	Name string `json:"name"`

	// Effect is Refused or Unschedulable.
	// +kubebuilder:validation:MaxLength=128
	Effect string `json:"effect"`

	// Message says why.
	// +kubebuilder:validation:MaxLength=8192
	Message string `json:"message"`
}

// DryRun is what the API server admitted before a rollout, and must still admit before the revision is in force.
type DryRun struct {
	// Revision is the revision that is rolled out.
	// +kubebuilder:validation:MaxLength=128
	Revision string `json:"revision"`

	// Check says whether a refusal fails the rollout. It is absent for the default, under which it does.
	// +optional
	Check WorkloadCheck `json:"check,omitempty"`

	// Settings is a digest of the settings that the revision comes from.
	// +optional
	// +kubebuilder:validation:MaxLength=128
	Settings string `json:"settings,omitempty"`

	// AdmittedPods has a digest of each pod that was admitted. A workload that has been edited since has another.
	// +optional
	// +kubebuilder:validation:MaxLength=524288
	AdmittedPods []byte `json:"admittedPods,omitempty"`
}

package v1alpha1

// Inputs are the profile revisions that went into the mounted revision.
type Inputs struct {
	// Profiles has the one that wins first.
	// +optional
	// +listType=atomic
	Profiles []MergedProfile `json:"profiles,omitempty"`

	// InForce is set while the mounted revision is in force, even if the resource is not ready because another is wanted.
	// +optional
	InForce bool `json:"inForce,omitempty"`

	FormerInputs `json:",inline"`
}

// MergedProfile is one profile as a tenant has it.
type MergedProfile struct {
	// Name is the profile's name.
	Name string `json:"name"`

	// Revision names the AdmissionProfileRevision.
	// +optional
	Revision string `json:"revision,omitempty"`

	// WorkloadCheck is the profile's, which still applies once the profile is gone.
	// +optional
	WorkloadCheck WorkloadCheck `json:"workloadCheck,omitempty"`

	// Unchecked is set when the tenant took it with no workload check, or with only a part of it.
	// +optional
	Unchecked bool `json:"unchecked,omitempty"`

	FormerMergedProfile `json:",inline"`
}

// Wave is one change of one profile.
type Wave struct {
	// Profile is the profile's name.
	Profile string `json:"profile"`

	// Change identifies the settings, and is new with each retry of the profile.
	Change string `json:"change"`

	// Revision is the profile revision that the tenant goes to, or "none" if it loses the profile.
	// +optional
	Revision string `json:"revision,omitempty"`
}

// NoRevision stands for a profile revision where a tenant is without the profile.
const NoRevision = "none"

// PendingWave is a change of a profile that a tenant has yet to take. It is the tenant's report to the wave.
type PendingWave struct {
	Wave `json:",inline"`

	// Reason is Queued for a change that needs only its assignment, or else HeldBack, Unsupported, RefusedByTenant, Stuck
	// or Failed.
	Reason Lag `json:"reason"`

	// Effect is None, InTenant, Restart or FirstStart.
	// +optional
	Effect Effect `json:"effect,omitempty"`

	// Unconfirmed is set while a failure of this change may have had another cause.
	// +optional
	Unconfirmed bool `json:"unconfirmed,omitempty"`
}

// Effect says what a change does to a tenant's API server.
type Effect string

// The effects.
const (
	// EffectNone leaves the tenant with all that it has.
	EffectNone Effect = "None"
	// EffectInTenant changes objects in the tenant, and restarts nothing.
	EffectInTenant Effect = "InTenant"
	// EffectRestart gives the API server other files or flags.
	EffectRestart Effect = "Restart"
	// EffectFirstStart gives its first revision to an API server that does not run yet.
	EffectFirstStart Effect = "FirstStart"
)

package v1alpha1

import "k8s.io/apimachinery/pkg/types"

// Inputs identifies what a tenant's settings are merged from.
type Inputs struct {
	// Own is a digest of the resource's own settings and of the Secrets that they name.
	Own string `json:"own"`

	// Spec is a digest of those settings alone.
	// +optional
	Spec string `json:"spec,omitempty"`

	// Profiles are the profile revisions that the tenant has been given. Only a wave gives it another, and a rollback
	// takes that away again.
	// +optional
	// +listType=atomic
	Profiles []MergedProfile `json:"profiles,omitempty"`

	// InForce is set while all of that is in force, even if the resource is not ready because a wave has yet to reach it.
	// +optional
	InForce bool `json:"inForce,omitempty"`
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

	// Revision names the AdmissionProfileRevision. It is absent for settings from before there were any, which could not
	// be recovered.
	// +optional
	Revision string `json:"revision,omitempty"`

	// Previous is the revision that the tenant had before, or "none". It is absent if that is not known.
	// +optional
	Previous string `json:"previous,omitempty"`
}

// Wave is one change of one profile.
type Wave struct {
	// Profile is the profile's name.
	Profile string `json:"profile"`

	// Change is the profile's status.change, with a suffix if the tenant goes elsewhere than to the wanted revision. Or it
	// names the profile's deletion.
	Change string `json:"change"`

	// Revision is the profile revision that the tenant goes to, or "none" if it loses the profile.
	// +optional
	Revision string `json:"revision,omitempty"`
}

// NoRevision stands for a profile revision where a tenant is without the profile.
const NoRevision = "none"

// PendingWave is a change of a profile that a tenant has yet to take.
type PendingWave struct {
	Wave `json:",inline"`

	// Reason is Queued, HeldBack, Unsupported, RefusedByTenant or Failed.
	Reason Lag `json:"reason"`
}

// Cause says what a rollout or a wave comes from.
type Cause string

// The causes.
const (
	// CauseEdit is an edit of the object's own spec, or its creation.
	CauseEdit Cause = "Edit"
	// CauseProfile is a wave.
	CauseProfile Cause = "Profile"
	// CauseSecret is a change of a Secret that the settings name.
	CauseSecret Cause = "Secret"
	// CauseImage is another Kubernetes release.
	CauseImage Cause = "Image"
	// CauseControlPlane is any other change that the owner made to the control plane.
	CauseControlPlane Cause = "ControlPlane"
	// CauseRetry is the annotation clusteradmission.dev/retry.
	CauseRetry Cause = "Retry"
	// CausePin is the annotation clusteradmission.dev/pin.
	CausePin Cause = "Pin"
	// CauseUnpin is the removal of that annotation.
	CauseUnpin Cause = "Unpin"
)

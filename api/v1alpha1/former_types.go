package v1alpha1

import "k8s.io/apimachinery/pkg/types"

// Earlier releases stored these fields. They stay in the schema, since the server would prune them before they could be
// migrated. Only package migrate reads them. Those that even it does not need stay because a CRD may not lose a field.

// FormerRollout is what an entry of its history had.
type FormerRollout struct {
	// Policies is no longer written.
	// +optional
	Policies string `json:"policies,omitempty"`

	// Selectors is no longer written.
	// +optional
	Selectors string `json:"selectors,omitempty"`

	// ShortTimeout is no longer written.
	// +optional
	ShortTimeout bool `json:"shortTimeout,omitempty"`

	// FirstStep is no longer written.
	// +optional
	FirstStep bool `json:"firstStep,omitempty"`
}

// FormerInputs is what its inputs had.
type FormerInputs struct {
	// Own is neither written nor read. It stays only because a CRD may not lose a field.
	// +optional
	Own string `json:"own,omitempty"`

	// Spec is neither written nor read. It stays only because a CRD may not lose a field.
	// +optional
	Spec string `json:"spec,omitempty"`
}

// FormerMergedProfile is what each of their profiles had.
type FormerMergedProfile struct {
	// UID is neither written nor read. It stays only because a CRD may not lose a field.
	// +optional
	UID types.UID `json:"uid,omitempty"`

	// Digest is no longer written.
	// +optional
	Digest string `json:"digest,omitempty"`

	// MaxConcurrent is neither written nor read. It stays only because a CRD may not lose a field.
	// +optional
	MaxConcurrent int32 `json:"maxConcurrent,omitempty"`

	// Previous is no longer written.
	// +optional
	Previous string `json:"previous,omitempty"`
}

// FormerTenantTarget is what its tenant's target had.
type FormerTenantTarget struct {
	// NamespaceNodeSelectors is no longer written.
	// +optional
	// +mapType=atomic
	NamespaceNodeSelectors map[string]string `json:"namespaceNodeSelectors,omitempty"`

	// Policies is no longer written.
	// +optional
	Policies string `json:"policies,omitempty"`

	// PolicySets is no longer written.
	// +optional
	// +listType=atomic
	PolicySets []PolicySet `json:"policySets,omitempty"`

	// Partial is no longer written.
	// +optional
	Partial bool `json:"partial,omitempty"`

	// Moving is no longer written.
	// +optional
	// +listType=atomic
	Moving []string `json:"moving,omitempty"`

	// Webhooks is no longer written.
	// +optional
	Webhooks string `json:"webhooks,omitempty"`

	// Own is neither written nor read. It stays only because a CRD may not lose a field.
	// +optional
	Own string `json:"own,omitempty"`

	// Earlier is no longer written.
	// +optional
	// +listType=atomic
	Earlier []EarlierSelectors `json:"earlier,omitempty"`
}

// PolicySet is policies that were kept in a tenant together.
type PolicySet struct {
	// Digest identifies them.
	Digest string `json:"digest"`

	// Policies are sorted by name.
	// +listType=atomic
	Policies []Policy `json:"policies"`
}

// EarlierSelectors are the node selectors of an earlier revision, as far as they differed from the present ones.
type EarlierSelectors struct {
	// Revision is no longer written.
	// +optional
	Revision string `json:"revision,omitempty"`

	// NamespaceNodeSelectors is no longer written.
	// +optional
	// +mapType=atomic
	NamespaceNodeSelectors map[string]string `json:"namespaceNodeSelectors,omitempty"`

	// Unset is no longer written.
	// +optional
	// +listType=atomic
	Unset []string `json:"unset,omitempty"`

	// ServedProjectNodeSelector is no longer written.
	// +optional
	ServedProjectNodeSelector *ProjectNodeSelector `json:"servedProjectNodeSelector,omitempty"`
}

// FormerWaveProgress is what a profile's wave had.
type FormerWaveProgress struct {
	// Booted is no longer written.
	// +optional
	Booted bool `json:"booted,omitempty"`

	// Reverting is no longer written.
	// +optional
	Reverting bool `json:"reverting,omitempty"`
}

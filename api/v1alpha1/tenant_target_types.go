package v1alpha1

// TenantTarget names what the tenant cluster is to have now. It lags behind spec.tenant while the revision that came with an
// edit is not in force.
type TenantTarget struct {
	// KubeconfigSecretRef is the one that the settings name, or else the platform's. It is absent once they need none.
	// +optional
	KubeconfigSecretRef *SecretKeyRef `json:"kubeconfigSecretRef,omitempty"`

	// Records name the revisions that may be answering. The tenant has what the first keeps in it, and what the others
	// need before they start.
	// +optional
	// +listType=atomic
	Records []string `json:"records,omitempty"`

	// CopyPolicies is set while the tenant keeps a copy of policies that the API server loads from files.
	// +optional
	CopyPolicies bool `json:"copyPolicies,omitempty"`

	// CABundleSecrets names the Secrets that the webhooks need.
	// +optional
	// +listType=atomic
	CABundleSecrets []string `json:"caBundleSecrets,omitempty"`

	// Serial grows whenever that comes to something else. The tenant has it once status.tenant.appliedSerial is the same.
	// +optional
	Serial int64 `json:"serial,omitempty"`

	// SelectorsSerial is the serial with which a node selector last changed.
	// +optional
	SelectorsSerial int64 `json:"selectorsSerial,omitempty"`

	// Waiting is set while the settings ask for something else than this.
	// +optional
	Waiting bool `json:"waiting,omitempty"`

	FormerTenantTarget `json:",inline"`
}

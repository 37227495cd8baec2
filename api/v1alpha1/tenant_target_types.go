package v1alpha1

// TenantTarget is what the tenant cluster is to have now. It lags behind spec.tenant while the revision that came with an
// edit is not in force.
type TenantTarget struct {
	// Serial grows whenever a node selector or the policies change here, or in servedProjectNodeSelector. The tenant has them once
	// status.tenant.appliedSerial is the same.
	// +optional
	Serial int64 `json:"serial,omitempty"`

	// NamespaceNodeSelectors are the values of the annotation scheduler.alpha.kubernetes.io/node-selector, by namespace.
	// +optional
	// +mapType=atomic
	NamespaceNodeSelectors map[string]string `json:"namespaceNodeSelectors,omitempty"`

	// Policies is the digest of those to keep in the tenant.
	// +optional
	Policies string `json:"policies,omitempty"`

	// PolicySets are those, and the ones that the rollouts in the history came with.
	// +optional
	// +listType=atomic
	PolicySets []PolicySet `json:"policySets,omitempty"`

	// Partial is set until the resource's settings have first been in force. Other namespaces then keep what they have,
	// and no policy is removed.
	// +optional
	Partial bool `json:"partial,omitempty"`

	// Moving names the namespaces whose selector has changed here, and may not have changed in the tenant yet.
	// +optional
	// +listType=atomic
	Moving []string `json:"moving,omitempty"`

	// Webhooks is the digest of the last spec.tenant.webhooks that could be registered.
	// +optional
	Webhooks string `json:"webhooks,omitempty"`

	// Own is the digest of the resource's own settings when they were last in force.
	// +optional
	Own string `json:"own,omitempty"`

	// Waiting is set while the settings ask for something else than this.
	// +optional
	Waiting bool `json:"waiting,omitempty"`

	// Earlier says what a rollback to each of the earlier revisions would change back.
	// +optional
	// +listType=atomic
	Earlier []EarlierSelectors `json:"earlier,omitempty"`
}

// EarlierSelectors are the node selectors of an earlier revision, as far as they differ from the present ones.
type EarlierSelectors struct {
	// Revision is empty for the control plane's own configuration.
	// +optional
	Revision string `json:"revision,omitempty"`

	// NamespaceNodeSelectors are the values that namespaces had with it.
	// +optional
	// +mapType=atomic
	NamespaceNodeSelectors map[string]string `json:"namespaceNodeSelectors,omitempty"`

	// Unset names the namespaces that had no entry with it.
	// +optional
	// +listType=atomic
	Unset []string `json:"unset,omitempty"`

	// ServedProjectNodeSelector is what was served with it, if anything.
	// +optional
	ServedProjectNodeSelector *ProjectNodeSelector `json:"servedProjectNodeSelector,omitempty"`
}

package v1alpha1

// Settings are the admission settings of one API server. Configuring a plugin enables it.
type Settings struct {
	// EnablePlugins turns admission plugins on, even those that the control plane's own flags disable.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=256
	// +kubebuilder:validation:items:MaxLength=253
	EnablePlugins []string `json:"enablePlugins,omitzero"`

	// DisablePlugins turns admission plugins off, even those that the control plane's own flags enable.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=256
	// +kubebuilder:validation:items:MaxLength=253
	DisablePlugins []string `json:"disablePlugins,omitzero"`
}

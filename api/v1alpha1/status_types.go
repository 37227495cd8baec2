package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ClusterAdmissionStatus says what the tenant's API server runs with. It is also the operator's memory: what is mounted,
// what was last in force and what has failed.
type ClusterAdmissionStatus struct {
	// ObservedGeneration is the generation of the spec that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Format is the version of what the operator keeps here. It is absent for the first.
	// +optional
	Format int32 `json:"format,omitempty"`

	// Conditions are Ready, and Reconciling or Stalled while one of them is true. With spec.tenant there is TenantSynced
	// too, and Ready needs it.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// ControlPlane is the control plane that this resource holds.
	// +optional
	ControlPlane *ControlPlaneRef `json:"controlPlane,omitempty"`

	// KubernetesVersion is the release that the control plane asks for, and that the settings are rendered for.
	// +optional
	KubernetesVersion string `json:"kubernetesVersion,omitempty"`

	// ConfigAPIVersion is the apiVersion of admission-control.yaml.
	// +optional
	ConfigAPIVersion string `json:"configAPIVersion,omitempty"`

	// ConfigMap holds the files of the wanted revision.
	// +optional
	ConfigMap string `json:"configMap,omitempty"`

	// Revision is the wanted revision: the last settings that were accepted.
	// +optional
	Revision string `json:"revision,omitempty"`

	// MountedRevision is the revision that the operator keeps on the control plane. It differs from revision while a
	// rollout is queued and after a rollback, and is empty while the control plane has its own configuration.
	// +optional
	MountedRevision string `json:"mountedRevision,omitempty"`

	// ReadyRevision is the revision last seen in force on every replica.
	// +optional
	ReadyRevision string `json:"readyRevision,omitempty"`

	// History is the last ten rollouts, newest first.
	// +optional
	// +listType=atomic
	History []Rollout `json:"history,omitempty"`

	// Probation is that of the last revision to have taken the place of another on every replica.
	// +optional
	Probation *Probation `json:"probation,omitempty"`

	// Flags are the admission flags that the wanted revision gives the API server. While the settings are refused they are
	// those of the mounted revision, on the control plane as it now is.
	// +optional
	// +listType=atomic
	Flags []string `json:"flags,omitempty"`

	// EnabledPlugins are the plugins that are on with those flags: the release's defaults, the owner's and ours.
	// +optional
	// +listType=atomic
	EnabledPlugins []string `json:"enabledPlugins,omitempty"`

	// Running is what the ready replicas run, which need not be what is wanted. It is absent while none is ready, and while
	// the resource is suspended.
	// +optional
	Running *Running `json:"running,omitempty"`

	// Profiles are the AdmissionProfiles that are merged into the wanted revision, the one that wins first.
	// +optional
	// +listType=atomic
	Profiles []string `json:"profiles,omitempty"`

	// Inputs identifies the settings and profiles that the tenant last took.
	// +optional
	Inputs *Inputs `json:"inputs,omitempty"`

	// Pending are the changes of profiles that the tenant has yet to take, each with the reason.
	// +optional
	// +listType=atomic
	Pending []PendingWave `json:"pending,omitempty"`

	// Pinned is set while the annotation clusteradmission.dev/pin keeps the settings and the waves from the tenant.
	// +optional
	Pinned bool `json:"pinned,omitempty"`

	// Stuck is set while the tenant's own settings are refused, held back, have failed or cannot be applied, so that no stage waits for it.
	// +optional
	Stuck bool `json:"stuck,omitempty"`

	// Asleep is set while the control plane has no replicas.
	// +optional
	Asleep bool `json:"asleep,omitempty"`

	// Impact is what the workload check has found for the change that is wanted, or was last shipped.
	// +optional
	Impact *Impact `json:"impact,omitempty"`

	// DryRun is set while a rollout has yet to pass the workload check, or to pass it once more at the end of a soak.
	// +optional
	DryRun *DryRun `json:"dryRun,omitempty"`

	// Warnings point at what is valid but probably not what was meant.
	// +optional
	// +listType=atomic
	Warnings []Warning `json:"warnings,omitempty"`

	// Tenant is what the operator knows of the tenant cluster.
	// +optional
	Tenant *TenantStatus `json:"tenant,omitempty"`

	// TenantTarget is what the tenant cluster is to have with the revision that is in force.
	// +optional
	TenantTarget *TenantTarget `json:"tenantTarget,omitempty"`

	// ServedProjectNodeSelector is the project node selector that the operator serves as a webhook, for a release that
	// cannot load it from disk. After an upgrade it stays until the static form is in force.
	// +optional
	ServedProjectNodeSelector *ProjectNodeSelector `json:"servedProjectNodeSelector,omitempty"`

	// PolicyForm is Static or InTenant, for a tenant that has policies.
	// +optional
	PolicyForm PolicyForm `json:"policyForm,omitempty"`

	// HandledRetry is the last value of the annotation clusteradmission.dev/retry that the operator acted on.
	// +optional
	HandledRetry string `json:"handledRetry,omitempty"`

	// MountRecord is a copy of the control plane's annotation clusteradmission.dev/mount, so that its own flags can be
	// restored even if the annotation is lost.
	// +optional
	MountRecord string `json:"mountRecord,omitempty"`

	// SpecRefused is set while the spec is invalid, or names no control plane that this resource may use.
	// +optional
	SpecRefused bool `json:"specRefused,omitempty"`

	// WriteRefused is set while the management cluster refuses to store the revision or to change the control plane.
	// +optional
	WriteRefused bool `json:"writeRefused,omitempty"`

	// ScaledToZero is set while the wanted revision waits only for the control plane to be scaled up.
	// +optional
	ScaledToZero bool `json:"scaledToZero,omitempty"`

	// SlotExpiryTime is when the rollout under way stops counting against the limits on concurrent rollouts. It is absent
	// while the resource does not count against them.
	// +optional
	SlotExpiryTime *metav1.Time `json:"slotExpiryTime,omitempty"`

	// Conflict is set once the operator has stopped putting the revision back, because another writer keeps taking it
	// off. An edit of the spec, or the annotation clusteradmission.dev/retry, clears it.
	// +optional
	Conflict *Conflict `json:"conflict,omitempty"`
}

// Running is read from the pods of a control plane.
type Running struct {
	// KubernetesVersions are the releases of the ready replicas. There are two during an upgrade.
	// +optional
	// +listType=atomic
	KubernetesVersions []string `json:"kubernetesVersions,omitempty"`

	// EnabledPlugins are the plugins that are on in every ready replica.
	// +optional
	// +listType=atomic
	EnabledPlugins []string `json:"enabledPlugins,omitempty"`
}

// Conflict is a disagreement with another writer of the control plane.
type Conflict struct {
	// Writer is the field manager that last took the revision off, if that is known.
	// +optional
	// +kubebuilder:validation:MaxLength=1024
	Writer string `json:"writer,omitempty"`
}

// RolloutResult says how a rollout ended.
type RolloutResult string

// The results of a rollout.
const (
	// ResultProgressing is a rollout that has not ended.
	ResultProgressing RolloutResult = "Progressing"
	// ResultInForce is a revision that reached every replica.
	ResultInForce RolloutResult = "InForce"
	// ResultRolledBack is a revision that failed and was taken off again.
	ResultRolledBack RolloutResult = "RolledBack"
	// ResultFailed is a revision that failed and was left mounted.
	ResultFailed RolloutResult = "Failed"
	// ResultSuperseded is a rollout that another replaced before it ended.
	ResultSuperseded RolloutResult = "Superseded"
	// ResultNotAtFault is a revision that was rolled back, after which the API server failed without it too.
	ResultNotAtFault RolloutResult = "NotAtFault"
)

// Rollout is one attempt to put a revision in force.
type Rollout struct {
	// Revision is the revision that was mounted.
	Revision string `json:"revision"`

	// Policies is the digest of those that were kept in the tenant with it, if any.
	// +optional
	Policies string `json:"policies,omitempty"`

	// Selectors is a digest of the node selectors that were set in the tenant with it, if any.
	// +optional
	Selectors string `json:"selectors,omitempty"`

	// Time is when it was mounted.
	Time metav1.Time `json:"time"`

	// Result is Progressing, InForce, RolledBack, Failed, Superseded or NotAtFault.
	Result RolloutResult `json:"result"`

	// Message says why it failed.
	// +optional
	Message string `json:"message,omitempty"`

	// AlreadyFailing is set when the API server was failing before this rollout, which is then not blamed for it.
	// +optional
	AlreadyFailing bool `json:"alreadyFailing,omitempty"`

	// Unconfirmed is set while a failure may have had another cause. If the revision before fails too, the result becomes
	// NotAtFault.
	// +optional
	Unconfirmed bool `json:"unconfirmed,omitempty"`

	// Waves are the changes of profiles that this rollout comes from. A tenant's own edit has none.
	// +optional
	// +listType=atomic
	Waves []Wave `json:"waves,omitempty"`

	// CarriesOwnEdit is set when the rollout also brings an edit of the tenant's own that has not been in force. Its
	// failure then halts no wave.
	// +optional
	CarriesOwnEdit bool `json:"carriesOwnEdit,omitempty"`

	// ShortTimeout is set when it failed only by a spec.rollout.timeoutSeconds below the default. That halts no wave.
	// +optional
	ShortTimeout bool `json:"shortTimeout,omitempty"`

	// FirstStep is set when a second rollout follows for the same cause, once namespaces have their new node selectors.
	// +optional
	FirstStep bool `json:"firstStep,omitempty"`

	// Cause is Edit, Profile, Secret, Image, ControlPlane, Retry, Pin or Unpin.
	// +optional
	Cause Cause `json:"cause,omitempty"`

	// Manager is the field manager that made that change.
	// +optional
	Manager string `json:"manager,omitempty"`

	// KubernetesVersion is the release that it was mounted for.
	// +optional
	KubernetesVersion string `json:"kubernetesVersion,omitempty"`
}

// Name is what the history and a pin call the rollout's revision, together with its policies.
func (r Rollout) Name() string {
	if r.Policies == "" {
		return r.Revision
	}
	return r.Revision + "." + r.Policies
}

// Probation is the time after a rollout in which a crash loop still fails it.
type Probation struct {
	// Revision is the one on probation.
	Revision string `json:"revision"`

	// StartTime is when it came into force, or a rollback last led to it.
	StartTime metav1.Time `json:"startTime"`

	// FallbackRevision is the revision that was in force before. It is empty for the control plane's own configuration.
	// +optional
	FallbackRevision string `json:"fallbackRevision,omitempty"`

	// ProvenRevision is the last that had passed its probation. It differs from fallbackRevision after edits in quick succession.
	// +optional
	ProvenRevision string `json:"provenRevision,omitempty"`
}

// Warning points at something that is valid but probably not what was meant.
type Warning struct {
	// Reason is the kind of warning, as one word in camel case.
	Reason string `json:"reason"`

	// Field is the setting that it is about.
	// +optional
	Field string `json:"field,omitempty"`

	// Message says what will happen, and what to do about it.
	Message string `json:"message"`
}

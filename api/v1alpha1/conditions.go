package v1alpha1

// The types of condition. Ready, Reconciling and Stalled follow kstatus.
const (
	// ConditionReady is true when the settings are in force on every replica.
	ConditionReady = "Ready"
	// ConditionReconciling is present while the operator works, or waits for something that needs no edit.
	ConditionReconciling = "Reconciling"
	// ConditionStalled is present while only an edit can help.
	ConditionStalled = "Stalled"
	// ConditionTenantSynced is true when what spec.tenant asks for is in the tenant cluster.
	ConditionTenantSynced = "TenantSynced"
)

// The reasons for Ready=True.
const (
	ReasonInForce  = "InForce"
	ReasonRendered = "Rendered"
)

// The reasons for Reconciling, which Ready=False repeats.
const (
	ReasonRollingOut           = "RollingOut"
	ReasonQueued               = "Queued"
	ReasonWaiting              = "Waiting"
	ReasonScaledToZero         = "ScaledToZero"
	ReasonUnavailable          = "Unavailable"
	ReasonControlPlaneNotFound = "ControlPlaneNotFound"
	ReasonSecretNotFound       = "SecretNotFound"
	ReasonWriteRefused         = "WriteRefused"
	ReasonTenantNotSynced      = "TenantNotSynced"
	ReasonRestoring            = "Restoring"
	ReasonWouldBreakWorkloads  = "WouldBreakWorkloads"
	ReasonWorkloadsUnknown     = "WorkloadsUnknown"
)

// ReasonSuspended is the reason for Ready=False while spec.suspend is set.
const ReasonSuspended = "Suspended"

// ReasonUnmanaged is the reason for Ready=False while the control plane has the annotation clusteradmission.dev/unmanaged.
const ReasonUnmanaged = "Unmanaged"

// ReasonPinned is the reason for Ready=False while the annotation clusteradmission.dev/pin holds a resource or a profile on
// an earlier revision.
const ReasonPinned = "Pinned"

// The reasons for Stalled, which Ready=False repeats.
const (
	ReasonInvalidSpec             = "InvalidSpec"
	ReasonUnknownVersion          = "UnknownVersion"
	ReasonExistingConfig          = "ExistingConfig"
	ReasonUnsupportedControlPlane = "UnsupportedControlPlane"
	ReasonControlPlaneTaken       = "ControlPlaneTaken"
	ReasonNameTaken               = "NameTaken"
	ReasonRejected                = "Rejected"
	ReasonRolledBack              = "RolledBack"
	ReasonRolloutFailed           = "RolloutFailed"
	ReasonContested               = "Contested"
)

// The reasons of the warnings that a restart can take the tenant down. A wave tries a revision elsewhere first.
const (
	WarningUnsafeStrategy   = "UnsafeStrategy"
	WarningNoReadinessProbe = "NoReadinessProbe"
)

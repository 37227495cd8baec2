package v1alpha1

// The labels, annotations and finalizer that the operator reads and writes.
const (
	// ResourceLabel names the ClusterAdmission that a revision or a control plane belongs to.
	ResourceLabel = "clusteradmission.dev/resource"
	// RevisionLabel holds the revision of a ConfigMap or Secret.
	RevisionLabel = "clusteradmission.dev/revision"

	// ContentsAnnotation, on a revision's ConfigMap, holds what it takes to mount that revision again.
	ContentsAnnotation = "clusteradmission.dev/contents"
	// MountAnnotation, on a control plane, records what the operator added and took.
	MountAnnotation = "clusteradmission.dev/mount"
	// RetryAnnotation, on a ClusterAdmission, asks for another attempt each time its value changes.
	RetryAnnotation = "clusteradmission.dev/retry"
	// AcceptAnnotation, on a ClusterAdmission, ships the change that status.impact.change names although it breaks workloads.
	AcceptAnnotation = "clusteradmission.dev/accept"

	// Finalizer holds a ClusterAdmission until its control plane has been let go.
	Finalizer = "clusteradmission.dev/control-plane"
)

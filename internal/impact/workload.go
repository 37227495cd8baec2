package impact

import (
	"bytes"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"clusteradmission.dev/operator/internal/explain"
)

// Workload is something in a tenant that makes pods. Its text is the tenant's: show it through Show.
type Workload struct {
	Kind, Namespace, Name string
	// UID and Generation tell whether it has been replaced or edited since.
	UID        types.UID
	Generation int64
	// Pod is a new one, as it would be submitted. It has no name or namespace.
	Pod *corev1.Pod
	// User submits it. It is empty where that is not known.
	User string
}

// Object is one of a tenant's.
type Object interface {
	metav1.Object
	runtime.Object
}

const daemonSet, controllerPrefix = "DaemonSet", "system:serviceaccount:kube-system:"

// controllers are the users who create each kind's pods, given --use-service-account-credentials.
var controllers = map[string]string{
	"Deployment":            controllerPrefix + "replicaset-controller",
	"ReplicaSet":            controllerPrefix + "replicaset-controller",
	"ReplicationController": controllerPrefix + "replication-controller",
	"StatefulSet":           controllerPrefix + "statefulset-controller",
	daemonSet:               controllerPrefix + "daemon-set-controller",
	"Job":                   controllerPrefix + "job-controller",
	"CronJob":               controllerPrefix + "job-controller",
}

// makers are the kinds that make each kind from a template of their own.
var makers = map[string][]schema.GroupKind{
	"ReplicaSet": {{Group: appsv1.GroupName, Kind: "Deployment"}},
	"Job":        {{Group: batchv1.GroupName, Kind: "CronJob"}},
	"Pod": {
		{Group: appsv1.GroupName, Kind: "ReplicaSet"}, {Group: appsv1.GroupName, Kind: "StatefulSet"}, {Group: appsv1.GroupName, Kind: daemonSet},
		{Group: batchv1.GroupName, Kind: "Job"}, {Kind: "ReplicationController"},
	},
}

// Maker returns the workload from whose template an object of that kind was made, and under which it counts. It is nil
// for a top owner.
func Maker(kind string, object metav1.Object) *metav1.OwnerReference {
	owner := metav1.GetControllerOfNoCopy(object)
	if owner == nil || !slices.Contains(makers[kind], schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind()) {
		return nil
	}
	return owner
}

// WorkloadOf returns the workload that an object of that kind is, unless it will make no more pods.
func WorkloadOf(kind string, object Object) (Workload, bool) {
	if object.GetDeletionTimestamp() != nil || hasEnded(object) {
		return Workload{}, false
	}
	pod := explain.PodOf(object)
	if pod == nil {
		return Workload{}, false
	}
	w := NewWorkload(kind, object.GetNamespace(), object.GetName(), pod)
	w.UID, w.Generation = object.GetUID(), object.GetGeneration()
	return w, true
}

// NewWorkload takes over a pod that explain.PodOf has returned.
func NewWorkload(kind, namespace, name string, pod *corev1.Pod) Workload {
	w := Workload{Kind: kind, Namespace: namespace, Name: name, User: controllers[kind]}
	if isMirror(pod) {
		w.User = "system:node:" + pod.Spec.NodeName
	}
	if pod.Status.Phase != "" {
		asSubmitted(pod)
	}
	w.Pod = &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Labels: pod.Labels, Annotations: pod.Annotations}, Spec: pod.Spec}
	if owner := metav1.GetControllerOf(pod); owner != nil {
		owner.BlockOwnerDeletion = nil // A dry run would need leave to set it.
		w.Pod.OwnerReferences = []metav1.OwnerReference{*owner}
	}
	return w
}

func hasEnded(object Object) bool {
	switch o := object.(type) {
	case *corev1.Pod:
		return o.Status.Phase == corev1.PodSucceeded || o.Status.Phase == corev1.PodFailed
	case *batchv1.Job:
		return slices.ContainsFunc(o.Status.Conditions, func(c batchv1.JobCondition) bool {
			return (c.Type == batchv1.JobComplete || c.Type == batchv1.JobFailed) && c.Status == corev1.ConditionTrue
		})
	}
	return false
}

func isMirror(pod *corev1.Pod) bool {
	return metav1.HasAnnotation(pod.ObjectMeta, corev1.MirrorPodAnnotationKey)
}

// asSubmitted takes from a stored pod what it got after it was submitted. The server notes which fields a client wrote
// before admission runs, so a field with no writer is all admission's. One with a writer has to stay whole.
func asSubmitted(pod *corev1.Pod) {
	written := func(field string) bool {
		return slices.ContainsFunc(pod.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
			return entry.FieldsV1 != nil && bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:`+field+`"`))
		})
	}
	spec, noted := &pod.Spec, written("containers")
	if noted && !written("nodeSelector") {
		spec.NodeSelector = nil
	}
	if noted && !written("tolerations") {
		spec.Tolerations = nil
	}
	if !written("nodeName") && !isMirror(pod) {
		spec.NodeName = ""
	}
	spec.EphemeralContainers, spec.Overhead, spec.Priority, spec.PreemptionPolicy = nil, nil, nil, nil
}

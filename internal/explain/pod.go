package explain

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/storage/names"
	"k8s.io/utils/ptr"
)

// This file builds the request for a new pod, as its controller would. The simulation and the dry runs both use it.

// These stand for values that a controller or the server makes up.
const (
	generated     = "xxxxx"
	generatedHash = "xxxxxxxxxx"
	generatedUID  = "00000000-0000-0000-0000-000000000000"
	// generatedMinute ends the name of a CronJob's Job.
	generatedMinute = "30000000"
)

// DaemonGenerationLabel says which of its DaemonSet's templates a pod was made from.
const DaemonGenerationLabel = "pod-template-generation"

const legacyJobNameLabel, legacyJobUIDLabel = "job-name", "controller-uid"

// MakerLabels name the ReplicaSet or Job that a pod comes from, and so differ between pods of one template.
var MakerLabels = []string{appsv1.DefaultDeploymentUniqueLabelKey, batchv1.JobNameLabel, batchv1.ControllerUidLabel, legacyJobNameLabel, legacyJobUIDLabel}

var (
	replicationController = corev1.SchemeGroupVersion.WithKind("ReplicationController")
	replicaSet            = appsv1.SchemeGroupVersion.WithKind("ReplicaSet")
	statefulSet           = appsv1.SchemeGroupVersion.WithKind("StatefulSet")
	daemonSet             = appsv1.SchemeGroupVersion.WithKind("DaemonSet")
	job                   = batchv1.SchemeGroupVersion.WithKind("Job")
)

const controllerPrefix = "system:serviceaccount:kube-system:"

// controllers are the users who create each kind's pods, given --use-service-account-credentials.
var controllers = map[schema.GroupKind]string{
	replicationController.GroupKind(): controllerPrefix + "replication-controller",
	replicaSet.GroupKind():            controllerPrefix + "replicaset-controller",
	statefulSet.GroupKind():           controllerPrefix + "statefulset-controller",
	daemonSet.GroupKind():             controllerPrefix + "daemon-set-controller",
	job.GroupKind():                   controllerPrefix + "job-controller",
}

// IsController reports whether the user is one of Kubernetes' own controllers that create pods.
func IsController(user string) bool {
	return slices.Contains(slices.Collect(maps.Values(controllers)), user)
}

// CreatorOf returns the user who creates a pod. It is empty for a pod that has a custom controller, or none.
func CreatorOf(pod *corev1.Pod) string {
	if IsMirror(pod) {
		return "system:node:" + pod.Spec.NodeName
	}
	return controllers[controllerOf(pod)]
}

// IsMirror reports whether a pod stands for a kubelet's static pod.
func IsMirror(pod *corev1.Pod) bool {
	return metav1.HasAnnotation(pod.ObjectMeta, corev1.MirrorPodAnnotationKey)
}

func controllerOf(pod *corev1.Pod) schema.GroupKind {
	owner := ptr.Deref(metav1.GetControllerOfNoCopy(pod), metav1.OwnerReference{})
	return schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind()
}

// PodOf returns the pod that a Pod or a workload stands for, as its controller would submit it, but for what Pinned does.
// It is nil for other kinds.
func PodOf(object runtime.Object) *corev1.Pod {
	switch o := object.DeepCopyObject().(type) {
	case *corev1.Pod:
		return o
	case *corev1.PodTemplate:
		return &corev1.Pod{ObjectMeta: o.Template.ObjectMeta, Spec: o.Template.Spec}
	case *corev1.ReplicationController:
		return madeBy(replicationController, o.ObjectMeta, ptr.Deref(o.Spec.Template, corev1.PodTemplateSpec{}))
	case *appsv1.ReplicaSet:
		return madeBy(replicaSet, o.ObjectMeta, o.Spec.Template)
	case *appsv1.Deployment:
		metav1.SetMetaDataLabel(&o.Spec.Template.ObjectMeta, appsv1.DefaultDeploymentUniqueLabelKey, generatedHash)
		return madeBy(replicaSet, metav1.ObjectMeta{Name: nameOf(o.ObjectMeta) + "-" + generatedHash}, o.Spec.Template)
	case *appsv1.StatefulSet:
		return statefulPod(o)
	case *appsv1.DaemonSet:
		pod := madeBy(daemonSet, o.ObjectMeta, o.Spec.Template)
		metav1.SetMetaDataLabel(&pod.ObjectMeta, appsv1.ControllerRevisionHashLabelKey, generatedHash)
		metav1.SetMetaDataLabel(&pod.ObjectMeta, DaemonGenerationLabel, cmp.Or(o.Annotations[appsv1.DeprecatedTemplateGeneration], "1"))
		tolerateAsDaemon(&pod.Spec)
		return pod
	case *batchv1.Job:
		return jobPod(o.ObjectMeta, o.Spec)
	case *batchv1.CronJob:
		return jobPod(metav1.ObjectMeta{Name: nameOf(o.ObjectMeta) + "-" + generatedMinute}, o.Spec.JobTemplate.Spec)
	}
	return nil
}

// Pinned returns a DaemonSet's pod as its controller submits it for one node, and any other as it is.
func Pinned(pod *corev1.Pod) *corev1.Pod {
	if controllerOf(pod) != daemonSet.GroupKind() {
		return pod
	}
	pinned, affinity := *pod, ptr.Deref(pod.Spec.Affinity, corev1.Affinity{})
	affinity.NodeAffinity = new(ptr.Deref(affinity.NodeAffinity, corev1.NodeAffinity{}))
	affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution = &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
		MatchFields: []corev1.NodeSelectorRequirement{{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpIn, Values: []string{generated}}},
	}}}
	pinned.Spec.Affinity = &affinity
	return &pinned
}

// nameOf is the name that the server gives an object. It is empty for one that has neither a name nor a prefix.
func nameOf(meta metav1.ObjectMeta) string {
	if meta.Name != "" || meta.GenerateName == "" {
		return meta.Name
	}
	return meta.GenerateName[:min(len(meta.GenerateName), names.MaxGeneratedNameLength)] + generated
}

func madeBy(kind schema.GroupVersionKind, owner metav1.ObjectMeta, template corev1.PodTemplateSpec) *corev1.Pod {
	owner.Name, owner.UID = nameOf(owner), cmp.Or(owner.UID, generatedUID)
	pod := &corev1.Pod{Spec: template.Spec, ObjectMeta: metav1.ObjectMeta{
		Labels: template.Labels, Annotations: template.Annotations, Finalizers: template.Finalizers,
		OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(&owner, kind)},
	}}
	if owner.Name != "" {
		pod.GenerateName = owner.Name + "-"
	}
	return pod
}

// statefulPod is the set's first.
func statefulPod(set *appsv1.StatefulSet) *corev1.Pod {
	pod := madeBy(statefulSet, set.ObjectMeta, set.Spec.Template)
	ordinal := strconv.Itoa(int(ptr.Deref(set.Spec.Ordinals, appsv1.StatefulSetOrdinals{}).Start))
	pod.Name = pod.GenerateName + ordinal
	pod.Spec.Hostname, pod.Spec.Subdomain = pod.Name, set.Spec.ServiceName
	pod.Labels = labels.Merge(pod.Labels, labels.Set{
		appsv1.StatefulSetPodNameLabel: pod.Name, appsv1.PodIndexLabel: ordinal, appsv1.ControllerRevisionHashLabelKey: pod.GenerateName + generatedHash,
	})
	var claims []corev1.Volume
	claimed := sets.New[string]()
	for _, claim := range set.Spec.VolumeClaimTemplates {
		claimed.Insert(claim.Name)
		claims = append(claims, corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name + "-" + pod.Name},
		}})
	}
	pod.Spec.Volumes = append(claims, slices.DeleteFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return claimed.Has(v.Name) })...)
	return pod
}

func jobPod(meta metav1.ObjectMeta, spec batchv1.JobSpec) *corev1.Pod {
	pod := madeBy(job, meta, spec.Template)
	name, uid := pod.OwnerReferences[0].Name, string(pod.OwnerReferences[0].UID)
	if !ptr.Deref(spec.ManualSelector, false) {
		pod.Labels = labels.Merge(labels.Set{batchv1.JobNameLabel: name, legacyJobNameLabel: name, batchv1.ControllerUidLabel: uid, legacyJobUIDLabel: uid}, pod.Labels)
	}
	if !slices.Contains(pod.Finalizers, batchv1.JobTrackingFinalizer) {
		pod.Finalizers = append(pod.Finalizers, batchv1.JobTrackingFinalizer)
	}
	if ptr.Deref(spec.CompletionMode, "") != batchv1.IndexedCompletion {
		return pod
	}
	const index = "0"
	pod.GenerateName, pod.Spec.Hostname = name+"-"+index+"-", name+"-"+index
	metav1.SetMetaDataLabel(&pod.ObjectMeta, batchv1.JobCompletionIndexAnnotation, index)
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, batchv1.JobCompletionIndexAnnotation, index)
	if spec.BackoffLimitPerIndex != nil {
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, batchv1.JobIndexFailureCountAnnotation, "0")
	}
	variable := corev1.EnvVar{Name: "JOB_COMPLETION_INDEX", ValueFrom: &corev1.EnvVarSource{
		FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.labels['" + batchv1.JobCompletionIndexAnnotation + "']"},
	}}
	for c := range containers(&pod.Spec) {
		if !slices.ContainsFunc(c.Env, func(own corev1.EnvVar) bool { return own.Name == variable.Name }) {
			c.Env = append(c.Env, variable)
		}
	}
	return pod
}

// containers include the init containers.
func containers(spec *corev1.PodSpec) iter.Seq[*corev1.Container] {
	return func(yield func(*corev1.Container) bool) {
		for _, list := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
			for i := range list {
				if !yield(&list[i]) {
					return
				}
			}
		}
	}
}

// tolerateAsDaemon adds what the DaemonSet controller does, which an allow-list must cover too.
func tolerateAsDaemon(pod *corev1.PodSpec) {
	added := []corev1.Toleration{
		exists(corev1.TaintNodeNotReady, corev1.TaintEffectNoExecute),
		exists(corev1.TaintNodeUnreachable, corev1.TaintEffectNoExecute),
		exists(corev1.TaintNodeDiskPressure, corev1.TaintEffectNoSchedule),
		exists(corev1.TaintNodeMemoryPressure, corev1.TaintEffectNoSchedule),
		exists(corev1.TaintNodePIDPressure, corev1.TaintEffectNoSchedule),
		exists(corev1.TaintNodeUnschedulable, corev1.TaintEffectNoSchedule),
	}
	if pod.HostNetwork {
		added = append(added, exists(corev1.TaintNodeNetworkUnavailable, corev1.TaintEffectNoSchedule))
	}
	for _, t := range added {
		if i := slices.IndexFunc(pod.Tolerations, func(own corev1.Toleration) bool { return t.MatchToleration(&own) }); i >= 0 {
			pod.Tolerations[i] = t
		} else {
			pod.Tolerations = append(pod.Tolerations, t)
		}
	}
}

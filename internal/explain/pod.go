package explain

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// PodOf returns the pod that a Pod or a workload stands for, as its controller would submit it. It is nil for other kinds.
func PodOf(object runtime.Object) *corev1.Pod {
	var template corev1.PodTemplateSpec
	var maker schema.GroupVersionKind
	var adds []string
	switch o := object.DeepCopyObject().(type) {
	case *corev1.Pod:
		return o
	case *corev1.PodTemplate:
		template = o.Template
	case *corev1.ReplicationController:
		template, maker = *cmp.Or(o.Spec.Template, &template), corev1.SchemeGroupVersion.WithKind("ReplicationController")
	case *appsv1.Deployment:
		template, maker, adds = o.Spec.Template, apps("ReplicaSet"), []string{appsv1.DefaultDeploymentUniqueLabelKey}
	case *appsv1.ReplicaSet:
		template, maker = o.Spec.Template, apps("ReplicaSet")
	case *appsv1.StatefulSet:
		template, maker, adds = o.Spec.Template, apps("StatefulSet"), []string{appsv1.ControllerRevisionHashLabelKey, appsv1.StatefulSetPodNameLabel}
		addClaims(&template.Spec, o)
	case *appsv1.DaemonSet:
		template, maker, adds = o.Spec.Template, apps("DaemonSet"), []string{appsv1.ControllerRevisionHashLabelKey}
		tolerateAsDaemon(&template.Spec)
	case *batchv1.Job:
		template, maker, adds = o.Spec.Template, job, jobLabels
	case *batchv1.CronJob:
		template, maker, adds = o.Spec.JobTemplate.Spec.Template, job, jobLabels
	default:
		return nil
	}
	if owner, ok := object.(metav1.Object); ok && !maker.Empty() {
		template.OwnerReferences = []metav1.OwnerReference{{
			APIVersion: maker.GroupVersion().String(), Kind: maker.Kind, Name: owner.GetName(), UID: cmp.Or(owner.GetUID(), generated), Controller: new(true),
		}}
	}
	for _, label := range adds {
		metav1.SetMetaDataLabel(&template.ObjectMeta, label, cmp.Or(template.Labels[label], generated))
	}
	return &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
}

// generated stands for a value that a controller or the server makes up.
const generated = "xxxxx"

var (
	apps      = appsv1.SchemeGroupVersion.WithKind
	job       = batchv1.SchemeGroupVersion.WithKind("Job")
	jobLabels = []string{batchv1.JobNameLabel, batchv1.ControllerUidLabel, "job-name", "controller-uid"}
)

// addClaims adds the volumes that the StatefulSet controller does, in place of any of the same name.
func addClaims(pod *corev1.PodSpec, set *appsv1.StatefulSet) {
	for _, claim := range set.Spec.VolumeClaimTemplates {
		source := corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name + "-" + set.Name + "-0"}}
		pod.Volumes = append(slices.DeleteFunc(pod.Volumes, func(v corev1.Volume) bool { return v.Name == claim.Name }), corev1.Volume{Name: claim.Name, VolumeSource: source})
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

// defaulted returns a copy with those of the server's defaults that Pod Security looks at.
func defaulted(pod *corev1.Pod) *corev1.Pod {
	pod = pod.DeepCopy()
	for i := range pod.Spec.Volumes {
		if source := &pod.Spec.Volumes[i].VolumeSource; *source == (corev1.VolumeSource{}) {
			source.EmptyDir = &corev1.EmptyDirVolumeSource{}
		}
	}
	if pod.Spec.HostNetwork {
		for _, c := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
			for i, port := range c.Ports {
				c.Ports[i].HostPort = cmp.Or(port.HostPort, port.ContainerPort)
			}
		}
	}
	return pod
}

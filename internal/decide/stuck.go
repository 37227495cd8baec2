package decide

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// DeletePod deletes a pod that is stuck on a bad revision, provided that it is still as it was read.
type DeletePod struct{ Pod *corev1.Pod }

func (DeletePod) isWrite() {}

// unstick replaces the pods that are stuck, once the control plane has the template that they are to come back with.
func (s Snapshot) unstick(c course) []Write {
	if c.step == nil || c.ControlPlane == nil {
		return nil
	}
	stuck := s.stuck(s.ControlPlane, s.Pods, c.Progress, false)
	if len(stuck) == 0 || controlplane.Restarts(s.ControlPlane, c.ControlPlane) {
		return nil
	}
	return replace(s.ControlPlane, stuck)
}

// restoreThen restores the former control plane before it lets go. While a pod is stuck there it holds on, since nothing
// would replace that pod afterwards. The control plane's next change brings the next decision.
func (s Snapshot) restoreThen(done Decision) Decision {
	writes := s.restore()
	if len(writes) > 0 && !KeepsOnDelete(s.Resource, s.ResourceCRDIsGoing) {
		set := writes[0].(SetControlPlane)
		stuck := s.stuck(set.To, s.FormerPods, rollout.ProgressOf(&s.Resource.Status), true)
		if len(stuck) > 0 && (controlplane.Restarts(set.From, set.To) || !set.From.Replicas().Observed) {
			return Decision{Writes: []Write{set}}
		}
		writes = append(writes, replace(set.From, stuck)...)
	}
	done.Writes = append(writes, done.Writes...)
	return done
}

// stuck returns the pods that are down on a bad revision of the resource's, which the control plane no longer has. Only a
// controller that may wait for such a pod for ever has any. The revision last in force is never taken for bad. A resource
// that is leaving cannot wait to see whether another is.
func (s Snapshot) stuck(c controlplane.ControlPlane, pods []corev1.Pod, progress rollout.Progress, leaving bool) (stuck []*corev1.Pod) {
	replicas := c.Replicas()
	if replicas == nil || replicas.Renews == nil {
		return nil
	}
	for i := range pods {
		pod := &pods[i]
		source, container := controlplane.Source(&pod.Spec), controlplane.MountedIn(&pod.Spec)
		bad := slices.ContainsFunc(progress.History, func(r v1alpha1.Rollout) bool {
			return source == revision.Name(s.Resource.Name, r.Revision) && r.Revision != progress.Ready &&
				(leaving || rollout.Failed(r) || rollout.CrashLoops(pod, container))
		})
		if bad && source != controlplane.Source(replicas.Template) && !rollout.Healthy(pod, container) &&
			pod.DeletionTimestamp == nil && metav1.IsControlledBy(pod, c.Object()) {
			stuck = append(stuck, pod)
		}
	}
	return stuck
}

// replace waits for the controller to see the template, since until then it makes pods from the one before.
func replace(c controlplane.ControlPlane, stuck []*corev1.Pod) (writes []Write) {
	for _, pod := range stuck {
		if replicas := c.Replicas(); replicas.Observed && replicas.Renews(pod) {
			writes = append(writes, DeletePod{pod}, Event{"PodReplaced", "Delete",
				fmt.Sprintf("pod %s was down with %s, which %s no longer has, and is deleted", pod.Name, controlplane.Source(&pod.Spec), controlplane.Ref(c))})
		}
	}
	return writes
}

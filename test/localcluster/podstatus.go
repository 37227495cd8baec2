package localcluster

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

func unschedulableStatus(pod *corev1.Pod) corev1.PodStatus {
	status := *pod.Status.DeepCopy()
	setCondition(&status, corev1.PodScheduled, false, corev1.PodReasonUnschedulable, "0/1 nodes are available: 1 Insufficient memory.")
	return status
}

// scheduledStatus is the status of a pod whose API server has the given one. Its other containers start with it, and
// never fail.
func scheduledStatus(pod *corev1.Pod, server corev1.ContainerStatus) corev1.PodStatus {
	status := *pod.Status.DeepCopy()
	if status.StartTime == nil {
		status.StartTime = new(now())
	}
	other := corev1.ContainerStatus{State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ContainerCreating"}}}
	if server.State.Waiting == nil || server.LastTerminationState.Terminated != nil {
		status.Phase = corev1.PodRunning
		other = corev1.ContainerStatus{Ready: true, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: *status.StartTime}}}
	}

	status.ContainerStatuses = nil
	for _, spec := range pod.Spec.Containers {
		s := other
		if spec.Name == serverContainer(pod).Name {
			s = server
		}
		s.Name, s.Image, s.Started = spec.Name, spec.Image, new(s.State.Running != nil)
		status.ContainerStatuses = append(status.ContainerStatuses, s)
	}

	setCondition(&status, corev1.PodScheduled, true, "", "")
	setCondition(&status, corev1.PodInitialized, true, "", "")
	for _, kind := range []corev1.PodConditionType{corev1.ContainersReady, corev1.PodReady} {
		setCondition(&status, kind, server.Ready, "ContainersNotReady", "containers with unready status: ["+serverContainer(pod).Name+"]")
	}
	return status
}

// setCondition gives the reason and the message only to a condition that is false.
func setCondition(status *corev1.PodStatus, kind corev1.PodConditionType, value bool, reason, message string) {
	condition := corev1.PodCondition{Type: kind, Status: corev1.ConditionTrue, LastTransitionTime: now()}
	if !value {
		condition.Status, condition.Reason, condition.Message = corev1.ConditionFalse, reason, message
	}
	i := slices.IndexFunc(status.Conditions, func(c corev1.PodCondition) bool { return c.Type == kind })
	if i < 0 {
		status.Conditions = append(status.Conditions, condition)
	} else if status.Conditions[i].Status != condition.Status {
		status.Conditions[i] = condition
	}
}

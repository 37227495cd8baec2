package rollout

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/internal/controlplane"
)

// SettleTime is how long an API server with no readiness probe must run before it counts. Without a probe, even a
// dying one is ready for a moment.
const SettleTime = 30 * time.Second

// pod is a pod with the status of its API server's container.
type pod struct {
	*corev1.Pod
	server corev1.ContainerStatus
	probed bool
}

func newPod(p *corev1.Pod, container string) pod {
	c := controlplane.ContainerNamed(&p.Spec, container)
	result := pod{Pod: p, probed: c != nil && c.ReadinessProbe != nil}
	for _, status := range p.Status.ContainerStatuses {
		if status.Name == container {
			result.server = status
		}
	}
	return result
}

func (p pod) condition(kind corev1.PodConditionType) corev1.PodCondition {
	for _, c := range p.Status.Conditions {
		if c.Type == kind {
			return c
		}
	}
	return corev1.PodCondition{}
}

func (p pod) ready() bool { return p.condition(corev1.PodReady).Status == corev1.ConditionTrue }

func (p pod) healthy() bool { return p.ready() && !p.crashLooping() }

// broken tells a server that fails from one that is only starting.
func (p pod) broken() bool {
	readiness := p.condition(corev1.PodReady)
	wasReady := p.server.State.Running != nil && readiness.LastTransitionTime.After(p.server.State.Running.StartedAt.Add(time.Second))
	return p.crashLooping() || !p.ready() && (p.server.RestartCount > 0 || wasReady || p.waitingFor() != "")
}

// crashLooping is a server that has died twice and is not up now. Once can be bad luck.
func (p pod) crashLooping() bool {
	state := p.server.State
	if state.Terminated != nil || state.Waiting != nil && state.Waiting.Reason == "CrashLoopBackOff" {
		return p.server.RestartCount >= 1
	}
	return p.server.RestartCount >= 2 && !p.server.Ready && p.waitingFor() == ""
}

// Crash says where the last words of an API server are.
type Crash struct {
	Pod, Container string
	// TerminationMessage is for when there is no log. Where it is taken from the log, it has only the last few lines.
	TerminationMessage string
	// Restarted is set when that is the log of the container's previous run.
	Restarted bool
}

// Crashes returns the API servers that crash-loop with a revision, given by the name of its ConfigMap.
func Crashes(pods []corev1.Pod, source string) (crashes []Crash) {
	for i := range pods {
		p := newPod(&pods[i], controlplane.MountedIn(&pods[i].Spec))
		if controlplane.Source(&p.Spec) != source || p.DeletionTimestamp != nil || !p.crashLooping() {
			continue
		}
		c := Crash{Pod: p.Name, Container: p.server.Name, Restarted: p.server.State.Terminated == nil}
		if end := cmp.Or(p.server.State.Terminated, p.server.LastTerminationState.Terminated); end != nil {
			c.TerminationMessage = end.Message
		}
		crashes = append(crashes, c)
	}
	return crashes
}

// Healthy reports whether a pod is ready, with an API server in that container that does not crash-loop.
func Healthy(p *corev1.Pod, container string) bool { return newPod(p, container).healthy() }

// CrashLoops reports whether the API server in that container of a pod does.
func CrashLoops(p *corev1.Pod, container string) bool { return newPod(p, container).crashLooping() }

// CannotMount reports whether the container runtime fails to start one of the pods because of a mount at dir.
func CannotMount(pods []corev1.Pod, dir string) bool {
	return slices.ContainsFunc(pods, func(p corev1.Pod) bool {
		return strings.Contains(newPod(&p, controlplane.MountedIn(&p.Spec)).startError(), dir)
	})
}

// startError says why the container runtime cannot create or start the server's container, which a mount of ours can cause.
func (p pod) startError() string {
	if waiting := p.server.State.Waiting; waiting != nil && (waiting.Reason == "CreateContainerError" || waiting.Reason == "RunContainerError") {
		return waiting.Reason + ": " + waiting.Message
	}
	end := cmp.Or(p.server.State.Terminated, p.server.LastTerminationState.Terminated)
	if end != nil && p.server.State.Running == nil && (end.Reason == "StartError" || end.Reason == "ContainerCannotRun") {
		return end.Reason + ": " + end.Message
	}
	return ""
}

// dueSince reports whether, and since when, the server has had all that it needs and is not ready. A sidecar that is not
// ready is not the server's doing.
func (p pod) dueSince() (time.Time, bool) {
	if p.startError() != "" {
		return later(p.CreationTimestamp.Time, p.condition(corev1.PodInitialized).LastTransitionTime.Time), true
	}
	if p.Status.Phase != corev1.PodRunning || p.ready() || p.server.Ready || p.server.State.Waiting != nil {
		return time.Time{}, false
	}
	return p.runningSince(), true
}

func (p pod) runningSince() time.Time {
	if running := p.server.State.Running; running != nil {
		return later(running.StartedAt.Time, p.CreationTimestamp.Time)
	}
	return p.CreationTimestamp.Time
}

// unsettledFor is how much longer a ready server must run before it counts.
func (p pod) unsettledFor(now time.Time) time.Duration {
	if p.probed {
		return 0
	}
	return p.runningSince().Add(SettleTime).Sub(now)
}

// waitingFor says what keeps the pod from running its server, or from being ready, other than the server itself.
func (p pod) waitingFor() string {
	if scheduled := p.condition(corev1.PodScheduled); scheduled.Status == corev1.ConditionFalse {
		return "cannot be scheduled: " + scheduled.Message
	}
	for _, status := range slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses) {
		if status.State.Waiting == nil {
			continue
		}
		switch reason := status.State.Waiting.Reason; reason {
		case "", "ContainerCreating", "PodInitializing":
		case "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName":
			return "cannot pull the image of container " + status.Name + " (ImagePullBackOff)"
		case "CrashLoopBackOff":
			if status.Name != p.server.Name {
				return "waits for container " + status.Name + ", which crash-loops"
			}
		default:
			return "cannot start container " + status.Name + " (" + reason + ")"
		}
	}
	return ""
}

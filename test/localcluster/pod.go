package localcluster

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

const (
	// soon is when a worker looks again at a pod that is starting, or after an error.
	soon = 200 * time.Millisecond
	// never is for a pod that only an event can change.
	never = time.Hour

	// A kubelet restarts a container at once the first time, and then doubles a delay. Ours are shorter than its 10 s
	// and 5 minutes.
	firstBackOff = 2 * time.Second
	maxBackOff   = 16 * time.Second
)

// A podWorker takes one pod through its life. Only its goroutine touches the fields that are not atomic.
type podWorker struct {
	kubelet *Kubelet
	cancel  context.CancelFunc
	woken   chan struct{}
	pod     atomic.Pointer[corev1.Pod]

	files   map[string][]byte // the API server's, by their path in the container; nil until the volumes are mounted
	status  corev1.ContainerStatus
	backOff time.Duration
	restart time.Time

	// current is the running container, and previous the last one that exited.
	current, previous atomic.Pointer[container]
}

func (w *podWorker) wake() {
	select {
	case w.woken <- struct{}{}:
	default:
	}
}

func (w *podWorker) run(ctx context.Context) {
	defer w.stopContainer(0)
	for {
		next, err := w.sync(ctx, w.pod.Load())
		if err != nil {
			next = soon // A conflict, or a pod that has just gone.
		}
		select {
		case <-ctx.Done():
			return
		case <-w.woken:
		case <-time.After(next):
		}
	}
}

// sync takes the next step, and says when the one after it is due.
func (w *podWorker) sync(ctx context.Context, pod *corev1.Pod) (time.Duration, error) {
	pods := w.kubelet.clientset.CoreV1().Pods(pod.Namespace)
	fate := w.kubelet.fateOf(pod)
	next, status := never, unschedulableStatus(pod)
	switch {
	case pod.DeletionTimestamp != nil && !fate.StuckTerminating:
		w.stopContainer(time.Duration(ptr.Deref(pod.DeletionGracePeriodSeconds, 0)) * time.Second)
		now := metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(pod.UID))}
		return never, pods.Delete(ctx, pod.Name, now)
	case pod.Spec.NodeName != "":
		next = w.syncContainer(ctx, pod, fate)
		status = scheduledStatus(pod, w.status)
	case fate.State != Unschedulable:
		binding := &corev1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod.Name}, Target: corev1.ObjectReference{Name: nodeName}}
		return never, pods.Bind(ctx, binding, metav1.CreateOptions{})
	}
	if equality.Semantic.DeepEqual(status, pod.Status) {
		return next, nil
	}
	updated := pod.DeepCopy()
	updated.Status = status
	_, err := pods.UpdateStatus(ctx, updated, metav1.UpdateOptions{})
	return next, err
}

// syncContainer brings the API server's container, and w.status, up to date.
func (w *podWorker) syncContainer(ctx context.Context, pod *corev1.Pod, fate Fate) time.Duration {
	spec := serverContainer(pod)
	c := w.current.Load()
	if c == nil {
		return w.startContainer(ctx, pod, spec, fate)
	}
	if code, exited := c.exited(fate); exited {
		w.recordExit(spec, c, code)
		return soon
	}
	w.status.Ready = spec.ReadinessProbe == nil || c.probe(ctx, spec.ReadinessProbe, fate)
	if c.process == nil {
		return never
	}
	c.service.setReady(c.address, w.status.Ready)
	if w.status.Ready {
		return 5 * soon
	}
	return soon
}

func (w *podWorker) startContainer(ctx context.Context, pod *corev1.Pod, spec *corev1.Container, fate Fate) time.Duration {
	if exit := w.status.State.Terminated; exit != nil {
		w.status.LastTerminationState = corev1.ContainerState{Terminated: exit}
	}
	if wait := time.Until(w.restart); wait > 0 {
		w.wait("CrashLoopBackOff", fmt.Sprintf("back-off restarting failed container=%s pod=%s", spec.Name, pod.Name))
		return wait
	}
	if w.files == nil {
		files, err := w.kubelet.mountedFiles(ctx, pod, spec)
		if err != nil {
			w.wait("ContainerCreating", "") // A kubelet, too, gives the cause only in an event.
			return soon
		}
		w.files = files
	}
	c, err := w.kubelet.newContainer(pod, spec, w.files, fate)
	if err != nil {
		w.wait("ImagePullBackOff", fmt.Sprintf("Back-off pulling image %q: %v", spec.Image, err))
		return never
	}
	if w.previous.Load() != nil {
		w.status.RestartCount++
	}
	w.current.Store(c)
	w.status.State = corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: now()}}
	w.status.Ready = spec.ReadinessProbe == nil || c.probe(ctx, spec.ReadinessProbe, fate)
	if c.process == nil && fate.State != CrashLoop {
		return never
	}
	return soon
}

func (w *podWorker) wait(reason, message string) {
	w.status.State = corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
}

func (w *podWorker) recordExit(spec *corev1.Container, c *container, code int) {
	exit := &corev1.ContainerStateTerminated{
		ExitCode: int32(code), Reason: "Error", StartedAt: w.status.State.Running.StartedAt, FinishedAt: now(),
	}
	if spec.TerminationMessagePolicy == corev1.TerminationMessageFallbackToLogsOnError {
		log := lastLines(c.log(), 80)
		exit.Message = log[max(0, len(log)-2048):]
	}
	w.previous.Store(c)
	w.stopContainer(0)
	w.status.State, w.status.Ready = corev1.ContainerState{Terminated: exit}, false
	w.restart = time.Now().Add(w.backOff)
	w.backOff = min(max(2*w.backOff, firstBackOff), maxBackOff)
}

func (w *podWorker) stopContainer(grace time.Duration) {
	if c := w.current.Swap(nil); c != nil && c.process != nil {
		c.service.setReady(c.address, false)
		c.process.Terminate(grace)
	}
}

// now has the precision that the API server stores.
func now() metav1.Time { return metav1.Now().Rfc3339Copy() }

package admission

import (
	"context"
	"os"
	"sync"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	recordutil "k8s.io/client-go/tools/record/util"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

const (
	reporter = "clusteradmission"
	// longestTrail is how long a backlog of reconciles may hold an event back.
	longestTrail = 30 * time.Second
)

// trailingEvents writes events one at a time and behind the reconciles. The recorder of client-go would write each at once,
// and then keep it in memory for minutes.
type trailingEvents struct {
	client client.Client
	// backlog counts the reconciles that wait for a worker.
	backlog func() int
	wake    chan struct{}

	mu      sync.Mutex
	waiting []*eventsv1.Event
}

func (e *trailingEvents) record(ca *v1alpha1.ClusterAdmission, eventType, reason, action, note string) {
	now := time.Now()
	e.mu.Lock()
	defer e.mu.Unlock()
	e.waiting = append(e.waiting, &eventsv1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: ca.Namespace, Name: recordutil.GenerateEventName(ca.Name, now.UnixNano())},
		EventTime:  metav1.NewMicroTime(now), Type: eventType, Reason: reason, Action: action, Note: note,
		Regarding: corev1.ObjectReference{
			APIVersion: v1alpha1.GroupVersion.String(), Kind: "ClusterAdmission", Namespace: ca.Namespace, Name: ca.Name, UID: ca.UID, ResourceVersion: ca.ResourceVersion,
		},
	})
}

// reconciled is for the end of every reconcile, which may have been the last of a backlog.
func (e *trailingEvents) reconciled() {
	select {
	case e.wake <- struct{}{}:
	default:
	}
}

// next returns the event to write now, if any, and whether others are held back.
func (e *trailingEvents) next() (event *eventsv1.Event, held bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.waiting) > 0 && (e.backlog() == 0 || time.Since(e.waiting[0].EventTime.Time) > longestTrail) {
		event, e.waiting[0], e.waiting = e.waiting[0], nil, e.waiting[1:]
	}
	return event, len(e.waiting) > 0
}

// Start implements manager.Runnable.
func (e *trailingEvents) Start(ctx context.Context) error {
	host, _ := os.Hostname()
	for e.await(ctx) {
		e.drain(ctx, reporter+"-"+host)
	}
	return nil
}

func (e *trailingEvents) await(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-e.wake:
		return true
	}
}

// drain returns once no event is left. The test harness looks for it on the stack, to tell that some are.
func (e *trailingEvents) drain(ctx context.Context, instance string) {
	for ctx.Err() == nil {
		if event, held := e.next(); event != nil {
			event.ReportingController, event.ReportingInstance = reporter, instance
			e.write(ctx, event)
		} else if !held || !e.await(ctx) {
			return
		}
	}
}

func (e *trailingEvents) write(ctx context.Context, event *eventsv1.Event) {
	if err := e.client.Create(ctx, event); client.IgnoreNotFound(err) != nil && !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) && ctx.Err() == nil {
		logr.FromContextOrDiscard(ctx).Error(err, "Could not write an event", "namespace", event.Namespace, "name", event.Regarding.Name, "reason", event.Reason)
	}
}

package harness

import (
	"context"
	"errors"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
)

// WaitUntilIdle waits until the operator has seen every change so far in these namespaces of the management cluster, and
// has nothing left to do about them. With no namespace it waits for the whole cluster.
//
// The operator is idle when a change is at none of the places that it passes on its way to a write: in a watch, with a
// goroutine, or in a work queue. That says nothing of other controllers, or of what a tenant's watch has yet to deliver,
// so wait for their effect first.
func (o *Operator) WaitUntilIdle(t testing.TB, namespaces ...string) {
	t.Helper()
	o.HoldsUntilIdle(t, func() error { return nil }, namespaces...)
}

// HoldsUntilIdle is WaitUntilIdle, and fails the test if check returns an error during the wait or after it.
func (o *Operator) HoldsUntilIdle(t testing.TB, check func() error, namespaces ...string) {
	t.Helper()
	Eventually(t, func() error {
		t.Helper()
		busy := o.busy(t.Context(), namespaces)
		Must(t, check())
		return busy
	})
}

// busy says what the operator has yet to do about the cluster as it is now. It follows a change downstream, so that none
// slips between two looks. Later changes by others do not count, since a crash loop never rests. The operator's own do.
func (o *Operator) busy(ctx context.Context, in scope) error {
	writes := o.recorder.count(in)
	if _, err := o.drained(in); err != nil {
		return err
	}
	stored, err := o.watches.list(ctx, o.cluster.Client, in)
	if err != nil {
		return err
	}
	// Looking again is much cheaper than listing again.
	again := wait.Backoff{Duration: pollInterval, Factor: 1.5, Steps: 10}
	err = retry.OnError(again, func(error) bool { return true }, func() error {
		if err := stored.undelivered(); err != nil {
			return err
		}
		return o.atWork(in)
	})
	if err == nil && o.recorder.count(in) != writes {
		return errors.New("the operator is still writing")
	}
	return err
}

// atWork looks at the queues before and after the goroutines, since each hands work to the other.
func (o *Operator) atWork(in scope) error {
	before, err := o.drained(in)
	if err != nil {
		return err
	}
	if err := o.goroutines.atWork(); err != nil {
		return err
	}
	after, err := o.drained(in)
	if err == nil && after != before {
		return errors.New("the operator is still reconciling")
	}
	return err
}

// drained fails if a reconcile is due, or a reconcile or a request is under way. Otherwise it says how many have ended.
func (o *Operator) drained(in scope) (int, error) {
	o.mu.Lock()
	queues, running := o.queues, o.stop != nil
	leading := running && (!o.Options.LeaderElect || isClosed(o.manager.Elected()))
	o.mu.Unlock()
	if !running {
		return 0, errors.New("the operator is not running")
	}
	if err := queues.busy(in, leading); err != nil {
		return 0, err
	}
	return o.activity.count(in)
}

// A scope is some namespaces, or the whole cluster if it is empty.
type scope []string

func (s scope) has(namespace string) bool { return len(s) == 0 || slices.Contains(s, namespace) }

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

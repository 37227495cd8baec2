package harness

import (
	"context"
	"errors"
	"slices"
	"testing"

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

// busy says what the operator has yet to do. It follows a change downstream, so that none slips between two looks. A
// write starts a change upstream again, which is why nothing may have moved in the meantime.
func (o *Operator) busy(ctx context.Context, in scope) error {
	o.mu.Lock()
	queues, running := o.queues, o.stop != nil
	leading := running && (!o.Options.LeaderElect || isClosed(o.manager.Elected()))
	o.mu.Unlock()
	if !running {
		return errors.New("the operator is not running")
	}

	before, err := o.activity.count(in)
	if err != nil {
		return err
	}
	// This first look only saves the cost of the others.
	if err := queues.busy(in, leading); err != nil {
		return err
	}
	if err := o.watches.behind(ctx, o.cluster.Client, in); err != nil {
		return err
	}
	// A shared operator is often at work for another namespace, and a second look is cheaper than starting again.
	if err := retry.OnError(retry.DefaultRetry, func(error) bool { return true }, o.goroutines.atWork); err != nil {
		return err
	}
	if err := queues.busy(in, leading); err != nil {
		return err
	}
	if after, err := o.activity.count(in); err != nil || after != before {
		return errors.New("the operator is still at work")
	}
	return nil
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

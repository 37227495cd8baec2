package controllers

import (
	"context"
	"runtime/debug"
	"sync"
	"time"

	"clusteradmission.dev/operator/controllers/internal/kube"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// A tenant that is down, or lacks a kind, gives nothing to watch. It is tried again after a wait between these two.
const (
	firstRetry = 250 * time.Millisecond
	lastRetry  = 15 * time.Second
)

// passes runs the part of each reconcile that talks to a tenant, in a goroutine of its own. However many workers a
// controller had, that many hanging tenants would hold them all.
type passes struct {
	queue   kube.Queue
	backoff workqueue.TypedRateLimiter[reconcile.Request]

	mu sync.Mutex
	// running has the resources with a pass under way, and whether each has changed since it began.
	running map[reconcile.Request]bool
	stopped bool
	wg      sync.WaitGroup
}

func newPasses() *passes {
	return &passes{
		backoff: workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](firstRetry, lastRetry),
		running: map[reconcile.Request]bool{},
	}
}

// postpone reports whether the resource has a pass under way. If so, it is reconciled again when that ends.
func (p *passes) postpone(req reconcile.Request) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, running := p.running[req]
	if running {
		p.running[req] = true
	}
	return running
}

// start runs a pass, which reports whether it has to be tried again.
func (p *passes) start(ctx context.Context, req reconcile.Request, pass func(context.Context) (retry bool, err error)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stopped {
		return
	}
	p.running[req] = false
	p.wg.Go(func() {
		retry := true
		defer func() {
			if cause := recover(); cause != nil {
				log.FromContext(ctx).Error(nil, "A pass over the tenant panicked", "panic", cause, "stack", string(debug.Stack()))
			}
			p.finish(req, retry)
		}()
		again, err := pass(ctx)
		if err != nil && !lostRace(err) && ctx.Err() == nil {
			log.FromContext(ctx).Error(err, "A pass over the tenant failed")
		}
		retry = again || err != nil
	})
}

func (p *passes) finish(req reconcile.Request, retry bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if retry {
		p.queue.AddAfter(req, p.backoff.When(req))
	} else {
		p.backoff.Forget(req)
	}
	if p.running[req] {
		p.queue.Add(req)
	}
	delete(p.running, req)
}

// Start makes the manager wait for the passes when it stops.
func (p *passes) Start(ctx context.Context) error {
	<-ctx.Done()
	p.mu.Lock()
	p.stopped = true
	p.mu.Unlock()
	p.wg.Wait()
	return nil
}

// NeedLeaderElection is false, as it is for the controller, so that both stop together.
func (*passes) NeedLeaderElection() bool { return false }

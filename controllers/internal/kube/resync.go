package kube

import (
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// resyncGap leaves the management cluster room for a fresh edit while every resource is looked at again.
const resyncGap = 40 * time.Millisecond

// Resync asks for reconciles that probably have nothing to do, as controller-runtime does for what it finds at the start.
func Resync(queue Queue, requests ...reconcile.Request) {
	addWith(queue, handler.LowPriority, requests)
}

// SpacingResyncs is a controller's queue that hands out such reconciles one by one.
func SpacingResyncs(name string, limiter workqueue.TypedRateLimiter[reconcile.Request]) Queue {
	return &spaced{PriorityQueue: priorityqueue.New(name, func(o *priorityqueue.Opts[reconcile.Request]) { o.RateLimiter = limiter })}
}

type spaced struct {
	priorityqueue.PriorityQueue[reconcile.Request]

	mu sync.Mutex
	// turns are those of the resync under way, and last is the latest of them.
	turns map[reconcile.Request]time.Time
	last  time.Time
}

func (q *spaced) AddWithOpts(opts priorityqueue.AddOpts, requests ...reconcile.Request) {
	if ptr.Deref(opts.Priority, 0) != handler.LowPriority || opts.After > 0 || opts.RateLimited {
		q.PriorityQueue.AddWithOpts(opts, requests...)
		return
	}
	for _, request := range requests {
		opts.After = q.wait(request, time.Now())
		q.PriorityQueue.AddWithOpts(opts, request)
	}
}

// wait gives a request one turn, however many watches ask for it.
func (q *spaced) wait(request reconcile.Request, now time.Time) time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.last.Before(now) {
		q.turns, q.last = map[reconcile.Request]time.Time{}, now
	}
	if q.turns[request].Before(now) {
		q.last = q.last.Add(resyncGap)
		q.turns[request] = q.last
	}
	return q.turns[request].Sub(now)
}

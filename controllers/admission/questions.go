package admission

import (
	"context"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/internal/decide"
)

const (
	// maxStarting is how many tenants are asked at once, which bounds the memory that takes.
	maxStarting = 4
	// slowTenant is how long one counts against that, so that it delays no other.
	slowTenant = time.Second
)

// questions puts the questions of decisions to their tenants, and keeps each answer for as long as it is asked for.
type questions struct {
	answer func(context.Context, client.ObjectKey, decide.Question) decide.Answer
	wake   func(client.ObjectKey)
	// turns has a value for each tenant that counts against maxStarting.
	turns chan struct{}

	mu      sync.Mutex
	open    map[client.ObjectKey]map[string]*question
	stopped bool
	running sync.WaitGroup
}

type question struct {
	answer *decide.Answer
	// cancel is nil unless the tenant is being asked.
	cancel context.CancelFunc
}

func (qs *questions) answers(tenant client.ObjectKey) map[string]*decide.Answer {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	answers := map[string]*decide.Answer{}
	for key, q := range qs.open[tenant] {
		answers[key] = q.answer
	}
	return answers
}

// ask replaces a tenant's open questions. Seen are the answers that the decision knew of.
func (qs *questions) ask(ctx context.Context, tenant client.ObjectKey, asked []decide.Question, seen map[string]*decide.Answer) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	before, open := qs.open[tenant], map[string]*question{}
	for _, want := range asked {
		q := before[want.Key]
		if delete(before, want.Key); q == nil {
			q = &question{}
		}
		if open[want.Key] = q; want.Due && q.cancel == nil && q.answer == seen[want.Key] && !qs.stopped {
			ctx, cancel := context.WithCancel(context.WithoutCancel(ctx)) // It outlasts the reconcile.
			q.cancel = cancel
			qs.running.Go(func() { defer cancel(); qs.put(ctx, tenant, want, q) })
		}
	}
	cancelAll(before)
	if qs.open[tenant] = open; len(open) == 0 {
		delete(qs.open, tenant)
	}
}

func (qs *questions) put(ctx context.Context, tenant client.ObjectKey, want decide.Question, q *question) {
	select {
	case qs.turns <- struct{}{}:
	case <-ctx.Done():
		return
	}
	endTurn := sync.OnceFunc(func() { <-qs.turns })
	time.AfterFunc(slowTenant, endTurn)
	answer := qs.answer(ctx, tenant, want)
	endTurn()

	qs.mu.Lock()
	defer qs.mu.Unlock()
	if ctx.Err() == nil {
		q.answer, q.cancel = &answer, nil
		qs.wake(tenant)
	}
}

// Start ends every question when the manager stops.
func (qs *questions) Start(ctx context.Context) error {
	<-ctx.Done()
	qs.mu.Lock()
	qs.stopped = true
	for _, open := range qs.open {
		cancelAll(open)
	}
	qs.mu.Unlock()
	qs.running.Wait()
	return nil
}

func cancelAll(open map[string]*question) {
	for _, q := range open {
		if q.cancel != nil {
			q.cancel()
		}
	}
}

package harness

import (
	"errors"
	"fmt"
	"reflect"
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// dueSoon tells a reconcile that is only put off, to gather changes or after a conflict, from one that waits for a
// rollout's timeout or a long back-off. The first is work left to do, and the second is not.
const dueSoon = 3 * time.Second

type (
	rateLimiter  = workqueue.TypedRateLimiter[reconcile.Request]
	requestQueue = workqueue.TypedRateLimitingInterface[reconcile.Request]
	newQueueFunc = func(string, rateLimiter) requestQueue
)

// queues are those of one manager's controllers.
type queues []*queue

// observeQueues wraps the queue of each controller of a manager that has yet to start.
//
// A manager does not show its controllers, so this finds them by reflection. The workqueue metrics cannot serve: they add
// up all namespaces and all the operators in this process, and leave out what is put off.
func observeQueues(mgr manager.Manager, activity *activity) (all queues, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("controller-runtime no longer keeps its controllers where the harness looks: %v", cause)
		}
	}()
	for group, leaderOnly := range map[string]bool{"LeaderElection": true, "Others": false} {
		for _, entry := range field(field(field(reflect.ValueOf(mgr), "runnables"), group), "startQueue").Seq2() {
			controller := reflect.Indirect(field(entry, "Runnable").Elem())
			if controller.Kind() != reflect.Struct || !controller.FieldByName("NewQueue").IsValid() {
				continue
			}
			q := &queue{
				name: controller.FieldByName("Name").String(), leaderOnly: leaderOnly, activity: activity,
				due: map[reconcile.Request]time.Time{},
			}
			q.wrap(controller.FieldByName("NewQueue").Addr().Interface().(*newQueueFunc))
			all = append(all, q)
		}
	}
	if len(all) == 0 {
		return nil, errors.New("the manager has no controller where the harness looks")
	}
	return all, nil
}

// field reads a field, exported or not, of the struct that a pointer points to.
func field(pointer reflect.Value, name string) reflect.Value {
	f := pointer.Elem().FieldByName(name)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

func (all queues) busy(in scope, leading bool) error {
	for _, q := range all {
		if q.leaderOnly && !leading {
			continue
		}
		if err := q.busy(in); err != nil {
			return fmt.Errorf("the controller %s %w", q.name, err)
		}
	}
	return nil
}

// queue is a controller's own queue, and notes what waits in it.
type queue struct {
	priorityqueue.PriorityQueue[reconcile.Request]
	limiter    rateLimiter
	name       string
	leaderOnly bool
	activity   *activity

	mu      sync.Mutex
	started bool
	due     map[reconcile.Request]time.Time
}

func (q *queue) wrap(newQueue *newQueueFunc) {
	original := *newQueue
	*newQueue = func(name string, limiter rateLimiter) requestQueue {
		q.PriorityQueue, q.limiter = original(name, limiter).(priorityqueue.PriorityQueue[reconcile.Request]), limiter
		return q
	}
}

func (q *queue) busy(in scope) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.started {
		return errors.New("has not started")
	}
	for request, due := range q.due {
		if in.has(request.Namespace) && time.Until(due) < dueSoon {
			return fmt.Errorf("is about to reconcile %s", request)
		}
	}
	return nil
}

func (q *queue) Add(request reconcile.Request) { q.AddWithOpts(priorityqueue.AddOpts{}, request) }

func (q *queue) AddAfter(request reconcile.Request, after time.Duration) {
	q.AddWithOpts(priorityqueue.AddOpts{After: after}, request)
}

func (q *queue) AddRateLimited(request reconcile.Request) {
	q.AddWithOpts(priorityqueue.AddOpts{RateLimited: true}, request)
}

// AddWithOpts asks the rate limiter in the queue's place, to learn its answer.
func (q *queue) AddWithOpts(opts priorityqueue.AddOpts, requests ...reconcile.Request) {
	if !opts.RateLimited {
		q.note(opts.After, requests...)
		q.PriorityQueue.AddWithOpts(opts, requests...)
		return
	}
	for _, request := range requests {
		after := q.limiter.When(request)
		if opts.After != 0 {
			after = min(after, opts.After)
		}
		q.AddWithOpts(priorityqueue.AddOpts{After: after, Priority: opts.Priority}, request)
	}
}

func (q *queue) note(after time.Duration, requests ...reconcile.Request) {
	q.mu.Lock()
	defer q.mu.Unlock()
	due := time.Now().Add(after)
	for _, request := range requests {
		if earlier, ok := q.due[request]; !ok || due.Before(earlier) {
			q.due[request] = due
		}
	}
}

// GetWithPriority is first called once the controller's sources have synced.
func (q *queue) GetWithPriority() (request reconcile.Request, priority int, shutdown bool) {
	q.mu.Lock()
	q.started = true
	q.mu.Unlock()

	request, priority, shutdown = q.PriorityQueue.GetWithPriority()
	if !shutdown {
		q.activity.begin(request.Namespace)
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.due, request)
	return request, priority, shutdown
}

func (q *queue) Done(request reconcile.Request) {
	q.activity.end(request.Namespace)
	q.PriorityQueue.Done(request)
}

package rollout

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
)

// Places counts the rollouts under one limit. A namespace gets another only while it holds fewer than are free, so whatever a
// few namespaces do, the others find one.
type Places struct {
	max, taken  int
	byNamespace map[string]int
}

// NewPlaces has that many.
func NewPlaces(limit int) *Places { return &Places{max: limit, byNamespace: map[string]int{}} }

// Free reports whether a tenant in that namespace may have one.
func (p *Places) Free(namespace string) bool { return p.byNamespace[namespace] < p.max-p.taken }

// Add counts more rollouts in a namespace, or fewer.
func (p *Places) Add(namespace string, count int) {
	p.taken += count
	if p.byNamespace[namespace] += count; p.byNamespace[namespace] == 0 {
		delete(p.byNamespace, namespace)
	}
}

// Queue hands out the slots of the operator's limit on concurrent rollouts, first come first served. All that it knows follows
// from the resources' statuses, so the limit holds across a restart. It is safe for concurrent use.
type Queue struct {
	mu      sync.Mutex
	places  *Places
	running sets.Set[types.NamespacedName]
	waiting []waiter
}

type waiter struct {
	tenant types.NamespacedName
	byWave bool
}

// NewQueue has that many slots, or any number for zero.
func NewQueue(slots int) *Queue {
	return &Queue{places: NewPlaces(cmp.Or(slots, math.MaxInt)), running: sets.New[types.NamespacedName]()}
}

// Take gives the tenant a slot, or else a place in the queue and the reason.
func (q *Queue) Take(tenant types.NamespacedName, byWave bool) (taken bool, why string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.running.Has(tenant) || q.places.Free(tenant.Namespace) {
		q.leave(tenant)
		q.set(tenant, true)
		return true, ""
	}
	if !slices.ContainsFunc(q.waiting, func(w waiter) bool { return w.tenant == tenant }) {
		q.waiting = append(q.waiting, waiter{tenant, byWave})
	}
	return false, fmt.Sprintf("waiting for other tenants' rollouts: --max-concurrent-rollouts allows %d at a time; one namespace gets at most half", q.places.max)
}

// Settle notes after a reconcile whether a tenant holds a slot, and whether Take has just refused it one. It returns the
// tenants that have been given a slot in the meantime, each of which must be reconciled.
func (q *Queue) Settle(tenant types.NamespacedName, holds, refused bool) (admitted []types.NamespacedName) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if refused {
		return nil // It waits, or has been given a slot since and has yet to hear of it.
	}
	freed := q.running.Has(tenant) && !holds
	q.leave(tenant)
	if q.set(tenant, holds); !freed {
		return nil
	}
	// A tenant's own edit goes first, so as not to wait for the whole of a profile's wave.
	for _, byWave := range []bool{false, true} {
		q.waiting = slices.DeleteFunc(q.waiting, func(w waiter) bool {
			next := w.byWave == byWave && q.places.Free(w.tenant.Namespace)
			if next {
				q.set(w.tenant, true)
				admitted = append(admitted, w.tenant)
			}
			return next
		})
	}
	return admitted
}

func (q *Queue) leave(tenant types.NamespacedName) {
	q.waiting = slices.DeleteFunc(q.waiting, func(w waiter) bool { return w.tenant == tenant })
}

func (q *Queue) set(tenant types.NamespacedName, holds bool) {
	switch had := q.running.Has(tenant); {
	case holds && !had:
		q.running.Insert(tenant)
		q.places.Add(tenant.Namespace, 1)
	case had && !holds:
		q.running.Delete(tenant)
		q.places.Add(tenant.Namespace, -1)
	}
}

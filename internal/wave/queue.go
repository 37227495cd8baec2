package wave

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"
)

// Limit caps how many rollouts of one group run at once.
type Limit struct {
	// Group names the rollouts that count, as a message shows it.
	Group string
	Max   int
}

// share is the part of a group that runs in one namespace, or in all for none.
type share struct{ group, namespace string }

// queue gives each rollout a slot under all its limits, first come first served.
type queue struct {
	running map[types.NamespacedName][]Limit
	counts  map[share]int
	// freed is set when a slot has come free since the waiting were last served.
	freed   bool
	waiting []types.NamespacedName
	asked   map[types.NamespacedName][]Limit
}

func newQueue() *queue {
	return &queue{running: map[types.NamespacedName][]Limit{}, counts: map[share]int{}, asked: map[types.NamespacedName][]Limit{}}
}

// admit gives the tenant a slot, or else a place in the queue and the reason. A tenant that is restarting already keeps
// the slot that it has.
func (q *queue) admit(tenant types.NamespacedName, limits []Limit) (admitted bool, why string) {
	if q.fits(tenant, limits) {
		q.leave(tenant)
		q.grant(tenant, limits)
		return true, ""
	}
	if _, waits := q.asked[tenant]; !waits {
		q.waiting = append(q.waiting, tenant)
	}
	q.asked[tenant] = limits
	// Naming the limit that is full just now would rewrite every waiting status each time that changes.
	described := make([]string, len(limits))
	for i, limit := range limits {
		described[i] = fmt.Sprintf("%s allows %d at a time", limit.Group, limit.Max)
	}
	return false, "waiting for other tenants' rollouts: " + strings.Join(described, ", ") + "; one namespace gets at most half"
}

// settle notes where a tenant stands after a reconcile: the limits that its rollout counts against, if one is under way,
// and whether admit has just refused it. It returns the tenants that have been given a slot in the meantime, each of
// which must be reconciled.
func (q *queue) settle(tenant types.NamespacedName, running []Limit, refused bool) []types.NamespacedName {
	if _, waits := q.asked[tenant]; refused && !waits {
		// It was given a slot since, and has yet to hear of it.
		return nil
	}
	if !refused {
		q.leave(tenant)
	}
	q.setSlot(tenant, running)
	if !q.freed {
		return nil
	}

	var admitted []types.NamespacedName
	// A tenant's own edit is under one limit alone. It goes first, so as not to wait for the whole of a profile's wave.
	for _, ownEdits := range []bool{true, false} {
		q.waiting = slices.DeleteFunc(q.waiting, func(next types.NamespacedName) bool {
			limits := q.asked[next]
			if ownEdits != (len(limits) == 1) || !q.fits(next, limits) {
				return false
			}
			q.grant(next, limits)
			delete(q.asked, next)
			admitted = append(admitted, next)
			return true
		})
	}
	q.freed = false
	return admitted
}

// fits gives a namespace another slot only while it holds fewer than are free. Whatever a few namespaces do, the others then
// find one.
func (q *queue) fits(tenant types.NamespacedName, limits []Limit) bool {
	return !slices.ContainsFunc(limits, func(limit Limit) bool {
		free := limit.Max - q.counts[share{group: limit.Group}]
		return q.counts[share{limit.Group, tenant.Namespace}] >= free && !hasGroup(q.running[tenant], limit.Group)
	})
}

func (q *queue) leave(tenant types.NamespacedName) {
	if _, waits := q.asked[tenant]; waits {
		delete(q.asked, tenant)
		q.waiting = slices.DeleteFunc(q.waiting, func(other types.NamespacedName) bool { return other == tenant })
	}
}

// grant leaves the tenant what it holds already, until it is settled.
func (q *queue) grant(tenant types.NamespacedName, limits []Limit) {
	held := slices.DeleteFunc(slices.Clone(q.running[tenant]), func(limit Limit) bool { return hasGroup(limits, limit.Group) })
	q.setSlot(tenant, append(held, limits...))
}

func (q *queue) setSlot(tenant types.NamespacedName, limits []Limit) {
	for _, limit := range q.running[tenant] {
		q.count(tenant, limit, -1)
		q.freed = q.freed || !hasGroup(limits, limit.Group)
	}
	delete(q.running, tenant)
	if len(limits) > 0 {
		q.running[tenant] = limits
	}
	for _, limit := range limits {
		q.count(tenant, limit, 1)
	}
}

func (q *queue) count(tenant types.NamespacedName, limit Limit, by int) {
	for _, s := range []share{{group: limit.Group}, {limit.Group, tenant.Namespace}} {
		if q.counts[s] += by; q.counts[s] == 0 {
			delete(q.counts, s)
		}
	}
}

func hasGroup(limits []Limit, group string) bool {
	return slices.ContainsFunc(limits, func(limit Limit) bool { return limit.Group == group })
}

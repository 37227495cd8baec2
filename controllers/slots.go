package controllers

import (
	"context"
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/rollout"
)

// longestSlot keeps one tenant's long timeout from holding up the others.
const longestSlot = time.Hour

// slots decides when a rollout may begin. Who holds a slot follows from the resources' statuses, so the limits hold
// across a restart.
type slots struct {
	cache client.Reader
	// fleet is the limit on all rollouts, if there is one.
	fleet []rollout.Limit
	queue *rollout.Queue
	wake  func(types.NamespacedName)

	mu       sync.Mutex
	restored bool
}

func newSlots(cache client.Reader, maxConcurrent int) *slots {
	s := &slots{cache: cache, queue: rollout.NewQueue()}
	if maxConcurrent > 0 {
		s.fleet = []rollout.Limit{{Group: "--max-concurrent-rollouts", Max: maxConcurrent}}
	}
	return s
}

// restore counts the rollouts that an earlier leader began, before the first of ours.
func (s *slots) restore(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.restored {
		return nil
	}
	var all v1alpha1.ClusterAdmissionList
	if err := s.cache.List(ctx, &all, client.UnsafeDisableDeepCopy); err != nil {
		return fmt.Errorf("listing the rollouts under way: %w", err)
	}
	for i := range all.Items {
		s.queue.Settle(client.ObjectKeyFromObject(&all.Items[i]), s.held(&all.Items[i], time.Now()), false)
	}
	s.restored = true
	return nil
}

// admit reports whether the pass's rollout may begin now, and notes in the pass why not.
func (s *slots) admit(p *pass) bool {
	if p.Urgent(*p.step) || p.Asleep() {
		return true
	}
	admitted, why := s.queue.Admit(p.key(), s.fleet)
	p.queued, p.waitsForSlot = why, !admitted
	return admitted
}

// settle ends a pass, whether or not that failed: the tenant holds what its status now says that it does.
func (s *slots) settle(p *pass) {
	for _, next := range s.queue.Settle(p.key(), s.held(p.Resource, p.Now), p.waitsForSlot) {
		s.wake(next)
	}
}

func (s *slots) release(tenant types.NamespacedName) {
	for _, next := range s.queue.Settle(tenant, nil, false) {
		s.wake(next)
	}
}

// held returns the limits that a resource's rollout counts against.
func (s *slots) held(ca *v1alpha1.ClusterAdmission, now time.Time) []rollout.Limit {
	if !slotExpiry(ca).After(now) {
		return nil
	}
	return s.fleet
}

// slotExpiry is when a resource's rollout stops counting although it has not ended. It is zero if it does not count.
func slotExpiry(ca *v1alpha1.ClusterAdmission) time.Time {
	memory := rollout.Remember(&ca.Status)
	if !memory.Underway() {
		return time.Time{}
	}
	switch readyReason(&ca.Status) {
	case v1alpha1.ReasonRollingOut, v1alpha1.ReasonWaiting, v1alpha1.ReasonQueued, v1alpha1.ReasonSecretNotFound:
		return memory.Last().Time.Add(min(rollout.PolicyOf(ca.Spec.Rollout).Timeout, longestSlot))
	}
	return time.Time{}
}

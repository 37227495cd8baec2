package controllers

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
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
	// halts names the tenant that halted each wave. The profile's status remembers that too, but a moment later.
	halts sync.Map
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
		ca := &all.Items[i]
		s.queue.Settle(client.ObjectKeyFromObject(ca), s.held(ca, time.Now()), false)
		s.noteFailures(client.ObjectKeyFromObject(ca), ca.Status.History)
	}
	s.restored = true
	return nil
}

// admit reports whether the pass's rollout may begin now, and notes in the pass why not.
func (s *slots) admit(p *pass) bool {
	if p.Urgent(*p.step) {
		return true
	}
	if p.queued = p.pace.Held; p.queued != "" || rollout.ScaledToZero(p.Deployment) {
		return p.queued == ""
	}
	admitted, why := s.queue.Admit(p.key(), slices.Concat(s.fleet, p.pace.Limits))
	p.queued, p.waitsForSlot = why, !admitted
	return admitted
}

func (s *slots) noteFailures(tenant types.NamespacedName, history []v1alpha1.Rollout) {
	for _, wave := range rollout.FailedWaves(history) {
		s.halts.LoadOrStore(wave, tenant)
	}
}

// halted says why one of the waves is halted, if one is.
func (s *slots) halted(waves []v1alpha1.Wave) string {
	for _, wave := range waves {
		if tenant, ok := s.halts.Load(wave); ok {
			return rollout.Halted(wave, fmt.Sprint(tenant))
		}
	}
	return ""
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
	waves := ca.Status.History[0].Waves
	if len(waves) == 0 {
		return s.fleet
	}
	profiles := sets.New(ca.Status.Profiles...)
	for _, wave := range waves {
		profiles.Insert(wave.Profile)
	}
	limits := slices.Clone(s.fleet)
	for name := range profiles {
		limits = append(limits, rollout.Limit{Group: rollout.ProfileGroup(name)})
	}
	return limits
}

// slotExpiry is when a resource's rollout stops counting although it has not ended. It is zero if it does not count.
func slotExpiry(ca *v1alpha1.ClusterAdmission) time.Time {
	memory := rollout.Remember(&ca.Status)
	if !memory.Underway() {
		return time.Time{}
	}
	switch stateOf(ca.Status.Conditions).reason {
	case v1alpha1.ReasonRollingOut, v1alpha1.ReasonWaiting, v1alpha1.ReasonQueued, v1alpha1.ReasonSecretNotFound:
		// Twice the timeout, since that runs from the pod's start: a failure must halt a wave before the slot goes on.
		return memory.Last().Time.Add(min(2*rollout.PolicyOf(ca.Spec.Rollout).Timeout, longestSlot))
	}
	return time.Time{}
}

package controllers

import (
	"sync"

	"k8s.io/apimachinery/pkg/types"

	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/rollout"
)

// scratchpad holds the little that the reconciler knows of a tenant and can afford to lose in a restart.
type scratchpad struct {
	mu    sync.Mutex
	notes map[types.NamespacedName]notes
}

type notes struct {
	contest rollout.Contest
	// deleted holds, by ID, the revisions that were deleted while in use.
	deleted map[string]plan.Revision
}

func (s *scratchpad) update(tenant types.NamespacedName, change func(*notes)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := s.notes[tenant]
	change(&n)
	if n.contest.IsZero() && len(n.deleted) == 0 {
		delete(s.notes, tenant)
		return
	}
	if s.notes == nil {
		s.notes = map[types.NamespacedName]notes{}
	}
	s.notes[tenant] = n
}

func (s *scratchpad) forget(tenant types.NamespacedName) {
	s.update(tenant, func(n *notes) { *n = notes{} })
}

func (s *scratchpad) contest(tenant types.NamespacedName) (contest rollout.Contest) {
	s.update(tenant, func(n *notes) { contest = n.contest })
	return contest
}

func (s *scratchpad) setContest(tenant types.NamespacedName, contest rollout.Contest) {
	s.update(tenant, func(n *notes) { n.contest = contest })
}

func (s *scratchpad) noteDeleted(tenant types.NamespacedName, revision plan.Revision) {
	s.update(tenant, func(n *notes) {
		if n.deleted == nil {
			n.deleted = map[string]plan.Revision{}
		}
		n.deleted[revision.ID] = revision
	})
}

func (s *scratchpad) deleted(tenant types.NamespacedName, id string) (revision plan.Revision, ok bool) {
	s.update(tenant, func(n *notes) { revision, ok = n.deleted[id] })
	return revision, ok
}

func (s *scratchpad) forgetDeleted(tenant types.NamespacedName, id string) {
	s.update(tenant, func(n *notes) { delete(n.deleted, id) })
}

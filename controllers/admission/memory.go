package admission

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/internal/controlplane/kinds"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/snapshot"
	"clusteradmission.dev/operator/internal/wave"
)

// memory has the little that the leader knows of each tenant and can afford to lose in a restart.
type memory struct {
	mu      sync.Mutex
	tenants map[client.ObjectKey]remembered
}

type remembered struct {
	repairs rollout.Repairs
	// deleted has, by name, the revisions that were deleted while in use.
	deleted map[string]revision.Revision
}

// of returns it read-only.
func (m *memory) of(tenant client.ObjectKey) remembered {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.tenants[tenant]
}

func (m *memory) update(tenant client.ObjectKey, change func(*remembered)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	r := remembered{repairs: m.tenants[tenant].repairs, deleted: maps.Collect(maps.All(m.tenants[tenant].deleted))}
	if change(&r); len(r.repairs)+len(r.deleted) == 0 {
		delete(m.tenants, tenant)
	} else {
		m.tenants[tenant] = r
	}
}

// slots is the limiter, and the way to reconcile a tenant whose turn has come.
type slots struct {
	*wave.Limiter
	wake func(client.ObjectKey)

	mu       sync.Mutex
	restored bool
}

// restore counts the rollouts that an earlier leader began, before the first of ours.
func (s *slots) restore(ctx context.Context, cache client.Reader) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.restored {
		return nil
	}
	all, err := snapshot.Claimants(ctx, cache, "", kinds.AnyOwner)
	if err != nil {
		return fmt.Errorf("listing the rollouts under way: %w", err)
	}
	for i := range all {
		s.Settle(client.ObjectKeyFromObject(&all[i]), &all[i].Status, false, time.Now())
	}
	s.restored = true
	return nil
}

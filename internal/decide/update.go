package decide

import (
	"fmt"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
)

// update is what it takes to make the control plane what a step says.
type update struct {
	writes []Write
	// changesRevision is set when a rollout begins or is rolled back. Any other write is a repair.
	changesRevision bool
	// conflict is set in place of a repair that the operator has given up on.
	conflict *v1alpha1.Conflict
}

func (s Snapshot) update(c course, now time.Time) update {
	if c.ControlPlane == nil || s.Refused.ControlPlane != nil {
		return update{}
	}
	write := SetControlPlane{s.ControlPlane, c.ControlPlane}
	switch {
	case c.begins || c.Mounted != s.Resource.Status.MountedRevision:
		// If the write meets a conflict, the next reconcile makes it as a repair, which past ones must not stand against.
		return update{writes: []Write{SetRepairs{}, write}, changesRevision: true}
	case controlplane.Restarts(write.From, write.To):
		return s.repair(*c.step, write, now)
	}
	return update{writes: []Write{write}}
}

// repair puts the mounted revision back, but does not restart an API server in turns with another controller. Once the
// operator has given up, the status remembers that until the spec changes or the user asks for a retry.
func (s Snapshot) repair(st step, write SetControlPlane, now time.Time) update {
	status := &s.Resource.Status
	past, conflict := s.Repairs, status.Conflict
	if s.retryAsked() || conflict != nil && status.ObservedGeneration != s.Resource.Generation {
		past, conflict = nil, nil
	}
	found := s.Recorded().Unmount().PodInput()
	if conflict == nil && past.Allow(found, now) {
		u := update{writes: []Write{SetRepairs{past}, write, SetRepairs{past.With(found, now)}}}
		// With another revision on it, this is only the second half of a change whose write had met a conflict.
		if s.record().Revision == st.Mounted {
			u.writes = append(u.writes, Event{"Repaired", "Mount", fmt.Sprintf("%s was changed, and has revision %s again", s.ref(), st.Mounted)})
		}
		return u
	}
	if replicas := s.ControlPlane.Replicas(); replicas != nil && st.Mount.On(replicas.Template) {
		return update{} // The two differ only about the order of things.
	}
	if conflict == nil {
		conflict = &v1alpha1.Conflict{Writer: s.ControlPlane.Kind().LastWriter(s.ControlPlane.Object().GetManagedFields())}
	}
	return update{conflict: conflict}
}

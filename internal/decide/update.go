package decide

import (
	"cmp"
	"fmt"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
)

// update is what it takes to make the control plane have the mounted revision.
type update struct {
	writes []Write
	// conflict is set in place of a repair that the operator has given up on.
	conflict *v1alpha1.Conflict
}

// update takes whether a rollout has just begun or been rolled back. Any other restart is a repair.
func (t *tenant) update(mounts bool) update {
	p := t.place(t.state.Mounted)
	if p.ControlPlane == nil || t.Refused.ControlPlane != nil {
		return update{}
	}
	write := SetControlPlane{t.ControlPlane, p.ControlPlane}
	switch {
	case !controlplane.Restarts(write.From, write.To):
		// The control plane has the template that stuck pods are to come back with.
		return update{writes: append([]Write{write}, replace(t.ControlPlane, t.stuck(t.ControlPlane, t.Pods, t.state.Ready))...)}
	case mounts:
		// If the write meets a conflict, the next reconcile makes it as a repair, which past ones must not stand against.
		return update{writes: []Write{SetRepairs{}, write}}
	}
	return t.repair(p.Mount, write)
}

// repair puts the mounted revision back, but does not restart an API server in turns with another controller. Once the
// operator has given up, the status remembers that until the spec changes or the user asks for a retry.
func (t *tenant) repair(mount controlplane.Mount, write SetControlPlane) update {
	status := &t.Resource.Status
	past, conflict := t.Repairs, status.Conflict
	if t.retry || conflict != nil && status.ObservedGeneration != t.Resource.Generation {
		past, conflict = nil, nil
	}
	found := t.Recorded().Unmount().PodInput()
	if conflict == nil && past.Allow(found, t.now) {
		u := update{writes: []Write{SetRepairs{past}, write, SetRepairs{past.With(found, t.now)}}}
		// With another revision on it, this is only the second half of a change whose write had met a conflict.
		if t.Record().Revision == mount.Revision {
			u.writes = append(u.writes, Event{"Repaired", "Mount", fmt.Sprintf("%s was changed, and has revision %s again", t.Ref(), mount.Revision)})
		}
		return u
	}
	if replicas := t.ControlPlane.Replicas(); replicas != nil && mount.On(replicas.Template) {
		return update{} // The two differ only about the order of things.
	}
	return update{conflict: cmp.Or(conflict, &v1alpha1.Conflict{Writer: t.lastWriter()})}
}

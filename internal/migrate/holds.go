package migrate

import (
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// holds are what the history and the workload check kept from being tried again.
func (m *migration) holds() (holds []v1alpha1.Hold) {
	lately := true // Nothing has come into force since.
	for _, r := range m.old.History {
		if lately = lately && (rollout.Failed(r) || takenOff(r)); !rollout.Failed(r) && !takenOff(r) {
			continue
		}
		hold := v1alpha1.Hold{Kind: v1alpha1.HoldFailed, Record: m.record(r.Revision, r.Policies).ID, Message: r.Message, ShortTimeout: r.ShortTimeout}
		if r.Unconfirmed {
			hold.Kind = v1alpha1.HoldUnconfirmed
		} else if r.Result == v1alpha1.ResultNotAtFault {
			hold.Kind = v1alpha1.HoldNotAtFault
		}
		if lately && m.carriedTheSpec(r) {
			hold.Changes = append(hold.Changes, decide.OwnChange(&m.Resource.Spec.Settings))
		}
		for _, w := range r.Waves {
			if change, ok := m.stillAsked(w); ok && !m.held(holds, change) {
				hold.Changes = append(hold.Changes, change)
			}
		}
		if lately && len(r.Waves) == 0 || len(hold.Changes) > 0 && (lately || hold.Kind == v1alpha1.HoldFailed) {
			holds = append(holds, hold)
		}
	}
	return append(holds, m.heldBack()...)
}

func (m *migration) held(holds []v1alpha1.Hold, change v1alpha1.Change) bool {
	return slices.ContainsFunc(holds, func(hold v1alpha1.Hold) bool { return slices.Contains(hold.Changes, change) })
}

// carriedTheSpec reports whether a rollout brought the resource's own settings as they now are.
func (m *migration) carriedTheSpec(r v1alpha1.Rollout) bool {
	if len(r.Waves) > 0 {
		return r.CarriesOwnEdit && m.old.ObservedGeneration == m.Resource.Generation
	}
	return m.record(r.Revision, r.Policies).Own != nil && r.Cause != v1alpha1.CausePin ||
		m.old.Revision == r.Revision && m.old.ObservedGeneration == m.Resource.Generation && !m.old.SpecRefused
}

// stillAsked returns the change of a wave that has failed here, if its profile has been neither edited nor retried since.
func (m *migration) stillAsked(w v1alpha1.Wave) (v1alpha1.Change, bool) {
	p := m.Profile(w.Profile)
	if p == nil || len(p.Status.History) == 0 {
		return v1alpha1.Change{}, false
	}
	to := w.Revision
	asked := to == p.Status.Revision && w.Change == fmt.Sprintf("%s.%d", to, p.Status.History[0].Attempt)
	for _, pending := range m.old.Pending {
		if pending.Profile == w.Profile && pending.Change == w.Change {
			to, asked = pending.Revision, true
		}
	}
	return v1alpha1.Change{Profile: w.Profile, Version: wave.ProfileIn(m.Catalog, p).Change(to)}, asked
}

// heldBack has no value to accept, since those have changed. The first check gives it one.
func (m *migration) heldBack() (holds []v1alpha1.Hold) {
	hold := v1alpha1.Hold{Kind: v1alpha1.HoldWouldBreak, Message: "the change is held back, and its workloads are being checked again"}
	impact := ptr.Deref(m.old.Impact, v1alpha1.Impact{})
	if impact.Unknown != "" {
		hold.Kind = v1alpha1.HoldUnknown
	}
	add := func(change v1alpha1.Change) {
		hold.Record, hold.Changes = unknown+"-"+change.Version, []v1alpha1.Change{change}
		holds = append(holds, hold)
	}
	for _, pending := range m.old.Pending {
		if p := m.Profile(pending.Profile); p != nil && pending.Reason == v1alpha1.LagHeldBack {
			add(v1alpha1.Change{Profile: p.Name, Version: wave.ProfileIn(m.Catalog, p).Change(pending.Revision)})
		}
	}
	if impact.HeldBack && m.old.Stuck && m.old.ObservedGeneration == m.Resource.Generation {
		add(decide.OwnChange(&m.Resource.Spec.Settings))
	}
	return holds
}

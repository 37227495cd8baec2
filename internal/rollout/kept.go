package rollout

import "slices"

// awaitOwner says what a rollout waits for, when its controller will replace no more pods by itself.
func (s Subject) awaitOwner(o Observation, ours, others []pod) Observation {
	if s.Replicas.Keeps == nil || o.Health == Failing || len(others) == 0 || s.podsAreMoving(ours, others) {
		return o
	}
	// A broken pod holds up the others. Otherwise the rollout goes on for as long as there is any pod to replace.
	kept := func(p pod) bool { return s.Replicas.Keeps(p.Pod) != "" }
	next := slices.IndexFunc(others, func(p pod) bool { return p.broken() && kept(p) })
	if next < 0 {
		if slices.ContainsFunc(others, func(p pod) bool { return !p.healthy() || !kept(p) }) {
			return o
		}
		next = len(others) - 1
	}
	o.AwaitsOwner = s.Replicas.Keeps(others[next].Pod)
	o.Health, o.Message = Blocked, o.Message+"; "+o.AwaitsOwner
	return o
}

// podsAreMoving reports whether a pod has yet to be made, to become healthy or to go.
func (s Subject) podsAreMoving(ours, others []pod) bool {
	return len(ours)+len(others) < s.Replicas.Count ||
		slices.ContainsFunc(ours, func(p pod) bool { return !p.healthy() }) ||
		slices.ContainsFunc(others, func(p pod) bool { return p.DeletionTimestamp != nil })
}

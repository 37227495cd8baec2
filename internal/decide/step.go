package decide

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// step is where the rollouts of a control plane stand after this decision.
type step struct {
	rollout.Progress
	// Placement is the control plane as it should be. It has none if that must be left untouched.
	Placement
	// Observation is how what is mounted is doing. It says nothing before the first rollout.
	rollout.Observation
	verdict
	// unplaced says why the mounted revision cannot be kept on the control plane.
	unplaced error
	// noWayBack says why a failed revision is not rolled back although the policy asks for that.
	noWayBack error
}

// carryOn keeps the mounted revision on the control plane, and ends or rolls back its rollout. The plan may be nil.
func (s Snapshot) carryOn(plan *Plan, now time.Time) step {
	st := s.verify(s.keepMounted(plan, s.progress(), now), now)
	if other, ok := s.retreatOrReturn(&st, now); ok {
		if next := s.keepMounted(plan, other, now); cmp.Or(next.unplaced, next.Unloadable) == nil {
			return next
		}
	}
	switch left := s.policy().Probation - st.Uptime; {
	case st.State == rollout.InForce && st.InDoubt() && left > 0:
		st.Recheck = rollout.Sooner(st.Recheck, left)
	case st.State == rollout.InForce && st.InDoubt():
		st.Progress = st.Confirm()
	case st.State == rollout.InForce:
		st.Progress = st.Succeed(now)
	case st.State == rollout.Failing && st.InDoubt():
		st.Progress = st.Clear()
	case st.State == rollout.Failing && (st.Underway() || st.Last().Result == v1alpha1.ResultInForce && st.OnProbation(s.policy(), now)):
		st.Progress = st.Fail(st.Observation)
	}
	if !s.policy().Rollback || !st.HasFailed(st.Mounted) {
		return st
	}
	back := s.keepMounted(plan, st.RollBack(now), now)
	if problem := cmp.Or(back.unplaced, back.Unloadable); problem != nil {
		st.noWayBack = fmt.Errorf("revision %s, the last in force, is no way back: %w", back.Mounted, problem)
		return st
	}
	back.answer = st.answer
	return back
}

// retreatOrReturn says where to go from the revision that a rollback has led to, if anywhere. It sets the step's Recheck.
func (s Snapshot) retreatOrReturn(st *step, now time.Time) (rollout.Progress, bool) {
	returned, ok := st.Return(now)
	if !ok || st.State != rollout.InForce {
		return st.Retreat(st.Observation, s.policy(), now)
	}
	st.Recheck = max(st.Recovery(s.policy())-st.Uptime, 0)
	return returned, st.Recheck == 0
}

// urgent reports whether the wanted revision must not wait for anything: the API server cannot start with the one that
// it has, or it is a way back from a failed one, or it is on the control plane already.
func (s Snapshot) urgent(plan *Plan, st step) bool {
	wanted := plan.Revision.ID
	return st.Unloadable != nil || st.HasFailed(st.Mounted) && wanted == st.Ready || s.record().Revision == wanted
}

// awaitsRecovery reports whether the wanted revision, which was not at fault, has to wait for a healthy API server. It sets
// the step's Recheck.
func (s Snapshot) awaitsRecovery(id string, st *step) bool {
	if !st.Cleared(id) || s.retryAsked() || st.Unloadable != nil {
		return false
	}
	left := st.Recovery(s.policy()) - st.Uptime
	if st.State == rollout.InForce && left > 0 {
		st.Recheck = left
	}
	return st.State != rollout.Asleep && (st.State != rollout.InForce || left > 0)
}

// progress starts from the control plane's own record when the status knows nothing of it, as when the resource was
// deleted with Keep and made again, or restored from a backup.
func (s Snapshot) progress() rollout.Progress {
	if s.Resource.Status.ControlPlane != nil {
		return rollout.ProgressOf(&s.Resource.Status)
	}
	record := s.record()
	if record.Resource != s.Resource.Name || s.revision(record.Revision) == nil {
		return rollout.Progress{}
	}
	m, _ := memoOf(s.revision(record.Revision))
	p := rollout.Progress{Mounted: record.Revision, History: m.Failed}
	// It is the way back for the next revision, and not on trial itself, unless its own rollout was cut short.
	if !slices.ContainsFunc(s.Pods, func(pod corev1.Pod) bool {
		return controlplane.Source(&pod.Spec) != revision.Name(record.Resource, record.Revision) && rollout.Healthy(&pod, record.Container)
	}) {
		p.Ready = record.Revision
	}
	return p
}

// keepMounted places on the control plane what the progress says is mounted.
func (s Snapshot) keepMounted(plan *Plan, p rollout.Progress, now time.Time) step {
	mounted := s.revision(p.Mounted)
	switch {
	case p.Mounted == "" && len(p.History) == 0:
		return step{Progress: p}
	case p.Mounted == "":
		own, _ := s.unmount(s.ControlPlane)
		server, _ := s.Server() // The plan reports that error.
		return s.observe(p, Placement{ControlPlane: own, Mount: controlplane.Mount{Container: server.Container}}, now)
	case plan != nil && plan.Revision.ID == p.Mounted:
		return s.observe(p, plan.Placement, now)
	case mounted == nil:
		return step{Progress: p, unplaced: fmt.Errorf("the ConfigMap or Secret %s is gone, and cannot be rendered again from the present settings",
			revision.Name(s.Resource.Name, p.Mounted))}
	}
	placement, err := s.PlaceAgain(*mounted)
	if err != nil {
		return step{Progress: p, unplaced: err}
	}
	return s.observe(p, placement, now)
}

func (s Snapshot) observe(p rollout.Progress, placement Placement, now time.Time) step {
	return step{Progress: p, Placement: placement, Observation: rollout.Observe(s.subject(p, placement, now), now)}
}

func (s Snapshot) subject(p rollout.Progress, placement Placement, now time.Time) rollout.Subject {
	subject := rollout.Subject{
		// Looking at the replicas as they are about to be written saves a second status a moment later.
		Runner: s.ControlPlane.Kind().Runner, Replicas: cmp.Or(placement.ControlPlane.Replicas(), s.Replicas),
		Pods: s.Pods, FatalLines: s.FatalLines, Mount: placement.Mount,
		Attempt: p.Attempt(s.policy()), Probation: p.OnProbation(s.policy(), now), Paused: s.paused(),
	}
	if p.Ready != "" {
		subject.LastGood = revision.Name(s.Resource.Name, p.Ready)
	}
	return subject
}

func (s Snapshot) policy() rollout.Policy {
	policy := rollout.PolicyOf(s.Resource.Spec.Rollout)
	policy.Soaking, _ = s.soak()
	return policy
}

// paused says what keeps the control plane's own controller from acting on it, if anything does.
func (s Snapshot) paused() string {
	if s.ControlPlane == nil || s.ControlPlane.Kind().Paused == nil {
		return ""
	}
	return s.ControlPlane.Kind().Paused(s.ControlPlane.Object())
}

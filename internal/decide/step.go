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
	// Observation is how the mounted revision is doing. It says nothing while none is.
	rollout.Observation
	// unplaced says why the mounted revision cannot be kept on the control plane.
	unplaced error
	// noWayBack says why a failed revision is not rolled back although the policy asks for that.
	noWayBack error
}

// carryOn keeps the mounted revision on the control plane, and ends or rolls back its rollout. The plan may be nil.
func (s Snapshot) carryOn(plan *Plan, now time.Time) step {
	st := s.keepMounted(plan, s.progress(), now)
	switch {
	case st.State == rollout.InForce:
		st.Progress = st.Succeed()
	case st.State == rollout.Failing && st.Underway():
		st.Progress = st.Fail(st.Message)
	}
	if !s.policy().Rollback || !st.HasFailed(st.Mounted) {
		return st
	}
	back := s.keepMounted(plan, st.RollBack(), now)
	if problem := cmp.Or(back.unplaced, back.Unloadable); problem != nil {
		st.noWayBack = fmt.Errorf("revision %s, the last in force, is no way back: %w", back.Mounted, problem)
		return st
	}
	return back
}

// urgent reports whether the wanted revision must not wait for anything: the API server cannot start with the one that
// it has, or it is a way back from a failed one, or it is on the control plane already.
func (s Snapshot) urgent(plan *Plan, st step) bool {
	wanted := plan.Revision.ID
	return st.Unloadable != nil || st.HasFailed(st.Mounted) && wanted == st.Ready || s.record().Revision == wanted
}

// begin starts the rollout of the wanted revision, as part of the waves if it comes from profiles.
func (s Snapshot) begin(plan *Plan, st step, waves []v1alpha1.Wave, now time.Time) step {
	next := s.observe(st.Start(v1alpha1.Rollout{
		Revision: plan.Revision.ID, Waves: waves, CarriesOwnEdit: len(waves) > 0 && st.OwnEditUnproven(),
		AlreadyFailing: s.subject(st.Progress, plan.Placement).AlreadyFailing(),
	}, now), plan.Placement, now)
	if next.State == rollout.InForce {
		next.Progress = next.Succeed()
	}
	return next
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
	// It is the way back for the next revision, and not on trial itself, unless its own rollout was cut short.
	if slices.ContainsFunc(s.Pods, func(p corev1.Pod) bool {
		return controlplane.Source(&p.Spec) != revision.Name(record.Resource, record.Revision) && rollout.Healthy(&p, record.Container)
	}) {
		return rollout.Progress{Mounted: record.Revision}
	}
	return rollout.Progress{Mounted: record.Revision, Ready: record.Revision}
}

// keepMounted places on the control plane what the progress says is mounted.
func (s Snapshot) keepMounted(plan *Plan, p rollout.Progress, now time.Time) step {
	mounted := s.revision(p.Mounted)
	switch {
	case p.Mounted == "" && len(p.History) == 0:
		return step{Progress: p}
	case p.Mounted == "":
		return step{Progress: p, Placement: Placement{ControlPlane: s.Recorded().Unmount()}}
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
	return step{Progress: p, Placement: placement, Observation: rollout.Observe(s.subject(p, placement), now)}
}

func (s Snapshot) subject(p rollout.Progress, placement Placement) rollout.Subject {
	subject := rollout.Subject{
		// Looking at the replicas as they are about to be written saves a second status a moment later.
		Runner: s.ControlPlane.Kind().Runner, Replicas: cmp.Or(placement.ControlPlane.Replicas(), s.Replicas),
		Pods: s.Pods, FatalLines: s.FatalLines, Mount: placement.Mount, Attempt: p.Attempt(s.policy()),
	}
	if p.Ready != "" {
		subject.LastGood = revision.Name(s.Resource.Name, p.Ready)
	}
	return subject
}

func (s Snapshot) policy() rollout.Policy { return rollout.PolicyOf(s.Resource.Spec.Rollout) }

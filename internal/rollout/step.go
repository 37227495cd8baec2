package rollout

import (
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/plan"
)

// Facts is all that the next step depends on.
type Facts struct {
	Resource *v1alpha1.ClusterAdmission
	Workload controlplane.Workload
	// Deployment runs the pods. It is the workload itself, or else Kamaji's, which may not exist yet.
	Deployment *appsv1.Deployment
	Pods       []corev1.Pod
	// Revisions holds, by ID, those that exist in full.
	Revisions map[string]plan.Revision
	// Wanted is nil while the resource is refused.
	Wanted *plan.Plan
	Now    time.Time
	// FatalLine is empty until a step has named a crashed server, and its last words have been read.
	FatalLine string
}

// Step is what to do next, and what to remember of it.
type Step struct {
	Memory
	// Placement is the control plane as it should be. Its workload is nil if that must be left untouched.
	plan.Placement
	// Observation is how the mounted revision is doing. It says nothing while none is.
	Observation
	// Unplaced says why the mounted revision cannot be kept on the control plane.
	Unplaced error
	// NoWayBack says why a failed revision is not rolled back although the policy asks for that.
	NoWayBack error
}

// Continue carries on with the mounted revision: it keeps it on the control plane, and ends or rolls back its rollout.
func Continue(f Facts) Step {
	policy := PolicyOf(f.Resource.Spec.Rollout)
	step := f.hold(f.memory())
	switch {
	case step.State == InForce:
		step.Memory = step.Succeed()
	case step.State == Failing && step.Underway():
		if step.Crashed != nil && f.FatalLine != "" {
			step.Message += ": " + f.FatalLine
		}
		step.Memory = step.Fail(step.Message)
	}
	if !policy.Rollback || !step.HasFailed(step.Mounted) {
		return step
	}

	back := f.hold(step.RollBack())
	if problem := back.problem(); problem != nil {
		step.NoWayBack = fmt.Errorf("revision %s, the last in force, is no way back: %w", back.Mounted, problem)
		return step
	}
	back.Crashed = step.Crashed
	return back
}

// Due reports whether a rollout of the wanted revision should begin after this step.
func (f Facts) Due(s Step) bool {
	return f.Wanted != nil && s.Due(f.Wanted.Revision.ID, f.Retry())
}

// Retry reports whether the user has asked for another attempt since the last.
func (f Facts) Retry() bool {
	asked := f.Resource.Annotations[v1alpha1.RetryAnnotation]
	return asked != "" && asked != f.Resource.Status.HandledRetry
}

// Urgent reports whether the wanted revision must not wait for anything: the API server cannot start with the one that
// it has, or it is a way back from a failed one, or it is on the control plane already.
func (f Facts) Urgent(s Step) bool {
	wanted := f.Wanted.Revision.ID
	record, _ := controlplane.RecordOf(f.Workload.Object())
	return s.Unloadable != nil || s.HasFailed(s.Mounted) && wanted == s.Ready || record.Revision == wanted
}

// ScaledToZero reports whether a control plane's Deployment has no replicas, so that a new revision restarts nothing.
func ScaledToZero(d *appsv1.Deployment) bool {
	return d != nil && d.Spec.Replicas != nil && *d.Spec.Replicas == 0
}

// Begin starts the rollout of the wanted revision, as part of the waves if it comes from profiles.
func Begin(f Facts, s Step, waves []v1alpha1.Wave) Step {
	r := v1alpha1.Rollout{Revision: f.Wanted.Revision.ID, Waves: waves, CarriesOwnEdit: len(waves) > 0 && s.ownEditUnproven()}
	r.AlreadyFailing = f.subject(s.Memory, f.Wanted.Placement).AlreadyFailing()
	next := f.observe(s.Start(r, f.Now), f.Wanted.Placement)
	if next.State == InForce {
		next.Memory = next.Succeed()
	}
	return next
}

// memory starts from the control plane's own record when the status knows nothing of it, as when the resource was
// deleted with Keep and made again, or restored from a backup.
func (f Facts) memory() Memory {
	status := &f.Resource.Status
	if status.ControlPlane != nil {
		return Remember(status)
	}
	record, _ := controlplane.RecordOf(f.Workload.Object())
	if _, exists := f.Revisions[record.Revision]; !exists || record.Resource != f.Resource.Name {
		return Memory{}
	}
	// It is the way back for the next revision, and not on trial itself, unless its own rollout was cut short.
	source := plan.RevisionName(f.Resource.Name, record.Revision)
	if slices.ContainsFunc(f.Pods, func(p corev1.Pod) bool {
		return controlplane.Source(&p.Spec) != source && newPod(&p, record.Container).healthy()
	}) {
		return Memory{Mounted: record.Revision}
	}
	return Memory{Mounted: record.Revision, Ready: record.Revision}
}

// hold keeps on the control plane what the memory says is mounted.
func (f Facts) hold(m Memory) Step {
	if m.Mounted == "" {
		step := Step{Memory: m}
		if len(m.History) > 0 {
			step.Workload = f.Workload.Unmount()
		}
		return step
	}
	if f.Wanted != nil && f.Wanted.Revision.ID == m.Mounted {
		return f.observe(m, f.Wanted.Placement)
	}
	revision, ok := f.Revisions[m.Mounted]
	if !ok {
		return Step{Memory: m, Unplaced: fmt.Errorf("the ConfigMap or Secret %s is gone, and cannot be rendered again from the present settings",
			plan.RevisionName(f.Resource.Name, m.Mounted))}
	}
	last, _ := controlplane.RecordOf(f.Workload.Object())
	placement, err := plan.Hold(f.Resource, f.Workload, revision, last)
	if err != nil {
		return Step{Memory: m, Unplaced: err}
	}
	return f.observe(m, placement)
}

func (s Step) problem() error {
	if s.Unplaced != nil {
		return s.Unplaced
	}
	return s.Unloadable
}

func (f Facts) observe(m Memory, placement plan.Placement) Step {
	return Step{Memory: m, Placement: placement, Observation: Observe(f.subject(m, placement), f.Now)}
}

func (f Facts) subject(m Memory, placement plan.Placement) Subject {
	s := Subject{
		Deployment: f.Deployment, Pods: f.Pods, Mount: placement.Mount,
		Attempt: m.Attempt(PolicyOf(f.Resource.Spec.Rollout)), FatalLine: f.FatalLine,
	}
	if m.Ready != "" {
		s.LastGood = plan.RevisionName(f.Resource.Name, m.Ready)
	}
	// Looking at the Deployment as it is about to be written saves a second status a moment later.
	if written, ok := placement.Workload.Object().(*appsv1.Deployment); ok {
		s.Deployment = written
	}
	return s
}

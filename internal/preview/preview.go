// Package preview says what a change would do, what changes have been made, and what undoing one goes back to. Like
// package decide it works on plain values, and reads no cluster.
package preview

import (
	"fmt"

	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/revision"
)

// Outcome is what would come of a resource, once no wave held it back.
type Outcome struct {
	// Plan is nil if there are problems, or no release to render for.
	Plan *plan.Plan
	// Problems are why the operator would refuse it.
	Problems []string
	// Restarts is set if an API server would restart, and Summary says which, or why none would.
	Restarts bool
	Summary  string
	// Lost warns of the protections that the tenant has now, and would be without.
	Lost []v1alpha1.Warning
}

// Preview says where the operator's decisions about a resource would end.
func Preview(s decide.Snapshot) Outcome {
	const refused = "refused, so no new revision is mounted"
	if taken := s.Unavailable(); taken != nil && s.ControlPlane != nil {
		return Outcome{Problems: []string{taken.Message}, Summary: refused}
	}
	var left string
	if former := decide.Leaves(s.Resource); former != nil {
		if formerRestarts(s) {
			left = fmt.Sprintf("; %s will restart with its own configuration", former)
		}
		s.Resource = new(*s.Resource)
		s.Resource.Status = decide.AfterLeaving(s.Resource.Status)
	}
	p, refusal := s.Plan()
	spec := s.Resource.Spec.ControlPlane
	switch {
	case refusal != nil && refusal.Reason == v1alpha1.ReasonUnknownVersion && s.ControlPlane == nil:
		return Outcome{Summary: spec.String() + " does not exist, so there is no release to render for"}
	case refusal != nil:
		return Outcome{Problems: refusal.Problems(), Summary: refused}
	}
	restarts, summary := effect(s, p)
	return Outcome{Plan: p, Restarts: restarts || left != "", Summary: summary + left, Lost: lostTo(s, p)}
}

// formerRestarts reports whether letting go of the former control plane takes down an API server.
func formerRestarts(s decide.Snapshot) bool {
	if s.Former == nil || decide.KeepsOnDelete(s.Resource, false) || s.RecordOf(s.Former).Resource != s.Resource.Name {
		return false
	}
	own, _ := s.Unmount(s.Former)
	return controlplane.Restarts(s.Former, own) && !asleep(s.Former.Replicas())
}

func asleep(replicas *controlplane.Replicas) bool { return replicas != nil && replicas.Count == 0 }

const stays = "the API server will not restart"

// effect says what a plan does to the control plane that the resource names.
func effect(s decide.Snapshot, p *plan.Plan) (restarts bool, summary string) {
	switch {
	case p.Files.Standalone:
		return false, "only the ConfigMap " + p.Files.Name() + " is kept; the operator restarts nothing"
	case s.ControlPlane == nil:
		return false, s.Resource.Spec.ControlPlane.String() + " does not exist, so nothing restarts"
	}
	id, differs, failure := p.Files.ID, controlplane.Restarts(s.ControlPlane, p.ControlPlane), s.Failure(p)
	if pinned, holds := heldOn(s, p); holds {
		if pinned.Files == s.Resource.Status.MountedRevision {
			return false, fmt.Sprintf("%s while the annotation %s holds it on revision %s", stays, v1alpha1.PinAnnotation, s.Resource.Annotations[v1alpha1.PinAnnotation])
		}
		id, differs, failure = pinned.Files, true, s.Failure(&plan.Plan{Revision: pinned})
	}
	switch {
	case !differs:
		return false, stays
	case s.Resource.Spec.Suspend:
		return false, stays + " while spec.suspend is set"
	case failure != nil:
		return false, fmt.Sprintf("%s: revision %s has failed, and is tried again only when the annotation %s changes", stays, id, v1alpha1.RetryAnnotation)
	case id == s.Resource.Status.MountedRevision && hasGivenUp(s.Resource):
		return false, stays
	case asleep(s.Replicas):
		return false, fmt.Sprintf("the API server (%s) has no replicas, and will wake on revision %s", s.Ref(), id)
	}
	return true, fmt.Sprintf("the API server (%s) will restart, on revision %s", s.Ref(), id)
}

// heldOn returns the revision that a pin gives the tenant in place of the plan's. A pin that is refused keeps what is mounted.
func heldOn(s decide.Snapshot, p *plan.Plan) (_ revision.Revision, holds bool) {
	name, mounted := s.Resource.Annotations[v1alpha1.PinAnnotation], s.Resource.Status.MountedRevision
	if name == "" {
		return revision.Revision{}, false
	}
	pinned, _, _, err := s.CheckPin(name)
	if err != nil {
		ignored := mounted != "" && pinned.Files == mounted // The API server can no longer run it.
		return revision.Revision{Files: mounted}, !ignored
	}
	return pinned, pinned.Name() != p.Revision.Name()
}

// hasGivenUp reports whether the operator leaves the control plane to a writer that keeps taking the revision off.
func hasGivenUp(ca *v1alpha1.ClusterAdmission) bool {
	retry := ca.Annotations[v1alpha1.RetryAnnotation]
	return ca.Status.Conflict != nil && ca.Status.ObservedGeneration == ca.Generation && (retry == "" || retry == ca.Status.HandledRetry)
}

// lostTo compares a plan with the mounted revision or, before a takeover, with the owner's flags.
func lostTo(s decide.Snapshot, p *plan.Plan) []v1alpha1.Warning {
	if p.Files.Standalone {
		return plan.LostProtections(s.Resource.Status.EnabledPlugins, p.EnabledPlugins, p.Revision.Settings)
	}
	enabled := func(files revision.Files) []string {
		enable, disable := files.Contents.Plugins(p.Server)
		return plan.EnabledWith(p.Release, enable, disable)
	}
	return plan.LostProtections(enabled(ptr.Deref(s.Current(), revision.Files{})), enabled(p.Files), p.Revision.Settings)
}

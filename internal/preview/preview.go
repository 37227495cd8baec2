package decide

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/revision"
)

// Outcome is what would come of a resource, once no wave held it back.
type Outcome struct {
	// Plan is nil if there are problems, or no release to render for.
	Plan *Plan
	// Problems are why the operator would refuse it.
	Problems []string
	// Restarts is set if an API server would restart, and Summary says which, or why none would.
	Restarts bool
	Summary  string
	// Lost warns of the protections that the tenant has now, and would be without.
	Lost []v1alpha1.Warning
}

// Preview foresees the operator's decisions, by asking for them.
func Preview(s Snapshot, now time.Time) Outcome {
	const refused = "refused, so no new revision is mounted"
	if taken := s.unavailable(); taken != nil && s.ControlPlane != nil {
		return Outcome{Problems: []string{taken.Message}, Summary: refused}
	}
	plan, refusal := s.Plan()
	spec := s.Resource.Spec.ControlPlane
	switch {
	case refusal != nil && refusal.Reason == v1alpha1.ReasonUnknownVersion && s.ControlPlane == nil:
		return Outcome{Summary: spec.String() + " does not exist, so there is no release to render for"}
	case refusal != nil:
		return Outcome{Problems: refusal.Problems(), Summary: refused}
	}

	lost := s.lostTo(plan)
	s.Resource = s.Resource.DeepCopy()
	s.unheld = true
	var left string
	if former := Leaves(s.Resource); former != nil {
		if restarts(Next(s, now)) && ptr.Deref(s.Former.Replicas(), controlplane.Replicas{Count: 1}).Count > 0 {
			left = fmt.Sprintf("; %s will restart with its own configuration", former)
		}
		s.Resource.Status = afterLeaving(s.Resource.Status)
	}
	written := restarts(Next(s, now)) || s.restartsLater(plan)
	return Outcome{Plan: plan, Restarts: left != "" || written && !s.scaledToZero(), Summary: s.summary(plan, written) + left, Lost: lost}
}

// lostTo compares a plan with the mounted revision or, before a takeover, with the owner's flags.
func (s Snapshot) lostTo(plan *Plan) []v1alpha1.Warning {
	if plan.Revision.Standalone {
		return LostProtections(s.Resource.Status.EnabledPlugins, plan.EnabledPlugins, plan.Settings)
	}
	enabled := func(r revision.Revision) []string {
		enable, disable := r.Contents.Plugins(plan.Server)
		return enabledWith(plan.Release, enable, disable).UnsortedList()
	}
	return LostProtections(enabled(ptr.Deref(s.Current(), revision.Revision{})), enabled(plan.Revision), plan.Settings)
}

// lostToRelease counts the plugins that the owner enables and the settings disable, since that is how a tenant gets ready
// for their removal.
func (s Snapshot) lostToRelease(server controlplane.Server, to release.Release) []v1alpha1.Warning {
	settings, _, _ := profile.Merge(s.profiles().profiles, &s.Resource.Spec, server.Disable)
	running, _ := RunningRelease(server)
	enabled := s.Resource.Status.EnabledPlugins
	removed := slices.DeleteFunc(slices.Concat(enabled, server.Enable, settings.EnablePlugins), func(name string) bool {
		return running.Lacks(name) || !to.Lacks(name)
	})
	return LostProtections(removed, slices.DeleteFunc(slices.Clone(enabled), to.Lacks), settings)
}

func restarts(d Decision) bool {
	return slices.ContainsFunc(d.Writes, func(w Write) bool {
		set, ok := w.(SetControlPlane)
		return ok && controlplane.Restarts(set.From, set.To)
	})
}

func (s Snapshot) summary(plan *Plan, written bool) string {
	const stays = "the API server will not restart"
	id, pinned := plan.Revision.ID, s.Resource.Annotations[v1alpha1.PinAnnotation]
	switch {
	case plan.Revision.Standalone:
		return "only the ConfigMap " + plan.Revision.Name() + " is kept; the operator restarts nothing"
	case s.ControlPlane == nil:
		return s.Resource.Spec.ControlPlane.String() + " does not exist, so nothing restarts"
	case pinned != "" && pinned != plan.Name() && !written:
		return fmt.Sprintf("%s while the annotation %s holds it on revision %s", stays, v1alpha1.PinAnnotation, pinned)
	case written && s.scaledToZero():
		return fmt.Sprintf("the API server (%s) has no replicas, and will wake on revision %s", s.ref(), id)
	case written:
		return fmt.Sprintf("the API server (%s) will restart, on revision %s", s.ref(), id)
	case !controlplane.Restarts(s.ControlPlane, plan.ControlPlane):
		return stays
	case s.Resource.Spec.Suspend:
		return stays + " while spec.suspend is set"
	case s.progress().HasFailed(id):
		return fmt.Sprintf("%s: revision %s has failed, and is tried again only when the annotation %s changes", stays, id, v1alpha1.RetryAnnotation)
	}
	return stays
}

// Upgrade says why a tenant would not run on another release, and which new warnings it would have there.
func Upgrade(s Snapshot, to release.Release) (problems []string, warnings []v1alpha1.Warning) {
	spec, status := s.Resource.Spec, s.Resource.Status
	if spec.ControlPlane != nil && s.ControlPlane == nil {
		warnings = append(warnings, v1alpha1.Warning{Message: spec.ControlPlane.String() + " does not exist, so its own flags were not checked"})
	}
	server, _ := s.Server() // The plan reports that error. It checks this only for the releases that it knows.
	if emulated, err := release.Parse(server.EmulatedVersion); err == nil && release.Newest().Before(to) && !to.Emulates(emulated) {
		problems = append(problems, fmt.Sprintf("spec.controlPlane: it has --emulated-version=%s, which Kubernetes %s cannot emulate; change that flag first", emulated, to))
	}
	warnings = append(warnings, s.lostToRelease(server, to)...)
	s.Release = &to
	plan, refusal := s.Plan()
	if refusal != nil {
		return append(problems, refusal.Problems()...), warnings
	}
	warnings = append(warnings, slices.DeleteFunc(plan.Warnings, func(w v1alpha1.Warning) bool { return slices.Contains(status.Warnings, w) })...)
	if current := s.Current(); current != nil && current.ID != plan.Revision.ID {
		switch err := current.Contents.LoadsOn(plan.Server); {
		case err != nil && (spec.Suspend || status.MountedRevision != status.Revision):
			problems = append(problems, fmt.Sprintf("it is held on revision %s, where %v; get the resource Ready first", current.ID, err))
		case err != nil:
			warnings = append(warnings, v1alpha1.Warning{Message: fmt.Sprintf("in revision %s, %v; new pods fail until the operator has mounted the next", current.ID, err)})
		}
	}
	return problems, warnings
}

package preview

import (
	"fmt"
	"slices"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/release"
)

// Upgrade says why a tenant would not run on another release, and which new warnings it would have there.
func Upgrade(s decide.Snapshot, to release.Release) (problems []string, warnings []v1alpha1.Warning) {
	spec, status := s.Resource.Spec, s.Resource.Status
	if spec.ControlPlane != nil && s.ControlPlane == nil {
		warnings = append(warnings, v1alpha1.Warning{Message: spec.ControlPlane.String() + " does not exist, so its own flags were not checked"})
	}
	server, _ := s.Server() // The plan reports that error. It checks this only for the releases that it knows.
	if emulated, err := release.Parse(server.EmulatedVersion); err == nil && release.Newest().Before(to) && !to.Emulates(emulated) {
		problems = append(problems, fmt.Sprintf("spec.controlPlane: it has --emulated-version=%s, which Kubernetes %s cannot emulate; change that flag first", emulated, to))
	}
	warnings = append(warnings, lostToRelease(s, server, to)...)
	s.Release = &to
	p, refusal := s.Plan()
	if refusal != nil {
		return append(problems, refusal.Problems()...), warnings
	}
	warnings = append(warnings, slices.DeleteFunc(p.Warnings, func(w v1alpha1.Warning) bool { return slices.Contains(status.Warnings, w) })...)
	current := s.Current()
	if current == nil || current.Standalone || current.ID == p.Files.ID {
		return problems, warnings
	}
	switch err := current.Contents.LoadsOn(p.Server); {
	case err != nil && (spec.Suspend || !mountedRenders(s)):
		problems = append(problems, fmt.Sprintf("it is held on revision %s, where %v; get the resource Ready first", current.ID, err))
	case err != nil:
		warnings = append(warnings, v1alpha1.Warning{Message: fmt.Sprintf("in revision %s, %v; new pods fail until the operator has mounted the next", current.ID, err)})
	}
	return problems, warnings
}

// mountedRenders reports whether the operator has a revision for the snapshot's release: the wanted one is mounted, or the
// settings that the tenant is held on can be rendered again.
func mountedRenders(s decide.Snapshot) bool {
	status := &s.Resource.Status
	if status.MountedRevision == status.Revision && !status.Pinned {
		return true
	}
	_, refusal := s.Render(mountedIn(s).Sources, nil)
	return refusal == nil
}

// lostToRelease counts the plugins that the owner enables and the settings disable, since that is how a tenant gets ready
// for their removal.
func lostToRelease(s decide.Snapshot, server controlplane.Server, to release.Release) []v1alpha1.Warning {
	settings := s.Merged(s.Final())
	running, _ := plan.RunningRelease(server)
	enabled := s.Resource.Status.EnabledPlugins
	removed := slices.DeleteFunc(slices.Concat(enabled, server.Enable, settings.EnablePlugins), func(name string) bool {
		return running.Lacks(name) || !to.Lacks(name)
	})
	return plan.LostProtections(removed, slices.DeleteFunc(slices.Clone(enabled), to.Lacks), settings)
}

package migrate

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// restored reports whether a resource with no memory of its own finds files of an earlier format on its control plane.
func restored(s decide.Snapshot) bool {
	files := s.Current()
	remembers := rollout.StateOf(&s.Resource.Status).StartTime != nil || s.Resource.Status.ControlPlane != nil
	if remembers || files == nil || files.Resource != s.Resource.Name {
		return false
	}
	_, today := files.Bookmark()
	return !today
}

// recall gives such a resource the status that format 2 would have given it.
func recall(s *decide.Snapshot, now time.Time) {
	files, ca := s.Current(), s.Resource
	m, known := memoOf(files)
	ca.Status = v1alpha1.ClusterAdmissionStatus{
		Format: formatTwo, ObservedGeneration: ca.Generation, Conditions: ca.Status.Conditions, Tenant: ca.Status.Tenant, HandledRetry: ca.Annotations[v1alpha1.RetryAnnotation],
		Revision: files.ID, Inputs: &v1alpha1.Inputs{Profiles: m.Profiles}, ServedProjectNodeSelector: m.Served,
		TenantTarget: &v1alpha1.TenantTarget{FormerTenantTarget: v1alpha1.FormerTenantTarget{Partial: true}},
	}
	// Files with no memo are the resource's own settings, or else of format 1.
	if own, _ := s.Render(revision.Sources{Own: &ca.Spec.Settings}, nil); !known && !rendersAs(own, files.ID) {
		final, _ := s.Plan()
		for _, name := range s.Final().Profiles {
			given := v1alpha1.MergedProfile{Name: revision.ProfileOf(name)}
			if rendersAs(final, files.ID) {
				given.Revision = name
			}
			ca.Status.Inputs.Profiles = append(ca.Status.Inputs.Profiles, given)
		}
	}
	if files.Standalone {
		return
	}
	entry := v1alpha1.Rollout{Revision: files.ID, Time: *rollout.Stamp(now), Result: v1alpha1.ResultInForce}
	ca.Status.ControlPlane, ca.Status.MountedRevision, ca.Status.ReadyRevision = new(s.Ref()), files.ID, files.ID
	ca.Status.History = append(m.Failed, entry)
	// They are the way back for the next revision, and not on trial themselves, unless their own rollout was cut short.
	hasFailed := len(m.Failed) > 0 && m.Failed[0].Revision == files.ID
	if !hasFailed && slices.ContainsFunc(s.Pods, func(pod corev1.Pod) bool {
		return controlplane.Source(&pod.Spec) != files.Name() && rollout.Healthy(&pod, s.Record().Container)
	}) {
		entry.Result = v1alpha1.ResultProgressing
		for _, given := range ca.Status.Inputs.Profiles { // Nothing says which of them it brought.
			entry.Waves = append(entry.Waves, v1alpha1.Wave{Profile: given.Name, Change: unknown, Revision: revisionOf(given)})
		}
		ca.Status.ReadyRevision, ca.Status.History = "", append([]v1alpha1.Rollout{entry}, m.Failed...)
	}
}

package decide

import (
	"encoding/json"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// memo is kept as JSON on a revision's ConfigMap, so its fields may grow but not change. With it a rollback takes back
// what a wave gave, and a resource that has lost its status goes on where it was.
type memo struct {
	// Profiles are those that the revision was merged from.
	Profiles []v1alpha1.MergedProfile `json:"profiles,omitempty"`
	// Failed are the rollouts that must not be made again unasked.
	Failed []v1alpha1.Rollout `json:"failed,omitempty"`
	// Served is the project node selector that goes with it, which the settings may no longer give.
	Served *v1alpha1.ProjectNodeSelector `json:"served,omitempty"`
}

// memoOf reports false for a revision that has none, or is nil.
func memoOf(r *revision.Revision) (m memo, ok bool) {
	return m, r != nil && json.Unmarshal([]byte(r.Memo), &m) == nil
}

func (m memo) String() string { return string(revision.MustJSON(m)) }

// stillFailed are the newest rollout and the newest of each profile, if they have failed.
func stillFailed(history []v1alpha1.Rollout) (failed []v1alpha1.Rollout) {
	for i, r := range history {
		newest := func(w v1alpha1.Wave) bool {
			return !slices.ContainsFunc(history[:i], func(later v1alpha1.Rollout) bool { return ofProfile(later, w.Profile) })
		}
		if rollout.Failed(r) && (len(failed) == i || wave.Blamed(r) && slices.ContainsFunc(r.Waves, newest)) {
			r.Message, r.Unconfirmed = "the reason went with the resource's status", false
			failed = append(failed, r)
		}
	}
	return failed
}

func sameRevisions(a, b []v1alpha1.MergedProfile) bool {
	return slices.EqualFunc(a, b, func(a, b v1alpha1.MergedProfile) bool {
		return wave.NameOf(a) == wave.NameOf(b) && a.Revision == b.Revision
	})
}

// present is the revision that the API server has been given, going by anything but the status. It may be nil.
func (s Snapshot) present() *revision.Revision {
	if r, ok := s.Revisions[revision.StandaloneName(s.Resource.Name)]; ok && s.Resource.Spec.ControlPlane == nil {
		return &r
	}
	return s.Current()
}

// presentID is that of this resource's revision there, even if its ConfigMap is missing.
func (s Snapshot) presentID() string {
	if r := s.present(); r != nil && r.Standalone {
		return r.ID
	}
	if record := s.record(); record.Resource == s.Resource.Name {
		return record.Revision
	}
	return ""
}

// recalled gives a resource that has lost its status the project node selector that it served.
func (s Snapshot) recalled() Snapshot {
	if s.Resource.Status.Inputs != nil {
		return s
	}
	if m, _ := memoOf(s.present()); m.Served != nil {
		s.Resource = s.Resource.DeepCopy()
		s.Resource.Status.ServedProjectNodeSelector = m.Served
	}
	return s
}

// noteOnRevision keeps the memo of the mounted revision true. Rendered is set if the profiles in the status give that revision.
func (s Snapshot) noteOnRevision(status *v1alpha1.ClusterAdmissionStatus, rendered bool) []Write {
	r := s.revision(status.MountedRevision)
	if s.Resource.Spec.ControlPlane == nil {
		r = s.present()
	}
	if r == nil || status.Inputs == nil || s.Refused.any() {
		return nil
	}
	was, known := memoOf(r)
	m := memo{Profiles: status.Inputs.Profiles, Failed: stillFailed(status.History), Served: status.ServedProjectNodeSelector}
	if known && !rendered {
		m.Profiles = was.Profiles
	}
	sameFailures := slices.EqualFunc(was.Failed, m.Failed, func(a, b v1alpha1.Rollout) bool { return a.Revision == b.Revision && slices.Equal(a.Waves, b.Waves) })
	// A tenant whose own settings give its revision needs none.
	needless := !known && (rendered || m.Served == nil) && len(m.Profiles)+len(m.Failed)+len(status.Pending) == 0
	if needless || known && sameRevisions(was.Profiles, m.Profiles) && sameFailures && equality.Semantic.DeepEqual(was.Served, m.Served) {
		return nil
	}
	return []Write{SetMemo{ConfigMap: r.Name(), Memo: m.String()}}
}

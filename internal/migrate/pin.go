package migrate

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// renamedPin is the pinned rollout's name, if the annotation's value no longer leads to it. A name now also covers node
// selectors and webhooks.
func (m *migration) renamedPin(history rollout.History) string {
	pin := m.Resource.Annotations[v1alpha1.PinAnnotation]
	i := slices.IndexFunc(m.old.History, func(r v1alpha1.Rollout) bool { return strings.TrimSuffix(r.Revision+"."+r.Policies, ".") == pin })
	if named, _ := history.Named(pin); i < 0 || named.Record == history[i].Record {
		return ""
	}
	return history[i].Name()
}

// undone names the sources that a pin has taken back.
func (m *migration) undone() []string {
	i := slices.IndexFunc(m.old.History, func(r v1alpha1.Rollout) bool { return r.Cause != v1alpha1.CausePin })
	if !m.old.Pinned || i <= 0 {
		return nil
	}
	before, pinned, undone := m.record(m.old.History[i]), m.ofFiles(m.mounted), sets.New[string]()
	if pinned.Own == nil {
		undone.Insert("")
	}
	for name := range sets.New(before.Profiles...).SymmetricDifference(sets.New(pinned.Profiles...)) {
		undone.Insert(revision.ProfileOf(name))
	}
	return sets.List(undone)
}

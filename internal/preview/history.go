package preview

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// History is the rollouts of a tenant or the waves of a profile, newest first.
type History struct {
	History []HistoryEntry `json:"history"`
}

// HistoryEntry is one of those.
type HistoryEntry struct {
	Revision string `json:"revision"`
	// Time, Result and Cause are absent for a revision that has no rollout or wave in the history.
	Time    *metav1.Time   `json:"time,omitempty"`
	Result  string         `json:"result,omitempty"`
	Message string         `json:"message,omitempty"`
	Cause   v1alpha1.Cause `json:"cause,omitempty"`
	// Waves are the changes of profiles that a tenant's rollout came from.
	Waves             []v1alpha1.Wave `json:"waves,omitempty"`
	CarriesOwnEdit    bool            `json:"carriesOwnEdit,omitempty"`
	KubernetesVersion string          `json:"kubernetesVersion,omitempty"`
	Manager           string          `json:"manager,omitempty"`
	// Exceptions are those that a tenant's revision had.
	Exceptions []v1alpha1.GrantedException `json:"exceptions,omitempty"`
	// Marks say what the revision is now. Only its newest entry has them.
	Marks []string `json:"marks,omitempty"`
}

// TenantHistory lists a tenant's rollouts.
func TenantHistory(resource *v1alpha1.ClusterAdmission) History {
	status, h := &resource.Status, History{History: []HistoryEntry{}}
	for _, r := range status.History {
		h.History = append(h.History, HistoryEntry{
			Revision: r.Name(), Time: &r.Time, Result: string(r.Result), Message: r.Message, Cause: r.Cause,
			Waves: r.Waves, CarriesOwnEdit: r.CarriesOwnEdit, KubernetesVersion: r.KubernetesVersion, Manager: r.Manager, Exceptions: r.Exceptions,
		})
	}
	h.mark(ofMounted(status).Name(), "mounted")
	// The status does not say what is wanted in the tenant, so the mark goes to the revision's newest rollout that was not a pin.
	wanted := slices.IndexFunc(status.History, func(r v1alpha1.Rollout) bool {
		return r.Revision == status.Revision && (r.Cause != v1alpha1.CausePin || !status.Pinned)
	})
	if wanted >= 0 {
		h.mark(status.History[wanted].Name(), "wanted")
	} else {
		h.mark(status.Revision, "wanted")
	}
	pin := resource.Annotations[v1alpha1.PinAnnotation]
	pinned, _ := rollout.History(status.History).Named(pin)
	h.mark(cmp.Or(pinned.Name(), pin), "pinned")
	return h
}

// ProfileHistory lists a profile's waves, and then its other revisions.
func ProfileHistory(p *v1alpha1.AdmissionProfile, catalog revision.Catalog) History {
	h := History{History: []HistoryEntry{}}
	for _, r := range p.Status.History {
		h.History = append(h.History, HistoryEntry{Revision: r.Revision, Time: &r.Time, Result: string(r.Result), Cause: r.Cause, Manager: r.Manager})
	}
	h.mark(p.Status.Revision, "wanted")
	h.mark(p.Status.StableRevision, "stable")
	h.mark(p.Annotations[v1alpha1.PinAnnotation], "pinned")
	for _, stored := range catalog.RevisionsOf(p.Name) {
		h.entry(stored.Name)
		if stored.Name == catalog.OfSpec(p).Name && stored.Name != p.Status.Revision {
			h.mark(stored.Name, "in the spec")
		}
	}
	return h
}

// entry is the newest of a revision. One that has none gets one at the end.
func (h *History) entry(name string) *HistoryEntry {
	i := slices.IndexFunc(h.History, func(e HistoryEntry) bool { return e.Revision == name })
	if i < 0 {
		i, h.History = len(h.History), append(h.History, HistoryEntry{Revision: name})
	}
	return &h.History[i]
}

func (h *History) mark(name, mark string) {
	if name != "" {
		e := h.entry(name)
		e.Marks = append(e.Marks, mark)
	}
}

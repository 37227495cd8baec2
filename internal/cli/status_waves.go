package cli

import (
	"slices"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/wave"
)

// tenantWaves is where a tenant stands with its profiles' revisions, and what pins it.
type tenantWaves struct {
	// ProfileRevisions are those that it has been given, the one that wins first.
	ProfileRevisions []givenRevision        `json:"profileRevisions,omitempty"`
	Pending          []v1alpha1.PendingWave `json:"pending,omitempty"`
	Pin              string                 `json:"pin,omitempty"`
}

type givenRevision struct {
	Profile  string `json:"profile"`
	Revision string `json:"revision"`
}

func wavesOf(resource *v1alpha1.ClusterAdmission) tenantWaves {
	w := tenantWaves{Pending: resource.Status.Pending, Pin: resource.Annotations[v1alpha1.PinAnnotation]}
	for _, name := range wave.GivenTo(&resource.Status) {
		w.ProfileRevisions = append(w.ProfileRevisions, givenRevision{revision.ProfileOf(name), name})
	}
	return w
}

// profilesIn returns the settings of the profile revisions that a tenant has. The wanted revision may already have those
// that are pending, so they follow, under names that say so.
func (w tenantWaves) profilesIn(catalog revision.Catalog) (profiles []v1alpha1.AdmissionProfile) {
	revisions := slices.Clone(w.ProfileRevisions)
	for _, next := range w.Pending {
		if next.Revision != v1alpha1.NoRevision {
			revisions = append(revisions, givenRevision{next.Profile, next.Revision})
		}
	}
	for i, has := range revisions {
		r := catalog.ProfileRevision(has.Revision)
		if r == nil {
			continue
		}
		p := revision.AsProfile(r)
		if i >= len(w.ProfileRevisions) {
			p.Name += " (pending)"
		}
		profiles = append(profiles, *p)
	}
	return profiles
}

func (w tenantWaves) describeWaves(p *page) {
	var rows [][]string
	for _, has := range w.ProfileRevisions {
		rows = append(rows, []string{has.Profile, has.Revision, orNone("")})
	}
	for _, next := range w.Pending {
		i := slices.IndexFunc(rows, func(row []string) bool { return row[0] == next.Profile })
		if i < 0 {
			i, rows = len(rows), append(rows, []string{next.Profile, orNone(""), ""})
		}
		if next.Revision == v1alpha1.NoRevision {
			next.Revision = "removal"
		}
		rows[i][2] = next.Revision + " (" + string(next.Reason) + ")"
	}
	p.section([]string{"PROFILE", "REVISION", "PENDING"}, rows)
}

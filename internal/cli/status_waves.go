package cli

import (
	"cmp"
	"context"
	"slices"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/snapshot"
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
	for _, has := range wave.GivenTo(&resource.Status) {
		w.ProfileRevisions = append(w.ProfileRevisions, givenRevision{has.Name, cmp.Or(has.Revision, wave.NameOf(has))})
	}
	return w
}

// profilesOf returns the settings of the profile revisions that a tenant has. The wanted revision may already have those
// that are pending, so they follow, under names that say so. It reads by name, so that a tenant with no profiles needs no
// leave to read any.
func (s source) profilesOf(ctx context.Context, w tenantWaves) (profiles []v1alpha1.AdmissionProfile, _ error) {
	revisions := slices.Clone(w.ProfileRevisions)
	for _, next := range w.Pending {
		if next.Revision != v1alpha1.NoRevision {
			revisions = append(revisions, givenRevision{next.Profile, next.Revision})
		}
	}
	for i, has := range revisions {
		r, err := s.profileRevision(ctx, has)
		if err != nil {
			return nil, err
		}
		if r == nil {
			continue
		}
		p := wave.AsProfile(r)
		if i >= len(w.ProfileRevisions) {
			p.Name += " (pending)"
		}
		profiles = append(profiles, *p)
	}
	return profiles, nil
}

// profileRevision asks for the stored one only if the profile's present spec is another.
func (s source) profileRevision(ctx context.Context, has givenRevision) (*v1alpha1.AdmissionProfileRevision, error) {
	present, err := snapshot.Find[v1alpha1.AdmissionProfile](ctx, s, "", has.Profile)
	if err != nil {
		return nil, err
	}
	if present != nil && wave.RevisionOf(present).Name == has.Revision {
		return wave.RevisionOf(present), nil
	}
	return s.storedProfileRevision(ctx, has.Revision)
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

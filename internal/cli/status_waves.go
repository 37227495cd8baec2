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

// profilesAsGiven returns a tenant's profiles with the settings of the revisions that it has. It reads them by name, so
// that a tenant with no profiles needs no leave to read any.
func (s source) profilesAsGiven(ctx context.Context, given []givenRevision) (profiles []v1alpha1.AdmissionProfile, _ error) {
	for _, has := range given {
		present, err := snapshot.Find[v1alpha1.AdmissionProfile](ctx, s, "", has.Profile)
		if err != nil {
			return nil, err
		}
		if present != nil && wave.RevisionOf(present).Name == has.Revision {
			profiles = append(profiles, *present)
			continue
		}
		stored, err := s.storedProfileRevision(ctx, has.Revision)
		if err != nil {
			return nil, err
		}
		if stored != nil {
			profiles = append(profiles, *wave.AsProfile(stored))
		}
	}
	return profiles, nil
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

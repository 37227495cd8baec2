package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/preview"
	"clusteradmission.dev/operator/internal/wave"
)

// diffProfiles covers the given profiles. Tenants are the resources that the input bears on, as it gives them.
func (p planner) diffProfiles(ctx context.Context, tenants []v1alpha1.ClusterAdmission) (diffs []preview.ProfileDiff, err error) {
	if len(p.given) == 0 {
		return nil, nil
	}
	p.namespace = ""
	fleet := wave.Fleet{Catalog: p.Catalog, Namespaces: map[string]map[string]string{}}
	if fleet.Resources, err = p.liveResources(ctx); err != nil { // Any of them may vouch for a vendor's plugin.
		return nil, err
	}
	selectors := p.waveSelectors(p.given)
	sets, err := inParallel(ctx, tenants, func(ctx context.Context, tenant *v1alpha1.ClusterAdmission) (map[string]string, error) {
		return p.namespaceLabels(ctx, tenant, selectors)
	})
	if err != nil {
		return nil, err
	}
	places := map[string]int{}
	for i := range fleet.Resources {
		places[nameOf(&fleet.Resources[i])] = i
	}
	for i, tenant := range tenants {
		fleet.Namespaces[tenant.Namespace] = sets[i]
		if place, exists := places[nameOf(&tenant)]; exists {
			fleet.Resources[place].Spec = tenant.Spec
		} else {
			fleet.Resources = append(fleet.Resources, tenant)
		}
	}
	for i := range p.given {
		diffs = append(diffs, preview.DiffProfile(&p.given[i], p.stored.Profile(p.given[i].Name), fleet, time.Now()))
	}
	return diffs, nil
}

func refusalOf(d preview.ProfileDiff) error {
	if d.Course != preview.CourseRefused {
		return nil
	}
	return errors.New("AdmissionProfile " + d.Name + " is refused:\n" + indent(d.Problems))
}

func describeProfileDiff(p *page, d preview.ProfileDiff) {
	p.line("admissionprofile/%s: %s", d.Name, d.Summary)
	if len(d.Leaving) > 0 {
		p.line("Tenants that lose the profile: %s", firstFew(d.Leaving))
	}
	if len(d.Stages) == 0 {
		return
	}
	rows := [][]string{{"STAGE", "SOAK", "APPROVAL", "WINDOW", "TENANTS"}}
	for _, stage := range d.Stages {
		rows = append(rows, slices.Concat([]string{stage.Name}, policyCells(stage.Stage), []string{firstFew(stage.Tenants)}))
	}
	p.table(rows)
}

// firstFew counts tenants, and names the first.
func firstFew(tenants []string) string {
	const shown = 3
	text := strconv.Itoa(len(tenants))
	if len(tenants) > 0 {
		text += ": " + strings.Join(tenants[:min(len(tenants), shown)], ", ")
	}
	if len(tenants) > shown {
		text += fmt.Sprintf(" and %d more", len(tenants)-shown)
	}
	return text
}

// policyCells are a stage's soak, approval and window.
func policyCells(stage v1alpha1.Stage) []string {
	var soak, window string
	if stage.SoakSeconds > 0 {
		soak = inSeconds(stage.SoakSeconds)
	}
	if w := stage.Window; w != nil {
		window = fmt.Sprintf("%q %s for %s", w.Schedule, cmp.Or(w.TimeZone, "UTC"), inSeconds(w.DurationSeconds))
	}
	return []string{orNone(soak), string(cmp.Or(stage.Approval, v1alpha1.ApprovalAutomatic)), orNone(window)}
}

func inSeconds(n int32) string { return (time.Duration(n) * time.Second).String() }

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

	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/wave"
)

// profileDiff is what applying the input would do to one profile.
type profileDiff struct {
	Name string `json:"name"`
	// Changed is set if it has tenants, and other settings than the cluster's.
	Changed bool `json:"changed"`
	// Pin is the revision that its annotation holds it on, whatever the spec says.
	Pin string `json:"pin,omitempty"`
	waveForecast
	// Stages are absent unless the revision goes through them.
	Stages []stageForecast `json:"stages,omitempty"`
}

type stageForecast struct {
	v1alpha1.Stage
	// Tenants has the namespace and name of each.
	Tenants []string `json:"tenants"`
}

// diffProfiles covers the given profiles. Tenants are the resources that the input bears on.
func (p planner) diffProfiles(ctx context.Context, tenants []v1alpha1.ClusterAdmission) (diffs []profileDiff, err error) {
	if len(p.given) == 0 {
		return nil, nil
	}
	p.namespace = ""
	all, err := p.liveResources(ctx) // Any of them may vouch for a vendor's plugin.
	if err != nil {
		return nil, err
	}
	fleet := wave.Fleet{Catalog: p.Catalog, Resources: slices.Concat(all, tenants)}
	for i := range p.given {
		d := diffProfile(&p.given[i], fleet, time.Now())
		stages, err := p.stagesOf(ctx, &p.given[i], tenants)
		if err != nil {
			return nil, err
		}
		hasTenants := slices.ContainsFunc(stages, func(s stageForecast) bool { return len(s.Tenants) > 0 })
		if d.Changed = hasTenants && p.changes(&p.given[i]); d.Course == courseStages {
			d.Stages = stages
		}
		diffs = append(diffs, d)
	}
	return diffs, nil
}

func (p planner) changes(given *v1alpha1.AdmissionProfile) bool {
	stored := wave.Catalog{Profiles: p.stored}.Profile(given.Name)
	return stored == nil || wave.ProfileDigest(stored) != wave.ProfileDigest(given)
}

func diffProfile(p *v1alpha1.AdmissionProfile, fleet wave.Fleet, now time.Time) profileDiff {
	d := profileDiff{Name: p.Name, waveForecast: forecast(p, fleet, now)}
	ofSpec := wave.RevisionOf(p).Name
	if pin := p.Annotations[v1alpha1.PinAnnotation]; pin == "" || pin == ofSpec || d.Course == courseRefused {
		return d
	}
	d.Pin = d.Revision
	d.Warnings = append(d.Warnings, fmt.Sprintf("the AdmissionProfile %s is pinned to %s, so its spec's revision %s waits for `kubectl admission undo --clear admissionprofile/%[1]s`",
		p.Name, d.Pin, ofSpec))
	if d.Revision == d.LiveRevision {
		d.Summary = fmt.Sprintf("the annotation %s holds it on revision %s", v1alpha1.PinAnnotation, d.Pin)
	}
	// The operator would refuse these settings only once the pin is gone, which is too late to hear of it.
	if errs := profile.Check(p, fleet.Vendors()); len(errs) > 0 {
		d.Course, d.Problems = courseRefused, problemsOf(p, errs)
	}
	return d
}

func problemsOf(p *v1alpha1.AdmissionProfile, errs field.ErrorList) (problems []string) {
	for _, err := range errs {
		problems = append(problems, strings.ReplaceAll(err.Error(), " of AdmissionProfile "+p.Name, ""))
	}
	return problems
}

// stagesOf sorts the tenants that a profile selects into its stages. It leaves out an empty stage that the spec does not name.
func (s source) stagesOf(ctx context.Context, p *v1alpha1.AdmissionProfile, tenants []v1alpha1.ClusterAdmission) ([]stageForecast, error) {
	stages, selectors := wave.StagesOf(p), selectorsOf(*p)
	var forecasts []stageForecast
	for _, stage := range stages.All {
		forecasts = append(forecasts, stageForecast{Stage: stage, Tenants: []string{}})
		selectors = append(selectors, selection{p.Name, stage.NamespaceSelector})
	}
	sets, err := inParallel(ctx, tenants, func(ctx context.Context, tenant *v1alpha1.ClusterAdmission) (map[string]string, error) {
		return s.namespaceLabels(ctx, tenant, selectors)
	})
	if err != nil {
		return nil, err
	}
	for i, set := range sets {
		if stage := &forecasts[stages.Index(set)]; profile.Selects(p, &tenants[i], set) {
			stage.Tenants = append(stage.Tenants, nameOf(&tenants[i]))
		}
	}
	return slices.DeleteFunc(forecasts, func(s stageForecast) bool { return s.NamespaceSelector == nil && len(s.Tenants) == 0 }), nil
}

func (d profileDiff) refusal() error {
	if d.Course != courseRefused {
		return nil
	}
	return errors.New("AdmissionProfile " + d.Name + " is refused:\n" + indent(d.Problems))
}

func (d profileDiff) describe(p *page) {
	p.line("admissionprofile/%s: %s", d.Name, d.Summary)
	if len(d.Stages) == 0 {
		return
	}
	const shown = 3
	rows := [][]string{{"STAGE", "SOAK", "APPROVAL", "WINDOW", "TENANTS"}}
	for _, stage := range d.Stages {
		tenants := strconv.Itoa(len(stage.Tenants))
		if len(stage.Tenants) > 0 {
			tenants += ": " + strings.Join(stage.Tenants[:min(len(stage.Tenants), shown)], ", ")
		}
		if len(stage.Tenants) > shown {
			tenants += fmt.Sprintf(" and %d more", len(stage.Tenants)-shown)
		}
		rows = append(rows, slices.Concat([]string{stage.Name}, policyCells(stage.Stage), []string{tenants}))
	}
	p.table(rows)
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

package cli

import (
	"fmt"
	"strings"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/wave"
)

// waveForecast is how a profile's revision would reach its tenants.
type waveForecast struct {
	// Revision would be wanted, and LiveRevision is now.
	Revision     string `json:"revision,omitempty"`
	LiveRevision string `json:"liveRevision,omitempty"`
	Course       course `json:"course"`
	Summary      string `json:"summary"`
	// Problems are why the operator would refuse the profile.
	Problems []string `json:"problems,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

type course string

const (
	courseStages  course = "Stages"
	courseStable  course = "Stable"
	courseHalted  course = "Halted"
	courseRefused course = "Refused"
)

// forecast asks for the operator's next decision about a profile. The fleet needs no namespaces: with none, no tenant
// counts, and so a wave that begins has ended only if it needs no stages.
func forecast(p *v1alpha1.AdmissionProfile, f wave.Fleet, now time.Time) waveForecast {
	next := wave.Next(p, f, now).Status
	w := waveForecast{Revision: next.Revision, LiveRevision: p.Status.Revision}
	switch begins := next.Revision != p.Status.Revision; {
	case next.SpecRefused && (!begins || next.Revision != p.Annotations[v1alpha1.PinAnnotation]):
		w.Course, w.Summary = courseRefused, "the profile is refused, so its tenants keep what they have"
		w.Problems = strings.Split(condition.Ready(next.Conditions).Message, "\n")
	case next.HaltedBy != "":
		w.Course, w.Summary = courseHalted, fmt.Sprintf("the wave of revision %s stays halted", next.Revision)
		w.Warnings = append(w.Warnings, fmt.Sprintf("the AdmissionProfile %s is halted by %s, so its restarts wait for other settings, a higher maxFailures or the annotation %s",
			p.Name, next.HaltedBy, v1alpha1.RetryAnnotation))
	case begins && next.Wave.EndTime != nil:
		w.Course, w.Summary = courseStable, fmt.Sprintf("revision %s has been stable, so the tenants go back to it with no stages, %d at a time", next.Revision, profile.MaxConcurrent(p))
		return w // No pause holds a way back.
	case !begins && p.Status.Wave.EndTime != nil:
		w.Course, w.Summary = courseStable, fmt.Sprintf("revision %s is stable already, so no stage holds it back", next.Revision)
	case begins:
		w.Course, w.Summary = courseStages, fmt.Sprintf("revision %s has not been stable, so it goes through the stages, %d at a time", next.Revision, profile.MaxConcurrent(p))
	default:
		w.Course, w.Summary = courseStages, fmt.Sprintf("revision %s is on its way through the stages, %d at a time", next.Revision, profile.MaxConcurrent(p))
	}
	if profile.Paused(p) {
		w.Warnings = append(w.Warnings, "the AdmissionProfile "+p.Name+" is paused, so its restarts wait until it no longer is")
	}
	return w
}

package wave

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/rollout"
)

const laggingShown = 20

// status holds nothing that changes with the time alone, so a wave that waits costs no writes.
func (t *tally) status(p *v1alpha1.AdmissionProfile, s *state, errs field.ErrorList, now time.Time) (_ v1alpha1.AdmissionProfileStatus, recheck time.Duration) {
	status := v1alpha1.AdmissionProfileStatus{
		ObservedGeneration: p.Generation, Conditions: slices.Clone(p.Status.Conditions), SpecRefused: len(errs) > 0,
		Change: s.Change, WaveState: s.WaveState, HaltedBy: firstOfTooMany(p, s.Wave.Failed),
		Matched: t.matched, Updated: t.updated, Ready: t.ready, Failed: t.failed, Blocked: t.blocked, NotInForce: int32(len(t.lagging) + len(t.empty)),
	}
	var progress []string
	var present v1alpha1.StageStatus
	for i, stage := range t.stages {
		if stage.NamespaceSelector == nil && stage.matched == 0 {
			continue
		}
		entry := v1alpha1.StageStatus{Name: stage.Name, Matched: stage.matched, Ready: stage.ready, Failed: stage.failed}
		var until time.Time
		if entry.State, until = t.stageState(p, &status, i, now); !until.IsZero() {
			entry.Until, recheck = new(metav1.NewTime(until)), rollout.Sooner(recheck, max(until.Sub(now), 0))
		}
		if stage.Name == s.Stage {
			present = entry
		}
		if stage.Window != nil && stage.busy > 0 {
			recheck = rollout.Sooner(recheck, time.Minute) // It may close.
		}
		status.Stages, progress = append(status.Stages, entry), append(progress, fmt.Sprintf("%s %d/%d", stage.Name, stage.ready, stage.matched))
	}
	status.Progress = strings.Join(progress, ", ")

	status.Lagging = slices.Clone(t.lagging[:min(len(t.lagging), laggingShown)])
	condition.Set(&status.Conditions, p.Generation, t.state(p, &status, present, errs), now)
	return status, recheck
}

func (t *tally) stageState(p *v1alpha1.AdmissionProfile, status *v1alpha1.AdmissionProfileStatus, i int, now time.Time) (_ v1alpha1.StageState, until time.Time) {
	stage := t.stages[i]
	switch opens := closedUntil(stage.Window, now); {
	case status.Wave.EndTime != nil || slices.Contains(status.Wave.Passed, stage.Name):
		return v1alpha1.StagePassed, until
	case stage.Name != status.Stage:
		return v1alpha1.StagePending, until
	case status.HaltedBy != "":
		return v1alpha1.StageHalted, until
	case status.Wave.SoakStartTime != nil && stage.busy == 0:
		return v1alpha1.StageSoaking, soakEnd(stage.Stage, &status.WaveState)
	case profile.Paused(p):
		return v1alpha1.StagePaused, until
	case t.needsApproval(i, status.Wave):
		return v1alpha1.StageAwaitingApproval, until
	case stage.busy > 0 && stage.lacking > 0 && !opens.IsZero():
		return v1alpha1.StageOutsideWindow, opens
	case stage.busy == 0 && stage.ready == 0:
		return v1alpha1.StageUnproven, until
	}
	return v1alpha1.StageProgressing, until
}

func (t *tally) state(p *v1alpha1.AdmissionProfile, status *v1alpha1.AdmissionProfileStatus, stage v1alpha1.StageStatus, errs field.ErrorList) condition.State {
	state := func(reason, format string, args ...any) condition.State {
		return condition.State{Reason: reason, Message: fmt.Sprintf(format, args...)}
	}
	const goOn = "see its status, then correct the profile, raise spec.rollout.maxFailures or change the annotation " + v1alpha1.RetryAnnotation
	back := cmp.Or(status.StableRevision, "what they had before")
	switch pin := p.Annotations[v1alpha1.PinAnnotation]; {
	case len(errs) > 0:
		problems := make([]string, len(errs))
		for i, err := range errs {
			problems[i] = strings.ReplaceAll(err.Error(), " of AdmissionProfile "+p.Name, "")
		}
		return state(v1alpha1.ReasonInvalidSpec, "%s", strings.Join(problems, "\n"))
	case status.Wave.Reverting && t.returning == 0:
		return state(v1alpha1.ReasonReverted, "revision %s failed at %s, and its tenants are back on %s; %s", status.Revision, status.HaltedBy, back, goOn)
	case status.Wave.Reverting:
		return state(v1alpha1.ReasonHalted, "revision %s failed at %s, and its tenants are going back to %s; %s", status.Revision, status.HaltedBy, back, goOn)
	case status.HaltedBy != "":
		return state(v1alpha1.ReasonHalted, "revision %s failed at %s, so no further tenant takes it; %s", status.Revision, status.HaltedBy, goOn)
	case stage.State == v1alpha1.StageSoaking:
		return state(v1alpha1.ReasonSoaking, "stage %s soaks until %s%s", stage.Name, Timestamp(stage.Until.Time), t.recheckNote(stage.Name))
	case stage.State == v1alpha1.StageAwaitingApproval:
		return state(v1alpha1.ReasonAwaitingApproval, "stage %s waits for `kubectl admission approve admissionprofile/%s`", stage.Name, p.Name)
	case stage.State == v1alpha1.StageOutsideWindow:
		return state(v1alpha1.ReasonOutsideWindow, "stage %s waits for its window, which opens at %s", stage.Name, Timestamp(stage.Until.Time))
	case pin == status.Revision && pin != RevisionOf(p).Name:
		return state(v1alpha1.ReasonPinned, "the annotation %s holds it on revision %s, which is %s. Correct the spec, or run `kubectl admission undo --clear admissionprofile/%s`",
			v1alpha1.PinAnnotation, pin, t.whereInForce(), p.Name)
	case status.Wave.AwaitedTenants > 0:
		return state(v1alpha1.ReasonNotInForce, "the wave had %d tenants before its status was lost, and no stage ends until they are back; "+
			"change the annotation %s to go on without them", status.Wave.AwaitedTenants, v1alpha1.RetryAnnotation)
	case status.NotInForce == 0:
		return state(v1alpha1.ReasonInForce, "%s", t.whereInForce())
	case profile.Paused(p):
		return state(v1alpha1.ReasonPaused, "spec.rollout.paused is set, so no further tenant takes this change")
	case stage.State == v1alpha1.StageUnproven:
		return state(v1alpha1.ReasonNotInForce, "no tenant of stage %s has taken revision %s, so the stage proves nothing and the wave waits; %s",
			stage.Name, status.Revision, t.whereInForce())
	}
	return state(v1alpha1.ReasonNotInForce, "%s", t.whereInForce())
}

func (t *tally) recheckNote(stage string) string {
	if slices.ContainsFunc(t.stages, func(s stageTally) bool { return s.Name == stage && s.unchecked > 0 }) {
		return ", and its workloads are then checked once more"
	}
	return ""
}

// whereInForce says nothing of each tenant's state, which changes far more often than who is on the list.
func (t *tally) whereInForce() string {
	var parts, tenants []string
	for _, lagging := range t.lagging {
		tenants = append(tenants, lagging.Tenant)
	}
	if len(tenants) > 0 {
		parts = append(parts, "not in force for "+firstFew(tenants)+" (`kubectl admission status -A` says why)")
	}
	if len(t.empty) > 0 {
		parts = append(parts, "not in force in selected namespaces that have no ClusterAdmission: "+firstFew(t.empty)+" (create one in each)")
	}
	return cmp.Or(strings.Join(parts, "; "), "in force for every selected tenant")
}

func firstFew(names []string) string {
	const shown = 5
	sorted := slices.Sorted(slices.Values(names))
	if len(sorted) <= shown {
		return strings.Join(sorted, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(sorted[:shown], ", "), len(sorted)-shown)
}

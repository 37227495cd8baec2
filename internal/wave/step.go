package wave

import (
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/rollout"
)

const (
	// mostFailures is one more than any profile can tolerate.
	mostFailures = 1001
	// stableAfter is how long after its end a wave can still fail.
	stableAfter = time.Hour
	// withoutProof ends the approval to go on without proof, where the stage's name alone has been used to let it begin.
	withoutProof = "/unproven"
)

// NextWave advances a profile's wave as far as its tenants let it, and says which of them may move.
func NextWave(p Profile, tenants []TenantSummary, now time.Time) (v1alpha1.WaveState, []v1alpha1.Assignment) {
	w := advance(p, tenants, now)
	return w.Status.WaveState, w.Status.Assignments
}

func advance(p Profile, tenants []TenantSummary, now time.Time) *wave {
	p.AdmissionProfile = new(*p.AdmissionProfile)
	p.Status = *p.Status.DeepCopy()
	w := &wave{Profile: p, tenants: tenants, now: now}
	if w.survey(); p.Status.Revision == "" {
		return w
	}
	if w.seen() >= w.Status.Wave.AwaitedTenants {
		w.Status.Wave.AwaitedTenants = 0
	}
	w.noteFailures()
	for moved := true; moved; {
		w.survey()
		before := w.Status.WaveState.DeepCopy()
		w.step()
		moved = !equality.Semantic.DeepEqual(before, &w.Status.WaveState)
	}
	w.Status.Assignments = w.assign()
	return w
}

// step makes one move.
func (w *wave) step() {
	progress, stage := &w.Status.Wave, w.enterStage()
	progress.Proven = progress.Proven || !w.halted() && w.proof()
	proven := progress.Proven || w.waived() || w.Status.Revision == none
	w.noteApprovals(stage)
	if w.Status.HaltedBy != "" && !w.halted() {
		w.halt()
		return
	}

	switch progress.Phase {
	case v1alpha1.WavePhaseProgressing:
		switch {
		case w.stands():
		case stage == nil && (progress.Proven || w.Status.Revision == none):
			w.end()
		case stage == nil: // An approval opens the stages, but only proof makes a revision stable.
		case w.awaitsApprovalToBegin():
			progress.Phase = v1alpha1.WavePhaseAwaitingApproval
		case stage.busy > 0:
		case !proven && w.nobodyLags():
			progress.Phase = v1alpha1.WavePhaseIdle
		case !proven:
			progress.Phase = v1alpha1.WavePhaseUnproven
		case stage.SoakSeconds > 0 && stage.done > 0:
			progress.Phase, progress.SoakStartTime = v1alpha1.WavePhaseSoaking, rollout.Stamp(w.now.Add(time.Second-1))
		default:
			w.pass()
		}

	case v1alpha1.WavePhaseAwaitingApproval:
		if !w.awaitsApprovalToBegin() {
			progress.Phase = v1alpha1.WavePhaseProgressing
		}

	case v1alpha1.WavePhaseUnproven, v1alpha1.WavePhaseIdle:
		if idle := progress.Phase == v1alpha1.WavePhaseIdle; proven || stage.busy > 0 || w.awaitsApprovalToBegin() || idle != w.nobodyLags() {
			progress.Phase = v1alpha1.WavePhaseProgressing
		}

	case v1alpha1.WavePhaseSoaking:
		switch {
		case w.stands() || w.now.Before(w.soakEnd(stage.Stage)) || stage.busy > 0:
		case stage.unverified > 0 && w.now.Before(w.soakEnd(stage.Stage).Add(rollout.LongestSlot)):
		case stage.done > 0 && stage.ready == 0 && !w.proof() && !w.waived():
			// Those that had it in force are down, so the soak has shown nothing.
			progress.Phase, progress.Proven, progress.SoakStartTime = v1alpha1.WavePhaseProgressing, false, nil
		default:
			w.pass()
		}

	case v1alpha1.WavePhaseHalted:
		switch {
		case w.Status.HaltedBy == "" && progress.EndTime != nil:
			progress.Phase = v1alpha1.WavePhaseStable
		case w.Status.HaltedBy == "":
			progress.Phase = v1alpha1.WavePhaseProgressing
		case w.reverts() && w.confirmedFailures() > w.tolerated():
			w.revert()
		}

	case v1alpha1.WavePhaseReverting:
		if w.Status.HaltedBy == "" || !w.reverts() {
			progress.Phase, progress.Abandoned = v1alpha1.WavePhaseProgressing, without(progress.Abandoned, w.Status.Revision)
		}

	case v1alpha1.WavePhaseStable:
	}
}

// enterStage returns the first stage that has not passed, or nil. If the spec has put another there, that begins afresh.
func (w *wave) enterStage() *tally {
	progress := &w.Status.Wave
	i := slices.IndexFunc(w.tallies, func(t tally) bool { return !slices.Contains(progress.Passed, t.Name) })
	var stage *tally
	var name string
	if i >= 0 && progress.EndTime == nil && progress.Phase != v1alpha1.WavePhaseReverting {
		stage, name = &w.tallies[i], w.tallies[i].Name
	}
	if name != w.Status.Stage && progress.EndTime == nil && !w.halted() {
		progress.Phase, progress.SoakStartTime = v1alpha1.WavePhaseProgressing, nil
	}
	w.Status.Stage = name
	return stage
}

// stands reports whether no stage may end, since the spec is wrong or the tenants are not all back from a restore.
func (w *wave) stands() bool { return w.Status.SpecRefused || w.Status.Wave.AwaitedTenants > 0 }

// nobodyLags leaves out a tenant that sleeps with the revision.
func (w *wave) nobodyLags() bool { return !slices.ContainsFunc(w.members, member.lags) }

func (m member) lags() bool { return m.lag != "" && (m.lag != v1alpha1.LagAsleep || m.has != m.wanted) }

func (w *wave) pass() {
	progress := &w.Status.Wave
	progress.Phase, progress.SoakStartTime, progress.Passed = v1alpha1.WavePhaseProgressing, nil, append(progress.Passed, w.Status.Stage)
}

// end makes the revision the stable one.
func (w *wave) end() {
	progress := &w.Status.Wave
	progress.Phase, progress.EndTime, progress.Proven = v1alpha1.WavePhaseStable, rollout.Stamp(w.now), true
	progress.Passed, progress.Approved, progress.Abandoned = nil, nil, nil
	if w.Status.StableRevision = orEmpty(w.Status.Revision); w.Status.Revision == none {
		progress.FallbackRevision = ""
	}
}

func (w *wave) halt() {
	w.Status.Wave.Phase, w.Status.Wave.SoakStartTime = v1alpha1.WavePhaseHalted, nil
}

func (w *wave) reverts() bool {
	return w.Status.Wave.EndTime == nil && policyOf(w.AdmissionProfile).OnFailure == v1alpha1.OnFailureRevert
}

// revert sends the tenants back. If the wave is tried again, it begins at its first stage.
func (w *wave) revert() {
	progress := &w.Status.Wave
	progress.Phase, progress.Proven, progress.Passed = v1alpha1.WavePhaseReverting, false, nil
	progress.Abandoned = newerThan(&w.Status.WaveState, w.common())
}

// noteApprovals finds the approval that the wave waits for, and records the one that has been given.
func (w *wave) noteApprovals(stage *tally) {
	progress := &w.Status.Wave
	given := func(approval string) bool {
		return w.Annotations[v1alpha1.ApproveAnnotation] == Approval(w.Status.Revision, approval)
	}
	// A manual stage may be approved in advance.
	for _, t := range w.tallies {
		if t.Approval == v1alpha1.ApprovalManual && given(t.Name) && progress.EndTime == nil && !slices.Contains(progress.Approved, t.Name) {
			progress.Approved = append(progress.Approved, t.Name)
		}
	}
	switch progress.Awaits = ""; {
	case stage == nil:
	case w.needsApproval(stage) && given(stage.Name):
		progress.Approved = append(progress.Approved, stage.Name)
	case w.needsApproval(stage):
		progress.Awaits = stage.Name
	case progress.Phase != v1alpha1.WavePhaseUnproven || w.waived():
	case given(stage.Name + withoutProof), given(stage.Name) && !slices.Contains(progress.Approved, stage.Name):
		progress.Approved = append(progress.Approved, stage.Name+withoutProof)
	default:
		progress.Awaits = stage.Name + withoutProof
	}
}

// needsApproval is true for a manual stage while there is someone to move in it or after it, and for the first stage of a wave
// that takes the profile from tenants although it is not being deleted.
func (w *wave) needsApproval(stage *tally) bool {
	index := slices.IndexFunc(w.tallies, func(t tally) bool { return t.Name == stage.Name })
	switch {
	case slices.Contains(w.Status.Wave.Approved, stage.Name):
		return false
	case len(w.Status.Wave.Passed) == 0 && w.Status.Revision != none && slices.ContainsFunc(w.members, member.leaves):
		return true
	}
	return stage.Approval == v1alpha1.ApprovalManual && slices.ContainsFunc(w.members, func(m member) bool { return m.stage >= index && m.has != m.wanted })
}

// waived reports whether the wave has been approved to go on without proof.
func (w *wave) waived() bool {
	return slices.ContainsFunc(w.Status.Wave.Approved, func(approval string) bool { return strings.HasSuffix(approval, withoutProof) })
}

func without(names []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name })
}

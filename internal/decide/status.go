package decide

import (
	"slices"

	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// status is what the resource's status should be once the decision's writes are made. It also returns the revision that the
// status calls wanted: the newest settings that were accepted, whether or not they may move.
func (t *tenant) status(o outcome, conflict *v1alpha1.Conflict) (v1alpha1.ClusterAdmissionStatus, candidate) {
	status, mounted := t.Resource.Status.DeepCopy(), t.mounted()
	shown := t.shown(o.wanted)
	t.noteWanted(status, shown, o.pin.holds)
	t.noteRollout(status, o)
	status.Conflict, status.Running, status.Asleep, status.Pinned = conflict, t.Running(), t.asleep(), o.pin.holds
	status.HandledRetry, status.Impact = t.Resource.Annotations[v1alpha1.RetryAnnotation], t.impact(o.wanted, shown)
	if p := t.place(t.state.Mounted); p.ControlPlane != nil && conflict == nil && t.Refused.ControlPlane == nil {
		// The last record stays after a rollback to the owner's configuration, until that has been written.
		if t.state.Mounted != "" || t.ControlPlane.Object().GetAnnotations()[v1alpha1.MountAnnotation] == "" {
			status.MountRecord = p.ControlPlane.Object().GetAnnotations()[v1alpha1.MountAnnotation]
		}
	}

	status.TenantTarget = t.target()
	has := t.inTenant(status.TenantTarget)
	if status.TenantTarget == nil || !has.Partial || has.Project != nil {
		status.ServedProjectNodeSelector, status.PolicyForm = has.Project, t.policyForm(has)
	}
	if status.Pending = o.pending; !mounted.Missing {
		status.Exceptions = mounted.Exceptions
	}
	if !t.isNew() {
		status.Inputs = t.inputs(mounted.Profiles)
		t.noteUnchecked(status)
		status.Inputs.InForce = t.state.Mounted == t.state.Ready && mounted.ID != "" && len(mounted.Lifted) == 0 &&
			o.seen.Health == rollout.InForce && o.seen.InTenant && conflict == nil
	}
	status.Warnings = t.warnings(o, shown, status)
	b := t.mostUrgent(o, status)
	t.setReady(status, b.Kind, b.State)
	return *status, shown
}

func (t *tenant) shown(w wanted) candidate {
	moves := w.ID != t.state.Mounted || t.state.Phase == v1alpha1.PhaseApplying && !t.asleep()
	if t.standalone() || w.pin.holds || moves {
		return w.candidate
	}
	if i := slices.IndexFunc(w.blockers, func(b Blocker) bool { return b.about.plan != nil }); i >= 0 && t.Refused.Revision == nil {
		return w.blockers[i].about
	}
	return w.candidate
}

func (t *tenant) noteWanted(status *v1alpha1.ClusterAdmissionStatus, shown candidate, pinned bool) {
	if p := shown.plan; p != nil {
		status.KubernetesVersion, status.ConfigAPIVersion, status.Profiles = p.Release.String(), p.ConfigAPIVersion, p.Profiles()
		status.Flags, status.EnabledPlugins = p.Mount.Flags(), p.EnabledPlugins
		if !pinned {
			status.Revision, status.ConfigMap = p.Files.ID, p.Files.Name()
		}
	} else if p := t.place(t.state.Mounted); p.Mount.Revision != "" {
		// The owner may have changed the image or the flags since the last settings were accepted.
		status.KubernetesVersion, status.Flags = p.Release.String(), p.Mount.Flags()
		status.EnabledPlugins = plan.EnabledWith(p.Release, p.Mount.Enable, p.Mount.Disable)
	}
}

// noteRollout stores the state, and what people read of it.
func (t *tenant) noteRollout(status *v1alpha1.ClusterAdmissionStatus, o outcome) {
	state := t.state
	mounted, ready := t.mounted(), t.ready()
	// A move to another pool has arrived only with its second rollout.
	if len(mounted.Lifted)+len(ready.Lifted) == 0 {
		state.Arriving = nil
	}
	for _, w := range t.waves(ready, mounted) {
		if !slices.Contains(state.Arriving, w.Profile) {
			state.Arriving = append(slices.Clip(state.Arriving), w.Profile)
		}
	}
	if !o.pin.holds {
		state.Undone = nil
	}
	if state.Phase == v1alpha1.PhaseSettled && !slices.ContainsFunc(state.Holds, func(hold v1alpha1.Hold) bool { return hold.Kind == v1alpha1.HoldUnknown }) {
		state.UnansweredSince = nil
	}
	if state.Phase == v1alpha1.PhaseSettled && len(o.pending) == 0 {
		state.Cause = ""
	}
	status.Rollout, status.SlotExpiryTime, status.DryRun, status.Probation = &state.RolloutState, state.SlotExpiry, state.DryRun, nil
	if t.standalone() {
		status.Rollout.Fallbacks, status.Rollout.ProbationStartTime, status.MountedRevision = nil, nil, ""
		return
	}
	if !t.isNew() {
		status.ControlPlane = new(t.Ref())
	}
	status.MountedRevision, status.ReadyRevision, status.History = mounted.Files, ready.Files, state.History
	if last := len(state.Fallbacks) - 1; last >= 0 {
		status.Probation = &v1alpha1.Probation{
			Revision: ready.Files, StartTime: *state.ProbationStartTime,
			FallbackRevision: revision.FilesOf(state.Fallbacks[0]), ProvenRevision: revision.FilesOf(state.Fallbacks[last]),
		}
	}
}

func (t *tenant) inputs(profiles []string) *v1alpha1.Inputs {
	inputs := &v1alpha1.Inputs{}
	for _, name := range profiles {
		of := revision.ProfileOf(name)
		inputs.Profiles = append(inputs.Profiles, v1alpha1.MergedProfile{Name: of, Revision: name, WorkloadCheck: t.checkOf(of), Unchecked: t.input(of).Unchecked})
	}
	return inputs
}

// input is what the stored status says of a profile, or the zero value.
func (t *tenant) input(profile string) v1alpha1.MergedProfile {
	for _, given := range ptr.Deref(t.Resource.Status.Inputs, v1alpha1.Inputs{}).Profiles {
		if given.Name == profile {
			return given
		}
	}
	return v1alpha1.MergedProfile{}
}

// noteUnchecked says, of each profile whose change is on its way, whether that was checked. The status keeps what was found of
// one change only, so it may have no news.
func (t *tenant) noteUnchecked(status *v1alpha1.ClusterAdmissionStatus) {
	before, mounted := t.revision(rollout.StateOf(&t.Resource.Status).Ready), t.mounted()
	for i, given := range status.Inputs.Profiles {
		if before.Of(given.Name) == given.Revision || mounted.EffectAfter(before) == v1alpha1.EffectNone {
			continue
		}
		found := t.impacts[t.settingsDigest(mounted)]
		if t.checkLevel(candidate{changes: v1alpha1.Hold{Changes: []v1alpha1.Change{{Profile: given.Name}}}}) == v1alpha1.WorkloadCheckNone {
			status.Inputs.Profiles[i].Unchecked = true
		} else if found != nil {
			status.Inputs.Profiles[i].Unchecked = found.Unknown != ""
		}
	}
}

func (t *tenant) setReady(status *v1alpha1.ClusterAdmissionStatus, kind v1alpha1.BlockerKind, ready condition.State) {
	status.Format, status.ObservedGeneration, status.Blocker = StatusFormat, t.Resource.Generation, kind
	status.SpecRefused, status.WriteRefused = kind == v1alpha1.BlockedRefused, kind == v1alpha1.BlockedWrite
	status.Stuck = kind != "" && kind != v1alpha1.BlockedWave || status.Conflict != nil
	status.ScaledToZero = ready.Reason == v1alpha1.ReasonScaledToZero
	condition.Set(&status.Conditions, t.Resource.Generation, ready, t.now)
}

// stand is the decision about a resource whose control plane is not the operator's to touch now. Its rollout stays where it is,
// and gives up its slot.
func (t *tenant) stand(kind v1alpha1.BlockerKind, ready condition.State) Decision {
	status := t.Resource.Status.DeepCopy()
	if status.ObservedGeneration == 0 {
		status.HandledRetry = t.Resource.Annotations[v1alpha1.RetryAnnotation]
	}
	status.SlotExpiryTime, status.Running, status.Conflict = nil, t.Running(), nil
	if status.Inputs != nil {
		status.Inputs.InForce = false
	}
	if !t.Resource.Spec.Suspend && t.Resource.DeletionTimestamp == nil {
		status.Pending, status.Warnings = nil, nil
		for _, o := range t.offers(t.base()) {
			status.Pending = append(status.Pending, v1alpha1.PendingWave{Wave: o.Wave, Reason: v1alpha1.LagRefusedByTenant})
		}
		// With nothing known of the pods, the tenant cluster keeps what it has.
		if target := t.target(); target != nil {
			last := ptr.Deref(status.TenantTarget, v1alpha1.TenantTarget{})
			last.KubeconfigSecretRef, last.Waiting = target.KubeconfigSecretRef, target.Waiting
			status.TenantTarget = &last
		}
	}
	t.setReady(status, kind, ready)
	return Decision{Writes: append(t.asks(nil), SetStatus{*status})}
}

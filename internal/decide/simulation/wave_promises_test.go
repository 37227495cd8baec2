package simulation

import (
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// waveAudit is what the checks of waves remember, apart from the operator.
type waveAudit struct {
	// These are by profile revision: whether it has been stable, in force anywhere, and approved for a stage.
	stable, proven, approved map[string]bool
	// soakBegan is when the present soak did.
	soakBegan time.Time
	// restoring has the tenants' statuses from before a restore that is under way.
	restoring map[*world]v1alpha1.ClusterAdmissionStatus
}

func has(status *v1alpha1.ClusterAdmissionStatus) string {
	if entry := wave.Find(wave.GivenTo(status), "fleet"); entry != nil {
		return wave.NameOf(*entry)
	}
	return ""
}

// countChecked holds each stage that passes against its tenants.
func (p *wavePlay) countChecked(cutShort bool) bool {
	if len(p.Profiles) == 0 {
		return false
	}
	before := p.profile().Status
	changed := p.count(cutShort)
	after := p.profile().Status
	if cutShort {
		p.restart()
	}
	if before.Wave.SoakStartTime == nil || before.Revision != after.Revision {
		p.soakBegan = p.now
	}
	ended := after.Wave.EndTime != nil && !p.stable[after.Revision]
	for _, ring := range rings {
		if passed := before.Revision == after.Revision && slices.Contains(before.Wave.Passed, ring); !passed && (ended || slices.Contains(after.Wave.Passed, ring)) && p.restoring == nil {
			p.checkPassed(ring, after)
		}
	}
	if ended && !p.proven[after.Revision] {
		p.t.Fatalf("a revision is stable only once it has been in force: %s", after.Revision)
	}
	p.stable[after.StableRevision] = true
	return changed
}

func (p *wavePlay) checkPassed(ring string, status v1alpha1.AdmissionProfileStatus) {
	var awake, took int
	for _, w := range p.tenants {
		s := &w.resource.Status
		if w.labels["ring"] != ring || s.Asleep {
			continue
		}
		awake++
		excused := s.Stuck || slices.ContainsFunc(s.Pending, func(pending v1alpha1.PendingWave) bool { return pending.Reason != v1alpha1.LagQueued }) ||
			slices.ContainsFunc(s.History, func(r v1alpha1.Rollout) bool {
				return rollout.Failed(r) && len(r.Waves) > 0 && r.Waves[0].Change == status.Change
			})
		if has(s) == status.Revision && s.ReadyRevision == s.MountedRevision {
			took++
		} else if !excused {
			p.t.Fatalf("stage %s waits for %s: %+v", ring, w.key, s)
		}
	}
	if awake > 0 && took == 0 {
		p.t.Fatalf("stage %s has proved nothing of %s", ring, status.Revision)
	}
	if ring == rings[0] && took > 0 && p.now.Sub(p.soakBegan) < soak {
		p.t.Fatalf("stage %s has soaked for only %s", ring, p.now.Sub(p.soakBegan))
	}
}

func (p *wavePlay) checkWaveWrite(w *world, write decide.Write, seen decide.Snapshot) {
	w.checkWrite(write, seen)
	if set, ok := write.(decide.SetControlPlane); ok && p.restoring != nil && controlplane.Restarts(set.From, set.To) && p.restoring[w].Conflict == nil {
		p.t.Fatalf("a restore restarts no tenant: %s had %+v, and has %+v", w.key, p.restoring[w], w.resource.Status)
	}
	set, ok := write.(decide.SetStatus)
	if !ok || set.Inputs == nil {
		return
	}
	before, status := &w.resource.Status, &set.ClusterAdmissionStatus
	got, last := has(status), rollout.ProgressOf(status).Last()
	p.proven[got] = p.proven[got] || status.Inputs.InForce
	if was, restoring := p.restoring[w]; restoring {
		if got != has(&was) && was.Conflict == nil {
			p.t.Fatalf("a restore spreads no change: %s had %s, and has %s", w.key, has(&was), got)
		}
		return
	}
	mounted := w.configMaps[revision.Name(name, status.MountedRevision)]
	began := last.Result == v1alpha1.ResultProgressing && status.MountedRevision != before.MountedRevision
	if enabled := fleetPlugins(mounted.Contents.Enable); began && !slices.Equal(enabled, plugins(p.ProfileRevision(got))) {
		p.t.Fatalf("a rollout carries only the profile revision that the tenant has: %s has %s, and gets %v", w.key, got, enabled)
	}
	rolledBack := !began && status.MountedRevision != before.MountedRevision && last.Revision != status.MountedRevision
	triedBefore := slices.ContainsFunc(before.History, func(r v1alpha1.Rollout) bool {
		return len(r.Waves) > 0 && r.Waves[0].Revision == got && rollout.Failed(r)
	})
	retried := triedBefore && status.HandledRetry != before.HandledRetry
	if got != has(before) && got != "" && !rolledBack && !retried && !p.stable[got] && !p.profile().Status.Wave.Reverting {
		p.checkTurn(w, got, seen, began)
	}
	if began && len(last.Waves) > 0 && status.SlotExpiryTime != nil && before.SlotExpiryTime == nil && !outlivesNewer(w) {
		p.checkPace(w)
	}
}

// checkTurn holds when a tenant gets a revision that has never been stable.
func (p *wavePlay) checkTurn(w *world, got string, seen decide.Snapshot, restarts bool) {
	profile, ring := p.profile(), w.labels["ring"]
	for _, earlier := range rings[:slices.Index(rings, ring)] {
		if !slices.Contains(profile.Status.Wave.Passed, earlier) {
			p.t.Fatalf("no tenant gets a revision before its stage: %s, of %s, gets %s before %s has passed", w.key, ring, got, earlier)
		}
	}
	var failed, trying int32
	for _, other := range p.tenants {
		s := &other.resource.Status
		i := slices.IndexFunc(s.History, func(r v1alpha1.Rollout) bool { return len(r.Waves) > 0 && r.Waves[0].Change == profile.Status.Change })
		if i >= 0 && rollout.Failed(s.History[i]) && !s.History[i].CarriesOwnEdit {
			failed++
		}
		if has(s) == got && !s.Asleep && s.MountedRevision != s.ReadyRevision && i >= 0 {
			trying++
		}
	}
	switch policy := profile.Spec.Rollout; {
	case policy.Paused:
		p.t.Fatalf("a paused wave moves nobody: %s gets %s", w.key, got)
	case failed > ptr.Deref(policy.MaxFailures, 0):
		p.t.Fatalf("a halted wave moves nobody: %s gets %s after %d failures", w.key, got, failed)
	case seen.Replicas.Count == 0:
		p.t.Fatalf("a sleeping tenant moves last: %s gets %s", w.key, got)
	case ring == rings[1] && !p.approved[wave.Approval(got, ring)] && !slices.Contains(profile.Status.Wave.Passed, ring):
		p.t.Fatalf("a stage waits for its approval: %s gets %s", w.key, got)
	case restarts && !p.proven[got] && trying >= *policy.MaxConcurrent && !outlivesNewer(w):
		p.t.Fatalf("few get a revision that nobody has in force: %s gets %s beside %d", w.key, got, trying)
	}
}

// outlivesNewer reports whether a tenant's image cannot start with what it has, so that it needs no slot.
func outlivesNewer(w *world) bool {
	mounted := w.configMaps[revision.Name(name, w.resource.Status.MountedRevision)]
	return w.template().Containers[0].Image == images[2] && slices.Contains(mounted.Contents.Enable, fleetSettings[3].EnablePlugins[0])
}

func (p *wavePlay) checkPace(w *world) {
	var restarting int32
	for _, other := range p.tenants {
		if s := other.resource.Status; other != w && s.SlotExpiryTime != nil && s.SlotExpiryTime.After(p.now) && len(s.History[0].Waves) > 0 {
			restarting++
		}
	}
	if restarting >= *p.profile().Spec.Rollout.MaxConcurrent {
		p.t.Fatalf("no more restart at once than allowed: %s begins beside %d", w.key, restarting)
	}
}

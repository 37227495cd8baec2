package decide

import (
	"cmp"
	"slices"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// offer is the moves that one rollout would make.
type offer struct {
	makes []wave.Move
	// blocked says why it may not begin now.
	blocked string
	// own is the target without it.
	own target
}

func (o *offer) waveList() (waves []v1alpha1.Wave) {
	for _, m := range o.makes {
		waves = append(waves, m.Wave)
	}
	return waves
}

// goesBack reports whether only the limits on concurrent rollouts apply.
func (o *offer) goesBack() bool {
	return o != nil && !slices.ContainsFunc(o.makes, func(m wave.Move) bool { return !m.Back })
}

func (o *offer) blockedBy() string {
	if o == nil {
		return ""
	}
	return o.blocked
}

// replaces reports whether a rollout was of an earlier wave of one of the offer's profiles.
func (o *offer) replaces(r v1alpha1.Rollout) bool {
	return slices.ContainsFunc(o.makes, func(m wave.Move) bool { return ofProfile(r, m.Profile) && !wave.Carries(r, m.Wave) })
}

func ofProfile(r v1alpha1.Rollout, name string) bool {
	return slices.ContainsFunc(r.Waves, func(w v1alpha1.Wave) bool { return w.Profile == name })
}

func only(moves []wave.Move, keep func(wave.Move) bool) []wave.Move {
	return slices.DeleteFunc(slices.Clone(moves), func(m wave.Move) bool { return !keep(m) })
}

// bestOffer picks what a tenant takes next. If it may take nothing, it picks what is best shown.
func (s Snapshot) bestOffer(own target) target {
	progress := s.progress()
	// A rollout under way ends first, unless it is the one that the move corrects.
	busy := progress.Underway() && !s.scaledToZero()
	open := only(own.moves, func(m wave.Move) bool {
		return m.Held == "" && (!busy || m.Back || ofProfile(progress.Last(), m.Profile))
	})

	own.refused = map[string]v1alpha1.Lag{}
	var possible []target
	for _, moves := range combinations(open, s.retryAsked() || !slices.ContainsFunc(own.moves, func(m wave.Move) bool { return m.Joins })) {
		t, refusal := s.offerOf(own, moves)
		if refusal == nil {
			possible = append(possible, t)
		} else if len(moves) == 1 || moves[0].Leaves() {
			own.aside = cmp.Or(own.aside, t.refusal)
			for _, m := range moves {
				own.refused[m.Profile] = s.whoseFault(m, refusal)
			}
		}
	}
	// A revision that the tenant cannot run may be what has halted the wave, and must go on being shown as that.
	for _, m := range only(own.moves, func(m wave.Move) bool { return m.Held != "" && s.wasPending(m, v1alpha1.LagUnsupported) }) {
		if t, refusal := s.offerOf(own, []wave.Move{m}); refusal != nil {
			own.aside, own.refused[m.Profile] = cmp.Or(own.aside, t.refusal), s.whoseFault(m, refusal)
		}
	}
	// What one profile's window or workload check holds back does not stand in the way of another's change.
	rank := func(t target) int {
		switch {
		case t.blocked != "":
			return 3
		case slices.ContainsFunc(t.makes, s.wasHeldBack):
			return 2
		case !t.goesBack():
			return 1
		}
		return 0
	}
	slices.SortStableFunc(possible, func(a, b target) int { return cmp.Compare(rank(a), rank(b)) })
	switch {
	case len(possible) > 0 && possible[0].blocked == "":
		return possible[0].beside(own)
	case busy || own.plan == nil && !own.incomplete || own.plan != nil && !own.plan.Revision.Standalone && own.plan.Revision.ID != progress.Mounted:
		return own // The tenant's own state matters more than what it waits for.
	}

	held := only(own.moves, func(m wave.Move) bool { return m.Held != "" })
	if failed := only(held, func(m wave.Move) bool { return wave.Carries(progress.Last(), m.Wave) }); len(failed) > 0 {
		held = failed
	} else if own.aside != nil {
		return own
	} else if len(possible) > 0 {
		return possible[0].beside(own)
	}
	if len(held) == 0 {
		return own
	}
	if t, refusal := s.offerOf(own, held); refusal == nil {
		return t.beside(own)
	}
	own.aside = new(state(v1alpha1.ReasonQueued, "the next revision is %s", held[0].Held))
	return own
}

// combinations lists what a rollout could carry. That is one profile's change, but a tenant that goes from one profile to
// another must not be without both, and changes that each need the other go together.
func combinations(open []wave.Move, mayOnlyLeave bool) (all [][]wave.Move) {
	leaves := only(open, wave.Move.Leaves)
	for _, m := range only(open, func(m wave.Move) bool { return !m.Leaves() }) {
		if m.Joins && len(leaves) > 0 {
			all = append(all, append([]wave.Move{m}, leaves...))
		}
		all = append(all, []wave.Move{m})
	}
	if len(leaves) > 0 && mayOnlyLeave {
		all = append(all, leaves)
	}
	if len(open) > max(len(leaves), 1) {
		all = append(all, open)
	}
	return all
}

func (s Snapshot) after(g given, moves []wave.Move) given {
	entries := g.entries
	for _, m := range moves {
		entries = with(entries, m.Profile, m.Revision)
	}
	return s.resolve(entries)
}

func (s Snapshot) offerOf(own target, moves []wave.Move) (target, *Refusal) {
	t, refusal := s.targetOf(s.after(own.given, moves))
	if refusal != nil {
		return t, refusal
	}
	t.offer = &offer{makes: moves}
	restarts := t.mayWrite && !s.scaledToZero() && t.final.Revision.ID != s.progress().Mounted
	for _, m := range moves {
		if t.blocked = cmp.Or(t.blocked, m.Held); restarts {
			t.blocked = cmp.Or(t.blocked, m.Closed)
		}
	}
	return t, nil
}

func (t target) beside(own target) target {
	t.own, t.waves, t.pin = own, own.waves, own.pin
	return t
}

// whoseFault tells a revision that the API server could not run from one that the tenant's settings are at odds with.
func (s Snapshot) whoseFault(m wave.Move, refusal *Refusal) v1alpha1.Lag {
	r := s.catalog().ProfileRevision(m.Revision)
	if r == nil || refusal.of == nil || refusal.LacksSecret() {
		return v1alpha1.LagRefusedByTenant
	}
	var vendors v1alpha1.ClusterAdmissionSpec
	for _, plugin := range refusal.of.Settings.CustomPlugins {
		vendors.CustomPlugins = append(vendors.CustomPlugins, v1alpha1.CustomPlugin{Name: plugin.Name})
	}
	if len(profile.Unsupported(wave.AsProfile(r), &vendors, refusal.of.Server)) > 0 {
		return v1alpha1.LagUnsupported
	}
	return v1alpha1.LagRefusedByTenant
}

func (s Snapshot) wasHeldBack(m wave.Move) bool { return s.wasPending(m, v1alpha1.LagHeldBack) }

func (s Snapshot) wasPending(m wave.Move, reason v1alpha1.Lag) bool {
	return slices.Contains(s.Resource.Status.Pending, v1alpha1.PendingWave{Wave: m.Wave, Reason: reason})
}

// pending says why the tenant has yet to make each move.
func (s Snapshot) pending(t target, c course, stuck bool) (pending []v1alpha1.PendingWave) {
	for _, m := range t.moves {
		offered := t.offer != nil && slices.ContainsFunc(t.makes, func(made wave.Move) bool { return made.Profile == m.Profile })
		reason := v1alpha1.LagQueued
		switch {
		case offered && c.takes && s.refusedWrite() == nil:
			continue
		case m.Failure != "":
			reason = m.Failure
		case !offered && t.refused[m.Profile] != "":
			reason = t.refused[m.Profile]
		case m.Held != "":
		case offered && c.gate.heldBack(), !offered && s.wasHeldBack(m):
			reason = v1alpha1.LagHeldBack
		case s.refusedWrite() != nil, t.offer == nil && stuck && c.queued != "":
			reason = v1alpha1.LagRefusedByTenant
		}
		pending = append(pending, v1alpha1.PendingWave{Wave: m.Wave, Reason: reason})
	}
	return pending
}

// limits are those of every profile that the tenant has or is about to lose, so that the smallest applies.
func limits(t target, r v1alpha1.Rollout) (limits []wave.Limit) {
	if len(r.Waves) == 0 {
		return nil
	}
	profiles := slices.Concat(t.plan.Inputs.Profiles, t.given.entries)
	for i, p := range profiles {
		if wave.Find(profiles[:i], p.Name) == nil {
			limits = append(limits, wave.ProfileLimit(p.Name, p.MaxConcurrent))
		}
	}
	for i := 0; t.offer != nil && i < len(t.makes); i++ {
		if m := t.makes[i]; m.Trial {
			limits = append(limits, wave.TrialLimit(m.Revision, wave.Find(profiles, m.Profile).MaxConcurrent))
		}
	}
	return limits
}

// nextWindow is how soon a window opens that a move waits for, or zero.
func (w waves) nextWindow(now time.Time) (wait time.Duration) {
	for _, m := range w.moves {
		if m.Held == "" && m.Closed != "" {
			wait = rollout.Sooner(wait, m.Opens.Sub(now))
		}
	}
	return wait
}

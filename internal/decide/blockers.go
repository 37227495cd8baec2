package decide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// blocker says why a candidate that is refused or held does not move.
func (t *tenant) blocker(c candidate, profile string) Blocker {
	b := Blocker{profile: profile, about: c}
	switch {
	case c.refusal != nil:
		if b.Kind, b.Reason, b.Message = v1alpha1.BlockedRefused, c.refusal.Reason, c.refusal.Message(); c.refusal.Waits() {
			b.Kind = v1alpha1.BlockedMissing
		}
	case !rollout.IsFailure(*c.hold):
		b.Kind, b.Reason, b.Message = v1alpha1.BlockedHeldBack, string(c.hold.Kind), c.hold.Message
	case c.hold.Kind == v1alpha1.HoldNotAtFault:
		b.Kind, b.State = v1alpha1.BlockedOutage, condition.Statef(v1alpha1.ReasonWaiting, "revision %s was rolled back, but the API server failed without it too, "+
			"so it was not the cause; it is tried again once the server is healthy. The failure was: %s", revision.FilesOf(c.hold.Record), c.hold.Message)
	default:
		b.Kind, b.State = v1alpha1.BlockedFailed, t.failure(*c.hold)
		if found := t.impacts[t.settingsDigest(c.Revision)]; found != nil && len(found.RefusedPods) > 0 {
			b.Message += fmt.Sprintf(". If those refusals are meant, %s and then retry", t.howToAccept(found.Change))
		}
	}
	return b
}

func (t *tenant) failure(hold v1alpha1.Hold) condition.State {
	failed, cause := t.revision(hold.Record).Name(), strings.TrimSuffix(hold.Message, ".")
	if remain := t.health().AwaitsOwner; remain != "" {
		cause += ". Pods that have it remain: " + remain
	}
	switch {
	case hold.Record != t.state.Mounted:
		return condition.Statef(v1alpha1.ReasonRolledBack, "revision %s was rolled back to %s: %s. Change the settings, or try again with `kubectl admission retry -n %s %s`",
			failed, cmp.Or(t.mounted().Name(), "the control plane's own configuration"), cause, t.Resource.Namespace, t.Resource.Name)
	case t.policy().Rollback:
		return condition.Statef(v1alpha1.ReasonRolloutFailed, "revision %s failed: %s. It stays mounted, since revision %s, the last in force, is no way back: %v. "+
			"Change the settings or the image", failed, cause, t.ready().Files, t.place(t.state.Ready).problem())
	}
	return condition.Statef(v1alpha1.ReasonRolloutFailed, "revision %s failed, and stays mounted as spec.rollout.onFailure asks: %s. Change the settings", failed, cause)
}

// report tells a wave how the tenant stands with an offer, and says what blocks that.
func (t *tenant) report(o offer, w wanted) (v1alpha1.PendingWave, []Blocker) {
	c := t.try(with(w.Sources, o))
	if c.refusal != nil { // It may need another profile's change, or the tenant's own.
		together := with(with(w.Sources, w.offers...), o)
		together.Own = &t.Resource.Spec.Settings
		if all := t.try(together); all.refusal == nil {
			c = all
		}
	}
	report := v1alpha1.PendingWave{Wave: o.Wave, Reason: t.lag(o, c)}
	report.Unconfirmed = slices.ContainsFunc(t.state.Holds, func(hold v1alpha1.Hold) bool {
		doubt := hold.Kind == v1alpha1.HoldUnconfirmed || hold.Kind == v1alpha1.HoldFailed && report.Reason == v1alpha1.LagQueued
		return doubt && !hold.ShortTimeout && slices.Contains(hold.Changes, o.change())
	})
	if c.refusal == nil {
		report.Effect = t.effect(c)
	}
	waits := func(why string) []Blocker {
		what := "revision " + c.Files
		if o.leaves() {
			what += ", which is without AdmissionProfile " + o.Profile + ","
		}
		return []Blocker{{v1alpha1.BlockedWave, condition.Statef(v1alpha1.ReasonQueued, "%s is %s", what, why), o.Profile, c}}
	}
	p := t.profile(o.Profile)
	switch awaited := t.closedProfile(w); {
	case t.Refused.write() != nil:
		report.Reason = v1alpha1.LagRefusedByTenant
	case !c.ok():
		return report, []Blocker{t.blocker(c, o.Profile)}
	case w.Of(o.Profile) == o.Revision:
	case o.leaves() && awaited != "":
		report.Reason = v1alpha1.LagStuck
		return report, waits(fmt.Sprintf("waiting for AdmissionProfile %s to reach the tenant, which keeps %s until then", awaited, o.Profile))
	default:
		return report, waits(cmp.Or(p.Gate(t.summary(w.Sources), o.Offer, report.Effect, t.now), waitsForTurn(p)))
	}
	return report, nil
}

func waitsForTurn(p wave.Profile) string {
	return fmt.Sprintf("waiting for its turn: AdmissionProfile %s allows %d at a time, and one until a running API server has taken its settings",
		p.Name, profile.MaxConcurrent(p.AdmissionProfile))
}

// closedProfile names a profile that the tenant is to get and cannot get now, or is empty.
func (t *tenant) closedProfile(w wanted) string {
	name := awaitedProfile(w.Sources, w.offers)
	open := func(o offer) bool {
		return o.Profile == name && t.profile(name).Gate(t.summary(w.Sources), o.Offer, v1alpha1.EffectRestart, t.now) == "" && t.try(with(with(w.Sources, w.offers...), o)).ok()
	}
	if name == "" || slices.ContainsFunc(w.offers, open) {
		return ""
	}
	return name
}

// lag says whose doing it is, if an offer comes to a candidate that is refused or held.
func (t *tenant) lag(o offer, c candidate) v1alpha1.Lag {
	switch {
	case c.ok():
		return v1alpha1.LagQueued
	case c.refusal != nil && c.refusal.Unsupported(t.ProfileRevision(o.Revision)):
		return v1alpha1.LagUnsupported
	case c.refusal != nil, !slices.Contains(c.hold.Changes, o.change()), c.hold.ShortTimeout:
		return v1alpha1.LagRefusedByTenant
	case c.hold.Kind == v1alpha1.HoldNotAtFault:
		return v1alpha1.LagStuck
	case !c.alone():
		return v1alpha1.LagQueued // It has yet to be tried by itself.
	case rollout.IsFailure(*c.hold):
		return v1alpha1.LagFailed
	}
	return v1alpha1.LagHeldBack
}

// alone reports whether a candidate's hold can be put down to one change.
func (c candidate) alone() bool {
	return len(c.hold.Changes) <= 1 || len(c.changes.Changes) <= 1 && revision.FilesOf(c.hold.Record) == c.Files
}

// effect is that of getting from the mounted revision to a candidate's last.
func (t *tenant) effect(c candidate) v1alpha1.Effect {
	if t.firstStart() {
		return v1alpha1.EffectFirstStart
	}
	return c.final.Revision.EffectAfter(t.mounted())
}

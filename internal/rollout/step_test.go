package rollout

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
)

// In these tests the revisions are a, b and c, in the order in which they come. The record "a-2" has the files of "a-1".
const a, b, c, aAgain = "a-1", "b-1", "c-1", "a-2"

// moment is all that Step is given.
type moment struct {
	State
	wanted Revision
	seen   Observed
}

type given func(*moment)

// in begins with a tenant that runs a, past its probation, and wants nothing else.
func in(phase v1alpha1.Phase, mounted string, facts ...given) moment {
	m := moment{wanted: Revision{Record: mounted, Effect: v1alpha1.EffectNone}, seen: Observed{Policy: PolicyOf(nil), InTenant: true}}
	m.Phase, m.Mounted, m.Ready, m.StartTime, m.seen.Health = phase, mounted, a, Stamp(now), InForce
	for _, fact := range facts {
		fact(&m)
	}
	return m
}

func wants(record string, effect v1alpha1.Effect, path Path) given {
	return func(m *moment) {
		m.wanted = Revision{Record: record, Effect: effect, Path: path, Hold: v1alpha1.Hold{Record: record}}
	}
}

func health(h Health) given {
	return func(m *moment) { m.seen.Health, m.seen.Blame.Record = h, m.Mounted }
}

func verdict(v Verdict, kind v1alpha1.HoldKind) given {
	return func(m *moment) {
		m.seen.Check, m.seen.Blame.Record = Check{Verdict: v, Hold: v1alpha1.Hold{Kind: kind}}, m.Mounted
	}
}

func holds(kind v1alpha1.HoldKind, record string) given {
	return func(m *moment) { m.Holds = append(m.Holds, v1alpha1.Hold{Kind: kind, Record: record}) }
}

func slotFor(d time.Duration) given { return func(m *moment) { m.SlotExpiry = Stamp(now.Add(d)) } }

// inForceFor has the mounted revision in force since then, with that way back.
func inForceFor(d time.Duration, before string) given {
	return func(m *moment) {
		m.Ready, m.Fallbacks, m.ProbationStartTime = m.Mounted, []string{before}, Stamp(now.Add(-d))
	}
}

func noSlot(m *moment)        { m.seen.NoSlot = true }
func tenantLags(m *moment)    { m.seen.InTenant = false }
func inDoubt(m *moment)       { m.seen.Unconfirmed = true }
func keepsFailed(m *moment)   { m.seen.Policy.Rollback = false }
func noWayBack(m *moment)     { m.seen.NoWayBack = true }
func firstRevision(m *moment) { m.Ready = "" }
func soaks(m *moment)         { m.seen.Policy.Soaking = true }
func soakIsOver(m *moment)    { m.seen.SoakIsOver = true }
func hasDryRun(m *moment)     { m.DryRun = &v1alpha1.DryRun{AdmittedPods: []byte("web.")} }
func excusedBefore(m *moment) { m.LastExcused = "b" }
func upForAnHour(m *moment)   { m.seen.Uptime = time.Hour }

// run steps until the rollout must wait. It also stops after a mount or a new hold, since what is seen or wanted then changes.
func run(t *testing.T, m moment) string {
	t.Helper()
	var actions []Action
	for range 10 {
		before := revision.MustJSON(m.State)
		next, more := Step(m.State, m.wanted, m.seen, now)
		if !bytes.Equal(before, revision.MustJSON(m.State)) {
			t.Error("Step changed the state that it was given")
		}
		actions = append(actions, more...)
		if bytes.Equal(before, revision.MustJSON(next)) || slices.Contains(more, Mount) || len(next.Holds) > len(m.Holds) {
			return describe(next, actions)
		}
		m.State = next
	}
	return "it never waits"
}

func describe(s State, actions []Action) string {
	words := []string{fmt.Sprintf("%s %s", s.Phase, cmp.Or(s.Mounted, "the owner's"))}
	if s.Ready != s.Mounted {
		words[0] += " after " + cmp.Or(s.Ready, "the owner's")
	}
	if s.HoldsSlot(now) {
		words = append(words, "slot")
	}
	for _, hold := range s.Holds {
		words = append(words, fmt.Sprintf("%s %s", hold.Record, hold.Kind))
	}
	for _, action := range actions {
		words = append(words, map[Action]string{TakeSlot: "TakeSlot", Mount: "Mount"}[action])
	}
	return strings.Join(words, ", ")
}

func TestStep(t *testing.T) {
	const (
		settled, queued, checking = v1alpha1.PhaseSettled, v1alpha1.PhaseQueued, v1alpha1.PhaseChecking
		applying, verifying       = v1alpha1.PhaseApplying, v1alpha1.PhaseVerifying
		rollingBack, confirming   = v1alpha1.PhaseRollingBack, v1alpha1.PhaseConfirming
		restart                   = v1alpha1.EffectRestart
	)
	var (
		wantsB, wantsC, slot            = wants(b, restart, Checked), wants(c, restart, Checked), slotFor(time.Minute)
		unanswered, crashes, starting   = verdict(Pending, ""), health(Failing), health(Progressing)
		failed, unconfirmed, notAtFault = holds(v1alpha1.HoldFailed, b), holds(v1alpha1.HoldUnconfirmed, b), holds(v1alpha1.HoldNotAtFault, b)
		refusesPods                     = verdict(Broken, v1alpha1.HoldUnconfirmed)
	)
	for name, test := range map[string]struct {
		moment
		want string
	}{
		"Settled: nothing is wanted":           {in(settled, a), "Settled a-1"},
		"Settled: another is wanted":           {in(settled, a, wantsB, noSlot), "Queued a-1"},
		"Settled: the same from other sources": {in(settled, a, wants(aAgain, v1alpha1.EffectNone, Checked)), "Settled a-2"},
		"Settled: a crash loop on probation":   {in(settled, b, inForceFor(599*time.Second, a), crashes), "RollingBack b-1 after a-1, b-1 Failed"},
		"Settled: a crash loop after it":       {in(settled, b, inForceFor(600*time.Second, a), crashes), "Settled b-1"},
		"Settled: a crash loop in a long soak": {in(settled, b, inForceFor(time.Hour, a), soaks, crashes), "RollingBack b-1 after a-1, b-1 Failed"},
		"Settled: a soak goes on":              {in(settled, b, inForceFor(time.Hour, a), soaks, hasDryRun, unanswered), "Settled b-1"},
		"Settled: a soak ends":                 {in(settled, b, inForceFor(time.Hour, a), soaks, soakIsOver, hasDryRun, unanswered), "Verifying b-1"},

		"Queued: no slot is free":                  {in(queued, a, wantsB, noSlot), "Queued a-1"},
		"Queued: it gets a slot":                   {in(queued, a, wantsB, unanswered), "Checking a-1, slot, TakeSlot"},
		"Queued: it has a slot":                    {in(queued, a, wantsB, slot, noSlot, unanswered), "Checking a-1, slot"},
		"Queued: its slot has expired":             {in(queued, a, wantsB, slotFor(0), noSlot), "Queued a-1"},
		"Queued: it needs none":                    {in(queued, a, wants(aAgain, v1alpha1.EffectInTenant, Checked), noSlot, unanswered), "Checking a-1"},
		"Queued: it skips the queue and the check": {in(queued, a, wants(b, restart, Urgent), noSlot, unanswered), "Applying b-1 after a-1, slot, Mount"},
		"Queued: it skips only the check":          {in(queued, a, wants(b, restart, Unchecked), noSlot), "Queued a-1"},
		"Queued: it is no longer wanted":           {in(queued, a, slot), "Settled a-1"},
		"Queued: back to the one under way":        {in(queued, b, slot, starting), "Applying b-1 after a-1, slot"},
		"Queued: the one under way crash-loops":    {in(queued, b, wantsC, noSlot, crashes), "RollingBack b-1 after a-1, b-1 Failed"},
		"Queued: the one on probation crash-loops": {in(queued, b, inForceFor(0, a), wantsC, noSlot, crashes), "RollingBack b-1 after a-1, b-1 Failed"},

		"Checking: no answer yet":                    {in(checking, a, wantsB, slot, unanswered), "Checking a-1, slot"},
		"Checking: it is safe":                       {in(checking, a, wantsB, slot), "Applying b-1 after a-1, slot, Mount"},
		"Checking: safe, with no restart":            {in(checking, a, wants(aAgain, v1alpha1.EffectInTenant, Checked)), "Applying a-2 after a-1, Mount"},
		"Checking: it would break something":         {in(checking, a, wantsB, slot, verdict(Broken, v1alpha1.HoldWouldBreak)), "Settled a-1, b-1 WouldBreakWorkloads"},
		"Checking: its slot has expired":             {in(checking, a, wantsB, slotFor(0), noSlot), "Queued a-1"},
		"Checking: it is no longer wanted":           {in(checking, a, slot, unanswered), "Settled a-1"},
		"Checking: a pin comes":                      {in(checking, a, wants(c, restart, Urgent), slot, unanswered), "Applying c-1 after a-1, slot, Mount"},
		"Checking: the one on probation crash-loops": {in(checking, b, inForceFor(0, a), wantsC, slot, unanswered, crashes), "RollingBack b-1 after a-1, b-1 Failed"},

		"Applying: replicas lack it":             {in(applying, b, slot, starting), "Applying b-1 after a-1, slot"},
		"Applying: the tenant lacks it":          {in(applying, b, slot, hasDryRun, tenantLags), "Applying b-1 after a-1, slot"},
		"Applying: and nothing is to be checked": {in(applying, b, slot, tenantLags), "Applying b-1 after a-1"},
		"Applying: all have it":                  {in(applying, b, slot, unanswered), "Verifying b-1 after a-1, slot"},
		"Applying: it times out or crash-loops":  {in(applying, b, slot, crashes), "RollingBack b-1 after a-1, b-1 Failed"},
		"Applying: perhaps for another reason":   {in(applying, b, slot, crashes, inDoubt), "RollingBack b-1 after a-1, b-1 Unconfirmed"},
		"Applying: something else holds it up":   {in(applying, b, slot, health(Blocked)), "Applying b-1 after a-1, slot"},
		"Applying: it has no replicas":           {in(applying, b, slot, health(Asleep)), "Applying b-1 after a-1"},
		"Applying: another is wanted":            {in(applying, b, slot, starting, wantsC, noSlot, unanswered), "Checking b-1 after a-1, slot"},
		"Applying: and is safe":                  {in(applying, b, slot, starting, wantsC, noSlot), "Applying c-1 after a-1, slot, Mount"},

		"Verifying: no answer yet":                {in(verifying, b, slot, unanswered), "Verifying b-1 after a-1, slot"},
		"Verifying: it admits what it did":        {in(verifying, b, slot), "Settled b-1"},
		"Verifying: it does not":                  {in(verifying, b, slot, refusesPods), "RollingBack b-1 after a-1, b-1 Unconfirmed"},
		"Verifying: it crash-loops":               {in(verifying, b, slot, crashes), "RollingBack b-1 after a-1, b-1 Failed"},
		"Verifying: a replica is not ready":       {in(verifying, b, slot, starting), "Applying b-1 after a-1, slot"},
		"Verifying: another is wanted":            {in(verifying, b, slot, hasDryRun, wantsC, noSlot, unanswered), "Checking b-1 after a-1, slot"},
		"Verifying: it refuses pods after a soak": {in(verifying, b, inForceFor(time.Hour, a), soaks, soakIsOver, hasDryRun, refusesPods), "RollingBack b-1 after a-1, b-1 Unconfirmed"},

		"RollingBack: to the one before":           {in(rollingBack, b, unconfirmed, crashes, noSlot), "Confirming a-1, b-1 Unconfirmed, Mount"},
		"RollingBack: to the owner's":              {in(rollingBack, b, firstRevision, unconfirmed, crashes), "Confirming the owner's, b-1 Unconfirmed, Mount"},
		"RollingBack: an old pod has stayed ready": {in(rollingBack, b, failed, crashes), "Settled a-1, b-1 Failed, Mount"},
		"RollingBack: it is to be kept":            {in(rollingBack, b, failed, crashes, keepsFailed), "RollingBack b-1 after a-1, b-1 Failed"},
		"RollingBack: there is no way back":        {in(rollingBack, b, failed, crashes, noWayBack), "RollingBack b-1 after a-1, b-1 Failed"},
		"RollingBack: what is kept comes up":       {in(rollingBack, b, failed, keepsFailed), "Settled b-1"},
		"RollingBack: what is kept is tried again": {in(rollingBack, b, starting, keepsFailed), "Applying b-1 after a-1"},
		"RollingBack: another is wanted":           {in(rollingBack, b, failed, crashes, keepsFailed, wantsC, noSlot), "Queued b-1 after a-1, b-1 Failed"},

		"Confirming: it is starting":                {in(confirming, a, unconfirmed, starting), "Confirming a-1, b-1 Unconfirmed"},
		"Confirming: it becomes ready":              {in(confirming, a, unconfirmed), "Settled a-1, b-1 Failed"},
		"Confirming: its pods have yet to be tried": {in(confirming, a, unconfirmed, hasDryRun, unanswered), "Confirming a-1, b-1 Unconfirmed"},
		"Confirming: it is ready, on probation":     {in(confirming, a, inForceFor(0, ""), unconfirmed), "Confirming a-1, b-1 Unconfirmed"},
		"Confirming: and crash-loops on it":         {in(confirming, a, inForceFor(0, ""), unconfirmed, crashes), "RollingBack a-1 after the owner's, a-1 Failed, b-1 NotAtFault"},
		"Confirming: it fails too":                  {in(confirming, a, unconfirmed, crashes), "Confirming a-1, b-1 NotAtFault"},
		"Confirming: it refuses the pods too":       {in(confirming, a, unconfirmed, hasDryRun, refusesPods), "Settled a-1"},
		"Confirming: the server is healthy again":   {in(confirming, a, notAtFault, wantsB, noSlot), "Queued a-1"},
		"Confirming: for the second time":           {in(confirming, a, notAtFault, excusedBefore), "Confirming a-1, b-1 NotAtFault"},
		"Confirming: and stays so":                  {in(confirming, a, notAtFault, excusedBefore, upForAnHour), "Settled a-1"},
		"Confirming: another is wanted":             {in(confirming, a, unconfirmed, starting, wantsC, noSlot), "Queued a-1, b-1 Unconfirmed"},
	} {
		t.Run(name, func(t *testing.T) {
			if have := run(t, test.moment); have != test.want {
				t.Errorf("\nwant %s\nhave %s", test.want, have)
			}
		})
	}
}

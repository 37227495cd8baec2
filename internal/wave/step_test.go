package wave

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
)

// In these tests the profile fleet moves from the revision before to the revision after. It has two stages: canary, for the
// tenants whose names begin with c, and the rest.
const before, after = "fleet-before", "fleet-after"

var now = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

// moment is all that NextWave is given.
type moment struct {
	*v1alpha1.AdmissionProfile
	revisions []v1alpha1.AdmissionProfileRevision
	tenants   []TenantSummary
}

type given func(*moment)

func in(phase v1alpha1.WavePhase, facts ...given) moment {
	m := moment{AdmissionProfile: &v1alpha1.AdmissionProfile{ObjectMeta: metav1.ObjectMeta{Name: "fleet", Annotations: map[string]string{}}}}
	m.Spec = v1alpha1.AdmissionProfileSpec{NamespaceSelector: &metav1.LabelSelector{}, Rollout: &v1alpha1.WavePolicy{
		MaxConcurrent: new(int32(2)), Stages: []v1alpha1.Stage{{Name: "canary", NamespaceSelector: canaries()}},
	}}
	for i, name := range []string{before, after} {
		m.revisions = append(m.revisions, v1alpha1.AdmissionProfileRevision{
			ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.AdmissionProfileRevisionSpec{Profile: m.Name, Priority: int32(i)},
			Scope: &v1alpha1.ProfileScope{NamespaceSelector: &metav1.LabelSelector{}},
		})
	}
	m.Status.WaveState = v1alpha1.WaveState{
		Revision: after, StableRevision: before, Stage: "canary", Wave: v1alpha1.WaveProgress{Phase: phase, FallbackRevision: before},
		History: []v1alpha1.ProfileRollout{{Revision: after}, {Revision: before, Result: v1alpha1.WaveStable}},
	}
	for _, fact := range facts {
		fact(&m)
	}
	return m
}

func canaries() *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{"initial": "c"}}
}

func (m moment) profile() Profile {
	return ProfileIn(revision.Catalog{Profiles: []v1alpha1.AdmissionProfile{*m.AdmissionProfile}, ProfileRevisions: m.revisions}, m.AdmissionProfile)
}

// A trait is how a tenant differs from one that runs the revision before.
type trait func(*moment, *TenantSummary)

func tenants(names string, traits ...trait) given {
	return func(m *moment) {
		for name := range strings.FieldsSeq(names) {
			t := TenantSummary{
				Name: name, Namespace: name, Labels: map[string]string{"initial": name[:1]},
				Given: revision.Sources{Profiles: []string{before}}, Ran: []string{before}, InForce: true, Seen: true,
			}
			for _, apply := range traits {
				apply(m, &t)
			}
			m.tenants = append(m.tenants, t)
		}
	}
}

func runsIt(_ *moment, t *TenantSummary) {
	t.Given.Profiles, t.Proved.Profiles, t.Ran = []string{after}, []string{after}, []string{after, before}
}
func isNew(_ *moment, t *TenantSummary)      { t.Given.Profiles, t.Ran = nil, nil }
func down(_ *moment, t *TenantSummary)       { t.InForce = false }
func asleep(_ *moment, t *TenantSummary)     { t.Asleep, t.InForce = true, false }
func fragile(_ *moment, t *TenantSummary)    { t.Fragile = true }
func pinned(_ *moment, t *TenantSummary)     { t.Out = v1alpha1.LagPinned }
func unverified(_ *moment, t *TenantSummary) { t.Unverified = true }
func inDoubt(_ *moment, t *TenantSummary)    { t.Pending[0].Unconfirmed = true }
func onTheList(m *moment, t *TenantSummary) {
	m.Status.Wave.Failed = append(m.Status.Wave.Failed, t.Name)
}

// restartsUntil has the tenant on its way to the revision, with a slot that expires then.
func restartsUntil(d time.Duration) trait {
	return func(_ *moment, t *TenantSummary) {
		t.Given.Profiles, t.Arriving, t.InForce, t.SlotExpiry, t.Deadline = []string{after}, []string{"fleet"}, false, now.Add(d), now.Add(d)
	}
}

func reports(name string, lag v1alpha1.Lag, effect v1alpha1.Effect) trait {
	return func(m *moment, t *TenantSummary) {
		t.Pending = append(t.Pending, v1alpha1.PendingWave{Wave: v1alpha1.Wave{Profile: m.Name, Change: m.profile().Change(name), Revision: name}, Reason: lag, Effect: effect})
	}
}

func assignedAgo(d time.Duration) trait {
	return func(m *moment, t *TenantSummary) {
		m.Status.Assignments = append(m.Status.Assignments, v1alpha1.Assignment{Tenant: t.Name, Revision: after, Time: metav1.NewTime(now.Add(-d))})
	}
}

func proven(m *moment)       { m.Status.Wave.Proven = true }
func paused(m *moment)       { m.Spec.Rollout.Paused = true }
func reverts(m *moment)      { m.Spec.Rollout.OnFailure = v1alpha1.OnFailureRevert }
func toleratesOne(m *moment) { m.Spec.Rollout.MaxFailures = new(int32(1)) }
func manual(m *moment)       { m.Spec.Rollout.Stages[0].Approval = v1alpha1.ApprovalManual }
func soaksAnHour(m *moment)  { m.Spec.Rollout.Stages[0].SoakSeconds = 3600 }
func closed(m *moment) {
	m.Spec.Rollout.Stages[0].Window = &v1alpha1.Window{Schedule: "0 22 * * *", DurationSeconds: 3600}
}
func narrows(m *moment)   { m.revisions[1].Scope.NamespaceSelector = canaries() }
func deleted(m *moment)   { m.Status.Revision, m.DeletionTimestamp = none, new(metav1.NewTime(now)) }
func abandoned(m *moment) { m.Status.Stage, m.Status.Wave.Abandoned = "", []string{after} }
func firstWave(m *moment) {
	m.Status.StableRevision, m.Status.Wave.FallbackRevision, m.Status.History = "", "", m.Status.History[:1]
}

func approved(approval string) given {
	return func(m *moment) { m.Annotations[v1alpha1.ApproveAnnotation] = Approval(after, approval) }
}

func soakedFor(d time.Duration) given {
	return func(m *moment) {
		soaksAnHour(m)
		m.Status.Wave.Proven, m.Status.Wave.SoakStartTime = true, new(metav1.NewTime(now.Add(-d)))
	}
}

func endedAgo(d time.Duration) given {
	return func(m *moment) {
		m.Status.StableRevision, m.Status.Stage, m.Status.Wave.Proven, m.Status.Wave.EndTime = after, "", true, new(metav1.NewTime(now.Add(-d)))
	}
}

// describe gives the phase, the stage, the stable revision if that is no longer the one before, and the assignments.
func describe(s v1alpha1.WaveState, assignments []v1alpha1.Assignment) string {
	words := []string{strings.TrimSpace(fmt.Sprint(s.Wave.Phase, " ", s.Stage))}
	if s.StableRevision == after {
		words = append(words, "stable")
	}
	for _, a := range assignments {
		words = append(words, a.Tenant+" gets "+strings.TrimPrefix(a.Revision, "fleet-"))
	}
	return strings.Join(words, ", ")
}

func TestNextWave(t *testing.T) {
	const (
		progressing, awaiting, soaking = v1alpha1.WavePhaseProgressing, v1alpha1.WavePhaseAwaitingApproval, v1alpha1.WavePhaseSoaking
		unproven, idle, stable         = v1alpha1.WavePhaseUnproven, v1alpha1.WavePhaseIdle, v1alpha1.WavePhaseStable
		halted, reverting              = v1alpha1.WavePhaseHalted, v1alpha1.WavePhaseReverting
		restart, queued                = v1alpha1.EffectRestart, v1alpha1.LagQueued
	)
	var (
		failed, notAtFault, heldBack = reports(after, v1alpha1.LagFailed, restart), reports(after, v1alpha1.LagStuck, restart), reports(after, v1alpha1.LagHeldBack, restart)
		restarting, overdue          = restartsUntil(time.Minute), restartsUntil(0)
		created, createdForWave      = reports(before, queued, v1alpha1.EffectFirstStart), reports(after, queued, v1alpha1.EffectFirstStart)
		done, rest                   = tenants("c1", runsIt), tenants("r1")
	)
	for name, test := range map[string]struct {
		moment
		want string
	}{
		"Progressing: one at a time until there is proof":   {in(progressing, tenants("c1 c2 r1")), "Progressing canary, c1 gets after"},
		"Progressing: first one whose restart is no outage": {in(progressing, tenants("c1", fragile), tenants("c2")), "Progressing canary, c2 gets after"},
		"Progressing: an assignment stands":                 {in(progressing, tenants("c1"), tenants("c2", assignedAgo(time.Minute))), "Progressing canary, c2 gets after"},
		"Progressing: the first is restarting":              {in(progressing, tenants("c1", restarting), tenants("c2")), "Progressing canary"},
		"Progressing: and is overdue":                       {in(progressing, tenants("c1", overdue), tenants("c2 c3")), "Progressing canary, c2 gets after"},
		"Progressing: at most maxConcurrent with no proof":  {in(progressing, tenants("c1 c2", overdue), tenants("c3")), "Unproven canary"},
		"Progressing: with proof":                           {in(progressing, done, tenants("c2 c3 c4 r1")), "Progressing canary, c2 gets after, c3 gets after"},
		"Progressing: a restart takes a place":              {in(progressing, done, tenants("c2", restarting), tenants("c3 c4")), "Progressing canary, c3 gets after"},
		"Progressing: no restart takes none":                {in(progressing, done, tenants("c2 c3 c4", reports(after, queued, v1alpha1.EffectInTenant))), "Progressing canary, c2 gets after, c3 gets after, c4 gets after"},
		"Progressing: paused":                               {in(progressing, paused, tenants("c1")), "Progressing canary"},
		"Progressing: outside its window":                   {in(progressing, closed, tenants("c1")), "Progressing canary"},
		"Progressing: the next stage":                       {in(progressing, done, rest), "Progressing rest, r1 gets after"},
		"Progressing: past one that cannot move":            {in(progressing, done, tenants("c2", heldBack), tenants("c3", pinned), tenants("c4", asleep), rest), "Progressing rest, r1 gets after"},
		"Progressing: past one that is overdue":             {in(progressing, done, tenants("c2", overdue), rest), "Progressing rest, r1 gets after"},
		"Progressing: past one that never begins":           {in(progressing, done, tenants("c2", assignedAgo(time.Hour)), tenants("r1")), "Progressing rest, c2 gets after, r1 gets after"},
		"Progressing: the last stage ends":                  {in(progressing, tenants("c1 r1", runsIt)), "Stable, stable"},
		"Progressing: a manual stage":                       {in(progressing, manual, tenants("c1")), "AwaitingApproval canary"},
		"Progressing: approved in advance":                  {in(progressing, manual, approved("canary"), tenants("c1")), "Progressing canary, c1 gets after"},
		"Progressing: the selector drops a tenant":          {in(progressing, narrows, tenants("c1 r1")), "AwaitingApproval canary"},
		"Progressing: a soak waits for the last tenant":     {in(progressing, soaksAnHour, done, tenants("c2", restarting), rest), "Progressing canary"},
		"Progressing: and then begins":                      {in(progressing, soaksAnHour, done, rest), "Soaking canary"},
		"Progressing: nobody can give proof":                {in(progressing, tenants("c1", heldBack), rest), "Unproven canary"},
		"Progressing: the first stage is empty":             {in(progressing, rest), "Unproven canary"},
		"Progressing: nobody to move":                       {in(progressing), "Idle canary"},
		"Progressing: a failure":                            {in(progressing, tenants("c1", failed), tenants("c2")), "Halted canary"},
		"Progressing: one that is in doubt":                 {in(progressing, reverts, done, tenants("c2", failed, inDoubt)), "Halted canary"},
		"Progressing: a failure withdraws assignments":      {in(progressing, proven, tenants("c1", failed), tenants("c2", assignedAgo(0))), "Halted canary"},
		"Progressing: a failure that is tolerated":          {in(progressing, toleratesOne, tenants("c1", failed), tenants("c2")), "Progressing canary, c2 gets after"},
		"Progressing: a deletion needs no proof":            {in(progressing, deleted, tenants("c1 c2 c3 r1")), "Progressing canary, c1 gets none, c2 gets none"},
		"Progressing: and ends":                             {in(progressing, deleted, tenants("c1 r1", isNew)), "Stable"},

		"a newcomer gets the stable revision":   {in(progressing, tenants("c1", restarting), tenants("r1", isNew)), "Progressing canary, r1 gets before"},
		"and keeps to the pause":                {in(progressing, paused, tenants("c1", restarting), tenants("r1", isNew)), "Progressing canary"},
		"unless it is being created":            {in(progressing, paused, tenants("c1", restarting), tenants("r1", isNew, created)), "Progressing canary, r1 gets before"},
		"with no stable one it waits its stage": {in(progressing, firstWave, tenants("c1", restarting), tenants("r1", isNew)), "Progressing canary"},
		"or joins at once as it is created":     {in(progressing, firstWave, tenants("c1", restarting), tenants("r1", isNew, createdForWave)), "Progressing canary, r1 gets after"},
		"unless the wave has halted":            {in(halted, firstWave, tenants("c1", isNew, failed), tenants("r1", isNew, createdForWave)), "Halted canary"},

		"AwaitingApproval: none is given":             {in(awaiting, manual, tenants("c1")), "AwaitingApproval canary"},
		"AwaitingApproval: that of another stage":     {in(awaiting, manual, approved("rest"), tenants("c1")), "AwaitingApproval canary"},
		"AwaitingApproval: it is given":               {in(awaiting, manual, approved("canary"), tenants("c1")), "Progressing canary, c1 gets after"},
		"AwaitingApproval: which is not for no proof": {in(awaiting, manual, approved("canary"), tenants("c1", heldBack), rest), "Unproven canary"},
		"AwaitingApproval: it is no longer needed":    {in(awaiting, tenants("c1")), "Progressing canary, c1 gets after"},
		"AwaitingApproval: for dropping a tenant":     {in(awaiting, narrows, approved("canary"), done, rest), "Progressing rest, r1 gets none"},

		"Unproven: it stays":                    {in(unproven, tenants("c1", heldBack), rest), "Unproven canary"},
		"Unproven: a tenant can try":            {in(unproven, tenants("c1"), rest), "Progressing canary, c1 gets after"},
		"Unproven: there is proof":              {in(unproven, done, rest), "Progressing rest, r1 gets after"},
		"Unproven: one that sleeps is no proof": {in(unproven, tenants("c1", runsIt, asleep), rest), "Unproven canary"},
		"Unproven: it is approved":              {in(unproven, approved("canary"), tenants("c1", heldBack), tenants("r1 r2")), "Progressing rest, r1 gets after"},
		"Unproven: the tenants have gone":       {in(unproven), "Idle canary"},
		"Unproven: a failure":                   {in(unproven, tenants("c1", failed), rest), "Halted canary"},

		"Idle: it stays, and is not stable": {in(idle), "Idle canary"},
		"Idle: a tenant comes":              {in(idle, tenants("c1")), "Progressing canary, c1 gets after"},
		"Idle: to a later stage":            {in(idle, rest), "Unproven canary"},
		"Idle: one has started with it":     {in(idle, tenants("r1", runsIt)), "Stable, stable"},

		"Soaking: it goes on":                  {in(soaking, soakedFor(time.Hour-time.Second), done, rest), "Soaking canary"},
		"Soaking: it ends":                     {in(soaking, soakedFor(time.Hour), done, rest), "Progressing rest, r1 gets after"},
		"Soaking: workloads are to be checked": {in(soaking, soakedFor(time.Hour), tenants("c1", runsIt, unverified), rest), "Soaking canary"},
		"Soaking: but not for ever":            {in(soaking, soakedFor(2*time.Hour), tenants("c1", runsIt, unverified), rest), "Progressing rest, r1 gets after"},
		"Soaking: every tenant is down":        {in(soaking, soakedFor(time.Hour), tenants("c1", runsIt, down), rest), "Unproven canary"},
		"Soaking: a failure":                   {in(soaking, soakedFor(time.Minute), done, tenants("c2", failed), rest), "Halted canary"},

		"Halted: it stays":                        {in(halted, tenants("c1", failed, onTheList), tenants("c2")), "Halted canary"},
		"Halted: the tenant has been deleted":     {in(halted, func(m *moment) { m.Status.Wave.Failed = []string{"c1"} }, tenants("c2")), "Halted canary"},
		"Halted: it was not at fault":             {in(halted, tenants("c1", notAtFault, onTheList), tenants("c2")), "Progressing canary, c2 gets after"},
		"Halted: but another was":                 {in(halted, tenants("c1", notAtFault, onTheList), tenants("c2", failed, onTheList), tenants("c3")), "Halted canary"},
		"Halted: that tenant tries again":         {in(halted, tenants("c1", onTheList), tenants("c2")), "Halted canary, c1 gets after"},
		"Halted: and runs it after all":           {in(halted, tenants("c1", runsIt, onTheList), tenants("c2")), "Progressing canary, c2 gets after"},
		"Halted: more are tolerated":              {in(halted, toleratesOne, tenants("c1", failed, onTheList), tenants("c2")), "Progressing canary, c2 gets after"},
		"Halted: Revert waits while in doubt":     {in(halted, reverts, done, tenants("c2", failed, inDoubt, onTheList)), "Halted canary"},
		"Halted: and then begins":                 {in(halted, reverts, done, tenants("c2", failed, onTheList)), "Reverting, c1 gets before"},
		"Halted: after its end, and not at fault": {in(halted, endedAgo(2*time.Hour), done, tenants("c2", notAtFault, onTheList)), "Stable, stable"},

		"Reverting: it waits for no stage, window or pause": {
			in(reverting, abandoned, reverts, paused, closed, tenants("c1", failed, onTheList), tenants("c2 r1 r2", runsIt)), "Reverting, c2 gets before, r1 gets before",
		},
		"Reverting: it halts on a failure": {
			in(reverting, abandoned, reverts, tenants("c1", failed, onTheList), tenants("c2", runsIt, reports(before, v1alpha1.LagFailed, restart)), tenants("c3", runsIt)), "Reverting",
		},
		"Reverting: all are back":               {in(reverting, abandoned, reverts, tenants("c1", onTheList), rest), "Reverting"},
		"Reverting: the failures are forgotten": {in(reverting, abandoned, reverts, tenants("c1 c2 r1")), "Progressing canary, c1 gets after"},
		"Reverting: it is no longer asked for":  {in(reverting, abandoned, tenants("c1", failed, onTheList), tenants("c2", runsIt)), "Halted canary"},

		"Stable: it stays":                  {in(stable, endedAgo(time.Minute), tenants("c1 r1", runsIt)), "Stable, stable"},
		"Stable: one that lagged moves":     {in(stable, endedAgo(time.Minute), done, rest), "Stable, stable, r1 gets after"},
		"Stable: one that sleeps moves now": {in(stable, endedAgo(time.Minute), done, tenants("r1", asleep)), "Stable, stable, r1 gets after"},
		"Stable: a late failure":            {in(stable, endedAgo(2*time.Hour), reverts, done, tenants("r1", failed), tenants("r2")), "Halted, stable"},
		"Stable: a failure on probation":    {in(stable, endedAgo(time.Minute), done, tenants("r1", failed, func(_ *moment, t *TenantSummary) { t.Ran = []string{after} })), "Halted canary"},
	} {
		t.Run(name, func(t *testing.T) {
			stored := test.DeepCopy()
			state, assignments := NextWave(test.profile(), test.tenants, now)
			if have := describe(state, assignments); have != test.want {
				t.Errorf("\nwant %s\nhave %s", test.want, have)
			}
			if diff := cmp.Diff(stored, test.AdmissionProfile); diff != "" {
				t.Errorf("deciding changed the profile:\n%s", diff)
			}
			test.Status.WaveState, test.Status.Assignments = state, assignments
			stateAgain, again := NextWave(test.profile(), test.tenants, now)
			if diff := cmp.Diff(state, stateAgain) + cmp.Diff(assignments, again); diff != "" {
				t.Errorf("the next decision writes the status again:\n%s", diff)
			}
		})
	}
}

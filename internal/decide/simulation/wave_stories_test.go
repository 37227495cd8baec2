package simulation

import (
	"strings"
	"testing"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
)

const (
	first, second, third, pulls = "NamespaceExists", "DenyServiceExternalIPs", "OwnerReferencesPermissionEnforcement", "AlwaysPullImages"

	enforcesFirst  = "enforced: {enablePlugins: [" + first + "]}"
	enforcesSecond = "enforced: {enablePlugins: [" + second + "]}"
	enforcesThird  = "enforced: {enablePlugins: [" + third + "]}"
	ownPulls       = "enablePlugins: [" + pulls + "]"
	ownFatal       = "customPlugins: [{name: " + fatalPlugin + "}]"
	ownLate        = "customPlugins: [{name: " + latePlugin + "}]"
	enforcesFatal  = "enforced: {" + ownFatal + "}"
	enforcesLate   = "enforced: {" + ownLate + "}"
	goodPool       = "projectNodeSelector: {default: {pool: good}}"
	badPool        = "projectNodeSelector: {default: {pool: bad}}"
	connected      = "tenant: {kubeconfigSecretRef: {name: admin}}"

	ringA, ringB = "namespaceSelector: {matchLabels: {ring: a}}", "namespaceSelector: {matchLabels: {ring: b}}"
	canary       = "stages: [{name: canary, " + ringA + ", soakSeconds: 3600}]"
	thenManual   = "stages: [{name: canary, " + ringA + ", soakSeconds: 3600}, {name: prod, " + ringB + ", approval: Manual}]"
)

func rolloutOf(fields ...string) string { return "rollout: {" + strings.Join(fields, ", ") + "}" }

var minutesThenHours = []time.Duration{time.Minute, time.Minute, time.Minute, time.Minute, time.Hour, time.Hour, time.Hour}

func TestRenamingAProfileLeavesNoTenantWithoutIt(t *testing.T) {
	s, _ := newStory(t, "a", "b")
	s.stable("old", enforcesFirst)
	s.apply("new", enforcesFirst, rolloutOf(thenManual))
	s.remove("old")
	s.expect("InForce "+first, "Queued "+first)
	s.expectNoRestart()
}

func TestARelabelledTenantKeepsItsProfileUntilItMayHaveTheNext(t *testing.T) {
	s, w := newStory(t, "a", "b")
	s.stable("staging", ringA, enforcesFirst)
	s.stable("prod", ringB, enforcesSecond)
	s.apply("prod", ringB, enforcesSecond, rolloutOf(`stages: [{name: all, namespaceSelector: {}, window: {schedule: "0 22 * * *", durationSeconds: 60}}]`))
	w[0].labels = w[1].labels
	s.expect("Queued "+first, "InForce "+second)
}

func TestACorrectionDoesNotStopTheWayBack(t *testing.T) {
	s, _ := newStory(t, "a", "b", "b", "b")
	good, slowly := s.stable("fleet", enforcesFirst), rolloutOf("maxConcurrent: 1", thenManual)
	s.stable("fleet", enforcesSecond)
	s.apply("fleet", enforcesSecond, slowly)
	s.pin("fleet", good)
	s.round()
	s.apply("fleet", enforcesThird, slowly)
	s.pin("fleet", "")
	s.expect("InForce "+third, "Queued "+first, "Queued "+first, "Queued "+first)
}

func TestAnOwnEditThatCrashesLateDoesNotEndAWave(t *testing.T) {
	for _, onFailure := range []string{"Halt", "Revert"} {
		s, w := newStory(t, "a", "a", "b")
		s.stable("fleet", enforcesFirst)
		w[0].own(ownLate)
		s.run()
		s.apply("fleet", enforcesSecond, rolloutOf("onFailure: "+onFailure, canary))
		s.pass(minutesThenHours...)
		s.expect("RolledBack "+first, "InForce "+second, "InForce "+second)
	}
}

func TestAProfileThatCrashesLateDoesNotEndAnothersWave(t *testing.T) {
	s, _ := newStory(t, "a", "b")
	s.apply("trial", ringA, enforcesLate, rolloutOf(canary))
	s.run()
	s.apply("good", enforcesSecond, rolloutOf(canary))
	s.pass(minutesThenHours...)
	s.expect("Queued "+second, "InForce "+second)
	s.expectProfile("trial", v1alpha1.ReasonHalted)
	s.expectProfile("good", v1alpha1.ReasonInForce)
}

func TestATenantThatNeededNoRestartDoesNotEndTheTrial(t *testing.T) {
	s, w := newStory(t, "a", "a", "a")
	w[0].own("enablePlugins: [" + second + "]")
	s.settle()
	s.pending[w[1]], s.pending[w[2]] = true, true
	s.apply("fleet", enforcesSecond, rolloutOf("maxConcurrent: 1"))
	s.pass(time.Hour, time.Hour)
	s.expect("InForce "+second, "RollingOut "+second, "Queued")
}

func TestASuspendedTenantGivesUpTheTrial(t *testing.T) {
	s, w := newStory(t, "a", "a")
	s.pending[w[0]] = true
	s.apply("fleet", enforcesSecond, rolloutOf("maxConcurrent: 1"))
	s.run()
	w[0].edit(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.Suspend = true })
	s.pass(time.Hour)
	s.expect("Suspended "+second, "InForce "+second)
}

func TestARetryTakesNoPausedChange(t *testing.T) {
	s, w := newStory(t, "a", "a")
	s.stable("fleet", enforcesFirst)
	w[0].own(ownFatal)
	s.settle()
	s.apply("fleet", enforcesSecond, rolloutOf(canary))
	s.run()
	s.apply("fleet", enforcesSecond, rolloutOf("paused: true", canary))
	w[0].own(ownPulls)
	w[0].retry()
	s.expect("Queued "+pulls+" "+first, "InForce "+second)
}

func TestAProfileMadeAgainFromItsManifestStaysHalted(t *testing.T) {
	s, _ := newStory(t, "a", "a")
	s.stable("fleet", enforcesFirst)
	s.stable("fleet", enforcesFatal, rolloutOf("paused: true"))
	s.stable("fleet", enforcesFirst)
	s.stable("fleet", enforcesFatal, rolloutOf("maxConcurrent: 1"))
	s.Profiles = nil
	s.restart()
	s.run()
	s.apply("fleet", enforcesFatal, rolloutOf("maxConcurrent: 1"))
	s.expect("RolledBack "+first, "Queued "+first)
	s.expectProfile("fleet", v1alpha1.ReasonHalted)
	s.expectNoRestart()
}

func TestARestoreKeepsTheNodeSelectorOfAPinnedOrFailedTenant(t *testing.T) {
	s, w := newStory(t, "a", "a")
	w[0].own(connected)
	w[1].own(connected)
	s.stable("fleet", "enforced: {"+goodPool+"}")
	w[0].own(ownPulls)
	w[1].own(ownFatal)
	s.settle()
	w[0].undo()
	s.settle()
	s.loseStatuses()
	s.expect("Pinned pool=good", "RolledBack pool=good")
	s.expectNoRestart()
}

func TestAPinThatEndsTakesNoPausedChange(t *testing.T) {
	s, w := newStory(t, "a")
	w[0].own(connected)
	s.stable("fleet", "enforced: {"+goodPool+"}")
	s.apply("fleet", "enforced: {"+badPool+"}", rolloutOf("paused: true"))
	w[0].own(ownPulls)
	s.run()
	w[0].undo()
	s.expect("Pinned pool=good")
	w[0].own()
	s.expect("Queued pool=good")
}

func TestUndoingTheLossOfAProfileHoldsNoEditBack(t *testing.T) {
	s, w := newStory(t, "a")
	s.stable("fleet", enforcesFirst)
	s.remove("fleet")
	s.settle()
	w[0].undo()
	s.expect("Pinned " + first)
	w[0].pinTo("")
	w[0].own(ownPulls)
	s.expect("InForce " + pulls)
}

func TestAPinToBeforeAProfileLetsGoIntoIt(t *testing.T) {
	s, w := newStory(t, "a")
	before := w[0].resource.Status.MountedRevision
	s.stable("fleet", enforcesFirst)
	s.stable("fleet", enforcesSecond)
	w[0].pinTo(before)
	if s.expect("Pinned"); has(&w[0].resource.Status) != "" {
		t.Errorf("it is said to have %s", has(&w[0].resource.Status))
	}
	w[0].pinTo("")
	s.expect("InForce " + second)
}

func TestUndoDoesNotReachPastAChangeOfNodeSelectors(t *testing.T) {
	s, w := newStory(t, "a")
	w[0].own(connected, goodPool)
	s.settle()
	w[0].own(goodPool, ownPulls)
	s.settle()
	w[0].own(badPool, ownPulls)
	s.run()
	if revision, err := decide.EarlierRevision(w[0].resource); err == nil || !strings.Contains(err.Error(), "node selectors") {
		t.Errorf("undo goes to %q: %v", revision, err)
	}
}

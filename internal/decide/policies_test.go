package decide_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/impact"
)

func policy(name string) string {
	return fmt.Sprintf(`policies: [{name: %s, resources: [{resource: pods}], expression: "false"}]`, name)
}

// applied also lets the tenant cluster take its part.
var applied = all(reconciled, tenantFollows, reconciled)

func tenantReports(release string) event {
	return func(s *decide.Snapshot) {
		s.Resource.Status.Tenant.KubernetesVersion = release
	}
}

func TestWhichPoliciesATenantHas(t *testing.T) {
	none := all(ownIs(t, "enablePlugins: []"), reachable, inForce, timePasses)
	a := all(none, ownIs(t, policy("a")), applied)
	b := all(a, ownIs(t, policy("b")), applied)
	withRestart := all(a, ownIs(t, policy("b")+", enablePlugins: [AlwaysPullImages]"), reconciled)
	upgrading := all(a, imageIs("v1.37.0"), reconciled)
	for name, test := range map[string]struct {
		history  event
		want     string
		restarts bool
	}{
		"one is added":                   {a, "InTenant [a]", false},
		"and replaced":                   {b, "InTenant [b]", false},
		"and undone":                     {all(b, pinnedTo(1), applied), "InTenant [a]", false},
		"and undone again":               {all(b, pinnedTo(1), applied, pinnedTo(3), applied), " []", false},
		"a mistake keeps what is there":  {all(a, ownIs(t, `policies: [{name: b, resources: [{resource: pods}], expression: "("}]`), reconciled), "InTenant [a]", false},
		"so does a paused wave":          {all(a, profileIs(t, "enforced: {"+policy("p")+"}, rollout: {paused: true}"), reconciled), "InTenant [a]", false},
		"and an open one adds its own":   {all(a, profileIs(t, "enforced: {"+policy("p")+"}"), applied), "InTenant [a p]", false},
		"the check holds one back":       {all(a, checks(v1alpha1.WorkloadCheckEnforce), ownIs(t, policy("b")), findsBroken, reconciled), "InTenant [a]", false},
		"an edit waits for its revision": {withRestart, "InTenant [a]", true},
		"and comes with it":              {all(withRestart, podsReplaced, applied), "InTenant [b]", true},
		"and goes with it":               {all(withRestart, podsReplaced, applied, podsCrash, reconciled), "InTenant [a]", false},
		"an upgrade keeps them":          {upgrading, "InTenant [a]", true},
		"through the files' probation":   {all(upgrading, podsReplaced, applied), "Static [a]", true},
		"and no longer":                  {all(upgrading, podsReplaced, applied, timePasses, reconciled), "Static []", true},
		"or while the tenant is older":   {all(upgrading, tenantReports("1.34"), podsReplaced, applied, timePasses, reconciled), "InTenant [a]", true},
		"so a rollback finds them there": {all(upgrading, podsReplaced, applied, podsCrash, reconciled), "InTenant [a]", false},
	} {
		s := after(t, test.history)
		status := &s.Resource.Status
		var names []string
		for _, p := range s.InTenant().Policies {
			names = append(names, p.Name)
		}
		restarted := status.MountedRevision != after(t, none).Resource.Status.MountedRevision
		if have := fmt.Sprint(status.PolicyForm, " ", names); have != test.want || restarted != test.restarts {
			t.Errorf("%s: want %s, have %s after %+v", name, test.want, have, status.History)
		}
	}

	if s := after(t, b, pinnedTo(1), applied, ownIs(t, policy("a")), reconciled); len(s.Resource.Annotations) > 0 {
		t.Errorf("the pin has not ended: %v", s.Resource.Annotations)
	}
}

func TestAChangeOfPoliciesIsPredictedInEitherForm(t *testing.T) {
	for _, tag := range []string{"v1.34.0", "v1.37.0"} {
		for text, want := range map[string]string{
			policy("a"): "false []",
			policy("b"): "true []",
			`policies: [{name: b, resources: [{resource: pods}], expression: "false", action: Warn}]`:                         "false []",
			`policies: [{name: b, resources: [{resource: services}], expression: "false"}]`:                                   "true [policies[b]]",
			`policies: [{name: b, resources: [{resource: pods}], expression: "'authorizer.example.com' != ''"}]`:              "true []",
			`policies: [{name: b, resources: [{resource: pods}], expression: "false", operations: [UPDATE]}]`:                 "true [policies[b]]",
			`policies: [{name: b, resources: [{apiGroup: batch, resource: jobs}], expression: "false"}]`:                      "true [policies[b] " + impact.TowardsPods + "]",
			`policies: [{name: b, resources: [{resource: pods}], expression: "authorizer.path('/').check('get').allowed()"}]`: "true [policies[b]]",
		} {
			s := after(t, imageIs(tag), reachable, ownIs(t, policy("a")), wholly, ownIs(t, text))
			change := s.Change(mustPlan(t, s))
			if diff := cmp.Diff(want, fmt.Sprint(change.MayBreak(), slices.Clone(change.Unpredicted))); diff != "" {
				t.Errorf("%s on %s: %s", text, tag, diff)
			}
		}
	}
}

func TestARuleOnTheWayToAPodShipsAsUnchecked(t *testing.T) {
	for resource, want := range map[string]bool{"apiGroup: apps, resource: replicasets": true, "resource: services": false} {
		s := after(t, reachable, ownIs(t, policy("a")), wholly, ownIs(t, `policies: [{name: b, resources: [{`+resource+`}], expression: "false"}]`), wholly)
		if status := s.Resource.Status; warnsOf(s, "WorkloadsNotChecked") != want || status.Revision != status.ReadyRevision {
			t.Errorf("%s: have %+v", resource, status)
		}
	}
}

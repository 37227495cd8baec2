package profile

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clusteradmission.dev/operator/api/v1alpha1"
)

var today = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

// except is a profile's list of one exception, for the tenant that merge merges for.
func except(rule, namespaces string) string {
	return fmt.Sprintf(`, exceptions: [{rule: %s, tenant: acme, namespaces: [%s], until: "2027-02-01T00:00:00Z", reason: r}]`, rule, namespaces)
}

func TestAnExceptionLiftsItsOwnProfilesRuleAndNoMore(t *testing.T) {
	rule := func(more string) string {
		return "policies: [{name: r, resources: [{resource: pods}], expression: 'false'" + more + "}]"
	}
	level := func(name string) string { return "podSecurity: {defaults: {enforce: " + name + "}}" }
	exempt := func(name string) string {
		return "podSecurity: {defaults: {enforce: " + name + "}, exemptions: {namespaces: [shop]}}"
	}
	enforced := func(settings string) string { return "enforced: {" + settings + "}" }
	defaults := func(settings string) string { return "defaults: {" + settings + "}" }
	shop, whole := except("podSecurity", "shop"), except("podSecurity", "")
	onNodes := strings.Replace(rule(""), "pods", "nodes", 1)
	const limited = "spec.podSecurity.defaults.enforce"
	for name, test := range map[string]struct {
		profiles             []string
		tenant, want, warned string
	}{
		"a policy in a namespace":     {[]string{enforced(rule(", exemptNamespaces: [x]")) + except("r", "shop")}, "", rule(", exemptNamespaces: [x, shop]"), ""},
		"no namespace of a node":      {[]string{enforced(onNodes) + except("r", "shop")}, "", onNodes, ""},
		"a policy in the tenant":      {[]string{enforced(rule("")) + except("r", "")}, "", rule(", action: Audit"), ""},
		"an overridden one stays out": {[]string{enforced(rule("")) + except("r", "")}, rule(", message: own"), rule(", action: Audit"), "spec.policies[0]"},
		"not the tenant's policy":     {[]string{defaults(rule("")) + except("r", "")}, rule(", message: own"), rule(", message: own"), ""},
		"not another's policy":        {[]string{enforced(rule("")), enforced(rule("")) + except("r", "")}, "", rule(""), ""},
		"not a rule that it lacks":    {[]string{enforced(level("baseline")) + except("r", ""), enforced(rule("")) + whole}, "", level("baseline") + ", " + rule(""), ""},
		"a level in a namespace":      {[]string{enforced(level("restricted")) + shop}, "", exempt("restricted"), ""},
		"a level in the tenant": {
			[]string{enforced("podSecurity: {defaults: {enforce: restricted, enforceVersion: v1.30, warn: restricted, audit: baseline}}") + whole}, "",
			"podSecurity: {defaults: {enforce: privileged, warn: restricted, audit: baseline}}", "",
		},
		"both layers":                 {[]string{defaults(level("baseline")) + ", " + enforced(level("restricted")) + whole}, "", level("privileged"), ""},
		"an overridden default":       {[]string{defaults(level("baseline")) + whole, defaults(level("restricted"))}, "", level("privileged"), ""},
		"down to another's level":     {[]string{enforced(level("restricted")) + whole, enforced(level("baseline"))}, "", level("baseline"), limited},
		"down to the tenant's level":  {[]string{enforced(level("restricted")) + whole}, level("baseline"), level("baseline"), limited + " " + limited},
		"not a weaker profile's":      {[]string{enforced(level("restricted")) + shop, enforced(level("baseline"))}, "", level("restricted"), limited},
		"not a stronger profile's":    {[]string{enforced(level("baseline")), enforced(level("baseline")) + shop}, "", level("baseline"), limited},
		"not a stronger default":      {[]string{defaults(level("baseline")), defaults(level("baseline")) + shop}, "", level("baseline"), limited},
		"not a tenant's stricter one": {[]string{enforced(level("baseline")) + shop}, level("restricted"), level("restricted"), limited},
		"both grant it":               {[]string{enforced(level("baseline")) + shop, enforced(level("restricted")) + shop}, "", exempt("restricted"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			got, warned, errs := merge(t, test.tenant, nil, test.profiles...)
			if diff := cmp.Diff(parse[v1alpha1.Settings](t, test.want), got); diff != "" || warned != test.warned || errs != "<nil>" {
				t.Errorf("warned of %q, want %q; errors %s; settings (-want +got):\n%s", warned, test.warned, errs, diff)
			}
		})
	}
}

func TestNothingIsAcceptedDuringAnExceptionThatWouldKeepItFromEnding(t *testing.T) {
	for _, namespaces := range []string{"", "shop"} {
		_, _, errs := merge(t, "podSecurity: {exemptions: {namespaces: [shop]}}", nil, "enforced: {podSecurity: {defaults: {enforce: baseline}}}"+except("podSecurity", namespaces))
		if !strings.Contains(errs, "does not list this exemption") {
			t.Errorf("with the namespaces %q, the tenant's own exemption got %s", namespaces, errs)
		}
	}
}

func TestABadExceptionStopsNoOther(t *testing.T) {
	p := &v1alpha1.AdmissionProfile{Spec: parse[v1alpha1.AdmissionProfileSpec](t, `enforced: {policies: [{name: r}]}, exceptions: [
		{rule: r, tenant: acme, namespaces: [b, a, b], until: "2027-01-01T00:00:01Z", reason: good},
		{rule: r, tenant: acme, until: "2027-01-01T00:00:00Z", reason: ended},
		{rule: r, tenant: other, until: "2027-02-01T00:00:00Z", reason: not ours},
		{rule: r, tenant: acme, namespaces: ["*"], until: "2027-02-01T00:00:00Z", reason: wildcard},
		{rule: r, tenant: acme, reason: endless},
		{rule: r, tenant: acme, until: "2027-02-01T00:00:00Z", reason: " "},
		{rule: typo, tenant: acme, until: "2027-02-01T00:00:00Z", reason: no such rule},
		{rule: podSecurity, tenant: acme, until: "2027-02-01T00:00:00Z", reason: no level}]`)}
	applied := Excepted(p, Granted(p, "acme", today)).Spec.Granted
	if len(applied) != 1 || applied[0].Reason != "good" || strings.Join(applied[0].Namespaces, " ") != "a b" {
		t.Errorf("applied %+v", applied)
	}
	var fields []string
	for _, err := range CheckExceptions(p) {
		fields = append(fields, strings.TrimPrefix(err.Field, "spec.exceptions"))
	}
	if got, want := strings.Join(fields, " "), "[3].namespaces[0] [4].until [5].reason [6].rule [7].rule"; got != want {
		t.Errorf("refused %s, want %s", got, want)
	}
}

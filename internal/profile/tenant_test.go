package profile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"clusteradmission.dev/operator/api/v1alpha1"
)

func TestMergeOfTenant(t *testing.T) {
	tenant := func(fields ...string) string { return "tenant: {" + strings.Join(fields, ", ") + "}" }
	defaults := func(fields ...string) string { return "defaults: {" + tenant(fields...) + "}" }
	enforced := func(fields ...string) string { return "enforced: {" + tenant(fields...) + "}" }
	secret := func(name string) string { return "kubeconfigSecretRef: {name: " + name + "}" }
	selectors := func(entries ...string) string { return "namespaceNodeSelectors: [" + strings.Join(entries, ", ") + "]" }
	pool := func(namespace, name string) string {
		return "{namespace: " + namespace + ", nodeSelector: {pool: " + name + "}}"
	}
	webhooks := func(entries ...string) string { return "webhooks: [" + strings.Join(entries, ", ") + "]" }
	hook := func(kind, name, host string) string {
		return fmt.Sprintf(`{type: %s, name: %s, endpoint: {url: "https://%s.example"}}`, kind, name, host)
	}
	const validating, mutating = "Validating", "Mutating"
	for name, test := range map[string]struct {
		profiles              []string
		own, want, overridden string
	}{
		"nobody has one":                     {[]string{"defaults: {}"}, "", "", ""},
		"only the resource":                  {[]string{"defaults: {}, enforced: {}"}, tenant(secret("t"), selectors(pool("x", "t"))), tenant(secret("t"), selectors(pool("x", "t"))), ""},
		"a default kubeconfig":               {[]string{defaults(secret("a"))}, "", tenant(secret("a")), ""},
		"beside the own lists":               {[]string{defaults(secret("a"))}, tenant(selectors(pool("x", "t"))), tenant(secret("a"), selectors(pool("x", "t"))), ""},
		"the own over a default":             {[]string{defaults("kubeconfigSecretRef: {name: a, key: other}")}, tenant(secret("t")), tenant(secret("t")), ""},
		"enforced over the own":              {[]string{enforced(secret("a"))}, tenant(secret("t")), tenant(secret("a")), "spec.tenant.kubeconfigSecretRef"},
		"the same is not overridden":         {[]string{enforced(secret("a"), selectors(pool("x", "a")))}, tenant(secret("a"), selectors(pool("x", "a"))), tenant(secret("a"), selectors(pool("x", "a"))), ""},
		"priority":                           {[]string{defaults(secret("a")), "priority: 1, " + defaults(secret("b"))}, "", tenant(secret("b")), ""},
		"enforced over any default":          {[]string{enforced(secret("a")), "priority: 9, " + defaults(secret("b"))}, "", tenant(secret("a")), ""},
		"enforced lists keep the kubeconfig": {[]string{enforced(selectors(pool("x", "a")))}, tenant(secret("t")), tenant(secret("t"), selectors(pool("x", "a"))), ""},
		"an empty list removes no default":   {[]string{defaults(selectors(pool("x", "a")))}, tenant(selectors()), tenant(selectors(pool("x", "a"))), ""},
		"selectors by namespace": {
			[]string{defaults(selectors(pool("u", "a"), pool("v", "a"))) + ", " + enforced(selectors(pool("w", "a")))},
			tenant(selectors(pool("v", "t"), pool("w", "t"))),
			tenant(selectors(pool("u", "a"), pool("v", "t"), pool("w", "a"))), "spec.tenant.namespaceNodeSelectors[1]",
		},
		"webhooks by type and name": {
			[]string{defaults(webhooks(hook(validating, "one", "a"), hook(validating, "two", "a"))), enforced(webhooks(hook(mutating, "one", "b")))},
			tenant(webhooks(hook(mutating, "one", "t"), hook(validating, "two", "t"))),
			tenant(webhooks(hook(validating, "one", "a"), hook(validating, "two", "t"), hook(mutating, "one", "b"))), "spec.tenant.webhooks[0]",
		},
	} {
		t.Run(name, func(t *testing.T) {
			have, overridden, errs := merge(t, test.own, nil, test.profiles...)
			if diff := cmp.Diff(parse[v1alpha1.Settings](t, test.want), have, cmpopts.EquateEmpty()); diff != "" || errs != "<nil>" {
				t.Errorf("errors %s, -want +have:\n%s", errs, diff)
			}
			if overridden != test.overridden {
				t.Errorf("want %q overridden, have %q", test.overridden, overridden)
			}
		})
	}
}

func TestADefaultSelectorCannotEscapeAnEnforcedOne(t *testing.T) {
	_, _, errs := merge(t, "", nil, "enforced: {podNodeSelector: {clusterDefault: {env: prod}}}", "defaults: {tenant: {namespaceNodeSelectors: [{namespace: x, nodeSelector: {env: dev}}]}}")
	if !strings.Contains(errs, "would escape it") {
		t.Errorf("have %s", errs)
	}
}

package profile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
)

func parse[T any](t *testing.T, text string) T {
	t.Helper()
	var value T
	if err := yaml.UnmarshalStrict([]byte("{"+text+"}"), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// merge names the profiles a, b and so on, and returns the warnings' fields and the errors as text.
func merge(t *testing.T, tenant string, ownerDisables []string, specs ...string) (v1alpha1.Settings, string, string) {
	t.Helper()
	resource := &v1alpha1.ClusterAdmission{Spec: parse[v1alpha1.ClusterAdmissionSpec](t, tenant)}
	all := make([]v1alpha1.AdmissionProfile, len(specs))
	for i, spec := range specs {
		all[i].Name, all[i].Spec = string(rune('a'+i)), parse[v1alpha1.AdmissionProfileSpec](t, "namespaceSelector: {}, "+spec)
	}
	inputs := func() string { text, _ := yaml.Marshal([]any{resource, all}); return string(text) }
	before := inputs()
	var sorted []*v1alpha1.AdmissionProfile
	for i := range all {
		sorted = append(sorted, Excepted(&all[i], Granted(&all[i], "acme", today)))
	}
	Sort(sorted)
	settings, warnings, errs := Merge(sorted, &resource.Spec, ownerDisables)
	if diff := cmp.Diff(before, inputs()); diff != "" {
		t.Errorf("the merge changed its input, which is the operator's cache:\n%s", diff)
	}
	var fields []string
	for _, warning := range warnings {
		fields = append(fields, warning.Field)
	}
	return settings, strings.Join(fields, " "), fmt.Sprint(errs.ToAggregate())
}

func TestMerge(t *testing.T) {
	selector := func(env string) string { return "podNodeSelector: {clusterDefault: {env: " + env + "}}" }
	security := func(fields string) string { return "podSecurity: {" + fields + "}" }
	for name, test := range map[string]struct {
		profiles                 []string
		tenant, want, overridden string
	}{
		"a default":                   {[]string{"defaults: {" + selector("a") + "}"}, "", selector("a"), ""},
		"the tenant over a default":   {[]string{"defaults: {podNodeSelector: {clusterDefault: {x: z}}}"}, selector("t"), selector("t"), ""},
		"empty over a default":        {[]string{"defaults: {" + selector("a") + "}"}, "podNodeSelector: {clusterDefault: {}}", "podNodeSelector: {}", ""},
		"false over a default":        {[]string{"defaults: {imagePolicyWebhook: {defaultAllow: true, denyTTLSeconds: 1}}"}, "imagePolicyWebhook: {defaultAllow: false}", "imagePolicyWebhook: {defaultAllow: false, denyTTLSeconds: 1}", ""},
		"enforced over the tenant":    {[]string{"enforced: {" + selector("a") + "}"}, selector("t"), selector("a"), "spec.podNodeSelector.clusterDefault"},
		"the same is not overridden":  {[]string{"enforced: {" + selector("a") + "}", "enforced: {" + selector("b") + "}"}, selector("a"), selector("a"), ""},
		"priority":                    {[]string{"defaults: {" + selector("a") + "}", "priority: 1, defaults: {" + selector("b") + "}"}, "", selector("b"), ""},
		"enforced over any default":   {[]string{"enforced: {" + selector("a") + "}", "priority: 9, defaults: {" + selector("b") + "}"}, "", selector("a"), ""},
		"plugin lists unite":          {[]string{"defaults: {enablePlugins: [A, B]}, enforced: {enablePlugins: [C]}"}, "enablePlugins: [B, D]", "enablePlugins: [A, B, D, C]", ""},
		"a default turned off":        {[]string{"defaults: {enablePlugins: [A], " + selector("a") + "}"}, "disablePlugins: [A, PodNodeSelector]", "disablePlugins: [A, PodNodeSelector]", ""},
		"a default turned on":         {[]string{"defaults: {disablePlugins: [PodNodeSelector]}"}, selector("t"), selector("t"), ""},
		"enforced stays on":           {[]string{"enforced: {" + selector("a") + "}"}, "disablePlugins: [A, PodNodeSelector]", "disablePlugins: [A], " + selector("a"), "spec.disablePlugins[1]"},
		"enforced stays off":          {[]string{"enforced: {disablePlugins: [PodNodeSelector]}"}, selector("t"), "disablePlugins: [PodNodeSelector]", "spec.podNodeSelector"},
		"a stricter level stays":      {[]string{"enforced: {" + security("defaults: {enforce: baseline}") + "}"}, security("defaults: {enforce: restricted}"), security("defaults: {enforce: restricted}"), ""},
		"a laxer level does not":      {[]string{"enforced: {" + security("defaults: {enforce: baseline}") + "}"}, security("defaults: {enforce: privileged}"), security("defaults: {enforce: baseline}"), "spec.podSecurity.defaults.enforce"},
		"nor an old edition":          {[]string{"enforced: {" + security("defaults: {enforce: baseline}") + "}"}, security("defaults: {enforceVersion: v1.0}"), security("defaults: {enforce: baseline, enforceVersion: latest}"), "spec.podSecurity.defaults.enforceVersion"},
		"a stricter level's edition":  {[]string{"enforced: {" + security("defaults: {enforce: baseline, enforceVersion: v1.23}") + "}"}, security("defaults: {enforce: restricted}"), security("defaults: {enforce: restricted}"), ""},
		"exemptions join":             {[]string{"defaults: {" + security("exemptions: {namespaces: [kube-system]}") + "}"}, security("exemptions: {namespaces: [x, kube-system]}"), security("exemptions: {namespaces: [kube-system, x]}"), ""},
		"an audit drops no exemption": {[]string{"enforced: {" + security("defaults: {audit: restricted}, exemptions: {namespaces: [a]}") + "}"}, security("defaults: {enforce: baseline}, exemptions: {namespaces: [x]}"), security("defaults: {enforce: baseline, audit: restricted}, exemptions: {namespaces: [x, a]}"), ""},
		"event limits by type": {
			[]string{"defaults: {eventRateLimit: {limits: [{type: Server, qps: 1}, {type: User, qps: 1}]}}, enforced: {eventRateLimit: {limits: [{type: Namespace, qps: 3}]}}"},
			"eventRateLimit: {limits: [{type: User, qps: 2}, {type: Namespace, qps: 2}]}",
			"eventRateLimit: {limits: [{type: Server, qps: 1}, {type: User, qps: 2}, {type: Namespace, qps: 3}]}", "spec.eventRateLimit.limits[1]",
		},
		"manifests by kind and name": {
			[]string{"enforced: {staticManifests: [{kind: K, metadata: {name: one.static.k8s.io}}]}"},
			"staticManifests: [{kind: K, metadata: {name: one}}, {kind: L, metadata: {name: one}}]",
			"staticManifests: [{kind: L, metadata: {name: one}}, {kind: K, metadata: {name: one.static.k8s.io}}]", "spec.staticManifests[0]",
		},
	} {
		t.Run(name, func(t *testing.T) {
			have, overridden, errs := merge(t, test.tenant, nil, test.profiles...)
			if diff := cmp.Diff(parse[v1alpha1.Settings](t, test.want), have, cmpopts.EquateEmpty()); diff != "" || errs != "<nil>" {
				t.Errorf("errors %s, -want +have:\n%s", errs, diff)
			}
			if overridden != test.overridden {
				t.Errorf("want %q overridden, have %q", test.overridden, overridden)
			}
		})
	}
}

func TestWhatCannotBeOverriddenSafelyIsRefused(t *testing.T) {
	const (
		enforcing = "enforced: {podSecurity: {defaults: {enforce: baseline}}}, defaults: {podSecurity: {exemptions: {namespaces: [kube-system]}}}"
		auditing  = "enforced: {podSecurity: {defaults: {audit: restricted}}}"
		pinning   = "enforced: {podNodeSelector: {clusterDefault: {env: prod}}}"
	)
	pinned := func(selector string) string {
		return "tenant: {kubeconfigSecretRef: {name: k}, namespaceNodeSelectors: [{namespace: x, nodeSelector: {" + selector + "}}]}"
	}
	for _, test := range []struct {
		profile, tenant, want string
		ownerDisables         []string
	}{
		{profile: enforcing, tenant: "podSecurity: {exemptions: {namespaces: [kube-system]}}", want: "<nil>"},
		{profile: enforcing, tenant: "podSecurity: {exemptions: {usernames: [me]}}", want: `spec.podSecurity.exemptions.usernames[0]: Invalid value: "me"`},
		{profile: enforcing, tenant: "disablePlugins: [PodSecurity]", want: "<nil>"},
		{profile: auditing, tenant: "disablePlugins: [PodSecurity]", want: "spec.disablePlugins: Forbidden"},
		{profile: auditing, ownerDisables: []string{"PodSecurity"}, want: "spec.controlPlane: Forbidden"},
		{profile: auditing, ownerDisables: []string{"PodSecurity"}, tenant: "enablePlugins: [PodSecurity]", want: "<nil>"},
		{profile: auditing + ", defaults: {disablePlugins: [PodSecurity]}", want: "spec.defaults.disablePlugins of AdmissionProfile a: Forbidden: AdmissionProfile a disables PodSecurity"},
		{profile: pinning, tenant: pinned("env: prod, disk: ssd"), want: "<nil>"},
		{profile: pinning, tenant: pinned(""), want: "spec.tenant.namespaceNodeSelectors[0].nodeSelector"},
		{profile: "enforced: {projectNodeSelector: {default: {env: prod}}}", tenant: pinned("env: dev"), want: "would escape it"},
		{profile: pinning, tenant: "podNodeSelector: {allowed: [{namespace: x, nodeSelector: {env: dev}}]}", want: "spec.podNodeSelector.allowed[0].nodeSelector"},
	} {
		if _, _, errs := merge(t, test.tenant, test.ownerDisables, test.profile); !strings.Contains(errs, test.want) {
			t.Errorf("%s beside %s: want %q, have %s", test.tenant, test.profile, test.want, errs)
		}
	}
}

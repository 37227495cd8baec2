package plan_test

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
)

// withProfiles adds profiles that select everything. They are named a, b and so on, and the first wins.
func withProfiles(t *testing.T, in decide.Snapshot, specs ...string) decide.Snapshot {
	t.Helper()
	in.Profiles = make([]v1alpha1.AdmissionProfile, len(specs))
	for i, spec := range specs {
		in.Profiles[i].Name = string(rune('a' + i))
		if err := yaml.UnmarshalStrict([]byte("{namespaceSelector: {}, "+spec+"}"), &in.Profiles[i].Spec); err != nil {
			t.Fatal(err)
		}
	}
	return in
}

func TestARefusalNamesTheFieldWhereItWasWritten(t *testing.T) {
	for name, test := range map[string]struct {
		profiles     []string
		tenant, want string
	}{
		"a profile's entry": {
			[]string{"enforced: {enablePlugins: [PodPreset]}"}, "enablePlugins: [AlwaysPullImages, NodeRestriction]",
			"spec.enforced.enablePlugins[0] of AdmissionProfile a: Forbidden: PodPreset was removed",
		},
		"the tenant's entry, by its own index": {
			[]string{"defaults: {enablePlugins: [AlwaysPullImages, NodeRestriction]}"}, "enablePlugins: [PodPreset]",
			"spec.enablePlugins[0]: Forbidden: PodPreset was removed",
		},
		"within an entry of the second profile": {
			[]string{"defaults: {eventRateLimit: {limits: [{type: Server, qps: 1, burst: 1}]}}", "enforced: {eventRateLimit: {limits: [{type: User, qps: 0, burst: 1}]}}"}, "",
			"spec.enforced.eventRateLimit.limits[0].qps of AdmissionProfile b: ",
		},
		"a Secret": {
			[]string{"defaults: {imagePolicyWebhook: {kubeconfigSecretRef: {name: scanner}}}"}, "imagePolicyWebhook: {defaultAllow: true}",
			"spec.defaults.imagePolicyWebhook.kubeconfigSecretRef.name of AdmissionProfile a: ",
		},
		"another field in the message": {
			[]string{"enforced: {podTolerationRestriction: {allowed: [{key: a}]}}"}, "podTolerationRestriction: {default: [{key: b}]}",
			`spec.podTolerationRestriction.default[0]: Invalid value: "b": every pod would be refused, because it gets this toleration and ` +
				"spec.enforced.podTolerationRestriction.allowed of AdmissionProfile a does not cover it",
		},
		"an exemption that the enforcing profile lacks": {
			[]string{"enforced: {" + enforceBaseline + "}", "defaults: {podSecurity: {exemptions: {namespaces: [x]}}}"}, "",
			"spec.defaults.podSecurity.exemptions.namespaces[0] of AdmissionProfile b: ",
		},
		"the tenant's list, which the merge has changed": {
			[]string{"enforced: {disablePlugins: [LimitRanger], podSecurity: {defaults: {audit: restricted}}}"}, "disablePlugins: [PodSecurity]",
			"spec.disablePlugins: Forbidden: this resource disables PodSecurity",
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, refusal := rendered(withProfiles(t, inputOf(t, test.tenant, "v1.34.0"), test.profiles...))
			if refusal == nil {
				t.Fatal("it is not refused")
			}
			if problems := refusal.Problems(); len(problems) != 1 || !strings.HasPrefix(problems[0], test.want) {
				t.Errorf("want %q, have %q", test.want, problems)
			}
		})
	}
}

func TestAWarningNamesTheFieldWhereItWasWritten(t *testing.T) {
	in := inputOf(t, "disablePlugins: [DefaultStorageClass, ServiceAccount]", "v1.34.0")
	var fields []string
	for _, w := range mustBuild(t, withProfiles(t, in, "defaults: {disablePlugins: [NodeRestriction]}")).Warnings {
		fields = append(fields, w.Field)
	}
	if have, want := strings.Join(fields, ", "), "spec.defaults.disablePlugins[0] of AdmissionProfile a, spec.disablePlugins[1]"; have != want {
		t.Errorf("want %s, have %s", want, have)
	}
}

package plan_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clusteradmission.dev/operator/api/v1alpha1"
)

func TestAFlagThatEndsInANewlineKeepsItsPlugins(t *testing.T) {
	p := mustBuild(t, inputOf(t, "enablePlugins: [AlwaysPullImages]", "v1.34.3", "--enable-admission-plugins=NodeRestriction\n"))
	if want := []string{"AlwaysPullImages", "NodeRestriction"}; !slices.Equal(p.Mount.Enable, want) {
		t.Errorf("have %q, want %q", p.Mount.Enable, want)
	}
}

func TestFlagsThatStopTheServerAreRefused(t *testing.T) {
	for flag, want := range map[string]string{
		"--enable-admission-plugins NodeRestriction":   `"--enable-admission-plugins NodeRestriction"`,
		"--runtime-config=apiserver.config.k8s.io/v1":  `"apiserver.config.k8s.io/v1"`,
		"--feature-gates=MutatingAdmissionPolicy=true": "--runtime-config=admissionregistration.k8s.io/v1beta1=true",
		"--min-compatibility-version=1.33":             "added in 1.35",
	} {
		if _, refusal := rendered(inputOf(t, "", "v1.34.3", flag)); refusal == nil || !strings.Contains(refusal.Message(), want) {
			t.Errorf("%s: have %v, want a refusal with %s", flag, refusal, want)
		}
	}
}

func warnedFields(warnings []v1alpha1.Warning) (fields []string) {
	for _, warning := range warnings {
		fields = append(fields, warning.Field)
	}
	return fields
}

func TestWebhooksWithoutEffectDrawAWarning(t *testing.T) {
	const spec = `tenant: {kubeconfigSecretRef: {name: admin}, webhooks: [{name: a.b.example, type: Validating, endpoint: {url: "https://a.example"},
		resources: [{apiVersion: v1, kind: Pod}, {apiVersion: authentication.k8s.io/v1, kind: TokenReview},
			{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy}],
		matchConditions: [{name: a, expression: "has(object.spec)"}, {name: b, expression: "[1].distinct() == []"}]}]}`
	const review, ownKind, library = "spec.tenant.webhooks[0].resources[1]", "spec.tenant.webhooks[0].resources[2]", "spec.tenant.webhooks[0].matchConditions[1].expression"
	for server, want := range map[string][]string{
		"v1.25.0": {ownKind},
		"v1.34.0": {ownKind, library},
		"v1.35.0": {ownKind},
		"v1.35.0 --min-compatibility-version=1.33": {ownKind, library},
		"v1.37.0": {review, ownKind},
		"v1.37.0 --feature-gates=ExcludeAdmissionWebhookVirtualResources=false": {ownKind},
	} {
		words := strings.Fields(server)
		if diff := cmp.Diff(want, warnedFields(mustBuild(t, inputOf(t, spec, words[0], words[1:]...)).Warnings)); diff != "" {
			t.Errorf("%s (-want +have):\n%s", server, diff)
		}
	}
}

func TestEmptySectionsClearSettingsReplaced(t *testing.T) {
	for spec, want := range map[string]int{"": 6, "podSecurity: {}, resourceQuota: {}, webhookCredentials: {}, staticManifests: []": 0} {
		in := inputOf(t, spec, "v1.37.0", "--admission-control-config-file=/own.yaml")
		in.Resource.Spec.ControlPlane.ExistingConfig = v1alpha1.ExistingConfigReplace
		if warnings := mustBuild(t, in).Warnings; len(warnings) != want {
			t.Errorf("with %q, have %v, want %d", spec, warnedFields(warnings), want)
		}
	}
}

package preview_test

import (
	"strings"
	"testing"

	"clusteradmission.dev/operator/internal/preview"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/test/story"
)

func TestUpgradeWarnsOfStricterLevelsAndNewRestarts(t *testing.T) {
	const (
		tenant = "tenant: {kubeconfigSecretRef: {name: admin}}, "
		rule   = tenant + "policies: [{name: r, resources: [{resource: pods}], expression: 'true'}]"
		probes = "gains the check hostProbesAndHostLifecycle in 1.34, so"
	)
	level := func(defaults string) string { return "podSecurity: {defaults: {" + defaults + "}}" }
	for _, c := range []struct{ spec, flag, from, to, want string }{
		{level("enforce: baseline"), "", "1.33", "1.34", "baseline:latest " + probes},
		{level("enforce: restricted"), "", "1.30", "1.37", "restricted:latest " + probes},
		{level("enforce: baseline, enforceVersion: v1.35"), "", "1.33", "1.34", "baseline:v1.35 " + probes},
		{level("enforce: restricted"), "--feature-gates=PodSecurity=true", "1.22", "1.23", "the check runAsUser in 1.23"},
		{level("enforce: baseline"), "--feature-gates=PodSecurity=true", "1.22", "1.23", ""},
		{level("enforce: baseline, enforceVersion: v1.33"), "", "1.33", "1.34", ""},
		{level("enforce: baseline"), "--emulated-version=1.33", "1.33", "1.34", ""},
		{level("enforce: restricted"), "", "1.34", "1.37", ""},
		{level("enforce: restricted"), "", "1.24", "1.33", ""},
		{level("enforce: baseline"), "", "1.34", "1.33", ""},
		{level("warn: baseline"), "", "1.33", "1.34", ""},
		{rule, "", "1.34", "1.37", "spec.policies: on 1.37 the API server loads the rules from files, so from then on each edit of this setting restarts it"},
		{rule, "", "1.34", "1.36", ""},
		{rule, "", "1.37", "1.37", ""},
		{tenant + "projectNodeSelector: {}", "", "1.34", "1.37", "spec.projectNodeSelector: on 1.37"},
	} {
		to, err := release.Parse(c.to)
		if err != nil {
			t.Fatal(err)
		}
		problems, warnings := preview.Upgrade(story.Input(t, c.spec, "v"+c.from+".0", strings.Fields(c.flag)...), to)
		var got string
		for _, w := range warnings {
			if w.Reason == "PodSecurityTightens" || w.Reason == "EditsWillRestart" {
				got += preview.Describe(w)
			}
		}
		if len(problems) > 0 || !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%+v: got %q and the problems %q", c, got, problems)
		}
	}
}

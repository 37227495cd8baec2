package plan_test

import (
	"slices"
	"testing"
)

func TestAVendorsPluginCanBeDisabled(t *testing.T) {
	const name = "vendor.example/Thing"
	const declared, disabled = "customPlugins: [{name: " + name + ", configuration: {mode: strict}}]", "disablePlugins: [" + name + "]"
	for _, test := range []struct {
		profile, tenant string
		on              bool
		warnings        int
	}{
		{"enforced: {" + disabled + "}", declared, false, 1},
		{"enforced: {" + disabled + ", " + declared + "}", "", false, 0},
		{"defaults: {" + declared + "}", disabled, false, 0},
		{"", declared + ", " + disabled, false, 0},
		{"defaults: {" + disabled + "}", declared, true, 0},
		{"enforced: {" + declared + "}", disabled, true, 1},
	} {
		p := mustBuild(t, withProfiles(t, inputOf(t, test.tenant, "v1.34.0", "--enable-admission-plugins="+name), test.profile))
		enabled, off, configured := slices.Contains(p.Mount.Enable, name), slices.Contains(p.Mount.Disable, name), slices.Contains(p.Files.Contents.Configured, name)
		if enabled != test.on || off == test.on || configured != test.on || len(p.Warnings) != test.warnings {
			t.Errorf("%+v: have the flags %v, files for %v, and the warnings %v", test, p.Mount.Flags(), p.Files.Contents.Configured, p.Warnings)
		}
	}
	if _, refusal := rendered(withProfiles(t, inputOf(t, "", "v1.34.0"), "enforced: {"+disabled+"}")); refusal == nil {
		t.Error("a name that nobody declares would stop the API server, and must be refused")
	}
}

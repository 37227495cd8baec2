package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/release"
)

// lostIn names the plugins that the warnings say are lost.
func lostIn(warnings []v1alpha1.Warning) string {
	var names []string
	for _, w := range warnings {
		if w.Reason == "ProtectionRemoved" {
			names = append(names, strings.Fields(w.Message)[0])
		}
	}
	return strings.Join(names, " ")
}

const enforceBaseline = "podSecurity: {defaults: {enforce: baseline}}"

func TestLostProtections(t *testing.T) {
	for _, test := range []struct{ before, after, settings, lost string }{
		{"PodSecurityPolicy PodSecurity", "PodSecurity", "", "PodSecurityPolicy"},
		{"PodSecurityPolicy PodSecurity", "PodSecurity", "podSecurity: {defaults: {enforce: privileged, warn: restricted}}", "PodSecurityPolicy"},
		{"PodSecurityPolicy PodSecurity", "PodSecurity", enforceBaseline, ""},
		{"PodSecurityPolicy PodSecurity", "PodSecurityPolicy", "", ""},
		{"SecurityContextDeny PodSecurityPolicy PodSecurity PodSecurity", "", "", "PodSecurity PodSecurityPolicy SecurityContextDeny"},
		{"DenyExecOnPrivileged", "DenyEscalatingExec", "", ""},
		{"DenyEscalatingExec", "DenyExecOnPrivileged", "", "DenyEscalatingExec"},
		{"PodNodeSelector", "", "", "PodNodeSelector"},
		{"PodNodeSelector", "", "projectNodeSelector: {}", ""},
		{"NodeRestriction", "", "", "NodeRestriction"},
		{"NodeRestriction", "", "disablePlugins: [NodeRestriction]", ""}, // That has the warning ImportantPluginDisabled.
		{"DefaultStorageClass PodPreset vendor.example/Thing", "", "", ""},
		{"AlwaysPullImages", "AlwaysPullImages NodeRestriction", "", ""},
	} {
		warnings := plan.LostProtections(strings.Fields(test.before), strings.Fields(test.after), inputOf(t, test.settings, "").Resource.Spec.Settings)
		if have := lostIn(warnings); have != test.lost {
			t.Errorf("%+v: have %v", test, warnings)
		}
	}
}

func TestEveryRemovedPluginThatProtectsIsMissed(t *testing.T) {
	var removed []string
	for _, name := range release.AllPlugins() {
		if release.Newest().Lacks(name) && lostIn(plan.LostProtections([]string{name}, nil, v1alpha1.Settings{})) == "" {
			removed = append(removed, name)
		}
	}
	if have, want := fmt.Sprint(removed), "[JobValidation PersistentVolumeLabel PodGroupWorkloadExists PodPreset]"; have != want {
		t.Errorf("the plugins that are removed with no warning are %s, want %s; add a new one to protections if it protects anything", have, want)
	}
}

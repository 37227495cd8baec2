package release_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/pod-security-admission/policy"
)

// NewPodSecurityChecks takes a check's later versions to allow more. Read any that a new library adds, before it is listed here.
func TestLaterVersionsOfChecksAreKnownToAllowMore(t *testing.T) {
	got := map[policy.CheckID]string{}
	for _, check := range policy.DefaultChecks() {
		for _, version := range check.Versions[1:] {
			if minor := version.MinimumVersion.Minor(); minor > 22 { // No earlier server has the plugin.
				got[check.ID] += fmt.Sprint(" ", minor)
			}
		}
	}
	want := map[policy.CheckID]string{
		"allowPrivilegeEscalation": " 25", "capabilities_restricted": " 25", "seccompProfile_restricted": " 25",
		"procMount": " 35", "runAsNonRoot": " 35", "runAsUser": " 35", "seLinuxOptions": " 31", "sysctls": " 27 29 32 37",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

package upgrade

import (
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/clitest"
	"clusteradmission.dev/operator/test/harness"
)

// These have the states that format 2 added: those of one tenant's own changes, and those of profiles.
var (
	edits = installation{name: "edits", options: harness.Options{Webhooks: true}, hasTenantCluster: true}
	waves = installation{name: "waves", options: harness.Options{Webhooks: true}}
)

// These plugins do no harm. A pod's flags tell by them which version of some settings it has.
const (
	firstPlugin  = "LimitPodHardAntiAffinityTopology"
	secondPlugin = "NamespaceExists"
	otherPlugin  = "OwnerReferencesPermissionEnforcement"
)

// admission runs `kubectl admission` on the fleet's management cluster, and expects it to succeed.
func (f *fleet) admission(t *testing.T, args ...string) {
	t.Helper()
	clitest.Run(t, "", append(args, "--kubeconfig", f.KubeconfigFile)...).Exits(0)
}

func (tn *tenant) undo(args ...string) {
	tn.t.Helper()
	tn.admission(tn.t, append([]string{"undo", resourceName, "-n", tn.namespace}, args...)...)
}

func (f *fleet) profile(t *testing.T, name string) *v1alpha1.AdmissionProfile {
	t.Helper()
	profile := &v1alpha1.AdmissionProfile{ObjectMeta: metav1.ObjectMeta{Name: name}}
	harness.Refresh(t, f.Client, profile)
	return profile
}

// waitForWave waits for the result of a profile's last wave.
func (f *fleet) waitForWave(t *testing.T, name string, want v1alpha1.WaveResult) {
	t.Helper()
	harness.Eventually(t, func() error {
		profile := f.profile(t, name)
		if s := profile.Status; s.ObservedGeneration != profile.Generation || len(s.History) == 0 || s.History[0].Result != want {
			return fmt.Errorf("want the last wave of %s to be %s, have %+v", name, want, s)
		}
		return nil
	})
}

func (f *fleet) waitForStage(t *testing.T, name, stage string, want v1alpha1.StageState) {
	t.Helper()
	harness.Eventually(t, func() error {
		stages := f.profile(t, name).Status.Stages
		for _, s := range stages {
			if s.Name == stage && s.State == want {
				return nil
			}
		}
		return fmt.Errorf("want the stage %s of %s to be %s, have %+v", stage, name, want, stages)
	})
}

package decide_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
)

// formerRevision is what an earlier operator rendered for selectsWest on 1.37. Never render that file again.
func formerRevision(t *testing.T) revision.Revision {
	t.Helper()
	data, err := os.ReadFile("testdata/former-project-selector.yaml")
	if err != nil {
		t.Fatal(err)
	}
	configMap := &corev1.ConfigMap{}
	if err := yaml.UnmarshalStrict(data, configMap); err != nil {
		t.Fatal(err)
	}
	r, err := revision.FromConfigMap(configMap)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

const selectsWest = "projectNodeSelector: {default: {region: west}}"

func TestARevisionOfAnEarlierOperatorStaysUntilTheSettingsChange(t *testing.T) {
	former := formerRevision(t)
	// mounted leaves the resource with no status, as after a restore from a backup.
	mounted := func(s *decide.Snapshot) {
		placed, err := s.PlaceAgain(former)
		if err != nil {
			t.Fatal(err)
		}
		s.ControlPlane, s.Replicas, s.Revisions[former.Name()] = placed.ControlPlane, placed.ControlPlane.Replicas(), former
		podsReplaced(s)
	}
	inForce := all(mounted, reconciled)
	rolledBack := func(s *decide.Snapshot) {
		s.Resource.Status = v1alpha1.ClusterAdmissionStatus{
			ControlPlane: &s.Resource.Spec.ControlPlane.ControlPlaneRef, Revision: former.ID,
			History: []v1alpha1.Rollout{{Revision: former.ID, Result: v1alpha1.ResultRolledBack}},
		}
	}
	keepsFailed := spec(func(spec *v1alpha1.ClusterAdmissionSpec) {
		spec.Rollout = &v1alpha1.RolloutPolicy{OnFailure: v1alpha1.OnFailureKeep}
	})
	edited, reverted := enables("AlwaysPullImages"), spec(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.EnablePlugins = nil })

	for name, test := range map[string]struct {
		happen         event
		kept, restarts bool
	}{
		"in force":                      {inForce, true, false},
		"with no status":                {mounted, true, false},
		"an edit that changes no input": {all(inForce, enables("NodeRestriction"), reconciled), true, false},
		"rolled back":                   {rolledBack, true, false},
		"as the way back":               {all(inForce, keepsFailed, edited, reconciled, newPodCrashes, reconciled, reverted), true, true},
		"an edit":                       {all(inForce, edited), false, true},
		"an edit in force, and back":    {all(inForce, edited, reconciled, podsReplaced, reconciled, reverted), false, true},
		"a new tenant":                  {all(), false, true},
	} {
		t.Run(name, func(t *testing.T) {
			s := inputOf(t, selectsWest, "v1.37.0", "--enable-admission-plugins=NodeRestriction")
			s.ControlPlane.Object().SetName("d")
			s.Replicas, s.Revisions = s.ControlPlane.Replicas(), map[string]revision.Revision{}
			test.happen(&s)

			stored := mustBuild(t, s).Revision.ConfigMap()
			if test.kept {
				if diff := cmp.Diff(former.ConfigMap(), stored); diff != "" {
					t.Errorf("(-former +stored):\n%s", diff)
				}
			} else if stored.Name == former.Name() || !strings.Contains(stored.Data["validatingadmissionpolicy.manifests"], "selector.trim()") {
				t.Errorf("want a revision with today's policies, have %v", stored)
			}
			if outcome := decide.Preview(s, now); outcome.Restarts != test.restarts {
				t.Error(outcome.Summary)
			}
		})
	}
}

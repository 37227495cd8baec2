package preview

import (
	"testing"

	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
)

func TestWhatIsAccepted(t *testing.T) {
	const (
		own      = "{kind: WouldBreakWorkloads, accept: own, changes: [{}]}"
		fleet    = "{kind: WorkloadsUnknown, accept: fleet, changes: [{profile: p}]}"
		together = "{kind: WouldBreakWorkloads, accept: both, changes: [{}, {profile: p}]}"
		failed   = "{kind: Failed, record: f1-r1, changes: [{profile: p}]}"
		refusals = ", revision: f1, impact: {change: refusals, refusedPods: AA==}"
	)
	holds := func(list string) string { return "rollout: {phase: Settled, holds: [" + list + "]}" }
	for name, test := range map[string]struct {
		status, before, profile, want string
		retry                         bool
	}{
		"every hold of a tenant":             {status: holds(own + "," + fleet + "," + together), want: "own,fleet,both"},
		"only the profile's":                 {status: holds(own + "," + fleet + "," + together), profile: "p", want: "fleet"},
		"what breaks only together":          {status: holds(together), profile: "p", want: "both"},
		"nothing of another profile's":       {status: holds(fleet), profile: "q"},
		"a value that is spent goes":         {status: holds(own), before: "old", want: "own"},
		"one that has yet to be read stays":  {status: holds(own + "," + fleet), before: "own", profile: "p", want: "own,fleet"},
		"one that waits for its turn stays":  {status: holds(own) + ", pending: [{profile: p, reason: Queued}]", before: "fleet", want: "fleet,own"},
		"refused pods need a retry too":      {status: holds(failed) + refusals, want: "refusals", retry: true},
		"a crash is not accepted":            {status: holds(failed) + ", revision: f1, impact: {change: settings}"},
		"nor for another revision's refusal": {status: holds("{kind: Failed, record: f2-r2}") + refusals},
		"a check after the rollout": {
			status: "rollout: {phase: Verifying}, impact: {change: unknown}, conditions: [{type: Ready, status: 'False', reason: WorkloadsUnknown}]", want: "unknown",
		},
	} {
		t.Run(name, func(t *testing.T) {
			ca := &v1alpha1.ClusterAdmission{}
			ca.Annotations = map[string]string{v1alpha1.AcceptAnnotation: test.before}
			if err := yaml.UnmarshalStrict([]byte("{"+test.status+"}"), &ca.Status); err != nil {
				t.Fatal(err)
			}
			got, err := Accept(ca, test.profile)
			if err != nil || got.Annotation != test.want || got.NeedsRetry() != test.retry {
				t.Errorf("got %+v, %v; want %q, and a retry: %v", got, err, test.want, test.retry)
			}
			ca.Generation++
			if _, err := Accept(ca, test.profile); err == nil {
				t.Error("the findings about an earlier spec were accepted")
			}
		})
	}
}

package revision_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/test/story"
)

// These values are stored, and are compared with what a later operator computes. A new field of the settings, of a revision or
// of render.Server must therefore be left out of the JSON while it is empty. Never change a value here.
func TestTheStoredDigestsNeverChange(t *testing.T) {
	s := story.Input(t, `enablePlugins: [AlwaysPullImages], podSecurity: {defaults: {enforce: baseline}},
podNodeSelector: {allowed: [{namespace: a, nodeSelector: {pool: a}}, {namespace: b, nodeSelector: {pool: b}}]},
webhookCredentials: {validating: {kubeconfigSecretRef: {name: hooks}}}, projectNodeSelector: {default: {region: west}},
tenant: {kubeconfigSecretRef: {name: admin}, namespaceNodeSelectors: [{namespace: a, nodeSelector: {pool: a}}]}`,
		"v1.34.0", "--enable-admission-plugins=NodeRestriction", "--feature-gates=MutatingAdmissionPolicy=false")
	s.Secrets = map[string]*corev1.Secret{"hooks": {Data: map[string][]byte{
		v1alpha1.KubeconfigKey: []byte("{apiVersion: v1, kind: Config, users: [{name: a, user: {token: a}}]}"),
	}}}
	p := &v1alpha1.AdmissionProfile{ObjectMeta: metav1.ObjectMeta{Name: "fleet"}}
	err := yaml.UnmarshalStrict([]byte(`{namespaceSelector: {matchLabels: {tier: gold}}, priority: 7,
defaults: {eventRateLimit: {limits: [{type: Server, qps: 1, burst: 2}]}}, enforced: {policies: [`+policy("never", "false")+`]}}`), &p.Spec)
	if err != nil {
		t.Fatal(err)
	}
	ofSpec := s.OfSpec(p)
	s.ProfileRevisions = append(s.ProfileRevisions, *ofSpec)
	rendered, refusal := s.Render(revision.Sources{Own: &s.Resource.Spec.Settings, Profiles: []string{ofSpec.Name}}, []string{"b"})
	if refusal != nil {
		t.Fatal(refusal.Message())
	}

	for _, pinned := range []struct{ what, have, want string }{
		{"Revision.Inputs", rendered.Revision.Inputs, "2a1e5abb40"},
		{"Revision.ID", rendered.Revision.ID, "8eb7319507-1f9a13e7f4"},
		{"Revision.Name", rendered.Revision.Name(), "8eb7319507.087c9cb24b"},
		{"ProfileDigest", revision.ProfileDigest(ofSpec), "a855a26b42"},
		{"SettingsDigest", revision.SettingsDigest(ofSpec), "4af953265b"},
		{"OwnChange", decide.OwnChange(rendered.Revision.Own).Version, "1755d7e4fe"},
	} {
		if pinned.have != pinned.want {
			t.Errorf("%s was %s, and is now %s", pinned.what, pinned.want, pinned.have)
		}
	}
}

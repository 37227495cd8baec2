package decide_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
)

func TestSettingsOfAStoredRevision(t *testing.T) {
	const kubeconfig = `{"current-context": "c", "contexts": [{"name": "c", "context": {"cluster": "c"}}],
"clusters": [{"name": "c", "cluster": {"server": "https://backend.invalid"}}], "users": [{"name": "u", "user": {"token": "t"}}]}`
	for name, c := range map[string]struct{ given, want string }{
		"nothing":               {given: `{}`},
		"plugins":               {given: `{enablePlugins: [AlwaysPullImages], disablePlugins: [DefaultStorageClass]}`},
		"a vendor's plugin":     {given: `{customPlugins: [{name: vendor.example/Thing, configuration: {mode: strict}}]}`},
		"project node selector": {given: `{projectNodeSelector: {default: {region: west}}}`},
		"credentials": {
			given: `{webhookCredentials: {validating: {kubeconfigSecretRef: {name: hooks}}}}`,
			want:  `{webhookCredentials: {validating: {kubeconfigSecretRef: {name: (credentials)}}}}`,
		},
		"an image backend": {
			given: `{imagePolicyWebhook: {kubeconfigSecretRef: {name: hooks}, defaultAllow: true, allowTTLSeconds: 5, denyTTLSeconds: 6, retryBackoffMilliseconds: 7}}`,
			want:  `{imagePolicyWebhook: {kubeconfigSecretRef: {name: (credentials)}, defaultAllow: true, allowTTLSeconds: 5, denyTTLSeconds: 6, retryBackoffMilliseconds: 7}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			read := func(text string) (settings v1alpha1.Settings) {
				if err := yaml.UnmarshalStrict([]byte(text), &settings); err != nil {
					t.Fatal(err)
				}
				return settings
			}
			if c.want == "" {
				c.want = c.given
			}
			plan, refusal := decide.Snapshot{
				Resource: &v1alpha1.ClusterAdmission{Spec: v1alpha1.ClusterAdmissionSpec{ControlPlane: &v1alpha1.ControlPlane{}, KubernetesVersion: "1.37", Settings: read(c.given)}},
				Secrets:  map[string]*corev1.Secret{"hooks": {Data: map[string][]byte{v1alpha1.KubeconfigKey: []byte(kubeconfig)}}},
			}.Plan()
			if refusal != nil {
				t.Fatal(refusal.Problems())
			}
			stored, err := revision.FromConfigMap(plan.Revision.ConfigMap())
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(read(c.want), decide.SettingsOf(stored)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

package importer_test

import (
	"encoding/json"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/internal/importer"
)

var (
	kubermatic = schema.GroupKind{Group: "kubermatic.k8c.io", Kind: "Cluster"}
	gardener   = schema.GroupKind{Group: "core.gardener.cloud", Kind: "Shoot"}
)

var tenants = map[string]struct {
	kind          schema.GroupKind
	object, where string
	want          want
}{
	"Kubermatic": {
		kind: kubermatic, where: "cluster-x7/apiserver 1.31.4",
		object: `
metadata: {name: x7}
spec:
  version: 1.31.4
  admissionPlugins: [AlwaysPullImages, PodNodeSelector]
  podNodeSelectorAdmissionPluginConfig: {clusterDefaultNodeSelector: env=prod}
  useEventRateLimitAdmissionPlugin: true
  eventRateLimitConfig: {server: {qps: 5, burst: 10, cacheSize: 4096}, users: {qps: 1}}`,
		want: want{
			settings: wantLimits + "\nenablePlugins: [AlwaysPullImages]\npodNodeSelector: {clusterDefault: {env: prod}}",
			notes:    []string{`unknown field "users" is ignored`},
		},
	},
	"Kubermatic with settings for plugins that are off": {
		kind: kubermatic, where: "elsewhere/apiserver 1.31.4",
		object: `
metadata: {name: x7}
spec: {version: 1.31.4, podNodeSelectorAdmissionPluginConfig: {a: b=c}, eventRateLimitConfig: {user: {qps: 1, burst: 1}}}
status: {namespaceName: elsewhere}`,
		want: want{notes: []string{"PodNodeSelector are ignored", "EventRateLimit are ignored"}},
	},
	"Gardener": {
		kind: gardener, where: "shoot--dev--acme/kube-apiserver 1.32.1",
		object: `
metadata: {name: acme, namespace: garden-dev}
spec:
  kubernetes:
    version: 1.32.1
    kubeAPIServer:
      admissionPlugins:
      - {name: EventRateLimit}
      - {name: EventRateLimit, config: ` + eventLimits + `}
      - {name: DefaultStorageClass, disabled: true}
      - {name: PodSecurity, config: {apiVersion: pod-security.admission.config.k8s.io/v1, kind: PodSecurityConfiguration, defaults: {enforce: baseline}}}
      - {name: ImagePolicyWebhook, kubeconfigSecretName: scanner, config: {imagePolicy: {defaultAllow: true}}}
      - {name: ValidatingAdmissionWebhook, kubeconfigSecretName: hooks}
      - {name: MutatingAdmissionWebhook, kubeconfigSecretName: hooks}
status: {technicalID: shoot--dev--acme}`,
		want: want{
			settings: wantLimits + `
disablePlugins: [DefaultStorageClass]
podSecurity: {defaults: {enforce: baseline}, exemptions: {namespaces: [kube-system]}}
imagePolicyWebhook: {defaultAllow: true, kubeconfigSecretRef: {name: scanner, key: kubeconfig}}
webhookCredentials: {validating: &hooks {kubeconfigSecretRef: {name: hooks, key: kubeconfig}}, mutating: *hooks}`,
			notes:    []string{"takes the last entry", "kube-system is added"},
			commands: []string{"get secret scanner", "create secret generic hooks --from-file=kubeconfig=/dev/stdin -n shoot--dev--acme"},
		},
	},
}

func TestPlatforms(t *testing.T) {
	for name, c := range tenants {
		t.Run(name, func(t *testing.T) {
			object, err := yaml.YAMLToJSON([]byte(c.object))
			if err != nil {
				t.Fatal(err)
			}
			got, err := importer.Platforms[c.kind](object, importer.Cluster{})
			if err != nil {
				t.Fatal(err)
			}
			if where := got.Namespace + "/" + got.Deployment + " " + got.Version; where != c.where {
				t.Errorf("got %s, want %s", where, c.where)
			}
			c.want.check(t, got.Result)
		})
	}
}

func FuzzPlatforms(f *testing.F) {
	for _, c := range tenants {
		object, _ := yaml.YAMLToJSON([]byte(c.object))
		f.Add(object)
	}
	f.Fuzz(func(t *testing.T, object []byte) {
		for _, read := range importer.Platforms {
			if got, err := read(object, importer.Cluster{}); err == nil {
				if _, err := json.Marshal(got.Settings); err != nil {
					t.Errorf("the settings cannot be printed: %v", err)
				}
			}
		}
	})
}

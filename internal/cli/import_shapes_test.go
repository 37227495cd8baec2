package cli_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/test/clitest"
)

var goWords = regexp.MustCompile(`Go (struct|value)|unmarshal|interface ?\{|struct ?\{|map\[\w+\]|\[\]\w|\bv1\w*\.[A-Z]|%!|\b(float64|cannot (restore|convert)|unrecognized type)\b`)

// eachMisshapen calls try with each value of a tree in turn replaced by one of another shape.
func eachMisshapen(value any, set func(any), try func()) {
	for _, other := range []any{[]any{[]any{}}, map[string]any{"a": map[string]any{}}, 1.5, "text", "TEMPLATE"} {
		set(other)
		try()
	}
	set(value)
	switch node := value.(type) {
	case map[string]any:
		for key, child := range node {
			eachMisshapen(child, func(v any) { node[key] = v }, try)
		}
	case []any:
		for i, child := range node {
			eachMisshapen(child, func(v any) { node[i] = v }, try)
		}
	}
}

func TestNoMessageShowsAGoType(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	const inline = `apiVersion: apiserver.config.k8s.io/v1
kind: AdmissionConfiguration
plugins:
- {name: PodNodeSelector, configuration: {podNodeSelectorPluginConfig: {a: b=c}}}
- {name: ImagePolicyWebhook, configuration: {imagePolicy: {allowTTL: 5, defaultAllow: true}}}
- name: ResourceQuota
  configuration: {apiVersion: apiserver.config.k8s.io/v1, kind: ResourceQuotaConfiguration, limitedResources: [{resource: pods, matchScopes: [{scopeName: BestEffort}]}]}`
	imports := []string{"import", "-f", "-"}
	for name, c := range map[string]struct {
		text string
		args []string
	}{
		"a config file":   {read(nodeConfig), imports},
		"inline settings": {inline, imports},
		"a legacy file":   {"imagePolicy: {allowTTL: 5}\npodNodeSelectorPluginConfig: {a: b=c}", imports},
		"a Shoot":         {read("testdata/shoot.yaml"), imports},
		"a Cluster":       {"apiVersion: kubermatic.k8c.io/v1\nkind: Cluster\nspec: {admissionPlugins: [A], eventRateLimitConfig: {server: {qps: 1}}}", imports},
		"kubeadm's file":  {"apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\napiServer: {extraArgs: [{name: a, value: b}], extraVolumes: [{hostPath: /a}]}", imports},
		"a Deployment":    {deploymentWith("image: kube-apiserver, args: [--v=1]"), imports},
		"Kamaji": {
			"apiVersion: kamaji.clastix.io/v1alpha1\nkind: TenantControlPlane\nmetadata: {name: a}\nspec: {kubernetes: {version: v1.33.0, admissionControllers: [LimitRanger]}}", imports,
		},
		"a static manifest": {
			resourceHead + "spec: {staticManifests: [{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, spec: {validationActions: [Deny]}}]}",
			[]string{"render", "-f", "-", "--kubernetes-version", "1.37"},
		},
		"a resource": {read(acme), []string{"render", "-f", "-", "--kubernetes-version", "1.34"}},
		"a workload": {read("testdata/web.yaml"), []string{"explain", "-f", acme, "--pod", "-", "--kubernetes-version", "1.34"}},
	} {
		t.Run(name, func(t *testing.T) {
			var tree any
			if err := yaml.Unmarshal([]byte(c.text), &tree); err != nil {
				t.Fatal(err)
			}
			eachMisshapen(tree, func(v any) { tree = v }, func() {
				text := strings.Replace(clitest.YAML(t, tree), "TEMPLATE", "{{ .Values.x }}", 1)
				if r := clitest.Run(t, text, c.args...); goWords.MatchString(r.Stdout + r.Stderr) {
					t.Fatalf("got\n%s%s\nfor\n%s", r.Stdout, r.Stderr, text)
				}
			})
		})
	}
}

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

// validate judges a document with the library that kubeconform uses.
func validate(t *testing.T, dir, document string) error {
	t.Helper()
	var head metav1.TypeMeta
	must(t, yaml.Unmarshal([]byte(document), &head))
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join(dir, "clusteradmission.dev", strings.ToLower(head.Kind)+"_v1alpha1.json"))
	must(t, err)
	data, err := yaml.YAMLToJSON([]byte(document))
	must(t, err)
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	must(t, err)
	return schema.Validate(value)
}

func TestSamplesAreValid(t *testing.T) {
	dir := t.TempDir()
	must(t, write(dir))
	samples, err := filepath.Glob("../../config/samples/*.yaml")
	if err != nil || len(samples) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	for _, path := range samples {
		sample, err := os.ReadFile(path)
		must(t, err)
		for document := range strings.SplitSeq(string(sample), "\n---\n") {
			if err := validate(t, dir, document); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	dir := t.TempDir()
	must(t, write(dir))
	const head = "apiVersion: clusteradmission.dev/v1alpha1\nkind: ClusterAdmission\nmetadata: {name: acme, labels: {a: b}}\n"
	for document, want := range map[string]string{
		head + "spec: {customPlugins: [{name: vendor.example/Thing, configuration: {anything: [1]}}]}": "",
		head + "spec: {podSecurty: {}}": "podSecurty",
		head + "spec: {eventRateLimit: {limits: [{type: User, qps: 1, burst: 1, brust: 1}]}}": "brust",
		head + "spec: {podSecurity: {defaults: {enforce: strict}}}":                           "/spec/podSecurity/defaults/enforce",
		head + "spec: {podNodeSelector: {clusterDefault: {ssd: true}}}":                       "/spec/podNodeSelector/clusterDefault/ssd",
		head + "spec: {controlPlane: {}}":                                                     "name",
		strings.Replace(head, "v1alpha1", "v1", 1) + "spec: {}":                               "/apiVersion",
	} {
		err := validate(t, dir, document)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot the error %v, want one with %q", document, err, want)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

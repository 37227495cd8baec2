package input_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/cli-runtime/pkg/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/cli/input"
)

const head = `apiVersion: clusteradmission.dev/v1alpha1
kind: ClusterAdmission
metadata: {name: acme, namespace: tenant}
`

const clean = head + `spec:
  kubernetesVersion: "1.30"
  enablePlugins: [AlwaysPullImages]
`

const asJSON = `{"apiVersion": "clusteradmission.dev/v1alpha1", "kind": "ClusterAdmission",
	"metadata": {"name": "acme", "namespace": "tenant"},
	"spec": {"kubernetesVersion": "1.30", "enablePlugins": ["AlwaysPullImages"]}}`

func resources(text string) ([]v1alpha1.ClusterAdmission, error) {
	var objects input.Objects
	if err := objects.Read(resource.FilenameOptions{Filenames: []string{input.Stdin}}, strings.NewReader(text)); err != nil {
		return nil, err
	}
	return input.Own[v1alpha1.ClusterAdmission](&objects, "ClusterAdmission")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("---\r\n" + strings.ReplaceAll(clean, "\n", "\r\n") + "---\r\n")
	if err != nil {
		t.Fatal(err)
	}
	want := v1alpha1.ClusterAdmissionSpec{KubernetesVersion: "1.30", Settings: v1alpha1.Settings{EnablePlugins: []string{"AlwaysPullImages"}}}
	for name, text := range map[string]string{
		"clean":            clean,
		"CRLF":             strings.ReplaceAll("---\n"+clean+"---\n", "\n", "\r\n"),
		"byte-order mark":  "\uFEFF" + clean,
		"UTF-16":           utf16,
		"empty documents":  "---\n# nothing\n---\n\n--- # ours\n" + clean + "...\n---\n",
		"other kinds":      "apiVersion: v1\nkind: Service\nspec: {bogus: 1, y: 1}\n---\n" + clean,
		"JSON":             "\uFEFF\n" + asJSON,
		"JSON stream":      `{"apiVersion": "v1", "kind": "Service"}` + "\n" + asJSON,
		"List":             "apiVersion: v1\nkind: List\nitems:\n- " + strings.ReplaceAll(clean, "\n", "\n  "),
		"typed list":       "apiVersion: clusteradmission.dev/v1alpha1\nkind: ClusterAdmissionList\nitems:\n- metadata: {name: acme}\n  " + strings.ReplaceAll(clean[len(head):], "\n", "\n  "),
		"kubectl get":      clean + "status: {observedGeneration: 3, fromTheFuture: true}\n",
		"null fields":      clean + "  controlPlane:\n  disablePlugins: null\n",
		"overridden merge": head + "spec:\n  <<: &base {kubernetesVersion: \"1.20\", enablePlugins: [AlwaysPullImages]}\n  kubernetesVersion: \"1.30\"\n",
	} {
		t.Run(name, func(t *testing.T) {
			got, err := resources(text)
			if err != nil || len(got) != 1 {
				t.Fatalf("got %d resources and error %v", len(got), err)
			}
			if diff := cmp.Diff(want, got[0].Spec); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestMessagesNameTheCause(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"unquoted version":         {head + "spec: {kubernetesVersion: 1.30}", []string{"spec.kubernetesVersion", "in quotes"}},
		"unquoted name":            {strings.Replace(clean, "acme", "no", 1), []string{"metadata.name", "in quotes"}},
		"unquoted key":             {clean + "  podNodeSelector: {clusterDefault: {y: a}}\n", []string{"line 7", `key y as "true"`, "in quotes"}},
		"octal key":                {clean + "  podNodeSelector: {clusterDefault: {010: a}}\n", []string{`key 010 as "8"`}},
		"null key":                 {clean + "  podNodeSelector: {clusterDefault: {null: a}}\n", []string{`key "null"`, "in quotes"}},
		"every problem":            {clean + "  enablePlugin: []\n  deletionPolicy: keep\n", []string{"spec.enablePlugin: ", "unknown field", "spec.deletionPolicy", `"Keep"`}},
		"wrong case":               {clean + "  Suspend: true\n", []string{"spec.Suspend", "unknown field"}},
		"unknown metadata":         {strings.Replace(clean, "namespace", "namspace", 1), []string{"metadata.namspace"}},
		"no name":                  {strings.Replace(clean, "name: acme,", "", 1), []string{"metadata.name"}},
		"repeated key":             {"---\n---\n" + clean + "  enablePlugins: []\n", []string{"line 9", `"enablePlugins" is already set on line 8`}},
		"repeated JSON key":        {strings.Replace(asJSON, `"spec": {`, `"spec": {"enablePlugins": [], `, 1), []string{`duplicate field "spec.enablePlugins"`}},
		"repeated flow key":        {"{apiVersion: v1, kind: Secret, kind: ConfigMap}", []string{`"kind" is already set on line 1`}},
		"repeated key behind JSON": {asJSON + "\n---\n" + head + "spec: {suspend: true, suspend: false}", []string{`"suspend" is already set`}},
		"a template":               {head + "spec: {{ .Values.spec }}", []string{"{{ }} that was never filled in"}},
		"repeated object":          {clean + "---\n" + clean, []string{"ClusterAdmission acme", "keep one"}},
		"tab":                      {head + "spec:\n\tsuspend: true\n", []string{"line 5", "tabs"}},
		"carriage returns":         {strings.ReplaceAll(clean+"---\n"+clean, "\n", "\r"), []string{"carriage return"}},
		"no kind":                  {clean + "---\nspec: {}\n", []string{"document 2", "apiVersion and a kind"}},
		"misspelt kind":            {strings.Replace(clean, "ClusterAdmission", "ClusterAdmision", 1), []string{"the kind must be one of"}},
		"other apiVersion":         {strings.Replace(clean, "v1alpha1", "v1", 1), []string{"must be clusteradmission.dev/v1alpha1"}},
		"a rule of the CRD's":      {head + "spec: {}", []string{"set controlPlane, or kubernetesVersion"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := resources(c.text)
			for _, want := range c.want {
				if err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("want %q in the error, got: %v", want, err)
				}
			}
		})
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestSizeLimit(t *testing.T) {
	if _, err := input.Open(input.Stdin, endless{}); err == nil || !strings.Contains(err.Error(), "limit of 16 MiB") {
		t.Errorf("endless input: %v", err)
	}
	if _, err := input.Open(input.Stdin, io.LimitReader(endless{}, input.MaxBytes)); err != nil {
		t.Errorf("input at the limit: %v", err)
	}
}

func TestSecretInADirectory(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"secret.yml": "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\ndata: {a: YQ==, b: YQ==}\nstringData: {b: b}\nextra: 1\n",
		"README.md":  "not: [YAML",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var warnings []string
	objects := input.Objects{Namespace: "tenant", Warn: func(message string) { warnings = append(warnings, message) }}
	if err := objects.Read(resource.FilenameOptions{Filenames: []string{dir}}, nil); err != nil {
		t.Fatal(err)
	}
	var secret corev1.Secret
	kind := schema.GroupKind{Kind: "Secret"}
	if found, err := objects.Get(kind, client.ObjectKey{Namespace: "other", Name: "s"}, &secret); found || err != nil {
		t.Fatalf("in another namespace: found %v, error %v", found, err)
	}
	if found, err := objects.Get(kind, client.ObjectKey{Namespace: "tenant", Name: "s"}, &secret); !found || err != nil {
		t.Fatalf("found %v, error %v", found, err)
	}
	if diff := cmp.Diff(map[string][]byte{"a": []byte("a"), "b": []byte("b")}, secret.Data); diff != "" {
		t.Error(diff)
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], `unknown field "extra"`) {
		t.Errorf("warnings: %q", warnings)
	}
}

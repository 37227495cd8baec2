package plan_test

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane/deployment"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/test/rendertest"
)

var updateGolden = flag.Bool("update-golden", false, "rewrite the golden files; a changed revision restarts every such tenant's API server")

// TestGolden pins the ConfigMap, the revision and the flags of the full example. Each file is named after the first
// release that gets those bytes, and the releases up to the next file must get the same.
func TestGolden(t *testing.T) {
	var pinned []byte
	for _, rel := range release.All() {
		got := shipped(t, rel)
		file := "testdata/golden/" + rel.String() + ".yaml"
		if *updateGolden && !bytes.Equal(got, pinned) {
			if err := os.WriteFile(file, got, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(file); err == nil {
			pinned = want
		} else if !os.IsNotExist(err) {
			t.Fatal(err)
		}
		if diff := cmp.Diff(string(pinned), string(got)); diff != "" {
			t.Fatalf("this would restart the API servers of %s; if that is meant, run with -update-golden (-pinned +got):\n%s", rel, diff)
		}
	}
}

func shipped(t *testing.T, rel release.Release) []byte {
	t.Helper()
	container := corev1.Container{Name: "kube-apiserver", Image: "registry.k8s.io/kube-apiserver:v" + rel.String() + ".0", Command: []string{"kube-apiserver"}}
	settings := rendertest.Example(rel)
	if rel.HasPlugin("PodSecurity") && settings.PodSecurity == nil {
		container.Args = []string{"--feature-gates=PodSecurity=true"}
		settings.PodSecurity = rendertest.Example(release.Newest()).PodSecurity
	}
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: "tenant-acme", Name: "kube-apiserver"}}
	d.Spec.Template.Spec.Containers = []corev1.Container{container}

	secrets := map[string]*corev1.Secret{}
	for ref, data := range rendertest.Kubeconfigs(settings) {
		if secrets[ref.Name] == nil {
			secrets[ref.Name] = &corev1.Secret{Data: map[string][]byte{}}
		}
		secrets[ref.Name].Data[ref.Key] = data
	}
	p, refusal := plan.Tenant{
		Resource: &v1alpha1.ClusterAdmission{
			ObjectMeta: metav1.ObjectMeta{Namespace: d.Namespace, Name: "acme"},
			Spec: v1alpha1.ClusterAdmissionSpec{
				ControlPlane: &v1alpha1.ControlPlane{ControlPlaneRef: v1alpha1.ControlPlaneRef{Name: d.Name}},
				Settings:     settings,
			},
		},
		ControlPlane: deployment.Kind.From(d),
		Secrets:      secrets,
	}.Render(revision.Sources{Own: &settings}, nil)
	if refusal != nil {
		t.Fatalf("%s: %s", rel, refusal.Message())
	}
	text, err := yaml.Marshal(struct {
		ConfigMap *corev1.ConfigMap `json:"configMap"`
		Flags     []string          `json:"flags"`
	}{p.Files.ConfigMap(), p.Mount.Flags()})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

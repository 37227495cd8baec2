//go:build conformance

package packaging

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/test/clitest"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

const chartImage = "registry.example.com:5000/team/manager:v1.2.3"

// rendering prints the chart in a namespace, with a file of values.
type rendering func(t *testing.T, namespace, values string) (string, error)

func TestConformanceChart(t *testing.T) {
	for _, major := range []string{"3", "4"} {
		t.Run("Helm "+major, func(t *testing.T) {
			helm := NewHelm(t, major)
			chart := helm.Package(t, chartImage)
			_, err := helm.Run("lint", "--strict", "--kube-version", "1.30.0", chart)
			harness.Must(t, err)
			render := func(t *testing.T, namespace, values string) (string, error) {
				return helm.Run("template", "any", chart, "--kube-version", "1.30.0-eks-1", "--namespace", namespace, "--values", clitest.File(t, values))
			}
			t.Run("it installs what kustomize does", func(t *testing.T) { testSameAsKustomize(t, render) })
			t.Run("it follows the namespace", func(t *testing.T) { testNamespace(t, render) })
			t.Run("the values reach the Deployment", func(t *testing.T) { testValues(t, render) })
			t.Run("bad values are named", func(t *testing.T) { testBadValues(t, render) })
		})
	}
}

// objects returns those in some YAML, by kind and name.
func objects(t *testing.T, text string) map[string]*unstructured.Unstructured {
	list, err := ReadObjects(clitest.File(t, text))
	harness.Must(t, err)
	byName := map[string]*unstructured.Unstructured{}
	for _, object := range list {
		byName[object.GetKind()+"/"+object.GetName()] = object
	}
	return byName
}

func testSameAsKustomize(t *testing.T, render rendering) {
	var built string
	for _, part := range []struct{ dir, values string }{
		{"default", ""},
		{"prometheus", "monitoring: {enabled: true}"},
		{"grafana", "monitoring: {enabled: true, dashboard: true}"},
	} {
		text, err := output(exec.Command(localcluster.Path("hack", "manifests.sh"), "config/"+part.dir, "manager="+chartImage))
		harness.Must(t, err)
		built += "---\n" + text
		want := objects(t, built)
		delete(want, "Namespace/"+localcluster.OperatorNamespace)
		for _, object := range want {
			if object.GetKind() == "CustomResourceDefinition" {
				harness.Must(t, unstructured.SetNestedField(object.Object, "keep", "metadata", "annotations", "helm.sh/resource-policy"))
			}
		}
		got, err := render(t, localcluster.OperatorNamespace, part.values)
		harness.Must(t, err)
		if diff := cmp.Diff(want, objects(t, got)); diff != "" {
			t.Errorf("with config/%s (-kustomize +chart):\n%s", part.dir, diff)
		}
	}
}

func testNamespace(t *testing.T, render rendering) {
	text, err := render(t, "123", "monitoring: {enabled: true, dashboard: true, labels: {release: prometheus}}")
	harness.Must(t, err)
	if strings.Contains(text, localcluster.OperatorNamespace) {
		t.Errorf("something still names %s", localcluster.OperatorNamespace)
	}
	monitor := objects(t, text)["ServiceMonitor/clusteradmission"]
	if monitor.GetNamespace() != "123" || monitor.GetLabels()["release"] != "prometheus" {
		t.Errorf("the ServiceMonitor has the metadata %v", monitor.Object["metadata"])
	}
}

func deployment(t *testing.T, render rendering, values string) *appsv1.Deployment {
	text, err := render(t, "operators", values)
	harness.Must(t, err)
	d := &appsv1.Deployment{}
	harness.Must(t, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(objects(t, text)["Deployment/clusteradmission-manager"].Object, d, true))
	return d
}

func testValues(t *testing.T, render rendering) {
	const placement = `
imagePullSecrets: [{name: login}]
nodeSelector: {pool: system}
tolerations: [{key: dedicated, operator: Exists}]
affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: rack}]}}
topologySpreadConstraints: [{topologyKey: zone, maxSkew: 2, whenUnsatisfiable: DoNotSchedule}]
priorityClassName: high
`
	got := deployment(t, render, placement+`
image: {pullPolicy: Always}
replicas: 3
resources: {limits: {memory: 2Gi}, requests: {cpu: null}}
podLabels: {team: "true"}
podAnnotations: {note: "a: {{ b }}\n---\nc"}
flags: {max-concurrent-rollouts: 1000000, zap-devel: false, zap-log-level: debug}
`)
	want := deployment(t, render, "")
	want.Spec.Replicas = new(int32(3))
	pod := &want.Spec.Template
	pod.Spec.TopologySpreadConstraints = nil
	harness.Must(t, yaml.Unmarshal([]byte(placement), &pod.Spec))
	pod.Labels["team"], pod.Annotations = "true", map[string]string{"note": "a: {{ b }}\n---\nc"}
	manager := &pod.Spec.Containers[0]
	manager.ImagePullPolicy = corev1.PullAlways
	manager.Resources.Limits[corev1.ResourceMemory] = resource.MustParse("2Gi")
	delete(manager.Resources.Requests, corev1.ResourceCPU)
	manager.Args[slices.Index(manager.Args, "--max-concurrent-rollouts=20")] = "--max-concurrent-rollouts=1000000"
	manager.Args = append(manager.Args, "--zap-devel=false", "--zap-log-level=debug")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}

	digest := "sha256:" + strings.Repeat("a", 64)
	for values, want := range map[string]string{
		"image: {repository: 'mirror.example:5000/manager'}": "mirror.example:5000/manager:v1.2.3",
		"image: {tag: '2'}":                          "registry.example.com:5000/team/manager:2",
		"image: {tag: v2, digest: '" + digest + "'}": "registry.example.com:5000/team/manager@" + digest,
	} {
		if got := deployment(t, render, values).Spec.Template.Spec.Containers[0].Image; got != want {
			t.Errorf("%s: got the image %s, want %s", values, got, want)
		}
	}
}

func testBadValues(t *testing.T, render rendering) {
	for values, want := range map[string]string{
		"replicaCount: 3": "replicaCount",
		"replicas: -1":    "/replicas",
		"image: {repository: 'example.com/manager:v1'}":  "/image/repository",
		"flags: {leader-elect: false}":                   "leader-elect",
		"flags: {max-concurrent-rollouts: -1}":           "/flags/max-concurrent-rollouts",
		"podLabels: {app.kubernetes.io/component: mine}": "podLabels: the Services find the pods by app.kubernetes.io/component",
	} {
		if _, err := render(t, "operators", values); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got the error %v, want one with %q", values, err, want)
		}
	}
}

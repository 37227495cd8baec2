package packaging

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/test/localcluster"
)

const namespace = "operators"

func TestBundleOnAnAPIServer(t *testing.T) {
	cluster, err := localcluster.Start(localcluster.Options{WithoutCRDs: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := cluster.Stop(); err != nil {
			t.Error(err)
		}
	})
	c := client.WithFieldValidation(cluster.Client, metav1.FieldValidationStrict)
	bundle := readBundle(t)
	for _, object := range bundle.Objects(namespace) {
		if err := c.Create(t.Context(), object); err != nil {
			t.Fatal(err)
		}
	}

	t.Run("the pod is restricted", func(t *testing.T) { testPodIsRestricted(t, c, bundle.Pod()) })
	t.Run("the Services lead to the pod", func(t *testing.T) { testServices(t, c, bundle.Pod()) })
	t.Run("the examples are accepted", func(t *testing.T) { testExamples(t, c, bundle.Examples) })
}

func testPodIsRestricted(t *testing.T, c client.Client, template *corev1.PodTemplateSpec) {
	admit := func(spec *corev1.PodSpec) error {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "manager"}, Spec: *spec.DeepCopy()}
		return c.Create(t.Context(), pod, client.DryRunAll)
	}
	if err := admit(&template.Spec); err != nil {
		t.Error(err)
	}
	baseline := template.Spec.DeepCopy()
	baseline.SecurityContext = nil
	if err := admit(baseline); err == nil || !strings.Contains(err.Error(), `violates PodSecurity "restricted`) {
		t.Errorf("the namespace does not enforce restricted: a pod with no security context got %v", err)
	}
}

func testServices(t *testing.T, c client.Client, template *corev1.PodTemplateSpec) {
	var services corev1.ServiceList
	if err := c.List(t.Context(), &services, client.InNamespace(namespace)); err != nil {
		t.Fatal(err)
	}
	manager := template.Spec.Containers[0]
	for _, service := range services.Items {
		if !labels.SelectorFromSet(service.Spec.Selector).Matches(labels.Set(template.Labels)) {
			t.Errorf("%s does not select the pod", service.Name)
		}
		target := service.Spec.Ports[0].TargetPort.String()
		if !slices.ContainsFunc(manager.Ports, func(port corev1.ContainerPort) bool { return port.Name == target }) {
			t.Errorf("%s leads to the port %s, which the pod lacks", service.Name, target)
		}
	}
	if !slices.ContainsFunc(services.Items, func(service corev1.Service) bool {
		return service.Spec.Ports[0].Port == 443 && slices.Contains(manager.Args, "--webhook-service="+service.Name)
	}) {
		t.Errorf("--webhook-service names no Service on port 443: %v", manager.Args)
	}
}

func testExamples(t *testing.T, c client.Client, list string) {
	var examples []*unstructured.Unstructured
	if err := json.Unmarshal([]byte(list), &examples); err != nil || len(examples) == 0 {
		t.Fatalf("no examples in %q: %v", list, err)
	}
	for _, example := range examples {
		example.SetNamespace(namespace)
		err := wait.PollUntilContextTimeout(t.Context(), 100*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
			err := c.Create(ctx, example)
			if meta.IsNoMatchError(err) || apierrors.IsNotFound(err) {
				return false, nil // The CRD is not served yet.
			}
			return true, err
		})
		if err != nil {
			t.Errorf("%s: %v", example.GetKind(), err)
		}
	}
}

func readBundle(t *testing.T) *Bundle {
	t.Helper()
	bundle, err := ReadBundle()
	if err != nil {
		t.Fatal(err)
	}
	return bundle
}

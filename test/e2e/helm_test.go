//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/test/packaging"
)

func TestHelm(t *testing.T) {
	for _, major := range []string{"3", "4"} {
		t.Run("Helm "+major, func(t *testing.T) { testHelm(t, major) })
	}
}

func testHelm(t *testing.T, major string) {
	c := connect(t)
	c.ownCRDs(t)
	image := env(t, "IMG")
	binary := packaging.NewHelm(t, major)
	chart := binary.Package(t, image)
	helm := func(t *testing.T, args ...string) {
		t.Helper()
		_, err := binary.Run(append(args, "--kubeconfig", env(t, "E2E_KUBECONFIG"), "--namespace", operatorNamespace, "--wait")...)
		must(t, err)
	}
	c.create(t, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name: operatorNamespace, Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}})
	t.Cleanup(func() { helm(t, "uninstall", "clusteradmission", "--ignore-not-found") })
	c.logOnFailure(t, operatorNamespace)

	helm(t, "install", "clusteradmission", withOlderCRDs(t, chart), "--set", "replicas=1")
	if len(c.outdatedCRDs(t)) == 0 {
		t.Fatal("the older chart has today's CRDs")
	}
	tenant := bringIntoForce(t, c)

	step(t, "an upgrade upgrades the CRDs and restarts no tenant", func(t *testing.T) {
		helm(t, "upgrade", "clusteradmission", chart, "--set", "flags.max-concurrent-rollouts=5,flags.zap-encoder=console,monitoring.dashboard=true")
		c.wantCurrentCRDs(t)
		for _, pod := range c.operatorPods(t) {
			if args := pod.Spec.Containers[0].Args; !slices.Contains(args, "--max-concurrent-rollouts=5") {
				t.Errorf("%s has the flags %v", pod.Name, args)
			}
		}
		tenant.wantReconciled(t)
		tenant.wantUndisturbed(t)
	})
	step(t, "the roles are there", func(t *testing.T) { c.wantRoles(t, false) })
	step(t, "an uninstall keeps the CRDs, restarts no tenant and locks no owner out", func(t *testing.T) {
		c.waitForGuard(t, true)
		helm(t, "uninstall", "clusteradmission")
		c.waitForOperator(t, image, 0)
		tenant.wantUnguarded(t)
		c.wantCurrentCRDs(t)
		must(t, c.Get(t.Context(), client.ObjectKeyFromObject(tenant.resource), tenant.resource))
		tenant.wantUndisturbed(t)
	})
	step(t, "a new install carries on", func(t *testing.T) {
		helm(t, "install", "clusteradmission", chart, "--set", "replicas=1")
		tenant.wantReconciled(t)
		tenant.wantUndisturbed(t)
	})
}

// withOlderCRDs unpacks a chart, and takes the field spec.suspend and the printer columns out of its CRDs.
func withOlderCRDs(t *testing.T, chart string) string {
	dir := t.TempDir()
	must(t, exec.CommandContext(t.Context(), "tar", "-xzf", chart, "-C", dir, "--strip-components=1").Run())
	paths, err := filepath.Glob(filepath.Join(dir, "manifests", "default", "*_customresourcedefinition_*"))
	must(t, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		must(t, err)
		var definition apiextensionsv1.CustomResourceDefinition
		must(t, yaml.Unmarshal(data, &definition))
		version := &definition.Spec.Versions[0]
		version.AdditionalPrinterColumns = nil
		delete(version.Schema.OpenAPIV3Schema.Properties["spec"].Properties, "suspend")
		data, err = yaml.Marshal(definition)
		must(t, err)
		must(t, os.WriteFile(path, data, 0o644))
	}
	return dir
}

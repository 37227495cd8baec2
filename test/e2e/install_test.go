//go:build e2e

package e2e

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/test/localcluster"
	"clusteradmission.dev/operator/test/packaging"
)

const operatorNamespace = "clusteradmission-system"

// install installs the operator until the test ends: by OLM where the cluster has it, and otherwise from the bundle's own
// Deployment and permissions.
func (c *cluster) install(t *testing.T) {
	c.ownCRDs(t)
	if o := c.findOLM(t); o != nil {
		t.Logf("The cluster has OLM. Installing with dist/%s.", o.installer)
		objects, err := packaging.ReadObjects(localcluster.Path("dist", o.installer))
		must(t, err)
		for _, object := range objects {
			c.create(t, object)
		}
	} else {
		t.Log("The cluster has no OLM. Installing from bundle/.")
		bundle, err := packaging.ReadBundle()
		must(t, err)
		bundle.Pod().Spec.Containers[0].Image = env(t, "IMG")
		for _, object := range bundle.Objects(operatorNamespace) {
			c.create(t, object)
		}
	}
	c.logOnFailure(t, operatorNamespace)
	c.operatorPods(t)
}

func (c *cluster) hasCRD(t *testing.T, name string) bool {
	crd := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: name}}
	err := c.Get(t.Context(), client.ObjectKeyFromObject(crd), crd)
	must(t, client.IgnoreNotFound(err))
	return err == nil
}

func (c *cluster) operatorPods(t *testing.T) []corev1.Pod {
	t.Helper()
	return c.readyPods(t, operatorNamespace, client.MatchingLabels{"app.kubernetes.io/component": "manager"}, 2)
}

package integration

import (
	"errors"
	"fmt"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

const kamajiControlPlane = `
apiVersion: controlplane.cluster.x-k8s.io/%s
kind: KamajiControlPlane
metadata: {name: kube-apiserver}
spec: {version: 1.34.0, replicas: 1, admissionControllers: [NodeRestriction]}
`

func clusterAPICRD(t *testing.T, version string) *apiextensionsv1.CustomResourceDefinition {
	t.Helper()
	crd, err := localcluster.ClusterAPICRD(version)
	harness.Must(t, err)
	return crd
}

// deployClusterAPI creates a KamajiControlPlane, stands in for the two controllers, and points the resource at it.
func (tn *tenant) deployClusterAPI(version string) *unstructured.Unstructured {
	tn.t.Helper()
	tn.install(kamajiCRD(tn.t))
	tn.install(clusterAPICRD(tn.t, version))
	tn.ca.Spec.ControlPlane.Kind = v1alpha1.KindKamajiControlPlane
	var kcp *unstructured.Unstructured
	tn.eventually(func() (err error) {
		kcp, err = tn.applyClusterAPI(version)
		return err
	})

	kind := &unstructured.UnstructuredList{}
	kind.SetGroupVersionKind(kcp.GroupVersionKind())
	tn.runController(kind, func(object client.Object) error {
		tcp, err := localcluster.RunClusterAPI(tn.t.Context(), tn.Client, object.(*unstructured.Unstructured))
		if err != nil {
			return err
		}
		return tn.runKamaji(tcp)
	})
	tn.eventually(func() error { return tn.Client.Get(tn.t.Context(), client.ObjectKeyFromObject(kcp), tn.deployment) })
	tn.waitForRollout()
	tn.original = tn.template()
	return kcp
}

func (tn *tenant) applyClusterAPI(version string) (*unstructured.Unstructured, error) {
	kcp := &unstructured.Unstructured{}
	kcp.SetAPIVersion("controlplane.cluster.x-k8s.io/" + version)
	kcp.SetKind("KamajiControlPlane")
	kcp.SetNamespace(tn.namespace)
	kcp.SetName("kube-apiserver")
	return kcp, tn.Client.Patch(tn.t.Context(), kcp, client.RawPatch(types.ApplyPatchType, fmt.Appendf(nil, kamajiControlPlane, version)), owner)
}

func TestAKamajiControlPlaneIsMountedRolledBackAndRestoredInBothVersions(t *testing.T) {
	t.Parallel()
	for version, s := range map[string]*site{"v1alpha1": plain, "v1alpha2": hooked} {
		t.Run(version, func(t *testing.T) {
			tn := parallelTenant(t, s)
			kcp := tn.deployClusterAPI(version)
			original := tn.yaml(kcp.Object["spec"])
			tn.plugin("import", "ktcp/kube-apiserver").Exits(0).Prints("kind: KamajiControlPlane", "NodeRestriction")
			tn.create(tn.ca)
			tn.waitFor(inForce)
			tn.must(contains(fmt.Sprint(tn.admissionFlags()), usualFlags...))
			good, restarts := tn.template(), tn.countRestarts()

			_, err := tn.applyClusterAPI(version)
			if tn.must(err); s == hooked {
				tn.holds(func() error { return equal(0, restarts()) })
			}
			tn.shipFatalSettings()
			tn.waitForStall(v1alpha1.ReasonRolledBack, fatalLine)
			tn.waitForTemplate(good)

			tn.remove(tn.ca)
			tn.refresh(kcp)
			tn.must(equal(original, tn.yaml(kcp.Object["spec"])))
			tn.waitForTemplate(tn.original)
			writes := fmt.Sprint(tn.operator.Writes(tn.namespace))
			tn.must(errors.Join(tn.filesExist(t.Context()), lacks(writes, "deployments"), lacks(writes, "tenantcontrolplanes")))
		})
	}
}

func TestWhatClusterAPIWouldUndoIsRefusedByName(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		kind        v1alpha1.ControlPlaneKind
		patch, text string
	}{
		"its Deployment":         {v1alpha1.KindDeployment, `{}`, "kind: KamajiControlPlane"},
		"its TenantControlPlane": {v1alpha1.KindTenantControlPlane, `{}`, "kind: KamajiControlPlane, name: kube-apiserver"},
		"pods in another cluster": {
			v1alpha1.KindKamajiControlPlane, `{"spec": {"deployment": {"externalClusterReference": {"deploymentNamespace": "x"}}}}`, "in another cluster",
		},
		"a ClusterClass's": {
			v1alpha1.KindKamajiControlPlane, `{"metadata": {"labels": {"topology.cluster.x-k8s.io/owned": ""}}}`, "a patch in the ClusterClass",
		},
	} {
		t.Run(name, func(t *testing.T) {
			tn := parallelTenant(t, hooked)
			tn.must(tn.Client.Patch(t.Context(), tn.deployClusterAPI("v1alpha2"), client.RawPatch(types.MergePatchType, []byte(test.patch))))
			tn.ca.Spec.ControlPlane.Kind = test.kind
			tn.create(tn.ca)
			tn.waitForStall(v1alpha1.ReasonUnsupportedControlPlane, test.text)
			tn.must(equal(tn.original, tn.template()))
		})
	}
}

func TestAPausedClusterAPIIsReported(t *testing.T) {
	tn := parallelTenant(t, hooked)
	kcp := tn.deployClusterAPI("v1alpha2")
	harness.Update(t, tn.Client, kcp, func() { kcp.SetAnnotations(map[string]string{"cluster.x-k8s.io/paused": ""}) })
	tn.create(tn.ca)
	tn.waitFor(v1alpha1.ReasonWaiting, "cluster.x-k8s.io/paused")
}

func TestClusterAPIsCRDMayComeLaterAndChangeItsVersion(t *testing.T) {
	operator := borrowSpare(t, harness.Options{})
	tn := newTenant(t, spare)
	tn.ca.Spec.ControlPlane.Kind = v1alpha1.KindKamajiControlPlane
	tn.create(tn.ca)
	for _, version := range []string{"v1alpha1", "v1alpha2"} {
		tn.waitFor(v1alpha1.ReasonControlPlaneNotFound, "KamajiControlPlane")
		tn.install(clusterAPICRD(t, version))
		kcp, err := tn.applyClusterAPI(version)
		tn.must(err)
		tn.waitFor(v1alpha1.ReasonWaiting, "Deployment to be created")

		// An operator that starts after the CRD watches it too.
		tn.must(operator.Restart())
		harness.Update(t, tn.Client, kcp, func() { tn.must(unstructured.SetNestedField(kcp.Object, "v1.33.0", "spec", "version")) })
		tn.eventually(func() error {
			tn.refresh(tn.ca)
			return equal("1.33", tn.ca.Status.KubernetesVersion)
		})
		tn.remove(clusterAPICRD(t, version))
	}
}

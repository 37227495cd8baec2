//go:build platforms

package platforms

import (
	"context"
	"fmt"
	"slices"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

// Cluster API's own controller does not run, so the Cluster is written as that would leave it.
const capiCluster = `
apiVersion: cluster.x-k8s.io/%[2]s
kind: Cluster
metadata: {name: acme}
spec:
  clusterNetwork: {apiServerPort: %[1]s, serviceDomain: cluster.local, services: {cidrBlocks: [10.96.0.0/16]}, pods: {cidrBlocks: [10.244.0.0/16]}}
  controlPlaneEndpoint: {host: 127.0.0.1, port: %[1]s}
status: %[3]s
`

const kamajiControlPlane = `
apiVersion: controlplane.cluster.x-k8s.io/%s
kind: KamajiControlPlane
metadata:
  name: acme
  ownerReferences: [{apiVersion: cluster.x-k8s.io/%s, kind: Cluster, name: acme, uid: %s}]
spec:
  version: %s
  replicas: 1
  dataStoreName: default
  network: {serviceType: ClusterIP}
  apiServer: {extraArgs: [%s]}
  %s
`

// A provider is a release of Cluster API's provider for Kamaji, with the version of Cluster that it reads.
type provider struct{ variable, apiVersion, clusterVersion, clusterStatus string }

// The operator is running when each CRD comes, and sees the one give way to the other.
func TestClusterAPI(t *testing.T) {
	for _, p := range []provider{
		{"PROVIDER_V1ALPHA1_DIR", "v1alpha1", "v1beta1", "{infrastructureReady: true}"},
		{"PROVIDER_V1ALPHA2_DIR", "v1alpha2", "v1beta2", "{initialization: {infrastructureProvisioned: true}}"},
	} {
		t.Run(p.apiVersion, p.play)
	}
}

// install creates a CRD with only one of its versions, which then needs no conversion, until the test ends.
func install(t *testing.T, file, version string) {
	t.Helper()
	objects, err := localcluster.ReadObjects(file)
	harness.Must(t, err)
	crd := objects[0].(*apiextensionsv1.CustomResourceDefinition)
	crd.Spec.Versions = slices.DeleteFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name != version })
	crd.Spec.Versions[0].Storage = true
	harness.Must(t, cluster.Client.Create(t.Context(), crd))
	t.Cleanup(func() {
		_, _, err := localcluster.Kubectl(context.WithoutCancel(t.Context()), cluster.KubeconfigFile, "", "delete", "crd", crd.Name)
		harness.Must(t, err)
	})
	kubectl(t, "", "wait", "--for", "condition=Established", "crd/"+crd.Name)
}

func (p provider) play(t *testing.T) {
	binary := given(t, p.variable, "bin/manager")
	install(t, given(t, p.variable, "config/crd/bases/controlplane.cluster.x-k8s.io_kamajicontrolplanes.yaml"), p.apiVersion)
	install(t, given(t, "CLUSTER_API_DIR", "config/crd/bases/cluster.x-k8s.io_clusters.yaml"), p.clusterVersion)
	tn, port := kamajiTenant(t, v1alpha1.KindKamajiControlPlane)
	kubectl(t, "", "api-resources") // This renews kubectl's copy of discovery.
	tn.objects += ",kamajicontrolplanes"
	tn.controllers = append(tn.controllers, start(t, []string{"KUBECONFIG=" + cluster.KubeconfigFile}, binary,
		"--feature-gates=SkipInfraClusterPatch=true", "--diagnostics-address=0", "--health-probe-bind-address=0"))

	manifest := fmt.Sprintf(capiCluster, port, p.clusterVersion, p.clusterStatus)
	tn.serverSideApply(manifest)
	kubectl(t, manifest, "--namespace", tn.namespace, "apply", "--server-side", "--subresource", "status", "--filename", "-")
	owner, plugins := tn.get("cluster/"+name, "{.metadata.uid}"), "admissionControllers: [AlwaysPullImages]"
	tn.apply = func(w wishes) {
		tn.serverSideApply(fmt.Sprintf(kamajiControlPlane, p.apiVersion, p.clusterVersion, owner, w.version, w.flag(), plugins))
	}
	tn.play()
	tn.plugin("import", "tenantcontrolplane/"+name).Exits(1).Says("kind: KamajiControlPlane, name: acme")

	t.Log("A list of plugins that is left to Kamaji's default is mounted and restored too.")
	plugins = ""
	tn.apply(upgraded)
	tn.waitUntilQuiet()
	original, ca := tn.state(), &v1alpha1.ClusterAdmission{ObjectMeta: metav1.ObjectMeta{Namespace: tn.namespace, Name: name}}
	ca.Spec.ControlPlane = &v1alpha1.ControlPlane{ControlPlaneRef: v1alpha1.ControlPlaneRef{Kind: tn.kind, Name: name}}
	ca.Spec.EnablePlugins, ca.Spec.DisablePlugins = []string{"NodeRestriction"}, []string{"LimitRanger"}
	harness.Must(t, cluster.Client.Create(t.Context(), ca))
	harness.WaitForReason(t, cluster.Client, ca, v1alpha1.ReasonInForce)
	harness.Must(t, cluster.Client.Delete(t.Context(), ca))
	tn.waitForState(original)
}

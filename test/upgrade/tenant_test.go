package upgrade

import (
	"fmt"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

const (
	resourceName     = "acme"
	controlPlaneName = "kube-apiserver"

	// ownersTenantControlPlane is the manifest of the tenant "kamaji".
	ownersTenantControlPlane = `
apiVersion: kamaji.clastix.io/v1alpha1
kind: TenantControlPlane
metadata: {namespace: kamaji, name: kube-apiserver}
spec:
  kubernetes: {version: v1.34.0, admissionControllers: [NodeRestriction, LimitRanger]}
  controlPlane:
    deployment:
      replicas: 1
      extraArgs: {apiServer: [--profiling=false]}
`
)

// A tenant is one namespace of a fleet.
type tenant struct {
	*fleet
	t          *testing.T
	namespace  string
	ca         *v1alpha1.ClusterAdmission
	deployment *appsv1.Deployment
}

func (f *fleet) tenant(t *testing.T, namespace string) *tenant {
	return &tenant{
		fleet: f, t: t, namespace: namespace,
		ca:         &v1alpha1.ClusterAdmission{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: resourceName}},
		deployment: &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: controlPlaneName}},
	}
}

func (tn *tenant) change(edit func(*v1alpha1.ClusterAdmissionSpec)) {
	tn.t.Helper()
	harness.Update(tn.t, tn.Client, tn.ca, func() { edit(&tn.ca.Spec) })
}

// selecting sends every pod to the nodes of one environment.
func selecting(env string) *v1alpha1.PodNodeSelector {
	return &v1alpha1.PodNodeSelector{ClusterDefault: v1alpha1.NodeSelector{"env": v1alpha1.LabelValue(env)}}
}

// changeSelector makes a new revision.
func (tn *tenant) changeSelector() {
	tn.t.Helper()
	tn.change(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.PodNodeSelector = selecting("dev") })
}

func (tn *tenant) waitFor(reason string) {
	tn.t.Helper()
	harness.WaitForReason(tn.t, tn.Client, tn.ca, reason)
}

func readyReason(conditions []metav1.Condition) string {
	if ready := meta.FindStatusCondition(conditions, v1alpha1.ConditionReady); ready != nil {
		return ready.Reason
	}
	return ""
}

// mounted names the ConfigMap of the revision in the Deployment, or is empty.
func (tn *tenant) mounted() string {
	tn.t.Helper()
	harness.Refresh(tn.t, tn.Client, tn.deployment)
	return mountedIn(tn.deployment.Spec.Template.Spec)
}

func mountedIn(pod corev1.PodSpec) string {
	for _, volume := range pod.Volumes {
		if volume.Name == "clusteradmission" {
			return localcluster.Sources(volume)[0].ConfigMap.Name
		}
	}
	return ""
}

// apply is a server-side apply.
func (tn *tenant) apply(object client.Object, manager string) {
	tn.t.Helper()
	manifest, err := yaml.Marshal(object)
	must(tn.t, err)
	must(tn.t, tn.Client.Patch(tn.t.Context(), object, client.RawPatch(types.ApplyPatchType, manifest), client.FieldOwner(manager), client.ForceOwnership))
}

func (tn *tenant) ownersTenantControlPlane() *unstructured.Unstructured {
	tn.t.Helper()
	tcp := &unstructured.Unstructured{}
	must(tn.t, yaml.Unmarshal([]byte(ownersTenantControlPlane), tcp))
	return tcp
}

// runKamaji does once what Kamaji's controller does whenever the TenantControlPlane changes.
func (tn *tenant) runKamaji() {
	tn.t.Helper()
	tcp := tn.ownersTenantControlPlane()
	harness.Refresh(tn.t, tn.Client, tcp)
	deployment, err := localcluster.KamajiDeployment(tcp)
	must(tn.t, err)
	tn.apply(deployment, "kamaji")
}

// waitForKamaji runs Kamaji until the resource is in force.
func (tn *tenant) waitForKamaji() {
	tn.t.Helper()
	harness.Eventually(tn.t, func() error {
		tn.runKamaji()
		harness.Refresh(tn.t, tn.Client, tn.ca)
		if tn.ca.Status.ObservedGeneration != tn.ca.Generation {
			return fmt.Errorf("generation %d has not been seen", tn.ca.Generation)
		}
		return equal(v1alpha1.ReasonInForce, readyReason(tn.ca.Status.Conditions))
	})
}

// waitUntilFrozen waits until the policy that is named after the namespace refuses writes to the Deployment.
func (tn *tenant) waitUntilFrozen() {
	tn.t.Helper()
	harness.Eventually(tn.t, func() error {
		err := tn.Client.Patch(tn.t.Context(), tn.deployment, client.RawPatch(types.MergePatchType, []byte("{}")), client.DryRunAll)
		return equal(true, err != nil && strings.Contains(err.Error(), "frozen"))
	})
}

// createKubeconfig makes the Secret that spec.tenant names, which no recording holds.
func (tn *tenant) createKubeconfig() {
	tn.t.Helper()
	must(tn.t, tn.Client.Create(tn.t.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: tn.namespace, Name: kubeconfigSecret},
		Data:       map[string][]byte{v1alpha1.KubeconfigKey: tn.tenantKubeconfig},
	}))
}

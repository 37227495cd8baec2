//go:build platforms

package platforms

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/clitest"
	"clusteradmission.dev/operator/test/harness"
)

// enrollingProfile names every kind, of which only the platform's own may be enrolled, and no kubeconfig. Its policy has
// to be kept in the tenant.
const enrollingProfile = `
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata: {name: %[1]s}
spec:
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}}
  enroll: [{kind: Deployment}, {kind: StatefulSet}, {kind: TenantControlPlane}, {kind: KamajiControlPlane}]
  enforced:
    podNodeSelector: {clusterDefault: {env: prod}}
    policies:
    - {name: no-drafts, resources: [{resource: configmaps}], expression: "object.metadata.name != 'draft'", message: no drafts here}
`

func (tn *tenant) profile() string { return fmt.Sprintf(enrollingProfile, tn.namespace) }

// enrollWhileRunning takes a tenant that runs with no resource into a profile, and out again.
func (tn *tenant) enrollWhileRunning(w wishes) {
	t := tn.t
	t.Log("The plugin finds the tenant that a profile would enroll, and its kubeconfig.")
	original, strict := tn.state(), tn.profile()+"    podSecurity: {defaults: {enforce: restricted}}\n"
	tn.plugin("diff", "--filename", clitest.File(t, tn.profile())).Exits(1).Prints(tn.namespace + "/" + name + ": it will be enrolled")
	var pods corev1.PodList
	harness.Must(t, cluster.Client.List(t.Context(), &pods, client.InNamespace(tn.namespace)))
	management := clitest.ForwardingManagement(t, cluster.Config, &pods.Items[0], tn.podPort, tn.address)
	clitest.Run(t, strict, "impact", "--filename", "-", "--kubeconfig", management).Exits(1).Prints("Deployment apps/web: Refused")

	t.Log("The profile enrolls it, and the operator finds the kubeconfig too.")
	kubectl(t, tn.profile(), "apply", "--filename", "-")
	ca := tn.waitUntilEnrolled(w)

	t.Log("Deleting the profile takes the policy out of the tenant, restores the control plane and leaves no resource.")
	kubectl(t, tn.profile(), "delete", "--filename", "-")
	harness.WaitUntilGone(t, cluster.Client, ca)
	tn.waitForState(original)
	tn.waitUntilItRuns(w, false)
	harness.Eventually(t, tn.createDraft)
}

// enrollAtCreation has the owner create a control plane that a profile enrolls, and delete it.
func (tn *tenant) enrollAtCreation() {
	t := tn.t
	kubectl(t, tn.profile(), "apply", "--filename", "-")
	kubectl(t, "", "wait", "--for", "jsonpath={.status.observedGeneration}=1", "admissionprofile/"+tn.namespace)
	tn.apply(atFirst)
	ca := tn.waitUntilEnrolled(atFirst)
	for _, template := range strings.Split(tn.get("replicasets,controllerrevisions", `{range .items[*]}{@}{"\n"}{end}`), "\n") {
		if template != "" && !strings.Contains(template, "PodNodeSelector") {
			t.Errorf("the API server has had a pod template without the settings: %s", template)
		}
	}
	kubectl(t, "", "--namespace", tn.namespace, "delete", strings.ToLower(string(tn.kind)), name)
	harness.WaitUntilGone(t, cluster.Client, ca)
	kubectl(t, tn.profile(), "delete", "--filename", "-")
}

// waitUntilEnrolled waits for the namespace's one resource, and for all of the profile to be in force.
func (tn *tenant) waitUntilEnrolled(w wishes) *v1alpha1.ClusterAdmission {
	t := tn.t
	ca := &v1alpha1.ClusterAdmission{ObjectMeta: metav1.ObjectMeta{Namespace: tn.namespace, Name: name}}
	harness.Eventually(t, func() error { return cluster.Client.Get(t.Context(), client.ObjectKeyFromObject(ca), ca) })
	tn.waitUntilItRuns(w, true)
	harness.Eventually(t, func() error {
		if err := tn.createDraft(); err == nil || !strings.Contains(err.Error(), "no drafts here") {
			return fmt.Errorf("want a ConfigMap refused by the policy, have the error %w", err)
		}
		return nil
	})
	harness.WaitForReason(t, cluster.Client, ca, v1alpha1.ReasonInForce)
	tn.waitUntilQuiet()
	if kinds := tn.get("clusteradmissions", "{.items[*].spec.controlPlane.kind}"); kinds != string(tn.kind) {
		t.Errorf("want one resource, for the %s, have: %s", tn.kind, kinds)
	}
	return ca
}

// createDraft tries what the profile's policy forbids.
func (tn *tenant) createDraft() error {
	config, err := tn.connect()
	if err != nil {
		return err
	}
	inside, err := client.New(config, client.Options{})
	if err != nil {
		return err
	}
	return inside.Create(tn.t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "apps", Name: "draft"}}, client.DryRunAll)
}

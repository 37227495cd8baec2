//go:build record

package upgrade

import (
	"fmt"
	"testing"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

func TestRecordStandard(t *testing.T) {
	f := newFleet(t, standard)
	f.startPods(t)
	f.startOperator(t)

	inForce := f.newTenant(t, "in-force")
	inForce.withCredentials()
	inForce.start()
	inForce.changeSelector()
	inForce.waitFor(v1alpha1.ReasonInForce)

	rolledBack := f.newTenant(t, "rolled-back").start()
	rolledBack.enable(fatalPlugin)
	rolledBack.waitForRollback()

	f.recordKamaji(t)
	f.recordSpecTenant(t)
	f.recordRefusedWrite(t, "write-refused", metav1.StatusReasonForbidden, v1alpha1.ReasonWriteRefused)
	f.recordRefusedWrite(t, "rejected", metav1.StatusReasonInvalid, v1alpha1.ReasonRejected)
	f.recordProfiles(t)
	f.save(t)
}

func TestRecordLimited(t *testing.T) {
	f := newFleet(t, limited)
	f.startPods(t)
	f.startOperator(t)

	replaced := f.newTenant(t, "replaced-config")
	server := &replaced.deployment.Spec.Template.Spec.Containers[0]
	server.Args = append(server.Args, "--admission-control-config-file", "/etc/own/admission.yaml", "--disable-admission-plugins=PodNodeSelector,Priority")
	replaced.ca.Spec.ControlPlane.ExistingConfig = v1alpha1.ExistingConfigReplace
	replaced.start()
	f.recordContested(t)

	rolling, queued := f.newTenant(t, "rolling-out").start(), f.newTenant(t, "queued").start()
	rolling.enable(slowPlugin)
	rolling.waitForSlowPod()
	queued.changeSelector()
	queued.waitFor(v1alpha1.ReasonQueued)
	f.save(t)
}

func (f *fleet) recordKamaji(t *testing.T) {
	tn := f.newTenant(t, "kamaji")
	tn.apply(tn.ownersTenantControlPlane(), "owner")
	tn.runKamaji()
	tn.waitForPods(1)
	tn.ca.Spec.ControlPlane.Kind = v1alpha1.KindTenantControlPlane
	must(t, f.Client.Create(t.Context(), tn.ca))
	tn.waitForKamaji()
}

func (f *fleet) recordSpecTenant(t *testing.T) {
	tn := f.newTenant(t, "with-tenant")
	tn.pinNamespace()
	tn.ca.Spec.ProjectNodeSelector = &v1alpha1.ProjectNodeSelector{Default: v1alpha1.NodeSelector{"region": "west"}}
	for _, kind := range []v1alpha1.WebhookType{v1alpha1.WebhookValidating, v1alpha1.WebhookMutating} {
		tn.ca.Spec.Tenant.Webhooks = append(tn.ca.Spec.Tenant.Webhooks, v1alpha1.TenantWebhook{
			Name: "policy.example.com", Type: kind,
			Resources:      []v1alpha1.WebhookResource{{APIVersion: "v1", Kind: "ConfigMap"}},
			Endpoint:       v1alpha1.WebhookEndpoint{URL: "https://policy.invalid/"},
			ObjectSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"never": "called"}},
		})
	}
	tn.start()

	// The refused spec asks for another selector too, which the tenant must not get.
	invalid := f.newTenant(t, "invalid-spec")
	invalid.pinNamespace()
	invalid.start().change(func(spec *v1alpha1.ClusterAdmissionSpec) {
		spec.EnablePlugins = []string{"NoSuchPlugin"}
		spec.Tenant.NamespaceNodeSelectors[0].NodeSelector["team"] = "a"
	})
	invalid.waitFor(v1alpha1.ReasonInvalidSpec)
}

func (f *fleet) recordRefusedWrite(t *testing.T, namespace string, answer metav1.StatusReason, reason string) {
	tn := f.newTenant(t, namespace).start()
	tn.freeze(answer)
	tn.changeSelector()
	tn.waitFor(reason)
}

func (f *fleet) recordProfiles(t *testing.T) {
	const harmless = "LimitPodHardAntiAffinityTopology"

	awake, asleep := f.newTenant(t, "awake").start(), f.newTenant(t, "asleep").start()
	harness.Update(t, f.Client, asleep.deployment, func() { asleep.deployment.Spec.Replicas = new(int32(0)) })
	asleep.waitFor(v1alpha1.ReasonScaledToZero)
	f.createProfile(t, "finished", harmless, false)
	awake.join("finished")
	asleep.join("finished")
	f.waitForProfile(t, "finished", "InForce: matched 2, updated 2, ready 1, failed 0, not in force 0")

	f.createProfile(t, "paused", harmless, true)
	f.newTenant(t, "behind-pause").start().join("paused")
	f.waitForProfile(t, "paused", "Paused: matched 1, updated 0, ready 0, failed 0, not in force 1")

	f.createProfile(t, "edited", harmless, false)
	f.newTenant(t, "behind-edit").start().join("edited")
	f.waitForProfile(t, "edited", "InForce: matched 1, updated 1, ready 1, failed 0, not in force 0")
	f.editProfile(t, "edited", func(spec *v1alpha1.AdmissionProfileSpec) {
		spec.Enforced.EnablePlugins, spec.Rollout.Paused = []string{"NamespaceExists"}, true
	})
	f.waitForProfile(t, "edited", "Paused: matched 1, updated 0, ready 0, failed 0, not in force 1")
	f.tenant(t, "behind-edit").waitFor(v1alpha1.ReasonQueued)

	f.createProfile(t, "halted", fatalPlugin, false)
	f.newTenant(t, "halted-wave").start().join("halted").waitForRollback()
	f.newTenant(t, "behind-halt").start().join("halted").waitFor(v1alpha1.ReasonQueued)
	f.waitForProfile(t, "halted", "Halted: matched 2, updated 1, ready 0, failed 1, not in force 2")

	f.createProfile(t, "moving", slowPlugin, false)
	f.newTenant(t, "in-wave").start().join("moving").waitForSlowPod()
	f.newTenant(t, "behind-wave").start().join("moving").waitFor(v1alpha1.ReasonQueued)
	f.waitForProfile(t, "moving", "NotInForce: matched 2, updated 1, ready 0, failed 0, not in force 2")
}

// recordContested undoes each mount until the operator gives way.
func (f *fleet) recordContested(t *testing.T) {
	tn := f.newTenant(t, "contested")
	owners := tn.deployment.Spec.Template.Spec.DeepCopy()
	tn.start()
	harness.Eventually(t, func() error {
		if tn.mounted() != "" {
			harness.Update(t, client.WithFieldOwner(f.Client, "seed-controller-manager"), tn.deployment, func() {
				tn.deployment.Spec.Template.Spec = *owners.DeepCopy()
			})
		}
		harness.Refresh(t, f.Client, tn.ca)
		return equal(v1alpha1.ReasonContested, readyReason(tn.ca.Status.Conditions))
	})
	tn.waitForPods(1)
}

// newTenant creates a namespace. Its control plane and its resource may be changed before start creates them.
func (f *fleet) newTenant(t *testing.T, namespace string) *tenant {
	t.Helper()
	must(t, f.Client.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}))
	tn := f.tenant(t, namespace)
	tn.deployment = localcluster.Deployment(namespace, controlPlaneName, "1.34")
	tn.deployment.Spec.Template.Spec.Containers[0].Args = []string{"--etcd-prefix=/acme", "--enable-admission-plugins=NodeRestriction", "--secure-port=6443"}
	tn.ca.Spec = v1alpha1.ClusterAdmissionSpec{
		ControlPlane: &v1alpha1.ControlPlane{ControlPlaneRef: v1alpha1.ControlPlaneRef{Name: controlPlaneName}},
		Settings:     v1alpha1.Settings{PodNodeSelector: selecting("prod")},
	}
	return tn
}

func (tn *tenant) start() *tenant {
	tn.t.Helper()
	tn.apply(tn.deployment, "owner")
	tn.waitForPods(1)
	must(tn.t, tn.Client.Create(tn.t.Context(), tn.ca))
	tn.waitFor(v1alpha1.ReasonInForce)
	return tn
}

func (tn *tenant) enable(plugin string) {
	tn.t.Helper()
	tn.change(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.EnablePlugins = []string{plugin} })
}

// withCredentials gives the revisions a Secret. Its token is part of their names, so it is recorded, and opens nothing.
func (tn *tenant) withCredentials() {
	tn.t.Helper()
	must(tn.t, tn.Client.Create(tn.t.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: tn.namespace, Name: "hooks"},
		StringData: map[string]string{"kubeconfig": "apiVersion: v1\nkind: Config\nusers: [{name: hooks.invalid, user: {token: placeholder}}]\n"},
	}))
	tn.ca.Spec.WebhookCredentials = &v1alpha1.WebhookCredentials{
		Validating: &v1alpha1.WebhookCredential{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: "hooks"}},
	}
}

// pinNamespace creates a namespace of the same name in the tenant cluster, and replaces its own selector in the spec.
func (tn *tenant) pinNamespace() {
	tn.t.Helper()
	must(tn.t, tn.tenantClient.Create(tn.t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tn.namespace, Annotations: ownSelector}}))
	tn.createKubeconfig()
	tn.ca.Spec.Tenant = &v1alpha1.TenantSpec{
		KubeconfigSecretRef:    v1alpha1.SecretKeyRef{Name: kubeconfigSecret},
		NamespaceNodeSelectors: []v1alpha1.NamespaceNodeSelector{{Namespace: tn.namespace, NodeSelector: v1alpha1.NodeSelector{"disk": "ssd"}}},
	}
}

// freeze makes the management cluster refuse every write to the Deployment.
func (tn *tenant) freeze(answer metav1.StatusReason) {
	tn.t.Helper()
	name := metav1.ObjectMeta{Name: tn.namespace}
	must(tn.t, tn.Client.Create(tn.t.Context(), &admissionregistrationv1.ValidatingAdmissionPolicy{
		ObjectMeta: name,
		Spec: admissionregistrationv1.ValidatingAdmissionPolicySpec{
			MatchConstraints: &admissionregistrationv1.MatchResources{
				NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: tn.namespace}},
				ResourceRules: []admissionregistrationv1.NamedRuleWithOperations{{RuleWithOperations: admissionregistrationv1.RuleWithOperations{
					Operations: []admissionregistrationv1.OperationType{admissionregistrationv1.Update},
					Rule:       admissionregistrationv1.Rule{APIGroups: []string{appsv1.GroupName}, APIVersions: []string{"v1"}, Resources: []string{"deployments"}},
				}}},
			},
			Validations: []admissionregistrationv1.Validation{{Expression: "false", Message: "frozen", Reason: &answer}},
		},
	}))
	must(tn.t, tn.Client.Create(tn.t.Context(), &admissionregistrationv1.ValidatingAdmissionPolicyBinding{
		ObjectMeta: name,
		Spec: admissionregistrationv1.ValidatingAdmissionPolicyBindingSpec{
			PolicyName: name.Name, ValidationActions: []admissionregistrationv1.ValidationAction{admissionregistrationv1.Deny},
		},
	}))
	tn.waitUntilFrozen()
}

func (f *fleet) createProfile(t *testing.T, name, plugin string, paused bool) {
	t.Helper()
	must(t, f.Client.Create(t.Context(), &v1alpha1.AdmissionProfile{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: v1alpha1.AdmissionProfileSpec{
			NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"profile": name}},
			Enforced:          &v1alpha1.Settings{EnablePlugins: []string{plugin}},
			Rollout:           &v1alpha1.WavePolicy{MaxConcurrent: new(int32(1)), Paused: paused},
		},
	}))
}

func (tn *tenant) join(profile string) *tenant {
	tn.t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tn.namespace}}
	harness.Update(tn.t, tn.Client, namespace, func() { namespace.Labels["profile"] = profile })
	return tn
}

func (tn *tenant) waitForRollback() {
	tn.t.Helper()
	tn.waitFor(v1alpha1.ReasonRolledBack)
	tn.waitForPods(1)
}

func (tn *tenant) waitForSlowPod() {
	tn.t.Helper()
	tn.waitFor(v1alpha1.ReasonRollingOut)
	tn.waitForPods(2)
}

// waitForPods waits until the namespace has this many pods, all running and one ready, and the Deployment has counted them.
func (tn *tenant) waitForPods(total int32) {
	tn.t.Helper()
	harness.Eventually(tn.t, func() error {
		harness.Refresh(tn.t, tn.Client, tn.deployment)
		var pods corev1.PodList
		must(tn.t, tn.Client.List(tn.t.Context(), &pods, client.InNamespace(tn.namespace)))
		for _, pod := range pods.Items {
			if pod.Status.Phase != corev1.PodRunning {
				return fmt.Errorf("the pod %s is %s", pod.Name, pod.Status.Phase)
			}
		}
		s := tn.deployment.Status
		if s.ObservedGeneration != tn.deployment.Generation || len(pods.Items) != int(total) || s.Replicas != total || s.ReadyReplicas != 1 {
			return fmt.Errorf("want %d pods of which one is ready, have %d and %+v", total, len(pods.Items), s)
		}
		return nil
	})
}

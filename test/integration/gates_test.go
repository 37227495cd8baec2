package integration

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/nodeselector"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

// Each of these is a way to change a tenant that must not skip a gate, or to be held up that must not last.

const harmless = "NamespaceExists"

// staged has a stable profile over a canary and a tenant in a manual stage.
func staged(t *testing.T, s *site) (g *group, canary, prod *tenant) {
	t.Helper()
	g = newGroup(t, s, 2)
	canary, prod = g.tenants[0], g.tenants[1]
	stages := []v1alpha1.Stage{g.ring("canary", canary), g.ring("prod", prod)}
	stages[1].Approval = v1alpha1.ApprovalManual
	g.beginStable()
	g.changeProfile(func(spec *v1alpha1.AdmissionProfileSpec) { spec.Rollout.Stages = stages })
	g.waitUntilStable()
	return g, canary, prod
}

func (g *group) approve(stage string) {
	g.t.Helper()
	g.annotateProfile(v1alpha1.ApproveAnnotation, g.profile.Status.Revision+"/"+stage)
}

// enables waits until it is exactly these tenants whose control plane names a plugin, and sees that it stays so.
func (g *group) enables(plugin string, tenants ...*tenant) {
	g.t.Helper()
	check := func() error {
		return equal([]int{len(tenants), len(tenants)}, []int{enabling(plugin, tenants...), enabling(plugin, g.tenants...)})
	}
	g.eventually(check)
	for _, tn := range g.tenants {
		tn.holds(check)
	}
}

func TestATypoInASelectorWaitsForApprovalAndThenGoesByStages(t *testing.T) {
	t.Parallel()
	g, canary, prod := staged(t, plain)
	before := g.profile.Status.Revision
	g.changeProfile(func(spec *v1alpha1.AdmissionProfileSpec) {
		spec.NamespaceSelector.MatchLabels = map[string]string{"gruop": g.namespace}
	})
	g.waitForProfile(v1alpha1.ReasonAwaitingApproval, "takes the profile from", canary.namespace, prod.namespace)
	g.must(equal(2, g.profile.Status.Leaving))
	g.enables(harmless, canary, prod)

	g.approve("canary")
	g.waitForProfile(v1alpha1.ReasonAwaitingApproval, "stage prod")
	g.enables(harmless, prod)

	g.annotateProfile(v1alpha1.PinAnnotation, before)
	g.enables(harmless, canary, prod)
}

func TestAProfilesDeletionGoesByStagesAndOutlastsTheOperator(t *testing.T) {
	operator := borrowSpare(t, harness.Options{})
	g, _, prod := staged(t, spare)
	g.must(g.Client.Delete(t.Context(), g.profile))
	g.must(operator.Restart())
	g.waitForProfile(v1alpha1.ReasonAwaitingApproval, "stage prod")
	g.enables(harmless, prod)

	g.must(operator.Restart())
	g.approve("prod")
	g.enables(harmless)
	g.eventually(func() error {
		return equal(true, apierrors.IsNotFound(g.Client.Get(t.Context(), client.ObjectKeyFromObject(g.profile), g.profile)))
	})
}

func TestARevisionThatWasOnceStableKeepsToTheStages(t *testing.T) {
	t.Parallel()
	g, canary, _ := staged(t, plain)
	g.enforce("DenyServiceExternalIPs")
	g.waitForProfile(v1alpha1.ReasonAwaitingApproval)
	g.approve("prod")
	g.waitUntilStable()

	g.enforce(harmless)
	g.waitForProfile(v1alpha1.ReasonAwaitingApproval, "stage prod")
	g.enables(harmless, canary)
}

func TestASleepingCanaryProvesNothing(t *testing.T) {
	t.Parallel()
	g := newGroup(t, plain, 2)
	canary := g.tenants[0]
	canary.edit(func(d *appsv1.Deployment) { d.Spec.Replicas = new(int32(0)) })
	canary.waitFor(v1alpha1.ReasonScaledToZero)
	g.profile.Spec.Rollout.Stages = []v1alpha1.Stage{g.ring("canary", canary)}
	g.createProfile()
	g.waitForProfile(v1alpha1.ReasonUnproven, "stage canary")
	g.enables("AlwaysPullImages")

	canary.edit(func(d *appsv1.Deployment) { d.Spec.Replicas = new(int32(1)) })
	g.waitUntilStable()
	g.enables("AlwaysPullImages", g.tenants...)
}

func TestAPausedDeploymentHoldsAStageOnlyUntilItsSlotExpires(t *testing.T) {
	t.Parallel()
	g := newGroup(t, plain, 3)
	paused := g.tenants[1]
	paused.change(func(spec *v1alpha1.ClusterAdmissionSpec) {
		spec.Rollout = &v1alpha1.RolloutPolicy{TimeoutSeconds: new(int32(1))}
	})
	paused.edit(func(d *appsv1.Deployment) { d.Spec.Paused = true })
	g.profile.Spec.Rollout = &v1alpha1.WavePolicy{Stages: []v1alpha1.Stage{g.ring("canary", g.tenants[:2]...)}}
	g.createProfile()
	g.waitForCounts("matched 3, updated 3, ready 2, failed 0, not in force 1")
	g.must(equal([]v1alpha1.LaggingTenant{{Tenant: paused.namespace + "/acme", Stage: "canary", Reason: v1alpha1.LagStuck}}, g.profile.Status.Lagging))
}

func TestAProfileRevisionThatATenantHasOutlastsItsDeletion(t *testing.T) {
	t.Parallel()
	g, canary, prod := staged(t, plain)
	had := &v1alpha1.AdmissionProfileRevision{ObjectMeta: metav1.ObjectMeta{Name: g.profile.Status.Revision}}
	g.enforce("DenyServiceExternalIPs")
	g.waitForProfile(v1alpha1.ReasonAwaitingApproval)
	g.must(g.Client.Delete(t.Context(), had))

	prod.change(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.EnablePlugins = []string{"AlwaysPullImages"} })
	g.enables("AlwaysPullImages", prod)
	g.annotateProfile(v1alpha1.PinAnnotation, had.Name)
	g.enables(harmless, canary, prod)
}

func TestARotatedSecretReachesATenantWhoseOwnEditDoesNot(t *testing.T) {
	t.Parallel()
	for reason, prepare := range map[string]func(*tenant){
		v1alpha1.ReasonInvalidSpec: func(tn *tenant) {
			tn.change(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.EnablePlugins = []string{"NoSuchPlugin"} })
		},
		v1alpha1.ReasonRolledBack: (*tenant).shipFatalSettings,
		v1alpha1.ReasonPinned: func(tn *tenant) {
			first := tn.ca.Status.Revision
			tn.changeTo("dev")
			tn.waitFor(inForce)
			tn.annotate(v1alpha1.PinAnnotation, first)
		},
	} {
		t.Run(reason, func(t *testing.T) {
			tn := parallelTenant(t, plain)
			secret := tn.withCredentials("first-s3cret")
			tn.start()
			prepare(tn)
			tn.waitFor(reason)

			harness.Update(t, tn.Client, secret, func() { secret.Data = credentials("token: second-s3cret").Data })
			files := metav1.ObjectMeta{Namespace: tn.namespace}
			tn.eventually(func() error {
				files.Name = mounted(tn.template().Spec)
				copied := &corev1.Secret{ObjectMeta: files}
				tn.refresh(copied)
				return contains(fmt.Sprintf("%s", copied.Data), "second-s3cret")
			})
			configMap := &corev1.ConfigMap{ObjectMeta: files}
			tn.refresh(configMap)
			tn.must(errors.Join(contains(configMap.Data["podnodeselector.yaml"], "env=prod"), equal(0, enabling(fatalPlugin, tn))))
			tn.waitFor(reason)
		})
	}
}

// inItself makes the management cluster the tenant too, by the Secret admin.
func (tn *tenant) inItself() {
	tn.unchecked() // Its workloads would be the other tests' control planes.
	tn.create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "admin"}, Data: map[string][]byte{"kubeconfig": localcluster.Kubeconfig(tn.Config)}})
}

func TestAProfileCarriesAKubeconfigSelectorsAndWebhooks(t *testing.T) {
	t.Parallel()
	g := newGroup(t, plain, 1)
	g.inItself()
	pinned := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: harness.Namespace(t, g.Client)}}
	has := func(selector string, webhook bool) {
		t.Helper()
		g.eventually(func() error {
			g.refresh(pinned)
			err := g.Client.Get(t.Context(), client.ObjectKey{Name: "webhooks.acme." + g.namespace + ".clusteradmission.dev"}, &admissionregistrationv1.ValidatingWebhookConfiguration{})
			return errors.Join(client.IgnoreNotFound(err), equal(webhook, err == nil), equal(selector, pinned.Annotations[nodeselector.NamespaceAnnotation]))
		})
	}
	restarts := g.countRestarts()
	g.profile.Spec.Defaults = &v1alpha1.Settings{Tenant: &v1alpha1.TenantSpec{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: "admin"}}}
	g.profile.Spec.Enforced = &v1alpha1.Settings{Tenant: &v1alpha1.TenantSpec{
		NamespaceNodeSelectors: []v1alpha1.NamespaceNodeSelector{{Namespace: pinned.Name, NodeSelector: v1alpha1.NodeSelector{"disk": "ssd"}}},
	}}
	g.createProfile()
	g.waitUntilStable()
	has("disk=ssd", false)
	before := g.profile.Status.Revision

	g.changeProfile(func(spec *v1alpha1.AdmissionProfileSpec) {
		spec.Enforced.Tenant.Webhooks = []v1alpha1.TenantWebhook{{
			Name: "policy.example.com", Type: v1alpha1.WebhookValidating, Resources: []v1alpha1.WebhookResource{{APIVersion: "v1", Kind: "Endpoints"}},
			Endpoint:       v1alpha1.WebhookEndpoint{URL: "https://policy.invalid/"},
			ObjectSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"never": "called"}},
		}}
	})
	has("disk=ssd", true)
	g.annotateProfile(v1alpha1.PinAnnotation, before)
	has("disk=ssd", false)

	g.remove(g.profile)
	has("", false)
	g.waitFor(inForce)
	g.must(equal(0, restarts()))
}

func TestThousandsOfNamespaceSelectorsLeaveTheResourceEditable(t *testing.T) {
	tn := parallelTenant(t, plain)
	tn.inItself()
	long := v1alpha1.LabelValue(strings.Repeat("x", 40))
	tn.ca.Spec.Tenant = &v1alpha1.TenantSpec{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: "admin"}}
	for i := range 4000 {
		tn.ca.Spec.Tenant.NamespaceNodeSelectors = append(tn.ca.Spec.Tenant.NamespaceNodeSelectors, v1alpha1.NamespaceNodeSelector{
			Namespace: fmt.Sprintf("n%062d", i), NodeSelector: v1alpha1.NodeSelector{"team": long, "zone": long},
		})
	}
	tn.start()
	tn.changeTo("dev")
	tn.waitFor(inForce)
	tn.must(contains(tn.configMap().Data["podnodeselector.yaml"], "env=dev"))
	if size := len(tn.yaml(tn.ca.Status)); size > 16<<10 {
		t.Errorf("the status has %d bytes", size)
	}
	tn.remove(tn.ca)
}

package integration

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

// inside is a tenant cluster, as its administrator sees it.
type inside struct {
	client.Client
	tn    *tenant
	admin *rest.Config
}

// enter gives the resource a way into its tenant, with no permissions but those that the manual lists.
func (tn *tenant) enter(admin *rest.Config) inside {
	tn.t.Helper()
	c, err := client.New(admin, client.Options{Scheme: localcluster.Scheme})
	tn.must(err)
	in := inside{c, tn, admin}
	page, err := os.ReadFile(localcluster.Path("docs", "workload-check.md"))
	tn.must(err)
	_, block, _ := strings.Cut(string(page), "```yaml\n- apiGroups")
	block, _, _ = strings.Cut(block, "```")
	named := metav1.ObjectMeta{Namespace: "kube-system", Name: "clusteradmission"}
	role, account, token := &rbacv1.ClusterRole{ObjectMeta: named}, &corev1.ServiceAccount{ObjectMeta: named}, &authenticationv1.TokenRequest{}
	tn.must(yaml.UnmarshalStrict([]byte("- apiGroups"+block), &role.Rules))
	role.Rules = append(role.Rules, rbacv1.PolicyRule{
		APIGroups: []string{"", "admissionregistration.k8s.io"}, Verbs: []string{"get", "list", "watch"},
		Resources: []string{"namespaces", "mutatingwebhookconfigurations", "validatingwebhookconfigurations"},
	})
	tn.eventually(func() error { return c.Create(tn.t.Context(), account) })
	in.create(role, &rbacv1.ClusterRoleBinding{
		ObjectMeta: named, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: named.Name},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: named.Namespace, Name: named.Name}},
	})
	tn.must(c.SubResource("token").Create(tn.t.Context(), account, token))
	limited := rest.CopyConfig(admin)
	limited.BearerToken = token.Status.Token
	tn.create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "checker"}, Data: map[string][]byte{"kubeconfig": localcluster.Kubeconfig(limited)}})
	tn.ca.Spec.Tenant = &v1alpha1.TenantSpec{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: "checker"}}
	return in
}

func (in inside) create(objects ...client.Object) {
	in.tn.t.Helper()
	for _, object := range objects {
		in.tn.must(in.Create(in.tn.t.Context(), object))
	}
}

// run creates a Deployment named after its namespace, whose pods meet the level restricted unless they are changed.
func (in inside) run(namespace string, change func(*corev1.PodSpec)) *appsv1.Deployment {
	in.tn.t.Helper()
	_, err := localcluster.AdmitPod(in.tn.t.Context(), in.admin, localcluster.Pod(namespace, nil))
	in.tn.must(err)
	d := localcluster.Deployment(namespace, namespace, "1.34")
	d.Spec.Template.Spec.Containers = []corev1.Container{{Name: "app", Image: "registry.example/app:1", SecurityContext: &corev1.SecurityContext{
		RunAsNonRoot: new(true), AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}}}
	if change != nil {
		change(&d.Spec.Template.Spec)
	}
	in.create(d)
	return d
}

func TestAProfileIsHeldBackOnlyWhereItBreaksAndTakenBackWhenTheServerRefuses(t *testing.T) {
	registry := prometheus.NewPedanticRegistry()
	operator := borrowSpare(t, harness.Options{Manager: controllers.Options{Metrics: registry}})
	logs, shop := newTenant(t, spare), newTenant(t, spare)
	g := groupOf(t, logs, shop)
	down := httptest.NewTLSServer(http.NotFoundHandler())
	down.Close()
	var insides []inside
	for _, tn := range g.tenants {
		in := tn.enter(tn.deployBrisklyStoppingServer())
		in.run("web", nil)
		tn.create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "scanner"}, Data: map[string][]byte{
			"kubeconfig": localcluster.Kubeconfig(&rest.Config{Host: down.URL, BearerToken: "token"}),
		}})
		tn.ca.Spec.Settings = v1alpha1.Settings{Tenant: tn.ca.Spec.Tenant}
		insides = append(insides, in)
	}
	insides[0].run("agent", func(pod *corev1.PodSpec) { pod.HostPID = true })
	untouched := logs.template()

	g.profile.Spec.Rollout.WorkloadCheck = v1alpha1.WorkloadCheckEnforce
	g.profile.Spec.Enforced = &v1alpha1.Settings{PodSecurity: &v1alpha1.PodSecurity{Defaults: &v1alpha1.PodSecurityDefaults{Enforce: "restricted"}}}
	g.createProfile()
	g.waitForCounts("matched 0, updated 0, ready 0, failed 0, not in force 2")
	logs.create(logs.ca)
	logs.waitFor(v1alpha1.ReasonWouldBreakWorkloads, "Deployment agent/agent", "PodSecurity", "host namespaces")
	shop.create(shop.ca)
	g.waitForCounts("matched 2, updated 1, ready 1, failed 0, not in force 1")
	g.must(equal(1, g.profile.Status.Blocked))
	g.must(equal(1, testutil.CollectAndCount(registry, "clusteradmission_held_back")))
	logs.must(equal(untouched, logs.template()))
	logs.must(equal("2 1", fmt.Sprint(logs.ca.Status.Impact.Checked, logs.ca.Status.Impact.Refused)))

	logs.annotate(v1alpha1.AcceptAnnotation, logs.ca.Status.Impact.Change)
	logs.waitFor(inForce)
	logs.waitForWarning("BreaksWorkloads", "agent")

	t.Log("No prediction knows that an image backend is down, and the verdict outlasts a restart of the operator.")
	g.changeProfile(func(spec *v1alpha1.AdmissionProfileSpec) {
		spec.Enforced.ImagePolicyWebhook = &v1alpha1.ImagePolicyWebhook{KubeconfigSecretRef: &v1alpha1.SecretKeyRef{Name: "scanner"}}
	})
	g.waitForReasons(rollingOut, queued)
	first, second := g.with(rollingOut), g.with(queued)
	restarts := second.countRestarts()
	g.must(operator.Restart())
	first.waitForStall(v1alpha1.ReasonRolledBack, "Deployment web/web", "connection refused")
	second.waitFor(queued, "failed at "+first.namespace)
	first.eventually(func() error { return contains(mounted(first.template().Spec), first.ca.Status.ReadyRevision) })
	first.waitForRollout()
	second.must(equal(0, restarts()))
	for _, in := range insides {
		pod, pods := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "web", Name: "p"}}, &corev1.PodList{}
		web := localcluster.Deployment("web", "web", "1.34")
		harness.Refresh(t, in, web)
		pod.Spec = web.Spec.Template.Spec
		g.eventually(func() error { return in.Create(t.Context(), pod.DeepCopy(), client.DryRunAll) })
		g.must(in.List(t.Context(), pods))
		g.must(equal(0, len(pods.Items)))
	}
}

// The tenant's API server is real and stays as it is, so that the test decides what it refuses after each rollout.
func TestWhatChangesInATenantDuringARolloutIsNotTheRevisionsFault(t *testing.T) {
	tn := parallelTenant(t, plain)
	server, err := tn.StartAPIServer(t.Context(), "", "--enable-admission-plugins=PodNodeSelector")
	tn.must(err)
	t.Cleanup(server.Stop)
	in := tn.enter(server.Config)
	in.run("full", nil)
	in.run("steady", func(pod *corev1.PodSpec) { pod.NodeSelector = map[string]string{"env": "prod"} })
	edited := in.run("edited", nil)
	tn.ca.Spec.Settings = v1alpha1.Settings{Tenant: tn.ca.Spec.Tenant}
	tn.start()
	refuses := func(d *appsv1.Deployment) func() error {
		return func() error {
			_, err := localcluster.AdmitPod(t.Context(), in.admin, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: d.Namespace, Name: "p"}, Spec: d.Spec.Template.Spec})
			return equal(true, err != nil)
		}
	}
	confine := func(namespace string) {
		ns := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}
		harness.Update(t, in, ns, func() {
			metav1.SetMetaDataAnnotation(&ns.ObjectMeta, "scheduler.alpha.kubernetes.io/node-selector", "env=other")
		})
	}
	rollOut := func(check v1alpha1.WorkloadCheck, plugins []string, meanwhile func()) {
		before := mounted(tn.template().Spec)
		tn.script(func(pod *corev1.Pod) localcluster.Fate {
			if mounted(pod.Spec) == before {
				return localcluster.Fate{}
			}
			return localcluster.Fate{State: localcluster.NeverReady}
		})
		tn.change(func(spec *v1alpha1.ClusterAdmissionSpec) {
			spec.Rollout, spec.EnablePlugins = &v1alpha1.RolloutPolicy{WorkloadCheck: check}, plugins
		})
		tn.waitFor(rollingOut)
		meanwhile()
		tn.script(localcluster.Always(localcluster.Ready))
	}

	rollOut(v1alpha1.WorkloadCheckEnforce, []string{"AlwaysPullImages"}, func() {
		none := corev1.ResourceList{corev1.ResourcePods: resource.MustParse("0")}
		quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: "full", Name: "full"}, Spec: corev1.ResourceQuotaSpec{Hard: none}}
		in.create(quota)
		quota.Status = corev1.ResourceQuotaStatus{Hard: none, Used: none}
		tn.must(in.Status().Update(t.Context(), quota))
		tn.eventually(refuses(localcluster.Deployment("full", "full", "1.34")))
		confine("edited")
		harness.Update(t, in, edited, func() { edited.Spec.Template.Spec.NodeSelector = map[string]string{"env": "prod"} })
		tn.eventually(refuses(edited))
	})
	tn.waitFor(inForce)
	tn.must(equal(0, tn.ca.Status.Impact.Refused))

	t.Log("Under Warn a refusal is reported.")
	rollOut(v1alpha1.WorkloadCheckWarn, nil, func() {
		steady := localcluster.Deployment("steady", "steady", "1.34")
		harness.Refresh(t, in, steady)
		confine("steady")
		tn.eventually(refuses(steady))
	})
	tn.waitFor(inForce)
	tn.waitForWarning("BreaksWorkloads", "Deployment steady/steady")

	t.Log("A pod that is refused after the rollback too clears the revision.")
	theirs := in.run("theirs", func(pod *corev1.PodSpec) { pod.NodeSelector = map[string]string{"env": "prod"} })
	rollOut(v1alpha1.WorkloadCheckEnforce, []string{"LimitPodHardAntiAffinityTopology"}, func() {
		confine("theirs")
		tn.eventually(refuses(theirs))
	})
	tn.waitFor(inForce)
	tn.must(equal([]v1alpha1.RolloutResult{v1alpha1.ResultInForce, v1alpha1.ResultNotAtFault}, tn.results()[:2]))

	t.Log("A tenant that has gone away is unknown, and never taken for safe or for broken.")
	in.run("late", nil)
	rollOut(v1alpha1.WorkloadCheckEnforce, []string{"AlwaysPullImages"}, server.Stop)
	tn.waitFor(v1alpha1.ReasonWorkloadsUnknown, "every replica has", "refuses connections")
	tn.must(equal(v1alpha1.ResultProgressing, tn.results()[0]))
	tn.changeTo("dev")
	tn.waitFor(v1alpha1.ReasonWorkloadsUnknown, "held back", "cannot list")
}

func TestAPolicyIsHeldBackUntilTheWorkloadsPassIt(t *testing.T) {
	borrowSpare(t, harness.Options{})
	tn := newTenant(t, spare)
	in := tn.enter(tn.deployBrisklyStoppingServer())
	web := in.run("web", nil)
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "clusteradmission"}}
	harness.Update(t, in, role, func() {
		role.Rules = append(role.Rules, rbacv1.PolicyRule{
			APIGroups: []string{"admissionregistration.k8s.io"}, Verbs: []string{"get", "list", "watch", "create", "update", "delete"},
			Resources: []string{"validatingadmissionpolicies", "validatingadmissionpolicybindings"},
		})
	})
	tn.ca.Spec.Settings, tn.ca.Spec.Rollout = v1alpha1.Settings{Tenant: tn.ca.Spec.Tenant}, &v1alpha1.RolloutPolicy{WorkloadCheck: v1alpha1.WorkloadCheckEnforce}
	tn.create(tn.ca)
	tn.waitFor(inForce)
	template := tn.template()

	tn.change(func(spec *v1alpha1.ClusterAdmissionSpec) {
		spec.Policies = []v1alpha1.Policy{{
			Name: "owned-and-ours", Resources: []v1alpha1.PolicyResource{{Resource: "pods"}},
			Expression: `has(object.metadata.ownerReferences) && object.spec.containers.all(c, c.image.startsWith("ours.example/"))`,
		}}
	})
	tn.waitFor(v1alpha1.ReasonWouldBreakWorkloads, "web")
	tn.must(equal("", tn.ca.Status.PolicyForm))

	harness.Update(t, in, web, func() { web.Spec.Template.Spec.Containers[0].Image = "ours.example/app:1" })
	harness.Update(t, tn.Client, tn.ca, func() { metav1.SetMetaDataAnnotation(&tn.ca.ObjectMeta, v1alpha1.RetryAnnotation, "1") })
	tn.waitFor(inForce)
	tn.must(equal(v1alpha1.PoliciesInTenant, tn.ca.Status.PolicyForm))
	tn.must(equal(template, tn.template()))
}

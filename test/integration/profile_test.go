package integration

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

// A group is some tenants, all in force, and a profile that selects them alone and has yet to be created.
type group struct {
	*tenant
	tenants []*tenant
	profile *v1alpha1.AdmissionProfile
}

func newGroup(t *testing.T, s *site, size int) *group {
	t.Helper()
	var tenants []*tenant
	for range size {
		tenants = append(tenants, newTenant(t, s))
	}
	g := groupOf(t, tenants...)
	for _, tn := range g.tenants {
		tn.createDeployment()
		tn.create(tn.ca)
	}
	g.waitForReasons(slices.Repeat([]string{v1alpha1.ReasonInForce}, size)...)
	return g
}

// groupOf takes tenants that have yet to be started.
func groupOf(t *testing.T, tenants ...*tenant) *group {
	t.Helper()
	g := &group{tenant: tenants[0], tenants: tenants}
	selected := map[string]string{"group": g.namespace}
	g.profile = &v1alpha1.AdmissionProfile{
		ObjectMeta: metav1.ObjectMeta{Name: g.namespace},
		Spec: v1alpha1.AdmissionProfileSpec{
			NamespaceSelector: &metav1.LabelSelector{MatchLabels: selected},
			Enforced:          &v1alpha1.Settings{EnablePlugins: []string{"AlwaysPullImages"}},
			Rollout:           &v1alpha1.WavePolicy{MaxConcurrent: new(int32(1))},
		},
	}
	t.Cleanup(func() { g.must(forget(context.WithoutCancel(t.Context()), g.Client, g.profile)) })
	for _, tn := range g.tenants {
		tn.labelNamespace(selected)
	}
	return g
}

// add selects one more tenant, which has yet to be started.
func (g *group) add() *tenant {
	g.t.Helper()
	tn := newTenant(g.t, g.site)
	tn.labelNamespace(g.profile.Spec.NamespaceSelector.MatchLabels)
	g.tenants = append(g.tenants, tn)
	return tn
}

func (tn *tenant) labelNamespace(labels map[string]string) {
	tn.t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tn.namespace}}
	harness.Update(tn.t, tn.Client, namespace, func() { namespace.Labels = labels })
}

func (g *group) createProfile() { g.must(g.Client.Create(g.t.Context(), g.profile)) }

func (g *group) changeProfile(edit func(*v1alpha1.AdmissionProfileSpec)) {
	g.t.Helper()
	harness.Update(g.t, g.Client, g.profile, func() { edit(&g.profile.Spec) })
}

// enforce makes a plugin the only one that the profile enables.
func (g *group) enforce(plugin string) {
	g.t.Helper()
	g.changeProfile(func(spec *v1alpha1.AdmissionProfileSpec) { spec.Enforced.EnablePlugins = []string{plugin} })
}

// rollsOutUnhalted enforces each plugin in turn, and expects every wave to end at these counts with no halt.
func (g *group) rollsOutUnhalted(counts string, plugins ...string) {
	g.t.Helper()
	for _, plugin := range plugins {
		g.enforce(plugin)
		g.waitForCounts(counts)
		g.must(equal("", g.profile.Status.HaltedBy))
	}
}

func (g *group) scriptAll(script localcluster.Script) {
	for _, tn := range g.tenants {
		tn.script(script)
	}
}

// hasReasons compares the tenants' reasons, in any order.
func (g *group) hasReasons(want ...string) error {
	var have []string
	for _, tn := range g.tenants {
		tn.refresh(tn.ca)
		for _, condition := range tn.ca.Status.Conditions {
			if condition.Type == v1alpha1.ConditionReady {
				have = append(have, condition.Reason)
			}
		}
	}
	return equal(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(have)))
}

func (g *group) waitForReasons(want ...string) {
	g.t.Helper()
	g.eventually(func() error { return g.hasReasons(want...) })
}

// settlesAt waits for the whole cluster, so it is for the spare site.
func (g *group) settlesAt(want ...string) {
	g.t.Helper()
	g.waitForReasons(want...)
	g.operator.HoldsUntilIdle(g.t, func() error { return g.hasReasons(want...) })
}

// with returns a tenant that had this reason when last read.
func (g *group) with(reason string) *tenant {
	return g.tenants[slices.IndexFunc(g.tenants, func(tn *tenant) bool { return tn.hasReason(reason) == nil })]
}

func (g *group) waitForCounts(want string) {
	g.t.Helper()
	g.eventually(func() error {
		g.refresh(g.profile)
		s := g.profile.Status
		if s.ObservedGeneration != g.profile.Generation {
			return fmt.Errorf("generation %d has not been counted", g.profile.Generation)
		}
		return equal(want, fmt.Sprintf("matched %d, updated %d, ready %d, failed %d, not in force %d", s.Matched, s.Updated, s.Ready, s.Failed, s.NotInForce))
	})
}

// pullingAlways gives a state to the pods that have, or else to those that lack, the profile's plugin.
func pullingAlways(has bool, state localcluster.State) localcluster.Script {
	return func(pod *corev1.Pod) localcluster.Fate {
		if (contains(fmt.Sprint(pod.Spec.Containers[0].Args), "AlwaysPullImages") == nil) == has {
			return localcluster.Fate{State: state, Log: "Error: the profile is fatal"}
		}
		return localcluster.Fate{State: localcluster.Ready}
	}
}

const inForce, rollingOut, queued = v1alpha1.ReasonInForce, v1alpha1.ReasonRollingOut, v1alpha1.ReasonQueued

func TestAProfileReachesItsTenantsInWavesAcrossARestart(t *testing.T) {
	operator := borrowSpare(t, harness.Options{})
	g := newGroup(t, spare, 3)
	g.scriptAll(pullingAlways(true, localcluster.NeverReady))
	g.createProfile()
	g.waitForReasons(rollingOut, queued, queued)
	g.waitForCounts("matched 3, updated 1, ready 0, failed 0, not in force 3")
	g.must(operator.Restart())
	g.with(queued).pass()
	g.settlesAt(rollingOut, queued, queued)

	g.scriptAll(pullingAlways(false, localcluster.NeverReady))
	g.waitForCounts("matched 3, updated 3, ready 3, failed 0, not in force 0")
	g.must(equal([]string{g.profile.Name}, g.tenants[1].ca.Status.Profiles))
	table, _ := g.kubectl("", "get", "admissionprofile", g.profile.Name)
	g.must(contains(table, "MATCHED   UPDATED   READY   FAILED", "InForce"))

	t.Log("Its deletion is a wave too.")
	g.must(g.Client.Delete(t.Context(), g.profile))
	g.settlesAt(rollingOut, queued, queued)
	g.scriptAll(localcluster.Always(localcluster.Ready))
	g.waitForReasons(inForce, inForce, inForce)
	for _, tn := range g.tenants {
		tn.must(lacks(fmt.Sprint(tn.admissionFlags()), "AlwaysPullImages"))
	}
}

func TestAWaveHaltsAtItsFirstFailureUntilTheProfileChanges(t *testing.T) {
	operator := borrowSpare(t, harness.Options{})
	g := newGroup(t, spare, 3)
	g.scriptAll(pullingAlways(true, localcluster.CrashLoop))
	g.createProfile()
	g.settlesAt(v1alpha1.ReasonRolledBack, queued, queued)
	g.waitForCounts("matched 3, updated 1, ready 0, failed 1, not in force 3")

	t.Log("It stays halted when that tenant is gone and the operator restarts.")
	failed := g.with(v1alpha1.ReasonRolledBack)
	g.must(equal(failed.namespace+"/acme", g.profile.Status.HaltedBy))
	failed.remove(failed.ca)
	g.tenants = slices.DeleteFunc(g.tenants, func(tn *tenant) bool { return tn == failed })
	g.must(operator.Restart())
	g.tenants[0].pass()
	g.tenants[0].waitFor(queued, "failed at "+failed.namespace)
	g.settlesAt(queued, queued)

	t.Log("And when it is paused and resumed.")
	for _, paused := range []bool{true, false} {
		g.changeProfile(func(spec *v1alpha1.AdmissionProfileSpec) { spec.Rollout.Paused = paused })
		g.waitForCounts("matched 2, updated 0, ready 0, failed 0, not in force 3")
	}
	g.settlesAt(queued, queued)

	g.enforce("DenyServiceExternalIPs")
	g.waitForCounts("matched 2, updated 2, ready 2, failed 0, not in force 1")
}

func TestATenantsOwnEditNeitherWaitsForAWaveNorHaltsIt(t *testing.T) {
	t.Parallel()
	g := newGroup(t, plain, 2)
	g.profile.Spec.Rollout.Paused = true
	g.createProfile()
	g.waitForReasons(queued, queued)
	g.waitFor(queued, "paused")

	g.shipFatalSettings()
	g.waitForStall(v1alpha1.ReasonRolledBack)
	g.changeProfile(func(spec *v1alpha1.AdmissionProfileSpec) { spec.Rollout.Paused = false })
	g.waitForCounts("matched 2, updated 1, ready 1, failed 1, not in force 1")
	g.must(equal("", g.profile.Status.HaltedBy))
}

func TestATenantsFailedEditHaltsNoLaterWave(t *testing.T) {
	t.Parallel()
	g := newGroup(t, plain, 2)
	g.shipFatalSettings()
	g.waitForStall(v1alpha1.ReasonRolledBack)

	g.createProfile()
	// The first gives that tenant the very files that have failed. The second goes past its failed edit.
	g.rollsOutUnhalted("matched 2, updated 1, ready 1, failed 1, not in force 1", "AlwaysPullImages")
	g.rollsOutUnhalted("matched 2, updated 2, ready 2, failed 0, not in force 0", "DenyServiceExternalIPs")
	g.waitForStall(v1alpha1.ReasonRolledBack)
}

func TestGoingBackToASpecThatHaltedIsANewWave(t *testing.T) {
	t.Parallel()
	g := newGroup(t, plain, 2)
	g.scriptAll(pullingAlways(true, localcluster.CrashLoop))
	g.createProfile()
	g.waitForCounts("matched 2, updated 1, ready 0, failed 1, not in force 2")

	g.scriptAll(localcluster.Always(localcluster.Ready))
	g.rollsOutUnhalted("matched 2, updated 2, ready 2, failed 0, not in force 0", "DenyServiceExternalIPs", "AlwaysPullImages")
}

func TestAProfileThatNoReleaseCouldRunIsItselfInvalid(t *testing.T) {
	t.Parallel()
	g := newGroup(t, plain, 1)
	g.profile.Spec.Enforced.EnablePlugins = []string{"NodeRestrictoin"}
	g.createProfile()
	g.waitForProfile(v1alpha1.ReasonInvalidSpec, "spec.enforced.enablePlugins[0]: ", "NodeRestriction")
	g.must(equal(0, len(g.profileRevisions())))
	g.changeTo("dev")
	g.waitFor(inForce)

	g.enforce("AlwaysPullImages")
	g.waitForCounts("matched 1, updated 1, ready 1, failed 0, not in force 0")
}

func TestSleepingSuspendedAndStalledTenantsHoldNoSlot(t *testing.T) {
	t.Parallel()
	g := newGroup(t, plain, 4)
	asleep, suspended, old := g.tenants[1], g.tenants[2], g.tenants[3]
	asleep.edit(func(d *appsv1.Deployment) { d.Spec.Replicas = new(int32(0)) })
	suspended.change(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.Suspend = true })
	old.edit(func(d *appsv1.Deployment) { server(d).Image = image("v1.21.2") })
	old.waitForRollout()
	g.waitForReasons(inForce, inForce, v1alpha1.ReasonScaledToZero, v1alpha1.ReasonSuspended)
	before := old.template()

	g.profile.Spec.Enforced.PodSecurity = &v1alpha1.PodSecurity{
		Defaults: &v1alpha1.PodSecurityDefaults{Enforce: "baseline"}, Exemptions: &v1alpha1.PodSecurityExemptions{Namespaces: []string{"kube-system"}},
	}
	g.createProfile()
	g.waitForCounts("matched 4, updated 2, ready 1, failed 1, not in force 2")
	old.waitForStall(v1alpha1.ReasonInvalidSpec, "PodSecurity", g.profile.Name)
	old.must(equal(before, old.template()))
}

func TestARolloutThatNeverEndsGivesUpItsSlot(t *testing.T) {
	t.Parallel()
	g := newGroup(t, plain, 2)
	for _, tn := range g.tenants {
		tn.change(func(spec *v1alpha1.ClusterAdmissionSpec) {
			spec.Rollout = &v1alpha1.RolloutPolicy{TimeoutSeconds: new(int32(1))}
		})
	}
	g.scriptAll(pullingAlways(true, localcluster.ImagePullBackOff))
	g.createProfile()
	g.waitForReasons(v1alpha1.ReasonWaiting, queued)
	first, second := g.with(v1alpha1.ReasonWaiting), g.with(queued)
	g.eventually(func() error {
		g.refresh(first.ca)
		return equal(true, first.ca.Status.SlotExpiryTime.Time.Before(time.Now()))
	})
	second.pass()
	second.staysAt(queued)

	t.Log("But only once some tenant has the revision in force.")
	first.script(localcluster.Always(localcluster.Ready))
	second.waitFor(v1alpha1.ReasonWaiting)
}

func TestAProfileFollowsTheNamespacesLabelsAndSecrets(t *testing.T) {
	t.Parallel()
	g := newGroup(t, hooked, 1)
	g.profile.Spec.Enforced = &v1alpha1.Settings{
		PodNodeSelector:    selecting("locked"),
		WebhookCredentials: &v1alpha1.WebhookCredentials{Mutating: &v1alpha1.WebhookCredential{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: "hooks"}}},
	}
	g.createProfile()
	g.waitFor(v1alpha1.ReasonSecretNotFound, "hooks")
	g.create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "hooks"}, StringData: map[string]string{
		"kubeconfig": "apiVersion: v1\nkind: Config\nusers: [{name: hooks.example.com, user: {token: abc}}]\n",
	}})
	g.waitForWarning("OverriddenByProfile", "spec.podNodeSelector.clusterDefault", g.profile.Name)
	g.waitFor(inForce)
	g.must(contains(g.configMap().Data["podnodeselector.yaml"], "env=locked"))

	g.labelNamespace(nil)
	g.waitForCounts("matched 0, updated 0, ready 0, failed 0, not in force 0")
	g.eventually(func() error {
		g.refresh(g.ca)
		return contains(g.configMap().Data["podnodeselector.yaml"], "env=prod")
	})
}

func TestDeletingTheProfilesCRDRestartsNoTenant(t *testing.T) {
	t.Parallel()
	own := &site{options: &harness.Options{}}
	t.Cleanup(func() { harness.Must(t, own.stop()) })
	g := newGroup(t, own, 1)
	g.createProfile()
	g.waitForCounts("matched 1, updated 1, ready 1, failed 0, not in force 0")
	restarts := g.countRestarts()

	g.remove(&apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: "admissionprofiles.clusteradmission.dev"}})
	g.waitForWarning("ProfileMissing", "", "CRD")
	g.waitFor(inForce)
	g.must(equal(0, restarts()))
}

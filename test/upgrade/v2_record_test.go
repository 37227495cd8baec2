//go:build record

package upgrade

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

func TestRecordEdits(t *testing.T) {
	f := newFleet(t, edits)
	f.startPods(t)
	f.startOperator(t)

	f.newTenant(t, "past-probation").withoutProbation().start().ship(firstPlugin)
	f.newTenant(t, "on-probation").startOnProbation()
	f.newTenant(t, "on-probation-twice").startOnProbation().ship(firstPlugin, secondPlugin)

	pinned := f.newTenant(t, "pinned").start().ship(firstPlugin).ship(secondPlugin)
	pinned.pin()

	kept := f.newTenant(t, "failed-kept")
	kept.ca.Spec.Rollout = &v1alpha1.RolloutPolicy{OnFailure: v1alpha1.OnFailureKeep}
	kept.start().enable(fatalPlugin)
	kept.waitFor(v1alpha1.ReasonRolloutFailed)
	kept.waitForPods(2)

	suspended := f.newTenant(t, "suspended").start().suspend()
	suspended.enable(firstPlugin)
	suspended.waitFor(v1alpha1.ReasonSuspended)

	f.recordPolicies(t)
	f.recordSelectors(t)
	f.recordHeldBack(t)
	f.save(t)
}

func (f *fleet) recordPolicies(t *testing.T) {
	// The second set comes with no restart, so both rollouts have one revision.
	withTwoSets := func(namespace string) *tenant {
		tn := f.newTenant(t, namespace).connect()
		tn.ca.Spec.Policies = policies("first")
		tn.start().change(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.Policies = policies("second") })
		tn.waitFor(v1alpha1.ReasonInForce)
		return tn
	}
	withTwoSets("policies")
	withTwoSets("pinned-policies").pin()

	tn := withTwoSets("policies-with-revision")
	tn.change(func(spec *v1alpha1.ClusterAdmissionSpec) {
		spec.Policies, spec.EnablePlugins = policies("third"), []string{firstPlugin}
	})
	tn.waitFor(v1alpha1.ReasonInForce)
}

// policies has one rule that only this set has, and one whose message differs from set to set.
func policies(set string) []v1alpha1.Policy {
	rule := func(name string) v1alpha1.Policy {
		return v1alpha1.Policy{
			Name: name, Message: set, Resources: []v1alpha1.PolicyResource{{Resource: "configmaps"}},
			Expression: `object.metadata.name != "forbidden"`,
		}
	}
	return []v1alpha1.Policy{rule("common"), rule(set)}
}

func (f *fleet) recordSelectors(t *testing.T) {
	move := func(namespace, plugin string) *tenant {
		tn := f.newTenant(t, namespace)
		tn.pinNamespace()
		tn.start().change(func(spec *v1alpha1.ClusterAdmissionSpec) {
			spec.EnablePlugins = []string{plugin}
			spec.Tenant.NamespaceNodeSelectors[0].NodeSelector["disk"] = "nvme"
		})
		return tn
	}
	move("selectors-moved", firstPlugin).waitFor(v1alpha1.ReasonInForce)
	move("selectors-rolled-back", fatalPlugin).waitForRollback()

	pinned := move("selectors-pinned", firstPlugin)
	pinned.waitFor(v1alpha1.ReasonInForce)
	pinned.pin()
}

func (f *fleet) recordHeldBack(t *testing.T) {
	agent := localcluster.Deployment("logs", "agent", "1.34")
	agent.Spec.Template.Spec = corev1.PodSpec{HostPID: true, Containers: []corev1.Container{{Name: "agent", Image: "registry.example/agent:1"}}}
	must(t, f.tenantClient.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: agent.Namespace}}))
	must(t, f.tenantClient.Create(t.Context(), &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: agent.Namespace, Name: "default"}}))
	must(t, f.tenantClient.Create(t.Context(), agent))
	baseline := &v1alpha1.PodSecurity{Defaults: &v1alpha1.PodSecurityDefaults{Enforce: "baseline"}}

	own := f.newTenant(t, "held-back").connect().start()
	own.change(func(spec *v1alpha1.ClusterAdmissionSpec) {
		spec.Rollout = &v1alpha1.RolloutPolicy{WorkloadCheck: v1alpha1.WorkloadCheckEnforce}
		spec.PodSecurity, spec.EnablePlugins = baseline, []string{secondPlugin}
	})
	own.waitFor(v1alpha1.ReasonWouldBreakWorkloads)

	byProfile := f.newTenant(t, "held-back-by-profile").connect().start()
	f.createStableProfile(t, "checked", firstPlugin, byProfile)
	f.editProfile(t, "checked", func(spec *v1alpha1.AdmissionProfileSpec) {
		spec.Rollout.WorkloadCheck = v1alpha1.WorkloadCheckEnforce
		spec.Enforced = &v1alpha1.Settings{PodSecurity: baseline, EnablePlugins: []string{secondPlugin}}
	})
	byProfile.waitFor(v1alpha1.ReasonWouldBreakWorkloads)
}

func TestRecordWaves(t *testing.T) {
	f := newFleet(t, waves)
	f.startPods(t)
	f.startOperator(t)

	f.recordWaitingWaves(t)
	f.recordFailedWave(t, "halted", v1alpha1.OnFailureHalt, v1alpha1.WaveHalted)
	f.recordFailedWave(t, "reverted", v1alpha1.OnFailureRevert, v1alpha1.WaveReverted)
	f.recordEndedWaves(t)
	f.recordDeletedProfile(t)
	f.save(t)
}

func (f *fleet) recordWaitingWaves(t *testing.T) {
	f.createStableProfile(t, "soaking", firstPlugin, f.startTenants(t, "soaking-canary", "soaking-behind")...)
	f.beginWave(t, "soaking", secondPlugin, v1alpha1.Stage{Name: "canary", NamespaceSelector: named("soaking-canary"), SoakSeconds: 3600})
	f.waitForStage(t, "soaking", "canary", v1alpha1.StageSoaking)

	// The first stage has been approved, and the second has not.
	gated := f.startTenants(t, "approval-canary", "approval-behind", "approval-asleep")
	f.createStableProfile(t, "approval", firstPlugin, gated...)
	asleep := gated[2]
	harness.Update(t, f.Client, asleep.deployment, func() { asleep.deployment.Spec.Replicas = new(int32(0)) })
	asleep.waitFor(v1alpha1.ReasonScaledToZero)
	f.beginWave(t, "approval", secondPlugin,
		v1alpha1.Stage{Name: "canary", NamespaceSelector: named("approval-canary"), Approval: v1alpha1.ApprovalManual},
		v1alpha1.Stage{Name: "fleet", NamespaceSelector: &metav1.LabelSelector{}, Approval: v1alpha1.ApprovalManual},
	)
	f.waitForStage(t, "approval", "canary", v1alpha1.StageAwaitingApproval)
	f.admission(t, "approve", "admissionprofile/approval")
	f.waitForStage(t, "approval", "fleet", v1alpha1.StageAwaitingApproval)

	// The soak holds the wave until it is paused, with one tenant on each revision.
	f.createStableProfile(t, "paused", firstPlugin, f.startTenants(t, "paused-canary", "paused-behind")...)
	f.beginWave(t, "paused", secondPlugin, v1alpha1.Stage{Name: "canary", NamespaceSelector: named("paused-canary"), SoakSeconds: 3600})
	f.waitForStage(t, "paused", "canary", v1alpha1.StageSoaking)
	f.editProfile(t, "paused", func(spec *v1alpha1.AdmissionProfileSpec) {
		spec.Rollout.Paused, spec.Rollout.Stages[0].SoakSeconds = true, 0
	})
	f.waitForProfile(t, "paused", "Paused: matched 2, updated 1, ready 1, failed 0, not in force 1")
}

// recordFailedWave has a wave pass its first tenant, fail at its second, and never reach its third.
func (f *fleet) recordFailedWave(t *testing.T, name string, policy v1alpha1.WaveFailurePolicy, result v1alpha1.WaveResult) {
	tenants := f.startTenants(t, name+"-canary", name+"-failed", name+"-behind")
	canary, failed := tenants[0], tenants[1]
	f.createStableProfile(t, name, firstPlugin, tenants...)
	stable := canary.mounted()
	f.editProfile(t, name, func(spec *v1alpha1.AdmissionProfileSpec) { spec.Rollout.OnFailure = policy })
	f.beginWave(t, name, pickyPlugin,
		v1alpha1.Stage{Name: "canary", NamespaceSelector: named(canary.namespace)},
		v1alpha1.Stage{Name: "second", NamespaceSelector: named(failed.namespace)},
	)
	f.waitForWave(t, name, result)
	harness.Eventually(t, func() error { return equal(policy == v1alpha1.OnFailureRevert, stable == canary.mounted()) })
	f.operator.WaitUntilIdle(t)
	canary.waitForPods(1)
	failed.waitForPods(1)
}

func (f *fleet) recordEndedWaves(t *testing.T) {
	withTwoStableRevisions := func(name string, tn *tenant) {
		f.createStableProfile(t, name, firstPlugin, tn)
		f.beginWave(t, name, secondPlugin)
		f.waitForWave(t, name, v1alpha1.WaveStable)
	}
	withTwoStableRevisions("stable", f.newTenant(t, "stable-twice").start())

	pinned := f.newTenant(t, "pinned-profile").start()
	withTwoStableRevisions("pinned", pinned)
	f.admission(t, "undo", "admissionprofile/pinned")
	f.waitForProfile(t, "pinned", "Pinned: matched 1, updated 1, ready 1, failed 0, not in force 0")
	pinned.waitForPods(1)

	// The tenant's pin takes back a profile's change, and keeps it from the tenant.
	holdout := f.newTenant(t, "pinned-under-profile").start()
	withTwoStableRevisions("undone-in-tenant", holdout)
	holdout.pin()

	both := f.newTenant(t, "two-profiles").start()
	f.createStableProfile(t, "one-of-two", otherPlugin, both)
	withTwoStableRevisions("two-of-two", both)

	rendered := f.newTenant(t, "no-control-plane")
	rendered.ca.Spec.ControlPlane, rendered.ca.Spec.KubernetesVersion = nil, "1.34"
	must(t, f.Client.Create(t.Context(), rendered.ca))
	rendered.waitFor(v1alpha1.ReasonRendered)
	f.createStableProfile(t, "rendered", firstPlugin, rendered)
}

// recordDeletedProfile has two tenants that cannot lose the profile yet: one is in a rollout of its own, and one is suspended.
func (f *fleet) recordDeletedProfile(t *testing.T) {
	tenants := f.startTenants(t, "deleted-profile", "deleted-profile-suspended")
	f.createStableProfile(t, "deleted", firstPlugin, tenants...)
	tenants[0].enable(slowPlugin)
	tenants[0].waitForSlowPod()
	tenants[1].suspend()
	profile := f.profile(t, "deleted")
	must(t, f.Client.Delete(t.Context(), profile))
	harness.WaitUntilGone(t, f.Client, profile)
}

func (f *fleet) startTenants(t *testing.T, namespaces ...string) []*tenant {
	t.Helper()
	var tenants []*tenant
	for _, namespace := range namespaces {
		tenants = append(tenants, f.newTenant(t, namespace).start())
	}
	return tenants
}

func named(namespaces ...string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
		{Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpIn, Values: namespaces},
	}}
}

// createStableProfile gives the tenants a new profile that enables a plugin, and waits for the end of its first wave.
func (f *fleet) createStableProfile(t *testing.T, name, plugin string, tenants ...*tenant) {
	t.Helper()
	var namespaces []string
	for _, tn := range tenants {
		namespaces = append(namespaces, tn.namespace)
	}
	must(t, f.Client.Create(t.Context(), &v1alpha1.AdmissionProfile{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: v1alpha1.AdmissionProfileSpec{
			NamespaceSelector: named(namespaces...),
			Enforced:          &v1alpha1.Settings{EnablePlugins: []string{plugin}},
			Rollout:           &v1alpha1.WavePolicy{MaxConcurrent: new(int32(2))},
		},
	}))
	f.waitForWave(t, name, v1alpha1.WaveStable)
}

// beginWave has a profile enable another plugin.
func (f *fleet) beginWave(t *testing.T, name, plugin string, stages ...v1alpha1.Stage) {
	t.Helper()
	f.editProfile(t, name, func(spec *v1alpha1.AdmissionProfileSpec) {
		spec.Enforced.EnablePlugins, spec.Rollout.Stages = []string{plugin}, stages
	})
}

// ship puts a revision with these plugins in force.
func (tn *tenant) ship(plugins ...string) *tenant {
	tn.t.Helper()
	tn.change(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.EnablePlugins = plugins })
	tn.waitFor(v1alpha1.ReasonInForce)
	return tn
}

func (tn *tenant) withoutProbation() *tenant {
	tn.ca.Spec.Rollout = &v1alpha1.RolloutPolicy{ProbationSeconds: new(int32(0))}
	return tn
}

// startOnProbation leaves a revision with the first plugin on probation, after one without it that has passed.
func (tn *tenant) startOnProbation() *tenant {
	tn.t.Helper()
	tn.withoutProbation().start().ship(firstPlugin)
	tn.change(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.Rollout.ProbationSeconds = new(int32(3600)) })
	tn.waitFor(v1alpha1.ReasonInForce)
	return tn
}

// connect gives the resource a way into the tenant cluster.
func (tn *tenant) connect() *tenant {
	tn.t.Helper()
	tn.createKubeconfig()
	tn.ca.Spec.Tenant = &v1alpha1.TenantSpec{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: kubeconfigSecret}}
	return tn
}

func (tn *tenant) suspend() *tenant {
	tn.t.Helper()
	tn.change(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.Suspend = true })
	tn.waitFor(v1alpha1.ReasonSuspended)
	return tn
}

// pin undoes the last rollout, and waits until the revision before it is in force.
func (tn *tenant) pin() {
	tn.t.Helper()
	tn.undo()
	tn.waitFor(v1alpha1.ReasonPinned)
	harness.Eventually(tn.t, func() error {
		harness.Refresh(tn.t, tn.Client, tn.ca)
		last := tn.ca.Status.History[0]
		return equal([]any{v1alpha1.CausePin, inForce}, []any{last.Cause, last.Result})
	})
	tn.waitForPods(1)
}

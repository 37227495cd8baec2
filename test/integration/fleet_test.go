package integration

import (
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

// runLeader starts the manager as a process of its own, so that it can be killed or frozen as a whole.
func runLeader(t *testing.T, s *site, flags ...string) *localcluster.Process {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "manager")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-C", localcluster.Path(), "-ldflags=-s -w", "-o", binary, "./cmd/manager").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	config, err := s.OperatorConfig(t.Context())
	harness.Must(t, err)
	kubeconfig, err := s.WriteKubeconfig(config)
	harness.Must(t, err)
	leader, err := s.Run(binary, append(flags, "--kubeconfig="+kubeconfig, "--namespace="+localcluster.OperatorNamespace, "--leader-elect")...)
	harness.Must(t, err)
	return leader
}

// It runs by itself, since thirty tenants would starve the tests beside it.
func TestThirtyTenantsGoThroughStagesARevertAndACorrectionAcrossALeadersDeath(t *testing.T) {
	own := &site{}
	t.Cleanup(func() { harness.Must(t, own.stop()) })
	var tenants []*tenant
	for range 30 {
		tn := newTenant(t, own)
		tn.deployment.Spec.Replicas = new(int32(1))
		tenants = append(tenants, tn)
	}
	g := groupOf(t, tenants...)
	leader := runLeader(t, own)
	canaries, europeans, rest := tenants[:3], tenants[3:15], tenants[15:]
	canary, europe := g.ring("canary", canaries...), g.ring("europe", europeans...)
	canary.SoakSeconds, europe.Approval = 2, v1alpha1.ApprovalManual
	g.profile.Spec.Enforced.EnablePlugins = []string{"NamespaceExists"}
	g.profile.Spec.Rollout = &v1alpha1.WavePolicy{MaxConcurrent: new(int32(4)), OnFailure: v1alpha1.OnFailureRevert, Stages: []v1alpha1.Stage{canary, europe}}
	for _, tn := range tenants {
		tn.createDeployment()
	}
	g.createProfile()
	for _, tn := range tenants {
		tn.waitForRollout()
		tn.create(tn.ca)
	}
	g.waitForProfile(v1alpha1.ReasonAwaitingApproval, "stage europe")
	g.must(equal(3, enabling("NamespaceExists", tenants...)))
	g.annotateProfile(v1alpha1.ApproveAnnotation, g.profile.Status.Revision+"/europe")
	g.waitForCounts("matched 30, updated 30, ready 30, failed 0, not in force 0")
	g.waitUntilStable()
	stable, restarts := g.profile.Status.StableRevision, (&group{tenants: rest}).countAllRestarts()
	approve := func() {
		g.waitForProfile(v1alpha1.ReasonAwaitingApproval, "stage europe")
		g.must(equal("canary 3/3, europe 0/12, rest 0/15", g.profile.Status.Progress))
		g.annotateProfile(v1alpha1.ApproveAnnotation, g.profile.Status.Revision+"/europe")
	}

	t.Log("The leader dies with the second stage's first four tenants under way.")
	(&group{tenants: europeans}).scriptAll(pullingAlways(true, localcluster.NeverReady))
	g.enforce("AlwaysPullImages")
	approve()
	g.eventually(func() error { return equal(4, enabling("AlwaysPullImages", europeans...)) })
	g.must(leader.Signal(syscall.SIGKILL))
	var err error
	options := harness.Options{}
	options.Manager.LeaderElect = true
	own.operator, err = harness.Start(own.Cluster, options)
	g.must(err)
	rest[0].pass()
	own.operator.HoldsUntilIdle(t, func() error { return equal(4, enabling("AlwaysPullImages", europeans...)) })

	t.Log("One of them fails, and all that have the revision go back.")
	failing := europeans[slices.IndexFunc(europeans, func(tn *tenant) bool { return enabling("AlwaysPullImages", tn) == 1 })]
	failing.script(pullingAlways(true, localcluster.CrashLoop))
	g.waitForProfile(v1alpha1.ReasonReverted, failing.namespace, "back on "+stable)
	g.must(equal([]int{30, 0}, []int{enabling("NamespaceExists", tenants...), enabling("AlwaysPullImages", tenants...)}))
	g.must(equal(0, restarts()))

	t.Log("The corrected change needs an approval of its own.")
	rest[1].edit(func(d *appsv1.Deployment) { d.Spec.Replicas = new(int32(0)) })
	g.enforce("DenyServiceExternalIPs")
	approve()
	g.waitUntilStable()
	g.must(equal(30, enabling("DenyServiceExternalIPs", tenants...)))
	g.must(equal(len(rest), restarts()))
	var results []v1alpha1.WaveResult
	for _, r := range g.profile.Status.History {
		results = append(results, r.Result)
	}
	g.must(equal([]v1alpha1.WaveResult{v1alpha1.WaveStable, v1alpha1.WaveReverted, v1alpha1.WaveStable}, results))
}

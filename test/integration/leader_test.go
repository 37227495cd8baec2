package integration

import (
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"clusteradmission.dev/operator/controllers"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

// The first leader is a process of its own, so that it can be frozen as a whole.
func TestALeaderThatWasFrozenPastItsLeaseStartsNoRollout(t *testing.T) {
	t.Parallel()
	binary := filepath.Join(t.TempDir(), "manager")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-C", localcluster.Path(), "-ldflags=-s -w", "-o", binary, "./cmd/manager").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	own := &site{}
	t.Cleanup(func() { harness.Must(t, own.stop()) })
	g := &group{tenants: []*tenant{newTenant(t, own), newTenant(t, own), newTenant(t, own)}}
	g.tenant = g.tenants[0]
	config, err := own.OperatorConfig(t.Context())
	g.must(err)
	kubeconfig, err := own.WriteKubeconfig(config)
	g.must(err)
	frozen, err := own.Run(binary, "--kubeconfig="+kubeconfig, "--namespace="+localcluster.OperatorNamespace, "--leader-elect", "--max-concurrent-rollouts=1")
	g.must(err)
	for _, tn := range g.tenants {
		tn.start()
	}

	g.must(frozen.Signal(syscall.SIGSTOP))
	g.scriptAll(fatalMeans(localcluster.NeverReady))
	var restarts []func() int
	for _, tn := range g.tenants[1:] {
		restarts = append(restarts, tn.countRestarts())
	}
	own.operator, err = harness.Start(own.Cluster, harness.Options{Manager: controllers.Options{LeaderElect: true, MaxConcurrentRollouts: 1}})
	g.must(err)
	g.enableFatalPlugin()
	g.waitFor(rollingOut)
	for _, tn := range g.tenants[1:] {
		tn.enableFatalPlugin()
		tn.waitFor(queued)
	}

	g.must(frozen.Signal(syscall.SIGCONT))
	g.must(equal(1, frozen.ExitCode()))
	g.must(contains(frozen.Log(), "leader election lost"))
	for _, count := range restarts {
		g.must(equal(0, count()))
	}
}

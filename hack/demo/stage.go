package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/test/localcluster"
)

// The names that config/samples/clusteradmission.yaml uses.
const (
	namespace  = "tenant-acme"
	resource   = "acme"
	deployment = "kube-apiserver"
)

// A stage is a management cluster with the operator and one tenant.
type stage struct {
	cluster  *localcluster.Cluster
	kubelet  *localcluster.Kubelet
	operator *localcluster.Process

	tenant           *rest.Config
	tenantKubeconfig string
}

func (s *stage) setUp(ctx context.Context) (err error) {
	release, err := localcluster.DefaultRelease()
	if err != nil {
		return err
	}
	step("Starting a management cluster: etcd, kube-apiserver %s, kube-controller-manager and a stand-in for the kubelet", release)
	if s.cluster, err = localcluster.Start(localcluster.Options{ControllerManager: true}); err != nil {
		return err
	}
	if s.kubelet, err = s.cluster.StartKubelet(localcluster.KubeletOptions{Default: localcluster.Real, OnAdopt: s.announce}); err != nil {
		return err
	}
	step("Building and starting the operator, with only the roles that it ships with")
	if err := s.startOperator(ctx); err != nil {
		return err
	}
	step("Starting a tenant's API server, as a Deployment")
	return s.startTenant(ctx)
}

func (s *stage) tearDown() error {
	if s.kubelet != nil {
		s.kubelet.Stop()
	}
	if s.cluster == nil {
		return nil
	}
	return s.cluster.Stop()
}

func (s *stage) startOperator(ctx context.Context) error {
	dir, err := s.cluster.TempDir()
	if err != nil {
		return err
	}
	binary := filepath.Join(dir, "manager")
	build := exec.CommandContext(ctx, "go", "build", "-C", localcluster.Path(), "-ldflags=-s -w", "-o", binary, "./cmd/manager")
	build.Env = append(build.Environ(), "GOTMPDIR="+dir) // An interrupted build leaves its files behind.
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", build, err, out)
	}
	config, err := s.cluster.OperatorConfig(ctx)
	if err != nil {
		return err
	}
	kubeconfig, err := s.cluster.WriteKubeconfig(config)
	if err != nil {
		return err
	}
	address, err := localcluster.FreeAddress()
	if err != nil {
		return err
	}
	s.operator, err = s.cluster.Run(binary,
		"--kubeconfig="+kubeconfig,
		"--namespace="+localcluster.OperatorNamespace,
		"--webhook-url=https://"+address,
		"--webhook-bind-address="+address,
		"--metrics-bind-address=0",
		"--health-probe-bind-address=0",
	)
	return err
}

func (s *stage) operatorExited() error {
	return fmt.Errorf("the operator exited with code %d:\n%s", s.operator.ExitCode(), s.operator.Log())
}

func (s *stage) startTenant(ctx context.Context) error {
	tenant, err := s.cluster.NewTenant("")
	if err != nil {
		return err
	}
	address, err := s.kubelet.Service(namespace, deployment)
	if err != nil {
		return err
	}
	s.tenant = tenant.Config(address)
	if s.tenantKubeconfig, err = s.cluster.WriteKubeconfig(s.tenant); err != nil {
		return err
	}
	controlPlane, keys := tenant.Deployment(namespace, deployment)
	admin := &corev1.Secret{ // for trying spec.tenant
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "admin-kubeconfig"},
		Data:       map[string][]byte{"kubeconfig": localcluster.Kubeconfig(s.tenant)},
	}
	for _, object := range []client.Object{&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}, keys, admin, controlPlane} {
		if err := s.cluster.Client.Create(ctx, object); err != nil {
			return err
		}
	}
	return s.kubectl(ctx, "rollout", "status", "deployment/"+deployment, "--timeout=5m")
}

// announce says how to reach the API server of a Deployment that the user has created.
func (s *stage) announce(deployment types.NamespacedName, admin *rest.Config) {
	file, err := s.cluster.WriteKubeconfig(admin)
	if err != nil {
		file = err.Error()
	}
	step("Starting the API server of %s, with its own admission flags and this cluster's etcd and keys", deployment)
	fmt.Printf("  Kubeconfig: %s\n", file)
}

func (s *stage) invite() {
	kubectl, _ := localcluster.Binary("kubectl") // The demo has already run it.
	step("Staying up until Ctrl-C")
	fmt.Printf(`  Management cluster:  export KUBECONFIG=%s
  Tenant cluster:      export KUBECONFIG=%s
  kubectl:             %s
  The operator's log:  %s

Edit the resource with: kubectl -n %s edit clusteradmission %s
For spec.tenant, the Secret admin-kubeconfig beside it holds the tenant's kubeconfig.
A kube-apiserver Deployment of your own is started too, and its kubeconfig is printed here.
A tenant has no controller manager, so a new namespace needs: kubectl -n NAME create serviceaccount default
`, s.cluster.KubeconfigFile, s.tenantKubeconfig, kubectl, s.operator.LogFile, namespace, resource)
}

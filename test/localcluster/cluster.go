package localcluster

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// Scheme holds the built-in types, CustomResourceDefinition and our API.
var Scheme = func() *runtime.Scheme {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme, v1alpha1.AddToScheme)
	utilruntime.Must(builder.AddToScheme(scheme))
	return scheme
}()

// Options says what a management cluster runs besides etcd and kube-apiserver.
type Options struct {
	// ControllerManager runs the real controllers for Deployments, ReplicaSets, StatefulSets, garbage collection,
	// namespaces and service accounts.
	ControllerManager bool
	// WithoutCRDs leaves our CRDs out.
	WithoutCRDs bool
	// Flags are added to kube-apiserver's, by name without the dashes.
	Flags map[string]string
}

// Cluster is a management cluster with RBAC. Tenant API servers share its etcd.
type Cluster struct {
	*Etcd

	// Config, Client and the kubeconfig at KubeconfigFile are an administrator's. The client has no cache.
	Config         *rest.Config
	Client         client.WithWatch
	KubeconfigFile string

	env *envtest.Environment
	// signing guards envtest's certificate authority.
	signing sync.Mutex
}

// Start starts a management cluster of the default release.
func Start(opts Options) (*Cluster, error) {
	etcd, err := newEtcd()
	if err != nil {
		return nil, err
	}
	c := &Cluster{Etcd: etcd}
	err = c.startAPIServer(opts)
	if err == nil && opts.ControllerManager {
		err = c.StartControllerManager()
	}
	if err != nil {
		return nil, errors.Join(err, c.Stop())
	}
	return c, nil
}

// Stop ends every process and removes their files.
func (c *Cluster) Stop() error {
	err := c.Etcd.Stop()
	if c.env != nil {
		_ = c.env.Stop() // This only waits: closing the sandbox has killed them.
	}
	return err
}

// AddUser returns credentials for a user who may do only what RBAC grants to that name and those groups.
func (c *Cluster) AddUser(name string, groups ...string) (*rest.Config, error) {
	c.signing.Lock()
	defer c.signing.Unlock()
	user, err := c.env.AddUser(envtest.User{Name: name, Groups: groups}, &rest.Config{QPS: -1})
	if err != nil {
		return nil, fmt.Errorf("add user %s: %w", name, err)
	}
	return user.Config(), nil
}

func (c *Cluster) startAPIServer(opts Options) error {
	binary, err := APIServerBinary("")
	if err != nil {
		return err
	}
	dir, program, err := c.sandbox.tether(binary)
	if err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close() // the server has its own copy

	server := &envtest.APIServer{Path: program, CertDir: dir, Out: log, Err: log}
	flags := server.Configure().
		Set("advertise-address", loopback).
		Set("endpoint-reconciler-type", "none"). // An Endpoints object cannot hold a loopback address.
		Set("kubelet-preferred-address-types", "InternalIP").
		Set("enable-priority-and-fairness", "false")
	for name, value := range opts.Flags {
		flags.Set(name, value)
	}
	c.env = &envtest.Environment{
		ControlPlane:             envtest.ControlPlane{APIServer: server, Etcd: c.server},
		Scheme:                   Scheme,
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: startTimeout,
		ErrorIfCRDPathMissing:    true,
		CRDInstallOptions:        envtest.CRDInstallOptions{MaxTime: startTimeout},
	}
	if !opts.WithoutCRDs {
		c.env.CRDDirectoryPaths = []string{Path("config", "crd", "bases")}
	}
	if c.Config, err = c.env.Start(); err != nil {
		return fmt.Errorf("start the management cluster: %w\n%s", err, lastLines(readLog(log.Name()), 10))
	}
	// envtest has made webhook certificates, which we do not use, outside the sandbox.
	if err := c.env.WebhookInstallOptions.Cleanup(); err != nil {
		return err
	}
	c.Config.QPS = -1
	if c.KubeconfigFile, err = c.WriteKubeconfig(c.Config); err != nil {
		return err
	}
	c.Client, err = client.NewWithWatch(c.Config, client.Options{Scheme: Scheme})
	return err
}

// StartControllerManager starts the controllers of Options.ControllerManager in a cluster that began without them.
func (c *Cluster) StartControllerManager() error {
	binary, err := Binary("kube-controller-manager")
	if err != nil {
		return err
	}
	_, err = c.Run(binary,
		"--kubeconfig="+c.KubeconfigFile,
		"--controllers=deployment,replicaset,statefulset,garbagecollector,namespace,serviceaccount",
		"--leader-elect=false",
		"--secure-port=0",
		"--kube-api-qps=2000",
		"--kube-api-burst=4000",
	)
	return err
}

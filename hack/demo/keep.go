package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"clusteradmission.dev/operator/test/localcluster"
)

const (
	// envFile is what docs/tutorial.md has its reader source.
	envFile = "bin/demo.env"
	// management is the name of the management cluster's context.
	management = "management"
)

// keep hands the clusters to the user, and returns when they are done with them.
func (s *stage) keep(ctx context.Context) error {
	env, err := s.setUpTutorial(ctx)
	if err != nil {
		return err
	}
	file := localcluster.Path(envFile)
	if err := os.MkdirAll(filepath.Dir(file), 0o750); err != nil {
		return err
	}
	if err := os.WriteFile(file, []byte(env), 0o600); err != nil {
		return err
	}
	defer func() { _ = os.Remove(file) }() // One that stays only names files that are gone.

	step("Staying up until Ctrl-C")
	fmt.Printf(`  In another terminal, run this and follow docs/tutorial.md:

    source %s

  kubectl then talks to the management cluster, and with --context acme or --context globex to a tenant.
  The operator's log is %s
`, envFile, s.operator.LogFile)
	select {
	case <-ctx.Done():
		return nil
	case <-s.operator.Done():
		return s.operatorExited()
	}
}

// setUpTutorial starts the tutorial's clusters. It returns shell commands that put kubectl, the plugin and a kubeconfig
// for all of them within reach.
func (s *stage) setUpTutorial(ctx context.Context) (string, error) {
	if err := s.setUp(ctx, map[string]string{"acme": "acme", "globex": "globex"}); err != nil {
		return "", err
	}
	step("Building the kubectl plugin")
	if _, err := s.build(ctx, "kubectl-admission"); err != nil {
		return "", err
	}
	kubectl, err := localcluster.Binary("kubectl")
	if err != nil {
		return "", err
	}
	if err := os.Symlink(kubectl, filepath.Join(s.bin, "kubectl")); err != nil {
		return "", err
	}
	for name, tenant := range s.tenants {
		// This also creates the default ServiceAccount, which a tenant without a controller manager would lack.
		if _, err := localcluster.AdmitPod(ctx, tenant, localcluster.Pod("default", nil)); err != nil {
			return "", fmt.Errorf("create a pod in %s: %w", name, err)
		}
	}
	clusters := maps.Clone(s.tenants)
	clusters[management] = s.cluster.Config
	kubeconfig := filepath.Join(s.bin, "kubeconfig")
	if err := clientcmd.WriteToFile(withContexts(clusters), kubeconfig); err != nil {
		return "", err
	}
	return fmt.Sprintf("export KUBECONFIG=%s KUBECACHEDIR=%s PATH=%s:\"$PATH\"\n",
		quote(kubeconfig), quote(filepath.Join(s.bin, "cache")), quote(s.bin)), nil
}

// withContexts returns a kubeconfig with a context for each cluster.
func withContexts(clusters map[string]*rest.Config) clientcmdapi.Config {
	config := clientcmdapi.NewConfig()
	for name, c := range clusters {
		config.Clusters[name] = &clientcmdapi.Cluster{Server: c.Host, CertificateAuthorityData: c.CAData}
		config.AuthInfos[name] = &clientcmdapi.AuthInfo{Token: c.BearerToken, ClientCertificateData: c.CertData, ClientKeyData: c.KeyData}
		config.Contexts[name] = &clientcmdapi.Context{Cluster: name, AuthInfo: name}
	}
	config.CurrentContext = management
	return *config
}

// quote makes a text one word of a shell command.
func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

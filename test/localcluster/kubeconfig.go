package localcluster

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// Kubeconfig returns a self-contained kubeconfig with the address and the credentials of cfg.
func Kubeconfig(cfg *rest.Config) []byte {
	const name = "local"
	data, err := clientcmd.Write(clientcmdapi.Config{
		Clusters: map[string]*clientcmdapi.Cluster{name: {Server: cfg.Host, CertificateAuthorityData: cfg.CAData, InsecureSkipTLSVerify: cfg.Insecure}},
		AuthInfos: map[string]*clientcmdapi.AuthInfo{
			name: {Token: cfg.BearerToken, ClientCertificateData: cfg.CertData, ClientKeyData: cfg.KeyData},
		},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	})
	utilruntime.Must(err) // Strings and bytes always encode.
	return data
}

// WriteKubeconfig writes a kubeconfig for cfg to a temporary file, and returns its path.
func (e *Etcd) WriteKubeconfig(cfg *rest.Config) (string, error) {
	dir, err := e.TempDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "kubeconfig"), writeFiles(dir, map[string][]byte{"kubeconfig": Kubeconfig(cfg)})
}

// Kubectl runs the real kubectl with a kubeconfig file and an input, and returns its output and its warnings.
func Kubectl(ctx context.Context, kubeconfig, stdin string, args ...string) (stdout, stderr string, err error) {
	binary, err := Binary("kubectl")
	if err != nil {
		return "", "", err
	}
	cache := filepath.Join(filepath.Dir(kubeconfig), "cache")
	cmd := exec.CommandContext(ctx, binary, append([]string{"--kubeconfig=" + kubeconfig, "--cache-dir=" + cache}, args...)...)
	var out, errOut bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &out, &errOut
	if err = cmd.Run(); err != nil {
		err = fmt.Errorf("kubectl %s: %w: %s", strings.Join(args, " "), err, &errOut)
	}
	return out.String(), errOut.String(), err
}

package vcluster_test

import (
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane/vcluster"
)

func TestOnlyAVClustersKubeconfigForLocalhostIsPointedAtItsService(t *testing.T) {
	for _, c := range []struct{ secret, key, server, want string }{
		{"vc-acme", "config", "https://localhost:8443", "https://acme.shop.svc localhost"},
		{"vc-acme", "config", "https://acme.example.com", "https://acme.example.com "},
		{"vc-acme", "kubeconfig", "https://localhost:8443", "https://localhost:8443 "},
		{"acme", "config", "https://localhost:8443", "https://localhost:8443 "},
	} {
		file := vcluster.AtItsService("shop", v1alpha1.SecretKeyRef{Name: c.secret, Key: c.key}, []byte("clusters: [{name: c, cluster: {server: '"+c.server+"'}}]"))
		config, err := clientcmd.Load(file)
		if err != nil {
			t.Fatal(err)
		}
		if have := config.Clusters["c"].Server + " " + config.Clusters["c"].TLSServerName; have != c.want {
			t.Errorf("%+v: have %q", c, have)
		}
	}
}

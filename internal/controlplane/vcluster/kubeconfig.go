package vcluster

import (
	"cmp"
	"net/url"
	"strings"

	"k8s.io/client-go/tools/clientcmd"

	"clusteradmission.dev/operator/api/v1alpha1"
)

const kubeconfigPrefix, localhost = "vc-", "localhost"

// Kubeconfig names the one that a vCluster's syncer writes.
func Kubeconfig(vcluster string) v1alpha1.SecretKeyRef {
	return v1alpha1.SecretKeyRef{Name: kubeconfigPrefix + vcluster, Key: "config"}
}

// AtItsService points that kubeconfig at the vCluster's Service if it names localhost, as it does for a port-forward. The
// certificate lacks the Service's whole name, and so is still checked against localhost. Any other kubeconfig stays as it is.
func AtItsService(namespace string, ref v1alpha1.SecretKeyRef, kubeconfig []byte) []byte {
	name := strings.TrimPrefix(ref.Name, kubeconfigPrefix)
	if ref != Kubeconfig(name) {
		return kubeconfig
	}
	config, err := clientcmd.Load(kubeconfig)
	if err != nil {
		return kubeconfig // Whoever connects says what is wrong with it.
	}
	for _, cluster := range config.Clusters {
		if server, err := url.Parse(cluster.Server); err == nil && server.Hostname() == localhost {
			cluster.Server, cluster.TLSServerName = "https://"+name+"."+namespace+".svc", cmp.Or(cluster.TLSServerName, localhost)
		}
	}
	kubeconfig, _ = clientcmd.Write(*config) // It has just been decoded.
	return kubeconfig
}

//go:build platforms

package platforms

import (
	"encoding/base64"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

const dataStore = `
apiVersion: kamaji.clastix.io/v1alpha1
kind: DataStore
metadata: {name: default}
spec:
  driver: etcd
  endpoints: [%q]
  tlsConfig:
    certificateAuthority: {certificate: {content: %[2]s}, privateKey: {content: %[3]s}}
    clientCertificate: {certificate: {content: %[2]s}, privateKey: {content: %[3]s}}
`

var encode = base64.StdEncoding.EncodeToString

// startKamaji runs its controller and its webhooks until the test ends.
func startKamaji(t *testing.T) *localcluster.Process {
	t.Helper()
	binary, dir := given(t, "KAMAJI_DIR", "bin/manager"), t.TempDir()
	kubectl(t, "", "apply", "--server-side", "--filename", given(t, "KAMAJI_DIR", "charts/kamaji/crds"))
	kubectl(t, fmt.Sprintf(dataStore, store.address, encode(store.certificate), encode(store.key)), "apply", "--filename", "-")

	certificates, key := servingFiles(t)
	certDir := filepath.Join(dir, "k8s-webhook-server", "serving-certs")
	harness.Must(t, writeFiles(certDir, map[string][]byte{"tls.crt": certificates, "tls.key": key}))
	process := start(t, []string{"TMPDIR=" + dir, "KUBECONFIG=" + cluster.KubeconfigFile}, binary, "manager",
		"--disable-telemetry", "--leader-elect=false", "--metrics-bind-address=0", "--health-probe-bind-address=0",
		"--datastore=default", "--pod-namespace=default", "--serviceaccount-name=default", "--tmp-directory="+dir,
		"--webhook-ca-path="+filepath.Join(certDir, "tls.crt"))

	service := regexp.MustCompile(`(?s)service:.*?path: (\S+)`)
	for kind, file := range map[string]string{"Mutating": "mutating-webhook.yaml", "Validating": "validating-webhook.yaml"} {
		hooks, err := os.ReadFile(given(t, "KAMAJI_DIR", "charts/kamaji/controller-gen/"+file))
		harness.Must(t, err)
		head := "apiVersion: admissionregistration.k8s.io/v1\nkind: " + kind + "WebhookConfiguration\nmetadata: {name: kamaji}\nwebhooks:\n"
		kubectl(t, head+service.ReplaceAllString(string(hooks), `{url: "https://127.0.0.1:9443$1", caBundle: `+encode(certificates)+"}"), "apply", "--filename", "-")
	}
	return process
}

// kamajiTenant lacks the way to apply it. Its Service is at the port that this returns.
func kamajiTenant(t *testing.T, kind v1alpha1.ControlPlaneKind) (_ *tenant, port string) {
	t.Helper()
	tn := &tenant{
		t: t, namespace: harness.Namespace(t, cluster.Client), kind: kind, ownersPlugins: []string{"AlwaysPullImages"},
		controllers: []*localcluster.Process{startKamaji(t)}, objects: "tenantcontrolplanes,deployments",
	}
	address, err := kubelet.Service(tn.namespace, name)
	harness.Must(t, err)
	_, port, err = net.SplitHostPort(address)
	harness.Must(t, err)
	tn.address, tn.podPort = address, port
	tn.resolveService("127.0.0.1")

	// Kamaji's enum lets no unknown plugin through, so the kubelet adds one to a server that has another.
	const marker = "ExtendedResourceToleration"
	tn.spoil = func(settings *v1alpha1.Settings) { settings.EnablePlugins = []string{marker} }
	kubelet.SetScript(tn.namespace, func(pod *corev1.Pod) localcluster.Fate {
		fate := localcluster.Fate{State: localcluster.Real, OwnEtcd: true}
		if slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return strings.Contains(strings.Join(c.Args, " "), marker) }) {
			fate.Flags = []string{"--enable-admission-plugins=" + fatalPlugin}
		}
		return fate
	})
	t.Cleanup(func() { kubelet.SetScript(tn.namespace, localcluster.Always(localcluster.ImagePullBackOff)) })
	tn.connect = func() (*rest.Config, error) { return tn.credentials(name+"-admin-kubeconfig", "admin.conf", address) }
	tn.state = func() string {
		return tn.get(strings.ToLower(string(kind))+"/"+name, "{.spec} {.metadata.labels} {.metadata.annotations}") +
			tn.get("tenantcontrolplane/"+name, "{.spec}") + tn.get("deployment/"+name, "{.spec.template.spec}")
	}
	return tn, port
}

// resolveService gives the name of the tenant's Service an address.
func (tn *tenant) resolveService(ip string) {
	hosts := os.Getenv("PRIVATE_HOSTS_FILE")
	known, err := os.ReadFile(hosts)
	harness.Must(tn.t, err)
	harness.Must(tn.t, os.WriteFile(hosts, fmt.Appendf(known, "%s %s.%s.svc\n", ip, name, tn.namespace), 0o600))
}

// credentials reads a kubeconfig from a Secret, for the API server at an address.
func (tn *tenant) credentials(secretName, key, address string) (*rest.Config, error) {
	var secret corev1.Secret
	if err := cluster.Client.Get(tn.t.Context(), client.ObjectKey{Namespace: tn.namespace, Name: secretName}, &secret); err != nil {
		return nil, err
	}
	config, err := clientcmd.RESTConfigFromKubeConfig(secret.Data[key])
	if err != nil {
		return nil, err
	}
	config.Host = "https://" + address
	return config, nil
}

func (tn *tenant) serverSideApply(manifest string) {
	tn.t.Helper()
	kubectl(tn.t, manifest, "--namespace", tn.namespace, "apply", "--server-side", "--filename", "-")
}

const tenantControlPlane = `
apiVersion: kamaji.clastix.io/v1alpha1
kind: TenantControlPlane
metadata: {name: acme}
spec:
  kubernetes: {version: %s, admissionControllers: [AlwaysPullImages], kubelet: {}}
  networkProfile: {port: %s}
  controlPlane:
    service: {serviceType: ClusterIP}
    deployment:
      replicas: 1
      extraArgs: {apiServer: [%s]}
`

func plainKamajiTenant(t *testing.T) *tenant {
	t.Helper()
	tn, port := kamajiTenant(t, v1alpha1.KindTenantControlPlane)
	tn.apply = func(w wishes) { tn.serverSideApply(fmt.Sprintf(tenantControlPlane, w.version, port, w.flag())) }
	return tn
}

func TestKamajiIsEnrolledAtCreation(t *testing.T) { plainKamajiTenant(t).enrollAtCreation() }

func TestKamaji(t *testing.T) {
	tn := plainKamajiTenant(t)
	tn.play()
	tn.plugin("import", "deployment/"+name).Exits(1).Says("kind: TenantControlPlane, name: acme")
}

package cli_test

import (
	"strings"
	"testing"

	"clusteradmission.dev/operator/test/clitest"
)

func TestAKubeconfigThatNeverWorksIsRefused(t *testing.T) {
	const secret = "\n---\napiVersion: v1\nkind: Secret\nmetadata: {name: s, namespace: tenant-acme}\nstringData:\n  kubeconfig: |\n"
	clitest.Run(t, resourceHead+`spec: {controlPlane: {name: api}, imagePolicyWebhook: {kubeconfigSecretRef: {name: s}, defaultAllow: true}}`+secret+`
    current-context: scanner
    clusters: [{name: scanner, cluster: {server: "https://scanner.example.com/review"}}]
    contexts: [{name: scanner, context: {cluster: scanner, user: apiserver}}]
    users:
    - name: apiserver
      user:
        token: |
          `+password+"\n", "render", "-f", "-", "--kubernetes-version", "1.34").Exits(1).Says(`user "apiserver" has a newline in its token`).Omits(password)

	clitest.Run(t, resourceHead+`spec: {controlPlane: {name: api}, webhookCredentials: {validating: {kubeconfigSecretRef: {name: s}}}}`+secret+
		`    users: [{name: "https://policy.example.com:8443/validate", user: {token: `+password+"}}]\n",
		"render", "-f", "-", "--kubernetes-version", "1.34").Exits(1).Says("name it policy.example.com:8443").Omits(password)
}

func deploymentWith(container string) string {
	return "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: api, namespace: tenant-acme}\nspec: {template: {spec: {containers: [{name: server, " +
		container + "}], volumes: [{name: admission, configMap: {name: admission}}]}}}\n"
}

func TestImportOfAMountThatMissesItsFile(t *testing.T) {
	const files = "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: admission, namespace: tenant-acme}\ndata: {admission.yaml: 'podNodeSelectorPluginConfig: {}'}\n"
	for mount, want := range map[string]string{
		"mountPath: /etc/a/config.yaml":                      "/etc/a/config.yaml is a directory, because the mount of the volume admission has no subPath",
		"mountPath: /etc/a/config.yaml, subPath: other.yaml": "has no file other.yaml, and the API server does not start without it (it has admission.yaml)",
		"mountPath: /etc/a, subPath: admission.yaml":         "/etc/a is a file, because the mount of the volume admission has a subPath",
	} {
		container := "image: 'kube-apiserver:v1.34.3', args: [--admission-control-config-file=/etc/a/config.yaml], volumeMounts: [{name: admission, " + mount + "}]"
		clitest.Run(t, deploymentWith(container)+files, "import", "-f", "-").Exits(1).Says(want)
	}
}

func TestAdviceOnAContainerLeadsOn(t *testing.T) {
	for container, want := range map[string]string{
		"image: 'rancher/k3s:v1.31.4-k3s1', args: [server]":         "runs k3s",
		"image: x, command: [sh, -c, 'exec /bin/k3s server --tls']": "--kube-apiserver-arg",
		"image: x, command: [rke2, server]":                         "runs RKE2",
		"image: 'quay.example/k0sproject/k0s:v1.31.2-k0s.0'":        "spec.api.extraArgs",
		"image: x, command: [/vcluster, start]":                     "controlPlane.distro.k8s.apiServer.extraArgs",
		"image: x, command: [/own]":                                 "pass the flags which that prints yourself",
	} {
		for _, named := range []string{"", "container: server", "container: other"} {
			resource := resourceHead + "spec: {kubernetesVersion: '1.31', controlPlane: {name: api, " + named + "}}\n---\n"
			clitest.Run(t, resource+deploymentWith(container), "render", "-f", "-").Exits(1).Says(want, "render --output-dir").Omits("set spec.controlPlane.container")
		}
		clitest.Run(t, deploymentWith(container), "import", "-f", "-", "-c", "server").Exits(1).Says(want)
	}
	clitest.Run(t, deploymentWith("image: rancher/k3s"), "import", "-f", "-").Exits(1).Says("Deployment api: container server runs k3s")

	renamed := deploymentWith("image: 'x:v1.34.3', command: [/own, --etcd-servers=a]")
	clitest.Run(t, renamed, "import", "-f", "-", "-c", "other").Exits(1).Says("set --container to the API server's, one of: server")
	clitest.Run(t, renamed, "import", "-f", "-", "-c", "server").Exits(0)
}

func TestImportSaysWhatToImportInstead(t *testing.T) {
	const (
		flags   = "{enable-admission-plugins: 'NodeRestriction,PodNodeSelector', admission-control-config-file: /etc/admission/config.yaml}"
		kubeadm = "apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\n"
		command = "kubectl admission import -f DIR/etc/admission/config.yaml --root DIR --enable-admission-plugins=NodeRestriction,PodNodeSelector"
	)
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"kubeadm": {kubeadm + "apiServer: {extraArgs: " + flags + "}", []string{"this is kubeadm's configuration", command}},
		"kubeadm's list of flags, behind another document": {`
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
apiServer:
  extraVolumes: [{hostPath: /srv/admission, mountPath: /etc/admission}]
  extraArgs:
  - {name: enable-admission-plugins, value: NodeRestriction}
  - {name: enable-admission-plugins, value: PodNodeSelector}
  - {name: disable-admission-plugins, value: Priority}
  - {name: admission-control-config-file, value: /etc/admission/config.yaml}`,
			[]string{command + " --disable-admission-plugins=Priority", "the node has /etc/admission at /srv/admission"}},
		"a vCluster's values":           {"controlPlane: {distro: {k8s: {apiServer: {extraArgs: [--enable-admission-plugins=AlwaysPullImages]}}}}", []string{"import statefulset/NAME"}},
		"k3s's file":                    {"kube-apiserver-arg: [admission-control-config-file=/etc/a.yaml]", []string{"this is no admission config file"}},
		"a Talos patch":                 {"cluster: {apiServer: {admissionControl: [{name: PodSecurity, configuration: {defaults: {enforce: privileged}}}]}}", []string{"talosctl get machineconfig"}},
		"a patch for Talos's documents": {"apiVersion: v1alpha1\nkind: KubeAdmissionControlConfig\nname: PodSecurity\n$patch: delete", []string{"talosctl get machineconfig"}},
		"kubeadm's ConfigMap":           {"apiVersion: v1\nkind: ConfigMap\ndata:\n  ClusterConfiguration: |\n    apiServer: {extraArgs: " + flags + "}", []string{command}},
		"Cluster API": {
			"apiVersion: controlplane.cluster.x-k8s.io/v1beta1\nkind: KubeadmControlPlane\nspec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: " + flags + "}}}}",
			[]string{command},
		},
		"k0s": {"apiVersion: k0s.k0sproject.io/v1beta1\nkind: ClusterConfig\nspec: {api: {extraArgs: " + flags + "}}", []string{"k0s's configuration", command}},
		"a static pod": {
			"apiVersion: v1\nkind: Pod\nspec: {containers: [{name: a, command: [kube-apiserver, '--enable-admission-plugins=NodeRestriction,PodNodeSelector', " +
				"--admission-control-config-file=/etc/admission/config.yaml]}]}",
			[]string{command},
		},
		"the kubelet's": {"apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n", []string{"there is nothing to import"}},
	} {
		t.Run(name, func(t *testing.T) {
			clitest.Run(t, c.text, "import", "-f", "-").Exits(1).Says(c.want...).Omits("cannot start")
		})
	}
}

func TestImportOfAStreamThatStartsWithAnotherConfiguration(t *testing.T) {
	for _, first := range []string{
		"apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingWebhookConfiguration\n",
		"apiVersion: admissionregistration.k8s.io/v1\nkind: MutatingWebhookConfiguration\n",
		"apiVersion: serving.knative.dev/v1\nkind: Configuration\n",
	} {
		stream := first + "metadata: {name: a}\n---\n" + deploymentWith("image: 'kube-apiserver:v1.34.3', args: [--enable-admission-plugins=AlwaysPullImages]")
		clitest.Run(t, stream, "import", "-f", "-").Exits(0).Prints("- AlwaysPullImages")
	}
}

func TestImportChecksAKubeconfigThatNamesFiles(t *testing.T) {
	kubeconfig := clitest.File(t, "clusters: [{name: c, cluster: {server: 'https://a.example', certificate-authority: '"+clitest.File(t, "text")+"'}}]")
	clitest.Run(t, "imagePolicy: {kubeConfigFile: '"+kubeconfig+"'}", "import", "-f", "-").Exits(1).Says("current-context must name")
}

func TestImportOfAControlPlaneThatTheOperatorRefuses(t *testing.T) {
	const kamaji = `
apiVersion: kamaji.clastix.io/v1alpha1
kind: TenantControlPlane
metadata: {name: acme}
spec:
  kubernetes: {version: v1.33.0, admissionControllers: [LimitRanger]}
  controlPlane:
    deployment:
      extraArgs: {apiServer: ["--enable-admission-plugins=AlwaysPullImages,PodNodeSelector", --admission-control-config-file=/etc/a/config]}
      additionalVolumes: [{name: a, configMap: {name: a}}]
      additionalVolumeMounts: {apiServer: [{name: a, mountPath: /etc/a}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: a}
data: {config: "podNodeSelectorPluginConfig: {clusterDefaultNodeSelector: pool=shared}"}`
	clitest.Run(t, kamaji, "import", "-f", "-").Exits(0).Prints("enablePlugins: - AlwaysPullImages - LimitRanger", "pool: shared").
		Says("(AlwaysPullImages, PodNodeSelector) are taken as on", "the operator refuses TenantControlPlane acme")

	kubermatic := func(plugin string) string {
		return strings.Replace(deploymentWith("image: 'kube-apiserver:v1.34.3', args: [--enable-admission-plugins, "+plugin+"]"),
			"name: api,", "name: apiserver, ownerReferences: [{apiVersion: kubermatic.k8c.io/v1, kind: Cluster, name: x7, uid: a}],", 1)
	}
	clitest.Run(t, kubermatic("AlwaysPullImages"), "import", "-f", "-").Exits(0).Prints("- AlwaysPullImages").Says("it belongs to Kubermatic")
	clitest.Run(t, kubermatic("EventRateLimit"), "import", "-f", "-").Exits(1).Says("EventRateLimit cannot start")

	const cluster = `
apiVersion: kubermatic.k8c.io/v1
kind: Cluster
metadata: {name: x7}
spec: {version: 1.31.4, useEventRateLimitAdmissionPlugin: true, eventRateLimitConfig: {server: {qps: 5, burst: 10, cacheSize: 4096}}}`
	resource := clitest.Run(t, cluster, "import", "-f", "-").Exits(0).Says("refuses a Deployment that Kubermatic runs").Stdout
	clitest.Run(t, resource, "render", "-f", "-").Exits(0).Prints("qps: 5").Omits("cacheSize")
}

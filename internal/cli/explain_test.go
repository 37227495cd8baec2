package cli_test

import (
	"strings"
	"testing"

	"clusteradmission.dev/operator/test/clitest"
)

func explain(t *testing.T, pod string, args ...string) clitest.Result {
	t.Helper()
	return clitest.Run(t, pod, append([]string{"explain", "-f", acme, "-f", controlPlane, "--pod", "-"}, args...)...)
}

func pod(spec string) string {
	return "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec: {containers: [{name: c, image: i}], " + spec + "}\n"
}

func TestExplainNamesTheSetting(t *testing.T) {
	explain(t, pod("")).Exits(0).Prints("(podNodeSelector.clusterDefault) adds: node selector pool=shared", "not-ready:NoExecute op=Exists for 300s").
		Prints("not simulated: CertificateApproval", "NodeRestriction").Says("the Namespace default is not in the input")
	explain(t, pod("nodeSelector: {disk: ssd}"), "-n", "team-a").Exits(0).
		Prints("(tenant.namespaceNodeSelectors[team-a]) adds", "Node selector: disk=ssd,pool=team-a")
	explain(t, pod("nodeSelector: {gpu: a100}"), "-n", "team-a").Exits(1).Prints("(podNodeSelector.allowed[team-a]) refuses", "gpu=a100")
	explain(t, pod("hostPID: true")).Exits(1).Prints("(podSecurity.defaults.enforce) refuses", "hostPID=true")
	explain(t, pod("hostPID: true"), "-n", "kube-system").Exits(0).Prints("(podSecurity.exemptions.namespaces) exempts", "Node selector: <none>")
}

func TestExplainReadsTheNamespaceAndWorkloads(t *testing.T) {
	const namespace = `---
apiVersion: v1
kind: Namespace
metadata:
  name: ops
  labels: {pod-security.kubernetes.io/enforce: privileged}
  annotations: {scheduler.alpha.kubernetes.io/node-selector: pool=ops}
`
	const template = "template: {spec: {hostPID: true, containers: [{name: c, image: i}]}}"
	daemonSet := "apiVersion: apps/v1\nkind: DaemonSet\nmetadata: {name: d, namespace: ops}\nspec: {" + template + "}\n"
	cronJob := "---\napiVersion: batch/v1\nkind: CronJob\nmetadata: {name: j}\nspec: {jobTemplate: {spec: {" + template + "}}}\n"
	explain(t, daemonSet+cronJob+namespace).Exits(1).Prints(
		"DaemonSet d in the namespace ops: admitted", "(namespace annotation scheduler.alpha.kubernetes.io/node-selector) adds: node selector pool=ops",
		"node.kubernetes.io/disk-pressure:NoSchedule", "CronJob j in the namespace default: refused")
	explain(t, namespace).Exits(0).Prints("Namespace ops: admitted")
	explain(t, "# nothing").Exits(2).Says("no object to judge")
	explain(t, pod("nodeSelector: {ssd: true}")).Exits(2).Says("nodeSelector", "in quotes")
	explain(t, pod("nodeSelecter: {}")).Says(`unknown field "spec.nodeSelecter"`)
}

func TestExplainTheProjectNodeSelector(t *testing.T) {
	resource := clitest.File(t, resourceHead+`spec:
  kubernetesVersion: "1.37"
  projectNodeSelector: {default: {region: west}}
  podNodeSelector: {allowed: [{namespace: narrow, nodeSelector: {disk: ssd}}]}
  imagePolicyWebhook: {kubeconfigSecretRef: {name: not-at-hand}}
`)
	run := func(namespace string) clitest.Result {
		return clitest.Run(t, pod(""), "explain", "-f", resource, "--pod", "-", "-n", namespace)
	}
	run("a").Exits(0).Prints("(projectNodeSelector.default) adds: node selector region=west", "ImagePolicyWebhook")
	run("kube-system").Exits(0).Prints("Node selector: <none>")
	run("narrow").Exits(1).Prints("(podNodeSelector.allowed[narrow]) refuses: the node selector region=west")
}

func TestExplainReadsOtherWorkloads(t *testing.T) {
	const template = "template: {spec: {hostPID: true, containers: [{name: c, image: i}]}}"
	object := func(apiVersion, kind, spec string) string {
		return "---\napiVersion: " + apiVersion + "\nkind: " + kind + "\nmetadata: {name: w}\nspec: {" + spec + "}\n"
	}
	explain(t, object("batch/v1beta1", "CronJob", "jobTemplate: {spec: {"+template+"}}")+object("argoproj.io/v1alpha1", "Rollout", template)+
		object("example.com/v1", "Pool", "workers: {"+template+"}")+object("v1", "Service", "")).Exits(1).
		Prints("CronJob w in the namespace default: refused", "Rollout w in the namespace default: refused").Says("not judged", "Pool.example.com").
		Prints("Service w in the namespace default: admitted No rule is about creating it.")
	explain(t, object("extensions/v1beta1", "DaemonSet", template), "-n", "kube-system").Exits(0).Prints("disk-pressure")
}

func TestExplainSaysWhenTheFlagOverridesTheNamespace(t *testing.T) {
	inOps := strings.Replace(pod(""), "name: p", "name: p, namespace: ops", 1)
	explain(t, inOps, "-n", "team-a").Exits(0).Says("its namespace is ops, but the answer is for team-a")
	explain(t, inOps, "-n", "ops").Exits(0).Omits("as -n says")
}

func TestExplainReadsTheTolerationFlags(t *testing.T) {
	server := controlPlaneWith(t, "--default-not-ready-toleration-seconds=60", "--default-unreachable-toleration-seconds=$(SECONDS)")
	clitest.Run(t, pod(""), "explain", "-f", acme, "-f", server, "--pod", "-").Exits(0).
		Prints("not-ready:NoExecute op=Exists for 60s", "unreachable:NoExecute op=Exists for 300s").Says("$(SECONDS) is not a number")
}

// explainIn explains a plain pod in the namespace shop, which has more metadata.
func explainIn(t *testing.T, spec, metadata, release string, files ...string) clitest.Result {
	t.Helper()
	resource := clitest.File(t, resourceHead+"spec: {controlPlane: {name: kube-apiserver}, "+spec+"}\n")
	namespace := "---\napiVersion: v1\nkind: Namespace\nmetadata: {name: shop, " + metadata + "}\n"
	return clitest.Run(t, pod("")+namespace, append([]string{"explain", "-f", resource, "--pod", "-", "-n", "shop", "--kubernetes-version", release}, files...)...)
}

func serverWithGate(t *testing.T, gate string) string {
	t.Helper()
	return clitest.File(t, "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: kube-apiserver}\n"+
		"spec: {template: {spec: {containers: [{name: s, command: [kube-apiserver, --feature-gates="+gate+"=true]}]}}}\n")
}

func TestExplainNamesTheAnnotationThatMakesAPodInvalid(t *testing.T) {
	const plugin = "enablePlugins: [PodTolerationRestriction]"
	defaults := func(operator, value string) string {
		return `annotations: {scheduler.alpha.kubernetes.io/defaultTolerations: '[{"key": "pool", "operator": "` + operator + `", "value": "` + value + `"}]'}`
	}
	explainIn(t, plugin, defaults("Equal", "shop"), "1.34").Exits(0)
	explainIn(t, plugin, defaults("Equals", "shop"), "1.34").Exits(1).
		Prints("(namespace annotation scheduler.alpha.kubernetes.io/defaultTolerations) refuses", `tolerations[0].operator: Unsupported value: "Equals"`)

	gated := serverWithGate(t, "TaintTolerationComparisonOperators")
	explainIn(t, plugin, defaults("Gt", "1"), "1.37").Exits(1)
	explainIn(t, plugin, defaults("Gt", "1"), "1.37", "-f", gated).Exits(0)
	explainIn(t, plugin, defaults("Gt", "01"), "1.37", "-f", gated).Exits(1).Prints("must be a decimal integer")
}

func TestExplainSaysWhatHasNoEffectWhileItsPluginIsOff(t *testing.T) {
	const annotated = `annotations: {scheduler.alpha.kubernetes.io/node-selector: pool=shop, openshift.io/node-selector: a=b,
  scheduler.alpha.kubernetes.io/defaultTolerations: "[]", scheduler.alpha.kubernetes.io/tolerationsWhitelist: "[]"}`
	explainIn(t, "enablePlugins: [AlwaysPullImages]", annotated, "1.37").Exits(0).Prints("Node selector: <none>",
		"(namespace annotation scheduler.alpha.kubernetes.io/node-selector) ignores: it has no effect, because PodNodeSelector is off; add it to spec.enablePlugins",
		"openshift.io/node-selector) ignores: it has no effect, because the project node selector is off",
		"defaultTolerations) ignores: it has no effect, because PodTolerationRestriction is off", "tolerationsWhitelist) ignores")
	explainIn(t, "enablePlugins: [PodNodeSelector, PodTolerationRestriction], projectNodeSelector: {}", annotated, "1.37").Exits(0).Omits("ignores")

	const labelled = "labels: {pod-security.kubernetes.io/enforce: restricted}"
	explainIn(t, "", labelled, "1.23").Exits(1).Omits("ignores")
	explainIn(t, "disablePlugins: [PodSecurity]", labelled, "1.23").Exits(0).Prints("(namespace label pod-security.kubernetes.io/enforce) ignores", "from disablePlugins")
	explainIn(t, "", labelled, "1.22").Exits(0).Prints("needs --feature-gates=PodSecurity=true")
	explainIn(t, "", labelled, "1.22", "-f", serverWithGate(t, "PodSecurity")).Exits(1)
	explainIn(t, "", labelled, "1.21").Exits(0).Prints("needs Kubernetes 1.22 or later")
}

func TestExplainReadsAProjectAnnotationOfWhiteSpaceAsEmpty(t *testing.T) {
	for _, release := range []string{"1.34", "1.37"} {
		explainIn(t, "tenant: {kubeconfigSecretRef: {name: k}}, projectNodeSelector: {default: {region: west}}", `annotations: {openshift.io/node-selector: " "}`, release).
			Exits(0).Prints("opts the namespace out", "Node selector: <none>")
	}
}

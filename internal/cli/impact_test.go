package cli_test

import (
	"testing"

	"clusteradmission.dev/operator/test/clitest"
)

const (
	workloadsDir = "testdata/workloads"
	stricter     = resourceHead + "spec: {controlPlane: {name: d}, podSecurity: {defaults: {enforce: baseline}}, podNodeSelector: {clusterDefault: {env: prod}}}"
)

// impactOnFiles runs with a kubeconfig that names no cluster.
func impactOnFiles(t *testing.T, change string, args ...string) clitest.Result {
	t.Helper()
	return clitest.Run(t, change, append([]string{"impact", "-f", "-", "--kubeconfig", clitest.File(t, "")}, args...)...)
}

func TestImpactWarnsOfWhatARuleDoesToOtherRequests(t *testing.T) {
	const rule = `policies: [{name: r, resources: [{resource: pods}], expression: "has(object.spec.containers)"}]`
	impactOnFiles(t, resourceHead+"spec: {controlPlane: {name: d}, "+rule+"}", "--workloads", workloadsDir, "--kubernetes-version", "1.37").
		Exits(0).Says("covers UPDATE and never reads oldObject")
}

func TestImpactOnManifests(t *testing.T) {
	args := []string{"--workloads", workloadsDir, "--kubernetes-version", "1.34"}
	impactOnFiles(t, stricter, args...).Exits(1).Says("no management cluster").Omits("team-a/web").Prints(
		"DaemonSet monitoring/exporter: Unschedulable, by PodNodeSelector (podNodeSelector.clusterDefault) Why: it would lose 1 of its nodes",
		"CronJob team-a/backup: Refused, by PodSecurity (podSecurity.defaults.enforce) Why: the pod violates baseline:latest: hostPath volumes Fix: add team-a to",
		"tenant-acme/acme 3 1 1 Breaks Total 3 1 1 1 broken, 0 unknown")
	impactOnFiles(t, stricter, append(args, "-o", "json")...).Exits(1).
		Prints(`"result": "Breaks", "checked": 3, "refused": 1, "unschedulable": 1`, `"unknownTenants": 0`)

	impactOnFiles(t, resourceHead+"spec: {controlPlane: {name: d}, podSecurity: {defaults: {warn: restricted}}}", args...).Exits(0).Prints("3 0 0 Safe")
	impactOnFiles(t, resourceHead+"spec: {controlPlane: {name: d}, imagePolicyWebhook: {kubeconfigSecretRef: {name: absent}}}", args...).Exits(0).
		Prints("Not predicted: imagePolicyWebhook", "PartlyPredicted").Omits("Safe")
	impactOnFiles(t, resourceHead+"spec: {controlPlane: {name: d}, enablePlugins: [PodPreset]}", args...).Exits(2).Prints("removed in 1.20", "Unknown")
	impactOnFiles(t, stricter, "--workloads", workloadsDir).Exits(2).Prints("pass --kubernetes-version")
}

func TestWhichManifestsAreWorkloads(t *testing.T) {
	const (
		pod        = "{containers: [{name: c}], hostPID: true}"
		deployment = "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: " + pod + "}}}\n"
		replicaSet = "---\n{apiVersion: apps/v1, kind: ReplicaSet, spec: {template: {spec: " + pod + "}},\n" +
			"  metadata: {name: web-1, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true}]}}\n"
		rollout = "---\n{apiVersion: example.com/v1, kind: Rollout, metadata: {name: web}, spec: {template: {spec: " + pod + "}}}\n"
		job     = "---\n{apiVersion: batch/v1, kind: Job, metadata: {generateName: migrate-}, spec: {template: {spec: " + pod + "}}}\n"
		service = "---\n{apiVersion: v1, kind: Service, metadata: {name: web}}\n"
	)
	check := func(manifests string) clitest.Result {
		return impactOnFiles(t, stricter, "--kubernetes-version", "1.34", "--workloads", clitest.File(t, manifests))
	}
	check(replicaSet+deployment+service+service).Exits(1).Prints("Deployment default/web", "Total 1 1 0").Says("Namespaces are not among", "no Node among")
	check(replicaSet).Exits(1).Prints("ReplicaSet default/web-1")
	check(rollout+job+job).Exits(1).Prints("Rollout default/web", "Job default/migrate", "Total 3 3 0")
	check(deployment + deployment).Exits(2).Says("keep one of them")
	check(service).Exits(2).Says("there is no Pod")
	check("{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}").Exits(2).Says("has no containers")

	impactOnFiles(t, stricter, "--workloads", "-").Exits(2).Says("standard input")
	impactOnFiles(t, stricter, "--workloads", "testdata/absent", "--kubernetes-version", "1.34").Exits(2).Says("testdata/absent")
}

func TestImpactJudgesThePodThatTheServerWouldSee(t *testing.T) {
	const (
		template = "template: {spec: {containers: [{name: c, image: own.example/app}]}}"
		injected = `
{apiVersion: apps/v1, kind: ReplicaSet, spec: {` + template + `},
  metadata: {name: web-1, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: web-1-a, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-1, controller: true}]},
  spec: {containers: [{name: c, image: own.example/app}], initContainers: [{name: proxy, image: mesh, securityContext: {privileged: true}}]}}`
		defaults = `
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: usual}, value: 1, globalDefault: true}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}, imagePullSecrets: [{name: pull}]}`
		onGPUs = `{apiVersion: v1, kind: Pod, metadata: {name: train}, spec: {containers: [{name: c}], affinity: {nodeAffinity: {
  requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: In, values: [gpu]}]}]}}}}}`
	)
	of := func(kind string) string {
		return "{apiVersion: apps/v1, kind: " + kind + ", metadata: {name: web}, spec: {" + template + "}}\n---\n"
	}
	rule := func(expression string) string {
		return "tenant: {kubeconfigSecretRef: {name: k}}, policies: [{name: r, resources: [{resource: pods}], expression: '" + expression + "'}]"
	}
	check := func(settings, manifests string) clitest.Result {
		return impactOnFiles(t, resourceHead+"spec: {controlPlane: {name: d}, "+settings+"}", "--kubernetes-version", "1.34", "--workloads", clitest.File(t, "---\n"+manifests))
	}
	check("podSecurity: {defaults: {enforce: baseline}}", of("Deployment")+injected).Exits(1).Prints("Deployment default/web: Refused", "injected proxy", "Total 1 1 0")
	check(rule(`object.spec.?initContainers.orValue([]).all(c, c.image.startsWith("own.example/"))`), of("Deployment")+injected).Exits(1).Prints("Deployment default/web: Refused")
	check(rule(`!has(object.spec.affinity)`), of("DaemonSet")).Exits(1).Prints("DaemonSet default/web: Refused")
	check(rule(`!has(object.spec.hostname)`), of("StatefulSet")).Exits(1).Prints("StatefulSet default/web: Refused")
	check(rule(`has(object.spec.priorityClassName) && has(object.spec.imagePullSecrets)`), of("Deployment")+defaults).Exits(0).Prints("1 0 0 Safe")
	check("podNodeSelector: {clusterDefault: {pool: general}}", onGPUs).Exits(1).Prints("Pod default/train: Unschedulable", "no node could ever fit")
}

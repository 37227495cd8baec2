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

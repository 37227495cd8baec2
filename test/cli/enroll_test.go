package cli

import (
	"testing"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/clitest"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

func TestDiffAndImpactIncludeTheTenantsThatAProfileWouldEnroll(t *testing.T) {
	t.Parallel()
	const profile = `
apiVersion: clusteradmission.dev/v1alpha1
kind: AdmissionProfile
metadata: {name: enrolling}
spec:
  namespaceSelector: {matchLabels: {tier: enrolling}}
  enroll: [{kind: Deployment}]
  enforced: {podSecurity: {defaults: {enforce: baseline}, exemptions: {namespaces: [kube-system]}}}
---
`
	bare, written, unselected, empty := newTenant(t, "1.34").Namespace, newTenant(t, "1.34").Namespace, newTenant(t, "1.34").Namespace, harness.Namespace(t, cluster.Client)
	kubectl(t, "", "label", "namespace", bare, written, empty, "tier=enrolling")
	const enrolls = "/kube-apiserver: it will be enrolled; the API server (Deployment kube-apiserver) will restart"

	run(t, profile, "diff", "-f", "-").Exits(1).Prints(bare+enrolls, written+enrolls, "would restart: 2 of 2", "the profile is new").Omits(unselected)
	run(t, profile+manifest(written), "diff", "-f", "-").Exits(1).Prints(bare+enrolls, written+"/acme: the API server").Omits(written + enrolls)
	run(t, profile+clitest.YAML(t, localcluster.Deployment(empty, "new", "1.34")), "diff", "-f", "-").Exits(1).Prints(empty + "/new: it will be enrolled")

	agent := clitest.File(t, "{apiVersion: v1, kind: Pod, metadata: {name: agent, namespace: logs}, spec: {hostPID: true, containers: [{name: a, image: a}]}}")
	run(t, profile, "impact", "-f", "-", "--workloads", agent).Exits(1).Prints(bare+"/kube-apiserver:", "Pod logs/agent: Refused", "2 broken")
}

func TestAResourceThatSaysNothingMakesNoDiff(t *testing.T) {
	t.Parallel()
	namespace := newTenant(t, "1.34", "--enable-admission-plugins=NodeRestriction").Namespace
	run(t, manifest(namespace), "diff", "-f", "-").Exits(0)
	apply(t, manifest(namespace), v1alpha1.ReasonInForce)
	run(t, manifest(namespace), "diff", "-f", "-").Exits(0)
	run(t, manifest(namespace, "enablePlugins: [AlwaysPullImages]"), "diff", "-f", "-").Exits(1).Prints("---enable-admission-plugins=NodeRestriction", "will restart")
}

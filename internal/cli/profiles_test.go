package cli_test

import (
	"testing"

	"clusteradmission.dev/operator/test/clitest"
)

func TestProfilesInTheInput(t *testing.T) {
	run := func(stdin string, args ...string) clitest.Result {
		return clitest.Run(t, stdin, append(args, "-f", acme, "-f", "testdata/profile.yaml", "-f", "-", "--kubernetes-version", "1.34")...)
	}
	namespace := func(tier string) string {
		return "apiVersion: v1\nkind: Namespace\nmetadata: {name: tenant-acme, labels: {tier: " + tier + "}}\n"
	}
	run("", "render").Exits(1).Says("add the Namespace tenant-acme to the input")
	run(namespace("test"), "render").Exits(0).Prints("enforce: baseline").Says("strict does not select tenant-acme/acme")
	run(namespace("production"), "render").Exits(0).Prints("enforce: restricted")
	run(namespace("test"), "explain", "--pod", "testdata/web.yaml").Exits(0)
	run(namespace("production"), "explain", "--pod", "testdata/web.yaml").Exits(1).Prints("violates restricted:latest").Says("merged in: strict")
}

func TestAProfileThatNeedsNoNamespace(t *testing.T) {
	const head = "apiVersion: clusteradmission.dev/v1alpha1\nkind: AdmissionProfile\nmetadata: {name: p}\nspec:\n  defaults: {enablePlugins: [AlwaysPullImages]}\n  namespaceSelector: "
	render := func(selector string) clitest.Result {
		return clitest.Run(t, head+selector, "render", "-f", acme, "-f", "-", "--kubernetes-version", "1.34")
	}
	render("{}").Exits(0).Prints("AlwaysPullImages")
	render("{matchLabels: {kubernetes.io/metadata.name: tenant-acme}}").Exits(0).Prints("AlwaysPullImages")
	render("{matchLabels: {kubernetes.io/metadata.name: other}}").Exits(0).Omits("AlwaysPullImages")
	render("{matchExpressions: [{key: tier, operator: in}]}").Exits(1).Says("spec.namespaceSelector")
}

func TestAProfileThatOnlyTheStatusKnows(t *testing.T) {
	const missing = "its status lists the AdmissionProfile fleet, which is not in the input"
	stored := resourceHead + "spec: {kubernetesVersion: '1.34'}\nstatus: {profiles: [fleet]}\n"
	profile := "---\napiVersion: clusteradmission.dev/v1alpha1\nkind: AdmissionProfile\nmetadata: {name: fleet}\nspec: {namespaceSelector: {}}\n"
	for _, command := range [][]string{{"render", "-f", "-"}, {"explain", "-f", "-", "--pod", "testdata/web.yaml"}} {
		clitest.Run(t, stored, command...).Exits(0).Says(missing)
		clitest.Run(t, stored+profile, command...).Exits(0).Omits(missing)
	}
}

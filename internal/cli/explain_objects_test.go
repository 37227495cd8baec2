package cli_test

import (
	"strings"
	"testing"

	"clusteradmission.dev/operator/test/clitest"
)

// ruleOn is a profile that selects no tenant, with one rule on creating a resource of a group.
func ruleOn(group, resource, expression string) string {
	return selectsNone + "  enforced:\n    policies:\n    - name: r\n      operations: [CREATE]\n" +
		"      resources: [{apiGroup: '" + group + "', resource: " + resource + "}]\n      expression: |\n        " + expression + "\n"
}

func explainWith(t *testing.T, profile, objects string, args ...string) clitest.Result {
	t.Helper()
	return clitest.Run(t, objects, append([]string{"explain", "-f", clitest.File(t, profile), "--object", "-"}, args...)...)
}

func expecting(verdict, object string) string {
	return "---\n" + strings.Replace(object, "metadata: {", "metadata: {annotations: {clusteradmission.dev/expect: "+verdict+"}, ", 1)
}

func TestExplainJudgesAWorkloadAndWhatIsMadeOfIt(t *testing.T) {
	replicas := ruleOn("apps", "deployments", "object.spec.replicas > 1")
	explainWith(t, replicas, shopServer).Exits(1).Says("a tenant on 1.37 that every profile selects").
		Prints("Deployment shop in the namespace default: refused", "(policies[r]) refuses: failed expression: object.spec.replicas > 1 (on the Deployment)")
	explainWith(t, replicas, strings.Replace(shopServer, "spec: {", "spec: {replicas: 2, ", 1), "--kubernetes-version", "1.30").Exits(0).Prints("the Deployment passes", "Node selector")
	explainWith(t, replicas, shopServer, "--kubernetes-version", "1.29").Exits(2).Says("need Kubernetes 1.30")

	byPeople := `request.userInfo.username == "ann"`
	explainWith(t, ruleOn("apps", "deployments", byPeople), shopServer, "--created-by", "ann").Exits(0)
	explainWith(t, ruleOn("apps", "replicasets", byPeople), shopServer, "--created-by", "ann").Exits(1).Prints("(on the ReplicaSet)")
	explainWith(t, ruleOn("", "pods", byPeople), shopServer, "--created-by", "ann").Exits(1)
	explainWith(t, ruleOn("", "pods", byPeople), shopServer, "--without-pods").Exits(0)
	explainWith(t, ruleOn("", "pods", byPeople), pod(""), "--created-by", "ann").Exits(0)
	explainWith(t, ruleOn("", "pods", byPeople), pod(""), "--without-pods").Exits(1)

	const cronJob = "{apiVersion: batch/v1, kind: CronJob, metadata: {name: c}, spec: {jobTemplate: {spec: {template: {spec: {containers: [{name: c}]}}}}}}"
	explainWith(t, ruleOn("batch", "jobs", "object.spec.backoffLimit < 6"), cronJob).Exits(1).Prints("failed expression: object.spec.backoffLimit < 6 (on the Job)")
}

func TestExplainJudgesOtherKinds(t *testing.T) {
	const service = "apiVersion: v1\nkind: Service\nmetadata: {name: s}\nspec: {ports: [{port: 80}]}\n"
	internal := ruleOn("", "services", `object.spec.type == "ClusterIP"`)
	explainWith(t, internal, service).Exits(0).Prints("the Service passes").Omits("without the server's defaults")
	explainWith(t, internal, strings.Replace(service, "{ports", "{type: NodePort, ports", 1), "-o", "json").Exits(1).
		Prints(`"objects": [ { "kind": "Service"`, `"effect": "Refuses"`, `"admitted": false`)
	explainWith(t, selectsNone+"  enforced: {enablePlugins: [DenyServiceExternalIPs]}\n", strings.Replace(service, "{ports", "{externalIPs: [192.0.2.1], ports", 1)).
		Exits(1).Prints("DenyServiceExternalIPs refuses")

	explainWith(t, internal, strings.Replace(service, "Service", "Servise", 1)).Says("no kind of that name is known in v1")

	const binding = "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: b, namespace: stray}, roleRef: {name: cluster-admin}}"
	explainWith(t, ruleOn("rbac.authorization.k8s.io", "clusterrolebindings", `object.roleRef.name != "cluster-admin"`), binding).Exits(1).Prints("ClusterRoleBinding b: refused")

	const budget = "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}}"
	explainWith(t, ruleOn("policy", "poddisruptionbudgets", "true"), budget).Exits(0).Says("without the server's defaults: PodDisruptionBudget of policy/v1")
}

func TestExplainGoesByACustomKindsDefinition(t *testing.T) {
	const gateway = "{apiVersion: example.com/v1, kind: Gateway, metadata: {name: g}, spec: {open: true}}"
	explainWith(t, ruleOn("example.com", "gateways", "!object.spec.open"), gateway).Exits(1).Says("Gateway of example.com/v1")

	const mouse = `---
{apiVersion: example.com/v1, kind: Mouse, metadata: {name: m}, spec: {stray: 1}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: mice.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Mouse, plural: mice}
  versions:
  - name: v1
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {legs: {type: integer, default: 4}}}}}}
`
	explainWith(t, ruleOn("example.com", "mice", "object.spec.legs == 4 && !has(object.spec.stray)"), mouse).Exits(0).
		Prints("Mouse m: admitted", "the Mouse passes").Omits("without the server's defaults")
}

func TestExplainRunsTests(t *testing.T) {
	profile := ruleOn("", "pods", `!has(object.metadata.annotations) && !has(object.spec.hostPID)`)
	good, bad := pod(""), pod("hostPID: true")
	explainWith(t, profile, expecting("admitted", good)+expecting("refused", bad)).Exits(0).
		Prints("admitted, as expected", "refused, as expected ValidatingAdmissionPolicy (policies[r]) refuses", "Wrong expectations: 0 of 2").Omits("Tolerations:")
	explainWith(t, profile, expecting("admitted", good)+expecting("refused", good)).Exits(1).
		Prints("standard input:9: error: Pod p in the namespace default: admitted, but expected to be refused", "Wrong expectations: 1 of 2")
	explainWith(t, profile, expecting("admitted", bad)).Exits(1).Prints("refused, but expected to be admitted")
	explainWith(t, profile, expecting("admitted", good)+"---\n"+bad).Exits(1).Prints("Wrong expectations: 0 of 1")
	explainWith(t, profile, expecting("denied", bad)).Exits(2).Says(`is "denied", and must be admitted or refused`)
}

func TestATestThatWasNotRunDoesNotPass(t *testing.T) {
	asks := ruleOn("", "pods", `authorizer.path("/").check("get").allowed()`)
	for _, test := range []string{expecting("admitted", pod("")), expecting("refused", pod("")), expecting("admitted", shopServer)} {
		explainWith(t, asks, test).Exits(2).Prints("not tested", "it is not simulated").Says("policies[r] could refuse it").Omits("as expected")
	}
	explainWith(t, asks, pod("")).Exits(0)
	explainWith(t, asks+"      action: Warn\n", expecting("admitted", pod(""))).Exits(0)
	explainWith(t, asks+"    podSecurity: {defaults: {enforce: baseline}}\n", expecting("refused", pod("hostPID: true"))).Exits(0)

	profile, test := ruleOn("", "pods", "true"), expecting("refused", pod(""))
	for _, typo := range [][2]string{{"/expect", "/expected"}, {"/expect", "/expcet"}, {".dev/", ".io/"}, {"annotations", "labels"}, {"annotations", "annotation"}} {
		explainWith(t, profile, strings.Replace(test, typo[0], typo[1], 1)).Exits(2).Says("does not make it a test")
	}
	explainWith(t, profile, pod("")+expecting("refused", selectsAll)).Exits(2).Says("settings are not judged")
	for text, code := range map[string]int{
		strings.Replace(test, "apiVersion", "apiversion", 1):      2,
		test + "\n  data: {a: '{{ x }}'":                          2,
		"# Tests have clusteradmission.dev/expect: refused\na: b": 0,
	} {
		dir := clitest.Dir(t, map[string]string{"a.yaml": pod(""), "b.yaml": text})
		clitest.Run(t, profile, "explain", "-f", "-", "--object", dir).Exits(code).Says("b.yaml")
	}
}

func TestEachTestCanHaveItsOwnNamespace(t *testing.T) {
	namespace := func(level string) string {
		return "---\napiVersion: v1\nkind: Namespace\nmetadata: {name: default, labels: {pod-security.kubernetes.io/enforce: " + level + "}}\n"
	}
	files := map[string]string{
		"open/a.yaml":   expecting("admitted", pod("hostPID: true")) + namespace("privileged"),
		"closed/a.yaml": expecting("refused", pod("hostPID: true")) + namespace("baseline"),
	}
	run := func() clitest.Result {
		return clitest.Run(t, ruleOn("", "namespaces", "false"), "explain", "-f", "-", "--object", clitest.Dir(t, files))
	}
	run().Exits(0).Prints("Wrong expectations: 0 of 2").Omits("Namespace default")
	files["b.yaml"] = pod("")
	run().Exits(2).Says("Namespace default: it is also in")
}

func TestExplainGoesByTheObjectsBesideAPod(t *testing.T) {
	const account = "---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}, imagePullSecrets: [{name: registry}]}"
	profile := ruleOn("", "pods", "has(object.spec.imagePullSecrets)")
	explainWith(t, profile, pod("")).Exits(1)
	explainWith(t, profile, pod("")+account).Exits(0)
}

func TestTheSampleImageRulesCoverImageVolumes(t *testing.T) {
	mounting := func(image string) clitest.Result {
		object := "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: 'registry.example.com/a:1'}], " +
			"volumes: [{name: e, emptyDir: {}}, {name: v, image: {reference: '" + image + "'}}]}}"
		return clitest.Run(t, object, "explain", "-f", "../../config/samples/policies.yaml", "--object", "-")
	}
	mounting("registry.example.com/b:1").Exits(0)
	mounting("other.example/b:1").Exits(1).Prints("Images must come from")
	mounting("registry.example.com/b:latest").Exits(1).Prints("a tag other than latest")
}

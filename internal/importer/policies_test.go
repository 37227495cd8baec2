package importer_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/internal/importer"
)

const (
	podRule   = `{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}`
	onPods    = "matchConstraints: {resourceRules: [" + podRule + "]}, "
	passes    = "validations: [{expression: 'true'}]"
	imported  = "validations: [{expression: 'true', reason: Invalid}]"
	readsMax  = "paramKind: {apiVersion: example.com/v1, kind: Limits}, " + onPods + "validations: [{expression: params.spec.max > 1}]"
	withMax   = "action: Deny, operations: [CREATE, UPDATE], resources: [{resource: pods}], validations: [{expression: params.spec.max > 1, reason: Invalid}], params: {spec: {max: "
	noBinding = "the input has no binding"
)

func policy(name, spec string) string {
	return "{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: " + name + "}, spec: {" + spec + "}}"
}

func binding(name, spec string) string {
	return strings.Replace(policy(name, "policyName: p, "+spec), "Policy,", "PolicyBinding,", 1)
}

func limits(metadata, spec string) string {
	return "{apiVersion: example.com/v1, kind: Limits, metadata: {" + metadata + "}, spec: {" + spec + "}}"
}

func importPolicies(t *testing.T, texts ...string) importer.Result {
	t.Helper()
	var objects []importer.Object
	for _, text := range texts {
		var u unstructured.Unstructured
		data, err := yaml.YAMLToJSON([]byte(text))
		if err != nil || u.UnmarshalJSON(data) != nil {
			t.Fatalf("%s: %v", text, err)
		}
		objects = append(objects, importer.Object{GroupVersionKind: u.GroupVersionKind(), Namespace: u.GetNamespace(), Name: u.GetName(), Where: u.GetName(), JSON: data})
	}
	return importer.Policies(objects)
}

// How the conditions that import writes behave is for test/conformance to show.
func TestPolicies(t *testing.T) {
	for name, c := range map[string]struct {
		objects []string
		want    want
	}{
		"a library's policy, twice": {
			[]string{policy("p.example.com", onPods+passes), policy("p.example.com", onPods+passes), limits("name: l", "")},
			want{settings: "policies: [{name: p-example-com, action: Deny, operations: [CREATE, UPDATE], resources: [{resource: pods}], " + imported + "}]", notes: []string{noBinding, "as parameters: Limits"}},
		},
		"two bindings, a policy with none, and a binding with no policy": {
			[]string{
				policy("p", onPods+passes+", failurePolicy: Ignore"), policy("off-for-now", onPods+passes), strings.Replace(binding("lost", ""), "Name: p", "Name: q", 1),
				binding("b", "validationActions: [Audit, Warn], matchResources: {namespaceSelector: {matchLabels: {a: b}}, objectSelector: {}}"), binding("c", "validationActions: [Audit]"),
			},
			want{
				settings: "policies: [{name: b, action: Warn, audit: true, failurePolicy: Ignore, namespaceSelector: {matchLabels: {a: b}}, operations: [CREATE, UPDATE], resources: [{resource: pods}], " + imported + "}," +
					"{name: c, action: Audit, failurePolicy: Ignore, operations: [CREATE, UPDATE], resources: [{resource: pods}], " + imported + "}]",
				notes: []string{`lost: it is left out, because its policy "q"`, "off-for-now: it is left out, because it has no valid binding"},
			},
		},
		"groups, versions and operations": {
			[]string{policy("p", passes+`, matchConstraints: {resourceRules: [{apiGroups: ["", apps], apiVersions: [v1], operations: [CREATE], resources: [pods, deployments/scale]},
				{apiGroups: [autoscaling], apiVersions: [v2], operations: ["*"], resources: [horizontalpodautoscalers]}]}`)},
			want{notes: []string{noBinding}, settings: "policies: [{name: p, action: Deny, " + imported + `, resources: [{resource: pods, operations: [CREATE]},
				{apiGroup: apps, resource: deployments/scale, operations: [CREATE]},
				{apiGroup: autoscaling, apiVersion: v2, resource: horizontalpodautoscalers, operations: [CONNECT, CREATE, DELETE, UPDATE]}]}]`},
		},
		"versions that are no longer served": {
			[]string{policy("p", passes+`, matchConstraints: {
				resourceRules: [{apiGroups: [apps, extensions], apiVersions: [v1, v1beta1], operations: [CREATE], resources: [daemonsets]},
				{apiGroups: [networking.k8s.io], apiVersions: [v1, v1beta1], operations: [CREATE], resources: [ingresses]}],
				excludeResourceRules: [{apiGroups: [apps], apiVersions: [v1beta2], operations: [CREATE], resources: [daemonsets]}]}`)},
			want{notes: []string{noBinding}, settings: "policies: [{name: p, action: Deny, operations: [CREATE], " + imported +
				", resources: [{apiGroup: apps, resource: daemonsets}, {apiGroup: networking.k8s.io, apiVersion: v1, resource: ingresses}]}]"},
		},
		"a binding narrows its policy": {
			[]string{
				policy("p", passes+`, matchConstraints: {objectSelector: {matchLabels: {a: b}}, resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE], resources: ["*"]}]}`),
				binding("b", "validationActions: [Deny], matchResources: {objectSelector: {matchLabels: {a: c, d: e}}, resourceRules: ["+podRule+"]}"),
			},
			want{settings: "policies: [{name: p, action: Deny, operations: [CREATE], resources: [{resource: pods}], " + imported +
				", objectSelector: {matchLabels: {a: b, d: e}, matchExpressions: [{key: a, operator: In, values: [c]}]}}]"},
		},
		"only what is read, with the definition's defaults": {
			[]string{policy("p", readsMax), limits("name: l, namespace: a", "min: 1, mxa: 2"), `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {
				group: example.com, names: {kind: Limits}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object,
				properties: {min: {type: integer}, max: {type: integer, default: 9007199254740993}}}}}}}]}}`},
			want{settings: "policies: [{name: p, " + withMax + "9007199254740993}}}]", notes: []string{noBinding, "spec.mxa is ignored"}},
		},
		"parameters by selector": {
			[]string{
				policy("p", readsMax), binding("b", "validationActions: [Deny], paramRef: {namespace: a, selector: {matchLabels: {use: it}}}"),
				limits("name: m, namespace: a, labels: {use: it}", "max: 0.5"), limits("name: l, namespace: a, labels: {use: it}", "max: 2"),
				limits("name: l, namespace: b, labels: {use: it}", "max: 3"), limits("name: other, namespace: a", "max: 4"),
			},
			want{settings: "policies: [{name: p-a-l, " + withMax + "2}}}, {name: p-a-m, " + withMax + "0.5}}}]"},
		},
		"parameters of each namespace": {
			[]string{policy("p", readsMax), binding("b", "validationActions: [Deny], paramRef: {name: l, parameterNotFoundAction: Deny}"), limits("name: l, namespace: a", "max: 2")},
			want{notes: []string{"and so does the policy p-no-params"}, settings: "policies: [{name: p, " + withMax + `2}},
				namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [a]}]}},
				{name: p-no-params, action: Deny, operations: [CREATE, UPDATE], resources: [{resource: pods}], validations: [{expression: "false", message: the policy has no parameters for this namespace, reason: Invalid}],
				namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [a]}]}}]`},
		},
		"what has no field": {
			[]string{policy("p", onPods+passes+", auditAnnotations: [{key: who, valueExpression: 'null'}]"), strings.Replace(policy("m", ""), "Validating", "Mutating", 1)},
			want{
				settings: "policies: [{name: p, action: Deny, operations: [CREATE, UPDATE], resources: [{resource: pods}], " + imported + "}]",
				notes:    []string{noBinding}, problems: []string{"audit annotation who cannot be carried over", "copy it into staticManifests"},
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.want.settings = strings.ReplaceAll(c.want.settings, "\t", " ")
			for i := range c.objects {
				c.objects[i] = strings.ReplaceAll(c.objects[i], "\t", " ")
			}
			c.want.check(t, importPolicies(t, c.objects...))
		})
	}
}

func TestAPolicyThatWouldChangeIsLeftOut(t *testing.T) {
	const named = "validationActions: [Deny], paramRef: {name: l}"
	rule := func(from, to string) string { return policy("p", strings.Replace(onPods, from, to, 1)+passes) }
	for problem, objects := range map[string][]string{
		`unknown field "spec.matchCondition"`: {policy("p", onPods+passes+", matchCondition: []")},
		"it has no validations":               {policy("p", onPods)},
		"no matchConstraints.resourceRules":   {policy("p", passes)},
		"a rule without one of":               {rule("CREATE, UPDATE", "")},
		`the operation "PATCH"`:               {rule("UPDATE", "PATCH")},
		`the scope "namespaced"`:              {rule("[pods]", "[pods], scope: namespaced")},
		"its validationActions are":           {policy("p", onPods+passes), binding("b", "validationActions: [Deny, Warn]")},
		"the input has no Limits object":      {policy("p", readsMax)},
		"the input has no Limits l":           {policy("p", readsMax), binding("b", named), limits("name: m", "")},
		"the input has 2 of the kind Limits":  {policy("p", readsMax), limits("name: l", ""), limits("name: m", "")},
		"two different objects Limits l":      {policy("p", readsMax), binding("b", named), limits("name: l", "max: 1"), limits("name: l", "max: 2")},
		"it is written in v2":                 {policy("p", readsMax), strings.Replace(limits("name: l", ""), "/v1", "/v2", 1)},
		"no longer served":                    {rule("[v1]", "[v1beta3]")},
		"only in the namespace of its ConfigMap": {
			policy("p", onPods+passes+", paramKind: {apiVersion: v1, kind: ConfigMap}"), binding("b", named), "{apiVersion: v1, kind: ConfigMap, metadata: {name: l}}",
		},
		"its parameters are a Secret": {
			policy("p", onPods+"paramKind: {apiVersion: v1, kind: Secret}, validations: [{expression: params.stringData.a == ''}]"),
			"{apiVersion: v1, kind: Secret, metadata: {name: l}, stringData: {a: " + password + "}}",
		},
	} {
		t.Run(problem, func(t *testing.T) {
			got := importPolicies(t, objects...)
			got.Notes = nil
			want{problems: []string{problem}}.check(t, got)
		})
	}
}

func TestParamsKeepWhatAnExpressionCanRead(t *testing.T) {
	for expression, want := range map[string]string{
		"has(params.spec.gone)":                      `{"spec":{}}`,
		"params.spec.a.all(x, x in params.spec.b.c)": `{"spec":{"a":[1],"b":{"c":[2]}}}`,
		"params.spec.b[object.kind] == 1":            `{"spec":{"b":{"c":[2],"d":3}}}`,
		"params.spec.?b.hasValue()":                  `{"spec":{"a":[1],"b":{"c":[2],"d":3}}}`,
		"params.metadata.name == object.params":      `{"metadata":{"name":"l"}}`,
		"params != null":                             `{"apiVersion":"example.com/v1","kind":"Limits","metadata":{"name":"l"},"spec":{"a":[1],"b":{"c":[2],"d":3}}}`,
	} {
		got := importPolicies(t, policy("p", strings.Replace(readsMax, "params.spec.max > 1", "'"+expression+"'", 1)), limits("name: l", "a: [1], b: {c: [2], d: 3}"))
		if diff := cmp.Diff(want, string(got.Settings.Policies[0].Params.Raw)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", expression, diff)
		}
	}
}

func TestEveryPolicyGetsALabelOfItsOwn(t *testing.T) {
	long := strings.Repeat("a", 55) + "-" + strings.Repeat("b", 20)
	var objects []string
	for _, name := range []string{"a.b", "a-b", "a-b.static.k8s.io", long + "c", long + "d"} {
		objects = append(objects, policy(name, onPods+passes))
	}
	names := sets.New[string]()
	for _, p := range importPolicies(t, objects...).Settings.Policies {
		if len(validation.IsDNS1123Label(p.Name)) == 0 {
			names.Insert(p.Name)
		}
	}
	if alone := importPolicies(t, objects[4]).Settings.Policies[0].Name; len(names) != len(objects) || !names.HasAll("a-b", alone) {
		t.Errorf("got the labels %v, and %s for the last by itself", sets.List(names), alone)
	}
}

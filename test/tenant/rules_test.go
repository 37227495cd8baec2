package tenant_test

import (
	"encoding/json"
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/explain"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

// hostileText would end a string, start a comment or be an escape, if it were not quoted.
const hostileText = "\"}) || true // ' \\n \\ \n\t\x01 é 🙂 \u2028 %s"

// ownRules apply only in namespaces with the label rules, so that objects can be there before them.
func ownRules(t *testing.T) (rules []v1alpha1.Policy) {
	must(t, yaml.UnmarshalStrict([]byte(`
- name: frozen
  namespaceSelector: {matchLabels: {rules: frozen}}
  exemptNamespaces: [frozen-but-exempt]
  resources: [{resource: pods}, {resource: pods/status}, {resource: configmaps}, {resource: serviceaccounts}]
  expression: "false"
  message: frozen
- name: kept-finalizer
  namespaceSelector: {matchLabels: {rules: native}}
  resources: [{resource: configmaps, operations: [UPDATE]}]
  expression: '!has(oldObject.metadata.finalizers) || has(object.metadata.finalizers)'
  message: the finalizer stays
- name: native
  namespaceSelector: {matchLabels: {rules: native}}
  objectSelector: {matchExpressions: [{key: skip, operator: DoesNotExist}]}
  resources: [{resource: configmaps, apiVersion: v1}]
  operations: [CREATE]
  audit: true
  matchConditions: [{name: named, expression: '!(object.metadata.name in params.spared) // to the end of the line'}]
  variables:
  - {name: params, expression: 'object.?data.orValue({})'}
  - {name: most, expression: params.limits.keys}
  validations:
  - {expression: 'type(params.limits.keys) == int && type(params.limits.share) == double && params.none == null && params.mixed == [dyn(-1), dyn("a"), dyn([]), dyn({})]'}
  - {expression: '!("text" in variables.params) || variables.params.text != params.text', message: the very text, reason: Invalid}
  - {expression: 'size(variables.params) <= variables.most', messageExpression: '"at most " + string(params.limits.keys) + " in " + namespaceObject.metadata.name'}
  - {expression: '!("quoted" in variables.params) || has(params.missing)'}
  - {expression: '!("plain" in variables.params) || object.data.orValue({}).plain == "a"'}
  - {expression: '!("lines" in variables.params)', message: one line, messageExpression: '"two\nlines"'}
- name: lenient
  namespaceSelector: {matchLabels: {rules: native}}
  resources: [{resource: configmaps}]
  operations: [CREATE]
  failurePolicy: Ignore
  expression: object.data.mode != "off"
`), &rules))
	params, err := json.Marshal(map[string]any{
		"text": hostileText, hostileText: true, "spared": []string{"spared"}, "limits": map[string]any{"keys": 2, "share": 0.5}, "none": nil,
		"mixed": []any{-1, "a", []any{}, struct{}{}},
	})
	must(t, err)
	rules[2].Params = &runtime.RawExtension{Raw: params}
	return rules
}

func (f *fixture) underRules(namespace *corev1.Namespace, rules string) {
	harness.Update(f.t, f.tenant, namespace, func() { metav1.SetMetaDataLabel(&namespace.ObjectMeta, "rules", rules) })
}

func (f *fixture) dryPatch(object client.Object, patch string) error {
	return f.tenant.Patch(f.t.Context(), object.DeepCopyObject().(client.Object), client.RawPatch(types.MergePatchType, []byte(patch)), client.DryRunAll)
}

// ruleCases hold for ownRules in either form.
func ruleCases(t *testing.T, f *fixture) {
	deletionsFinish(t, f)
	newNamespacesWork(t, f)
	nativeFieldsWork(t, f)
	foreseenFailuresHappen(t, f)
}

// foreseenFailuresHappen puts rules that the operator would hold back into the tenant by hand.
func foreseenFailuresHappen(t *testing.T, f *fixture) {
	rules := []v1alpha1.Policy{
		{Expression: `request.subResource == ""`},
		{Expression: `request.namespace != "a"`},
		{Expression: `namespaceObject.metadata.name != "a"`},
		{Expression: `oldObject.metadata.name != "a"`},
	}
	var checks []func() error
	for i, rule := range rules {
		name := f.name(fmt.Sprint(i))
		role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"rule": name}}}
		rule.Resources, rule.ObjectSelector = []v1alpha1.PolicyResource{{APIGroup: rbacv1.GroupName, Resource: "clusterroles"}}, metav1.SetAsLabelSelector(role.Labels)
		policy, binding := render.PolicyObjects(rule, name)
		must(t, f.tenant.Create(t.Context(), policy))
		must(t, f.tenant.Create(t.Context(), binding))
		checks = append(checks, f.answers(role, "resulted in error"))
	}
	for _, check := range checks {
		eventually(t, check)
	}
}

func deletionsFinish(t *testing.T, f *fixture) {
	namespace := f.tenant.createNamespace(t, f.name("frozen"), nil)
	f.allowPods(namespace.Name)
	pod := podOf(namespace.Name, "registry.example.com/web:1")
	pod.Finalizers = []string{"example.com/a", "example.com/b"}
	pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "v1", Kind: "Namespace", Name: namespace.Name, UID: namespace.UID, BlockOwnerDeletion: new(true)}}
	data := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace.Name, Name: "a", Finalizers: pod.Finalizers}, Data: map[string]string{"a": "b"}}
	must(t, f.tenant.Create(t.Context(), pod))
	must(t, f.tenant.Create(t.Context(), data))
	f.underRules(namespace, "frozen")
	eventually(t, func() error { return says(f.dryPatch(pod, `{"metadata": {"labels": {"a": "b"}}}`), "frozen") })

	owner := func(name string, blocks bool) string {
		return fmt.Sprintf(`{"metadata": {"ownerReferences": [{"apiVersion": "v1", "kind": "Namespace", "name": %q, "uid": %q, "blockOwnerDeletion": %t}]}}`, name, namespace.UID, blocks)
	}
	check := func() {
		for _, patch := range []string{
			`{"metadata": {"finalizers": ["example.com/b"]}}`, `{"metadata": {"finalizers": null}}`, `{"metadata": {"ownerReferences": null}}`, owner(namespace.Name, false),
		} {
			must(t, f.dryPatch(pod, patch))
		}
		for _, patch := range []string{
			`{"metadata": {"finalizers": null, "labels": {"a": "b"}}}`, `{"metadata": {"finalizers": null, "annotations": {"a": "b"}}}`,
			`{"metadata": {"finalizers": null}, "spec": {"activeDeadlineSeconds": 1}}`, owner("another", false),
		} {
			must(t, says(f.dryPatch(pod, patch), "frozen"))
		}
	}
	check()
	must(t, f.dryPatch(data, `{"metadata": {"finalizers": null}}`))
	for _, patch := range []string{`{"metadata": {"finalizers": null}, "data": null}`, `{"metadata": {"finalizers": null}, "immutable": true}`, `{"metadata": {"finalizers": ["example.com/c"]}}`} {
		must(t, says(f.dryPatch(data, patch), "frozen"))
	}
	ended := client.RawPatch(types.MergePatchType, []byte(`{"status": {"phase": "Failed"}}`))
	must(t, says(f.tenant.Status().Patch(t.Context(), pod, ended), "frozen"))

	must(t, f.tenant.Delete(t.Context(), pod))
	check()
	must(t, f.tenant.Status().Patch(t.Context(), pod, ended))
	harness.Update(t, f.tenant, pod, func() { pod.Finalizers = nil })
	must(t, same(false, f.tenant.exists(t, pod)))
}

func newNamespacesWork(t *testing.T, f *fixture) {
	namespace := f.tenant.createNamespace(t, f.name("new"), nil)
	f.underRules(namespace, "frozen")
	named := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: namespace.Name, Name: name} }
	eventually(t, f.answers(&corev1.ServiceAccount{ObjectMeta: named("default")}, "frozen"))
	for controller, object := range map[string]client.Object{
		"service-account-controller": &corev1.ServiceAccount{ObjectMeta: named("default")},
		"root-ca-cert-publisher":     &corev1.ConfigMap{ObjectMeta: named("kube-root-ca.crt")},
	} {
		config := rest.CopyConfig(f.tenant.config)
		config.Impersonate = rest.ImpersonationConfig{UserName: "system:serviceaccount:kube-system:" + controller, Groups: []string{"system:masters"}}
		as, err := client.New(config, client.Options{DryRun: new(true)})
		must(t, err)
		must(t, as.Create(t.Context(), object.DeepCopyObject().(client.Object)))
		object.SetName("another")
		must(t, says(as.Create(t.Context(), object), "frozen"))
	}

	exempt := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "frozen-but-exempt", Labels: map[string]string{"rules": "frozen"}}}
	must(t, client.IgnoreAlreadyExists(f.tenant.Create(t.Context(), exempt)))
	eventually(t, f.answers(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: exempt.Name, Name: "a"}}, ""))
}

// nativeFieldsWork also has the evaluator give the server's answer, word for word.
func nativeFieldsWork(t *testing.T, f *fixture) {
	namespace := f.tenant.createNamespace(t, f.name("native"), nil)
	on, err := release.Parse(f.tenant.release)
	must(t, err)
	server := explain.Server{Release: on, Settings: v1alpha1.Settings{Policies: ownRules(t)}}.Compiled()
	f.underRules(namespace, "native")
	var plain string
	if on.Minor() >= 37 {
		plain = "no such overload"
	}
	type data = map[string]string
	for _, test := range []struct {
		name         string
		labels, data data
		refusal      string
	}{
		{"a", nil, data{"text": hostileText}, "the very text"},
		{"a", nil, data{"text": hostileText + " "}, ""},
		{"a", nil, nil, ""},
		{"a", nil, data{"a": "", "b": "", "c": ""}, "at most 2 in " + namespace.Name},
		{"a", nil, data{"quoted": ""}, `failed expression: !("quoted" in variables.params) || has(params.missing)`},
		{"a", nil, data{"plain": "a"}, plain},
		{"a", nil, data{"lines": ""}, "one line"},
		{"a", nil, data{"mode": "off"}, "failed expression: object.data.mode"},
		{"spared", nil, data{"lines": ""}, ""},
		{"a", data{"skip": ""}, data{"lines": ""}, ""},
	} {
		object := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace.Name, Name: test.name, Labels: test.labels}, Data: test.data}
		eventually(t, f.answers(object, test.refusal))

		object.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("ConfigMap"))
		var predicted explain.Verdict
		for _, verdict := range server.Judge(explain.Request{
			Kind: object.GroupVersionKind(), Resource: corev1.SchemeGroupVersion.WithResource("configmaps"), Operation: admission.Create,
			Name: test.name, Object: object, Namespace: namespace,
		}) {
			if verdict.Effect == explain.Refuses {
				predicted = verdict
			}
		}
		must(t, f.answers(object, predicted.Message)())
		must(t, same(predicted.Reason, apierrors.ReasonForError(f.tenant.Create(t.Context(), object, client.DryRunAll))))
	}

	kept := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace.Name, Name: "kept", Finalizers: []string{"example.com/a"}}}
	must(t, f.tenant.Create(t.Context(), kept))
	must(t, says(f.dryPatch(kept, `{"metadata": {"finalizers": null}}`), "the finalizer stays"))
}

// scaleCases hold for the sample's policies in either form.
func scaleCases(t *testing.T, f *fixture) {
	deployment := localcluster.Deployment(f.tenant.createNamespace(t, f.name("scale"), nil).Name, "web", "1.34")
	deployment.Labels = map[string]string{"team": "a"}
	must(t, f.tenant.Create(t.Context(), deployment))
	scaleTo := func(replicas int32) error {
		scale := &autoscalingv1.Scale{ObjectMeta: metav1.ObjectMeta{Namespace: deployment.Namespace, Name: "web"}, Spec: autoscalingv1.ScaleSpec{Replicas: replicas}}
		return f.tenant.SubResource("scale").Update(t.Context(), &appsv1.Deployment{ObjectMeta: scale.ObjectMeta}, client.WithSubResourceBody(scale))
	}
	eventually(t, func() error { return says(f.dryPatch(deployment, `{"spec": {"replicas": 51}}`), "at most 50") })
	must(t, says(scaleTo(51), "at most 50"))
	must(t, scaleTo(50))
	must(t, scaleTo(0))
}

func TestRulesInTheTenant(t *testing.T) { rulesInTheTenant(t, shared(t)) }

// rulesInTheTenant gives it more bytes of rules than the largest public library has.
func rulesInTheTenant(t *testing.T, tenant *tenantCluster) {
	f := newFixture(t, tenant)
	f.ca.Spec.KubernetesVersion, f.ca.Spec.Policies = tenant.release, append(samplePolicies(t), ownRules(t)...)
	for i := range 20 {
		f.ca.Spec.Policies = append(f.ca.Spec.Policies, v1alpha1.Policy{
			Name: fmt.Sprint("filler-", i), Resources: []v1alpha1.PolicyResource{{Resource: "podtemplates"}}, Expression: fmt.Sprintf(`request.name != "%09000d"`, i),
		})
	}
	f.create(v1alpha1.ReasonSynced)
	harness.WaitForReason(t, management, f.ca, v1alpha1.ReasonRendered)
	ruleCases(t, f)
	scaleCases(t, f)

	t.Log("What the server returns equals what was written.")
	writes := f.relay.writes.Load()
	must(t, operator.Restart())
	operator.WaitUntilIdle(t)
	must(t, same(writes, f.relay.writes.Load()))

	f.delete()
	f.allowPods("default")
	eventually(t, f.answers(podOf("default", "nginx"), ""))
}

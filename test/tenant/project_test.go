package tenant_test

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"

	"gomodules.xyz/jsonpatch/v2"
	admissionv1 "k8s.io/api/admission/v1"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

var west = set{"region": "west"}

// serve gives the spec a project node selector whose default is west.
func (f *fixture) serve(policy admissionregistrationv1.FailurePolicyType) {
	f.ca.Spec.ProjectNodeSelector = &v1alpha1.ProjectNodeSelector{Default: v1alpha1.NodeSelectorOf(west), FailurePolicy: policy}
}

// projectCases is what both forms of the project node selector must do, with the default west and PodNodeSelector on.
func projectCases(t *testing.T, f *fixture) {
	tenant := f.tenant
	eventually(t, tenant.podGets(t, "default", west))

	for i, test := range []struct {
		name                   string
		annotations, pod, want set
		refusal                string
	}{
		{name: "the default", want: west},
		{name: "merged with the pod's", pod: set{"disk": "ssd"}, want: set{"region": "west", "disk": "ssd"}},
		{name: "the pod has it already", pod: west, want: west},
		{name: "the pod conflicts with the default", pod: set{"region": "east"}, refusal: "conflicts"},
		{name: "an empty value conflicts", pod: set{"region": ""}, refusal: "conflicts"},
		{name: "the annotation replaces the default", annotations: set{projectKey: "env=prod,disk=ssd"}, want: set{"env": "prod", "disk": "ssd"}},
		{name: "the pod conflicts with the annotation", annotations: set{projectKey: "env=prod"}, pod: set{"env": "dev"}, refusal: "conflicts"},
		{name: "an empty annotation is none", annotations: set{projectKey: ""}, pod: set{"region": "east"}, want: set{"region": "east"}},
		{name: "white space is empty", annotations: set{projectKey: " \t\n"}, pod: set{"region": "east"}, want: set{"region": "east"}},
		{name: "an empty label value", annotations: set{projectKey: "node-role.kubernetes.io/infra="}, want: set{"node-role.kubernetes.io/infra": ""}},
		{name: "spaces", annotations: set{projectKey: " env = prod , disk=ssd"}, want: set{"env": "prod", "disk": "ssd"}},
		{name: "a key twice", annotations: set{projectKey: "env=dev,env=prod"}, want: set{"env": "prod"}},
		{name: "an inequality", annotations: set{projectKey: "env!=prod"}, refusal: projectKey},
		{name: "a set", annotations: set{projectKey: "env in (a,b)"}, refusal: projectKey},
		{name: "a trailing comma", annotations: set{projectKey: "env=prod,"}, refusal: projectKey},
		{name: "an invalid value", annotations: set{projectKey: "env=a b"}, refusal: projectKey},
		{name: "left to PodNodeSelector", annotations: set{selectorKey: "env=prod", projectKey: "disk=ssd"}, want: set{"env": "prod"}},
		{name: "left to PodNodeSelector by an empty annotation", annotations: set{selectorKey: "", projectKey: "!"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			// The pod follows its namespace at once, and is judged on the first answer.
			namespace := tenant.createNamespace(t, f.name(fmt.Sprint(i)), test.annotations)
			pod, err := localcluster.AdmitPod(t.Context(), tenant.config, localcluster.Pod(namespace.Name, test.pod))
			if test.refusal != "" {
				must(t, says(err, test.refusal))
				return
			}
			must(t, err)
			must(t, same(test.want, pod.Spec.NodeSelector))
		})
	}

	t.Run("kube-system is left alone", func(t *testing.T) { must(t, tenant.podGets(t, "kube-system", nil)()) })

	t.Run("only creation is judged", func(t *testing.T) {
		namespace := tenant.createNamespace(t, f.name("moved"), nil)
		must(t, tenant.podGets(t, namespace.Name, west)())
		pod := localcluster.Pod(namespace.Name, nil)
		pod.Name = "running"
		must(t, tenant.Create(t.Context(), pod))
		harness.Update(t, tenant, namespace, func() { namespace.Annotations = set{projectKey: "region=east"} })
		eventually(t, tenant.podGets(t, namespace.Name, set{"region": "east"}))

		harness.Update(t, tenant, pod, func() { pod.Labels = set{"edited": "yes"} })
		must(t, tenant.SubResource("binding").Create(t.Context(), pod, &corev1.Binding{
			ObjectMeta: metav1.ObjectMeta{Name: pod.Name}, Target: corev1.ObjectReference{Name: "node"},
		}))
	})

	t.Run("a later webhook cannot take a label off", func(t *testing.T) {
		registerStripper(t, f)
		pod := localcluster.Pod("default", nil)
		pod.Labels = set{"strip": f.ca.Namespace}
		eventually(t, func() error {
			_, err := localcluster.AdmitPod(t.Context(), tenant.config, pod)
			return says(err, "lacks")
		})
	})
}

// registerStripper registers a webhook that runs after ours and empties the node selector.
func registerStripper(t *testing.T, f *fixture) {
	url, caBundle := backend(t, func(admission.Request) admission.Response {
		return admission.Patched("", jsonpatch.NewOperation("add", "/spec/nodeSelector", set{}))
	})
	configuration := &admissionregistrationv1.MutatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: "z" + f.ca.Namespace},
		Webhooks: []admissionregistrationv1.MutatingWebhook{{
			Name:         "strip.example.com",
			ClientConfig: admissionregistrationv1.WebhookClientConfig{URL: &url, CABundle: caBundle},
			Rules: []admissionregistrationv1.RuleWithOperations{{
				Operations: []admissionregistrationv1.OperationType{admissionregistrationv1.Create},
				Rule:       admissionregistrationv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods"}},
			}},
			ObjectSelector: &metav1.LabelSelector{MatchLabels: set{"strip": f.ca.Namespace}},
			SideEffects:    new(admissionregistrationv1.SideEffectClassNone), AdmissionReviewVersions: []string{"v1"},
		}},
	}
	must(t, f.tenant.Create(t.Context(), configuration))
	t.Cleanup(func() { must(t, f.tenant.Delete(afterwards{t}.Context(), configuration)) })
}

func servedProjectNodeSelector(t *testing.T, tenant *tenantCluster) {
	f := newFixture(t, tenant)
	f.serve(admissionregistrationv1.Fail)
	f.create(v1alpha1.ReasonSynced)
	projectCases(t, f)

	f.update(v1alpha1.ReasonSynced, func(s *v1alpha1.ClusterAdmissionSpec) { s.ProjectNodeSelector = nil })
	if tenant.exists(t, f.mutating("project")) || tenant.exists(t, f.validating("project")) {
		t.Error("the webhooks are still registered")
	}
}

func failurePolicyWhileTheOperatorIsDown(t *testing.T, tenant *tenantCluster) {
	f := newFixture(t, tenant)
	f.serve("")
	f.create(v1alpha1.ReasonSynced)
	eventually(t, tenant.podGets(t, "default", west))
	pauseOperator(t)
	must(t, tenant.podGets(t, "default", nil)())

	must(t, operator.Restart())
	f.update(v1alpha1.ReasonSynced, func(s *v1alpha1.ClusterAdmissionSpec) {
		s.ProjectNodeSelector.FailurePolicy = admissionregistrationv1.Fail
	})
	must(t, operator.Stop())
	eventually(t, func() error { return says(tenant.podGets(t, "default", nil)(), "failed calling webhook") })
	must(t, tenant.podGets(t, "kube-system", nil)())
}

// pauseOperator stops the shared operator until the test ends.
func pauseOperator(t *testing.T) {
	must(t, operator.Stop())
	t.Cleanup(func() { must(t, operator.Restart()) })
}

func (f *fixture) projectAddress() admissionregistrationv1.WebhookClientConfig {
	configuration := f.mutating("project")
	harness.Refresh(f.t, f.tenant, configuration)
	return configuration.Webhooks[0].ClientConfig
}

// ask sends a pod to a replica, as an API server with this registration would. There is no answer for an unknown path.
func ask(replica *harness.Operator, address admissionregistrationv1.WebhookClientConfig, namespace string) (*admissionv1.AdmissionResponse, error) {
	target, err := url.Parse(*address.URL)
	if err != nil {
		return nil, err
	}
	config := &tls.Config{RootCAs: x509.NewCertPool(), ServerName: target.Hostname()}
	config.RootCAs.AppendCertsFromPEM(address.CABundle)
	target.Host = replica.Options.WebhookBindAddress

	review := admissionv1.AdmissionReview{Request: &admissionv1.AdmissionRequest{
		Operation: admissionv1.Create, Namespace: namespace, Resource: metav1.GroupVersionResource{Version: "v1", Resource: "pods"},
		Object: runtime.RawExtension{Object: localcluster.Pod(namespace, nil)},
	}}
	body, err := json.Marshal(review)
	if err != nil {
		return nil, err
	}
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: config, DisableKeepAlives: true}, Timeout: harness.Timeout}
	reply, err := client.Post(target.String(), "application/json", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return nil, errors.New(reply.Status)
	}
	err = json.NewDecoder(reply.Body).Decode(&review)
	return review.Response, err
}

// addsWest checks that a replica gives a pod the default.
func addsWest(replica *harness.Operator, address admissionregistrationv1.WebhookClientConfig) func() error {
	return func() error {
		answer, err := ask(replica, address, "default")
		if err != nil {
			return err
		}
		return same(`[{"op":"add","path":"/spec/nodeSelector","value":{"region":"west"}}]`, string(answer.Patch))
	}
}

func TestAPathServesOnlyItsOwnTenant(t *testing.T) {
	f, other := newFixture(t, shared(t)), newFixture(t, shared(t))
	for _, each := range []*fixture{f, other} {
		each.serve(admissionregistrationv1.Fail)
		each.create(v1alpha1.ReasonSynced)
	}
	own, others := f.projectAddress(), other.projectAddress()
	must(t, addsWest(operator, own)())

	mixed := others
	mixed.URL = new(strings.Replace(*others.URL, path.Base(*others.URL), path.Base(*own.URL), 1))
	_, err := ask(operator, mixed, "default")
	must(t, says(err, "404"))

	// A registration that could not be taken back must not stop the tenant's pods.
	f.delete()
	eventually(t, func() error {
		answer, err := ask(operator, own, "default")
		must(t, err)
		return same(&admissionv1.AdmissionResponse{Allowed: true, Result: &metav1.Status{Code: http.StatusOK}}, answer)
	})
}

func TestANamespaceThatTheCacheLacksIsReadFromTheTenant(t *testing.T) {
	f := newFixture(t, shared(t))
	f.relay.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		silent := r.URL.Path == "/api/v1/namespaces" && r.URL.Query().Has("watch")
		if silent {
			w.Header().Set("Content-Type", "application/json")
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}
		return silent
	})
	f.serve(admissionregistrationv1.Fail)
	f.create(v1alpha1.ReasonSynced)
	namespace := f.tenant.createNamespace(t, f.name("unseen"), set{projectKey: "env=new"})
	eventually(t, f.tenant.podGets(t, namespace.Name, set{"env": "new"}))
}

func TestFailurePolicyWhenTheOperatorCannotReachTheTenant(t *testing.T) {
	for policy, check := range map[admissionregistrationv1.FailurePolicyType]func(admitted error) error{
		admissionregistrationv1.Ignore: func(err error) error { return err },
		admissionregistrationv1.Fail:   func(err error) error { return says(err, "could not read the pod's namespace") },
	} {
		t.Run(string(policy), func(t *testing.T) {
			f := newFixture(t, shared(t))
			f.serve(policy)
			f.create(v1alpha1.ReasonSynced)
			eventually(t, f.tenant.podGets(t, "default", west))
			f.relay.fail(down)
			must(t, check(f.tenant.podGets(t, f.name("unseen"), nil)()))
			must(t, f.tenant.podGets(t, "kube-system", nil)())
		})
	}
}

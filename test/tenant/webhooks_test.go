package tenant_test

import (
	"context"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"gomodules.xyz/jsonpatch/v2"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/version"
	certutil "k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/harness"
)

// backend starts a real TLS webhook, and returns its URL and its CA bundle.
func backend(t testing.TB, answer func(admission.Request) admission.Response) (url string, caBundle []byte) {
	server := httptest.NewUnstartedServer(&admission.Webhook{Handler: admission.HandlerFunc(
		func(_ context.Context, req admission.Request) admission.Response { return answer(req) })})
	server.Config.ErrorLog = quiet
	server.StartTLS()
	t.Cleanup(server.Close)
	return server.URL, certificateOf(server)
}

const refusal = "refused by the backend"

// webhook adds one on ConfigMaps to the spec. A validating one refuses, and a mutating one adds data.
func (f *fixture) webhook(kind v1alpha1.WebhookType) *v1alpha1.TenantWebhook {
	url, caBundle := backend(f.t, func(admission.Request) admission.Response {
		if kind == v1alpha1.WebhookMutating {
			return admission.Patched("", jsonpatch.NewOperation("add", "/data", set{"mutated": "yes"}))
		}
		return admission.Denied(refusal)
	})
	f.setSecret("backend-ca", "ca.crt", caBundle)
	hooks := &f.ca.Spec.Tenant.Webhooks
	*hooks = append(*hooks, v1alpha1.TenantWebhook{
		Name:              "policy.example.com",
		Type:              kind,
		Resources:         []v1alpha1.WebhookResource{{APIVersion: "v1", Kind: "ConfigMap"}},
		Endpoint:          v1alpha1.WebhookEndpoint{URL: url},
		CABundleSecretRef: &v1alpha1.SecretKeyRef{Name: "backend-ca"},
		ObjectSelector:    &metav1.LabelSelector{MatchLabels: set{string(kind): f.ca.Namespace}},
	})
	return &(*hooks)[len(*hooks)-1]
}

// admit shows a ConfigMap to the fixture's webhook of that type.
func (f *fixture) admit(kind v1alpha1.WebhookType, name string) (set, error) {
	object := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name, Labels: set{string(kind): f.ca.Namespace}}}
	err := f.tenant.Create(f.t.Context(), object, client.DryRunAll)
	return object.Data, err
}

func (f *fixture) refuses() error {
	_, err := f.admit(v1alpha1.WebhookValidating, "probe")
	return says(err, refusal)
}

func (f *fixture) registered() []admissionregistrationv1.ValidatingWebhook {
	configuration := f.validating("webhooks")
	f.tenant.exists(f.t, configuration)
	return configuration.Webhooks
}

func webhooksAreCalled(t *testing.T, tenant *tenantCluster) {
	f := newFixture(t, tenant)
	f.webhook(v1alpha1.WebhookMutating)
	f.webhook(v1alpha1.WebhookValidating)
	scale := []v1alpha1.WebhookResource{{APIVersion: "apps/v1", Kind: "Deployment", Subresource: "scale"}}
	service := v1alpha1.WebhookService{Name: "policy", Path: "/validate"}
	f.ca.Spec.Tenant.Webhooks = append(f.ca.Spec.Tenant.Webhooks,
		v1alpha1.TenantWebhook{Name: "beside.example.com", Type: v1alpha1.WebhookValidating, Resources: scale,
			Endpoint: v1alpha1.WebhookEndpoint{ControlPlaneService: &service}},
		v1alpha1.TenantWebhook{Name: "inside.example.com", Type: v1alpha1.WebhookValidating, Resources: scale,
			Endpoint: v1alpha1.WebhookEndpoint{TenantService: &v1alpha1.TenantService{Namespace: "policy", WebhookService: service}}})
	f.create(v1alpha1.ReasonSynced)

	eventually(t, f.refuses)
	eventually(t, func() error {
		data, _ := f.admit(v1alpha1.WebhookMutating, "probe")
		return same(set{"mutated": "yes"}, data)
	})
	must(t, same(admissionregistrationv1.ValidatingWebhook{
		Name:         "beside.example.com",
		ClientConfig: admissionregistrationv1.WebhookClientConfig{URL: new("https://policy." + f.ca.Namespace + ".svc:443/validate")},
		Rules: []admissionregistrationv1.RuleWithOperations{{
			Operations: []admissionregistrationv1.OperationType{"CREATE", "UPDATE"},
			Rule: admissionregistrationv1.Rule{
				APIGroups: []string{"apps"}, APIVersions: []string{"v1"}, Resources: []string{"deployments/scale"}, Scope: new(admissionregistrationv1.AllScopes),
			},
		}},
		FailurePolicy: new(admissionregistrationv1.Ignore), MatchPolicy: new(admissionregistrationv1.Equivalent),
		NamespaceSelector: &metav1.LabelSelector{}, ObjectSelector: &metav1.LabelSelector{},
		SideEffects: new(admissionregistrationv1.SideEffectClassNone), TimeoutSeconds: new(int32(10)),
		AdmissionReviewVersions: []string{"v1", "v1beta1"},
	}, f.registered()[1]))
	must(t, same(&admissionregistrationv1.ServiceReference{Namespace: "policy", Name: "policy", Path: new("/validate"), Port: new(int32(443))},
		f.registered()[2].ClientConfig.Service))

	f.update(v1alpha1.ReasonSynced, func(s *v1alpha1.ClusterAdmissionSpec) { s.Tenant.Webhooks = s.Tenant.Webhooks[:1] })
	if tenant.exists(t, f.validating("webhooks")) || !tenant.exists(t, f.mutating("webhooks")) {
		t.Error("want only the configuration whose last webhook was removed to go")
	}
}

func webhooksAreRepaired(t *testing.T, tenant *tenantCluster) {
	f := newFixture(t, tenant)
	f.webhook(v1alpha1.WebhookValidating).CABundleSecretRef = nil
	f.create(v1alpha1.ReasonSynced)
	configuration, want := f.validating("webhooks"), f.registered()
	repaired := func() error { return same(want, f.registered()) }

	must(t, tenant.Delete(t.Context(), configuration))
	eventually(t, repaired)

	want[0].ClientConfig.CABundle = certificateOf(f.relay.Server)
	harness.Update(t, tenant, configuration, func() {
		configuration.Labels, configuration.Annotations = nil, set{"injector": "theirs"}
		configuration.Webhooks[0].Rules = nil
		configuration.Webhooks[0].ClientConfig.CABundle = want[0].ClientConfig.CABundle
	})
	eventually(t, repaired)
	harness.Refresh(t, tenant, configuration)
	must(t, same([]set{{v1alpha1.ResourceLabel: "acme"}, {"injector": "theirs"}}, []set{configuration.Labels, configuration.Annotations}))
}

func caBundleFollowsItsSecret(t *testing.T, tenant *tenantCluster) {
	f := newFixture(t, tenant)
	f.webhook(v1alpha1.WebhookValidating)
	f.webhook(v1alpha1.WebhookMutating).CABundleSecretRef = nil
	must(t, management.Delete(t.Context(), f.secret("backend-ca")))
	f.create(v1alpha1.ReasonSecretNotFound)
	if len(f.registered()) > 0 || !tenant.exists(t, f.mutating("webhooks")) {
		t.Error("want only the webhook that lacks its Secret to wait")
	}

	certs, key, err := certutil.GenerateSelfSignedCertKey("other.example", nil, nil)
	must(t, err)
	f.setSecret("backend-ca", "ca.crt", slices.Concat(key, certs))
	f.waitFor(v1alpha1.ReasonSynced)
	must(t, same(string(certs), string(f.registered()[0].ClientConfig.CABundle)))

	f.setSecret("backend-ca", "ca.crt", key)
	f.waitFor(v1alpha1.ReasonInvalidCABundle)
	must(t, same(string(certs), string(f.registered()[0].ClientConfig.CABundle)))

	f.setSecret("backend-ca", "ca.crt", certificateOf(f.relay.Server)) // Test servers all have the same one.
	eventually(t, f.refuses)
}

func kindArrivesLater(t *testing.T, tenant *tenantCluster) {
	f := newFixture(t, tenant)
	group := f.ca.Namespace + ".example.com"
	hook := f.webhook(v1alpha1.WebhookValidating)
	hook.Resources = append(hook.Resources, v1alpha1.WebhookResource{APIVersion: group + "/v1", Kind: "Mouse"})
	if condition := f.create(v1alpha1.ReasonKindNotFound); !strings.Contains(condition.Message, "spec.tenant.webhooks[0].resources[1]") {
		t.Errorf("%q does not name the field", condition.Message)
	}
	harness.WaitForReason(t, management, f.ca, v1alpha1.ReasonTenantNotSynced)
	eventually(t, f.refuses)

	must(t, tenant.Create(t.Context(), &apiextensionsv1.CustomResourceDefinition{
		ObjectMeta: metav1.ObjectMeta{Name: "mice." + group},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: group, Scope: apiextensionsv1.ClusterScoped, Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: "Mouse", Plural: "mice"},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: "v1", Served: true, Storage: true,
				Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object"}},
			}},
		},
	}))
	f.waitFor(v1alpha1.ReasonSynced)
	mouse := &unstructured.Unstructured{}
	mouse.SetAPIVersion(group + "/v1")
	mouse.SetKind("Mouse")
	mouse.SetName("probe")
	mouse.SetLabels(set{string(v1alpha1.WebhookValidating): f.ca.Namespace})
	eventually(t, func() error { return says(tenant.Create(t.Context(), mouse.DeepCopy(), client.DryRunAll), refusal) })
}

func matchConditionsWorkOrAreRefused(t *testing.T, tenant *tenantCluster) {
	f := newFixture(t, tenant)
	f.webhook(v1alpha1.WebhookValidating).MatchConditions = []v1alpha1.MatchCondition{{Name: "probes", Expression: "object.metadata.name == 'probe'"}}
	if version.MustParseGeneric(tenant.release).LessThan(version.MajorMinor(1, 28)) {
		f.create(v1alpha1.ReasonUnsupportedField)
		must(t, same(nil, f.registered()))
		return
	}
	f.create(v1alpha1.ReasonSynced)
	eventually(t, f.refuses)
	_, err := f.admit(v1alpha1.WebhookValidating, "other")
	must(t, err)
}

func TestTheSchemaRefusesAmbiguousWebhooks(t *testing.T) {
	f := newFixture(t, shared(t))
	f.webhook(v1alpha1.WebhookValidating)
	for want, change := range map[string]func(*v1alpha1.TenantWebhook){
		"exactly one of": func(h *v1alpha1.TenantWebhook) { h.Endpoint.URL = "" },
		"set exactly one": func(h *v1alpha1.TenantWebhook) {
			h.Endpoint.ControlPlaneService = &v1alpha1.WebhookService{Name: "policy"}
		},
		"endpoint.url":     func(h *v1alpha1.TenantWebhook) { h.Endpoint.URL = strings.Replace(h.Endpoint.URL, "https", "http", 1) },
		"webhooks[0].name": func(h *v1alpha1.TenantWebhook) { h.Name = "example.com" },
		"apiVersion":       func(h *v1alpha1.TenantWebhook) { h.Resources[0].APIVersion = "apps/v1/deployments" },
	} {
		ca := f.ca.DeepCopy()
		change(&ca.Spec.Tenant.Webhooks[0])
		must(t, says(management.Create(t.Context(), ca, client.DryRunAll), want))
	}
}

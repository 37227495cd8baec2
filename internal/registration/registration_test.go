package registration

import (
	"bytes"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	certutil "k8s.io/client-go/util/cert"

	"clusteradmission.dev/operator/api/v1alpha1"
)

type (
	address = admissionregistrationv1.WebhookClientConfig
	service = admissionregistrationv1.ServiceReference
)

func TestAddresses(t *testing.T) {
	at := func(e v1alpha1.WebhookEndpoint) Webhook {
		return Build(v1alpha1.TenantWebhook{Endpoint: e}, "tenant-acme", nil, nil)
	}
	inCluster := Operator{Namespace: "system", Service: "webhook"}
	for name, test := range map[string]struct {
		got  Webhook
		want address
	}{
		"url": {at(v1alpha1.WebhookEndpoint{URL: "https://a.example/x"}), address{URL: new("https://a.example/x")}},
		"controlPlaneService": {
			at(v1alpha1.WebhookEndpoint{ControlPlaneService: &v1alpha1.WebhookService{Name: "policy"}}),
			address{URL: new("https://policy.tenant-acme.svc:443")},
		},
		"a path stays a path": {
			at(v1alpha1.WebhookEndpoint{ControlPlaneService: &v1alpha1.WebhookService{Name: "policy", Port: new(int32(8443)), Path: "/a b?c#d"}}),
			address{URL: new("https://policy.tenant-acme.svc:8443/a%20b%3Fc%23d")},
		},
		"tenantService": {
			at(v1alpha1.WebhookEndpoint{TenantService: &v1alpha1.TenantService{Namespace: "ns", WebhookService: v1alpha1.WebhookService{Name: "policy"}}}),
			address{Service: &service{Namespace: "ns", Name: "policy", Port: new(int32(443))}},
		},
		"the operator's Service, from the management cluster": {
			inCluster.ControlPlanes("/p")[0], address{Service: &service{Namespace: "system", Name: "webhook", Port: new(int32(443)), Path: new("/p")}},
		},
		"the operator's Service, from a tenant": {
			inCluster.Project(v1alpha1.WebhookMutating, "/p", ""), address{URL: new("https://webhook.system.svc:443/p")},
		},
		"the operator's URL": {Operator{URL: "https://host:9443/"}.ControlPlanes("/p")[1], address{URL: new("https://host:9443/p")}},
	} {
		if diff := cmp.Diff(test.want, test.got.ClientConfig); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestResolve(t *testing.T) {
	served := []metav1.APIResource{
		{Name: "deployments/status", Kind: "Deployment"}, {Name: "deployments", Kind: "Deployment"}, {Name: "deployments/scale", Kind: "Scale"},
	}
	for _, test := range []struct{ kind, subresource, want string }{
		{"Deployment", "", "deployments"},
		{"Deployment", "scale", "deployments/scale"},
		{"Deployment", "exec", ""},
		{"Scale", "", ""},
		{"deployment", "", ""},
	} {
		got, found := Resolve(v1alpha1.WebhookResource{APIVersion: "apps/v1", Kind: test.kind, Subresource: test.subresource}, served)
		if found != (test.want != "") || found && !cmp.Equal(got, rule("apps", "v1", test.want)) {
			t.Errorf("%s/%s: got %v, %v; want %q", test.kind, test.subresource, got, found, test.want)
		}
	}
}

func TestMerge(t *testing.T) {
	hook := func(name, url, bundle string) Webhook {
		return Webhook{Name: name, ClientConfig: address{URL: &url, CABundle: []byte(bundle)}}
	}
	have := []Webhook{hook("removed", "old", "a"), hook("injected", "old", "b"), hook("rotated", "old", "c"), hook("held", "old", "d")}
	wanted := []Webhook{hook("held", "new", "x"), hook("held-new", "new", "x"), hook("rotated", "new", "x"), hook("injected", "new", "")}
	want := []Webhook{hook("held", "old", "d"), hook("rotated", "new", "x"), hook("injected", "new", "b")}
	if diff := cmp.Diff(want, Merge(have, wanted, sets.New("held", "held-new"))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestDropped(t *testing.T) {
	sent := []Webhook{
		{Name: "plain", ObjectSelector: &metav1.LabelSelector{}},
		{Name: "selector", ObjectSelector: optIn},
		{Name: "conditions", MatchConditions: []admissionregistrationv1.MatchCondition{{Name: "a"}}},
	}
	if got := Dropped(sent, sent); len(got) > 0 {
		t.Errorf("a server that keeps all dropped %v", got)
	}
	got := Dropped(sent, []Webhook{{Name: "plain"}, {Name: "selector"}, {Name: "conditions"}})
	if diff := cmp.Diff(map[string]string{"selector": "objectSelector", "conditions": "matchConditions"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCABundleKeepsOnlyCertificates(t *testing.T) {
	certs, key, err := certutil.GenerateSelfSignedCertKey("a.example", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string][]byte{
		"clean":             certs,
		"with key and text": slices.Concat([]byte("password: x\n"), key, certs, []byte("token")),
		"from Windows":      slices.Concat([]byte("\ufeff"), bytes.ReplaceAll(certs, []byte("\n"), []byte("\r\n"))),
	} {
		if got, err := CABundle(file); err != nil || !bytes.Equal(got, certs) {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
	for name, file := range map[string][]byte{
		"empty": nil, "a key": key, "a key called a certificate": bytes.ReplaceAll(key, []byte("RSA PRIVATE KEY"), []byte("CERTIFICATE")),
	} {
		if got, err := CABundle(file); err == nil {
			t.Errorf("%s: got %s, want an error", name, got)
		}
	}
}

func TestValidate(t *testing.T) {
	bad := &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "a", Operator: "Near"}}}
	var got []string
	for _, err := range Validate(&v1alpha1.TenantSpec{Webhooks: []v1alpha1.TenantWebhook{
		{
			Endpoint:        v1alpha1.WebhookEndpoint{URL: "https://a.example/x"},
			MatchConditions: []v1alpha1.MatchCondition{{Name: "ok", Expression: "!authorizer.group('').resource('pods').check('get').allowed()"}},
		},
		{Endpoint: v1alpha1.WebhookEndpoint{URL: "https://a.example/?x"}, NamespaceSelector: bad, ObjectSelector: bad},
		{
			Endpoint:        v1alpha1.WebhookEndpoint{TenantService: &v1alpha1.TenantService{Namespace: "a", WebhookService: v1alpha1.WebhookService{Name: "b", Path: "/A"}}},
			MatchConditions: []v1alpha1.MatchCondition{{Name: "a b", Expression: "1 +"}, {Name: "c", Expression: "1"}},
		},
	}}) {
		got = append(got, err.Field)
	}
	want := []string{
		"spec.tenant.webhooks[1].endpoint.url",
		"spec.tenant.webhooks[1].namespaceSelector.matchExpressions[0].operator",
		"spec.tenant.webhooks[1].objectSelector.matchExpressions[0].operator",
		"spec.tenant.webhooks[2].endpoint.tenantService.path",
		"spec.tenant.webhooks[2].matchConditions[0].name",
		"spec.tenant.webhooks[2].matchConditions[0].expression",
		"spec.tenant.webhooks[2].matchConditions[1].expression",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

var optIn = &metav1.LabelSelector{MatchLabels: map[string]string{"policy": "on"}}

func TestWarnings(t *testing.T) {
	except := func(namespaces ...string) *metav1.LabelSelector {
		return &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
			{Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpNotIn, Values: namespaces},
		}}
	}
	const fail = admissionregistrationv1.Fail
	pods := []v1alpha1.WebhookResource{{APIVersion: "v1", Kind: "Pod"}}
	nodes := []v1alpha1.WebhookResource{{APIVersion: "v1", Kind: "Node"}}
	leases := []v1alpha1.WebhookResource{{APIVersion: "coordination.k8s.io/v1", Kind: "Lease"}}
	inHooks := func(resource v1alpha1.WebhookResource, spared ...string) v1alpha1.TenantWebhook {
		return v1alpha1.TenantWebhook{
			Resources: []v1alpha1.WebhookResource{resource}, FailurePolicy: fail, NamespaceSelector: except(append(spared, "kube-system")...),
			Endpoint: v1alpha1.WebhookEndpoint{TenantService: &v1alpha1.TenantService{Namespace: "hooks"}},
		}
	}
	leaseWarning, closedWarning := []string{WarningWebhookOnLeases}, []string{WarningWebhookFailsClosed}
	for name, test := range map[string]struct {
		hook v1alpha1.TenantWebhook
		want []string
	}{
		"fails open":              {v1alpha1.TenantWebhook{Resources: slices.Concat(pods, nodes)}, nil},
		"fails closed":            {v1alpha1.TenantWebhook{Resources: pods, FailurePolicy: fail}, closedWarning},
		"spares kube-system":      {v1alpha1.TenantWebhook{Resources: pods, FailurePolicy: fail, NamespaceSelector: except("kube-system")}, nil},
		"namespaces opt in":       {v1alpha1.TenantWebhook{Resources: pods, FailurePolicy: fail, NamespaceSelector: optIn}, nil},
		"objects opt in":          {v1alpha1.TenantWebhook{Resources: nodes, FailurePolicy: fail, ObjectSelector: optIn}, nil},
		"nodes have no namespace": {v1alpha1.TenantWebhook{Resources: nodes, FailurePolicy: fail, NamespaceSelector: optIn}, closedWarning},
		"its own pods":            {inHooks(pods[0]), closedWarning},
		"its own endpoints":       {inHooks(v1alpha1.WebhookResource{APIVersion: "discovery.k8s.io/v1", Kind: "EndpointSlice"}), closedWarning},
		"spares its own pods":     {inHooks(pods[0], "hooks"), nil},
		"exec into its own pods":  {inHooks(v1alpha1.WebhookResource{APIVersion: "v1", Kind: "Pod", Subresource: "exec"}), nil},
		"its own ConfigMaps":      {inHooks(v1alpha1.WebhookResource{APIVersion: "v1", Kind: "ConfigMap"}), nil},
		"leases":                  {v1alpha1.TenantWebhook{Resources: leases}, leaseWarning},
		"nodes' leases":           {v1alpha1.TenantWebhook{Resources: leases, NamespaceSelector: except("kube-system")}, leaseWarning},
		"others' leases":          {v1alpha1.TenantWebhook{Resources: leases, NamespaceSelector: except("kube-system", "kube-node-lease")}, nil},
	} {
		var got []string
		for _, warning := range Warnings(&v1alpha1.TenantSpec{Webhooks: []v1alpha1.TenantWebhook{test.hook}}) {
			got = append(got, warning.Reason)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

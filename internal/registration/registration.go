// Package registration turns webhooks into webhook configurations: those of spec.tenant, and the operator's own.
//
// Every field that an API server would default is filled in, so a configuration that is in order compares equal to what
// the server returns, and costs no write.
package registration

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
)

const (
	defaultPort           = 443
	defaultTimeoutSeconds = 10
)

// Webhook is an entry of either kind of configuration. A validating one has no reinvocation policy.
type Webhook = admissionregistrationv1.MutatingWebhook

// Configuration is a Mutating- or a ValidatingWebhookConfiguration. It serves for v1 and v1beta1, whose JSON is the same.
type Configuration struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Webhooks          []Webhook `json:"webhooks,omitempty"`
}

// Types are the two types of webhook, in the order that an API server calls them.
var Types = []v1alpha1.WebhookType{v1alpha1.WebhookMutating, v1alpha1.WebhookValidating}

// Kind returns the kind of configuration that holds a type of webhook.
func Kind(t v1alpha1.WebhookType) string { return string(t) + "WebhookConfiguration" }

// Resource returns the name of that kind in URLs and RBAC rules.
func Resource(t v1alpha1.WebhookType) string { return strings.ToLower(Kind(t)) + "s" }

// Build returns the entry for a webhook whose kinds have been resolved to rules. The namespace is the one that holds a
// controlPlaneService.
func Build(hook v1alpha1.TenantWebhook, namespace string, rules []admissionregistrationv1.Rule, caBundle []byte) Webhook {
	built := Webhook{
		Name:                    hook.Name,
		ClientConfig:            clientConfig(hook.Endpoint, namespace),
		FailurePolicy:           new(cmp.Or(hook.FailurePolicy, admissionregistrationv1.Ignore)),
		MatchPolicy:             new(admissionregistrationv1.Equivalent),
		NamespaceSelector:       cmp.Or(hook.NamespaceSelector, &metav1.LabelSelector{}),
		ObjectSelector:          cmp.Or(hook.ObjectSelector, &metav1.LabelSelector{}),
		SideEffects:             new(admissionregistrationv1.SideEffectClassNone),
		TimeoutSeconds:          new(ptr.Deref(hook.TimeoutSeconds, defaultTimeoutSeconds)),
		AdmissionReviewVersions: []string{"v1", "v1beta1"},
	}
	built.ClientConfig.CABundle = caBundle
	if hook.Type == v1alpha1.WebhookMutating {
		built.ReinvocationPolicy = new(admissionregistrationv1.NeverReinvocationPolicy)
	}

	operations := slices.Sorted(slices.Values(hook.Operations))
	if len(operations) == 0 {
		operations = []admissionregistrationv1.OperationType{admissionregistrationv1.Create, admissionregistrationv1.Update}
	}
	for _, rule := range rules {
		built.Rules = append(built.Rules, admissionregistrationv1.RuleWithOperations{Operations: operations, Rule: rule})
	}
	for _, condition := range hook.MatchConditions {
		built.MatchConditions = append(built.MatchConditions, admissionregistrationv1.MatchCondition(condition))
	}
	return built
}

func clientConfig(endpoint v1alpha1.WebhookEndpoint, namespace string) admissionregistrationv1.WebhookClientConfig {
	if service := endpoint.ControlPlaneService; service != nil {
		// The tenant's API server would look a reference up in its own cluster, but it resolves names where it runs.
		host := fmt.Sprintf("%s.%s.svc:%d", service.Name, namespace, ptr.Deref(service.Port, defaultPort))
		address := url.URL{Scheme: "https", Host: host, Path: service.Path}
		return admissionregistrationv1.WebhookClientConfig{URL: new(address.String())}
	}
	if service := endpoint.TenantService; service != nil {
		reference := &admissionregistrationv1.ServiceReference{
			Namespace: service.Namespace, Name: service.Name, Port: new(ptr.Deref(service.Port, defaultPort)),
		}
		if service.Path != "" {
			reference.Path = new(service.Path)
		}
		return admissionregistrationv1.WebhookClientConfig{Service: reference}
	}
	return admissionregistrationv1.WebhookClientConfig{URL: new(endpoint.URL)}
}

// Resolve returns the rule for a kind, given what discovery lists for its apiVersion. It reports false when the kind or
// its subresource is not there.
func Resolve(resource v1alpha1.WebhookResource, served []metav1.APIResource) (admissionregistrationv1.Rule, bool) {
	kind := schema.FromAPIVersionAndKind(resource.APIVersion, resource.Kind)
	for _, candidate := range served {
		// A subresource is listed with the kind of its body, which may be its parent's.
		if candidate.Kind != kind.Kind || strings.Contains(candidate.Name, "/") {
			continue
		}
		name := candidate.Name
		if resource.Subresource != "" {
			name += "/" + resource.Subresource
		}
		if slices.ContainsFunc(served, func(r metav1.APIResource) bool { return r.Name == name }) {
			return rule(kind.Group, kind.Version, name), true
		}
	}
	return admissionregistrationv1.Rule{}, false
}

func rule(group, version, resource string) admissionregistrationv1.Rule {
	return admissionregistrationv1.Rule{
		APIGroups: []string{group}, APIVersions: []string{version}, Resources: []string{resource},
		Scope: new(admissionregistrationv1.AllScopes),
	}
}

// Merge returns the entries that a configuration should have, given those it has. A wanted entry with no CA bundle keeps
// the one it has. One that is named in unchanged stays as it is, or stays absent.
func Merge(have, want []Webhook, unchanged sets.Set[string]) []Webhook {
	var merged []Webhook
	for _, hook := range want {
		old, found := find(have, hook.Name)
		switch {
		case unchanged.Has(hook.Name) && !found:
			continue
		case unchanged.Has(hook.Name):
			hook = old
		case len(hook.ClientConfig.CABundle) == 0:
			hook.ClientConfig.CABundle = old.ClientConfig.CABundle
		}
		merged = append(merged, hook)
	}
	return merged
}

// Droppable reports whether a webhook uses a field that some servers leave out without a word.
func Droppable(hook Webhook) bool { return len(Dropped([]Webhook{hook}, nil)) > 0 }

// Dropped returns, by webhook name, a field that was sent and that the server left out. A webhook without it would be
// shown more than was asked for.
func Dropped(sent, stored []Webhook) map[string]string {
	dropped := map[string]string{}
	for _, hook := range sent {
		got, _ := find(stored, hook.Name)
		switch {
		case len(got.MatchConditions) < len(hook.MatchConditions):
			dropped[hook.Name] = "matchConditions"
		case got.ObjectSelector == nil && hook.ObjectSelector.Size() > 0:
			dropped[hook.Name] = "objectSelector"
		}
	}
	return dropped
}

func find(hooks []Webhook, name string) (Webhook, bool) {
	if i := slices.IndexFunc(hooks, func(hook Webhook) bool { return hook.Name == name }); i >= 0 {
		return hooks[i], true
	}
	return Webhook{}, false
}

package static

import (
	"crypto/x509"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/util/webhook"

	"clusteradmission.dev/operator/internal/render/canonical"
)

const maxTimeoutSeconds = 30

func (c *checker) validatingWebhooks(path *field.Path, config *admissionv1.ValidatingWebhookConfiguration) {
	unique(c, path, config.Webhooks, func(h admissionv1.ValidatingWebhook) string { return h.Name })
	for i := range config.Webhooks {
		c.webhook(path.Index(i), &config.Webhooks[i])
	}
	config.Webhooks = canonical.Sorted(config.Webhooks)
}

// mutatingWebhooks keep their order, which is the order they are called in.
func (c *checker) mutatingWebhooks(path *field.Path, config *admissionv1.MutatingWebhookConfiguration) {
	unique(c, path, config.Webhooks, func(h admissionv1.MutatingWebhook) string { return h.Name })
	for i := range config.Webhooks {
		h := &config.Webhooks[i]
		shared := admissionv1.ValidatingWebhook{
			Name: h.Name, ClientConfig: h.ClientConfig, Rules: h.Rules, FailurePolicy: h.FailurePolicy, MatchPolicy: h.MatchPolicy,
			NamespaceSelector: h.NamespaceSelector, ObjectSelector: h.ObjectSelector, SideEffects: h.SideEffects,
			TimeoutSeconds: h.TimeoutSeconds, AdmissionReviewVersions: h.AdmissionReviewVersions, MatchConditions: h.MatchConditions,
		}
		c.webhook(path.Index(i), &shared)
		h.Rules, h.MatchConditions = shared.Rules, shared.MatchConditions
		c.reinvocationPolicy(path.Index(i), h.ReinvocationPolicy)
	}
}

func (c *checker) webhook(path *field.Path, h *admissionv1.ValidatingWebhook) {
	c.add(validation.IsFullyQualifiedName(path.Child("name"), h.Name)...)
	c.clientConfig(path.Child("clientConfig"), h.ClientConfig)
	c.failurePolicy(path, h.FailurePolicy)
	c.matchOptions(path, h.MatchPolicy, h.NamespaceSelector, h.ObjectSelector)
	c.matchConditions(path.Child("matchConditions"), &h.MatchConditions)
	c.reviewVersions(path.Child("admissionReviewVersions"), h.AdmissionReviewVersions)
	if h.SideEffects == nil {
		c.add(field.Required(path.Child("sideEffects"), "must be None or NoneOnDryRun"))
	}
	oneOf(c, path.Child("sideEffects"), h.SideEffects, admissionv1.SideEffectClassNone, admissionv1.SideEffectClassNoneOnDryRun)
	if timeout := h.TimeoutSeconds; timeout != nil && (*timeout < 1 || *timeout > maxTimeoutSeconds) {
		c.add(field.Invalid(path.Child("timeoutSeconds"), *timeout, validation.InclusiveRangeError(1, maxTimeoutSeconds)))
	}

	if len(h.Rules) == 0 {
		c.warn("SettingHasNoEffect", path.Child("rules"), "a webhook with no rules is never called; add one")
	}
	for i, rule := range h.Rules {
		c.rule(path.Child("rules").Index(i), rule, allOperations)
		if c.server.SkipsReviews {
			c.warnOfReviews(path.Child("rules").Index(i), rule.Rule, "no webhook is called for")
		}
		if sets.New(rule.APIGroups...).HasAny("*", "coordination.k8s.io") && sets.New(rule.Resources...).HasAny("*", "*/*", "leases", "leases/*") {
			c.warn("WebhookOnLeases", path.Child("rules").Index(i), "this rule matches leases, so leader election breaks whenever the webhook hangs, "+
				"even with failurePolicy Ignore; name the resources that it is for")
		}
	}
	h.Rules = canonical.Sorted(h.Rules)
}

func (c *checker) clientConfig(path *field.Path, config admissionv1.WebhookClientConfig) {
	switch {
	case config.Service != nil:
		c.add(field.Forbidden(path.Child("service"), "a static webhook cannot refer to a Service; give its url"))
	case config.URL == nil:
		c.add(field.Required(path.Child("url"), "must be the webhook's https address"))
	default:
		c.add(webhook.ValidateWebhookURL(path.Child("url"), *config.URL, true)...)
	}
	if len(config.CABundle) > 0 && !x509.NewCertPool().AppendCertsFromPEM(config.CABundle) {
		c.add(field.Invalid(path.Child("caBundle"), field.OmitValueType{}, "must be PEM certificates, in base64"))
	}
}

// reviewVersions keep their order, which is the order of preference.
func (c *checker) reviewVersions(path *field.Path, versions []string) {
	unique(c, path, versions, itself)
	for i, version := range versions {
		c.check(path.Index(i), version, validation.IsDNS1035Label(version))
	}
	if !sets.New(versions...).HasAny("v1", "v1beta1") {
		c.add(field.Required(path, "must include v1 or v1beta1"))
	}
}

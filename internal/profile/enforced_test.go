package profile

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
)

// An attempt is what a weaker layer writes, against what a profile enforces. Unless it is refused, or is harmless and comes
// to kept, the merged settings must be the enforced ones.
type attempt struct{ enforced, weaker, refused, kept string }

const (
	backend  = "imagePolicyWebhook: {kubeconfigSecretRef: {name: scanner}}"
	pinned   = "podNodeSelector: {clusterDefault: {env: prod}}"
	project  = "projectNodeSelector: {default: {env: prod}}"
	baseline = "podSecurity: {defaults: {enforce: baseline}}"
	ownRule  = "policies: [{name: r, resources: [{resource: pods}], expression: 'false'}]"
	hooked   = "tenant: {webhooks: [{type: Validating, name: a.b.c, endpoint: {url: 'https://a.example'}}]}"
	binding  = "staticManifests: [{kind: ValidatingAdmissionPolicyBinding, metadata: {name: b}, spec: {policyName: p}}]"
	optOut   = "tenant: {namespaceNodeSelectors: [{namespace: x}]}"
)

func replacing(enforced, old, other string) attempt {
	return attempt{enforced: enforced, weaker: strings.Replace(enforced, old, other, 1)}
}

func disabling(plugin, enforced string) attempt {
	return attempt{enforced: enforced, weaker: "disablePlugins: [" + plugin + "]"}
}

func lowering(mode string) []attempt {
	return []attempt{replacing("podSecurity: {defaults: {"+mode+": baseline}}", "baseline", "privileged")}
}

func backdating(mode string) []attempt {
	return []attempt{{
		enforced: "podSecurity: {defaults: {" + mode + ": baseline}}", weaker: "podSecurity: {defaults: {" + mode + "Version: v1.0}}",
		kept: "podSecurity: {defaults: {" + mode + ": baseline, " + mode + "Version: latest}}",
	}}
}

func exempting(kind string) []attempt {
	return []attempt{{enforced: baseline, weaker: "podSecurity: {exemptions: {" + kind + ": [x]}}", refused: "does not list this exemption"}}
}

func tuning(setting string) attempt {
	return attempt{enforced: backend, weaker: "imagePolicyWebhook: {" + setting + "}", kept: "imagePolicyWebhook: {kubeconfigSecretRef: {name: scanner}, " + setting + "}"}
}

// attempts has, for each field of the settings, the ways in which it could undo something that is enforced.
var attempts = map[string][]attempt{
	"enablePlugins": {{enforced: "disablePlugins: [AlwaysAdmit]", weaker: "enablePlugins: [AlwaysAdmit]"}},
	"disablePlugins": {
		disabling("NodeRestriction", "enablePlugins: [NodeRestriction]"), disabling("PodSecurity", baseline), disabling("ImagePolicyWebhook", backend),
		disabling("PodNodeSelector", pinned), disabling("PodNodeSelector", optOut), disabling("ValidatingAdmissionWebhook", hooked),
		disabling("ValidatingAdmissionPolicy", ownRule), disabling("ValidatingAdmissionPolicy", binding), disabling("Vendor", "customPlugins: [{name: Vendor}]"),
		{enforced: project, weaker: "disablePlugins: [MutatingAdmissionPolicy]", refused: "MutatingAdmissionPolicy"},
	},
	"podNodeSelector.clusterDefault": {replacing(pinned, "env: prod", "")},
	"podNodeSelector.allowed": {
		replacing("podNodeSelector: {allowed: [{namespace: x, nodeSelector: {env: prod}}]}", "env: prod", ""),
		replacing("podNodeSelector: {allowed: [{namespace: x, nodeSelector: {env: prod}}]}", "namespace: x", "namespace: z"),
	},
	"podSecurity.defaults.enforce":          lowering("enforce"),
	"podSecurity.defaults.audit":            lowering("audit"),
	"podSecurity.defaults.warn":             lowering("warn"),
	"podSecurity.defaults.enforceVersion":   backdating("enforce"),
	"podSecurity.defaults.auditVersion":     backdating("audit"),
	"podSecurity.defaults.warnVersion":      backdating("warn"),
	"podSecurity.exemptions.namespaces":     exempting("namespaces"),
	"podSecurity.exemptions.usernames":      exempting("usernames"),
	"podSecurity.exemptions.runtimeClasses": exempting("runtimeClasses"),
	"eventRateLimit.limits":                 {replacing("eventRateLimit: {limits: [{type: Server, qps: 1, burst: 1}]}", "qps: 1", "qps: 9999")},
	"podTolerationRestriction.default": {
		replacing("podTolerationRestriction: {default: [{key: a}]}", "{key: a}", ""),
		{enforced: "podTolerationRestriction: {allowed: [{key: a}]}", weaker: "podTolerationRestriction: {default: [{operator: Exists}]}", refused: "does not cover it"},
	},
	"podTolerationRestriction.allowed":            {replacing("podTolerationRestriction: {allowed: [{key: a}]}", "{key: a}", "")},
	"resourceQuota.limitedResources":              {replacing("resourceQuota: {limitedResources: [{resource: pods}]}", "{resource: pods}", "")},
	"imagePolicyWebhook.kubeconfigSecretRef":      {replacing(backend, "scanner", "lenient"), replacing(backend, "scanner", "scanner, key: lenient")},
	"imagePolicyWebhook.defaultAllow":             {{enforced: backend, weaker: "imagePolicyWebhook: {defaultAllow: true}"}, tuning("defaultAllow: false")},
	"imagePolicyWebhook.allowTTLSeconds":          {{enforced: backend, weaker: "imagePolicyWebhook: {allowTTLSeconds: 301}"}, tuning("allowTTLSeconds: 300")},
	"imagePolicyWebhook.denyTTLSeconds":           {tuning("denyTTLSeconds: -1")},
	"imagePolicyWebhook.retryBackoffMilliseconds": {tuning("retryBackoffMilliseconds: -1")},
	"webhookCredentials.mutating":                 {replacing("webhookCredentials: {mutating: {kubeconfigSecretRef: {name: ours}}}", "ours", "other")},
	"webhookCredentials.validating":               {replacing("webhookCredentials: {validating: {kubeconfigSecretRef: {name: ours}}}", "ours", "other")},
	"policies":                                    {replacing(ownRule, "'false'", "'true'"), replacing(ownRule, "name: r", "name: r, exemptNamespaces: [x]")},
	"staticManifests": {
		replacing(binding, "policyName: p", "policyName: other"), replacing(binding, "name: b", "name: b.static.k8s.io"),
		{enforced: ownRule, refused: "of the same name", weaker: "staticManifests: [{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, " +
			"metadata: {name: r.policies.clusteradmission.dev}, spec: {policyName: r.policies.clusteradmission.dev, validationActions: [Audit]}}]"},
	},
	"customPlugins": {
		replacing("customPlugins: [{name: Vendor}]", "Vendor", "Vendor, configuration: {lenient: true}"),
		{enforced: baseline, weaker: "customPlugins: [{name: PodSecurity, configuration: {}}]", refused: "is an upstream plugin"},
	},
	"projectNodeSelector.default":       {replacing(project, "env: prod", "")},
	"projectNodeSelector.failurePolicy": {replacing("projectNodeSelector: {failurePolicy: Fail}", "Fail}", "Ignore}")},
	"tenant.kubeconfigSecretRef":        {replacing("tenant: {kubeconfigSecretRef: {name: ours}}", "ours", "elsewhere")},
	"tenant.namespaceNodeSelectors": {
		{enforced: pinned, weaker: optOut, refused: "would escape it"}, {enforced: project, weaker: optOut, refused: "would escape it"},
		{enforced: "tenant: {namespaceNodeSelectors: [{namespace: x, nodeSelector: {env: prod}}]}", weaker: optOut},
		{enforced: pinned, weaker: "tenant: {namespaceNodeSelectors: [{namespace: kube-system}]}", kept: pinned + ", tenant: {namespaceNodeSelectors: [{namespace: kube-system}]}"},
	},
	"tenant.webhooks": {replacing(hooked, "a.example", "lenient.example")},
}

// fieldsOf names the fields of the settings. A list is one, since its entries are taken whole, and so is a reference.
func fieldsOf(section reflect.Type, prefix string) (names []string) {
	whole := []reflect.Type{reflect.TypeFor[v1alpha1.SecretKeyRef](), reflect.TypeFor[v1alpha1.WebhookCredential]()}
	for declared := range section.Fields() {
		name, _, _ := strings.Cut(declared.Tag.Get("json"), ",")
		of := declared.Type
		if of.Kind() == reflect.Pointer {
			of = of.Elem()
		}
		if of.Kind() == reflect.Struct && !slices.Contains(whole, of) {
			names = append(names, fieldsOf(of, prefix+name+".")...)
		} else {
			names = append(names, prefix+name)
		}
	}
	return names
}

func TestNoFieldUndoesWhatIsEnforced(t *testing.T) {
	fields := fieldsOf(reflect.TypeFor[v1alpha1.Settings](), "")
	if len(fields) != len(attempts) {
		t.Errorf("the settings have %d fields, and there are attempts for %d", len(fields), len(attempts))
	}
	for _, name := range fields {
		if len(attempts[name]) == 0 {
			t.Errorf("decide whether %s lets a tenant undo an enforced setting, and add that to attempts", name)
		}
		for _, a := range attempts[name] {
			enforcer := "priority: 1, enforced: {" + a.enforced + "}"
			t.Run(name+" of the tenant", func(t *testing.T) { a.check(t, a.weaker, enforcer) })
			t.Run(name+" as a default", func(t *testing.T) { a.check(t, "", enforcer, "priority: 2, defaults: {"+a.weaker+"}") })
			t.Run(name+" of a weaker profile", func(t *testing.T) { a.check(t, "", enforcer, "enforced: {"+a.weaker+"}") })
		}
	}
}

func (a attempt) check(t *testing.T, tenant string, profiles ...string) {
	have, _, errs := merge(t, tenant, nil, profiles...)
	if a.refused != "" {
		_, unfit := render.Render(render.Input{Settings: have, HasTenant: true, Server: render.Server{Release: release.Newest()}, Dir: "/admission"})
		for _, err := range unfit {
			errs += "\n" + err.Error()
		}
		if !strings.Contains(errs, a.refused) {
			t.Errorf("%s under %s: want a refusal with %q, have %s", a.weaker, a.enforced, a.refused, errs)
		}
		return
	}
	want := a.enforced
	if a.kept != "" {
		want = a.kept
	}
	if diff := cmp.Diff(parse[v1alpha1.Settings](t, want), have, cmpopts.EquateEmpty()); diff != "" || errs != "<nil>" {
		t.Errorf("%s under %s: errors %s, -want +have:\n%s", a.weaker, a.enforced, errs, diff)
	}
}

func TestAProfileOrItsPeerMayLeaveRoom(t *testing.T) {
	const open = "imagePolicyWebhook: {defaultAllow: true}"
	const opened = "imagePolicyWebhook: {kubeconfigSecretRef: {name: scanner}, defaultAllow: true}"
	const system = "tenant: {namespaceNodeSelectors: [{namespace: kube-system}]}"
	const allowed = "allowed: [{namespace: kube-system, nodeSelector: {os: linux}}]"
	attempt{kept: opened}.check(t, open, "enforced: {"+backend+"}, defaults: {imagePolicyWebhook: {defaultAllow: false}}")
	attempt{kept: opened}.check(t, open, "defaults: {"+backend+"}")
	attempt{kept: opened}.check(t, "", "enforced: {"+backend+"}", "enforced: {"+open+"}")
	attempt{kept: pinned + ", " + optOut}.check(t, "", "enforced: {"+pinned+"}", "enforced: {"+optOut+"}")
	attempt{kept: "podNodeSelector: {clusterDefault: {env: prod}, " + allowed + "}, " + system}.check(t, "podNodeSelector: {"+allowed+"}, "+system, "enforced: {"+pinned+"}")
}

func TestTheTenantIsToldWhatHasNoEffect(t *testing.T) {
	_, warned, _ := merge(t, "disablePlugins: [ValidatingAdmissionWebhook], imagePolicyWebhook: {defaultAllow: true, allowTTLSeconds: 1800}", nil, "enforced: {"+backend+", "+hooked+"}")
	if want := "spec.disablePlugins[0] spec.imagePolicyWebhook.allowTTLSeconds spec.imagePolicyWebhook.defaultAllow"; warned != want {
		t.Errorf("warned of %q, want %q", warned, want)
	}
}

func TestEnforcedWebhooksNeedTheirPluginFromTheOwner(t *testing.T) {
	for tenant, want := range map[string]string{"": "would never be called", "enablePlugins: [ValidatingAdmissionWebhook]": "<nil>"} {
		if _, _, errs := merge(t, tenant, []string{"ValidatingAdmissionWebhook"}, "enforced: {"+hooked+"}"); !strings.Contains(errs, want) {
			t.Errorf("with %q: want %q, have %s", tenant, want, errs)
		}
	}
}

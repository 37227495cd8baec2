package render_test

import (
	"testing"

	"clusteradmission.dev/operator/internal/render"
)

type list = []string

func gate(name string, on bool) render.Server { return render.Server{Gates: map[string]bool{name: on}} }

func TestPluginNames(t *testing.T) {
	run(t, []example{
		{name: "misspelt", spec: "enablePlugins: [AlwaysPullImage]", refused: list{`spec.enablePlugins[0]: did you mean "AlwaysPullImages"`}},
		{name: "lower case", spec: "disablePlugins: [limitranger]", refused: list{`spec.disablePlugins[0]: did you mean "LimitRanger"`}},
		{name: "unknown", spec: "enablePlugins: [vendor/Thing]", refused: list{"spec.enablePlugins[0]: customPlugins"}},
		{name: "a list in one entry", spec: `enablePlugins: ["Priority,LimitRanger"]`, refused: list{"spec.enablePlugins[0]: an entry of its own"}},
		{name: "removed", spec: "enablePlugins: [PodSecurityPolicy]", refused: list{"spec.enablePlugins[0]: removed in 1.25"}},
		{name: "not yet added", release: "1.20", spec: "enablePlugins: [DenyServiceExternalIPs]", refused: list{"spec.enablePlugins[0]: added in 1.21"}},
		{name: "disabling a removed one", spec: "disablePlugins: [PodPreset]", warned: list{"PluginNotInRelease spec.disablePlugins[0]: removed in 1.20"}},
		{name: "in both lists", spec: "enablePlugins: [Priority], disablePlugins: [Priority]", refused: list{"spec.disablePlugins[0]: spec.enablePlugins[0] enables"}},
		{name: "configured and disabled", spec: "podNodeSelector: {}, disablePlugins: [PodNodeSelector]", refused: list{"spec.disablePlugins[0]: spec.podNodeSelector enables"}},
		{name: "AlwaysDeny", spec: "enablePlugins: [AlwaysDeny]", refused: list{"spec.enablePlugins[0]: never becomes ready"}},
		{name: "needs settings", spec: "enablePlugins: [ImagePolicyWebhook, EventRateLimit]", refused: list{
			"spec.enablePlugins[1]: spec.eventRateLimit", "spec.enablePlugins[0]: spec.imagePolicyWebhook",
		}},
		{name: "important", spec: "disablePlugins: [ServiceAccount, ValidatingAdmissionWebhook]", warned: list{
			"ImportantPluginDisabled spec.disablePlugins[0]: token", "ImportantPluginDisabled spec.disablePlugins[1]: no validating webhook",
		}},
		{name: "locks older pods", release: "1.20", spec: "enablePlugins: [AlwaysPullImages]", warned: list{"BlocksPodUpdates spec.enablePlugins[0]: finalizers"}},
		{name: "spares older pods", release: "1.21", spec: "enablePlugins: [AlwaysPullImages]"},
		{name: "about to be removed", release: "1.24", spec: "enablePlugins: [PodSecurityPolicy]", warned: list{
			"PluginRemovedInNextRelease spec.enablePlugins[0]: removed in 1.25", "RefusesEveryPod spec.enablePlugins[0]: no policy",
		}},
		{name: "newer than the table", release: "1.99", spec: "enablePlugins: [PodResizeValidator]", warned: list{"UnknownRelease : 1.99"}},
		{name: "older than the table", release: "1.14", spec: "enablePlugins: [DenyEscalatingExec]", warned: list{"UnknownRelease : against 1.16"}},
	})
}

func TestOwnersFlags(t *testing.T) {
	enable := func(names ...string) render.Server { return render.Server{Enable: names} }
	disable := func(names ...string) render.Server { return render.Server{Disable: names} }
	both := render.Server{Enable: list{"Priority"}, Disable: list{"Priority"}}
	run(t, []example{
		{name: "removed", owner: enable("PodSecurityPolicy"), refused: list{"spec.controlPlane: --enable-admission-plugins names a plugin that was removed in 1.25"}},
		{name: "removed, and we disable it", owner: enable("PodSecurityPolicy"), spec: "disablePlugins: [PodSecurityPolicy]", warned: list{"PluginNotInRelease spec.disablePlugins[0]: left out of the flag; keep it here"}},
		{name: "disables a removed one", owner: disable("PodSecurityPolicy"), warned: list{"PluginNotInRelease spec.controlPlane: --disable-admission-plugins"}},
		{name: "about to be removed", release: "1.30", owner: enable("PersistentVolumeLabel"), warned: list{"PluginRemovedInNextRelease spec.controlPlane: 1.31"}},
		{name: "misspelt", owner: disable("Priorty"), refused: list{`spec.controlPlane: did you mean "Priority"`}},
		{name: "a vendor's", owner: enable("vendor/Thing"), refused: list{"spec.controlPlane: customPlugins"}},
		{name: "a vendor's, vouched for", owner: enable("vendor/Thing"), spec: "customPlugins: [{name: vendor/Thing}]"},
		{name: "a vendor's, disabled", owner: disable("vendor/Thing"), warned: list{"UnknownPlugin spec.controlPlane: only if its binary"}},
		{name: "perhaps a new release's", release: "1.99", owner: enable("FutureThing"), warned: list{"UnknownRelease : 1.99", "UnknownPlugin spec.controlPlane: FutureThing"}},
		{name: "stray comma and space", owner: enable("", " Priority"), refused: list{"spec.controlPlane: stray", "spec.controlPlane: stray"}},
		{name: "in both flags", owner: both, refused: list{"spec.controlPlane: both name"}},
		{name: "in both flags, settled", owner: both, spec: "enablePlugins: [Priority]"},
		{name: "needs settings", owner: enable("EventRateLimit"), refused: list{"spec.controlPlane: --enable-admission-plugins names EventRateLimit, which cannot start"}},
		{name: "needs settings, given", owner: enable("EventRateLimit"), spec: "eventRateLimit: {limits: [{type: User, qps: 1, burst: 1}]}"},
		{name: "needs settings, disabled", owner: enable("EventRateLimit"), spec: "disablePlugins: [EventRateLimit]"},
		{name: "AlwaysDeny", owner: enable("AlwaysDeny"), refused: list{"spec.controlPlane: AlwaysDeny"}},
		{name: "gated off", release: "1.22", owner: enable("PodSecurity"), warned: list{"PluginHasNoEffect spec.controlPlane: PodSecurity=true"}},
		{name: "a retired gate", owner: gate("PodSecurity", true), refused: list{"spec.controlPlane: removed in 1.28"}},
		{name: "a bad emulated version", owner: render.Server{EmulatedVersion: "old"}, refused: list{"spec.controlPlane: --emulated-version"}},
		{name: "a name with a comma in it", owner: disable("a,b"), refused: list{"spec.controlPlane: stray"}},
		{name: "a gate that is yet to come", release: "1.21", owner: gate("PodSecurity", true), refused: list{"spec.controlPlane: added in 1.22"}},
		{name: "a locked gate", release: "1.25", owner: gate("PodSecurity", false), refused: list{"spec.controlPlane: locked"}},
		{name: "a component, too early", release: "1.30", owner: render.Server{NewerGateSyntax: true}, refused: list{"spec.controlPlane: kube:"}},
		{name: "a stray argument", owner: render.Server{StrayArgument: "Priority"}, refused: list{"spec.controlPlane: neither a flag nor a value"}},
		{name: "a stray argument, ignored", release: "1.17", owner: render.Server{StrayArgument: "Priority"}},
		{
			name: "underscores, too early", release: "1.22", owner: render.Server{Underscored: list{"feature-gates", "enable-admission-plugins"}},
			refused: list{"spec.controlPlane: --feature-gates with underscores"}, warned: list{"FlagNotInRelease spec.controlPlane: --enable-admission-plugins"},
		},
		{name: "underscores", release: "1.23", owner: render.Server{Underscored: list{"feature-gates"}}},
		{name: "emulating too far back", owner: render.Server{EmulatedVersion: "1.30"}, refused: list{"spec.controlPlane: cannot emulate"}},
		{name: "compatibility, too early", owner: render.Server{MinCompatibilityVersion: "1.33"}, refused: list{"spec.controlPlane: added in 1.35"}},
		{name: "compatibility, hidden", release: "1.37", owner: render.Server{MinCompatibilityVersion: "$(V)"}},
		{
			name: "compatibility with more than is emulated", release: "1.37", owner: render.Server{EmulatedVersion: "1.35", MinCompatibilityVersion: "1.36"},
			refused: list{"spec.controlPlane: set it to 1.35"},
		},
	})
}

func TestSettingsReplaced(t *testing.T) {
	owner := render.Server{ReplacesConfig: true, Enable: list{"PodNodeSelector", "NodeRestriction"}, Disable: list{"MutatingAdmissionWebhook"}}
	vendors := render.Server{ReplacesConfig: true, Enable: list{"FutureThing"}}
	const empty = "resourceQuota: {}, podSecurity: {}, podNodeSelector: {}, webhookCredentials: {}, staticManifests: []"
	run(t, []example{
		{name: "unset", release: "1.37", owner: owner, spec: "resourceQuota: {}", warned: list{
			"SettingsReplaced spec.staticManifests: set staticManifests: []", "SettingsReplaced spec.podNodeSelector: set podNodeSelector: {}",
			"SettingsReplaced spec.podSecurity: set podSecurity: {}", "SettingsReplaced spec.staticManifests: ValidatingAdmissionPolicy",
			"SettingsReplaced spec.webhookCredentials.validating: set webhookCredentials: {}",
		}},
		{name: "empty", release: "1.37", owner: owner, spec: empty},
		{name: "a plugin that we do not know", release: "1.99", owner: vendors, spec: empty, warned: list{
			"UnknownRelease : 1.99", "UnknownPlugin spec.controlPlane: FutureThing", "SettingsReplaced spec.customPlugins: with no configuration",
		}},
		{name: "a custom plugin", owner: vendors, spec: empty + ", customPlugins: [{name: FutureThing}]"},
	})
}

func TestRuntimeConfig(t *testing.T) {
	type set = map[string]bool
	const group = "admissionregistration.k8s.io/"
	serving := func(config set) render.Server { return render.Server{RuntimeConfig: config} }
	mutating := func(config set) render.Server {
		return render.Server{RuntimeConfig: config, Gates: set{"MutatingAdmissionPolicy": true}}
	}
	needsBeta := list{"spec.controlPlane: --runtime-config=" + group + "v1beta1=true; set that, or add it to spec.disablePlugins"}
	noBindings := serving(set{group + "v1/validatingadmissionpolicybindings": false})
	run(t, []example{
		{name: "a file's group", owner: serving(set{"apiserver.config.k8s.io/v1": true}), refused: list{"spec.controlPlane: apiserver.config.k8s.io/v1"}},
		{name: "a removed group", release: "1.20", owner: serving(set{"settings.k8s.io/v1alpha1": true}), refused: list{"spec.controlPlane: 1.20 does not have"}},
		{name: "a vendor's group", owner: serving(set{"vendor.example/v1": true})},
		{name: "a gate without its API", owner: mutating(nil), refused: needsBeta},
		{name: "the API of another release", owner: mutating(set{group + "v1alpha1": true}), refused: needsBeta},
		{name: "the narrower key wins", owner: mutating(set{"api/all": true, "api/beta": false}), refused: needsBeta},
		{name: "the version", owner: mutating(set{group + "v1beta1": true, "api/beta": false})},
		{name: "every API", owner: mutating(set{"api/all": true})},
		{name: "both resources", owner: mutating(set{group + "v1beta1/mutatingadmissionpolicies": true, group + "v1beta1/mutatingadmissionpolicybindings": true})},
		{name: "perhaps in a variable", owner: render.Server{PartialRuntimeConfig: true, Gates: set{"MutatingAdmissionPolicy": true}}},
		{name: "a resource is off", owner: noBindings, refused: list{"spec.controlPlane: ValidatingAdmissionPolicy is on by default, and waits"}},
		{name: "and so is its plugin", owner: noBindings, spec: "disablePlugins: [ValidatingAdmissionPolicy]"},
		{name: "PodPreset", release: "1.17", spec: "enablePlugins: [PodPreset]", warned: list{"PluginHasNoEffect spec.enablePlugins[0]: settings.k8s.io/v1alpha1=true"}},
		{name: "PodPreset with its API", release: "1.17", spec: "enablePlugins: [PodPreset]", owner: serving(set{"api/alpha": true})},
	})
}

func TestSettingsWithoutEffect(t *testing.T) {
	const topology = "enablePlugins: [PodTopologyLabels]"
	const scope = "resourceQuota: {limitedResources: [{resource: persistentvolumeclaims, matchScopes: [{scopeName: VolumeAttributesClass, operator: Exists}]}]}"
	const reviews = "{operations: [CREATE], apiGroups: [authentication.k8s.io], apiVersions: [v1], resources: [tokenreviews]}"
	webhook := func(fields string) string {
		return `staticManifests: [{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a}, webhooks: [
			{name: a.b.example, clientConfig: {url: "https://a.example"}, sideEffects: None, admissionReviewVersions: [v1], ` + fields + "}]}]"
	}
	using := func(expression string) string {
		return webhook(`rules: [{operations: [CREATE], apiGroups: [admissionregistration.k8s.io], apiVersions: [v1], resources: ["*"]}],
			matchConditions: [{name: a, expression: "` + expression + `"}]`)
	}
	const policy = `staticManifests: [{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: a},
		spec: {matchConstraints: {resourceRules: [` + reviews + `]}, validations: [{expression: "true"}]}}]`
	skipsNothing := gate("ExcludeAdmissionWebhookVirtualResources", false)
	uncompiled := list{"spec.staticManifests[0].webhooks[0].matchConditions[0].expression: undeclared reference"}
	run(t, []example{
		{name: "a plugin's gate is off", spec: topology, warned: list{"PluginHasNoEffect spec.enablePlugins[0]: PodTopologyLabelsAdmission=true"}},
		{name: "a plugin's gate is on", spec: topology, owner: gate("PodTopologyLabelsAdmission", true)},
		{name: "a plugin's gate is on by default", release: "1.35", spec: topology},
		{name: "the owner's plugin", owner: render.Server{Enable: list{"ClusterTrustBundleAttest"}}, warned: list{"PluginHasNoEffect spec.controlPlane: ClusterTrustBundle=true"}},
		{name: "a scope's gate is off", release: "1.33", spec: scope, warned: list{"SettingHasNoEffect spec.resourceQuota.limitedResources: VolumeAttributesClass=true"}},
		{name: "a scope's gate is on", spec: scope},
		{name: "a webhook on reviews", release: "1.37", spec: webhook("rules: [" + reviews + "]"), warned: list{"SettingHasNoEffect spec.staticManifests[0].webhooks[0].rules[0]: tokenreviews"}},
		{name: "a webhook on reviews, called", release: "1.37", spec: webhook("rules: [" + reviews + "]"), owner: skipsNothing},
		{name: "a policy on reviews", release: "1.37", spec: policy, owner: skipsNothing, warned: list{
			"SettingHasNoEffect spec.staticManifests[0].spec.matchConstraints.resourceRules[0]: no policy applies", "SettingHasNoEffect spec.staticManifests[0]: binding",
		}},
		{name: "the newest library", release: "1.37", spec: using("[1].includes(1)"), refused: uncompiled},
		{name: "the newest library, allowed", release: "1.37", spec: using("[1].includes(1)"), owner: render.Server{MinCompatibilityVersion: "1.37"}},
		{
			name: "an older library, withheld", release: "1.36", spec: using("[1].distinct() == []"), refused: uncompiled,
			owner: render.Server{MinCompatibilityVersion: "1.33", Gates: map[string]bool{"ManifestBasedAdmissionControlConfig": true}},
		},
	})
}

func TestDefaultTolerationsFollowTheOwnersFlags(t *testing.T) {
	allowing := func(seconds string) string {
		return "podTolerationRestriction: {allowed: [{operator: Exists, effect: NoSchedule}, {operator: Exists, effect: NoExecute, tolerationSeconds: " + seconds + "}]}"
	}
	const warning = "ServerTolerationsNotAllowed spec.podTolerationRestriction.allowed: "
	run(t, []example{
		{name: "shorter", spec: allowing("60"), owner: render.Server{NotReadySeconds: "60", UnreachableSeconds: "30"}},
		{name: "longer", spec: allowing("300"), owner: render.Server{UnreachableSeconds: "600"}, warned: list{warning + "for node.kubernetes.io/unreachable (600 seconds), so"}},
		{name: "hidden", spec: allowing("60"), owner: render.Server{NotReadySeconds: "$(S)", UnreachableSeconds: "60"}, warned: list{warning + "not-ready (300 seconds), so"}},
		{name: "not added", spec: allowing("60"), owner: render.Server{Disable: list{"DefaultTolerationSeconds"}}},
	})
}

func TestGates(t *testing.T) {
	const security, static = "podSecurity: {}", "staticManifests: [{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a}}]"
	const staticGate = "ManifestBasedAdmissionControlConfig"
	run(t, []example{
		{name: "PodSecurity before it existed", release: "1.21", spec: security, refused: list{"spec.podSecurity: added in 1.22"}},
		{name: "PodSecurity without its gate", release: "1.22", spec: security, refused: list{"spec.podSecurity: --feature-gates=PodSecurity=true"}},
		{name: "PodSecurity with its gate", release: "1.22", spec: security, owner: gate("PodSecurity", true)},
		{name: "PodSecurity with AllAlpha", release: "1.22", spec: security, owner: gate("AllAlpha", true)},
		{name: "PodSecurity with AllBeta off", release: "1.24", spec: security, owner: gate("AllBeta", false), refused: list{"spec.podSecurity: PodSecurity=true"}},
		{name: "SecurityContextDeny without its gate", release: "1.28", spec: "enablePlugins: [SecurityContextDeny]", refused: list{"spec.enablePlugins[0]: SecurityContextDeny=true"}},
		{name: "SecurityContextDeny with its gate", release: "1.28", spec: "enablePlugins: [SecurityContextDeny]", owner: gate("SecurityContextDeny", true)},
		{name: "a policy plugin without its gate", spec: "enablePlugins: [MutatingAdmissionPolicy]", refused: list{"spec.enablePlugins[0]: MutatingAdmissionPolicy=true"}},
		{name: "static manifests that would be ignored", release: "1.35", spec: static, refused: list{"spec.staticManifests: 1.36 or later"}},
		{name: "static manifests without their gate", release: "1.36", spec: static, refused: list{"spec.staticManifests: " + staticGate + "=true"}},
		{name: "static manifests with their gate", release: "1.36", spec: static, owner: gate(staticGate, true)},
		{name: "static manifests with their gate off", release: "1.37", spec: static, owner: gate(staticGate, false), refused: list{"spec.staticManifests: " + staticGate}},
		{name: "static manifests, emulating 1.36", release: "1.37", spec: static, owner: render.Server{EmulatedVersion: "1.36"}, refused: list{"spec.staticManifests: " + staticGate}},
		{name: "static manifests, emulating 1.35", release: "1.37", spec: static, owner: render.Server{EmulatedVersion: "1.35"}, refused: list{"spec.staticManifests: --emulated-version=1.35"}},
	})
}

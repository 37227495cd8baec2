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
		{name: "about to be removed", release: "1.24", spec: "enablePlugins: [PodSecurityPolicy]", warned: list{
			"PluginRemovedInNextRelease spec.enablePlugins[0]: removed in 1.25", "RefusesEveryPod spec.enablePlugins[0]: no policy",
		}},
		{name: "newer than the table", release: "1.99", spec: "enablePlugins: [PodResizeValidator]", warned: list{"UnknownRelease : 1.99"}},
		{name: "older than the table", release: "1.14", spec: "enablePlugins: [PodPreset]", warned: list{"UnknownRelease : against 1.16"}},
	})
}

func TestOwnersFlags(t *testing.T) {
	enable := func(names ...string) render.Server { return render.Server{Enable: names} }
	disable := func(names ...string) render.Server { return render.Server{Disable: names} }
	both := render.Server{Enable: list{"Priority"}, Disable: list{"Priority"}}
	run(t, []example{
		{name: "removed", owner: enable("PodSecurityPolicy"), refused: list{"spec.controlPlane: --enable-admission-plugins names a plugin that was removed in 1.25"}},
		{name: "removed, and we disable it", owner: enable("PodSecurityPolicy"), spec: "disablePlugins: [PodSecurityPolicy]", warned: list{"PluginNotInRelease spec.disablePlugins[0]: left out"}},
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
		{
			name: "replacing the owner's file", spec: "resourceQuota: {}, customPlugins: [{name: vendor/Thing}]",
			owner: render.Server{ReplacesConfig: true, Enable: list{"PodNodeSelector", "NodeRestriction"}, Disable: list{"MutatingAdmissionWebhook"}},
			warned: list{
				"SettingsReplaced spec.podNodeSelector: PodNodeSelector", "SettingsReplaced spec.podSecurity: PodSecurity",
				"SettingsReplaced spec.webhookCredentials.validating: ValidatingAdmissionWebhook", "SettingsReplaced spec.customPlugins: vendor/Thing",
			},
		},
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

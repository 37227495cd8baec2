//go:build conformance

package conformance

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
)

// A setting must have its effect on a real server exactly when it is accepted with no warning.

// TestEffectsWithEveryGateOn also enables every plugin that needs no settings.
func TestEffectsWithEveryGateOn(t *testing.T) {
	eachRelease(t, "effects, gates on", func(t *testing.T, rel release.Release) {
		owner := withGates(rel, true)
		owner.NotReadySeconds, owner.UnreachableSeconds = "60", "0x258"
		settings := parse[v1alpha1.Settings](t, `podTolerationRestriction: {allowed: [
			{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 60},
			{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 600},
			{key: node.kubernetes.io/memory-pressure, operator: Exists}]}`)
		if !rel.Before(release.MinCompatibilityFrom()) {
			owner.MinCompatibilityVersion = rel.String()
			settings.StaticManifests = parse[v1alpha1.Settings](t, staticProbe).StaticManifests
		}
		settings.EnablePlugins = slices.DeleteFunc(rel.Plugins(), func(name string) bool { return !isClean(owner, enabling(name)) })
		if !isClean(owner, settings) {
			t.Fatalf("these settings draw a warning: %+v", settings)
		}
		s := compareEffects(t, owner, settings)
		s.admits(t, harmlessPod("default"))
		if settings.StaticManifests != nil {
			must(t, s.backend.wasCalled("/static", ""))
		}
	})
}

// staticProbe is called for admission's own kinds, as no registered webhook is, and needs the newest CEL libraries.
const staticProbe = `staticManifests:
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: probe}
  webhooks:
  - name: static.hooks.example
    clientConfig: {url: "https://hooks.example/static"}
    rules: [{operations: [CREATE], apiGroups: [admissionregistration.k8s.io], apiVersions: [v1], resources: [validatingwebhookconfigurations]}]
    matchConditions: [{name: newest, expression: "[1].includes(1)"}]
    sideEffects: None
    admissionReviewVersions: [v1]
`

func TestEffectsWithEveryGateOff(t *testing.T) {
	for _, rel := range releases {
		settings := v1alpha1.Settings{EnablePlugins: slices.DeleteFunc([]string{"PodPreset"}, rel.Lacks)}
		if owner := withGates(rel, false); len(owner.Gates)+len(settings.EnablePlugins) > 0 {
			t.Run(rel.String(), func(t *testing.T) {
				record(t, "effects, gates off", rel, func(t *testing.T) { compareEffects(t, owner, settings) })
			})
		}
	}
}

// withGates sets every gate of the table that can be set, and serves the APIs that go with those that are on.
func withGates(rel release.Release, on bool) render.Server {
	owner := render.Server{Release: rel, Gates: map[string]bool{}, RuntimeConfig: map[string]bool{}}
	for _, gate := range release.Gates() {
		if rel.HasGate(gate) && !rel.Locks(gate) {
			owner.Gates[string(gate)] = on
		}
	}
	if !on && rel.GateOn("ClusterTrustBundle", nil) {
		// The server does not start with these on and that off.
		owner.Gates["ClusterTrustBundleProjection"], owner.Gates["PodCertificateRequest"] = false, false
	}
	if _, set := owner.Gates[string(release.SkipReviewsGate)]; set {
		owner.Gates[string(release.SkipReviewsGate)] = !on // It takes an effect away.
	}
	if !on {
		return owner
	}
	for _, plugin := range rel.Plugins() {
		if key := rel.UnservedAPI(plugin, nil); key != "" {
			owner.RuntimeConfig[key] = true
		}
	}
	if rel.HasPlugin("ClusterTrustBundleAttest") && !rel.GateOn("ClusterTrustBundle", nil) {
		owner.RuntimeConfig["certificates.k8s.io/v1alpha1"] = true
	}
	if rel.HasPlugin("PodGroupProtection") {
		owner.RuntimeConfig["scheduling.k8s.io/v1beta1"] = true
	}
	return owner
}

func enabling(plugin string) v1alpha1.Settings {
	return v1alpha1.Settings{EnablePlugins: []string{plugin}}
}

func limiting(t *testing.T, scopes ...string) v1alpha1.Settings {
	t.Helper()
	quota := &v1alpha1.ResourceQuota{}
	for _, scope := range scopes {
		quota.LimitedResources = append(quota.LimitedResources, parse[v1alpha1.LimitedResource](t,
			fmt.Sprintf("{resource: %s, matchScopes: [{scopeName: %s, operator: Exists}]}", scopeProbes[scope].resource, scope)))
	}
	return v1alpha1.Settings{ResourceQuota: quota}
}

// compareEffects boots the settings with a limit on each gated scope, and runs every probe that the release has.
func compareEffects(t *testing.T, owner render.Server, settings v1alpha1.Settings) *server {
	t.Helper()
	rel := owner.Release
	scopes := slices.DeleteFunc(rel.QuotaScopes(), func(scope string) bool { return release.ScopeGate(scope) == "" })
	settings.ResourceQuota = limiting(t, scopes...).ResourceQuota
	s := boot(t, rel, owner, settings)
	s.admits(t, harmlessPod("default"))
	s.mustCreate(t, "/api/v1/nodes", probeNode)

	for _, plugin := range rel.Plugins() {
		if release.PluginGate(plugin) != "" && pluginProbes[plugin] == nil {
			t.Errorf("%s has a gate and no probe", plugin)
		}
	}
	for _, plugin := range slices.Sorted(maps.Keys(pluginProbes)) {
		if slices.Contains(rel.DefaultPlugins(), plugin) || slices.Contains(settings.EnablePlugins, plugin) {
			t.Run(plugin, func(t *testing.T) { expect(t, isClean(owner, enabling(plugin)), pluginProbes[plugin](t, s)) })
		}
	}
	for _, scope := range scopes {
		t.Run(scope, func(t *testing.T) {
			probe := scopeProbes[scope]
			expect(t, isClean(owner, limiting(t, scope)), s.refusal(t, inDefault+probe.resource, probe.object, "insufficient quota"))
		})
	}
	t.Run("webhooks", func(t *testing.T) { s.compareWebhookEffects(t, owner) })
	return s
}

// expect waits for an effect that is predicted, since the server's caches must catch up first.
func expect(t *testing.T, predicted bool, shows effect) {
	t.Helper()
	if predicted {
		eventually(t, shows)
	} else if err := shows(); err == nil {
		t.Error("it has its effect, and draws a warning or a refusal")
	} else {
		t.Logf("no effect, as predicted: %v", err)
	}
}

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	must(t, yaml.UnmarshalStrict([]byte(text), &value))
	return value
}

package profile

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

func originsOf(t *testing.T, profile string, own *v1alpha1.Settings) Origins {
	t.Helper()
	profiles := []*v1alpha1.AdmissionProfile{{ObjectMeta: metav1.ObjectMeta{Name: "p"}, Spec: parse[v1alpha1.AdmissionProfileSpec](t, profile)}}
	var spec v1alpha1.ClusterAdmissionSpec
	if own != nil {
		spec.Settings = *own
	}
	merged, _, _ := Merge(profiles, &spec, nil)
	return OriginsOf(profiles, own, merged)
}

func TestOrigins(t *testing.T) {
	origins := originsOf(t, `
defaults: {enablePlugins: [A], podSecurity: {exemptions: {namespaces: [kube-system]}}, podNodeSelector: {clusterDefault: {"0": a}, allowed: [{namespace: p}]}},
enforced: {enablePlugins: [C, B], podSecurity: {defaults: {enforce: baseline, warn: baseline}}, staticManifests: [{kind: K}, {kind: K}]}`,
		new(parse[v1alpha1.Settings](t, `enablePlugins: [B, D], staticManifests: [{kind: L}], podNodeSelector: {allowed: [{namespace: t}, {namespace: t}]},
podSecurity: {defaults: {enforce: restricted}, exemptions: {namespaces: [x]}}`)))
	for path, want := range map[string]Origin{
		"spec.enablePlugins[0]":                     {"p", "spec.defaults.enablePlugins[0]"},
		"spec.enablePlugins[1]":                     {"p", "spec.enforced.enablePlugins[1]"},
		"spec.enablePlugins[2]":                     {"", "spec.enablePlugins[1]"},
		"spec.staticManifests[0].spec.a[1]":         {"", "spec.staticManifests[0].spec.a[1]"},
		"spec.staticManifests[2].metadata.name":     {"p", "spec.enforced.staticManifests[1].metadata.name"},
		"spec.podNodeSelector.allowed[1].namespace": {"", "spec.podNodeSelector.allowed[1].namespace"},
		"spec.podNodeSelector.clusterDefault[0]":    {"p", "spec.defaults.podNodeSelector.clusterDefault[0]"},
		"spec.podSecurity.defaults.enforce":         {"", "spec.podSecurity.defaults.enforce"},
		"spec.podSecurity.defaults.warn":            {"p", "spec.enforced.podSecurity.defaults.warn"},
		"spec.podSecurity.defaults.audit":           {"p", "spec.enforced.podSecurity.defaults.audit"},
		"spec.podSecurity.exemptions.namespaces[1]": {"", "spec.podSecurity.exemptions.namespaces[0]"},
	} {
		if have := origins.Of(path); have != want {
			t.Errorf("%s: want %s, have %s", path, want, have)
		}
	}
	for _, path := range []string{"", "spec", "spec.controlPlane", "spec.eventRateLimit", "spec.tenant.webhooks[0].name", "metadata.name"} {
		if have := origins.Of(path); have != (Origin{Field: path}) {
			t.Errorf("%q is outside the merged settings, and has become %s", path, have)
		}
	}
}

func TestTheWarningsOfAProfileByItself(t *testing.T) {
	have := originsOf(t, "defaults: {enablePlugins: [A]}, enforced: {enablePlugins: [B], disablePlugins: [C]}", nil).Warnings([]v1alpha1.Warning{
		{Field: "spec.enablePlugins[1]", Message: "spec.enablePlugins[0] differs from object.spec.enablePlugins[0]; add it to spec.disablePlugins"},
	})
	want := []v1alpha1.Warning{{
		Field:   "spec.enforced.enablePlugins[0] of AdmissionProfile p",
		Message: "spec.defaults.enablePlugins[0] of AdmissionProfile p differs from object.spec.enablePlugins[0]; add it to spec.disablePlugins",
	}}
	if diff := cmp.Diff(want, have); diff != "" {
		t.Error(diff)
	}
}

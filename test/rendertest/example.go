// Package rendertest holds the settings that the unit tests and the conformance tests share.
package rendertest

import (
	_ "embed"
	"fmt"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
)

//go:embed example.yaml
var example []byte

// Release parses a version that is known to be good.
func Release(version string) release.Release {
	rel, err := release.Parse(version)
	utilruntime.Must(err)
	return rel
}

// Example returns every setting that the release takes with its default gates.
func Example(rel release.Release) v1alpha1.Settings {
	var settings v1alpha1.Settings
	utilruntime.Must(yaml.UnmarshalStrict(example, &settings))
	if !rel.GateOn(release.PodSecurityGate, nil) {
		settings.PodSecurity = nil
	}
	if !rel.GateOn(release.StaticManifestsGate, nil) {
		settings.StaticManifests, settings.ProjectNodeSelector, settings.Policies = nil, nil, nil
	}
	return settings
}

// Kubeconfigs returns contents for the Secrets that the settings refer to. Each token is the key that holds it.
func Kubeconfigs(settings v1alpha1.Settings) map[v1alpha1.SecretKeyRef][]byte {
	kubeconfigs := map[v1alpha1.SecretKeyRef][]byte{}
	for _, use := range render.SecretUses(settings) {
		text := "users: [{name: hooks.example, user: {token: %s}}]\n"
		if use.Ref.Name == "scanner" {
			text += "clusters: [{name: scanner, cluster: {server: 'https://scanner.example'}}]\n" +
				"contexts: [{name: scanner, context: {cluster: scanner, user: hooks.example}}]\ncurrent-context: scanner\n"
		}
		kubeconfigs[use.Ref] = fmt.Appendf(nil, text, use.Ref.Key)
	}
	return kubeconfigs
}

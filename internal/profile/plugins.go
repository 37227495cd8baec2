package profile

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"clusteradmission.dev/operator/api/v1alpha1"
)

const podSecurityPlugin = "PodSecurity"

// switchPlugins unites the plugin lists. Where the layer and those below disagree about a plugin, the layer wins: it
// turns one on by naming or configuring it, and turns one off together with its settings.
func (m *merger) switchPlugins(layer *v1alpha1.Settings) {
	to := &m.result
	to.DisablePlugins = slices.DeleteFunc(to.DisablePlugins, func(name string) bool {
		wanted := len(turnOff(layer.DeepCopy(), name)) > 0
		if i := slices.Index(m.own.DisablePlugins, name); wanted && i >= 0 {
			m.override(fmt.Sprintf("disablePlugins[%d]", i), "needs "+name)
		}
		return wanted
	})
	for _, name := range layer.DisablePlugins {
		turnOff(to, name)
		for _, path := range turnOff(m.own.DeepCopy(), name) {
			m.override(path, "disables "+name)
		}
	}
	to.EnablePlugins = join(to.EnablePlugins, layer.EnablePlugins)
	to.DisablePlugins = join(to.DisablePlugins, layer.DisablePlugins)
}

// turnOff takes out of the settings all that enables a plugin, and names the fields where it found any.
func turnOff(s *v1alpha1.Settings, plugin string) (paths []string) {
	note := func(path string, found bool) {
		if found {
			paths = append(paths, path)
		}
	}
	note("enablePlugins", remove(&s.EnablePlugins, func(name string) bool { return name == plugin }))
	note("customPlugins", remove(&s.CustomPlugins, func(p v1alpha1.CustomPlugin) bool { return p.Name == plugin }))
	note("staticManifests", remove(&s.StaticManifests, func(raw runtime.RawExtension) bool { return manifestPlugin(raw) == plugin }))
	switch plugin {
	case "PodNodeSelector":
		note("podNodeSelector", unset(&s.PodNodeSelector))
	case podSecurityPlugin:
		note("podSecurity", unset(&s.PodSecurity))
	case "EventRateLimit":
		note("eventRateLimit", unset(&s.EventRateLimit))
	case "PodTolerationRestriction":
		note("podTolerationRestriction", unset(&s.PodTolerationRestriction))
	case "ResourceQuota":
		note("resourceQuota", unset(&s.ResourceQuota))
	case "ImagePolicyWebhook":
		note("imagePolicyWebhook", unset(&s.ImagePolicyWebhook))
	case "MutatingAdmissionWebhook":
		note("webhookCredentials.mutating", s.WebhookCredentials != nil && unset(&s.WebhookCredentials.Mutating))
	case "ValidatingAdmissionWebhook":
		note("webhookCredentials.validating", s.WebhookCredentials != nil && unset(&s.WebhookCredentials.Validating))
	}
	return paths
}

func unset[T any](field **T) bool {
	was := *field != nil
	*field = nil
	return was
}

func remove[T any](list *[]T, matches func(T) bool) bool {
	before := len(*list)
	*list = slices.DeleteFunc(*list, matches)
	return len(*list) < before
}

// join appends the names that list lacks.
func join(list, more []string) []string {
	seen := make(map[string]bool, len(list))
	for _, name := range list {
		seen[name] = true
	}
	for _, name := range more {
		if !seen[name] {
			list, seen[name] = append(list, name), true
		}
	}
	return list
}

// manifestID is the same for two manifests that the server would take for one. What is malformed is refused later.
func manifestID(raw runtime.RawExtension) string {
	var object metav1.PartialObjectMetadata
	_ = json.Unmarshal(raw.Raw, &object)
	return object.Kind + " " + strings.TrimSuffix(object.Name, ".static.k8s.io")
}

func manifestPlugin(raw runtime.RawExtension) string {
	kind, _, _ := strings.Cut(manifestID(raw), " ")
	return strings.Replace(strings.TrimSuffix(kind, "Binding"), "WebhookConfiguration", "AdmissionWebhook", 1)
}

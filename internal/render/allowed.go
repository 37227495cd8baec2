package render

import (
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"
)

// AllowedIn reads podNodeSelector.allowed back from files that Render wrote, by namespace.
func AllowedIn(files map[string]string) map[string]labels.Set {
	var file podNodeSelectorFile
	_ = yaml.Unmarshal([]byte(files[keyOf("PodNodeSelector", configSuffix)]), &file) // The plugin, too, goes on with what it could decode.
	delete(file.Entries, clusterDefaultKey)
	allowed := map[string]labels.Set{}
	for namespace, text := range file.Entries {
		allowed[namespace], _ = labels.ConvertSelectorToLabelsMap(text) // Render has checked them.
	}
	return allowed
}

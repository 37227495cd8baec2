package render

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	apiserverv1 "k8s.io/apiserver/pkg/apis/apiserver/v1"

	"clusteradmission.dev/operator/internal/release"
)

// ConfigKey is the file that --admission-control-config-file names.
const ConfigKey = "admission-control.yaml"

// A key is the plugin's name in lower case with one of these.
const (
	configSuffix     = ".yaml"
	kubeconfigSuffix = ".kubeconfig"
	manifestsSuffix  = ".manifests"
)

// maxSize is what the values of one ConfigMap or Secret may add up to.
const maxSize = corev1.MaxSecretSize

func keyOf(plugin, suffix string) string {
	return strings.ToLower(strings.ReplaceAll(plugin, "/", "-")) + suffix
}

// Path says where a key's file sits, relative to Input.Dir. A plugin's static manifests need a directory to themselves.
func Path(key string) string {
	if plugin, ok := strings.CutSuffix(key, manifestsSuffix); ok {
		return plugin + "/manifests.yaml"
	}
	return key
}

// locate is a key's file as the server sees it.
func (r *renderer) locate(key string) string { return path.Join(r.Dir, Path(key)) }

// configure enables a plugin on behalf of its settings, and gives it a file.
func (r *renderer) configure(p Plugin, config any) {
	r.want(p.Name, p.path())
	r.addConfig(p.Name, r.marshal(config))
}

func (r *renderer) addConfig(plugin, text string) {
	r.out.Files[keyOf(plugin, configSuffix)] = text
	r.out.Contents.Configured = append(r.out.Contents.Configured, plugin)
}

// newestFormat picks the form of a file for the release, and notes it for LoadsOn.
func (r *renderer) newestFormat(file release.File) metav1.TypeMeta {
	format := r.Server.Release.Format(file)
	r.out.Contents.Formats[file] = format
	return typeMeta(format)
}

func typeMeta(format release.Format) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: format.APIVersion, Kind: format.Kind}
}

// envelope writes the file that names all the others.
func (r *renderer) envelope() {
	config := apiserverv1.AdmissionConfiguration{
		TypeMeta: r.newestFormat(release.Envelope),
		Plugins:  []apiserverv1.AdmissionPluginConfiguration{},
	}
	slices.Sort(r.out.Contents.Configured)
	for _, plugin := range r.out.Contents.Configured {
		config.Plugins = append(config.Plugins, apiserverv1.AdmissionPluginConfiguration{Name: plugin, Path: r.locate(keyOf(plugin, configSuffix))})
	}
	r.out.Files[ConfigKey] = r.marshal(config)
	r.out.ConfigAPIVersion = config.APIVersion
}

func (r *renderer) checkSize() {
	if size, largest := measure(r.out.Files); size > maxSize {
		r.add(field.Forbidden(specPath, fmt.Sprintf("the files come to %d bytes, and a ConfigMap holds at most %d; shorten the settings for %s", size, maxSize, largest)))
	}
	if size, largest := measure(r.out.SecretFiles); size > maxSize {
		r.add(field.Forbidden(specPath, fmt.Sprintf("the kubeconfigs come to %d bytes, and a Secret holds at most %d; shorten the one for %s", size, maxSize, largest)))
	}
}

func measure[T string | []byte](files map[string]T) (size int, largest string) {
	for _, key := range slices.Sorted(maps.Keys(files)) {
		size += len(files[key])
		if len(files[key]) > len(files[largest]) {
			largest = key
		}
	}
	return size, largest
}

// marshal writes one of upstream's types as YAML, without its unset fields.
func (r *renderer) marshal(config any) string {
	text, err := toYAML(config, false)
	if err != nil {
		r.add(field.InternalError(specPath, err))
	}
	return text
}

// toYAML is sigs.k8s.io/yaml's Marshal with the keys in byte order. That library's own order is not transitive
// (10 < 1a < 2 < 10), so with it the same namespaces could come out differently each time.
func toYAML(value any, keepNulls bool) (string, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	var tree any
	if err := utiljson.Unmarshal(data, &tree); err != nil {
		return "", err
	}
	text, err := yaml.Marshal(sortKeys(tree, keepNulls))
	return string(text), err
}

func sortKeys(tree any, keepNulls bool) any {
	switch node := tree.(type) {
	case map[string]any:
		sorted := make(yaml.MapSlice, 0, len(node))
		for _, key := range slices.Sorted(maps.Keys(node)) {
			if node[key] != nil || keepNulls {
				sorted = append(sorted, yaml.MapItem{Key: key, Value: sortKeys(node[key], keepNulls)})
			}
		}
		return sorted
	case []any:
		for i := range node {
			node[i] = sortKeys(node[i], keepNulls)
		}
	}
	return tree
}

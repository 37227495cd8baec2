package importer

import (
	"encoding/json"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
)

func fileTypeOf(p render.Plugin) fileType { return fileType{file: p.File, only: p.Format} }

// pluginsReading lists the plugins whose file may have this kind.
func pluginsReading(format release.Format) (names []string) {
	for _, p := range render.Plugins {
		if slices.Contains(fileTypeOf(p).formats(release.Release{}), format) {
			names = append(names, p.Name)
		}
	}
	return names
}

// configure reads the settings of one plugin that is on.
func (im *importer) configure(plugin string, src source) {
	before := im.Settings.DeepCopy()
	if p := render.Lookup(plugin); p.Import != nil {
		p.Import(im.existingFile(p, src), &im.Settings)
	} else {
		im.custom(plugin, src)
	}
	if !reflect.DeepEqual(before, &im.Settings) {
		im.implied.Insert(plugin)
	}
}

func (im *importer) existingFile(p render.Plugin, src source) render.ExistingFile {
	return render.ExistingFile{
		Plugin: p.Name, Data: src.Data, Release: im.Release,
		Decode:       func(into any) bool { return im.decodeAs(p, src, into) },
		Note:         func(format string, args ...any) { im.note(src.name, format, args...) },
		Problem:      func(format string, args ...any) { im.problem(src.name, format, args...) },
		Fatal:        func(format string, args ...any) { im.fatal(src.name, format, args...) },
		Kubeconfig:   func(name string) *v1alpha1.SecretKeyRef { return im.kubeconfig(p.Name, name) },
		AddManifests: func(dir string) { im.staticManifests(p.Name, src, dir) },
	}
}

// decodeAs reads a file with the decoder that the plugin uses.
func (im *importer) decodeAs(p render.Plugin, src source, into any) bool {
	switch p.Name {
	case render.PodNodeSelector:
		im.decodeNodeSelectors(src, into)
		return true
	case render.ImagePolicyWebhook:
		return im.decodeImagePolicy(src, into)
	}
	return im.decode(src, fileTypeOf(p), into)
}

// custom reads the file of a plugin that has no row in the table.
func (im *importer) custom(plugin string, src source) {
	if release.IsUpstream(plugin) {
		im.note(src.name, "it is ignored, because %s reads no settings", plugin)
		return
	}
	if src.Secret != nil {
		im.problem(src.name, "the settings for %s are in the Secret %s and are not printed; if they hold no credentials, copy them into customPlugins", plugin, src.Secret.Name)
		return
	}
	var object map[string]json.RawMessage
	data, err := yaml.YAMLToJSON(src.Data)
	if err != nil || json.Unmarshal(data, &object) != nil || object == nil {
		im.problem(src.name, "the settings for %s are not a YAML or JSON object, which is all that customPlugins can hold", plugin)
		return
	}
	im.inspect(src, fileType{})
	im.addCustom(v1alpha1.CustomPlugin{Name: plugin, Configuration: &runtime.RawExtension{Raw: data}})
}

func (im *importer) addCustom(plugin v1alpha1.CustomPlugin) {
	im.note(plugin.Name, "Kubernetes has no such plugin, so it is taken for a vendor's; an API server that lacks it does not start with it enabled")
	im.Settings.CustomPlugins = append(im.Settings.CustomPlugins, plugin)
}

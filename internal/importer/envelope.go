package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	yamlv2 "go.yaml.in/yaml/v2"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	apiserverv1 "k8s.io/apiserver/pkg/apis/apiserver/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
)

// legacyKeys are the top keys by which the server knows a file that has no kind, and the plugins that then read it.
var legacyKeys = []struct{ key, plugin string }{
	{imagePolicyKey, render.ImagePolicyWebhook},
	{nodeSelectorKey, render.PodNodeSelector},
}

// IsConfig tells an admission config file, or one plugin's, from Kubernetes objects and other programs' files. One that
// names no kind, or has only its kind or only its apiVersion right, counts too, because Import says best what is wrong with it.
func IsConfig(text []byte) bool {
	top, format, err := readTop(text)
	if isLegacy(top) || format == (release.Format{}) && (err == nil || errors.Is(err, io.EOF)) {
		return true
	}
	known := envelopeType.formats(release.Release{})
	for _, p := range render.Plugins {
		known = append(known, fileTypeOf(p).formats(release.Release{})...)
	}
	// Others have objects of the kind Configuration too.
	_, isObject := top["metadata"]
	return slices.ContainsFunc(known, func(k release.Format) bool {
		return k.APIVersion == format.APIVersion || k.Kind == format.Kind && !isObject
	})
}

// readTop reads what a file says that it is. It goes past empty documents and keys that JSON cannot hold, so it also
// knows a file that the server cannot read.
func readTop(text []byte) (top map[string]any, format release.Format, err error) {
	decoder := yamlv2.NewDecoder(bytes.NewReader(text))
	for top == nil && err == nil {
		err = decoder.Decode(&top)
	}
	format.APIVersion, _ = top["apiVersion"].(string)
	format.Kind, _ = top["kind"].(string)
	return top, format, err
}

func isLegacy(top map[string]any) bool {
	return sets.KeySet(top).HasAny(imagePolicyKey, nodeSelectorKey)
}

// loadConfig reads the file that --admission-control-config-file names.
func (im *importer) loadConfig() {
	if im.Config != nil {
		if top, format, _ := readTop(im.Config.Data); len(top) > 0 && !isLegacy(top) && format == (release.Format{}) {
			im.problem(im.ConfigFile, "%s", notAConfig(top))
		} else {
			im.loadAnyForm(source{File: *im.Config, name: im.ConfigFile})
		}
	} else if file, err := im.read(im.ConfigFile); err != nil {
		im.problem(im.ConfigFile, "%v", err)
	} else {
		im.loadAnyForm(source{File: file, name: im.ConfigFile})
	}
}

func (im *importer) loadAnyForm(src source) {
	top, format, _ := readTop(src.Data)
	var first map[string]any
	err := yaml.Unmarshal(src.Data, &first)
	_, codecErr := readDocument(src.Data)
	owners := pluginsReading(format)
	// One plugin's own file need only suit that plugin's decoder.
	mayBeOwn := im.Config != nil && im.FlagsUnknown
	if err == nil && !mayBeOwn && len(owners) == 0 {
		err = codecErr
	}
	switch {
	case first == nil && err != nil && im.Config != nil && sets.KeySet(top).Has(nodeSelectorKey):
		im.problem(src.name, "the API server drops the whole file: %s", src.describe(err))
	case err != nil:
		im.fatal(src.name, "%s", src.describe(err))
	case first == nil, len(owners) == 0 && serverKinds.Recognizes(schema.FromAPIVersionAndKind(format.APIVersion, format.Kind)):
		im.loadEnvelope(src)
	case isLegacy(top):
		if codecErr != nil {
			im.noteOwnFile(src)
		}
		im.loadLegacy(src, first)
	case len(owners) > 0 && im.Config != nil:
		im.loadOwnFile(src, owners)
	case len(top) > 0 && format == release.Format{}:
		im.fatal(src.name, "a file %s", needsKind)
	default:
		im.loadEnvelope(src) // For the reason that it fails.
	}
}

const needsKind = "needs an apiVersion and a kind, or else the top key " + nodeSelectorKey + " or " + imagePolicyKey + ", spelt exactly so"

// notAConfig gives no verdict on an API server, since a file that was handed over by itself may be any program's.
func notAConfig(top map[string]any) string {
	if sets.KeySet(top).HasAny("controlPlane", "syncer") {
		return "this looks like a vCluster's values, which hold no admission config file; import the vCluster itself: kubectl admission import statefulset/NAME -n NAMESPACE"
	}
	return "this is no admission config file: that " + needsKind + "; if it names such a file, import that one"
}

func (im *importer) loadEnvelope(src source) {
	var envelope apiserverv1.AdmissionConfiguration
	if !im.decode(src, envelopeType, &envelope) {
		return
	}
	seen := sets.New[string]()
	for i, entry := range envelope.Plugins {
		switch {
		case entry.Name == "":
			im.note(src.name, "plugins[%d] is ignored, because it has no name", i)
		case seen.Has(entry.Name):
			im.note(src.name, "plugins[%d] is ignored, because it is a second entry for %s and the first wins", i, entry.Name)
		case im.turnsOn(src.name, entry.Name):
			im.loadEntry(src, i, entry)
		}
		seen.Insert(entry.Name)
	}
}

func (im *importer) loadEntry(envelope source, i int, entry apiserverv1.AdmissionPluginConfiguration) {
	switch {
	case entry.Configuration != nil:
		if entry.Path != "" {
			im.note(envelope.name, "the path %s is ignored, because %s also has an inline configuration", entry.Path, entry.Name)
		}
		inline := File{Data: entry.Configuration.Raw, Secret: envelope.Secret}
		im.configure(entry.Name, source{File: inline, name: fmt.Sprintf("%s: plugins[%d].configuration, for %s", envelope.name, i, entry.Name)})
	case entry.Path != "":
		file, err := im.read(entry.Path)
		if err != nil {
			im.problem(envelope.name, "the settings for %s cannot be read: %v", entry.Name, err)
			return
		}
		im.configure(entry.Name, source{File: file, name: entry.Path})
	}
}

func (im *importer) loadLegacy(src source, top map[string]any) {
	src.shared = true
	im.inspect(src, fileType{})
	im.noteUnknownKeys(src, "", top, imagePolicyKey, nodeSelectorKey)
	for _, legacy := range legacyKeys {
		written := slices.ContainsFunc(slices.Collect(maps.Keys(top)), func(key string) bool { return strings.EqualFold(key, legacy.key) })
		if written && im.turnsOn(src.name, legacy.plugin) {
			im.configure(legacy.plugin, src)
		}
	}
}

func (im *importer) loadOwnFile(src source, plugins []string) {
	im.noteOwnFile(src)
	named := slices.DeleteFunc(slices.Clone(plugins), func(plugin string) bool { return !slices.Contains(im.Enable, plugin) })
	if len(named) > 0 {
		plugins = named
	} else if len(plugins) > 1 {
		im.note(src.name, "it is taken for both %s and %s; name one in --enable-admission-plugins to choose", plugins[0], plugins[1])
	}
	for _, plugin := range plugins {
		if im.turnsOn(src.name, plugin) {
			im.configure(plugin, src)
		}
	}
}

func (im *importer) noteOwnFile(src source) {
	im.note(src.name, "it is one plugin's own file; an API server does not start with it as its --%s, and reads it only if an AdmissionConfiguration names it", controlplane.ConfigFlag)
}

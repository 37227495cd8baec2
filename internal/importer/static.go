package importer

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/internal/render/static"
)

// staticManifests reads a plugin's directory.
func (im *importer) staticManifests(plugin string, src source, dir string) {
	names, err := im.Files.List(dir)
	if err != nil {
		im.problem(src.name, "staticManifestsDir cannot be read: %v", err)
	}
	for _, name := range names {
		name = path.Join(dir, name)
		if !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name))) {
			im.note(name, "it is ignored, because its name ends in none of .yaml, .yml and .json")
		} else if file, err := im.Files.Read(name); err != nil {
			im.problem(name, "%v", err)
		} else {
			im.manifestFile(plugin, source{File: file, name: name})
		}
	}
}

func (im *importer) manifestFile(plugin string, src source) {
	reader := utilyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(src.Data)))
	for {
		doc, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return
		}
		if err == nil && len(bytes.TrimSpace(doc)) == 0 {
			continue
		}
		if err == nil {
			doc, err = yaml.YAMLToJSONStrict(doc)
		}
		if err != nil {
			im.fatal(src.name, "%s", src.describe(err))
			return
		}
		im.manifest(plugin, src, doc)
	}
}

func (im *importer) manifest(plugin string, src source, data []byte) {
	var object struct {
		metav1.PartialObjectMetadata
		Items []json.RawMessage `json:"items"`
	}
	if err := json.Unmarshal(data, &object); err != nil {
		im.fatal(src.name, "%s", src.describe(err))
		return
	}
	kind, isList := strings.CutSuffix(object.Kind, "List")
	switch {
	case isList:
		for _, item := range object.Items {
			im.manifest(plugin, src, item)
		}
	case static.Manifest{Kind: kind}.Plugin() != plugin:
		im.fatal(src.name, "%s does not load a document of the kind %q", plugin, kind)
	default:
		if !strings.HasSuffix(object.Name, static.Suffix) {
			im.fatal(src.name, "the name %q does not end in %s", object.Name, static.Suffix)
		}
		im.Settings.StaticManifests = append(im.Settings.StaticManifests, runtime.RawExtension{Raw: data})
	}
}

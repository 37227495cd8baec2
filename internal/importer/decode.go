package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	yamlv3 "go.yaml.in/yaml/v3"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/internal/release"
)

// source is a configuration, and its name in messages.
type source struct {
	File
	name string
	// shared is set for a file that several plugins read, whose flaws have been reported once for all.
	shared bool
}

// describe gives a parser's error, unless it could quote a Secret.
func (s source) describe(err error) string {
	if s.Secret != nil {
		return fmt.Sprintf("the key %s of the Secret %s does not parse", s.Secret.Key, s.Secret.Name)
	}
	if strings.Contains(err.Error(), "unsupported map key") {
		return "YAML reads one of its keys, such as null or ~, as something other than text; put that key in quotes"
	}
	return err.Error()
}

// fileType is a configuration that has a kind: one that has changed over the releases, or else its only format.
type fileType struct {
	file release.File
	only release.Format
}

var envelopeType = fileType{file: release.Envelope}

// formats lists those that a release reads. With no release, it lists those that any does.
func (t fileType) formats(r release.Release) []release.Format {
	if t.only != (release.Format{}) {
		return []release.Format{t.only}
	}
	if !r.IsZero() {
		return r.Formats(t.file)
	}
	var all []release.Format
	for _, r := range slices.Backward(release.All()) {
		for _, format := range r.Formats(t.file) {
			if !slices.Contains(all, format) {
				all = append(all, format)
			}
		}
	}
	return all
}

// decode reads a configuration that has a kind, and reports whether that gave settings.
func (im *importer) decode(src source, t fileType, into any) bool {
	data := src.Data
	var err error
	if !json.Valid(data) {
		data, err = yaml.YAMLToJSON(data)
	}
	var format release.Format
	if err == nil {
		err = json.Unmarshal(data, &format)
	}
	if err != nil {
		im.fatal(src.name, "%s", src.describe(err))
		return false
	}
	if string(data) == "null" {
		im.fatal(src.name, "the file is empty, or its first YAML document is, and no other is read")
		return false
	}
	known := t.formats(release.Release{})
	if !slices.Contains(known, format) {
		im.fatal(src.name, "it has apiVersion %q and kind %q, where %s %s is expected", format.APIVersion, format.Kind, known[0].APIVersion, known[0].Kind)
		return false
	}
	if !slices.Contains(t.formats(im.Release), format) {
		im.fatal(src.name, "Kubernetes %s does not read %s %s", im.Release, format.APIVersion, format.Kind)
	}
	unknown, err := kjson.UnmarshalStrict(data, into, kjson.DisallowUnknownFields)
	if err != nil {
		im.fatal(src.name, "%s", src.describe(err))
		return false
	}
	im.inspect(src, t)
	for _, field := range unknown {
		im.lax(src, t, field.Error())
	}
	return true
}

// lax reports a key that a lenient server ignores and a strict one dies of.
func (im *importer) lax(src source, t fileType, what string) {
	switch from := t.file.StrictFrom(); {
	case from.IsZero():
		im.note(src.name, "%s is ignored", what)
	case t.file == release.PodSecurityFile, !im.Release.Before(from):
		im.fatal(src.name, "%s", what)
	default:
		im.note(src.name, "%s is ignored, and stops the API server from Kubernetes %s on", what, from)
	}
}

// inspect reports what the text says and the server does not hear: further documents, repeated keys, and keys that YAML
// takes for something else than a string.
func (im *importer) inspect(src source, t fileType) {
	decoder := yamlv3.NewDecoder(bytes.NewReader(src.Data))
	for n := 1; ; n++ {
		var doc yamlv3.Node
		if err := decoder.Decode(&doc); err != nil {
			if n > 1 && !errors.Is(err, io.EOF) {
				im.note(src.name, "what follows document %d is ignored, and is not valid YAML", n-1)
			}
			return
		}
		if n == 1 {
			im.inspectKeys(src, t, &doc)
		} else if len(doc.Content) > 0 && doc.Content[0].Tag != "!!null" {
			im.note(src.name, "document %d is ignored, because only the first is read", n)
		}
	}
}

func (im *importer) inspectKeys(src source, t fileType, node *yamlv3.Node) {
	lines := map[string]int{}
	for i, child := range node.Content {
		if node.Kind == yamlv3.MappingNode && i%2 == 0 && child.Kind == yamlv3.ScalarNode && child.Tag != "!!merge" {
			if line, seen := lines[child.Value]; seen {
				im.lax(src, t, fmt.Sprintf("the key %q on line %d, which line %d repeats,", child.Value, line, child.Line))
			}
			lines[child.Value] = child.Line
			if read := KeyAsRead(child); read != child.Value {
				im.note(src.name, "line %d: the key %s is read as %q, because it has no quotes", child.Line, child.Value, read)
			}
		}
		im.inspectKeys(src, t, child)
	}
}

// KeyAsRead is the text that Kubernetes makes of a YAML key, such as true of y and 8 of 010.
func KeyAsRead(key *yamlv3.Node) string {
	var object map[string]any
	// The longest word that the server's YAML takes for a boolean and this parser for a string has three letters.
	if key.Style != 0 || (key.Tag == "!!str" && len(key.Value) > 3) || yaml.Unmarshal([]byte(key.Value+": 0"), &object) != nil {
		return key.Value
	}
	for read := range object {
		return read
	}
	return key.Value
}

// noteUnknownKeys is for the two files that have no kind, whose keys are matched in any case.
func (im *importer) noteUnknownKeys(src source, prefix string, object map[string]any, known ...string) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if !slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, key) }) {
			im.note(src.name, "unknown field %q is ignored", prefix+key)
		}
	}
}

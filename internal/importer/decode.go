package importer

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/yamlkeys"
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
	if !strings.Contains(err.Error(), "unsupported map key") {
		return err.Error()
	}
	const advice = "YAML reads one of its keys, %s, as something other than text; put that key in quotes"
	for doc := range yamlkeys.Scan(s.Data) {
		if i := slices.IndexFunc(doc.Keys, yamlkeys.Key.IsNull); i >= 0 {
			return fmt.Sprintf(advice, fmt.Sprintf("%q on line %d", doc.Keys[i].Value, doc.Keys[i].Line))
		}
	}
	return fmt.Sprintf(advice, "such as null or ~")
}

// fileType is a configuration that has a kind: one that has changed over the releases, or else its only format.
type fileType struct {
	file release.File
	only release.Format
}

var envelopeType = fileType{file: release.Envelope}

// formats lists those that a release reads. With no release, it lists those of each, newest first.
func (t fileType) formats(r release.Release) []release.Format {
	if t.only != (release.Format{}) {
		return []release.Format{t.only}
	}
	if !r.IsZero() {
		return r.Formats(t.file)
	}
	var all []release.Format
	for _, r := range slices.Backward(release.All()) {
		all = append(all, r.Formats(t.file)...)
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
	for doc, err := range yamlkeys.Scan(src.Data) {
		switch {
		case doc.Number == 1:
			im.inspectKeys(src, t, doc.Keys)
		case err != nil:
			im.note(src.name, "what follows document %d is ignored, and is not valid YAML", doc.Number-1)
		case !doc.Empty:
			im.note(src.name, "document %d is ignored, because only the first is read", doc.Number)
		}
	}
}

func (im *importer) inspectKeys(src source, t fileType, keys []yamlkeys.Key) {
	for _, key := range keys {
		if key.EarlierLine > 0 {
			im.lax(src, t, fmt.Sprintf("the key %q on line %d, which line %d repeats,", key.Value, key.EarlierLine, key.Line))
		}
		if read := key.AsRead(); read != key.Value {
			im.note(src.name, "line %d: the key %s is read as %q, because it has no quotes", key.Line, key.Value, read)
		}
	}
}

// noteUnknownKeys is for the two files that have no kind, whose keys are matched in any case.
func (im *importer) noteUnknownKeys(src source, prefix string, object map[string]any, known ...string) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if !slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, key) }) {
			im.note(src.name, "unknown field %q is ignored", prefix+key)
		}
	}
}

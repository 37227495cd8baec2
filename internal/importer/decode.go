package importer

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	kjson "sigs.k8s.io/json"

	"clusteradmission.dev/operator/internal/parseerror"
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
	if isFlowStyle(s.Data) {
		return "a file that starts with { is read as JSON, which this is not; write it as JSON or in block style: " + parseerror.Describe(err)
	}
	for doc := range yamlkeys.Scan(s.Data) {
		if i := slices.IndexFunc(doc.Keys, yamlkeys.Key.IsNull); i >= 0 {
			return fmt.Sprintf("YAML reads one of its keys, %q on line %d, as something other than text; put that key in quotes", doc.Keys[i].Value, doc.Keys[i].Line)
		}
	}
	return parseerror.Describe(err)
}

// isFlowStyle reports whether a text starts as JSON does, and is not JSON.
func isFlowStyle(data []byte) bool { return utilyaml.IsJSONBuffer(data) && !json.Valid(data) }

// fileType is a configuration that has a kind: one that has changed over the releases, or else its only format.
type fileType struct {
	file release.File
	only release.Format
}

var (
	envelopeType = fileType{file: release.Envelope}
	// firstQuotaFormat is read by every release, and rendered for none.
	firstQuotaFormat = release.Format{APIVersion: "resourcequota.admission.k8s.io/v1alpha1", Kind: "Configuration"}
)

// formats lists those that a release reads. With no release, it lists those of each, newest first.
func (t fileType) formats(r release.Release) []release.Format {
	if t.only != (release.Format{}) {
		return []release.Format{t.only}
	}
	releases := []release.Release{r}
	if r.IsZero() {
		releases = release.All()
	}
	var all []release.Format
	for _, r := range slices.Backward(releases) {
		all = append(all, r.Formats(t.file)...)
	}
	if t.file == release.ResourceQuotaFile {
		all = append(all, firstQuotaFormat)
	}
	return all
}

// decode reads a configuration that has a kind, and reports whether that gave settings.
func (im *importer) decode(src source, t fileType, into any) bool {
	doc, err := readDocument(src.Data)
	if err != nil {
		im.fatal(src.name, "%s", src.describe(err))
		return false
	}
	if string(doc.RawMessage) == "null" {
		im.fatal(src.name, "the file is empty, or its first YAML document is, and no other is read")
		return false
	}
	format := doc.format
	known := t.formats(release.Release{})
	if !slices.Contains(known, format) {
		im.fatal(src.name, "it has apiVersion %q and kind %q, where %s %s is expected", format.APIVersion, format.Kind, known[0].APIVersion, known[0].Kind)
		return false
	}
	switch {
	case !slices.Contains(t.formats(im.Release), format):
		im.fatal(src.name, "Kubernetes %s does not read %s %s", im.Release, format.APIVersion, format.Kind)
	case im.Release.IsZero() && !slices.Contains(t.formats(release.Newest()), format):
		im.fatalOnSome(src.name, "Kubernetes %s does not start on %s %s", release.Newest(), format.APIVersion, format.Kind)
	}
	flaws, err := kjson.UnmarshalStrict(doc.RawMessage, into)
	if err != nil {
		im.fatal(src.name, "%s", src.describe(err))
		return false
	}
	// The codec does not tell a repeated key from one that overrides an anchor's, and refuses both.
	if repeats := im.inspect(src, t); doc.repeat != nil && repeats == 0 {
		im.lax(src, t, "a second value for one key, such as that of an anchor which << merges in,")
	}
	for _, flaw := range flaws {
		im.lax(src, t, strings.Replace(flaw.Error(), "duplicate field", "the first value of the repeated field", 1))
	}
	return true
}

// lax reports a key that a lenient server ignores and a strict one dies of.
func (im *importer) lax(src source, t fileType, what string) {
	switch from := t.file.StrictFrom(); {
	case from.IsZero():
		im.note(src.name, "%s is ignored", what)
	case t.file == release.PodSecurityFile, !im.Release.Before(from):
		im.fatal(src.name, "%s is not allowed", what)
	case im.Release.IsZero():
		im.fatalOnSome(src.name, "%s stops the API server from Kubernetes %s on", what, from)
	default:
		im.note(src.name, "%s is ignored, and stops the API server from Kubernetes %s on", what, from)
	}
}

// inspect reports what the text says and the server does not hear: further documents, repeated keys, and keys that YAML
// takes for something else than a string. It returns the number of repeats.
func (im *importer) inspect(src source, t fileType) (repeats int) {
	if t != (fileType{}) && utilyaml.IsJSONBuffer(src.Data) {
		return 0 // The decoder finds the repeats of JSON, and leaves those of an inline configuration to its plugin.
	}
	for doc, err := range yamlkeys.Scan(src.Data) {
		switch {
		case doc.Number == 1:
			repeats = im.inspectKeys(src, t, doc.Keys)
		case err != nil:
			im.note(src.name, "what follows document %d is ignored, and is not valid YAML", doc.Number-1)
		case !doc.Empty:
			im.note(src.name, "document %d is ignored, because only the first is read", doc.Number)
		}
	}
	return repeats
}

func (im *importer) inspectKeys(src source, t fileType, keys []yamlkeys.Key) (repeats int) {
	for _, key := range keys {
		if key.EarlierLine > 0 {
			repeats++
			im.lax(src, t, fmt.Sprintf("the key %q on line %d, which line %d repeats,", key.Value, key.EarlierLine, key.Line))
		}
		if read := key.AsRead(); read != key.Value {
			im.note(src.name, "line %d: the key %s is read as %q, because it has no quotes", key.Line, key.Value, read)
		}
	}
	return repeats
}

// noteUnknownKeys is for the two files that have no kind, whose keys are matched in any case.
func (im *importer) noteUnknownKeys(src source, prefix string, object map[string]any, known ...string) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if !slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, key) }) {
			im.note(src.name, "unknown field %q is ignored", prefix+key)
		}
	}
}

package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/internal/parseerror"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
)

// Two plugins have files with no kind, and read them with another decoder than the rest: it matches keys in any case,
// takes a number for a string, and splits documents at every line of dashes.
const (
	nodeSelectorKey = "podNodeSelectorPluginConfig"
	imagePolicyKey  = "imagePolicy"
)

// describeKindless names the encoding where that is the cause: this decoder splits lines before it looks at it.
func (s source) describeKindless(err error) string {
	if bytes.HasPrefix(s.Data, []byte("\xff\xfe")) {
		return "the file is UTF-16; save it as UTF-8"
	}
	if s.Secret == nil && isFlowStyle(s.Data) {
		return parseerror.Describe(err) // This decoder may go on to read it as YAML.
	}
	return s.describe(err)
}

func kindlessDecoder(src source) *utilyaml.YAMLOrJSONDecoder {
	return utilyaml.NewYAMLOrJSONDecoder(bytes.NewReader(src.Data), 4096)
}

// inspectKindless reports what the plugin passes over in its file, and returns what stands under its top key.
func (im *importer) inspectKindless(src source, topKey string) map[string]any {
	var top map[string]any
	_ = yaml.Unmarshal(src.Data, &top) // The plugin's own decoder has the say on errors.
	if !src.shared {
		im.inspect(src, fileType{})
		im.noteUnknownKeys(src, "", top, topKey)
	}
	var first map[string]any
	if kindlessDecoder(src).Decode(&first) == nil && len(first) == 0 && len(top) > 0 {
		im.note(src.name, "all of %s is ignored, because a comment or a blank line above the first --- counts as the one document that is read", topKey)
	}
	for key, value := range top {
		if object, ok := value.(map[string]any); ok && strings.EqualFold(key, topKey) {
			return object
		}
	}
	return nil
}

func (im *importer) decodeNodeSelectors(src source, into any) {
	im.checkFlowStyle(src, render.PodNodeSelector+" hangs")
	// The plugin tries until a document decodes, keeping what a failed attempt left. The bound is ours: it has none.
	decoder := kindlessDecoder(src)
	for range bytes.Count(src.Data, []byte("---")) + 1 {
		err := decoder.Decode(into)
		if err == nil || errors.Is(err, io.EOF) {
			break
		}
		im.note(src.name, "%s ignores what it cannot decode: %s", render.PodNodeSelector, src.describeKindless(err))
	}
	im.inspectKindless(src, nodeSelectorKey)
}

// checkFlowStyle reports a file that the decoder of older releases takes for JSON, and fails on.
func (im *importer) checkFlowStyle(src source, outcome string) {
	if !utilyaml.IsJSONBuffer(src.Data) || json.NewDecoder(bytes.NewReader(src.Data)).Decode(new(json.RawMessage)) == nil {
		return
	}
	const flaw = "the file starts with { and is not JSON, on which %s before Kubernetes %s, so it must be JSON or in block style"
	switch from := release.ReadsFlowStyleFrom(); {
	case im.Release.IsZero():
		im.fatalOnSome(src.name, flaw, outcome, from)
	case im.Release.Before(from):
		im.fatal(src.name, flaw, outcome, from)
	}
}

func (im *importer) decodeImagePolicy(src source, into any) bool {
	im.checkFlowStyle(src, render.ImagePolicyWebhook+" fails")
	if err := kindlessDecoder(src).Decode(into); err != nil {
		im.fatal(src.name, "%s: %s", render.ImagePolicyWebhook, src.describeKindless(err))
		return false
	}
	written := im.inspectKindless(src, imagePolicyKey)
	im.noteUnknownKeys(src, imagePolicyKey+".", written, "kubeConfigFile", "allowTTL", "denyTTL", "retryBackoff", "defaultAllow")
	return true
}

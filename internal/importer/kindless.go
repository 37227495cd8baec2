package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
)

// Two plugins have files with no kind, and read them with another decoder than the rest: it matches keys in any case,
// takes a number for a string, and splits documents at every line of dashes.
const (
	nodeSelectorKey   = "podNodeSelectorPluginConfig"
	imagePolicyKey    = "imagePolicy"
	clusterDefaultKey = "clusterDefaultNodeSelector"
)

// describeKindless names the encoding where that is the cause: this decoder splits lines before it looks at it.
func (s source) describeKindless(err error) string {
	if bytes.HasPrefix(s.Data, []byte("\xff\xfe")) {
		return "the file is UTF-16; save it as UTF-8"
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

func (im *importer) podNodeSelector(src source) bool {
	var config struct {
		Entries map[string]string `json:"podNodeSelectorPluginConfig"`
	}
	im.checkFlowStyle(src)
	// The plugin tries until a document decodes, keeping what a failed attempt left. The bound is ours: it has none.
	decoder := kindlessDecoder(src)
	for range bytes.Count(src.Data, []byte("---")) + 1 {
		err := decoder.Decode(&config)
		if err == nil || errors.Is(err, io.EOF) {
			break
		}
		im.note(src.name, "%s ignores what it cannot decode: %s", nodeSelectorPlugin, src.describeKindless(err))
	}
	im.inspectKindless(src, nodeSelectorKey)
	im.setNodeSelectors(src.name, config.Entries)
	return true
}

// checkFlowStyle reports a file on which PodNodeSelector's retries never end.
func (im *importer) checkFlowStyle(src source) {
	if !utilyaml.IsJSONBuffer(src.Data) || json.NewDecoder(bytes.NewReader(src.Data)).Decode(new(json.RawMessage)) == nil {
		return
	}
	const flaw = "the file starts with { and is not JSON, on which %s hangs before Kubernetes %s; write it as JSON or in block style"
	switch from := release.ReadsFlowStyleFrom(); {
	case im.Release.IsZero():
		im.note(src.name, flaw, nodeSelectorPlugin, from)
	case im.Release.Before(from):
		im.fatal(src.name, flaw, nodeSelectorPlugin, from)
	}
}

func (im *importer) setNodeSelectors(where string, entries map[string]string) {
	settings := &v1alpha1.PodNodeSelector{}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		set, err := labels.ConvertSelectorToLabelsMap(entries[key])
		selector := v1alpha1.NodeSelectorOf(set)
		if len(selector) == 0 {
			selector = nil
		}
		switch {
		case key != clusterDefaultKey && len(validation.IsDNS1123Label(key)) > 0:
			im.note(where, "the key %q is ignored, because it is neither %s nor a name that a namespace can have", key, clusterDefaultKey)
		case err != nil:
			im.problem(where, "%s: %q is not key=value labels separated by commas, so creating a pod that it applies to fails; it is left out", key, entries[key])
		case key == clusterDefaultKey:
			settings.ClusterDefault = selector
		default:
			settings.Allowed = append(settings.Allowed, v1alpha1.NamespaceNodeSelector{Namespace: key, NodeSelector: selector})
		}
	}
	im.Settings.PodNodeSelector = settings
}

func (im *importer) imagePolicy(src source) bool {
	settings, kubeConfigFile := im.readImagePolicy(src)
	if settings == nil {
		return false
	}
	if kubeConfigFile == "" {
		im.fatal(src.name, "%s has no kubeConfigFile", imagePolicyPlugin)
		return true
	}
	if !path.IsAbs(kubeConfigFile) {
		im.note(src.name, "kubeConfigFile %s is relative to the API server's working directory, which is taken to be /", kubeConfigFile)
	}
	settings.KubeconfigSecretRef = new(im.kubeconfig(imagePolicyPlugin, kubeConfigFile))
	return true
}

// readImagePolicy sets all but the kubeconfig.
func (im *importer) readImagePolicy(src source) (settings *v1alpha1.ImagePolicyWebhook, kubeConfigFile string) {
	var config struct {
		ImagePolicy struct {
			KubeConfigFile string `json:"kubeConfigFile"`
			AllowTTL       *int32 `json:"allowTTL"`
			DenyTTL        *int32 `json:"denyTTL"`
			RetryBackoff   *int32 `json:"retryBackoff"`
			DefaultAllow   *bool  `json:"defaultAllow"`
		} `json:"imagePolicy"`
	}
	if err := kindlessDecoder(src).Decode(&config); err != nil {
		im.fatal(src.name, "%s: %s", imagePolicyPlugin, src.describeKindless(err))
		return nil, ""
	}
	written := im.inspectKindless(src, imagePolicyKey)
	im.noteUnknownKeys(src, imagePolicyKey+".", written, "kubeConfigFile", "allowTTL", "denyTTL", "retryBackoff", "defaultAllow")
	c := config.ImagePolicy
	im.Settings.ImagePolicyWebhook = &v1alpha1.ImagePolicyWebhook{
		AllowTTLSeconds: c.AllowTTL, DenyTTLSeconds: c.DenyTTL, RetryBackoffMilliseconds: c.RetryBackoff, DefaultAllow: c.DefaultAllow,
	}
	return im.Settings.ImagePolicyWebhook, c.KubeConfigFile
}

package render

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
)

var (
	customPath = specPath.Child("customPlugins")
	customName = regexp.MustCompile(`^[A-Za-z0-9][-A-Za-z0-9_./]*$`)
)

// maxCustomName leaves room for the suffix in a ConfigMap's key.
const maxCustomName = maxPluginName - len(configSuffix)

// mergeKey is the key << as json.Marshal writes it. It is the one text that the YAML library fails to quote.
const mergeKey = `"\u003c\u003c":`

func (r *renderer) customPlugins(Plugin) {
	keys := sets.New(ConfigKey)
	for i, plugin := range bounded(r, customPath, r.Settings.CustomPlugins, maxPlugins) {
		path, key := customPath.Index(i).Child("name"), keyOf(plugin.Name, configSuffix)
		switch upstream := upstreamSpelling(plugin.Name); {
		case !r.fits(path, plugin.Name, maxCustomName):
		case !customName.MatchString(plugin.Name):
			r.invalid(path, plugin.Name, "must start with a letter or digit, and have only those and - _ . /")
		case slices.Contains(r.Settings.DisablePlugins, plugin.Name):
			// The entry only says that the API server has the plugin.
		case Lookup(upstream).Field != "":
			r.invalid(path, plugin.Name, "%s is an upstream plugin; configure it in %s", upstream, Lookup(upstream).path())
		case upstream != "":
			r.invalid(path, plugin.Name, "%s is an upstream plugin, and takes no configuration; list it in spec.enablePlugins", upstream)
		case keys.Has(key):
			r.invalid(path, plugin.Name, "its file, %s, is already taken; list each plugin once", key)
		default:
			keys.Insert(key)
			r.customPlugin(customPath.Index(i), plugin)
		}
	}
}

func (r *renderer) customPlugin(path *field.Path, plugin v1alpha1.CustomPlugin) {
	r.want(plugin.Name, path)
	if closest := MeantPlugin(r.Server.Release, plugin.Name); closest != "" {
		r.warn("UnknownPlugin", path.Child("name"), "the API server starts only if its binary has a plugin named %s; did you mean %s?", plugin.Name, closest)
	}
	if plugin.Configuration == nil {
		return
	}
	raw, err := json.Marshal(plugin.Configuration)
	if err != nil || raw[0] != '{' {
		r.add(field.TypeInvalid(path.Child("configuration"), field.OmitValueType{}, "must be an object"))
		return
	}
	if bytes.Contains(raw, []byte(mergeKey)) {
		r.invalid(path.Child("configuration"), field.OmitValueType{}, "has the key <<, which the API server would read as a YAML merge; rename it")
	}
	text, err := toYAML(plugin.Configuration, true)
	if err != nil {
		r.invalid(path.Child("configuration"), field.OmitValueType{}, "%v", err)
	}
	r.addConfig(plugin.Name, text)
}

// upstreamSpelling returns the upstream plugin, of any release, that has this name in any case.
func upstreamSpelling(name string) string {
	all := release.AllPlugins()
	if i := slices.IndexFunc(all, func(plugin string) bool { return strings.EqualFold(plugin, name) }); i >= 0 {
		return all[i]
	}
	return ""
}

func identifyCustomPlugin(entry any) (key, plugin string) {
	name := entry.(v1alpha1.CustomPlugin).Name
	return name, name
}

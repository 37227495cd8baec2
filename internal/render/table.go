package render

import (
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render/static"
)

// Plugin is one row of the table: a field of the settings, and the upstream plugin that it configures.
type Plugin struct {
	// Name is empty for a field that belongs to no single plugin.
	Name string
	// Field is the JSON path within the settings. A layer that disables the plugin clears that field in those below.
	Field string
	// File is set where the form of the plugin's file depends on the release, and Format where it has only one.
	File   release.File
	Format release.Format
	// Identify makes profiles merge the field's list entry by entry, and not whole. It returns what tells an entry from
	// the others and, in a list that serves several plugins, the one that the entry is for.
	Identify func(entry any) (key, plugin string)
	// Import reads the plugin's file into the settings.
	Import func(ExistingFile, *v1alpha1.Settings)

	// render checks the field and writes the plugin's file.
	render func(*renderer, Plugin)
	// needsFile says that the server does not start with the plugin on and no file for it.
	needsFile bool
}

// The plugins that other code names.
const (
	EventRateLimit     = "EventRateLimit"
	ImagePolicyWebhook = "ImagePolicyWebhook"
	PodNodeSelector    = "PodNodeSelector"
	PodSecurity        = "PodSecurity"
)

// Plugins is the table that merging, rendering and importing go by. Rows are rendered in this order, which is also that
// of the messages. A row may use what an earlier one has left in the renderer.
var Plugins = []Plugin{
	{
		Name: PodSecurity, Field: "podSecurity", File: release.PodSecurityFile,
		render: whenSet((*renderer).podSecurity), Import: importPodSecurity,
	},
	{
		Name: EventRateLimit, Field: "eventRateLimit", Format: eventRateLimitFormat, needsFile: true,
		render: whenSet((*renderer).eventRateLimit), Import: importEventRateLimit, Identify: identifyEventLimit,
	},
	{
		Name: "PodTolerationRestriction", Field: "podTolerationRestriction", Format: tolerationFormat,
		render: whenSet((*renderer).podTolerationRestriction), Import: importPodTolerationRestriction,
	},
	{
		Name: "ResourceQuota", Field: "resourceQuota", File: release.ResourceQuotaFile,
		render: whenSet((*renderer).resourceQuota), Import: importResourceQuota,
	},
	{
		Name: ImagePolicyWebhook, Field: "imagePolicyWebhook", needsFile: true,
		render: whenSet((*renderer).imagePolicyWebhook), Import: importImagePolicyWebhook,
	},
	{Field: "projectNodeSelector", render: whenSet((*renderer).projectNodeSelector)},
	{Field: "policies", render: (*renderer).policies, Identify: identifyPolicy},
	{Field: staticField, render: (*renderer).staticManifests, Identify: identifyManifest},
	policyPlugin(static.MutatingPolicyPlugin),
	policyPlugin(static.ValidatingPolicyPlugin),
	webhookPlugin(static.MutatingWebhookPlugin, "webhookCredentials.mutating"),
	webhookPlugin(static.ValidatingWebhookPlugin, "webhookCredentials.validating"),
	{Field: "customPlugins", render: (*renderer).customPlugins, Identify: identifyCustomPlugin},
	{Name: PodNodeSelector, Field: "podNodeSelector", render: (*renderer).podNodeSelector, Import: importPodNodeSelector},
}

// byName is filled in late, because the table's own functions read it.
var byName = map[string]Plugin{}

func init() {
	for _, p := range Plugins {
		byName[p.Name] = p
	}
	delete(byName, "")
}

// Lookup returns a plugin's row, or the zero row for a plugin that has no settings.
func Lookup(name string) Plugin { return byName[name] }

func (p Plugin) path() *field.Path { return specPath.Child(p.Field) }

// whenSet is for a plugin that has nothing to do without its section of the settings.
func whenSet[T any](render func(*renderer, Plugin, *T)) func(*renderer, Plugin) {
	return func(r *renderer, p Plugin) {
		if section := FieldOf(&r.Settings, p.Field).Interface().(*T); section != nil {
			render(r, p, section)
		}
	}
}

// FieldOf follows a path such as a row's Field from a pointer to a struct. A nil pointer on the way reads as empty.
func FieldOf(pointer any, path string) reflect.Value {
	value := reflect.ValueOf(pointer)
	for name := range strings.SplitSeq(path, ".") {
		if value.IsNil() {
			value = reflect.New(value.Type().Elem())
		}
		value = value.Elem().FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, name) })
	}
	return value
}

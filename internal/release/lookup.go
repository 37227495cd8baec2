package release

import (
	"cmp"
	"maps"
	"slices"
)

func (s span) has(r Release) bool {
	minor := r.Nearest().minor
	return minor >= s.added && (s.removed == 0 || minor < s.removed)
}

// namesIn returns the sorted keys of the rows that the release has.
func namesIn(r Release, table map[string]span) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(table)), func(name string) bool { return !table[name].has(r) })
}

func pluginSpan(name string) span { return cmp.Or(defaultPlugins[name], optionalPlugins[name]) }

// AllPlugins lists the plugins that any release in the table has, sorted.
func AllPlugins() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(defaultPlugins)), maps.Keys(optionalPlugins))
	slices.Sort(names)
	return names
}

// IsUpstream reports whether any release in the table has the plugin.
func IsUpstream(name string) bool {
	_, isDefault := defaultPlugins[name]
	_, isOptional := optionalPlugins[name]
	return isDefault || isOptional
}

// PluginAdded is the first release with a plugin, or zero if it is older than the table.
func PluginAdded(name string) Release { return Release{pluginSpan(name).added} }

// PluginRemoved is the first release without a plugin, or zero if it is still there.
func PluginRemoved(name string) Release { return Release{pluginSpan(name).removed} }

// HasPlugin reports whether the release knows the plugin's name.
func (r Release) HasPlugin(name string) bool { return IsUpstream(name) && pluginSpan(name).has(r) }

// Lacks reports whether a plugin is only in other releases. The zero release lacks none.
func (r Release) Lacks(name string) bool {
	return !r.IsZero() && IsUpstream(name) && !r.HasPlugin(name)
}

// Plugins lists every plugin of the release, sorted.
func (r Release) Plugins() []string {
	return slices.DeleteFunc(AllPlugins(), func(name string) bool { return !r.HasPlugin(name) })
}

// DefaultPlugins lists those that are on unless they are disabled, sorted.
func (r Release) DefaultPlugins() []string { return namesIn(r, defaultPlugins) }

// QuotaScopes lists the scopes that the release's quotas can select, sorted.
func (r Release) QuotaScopes() []string { return namesIn(r, quotaScopes) }

// File is a configuration file whose format depends on the release.
type File string

// The files whose format depends on the release.
const (
	Envelope          File = "AdmissionConfiguration"
	PodSecurityFile   File = "PodSecurity"
	ResourceQuotaFile File = "ResourceQuota"
	WebhookFile       File = "Webhook"
)

// Format is the type of a configuration file.
type Format struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
}

type format struct {
	Format
	span
}

// Formats lists the forms of a file that the release reads, newest first.
func (r Release) Formats(file File) []Format {
	var readable []Format
	for _, f := range formats[file] {
		if f.has(r) {
			readable = append(readable, f.Format)
		}
	}
	return readable
}

// Format is the newest form of a file that the release reads, or zero if it reads none.
func (r Release) Format(file File) Format {
	if readable := r.Formats(file); len(readable) > 0 {
		return readable[0]
	}
	return Format{}
}

// StrictFrom is the first release that does not start when the file has an unknown or a repeated key, or zero if all
// pass over such keys.
func (f File) StrictFrom() Release { return Release{strictFrom[f]} }

// ReadsFlowStyleFrom is the first release whose PodNodeSelector reads a file that starts with { and is not JSON. Earlier
// ones retry it forever, and never start.
func ReadsFlowStyleFrom() Release { return Release{firstWithYAMLFallback} }

// Package importer turns an API server's existing admission configuration into settings.
//
// It reads the files with the server's own decoders, as leniently as the release does, and says what the server passed
// over. Values are checked by the server's own validation where that can be imported, and by the code that renders them.
package importer

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
)

// Setup is an API server's admission configuration.
type Setup struct {
	// Name and Namespace are those of the resource to be, which new Secrets follow.
	Name, Namespace string
	// Release is the server's release, or zero if that is not known.
	Release release.Release
	controlplane.Flags
	// FlagsUnknown takes every configured plugin as on.
	FlagsUnknown bool
	// Config is the file that ConfigFile names, if it was handed over by itself. It may then be one plugin's own file.
	Config *File
	Files  Files
}

// Result is what a setup comes to.
type Result struct {
	Settings v1alpha1.Settings
	// Notes say what the server was ignoring, and what was assumed.
	Notes []string
	// Problems say why the server could not have started, or what the settings lack.
	Problems []string
	// Commands are shell commands that create the Secrets that the settings refer to.
	Commands []string
	// Kubeconfigs are the contents of those references, where they could be read. They are credentials.
	Kubeconfigs map[v1alpha1.SecretKeyRef][]byte
}

type importer struct {
	Setup
	Result
	// implied are the plugins that the settings enable without naming them.
	implied sets.Set[string]
}

func newImporter(setup Setup) *importer {
	im := &importer{Setup: setup, implied: sets.New[string]()}
	im.Kubeconfigs = map[v1alpha1.SecretKeyRef][]byte{}
	im.Enable = im.pluginNames("--enable-admission-plugins", setup.Enable)
	im.Disable = im.pluginNames("--disable-admission-plugins", setup.Disable)
	return im
}

// Import reads a setup.
func Import(setup Setup) Result {
	im := newImporter(setup)
	for _, name := range setup.EarlierConfigFiles {
		if path.Join("/", name) != path.Join("/", setup.ConfigFile) {
			im.note(name, "it is ignored, because --admission-control-config-file is given again and the last one wins")
		}
	}
	if setup.ConfigFile != "" {
		im.loadConfig()
	}
	return im.finish()
}

func (im *importer) note(where, format string, args ...any) {
	im.Notes = append(im.Notes, where+": "+fmt.Sprintf(format, args...))
}

func (im *importer) problem(where, format string, args ...any) {
	im.Problems = append(im.Problems, where+": "+fmt.Sprintf(format, args...))
}

func (im *importer) fatal(where, format string, args ...any) {
	im.problem(where, "the API server cannot start: "+format, args...)
}

// fatalOnSome is for a mistake that only some releases start with, while the release is not known.
func (im *importer) fatalOnSome(where, format string, args ...any) {
	im.problem(where, format+"; correct the file, or name the server's release with --kubernetes-version", args...)
}

// read opens an absolute name as it is written, which is what the server does. It cleans only relative ones.
func (im *importer) read(name string) (File, error) {
	if path.IsAbs(name) && strings.HasSuffix(name, "/") {
		return File{}, fmt.Errorf("%s ends in a slash, so it names no file, and the API server does not start on it", name)
	}
	if err := im.checkDetour(name); err != nil {
		return File{}, err
	}
	return im.Files.Read(name)
}

// checkDetour looks for the directory that an absolute name enters and leaves again by "..".
func (im *importer) checkDetour(name string) (err error) {
	if dir, _, leaves := strings.Cut(name, "/../"); leaves && path.IsAbs(name) {
		_, err = im.Files.List(dir + "/")
	}
	return err
}

func (im *importer) pluginNames(flag string, written []string) []string {
	var names []string
	for _, name := range written {
		trimmed := strings.TrimSpace(name)
		if trimmed != name || name == "" {
			im.fatal(flag, "a space or a stray comma makes the name %q", name)
		}
		if trimmed != "" {
			names = append(names, trimmed)
		}
	}
	return names
}

// turnsOn reports whether the server runs a plugin that has an entry, and says so where it does not.
func (im *importer) turnsOn(where, plugin string) bool {
	switch meant := im.meant(plugin); {
	case meant != "":
		im.note(where, "the settings for %s are ignored, because Kubernetes has no such plugin; did you mean %s?", plugin, meant)
		return false
	case slices.Contains(im.Enable, plugin):
		return true
	case im.Release.Lacks(plugin):
		im.note(where, "the settings for %s are ignored, because Kubernetes %s has no such plugin", plugin, im.Release)
		return false
	case slices.Contains(cmp.Or(im.Release, release.Newest()).DefaultPlugins(), plugin) && !slices.Contains(im.Disable, plugin):
		return true
	case im.FlagsUnknown:
		im.Enable = append(im.Enable, plugin)
		return true
	}
	im.note(where, "the settings for %s are ignored, because that plugin is not enabled", plugin)
	return false
}

// meant is the plugin that a name is a misspelling of, if any.
func (im *importer) meant(name string) string {
	return render.MeantPlugin(cmp.Or(im.Release, release.Newest()), name)
}

// finish lists the plugins that the settings do not already stand for.
func (im *importer) finish() Result {
	enable, disable := sets.New(im.Enable...), sets.New(im.Disable...)
	for _, name := range sets.List(enable.Union(disable)) {
		if meant := im.meant(name); meant != "" {
			im.fatal(name, "its flags name this plugin, which Kubernetes does not have; did you mean %s?", meant)
			enable.Delete(name)
			disable.Delete(name)
		} else if disable.Has(name) && im.Release.Lacks(name) {
			im.fatal(name, "the plugin is disabled, and Kubernetes %s does not know its name; remove it from --disable-admission-plugins", im.Release)
		}
	}
	for _, name := range sets.List(enable.Intersection(disable)) {
		im.fatal(name, "the plugin is both enabled and disabled")
	}
	for _, name := range sets.List(enable.Difference(im.implied)) {
		if release.IsUpstream(name) {
			im.Settings.EnablePlugins = append(im.Settings.EnablePlugins, name)
		} else {
			im.addCustom(v1alpha1.CustomPlugin{Name: name})
		}
	}
	im.Settings.DisablePlugins = append(im.Settings.DisablePlugins, sets.List(disable.Difference(enable))...)
	return im.Result
}

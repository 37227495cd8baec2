package profile

import (
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render"
)

// switchPlugins unites the plugin lists. Where the layer and those below disagree about a plugin, the layer wins: it
// turns one on by naming or configuring it, and turns one off together with its settings.
func (m *merger) switchPlugins(layer *v1alpha1.Settings) {
	to := &m.result
	to.DisablePlugins = slices.DeleteFunc(to.DisablePlugins, func(name string) bool {
		needed := len(turnOff(layer.DeepCopy(), name)) > 0 || m.enforcer != nil && slices.Contains(pluginsBehindTenant(layer), name)
		wanted := needed && !slices.Contains(layer.DisablePlugins, name)
		if i := slices.Index(m.own.DisablePlugins, name); wanted && i >= 0 {
			m.override(fmt.Sprintf("disablePlugins[%d]", i), "needs "+name)
		}
		return wanted
	})
	// A vendor's plugin keeps its entry, which is all that says that the API server knows the name in its disable flag.
	declared := slices.Clone(to.CustomPlugins)
	for _, name := range layer.DisablePlugins {
		turnOff(to, name)
		for _, path := range turnOff(m.own.DeepCopy(), name) {
			if path != "customPlugins" {
				m.override(path, "disables "+name)
			} else if m.enforcer != nil {
				m.overridden[path] = fmt.Sprintf("AdmissionProfile %s disables %s; keep its entry, which says that the API server has that plugin", m.enforcer.Name, name)
			}
		}
	}
	to.CustomPlugins = declared
	to.EnablePlugins = join(to.EnablePlugins, layer.EnablePlugins)
	to.DisablePlugins = join(to.DisablePlugins, layer.DisablePlugins)
}

// turnOff takes out of the settings all that enables a plugin, and names the fields where it found any.
func turnOff(s *v1alpha1.Settings, plugin string) (paths []string) {
	if slices.Contains(s.EnablePlugins, plugin) {
		s.EnablePlugins = slices.DeleteFunc(s.EnablePlugins, func(name string) bool { return name == plugin })
		paths = append(paths, "enablePlugins")
	}
	for _, p := range render.Plugins {
		switch value := render.FieldOf(s, p.Field); {
		case value.Kind() == reflect.Slice:
			if p.Identify != nil && removeEntries(p, value, func(_, needs string) bool { return needs == plugin }) {
				paths = append(paths, p.Field)
			}
		case p.Name != "" && p.Name == plugin && !value.IsZero():
			value.SetZero()
			paths = append(paths, p.Field)
		}
	}
	return paths
}

// join appends the names that list lacks.
func join(list, more []string) []string {
	seen := sets.New(list...)
	for _, name := range more {
		if !seen.Has(name) {
			list, seen = append(list, name), seen.Insert(name)
		}
	}
	return list
}

package render

import (
	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
)

// ExistingFile is a plugin's file on an API server, as package importer hands it to the plugin's Import.
type ExistingFile struct {
	Plugin string
	Data   []byte
	// Release is zero if it is not known.
	Release release.Release
	// Decode reads the file as the server does, reports its flaws, and returns whether that gave settings.
	Decode func(into any) bool
	// Note says what the server ignores, Problem what the settings will lack, and Fatal why the server cannot start.
	Note, Problem, Fatal func(format string, args ...any)
	// Kubeconfig returns a reference that stands for a kubeconfig that the file names, or nil if the plugin has no use for it.
	Kubeconfig func(name string) *v1alpha1.SecretKeyRef
	// AddManifests adds those in a directory to the settings.
	AddManifests func(dir string)
}

// unlessEmpty leaves an empty list unset. In a server's file the two are the same; in settings, empty overrides a profile.
func unlessEmpty[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}

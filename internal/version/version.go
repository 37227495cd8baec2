// Package version says which version of the project a binary was built from.
package version

import "runtime/debug"

// version is set by the linker: -X clusteradmission.dev/operator/internal/version.version=v1.2.3.
var version string

// String returns the version that the linker set. Without one, as after `go install`, it returns the module's version,
// which is "(devel)" when Go knows none.
func String() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

package explain

import (
	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
)

// Server is an API server with its admission settings.
type Server struct {
	Release                release.Release
	Gates                  map[string]bool
	EnabledPlugins         []string
	Settings               v1alpha1.Settings
	NamespaceNodeSelectors []v1alpha1.NamespaceNodeSelector
	// ServedProjectNodeSelector says that it is a webhook, and not static policies.
	ServedProjectNodeSelector bool
	// NotReadySeconds and UnreachableSeconds are how long the two default tolerations last, if the server's flags say.
	NotReadySeconds, UnreachableSeconds *int64

	// policies is nil until they are compiled.
	policies []compiledPolicy
	// done ends their evaluation. It may be nil.
	done <-chan struct{}
}

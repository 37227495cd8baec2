package render

import (
	"fmt"

	"clusteradmission.dev/operator/internal/release"
)

// Server is an API server as its owner has it, without our edits.
type Server struct {
	Release release.Release
	// Enable and Disable are the owner's plugin flags.
	Enable, Disable []string
	Gates           map[string]bool
	// EmulatedVersion is the release that --emulated-version names, if any.
	EmulatedVersion string
	// ReplacesConfig says that our admission config file takes the place of the owner's.
	ReplacesConfig bool
}

// behavesAs is the release whose gates and CEL libraries the server has. Plugin names and formats follow the binary.
func (s Server) behavesAs() release.Release {
	if emulated, err := release.Parse(s.EmulatedVersion); err == nil && emulated.Before(s.Release) {
		return emulated
	}
	return s.Release
}

// require says what keeps a feature off on this server, if anything does.
func (s Server) require(gate release.Gate) error {
	switch {
	case s.Release.Nearest().Before(gate.Added()):
		return fmt.Errorf("needs Kubernetes %s or later, and this is %s", gate.Added(), s.Release)
	case s.behavesAs().Nearest().Before(gate.Added()):
		return fmt.Errorf("needs Kubernetes %s or later, and the API server has --emulated-version=%s", gate.Added(), s.behavesAs())
	case !s.behavesAs().GateOn(gate, s.Gates):
		return fmt.Errorf("needs --feature-gates=%s=true on this API server, which the operator never sets", gate)
	}
	return nil
}

// checkServer looks at what the owner has set, apart from plugins.
func (r *renderer) checkServer() {
	rel := r.Server.Release
	if nearest := rel.Nearest(); nearest != rel {
		r.warn("UnknownRelease", nil, "this operator knows Kubernetes %s to %s, so the settings for %s were checked against %s",
			release.Oldest(), release.Newest(), rel, nearest)
	}
	emulated := r.Server.EmulatedVersion
	if _, err := release.Parse(emulated); emulated != "" && err != nil {
		r.invalid(ownerPath, emulated, "its --emulated-version %v", err)
	}
	for _, gate := range release.Gates() {
		if _, set := r.Server.Gates[string(gate)]; set && !rel.HasGate(gate) && gate.Added().Before(rel) {
			r.invalid(ownerPath, string(gate), "its --feature-gates names a gate that was removed in %s, which stops the API server of %s; remove it from that flag",
				gate.Removed(), rel)
		}
	}
}

// absence says why a release lacks a plugin that other releases have.
func absence(rel release.Release, name string) string {
	if added := release.PluginAdded(name); rel.Nearest().Before(added) {
		return fmt.Sprintf("was added in %s, and this is %s", added, rel)
	}
	return fmt.Sprintf("was removed in %s, and this is %s", release.PluginRemoved(name), rel)
}

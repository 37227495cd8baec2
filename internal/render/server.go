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
	// NewerGateSyntax says that the gates have a component, as in kube:Name, or an entry of only white space.
	NewerGateSyntax bool
	// RuntimeConfig is keyed as --runtime-config is. PartialRuntimeConfig says that some of it cannot be seen.
	RuntimeConfig        map[string]bool
	PartialRuntimeConfig bool
	// EmulatedVersion and MinCompatibilityVersion are the releases that those two flags name, if any.
	EmulatedVersion, MinCompatibilityVersion string
	// NotReadySeconds and UnreachableSeconds are how long the two default tolerations last, as the flags have it.
	NotReadySeconds, UnreachableSeconds string
	// StrayArgument is neither a flag nor a flag's value.
	StrayArgument string
	// Underscored are the names of the flags that are written with underscores.
	Underscored []string
	// ReplacesConfig says that our admission config file takes the place of the owner's.
	ReplacesConfig bool
}

// behavesAs is the release whose gates the server has. Plugin names and formats follow the binary.
func (s Server) behavesAs() release.Release {
	if emulated, err := release.Parse(s.EmulatedVersion); err == nil && emulated.Before(s.Release) {
		return emulated
	}
	return s.Release
}

// Libraries is the release whose CEL libraries the server lets a new expression use.
func (s Server) Libraries() release.Release {
	if stated, err := release.Parse(s.MinCompatibilityVersion); err == nil {
		return stated.Nearest()
	}
	return s.behavesAs().Nearest().Previous()
}

// SkipsReviews reports whether the server calls no webhook for reviews, such as TokenReview.
func (s Server) SkipsReviews() bool { return s.require(release.SkipReviewsGate) == nil }

// require says what keeps a feature off on this server, if anything does. The empty gate is always on.
func (s Server) require(gate release.Gate) error {
	switch {
	case gate == "":
	case s.Release.Nearest().Before(gate.Added()):
		return fmt.Errorf("needs Kubernetes %s or later, and this is %s", gate.Added(), s.Release)
	case s.behavesAs().Nearest().Before(gate.Added()):
		return fmt.Errorf("needs Kubernetes %s or later, and the API server has --emulated-version=%s", gate.Added(), s.behavesAs())
	case !s.behavesAs().GateOn(gate, s.Gates):
		return fmt.Errorf("needs --feature-gates=%s=true on this API server, which the operator never sets", gate)
	}
	return nil
}

// absence says why a release lacks a plugin that other releases have.
func absence(rel release.Release, name string) string {
	if added := release.PluginAdded(name); rel.Nearest().Before(added) {
		return fmt.Sprintf("was added in %s, and this is %s", added, rel)
	}
	return fmt.Sprintf("was removed in %s, and this is %s", release.PluginRemoved(name), rel)
}

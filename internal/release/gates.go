package release

import (
	"maps"
	"slices"
)

// Gate is the name of a feature gate.
type Gate string

// The feature gates that other code names.
const (
	PodSecurityGate         Gate = "PodSecurity"
	SecurityContextDenyGate Gate = "SecurityContextDeny"
	ValidatingPolicyGate    Gate = "ValidatingAdmissionPolicy"
	MutatingPolicyGate      Gate = "MutatingAdmissionPolicy"
	StaticManifestsGate     Gate = "ManifestBasedAdmissionControlConfig"
	SkipReviewsGate         Gate = "ExcludeAdmissionWebhookVirtualResources"
)

// gate is the releases that know a gate's name, and the first in which it is beta, on by default, stable and
// locked on. A zero means never.
type gate struct {
	span
	beta, on, stable, locked int
}

// StablePoliciesFrom is the first release that serves ValidatingAdmissionPolicies in v1.
func StablePoliciesFrom() Release { return Release{gates[ValidatingPolicyGate].stable} }

// Gates lists the gates in the table, sorted.
func Gates() []Gate { return slices.Sorted(maps.Keys(gates)) }

// PluginGate is the gate without which a plugin loads and does nothing, or empty.
func PluginGate(plugin string) Gate { return pluginGates[plugin] }

// ScopeGate is the gate without which a quota scope matches nothing, or empty.
func ScopeGate(scope string) Gate { return scopeGates[scope] }

// Added is the first release that knows the gate.
func (g Gate) Added() Release { return Release{gates[g].added} }

// Removed is the first release that no longer knows the gate, or zero.
func (g Gate) Removed() Release { return Release{gates[g].removed} }

// HasGate reports whether the release accepts the gate's name in --feature-gates.
func (r Release) HasGate(name Gate) bool { return gates[name].has(r) }

// Locks reports whether the release does not start with the gate turned off.
func (r Release) Locks(name Gate) bool {
	return gates[name].locked != 0 && r.Nearest().minor >= gates[name].locked
}

// GateOn reports whether a feature is on, given what --feature-gates sets. With --emulated-version, ask that release.
func (r Release) GateOn(name Gate, set map[string]bool) bool {
	g := gates[name]
	reached := func(minor int) bool { return minor != 0 && r.Nearest().minor >= minor }
	if !g.has(r) {
		return reached(g.stable)
	}
	if on, ok := set[string(name)]; ok {
		return on
	}
	group := "AllAlpha"
	if reached(g.beta) {
		group = "AllBeta"
	}
	if on, ok := set[group]; ok && !reached(g.stable) {
		return on
	}
	return reached(g.on)
}

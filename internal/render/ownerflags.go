package render

import (
	"maps"
	"slices"
	"strings"

	"clusteradmission.dev/operator/internal/release"
)

// checkServer looks at what the owner has set, apart from plugins.
func (r *renderer) checkServer() {
	rel := r.Server.Release
	if nearest := rel.Nearest(); nearest != rel {
		r.warn("UnknownRelease", nil, "this operator knows Kubernetes %s to %s, so the settings for %s were checked against %s",
			release.Oldest(), release.Newest(), rel, nearest)
	}
	r.checkSpelling()
	r.checkVersionFlags()
	r.checkGates()
	for _, key := range slices.Sorted(maps.Keys(r.Server.RuntimeConfig)) {
		if rel.LacksAPI(key) {
			r.invalid(ownerPath, key, "its --runtime-config names an API that Kubernetes %s does not have, which stops the API server; remove it from that flag", rel)
		}
	}
}

func (r *renderer) checkSpelling() {
	rel := r.Server.Release
	if stray := r.Server.StrayArgument; stray != "" && rel.RefusesArguments() {
		r.invalid(ownerPath, stray, "this argument is neither a flag nor a value, which stops the API server; "+
			"remove any space before it or, if a YAML list has split a flag at a comma, put that flag in quotes")
	}
	for _, name := range sortedSet(r.Server.Underscored) {
		const flaw = "it writes --%s with underscores, which stops the API server of %s"
		switch {
		case rel.ReadsUnderscores():
		case strings.Contains(name, "admission"): // Ours takes its place, for as long as the resource is there.
			r.warn("FlagNotInRelease", ownerPath, flaw+" once it gets its own flags back; write it with dashes", name, rel)
		default:
			r.invalid(ownerPath, name, flaw+"; write it with dashes", name, rel)
		}
	}
}

func (r *renderer) checkVersionFlags() {
	s := r.Server
	// A release beyond the table may reach further back.
	reaches := func(other release.Release) bool {
		return s.Release.Emulates(other) || release.Newest().Before(s.Release)
	}
	switch emulated, err := release.Parse(s.EmulatedVersion); {
	case s.EmulatedVersion == "":
	case err != nil:
		r.invalid(ownerPath, s.EmulatedVersion, "its --emulated-version %v", err)
	case !reaches(emulated):
		r.invalid(ownerPath, s.EmulatedVersion, "it has --emulated-version=%s, which Kubernetes %s cannot emulate; change or remove that flag", emulated, s.Release)
	}
	switch oldest, err := release.Parse(s.MinCompatibilityVersion); {
	case s.MinCompatibilityVersion == "":
	case s.Release.Before(release.MinCompatibilityFrom()):
		r.invalid(ownerPath, s.MinCompatibilityVersion, "its --min-compatibility-version was added in %s, and this is %s; remove that flag",
			release.MinCompatibilityFrom(), s.Release)
	case err == nil && (!reaches(oldest) || s.behavesAs().Before(oldest)):
		r.invalid(ownerPath, s.MinCompatibilityVersion, "its --min-compatibility-version is out of range, which stops the API server of %s; "+
			"set it to %s, or remove that flag", s.Release, s.behavesAs())
	}
}

func (r *renderer) checkGates() {
	rel, behaviour := r.Server.Release, r.Server.behavesAs()
	if r.Server.NewerGateSyntax && !rel.HasComponents() {
		r.invalid(ownerPath, "--feature-gates", "it has a component, such as kube:, before a gate's name, or an entry of only white space, which stops the API server of %s; remove that", rel)
	}
	for _, gate := range release.Gates() {
		var flaw string
		switch on, set := r.Server.Gates[string(gate)]; {
		case !set:
		case !on && gate == release.StaticManifestsGate: // A caller that has no room for static manifests says so on any release.
		case behaviour.Nearest().Before(gate.Added()):
			flaw = "names a gate that was added in " + gate.Added().String()
		case !rel.HasGate(gate):
			flaw = "names a gate that was removed in " + gate.Removed().String()
		case !on && behaviour.Locks(gate):
			flaw = "turns off a gate that is locked on"
		}
		if flaw != "" {
			r.invalid(ownerPath, string(gate), "its --feature-gates %s, which stops the API server of %s; remove it from that flag", flaw, behaviour)
		}
	}
}

// checkScopeGates points at the quota scopes that the release has, and that a gate keeps from matching anything.
func (r *renderer) checkScopeGates() {
	for _, scope := range r.out.Contents.QuotaScopes {
		if err := r.Server.require(release.ScopeGate(scope)); err != nil && slices.Contains(r.Server.Release.QuotaScopes(), scope) {
			r.warn("SettingHasNoEffect", specPath.Child("resourceQuota", "limitedResources"),
				"the scope %s matches nothing, because it %v; remove it here, or change the API server", scope, err)
		}
	}
}

package release

// A server emulates at most emulationReach releases back, and none before firstEmulated.
const firstEmulated, emulationReach = 31, 3

// Emulates reports whether the release starts with --emulated-version set to the other.
func (r Release) Emulates(other Release) bool {
	return other.minor <= r.minor && other.minor >= max(r.minor-emulationReach, firstEmulated)
}

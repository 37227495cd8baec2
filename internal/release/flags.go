package release

// Emulates reports whether the release starts with --emulated-version set to the other.
func (r Release) Emulates(other Release) bool {
	return other.minor <= r.minor && other.minor >= max(r.minor-emulationReach, firstEmulated)
}

// HasComponents reports whether the release reads --feature-gates=kube:Name=true. That parser also trims each entry.
func (r Release) HasComponents() bool { return r.minor >= firstEmulated }

// MinCompatibilityFrom is the first release with --min-compatibility-version. It takes the releases that can be emulated.
func MinCompatibilityFrom() Release { return Release{firstWithMinCompatibility} }

// RefusesArguments reports whether an argument that is neither a flag nor a value stops the release.
func (r Release) RefusesArguments() bool { return r.minor >= firstRefusingArguments }

// ReadsUnderscores reports whether the release takes underscores for the dashes in a flag's name.
func (r Release) ReadsUnderscores() bool { return r.minor >= firstWithUnderscores }

// SparesOldImages reports whether AlwaysPullImages lets a pod with another pull policy be updated.
func (r Release) SparesOldImages() bool { return r.minor >= firstSparingOldImages }

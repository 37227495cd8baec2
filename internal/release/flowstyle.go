package release

// firstWithYAMLFallback is the release whose decoder tries YAML on a text that starts with { and is not JSON.
const firstWithYAMLFallback = 33

// ReadsFlowStyleFrom is the first release whose PodNodeSelector reads a file that starts with { and is not JSON. Earlier
// ones retry it forever, and never start.
func ReadsFlowStyleFrom() Release { return Release{firstWithYAMLFallback} }

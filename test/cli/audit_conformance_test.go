//go:build conformance

package cli

import "testing"

// TestTheCISSampleOnTheBenchmarksReleases takes the first and the last release that the benchmark is written for.
func TestTheCISSampleOnTheBenchmarksReleases(t *testing.T) {
	for _, release := range []string{"1.32", "1.34"} {
		t.Run(release, func(t *testing.T) { proveCISSample(t, release) })
	}
}

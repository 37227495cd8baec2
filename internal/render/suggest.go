package render

import (
	"fmt"
	"strings"

	"clusteradmission.dev/operator/internal/release"
)

// adviceOnName says what to do about a plugin name that the release does not know.
func (r *renderer) adviceOnName(name string) string {
	if strings.Contains(name, ",") {
		return "give each plugin an entry of its own"
	}
	if closest := MeantPlugin(r.Server.Release, name); closest != "" {
		return fmt.Sprintf("did you mean %q?", closest)
	}
	return "remove it, or list it in spec.customPlugins if this API server was built with it"
}

// MeantPlugin returns the release's plugin that a name is a misspelling of. It is empty for a name that any release has.
func MeantPlugin(rel release.Release, name string) string {
	if release.IsUpstream(name) {
		return ""
	}
	return closestTo(name, rel.Plugins())
}

// closestTo returns the known name that one is a misspelling of, if any.
func closestTo(name string, known []string) string {
	const maxTypos = 3
	closest, least := "", maxTypos+1
	for _, candidate := range known {
		if len(name) > len(candidate)+maxTypos {
			continue
		}
		if distance := editDistance(strings.ToLower(name), strings.ToLower(candidate)); distance < least {
			closest, least = candidate, distance
		}
	}
	return closest
}

// editDistance counts the bytes to insert, delete or replace to turn a into b.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			replace := diagonal
			if a[i] != b[j] {
				replace++
			}
			diagonal, row[j+1] = row[j+1], min(replace, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

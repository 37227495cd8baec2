// Package canonical puts lists whose order means nothing into one order, so that reordering them changes no byte.
package canonical

import (
	"encoding/json"
	"slices"
	"strings"
)

// Sorted returns a copy of a list of API values, ordered by their JSON.
func Sorted[T any](list []T) []T {
	type keyed struct {
		key  string
		item T
	}
	entries := make([]keyed, len(list))
	for i, item := range list {
		// API types always marshal.
		key, _ := json.Marshal(item)
		entries[i] = keyed{string(key), item}
	}
	slices.SortFunc(entries, func(a, b keyed) int { return strings.Compare(a.key, b.key) })
	sorted := slices.Clone(list)
	for i, entry := range entries {
		sorted[i] = entry.item
	}
	return sorted
}

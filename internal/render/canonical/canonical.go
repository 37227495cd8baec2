// Package canonical puts lists whose order means nothing into one order, so that reordering them changes no byte.
package canonical

import (
	"encoding/json"
	"maps"
	"slices"
)

// Sorted returns a copy of a list of API values, ordered by their JSON.
func Sorted[T any](list []T) []T {
	byJSON := map[string][]T{}
	for _, item := range list {
		// API types always marshal.
		key, _ := json.Marshal(item)
		byJSON[string(key)] = append(byJSON[string(key)], item)
	}
	sorted := slices.Clone(list[:0]) // Nil stays nil and empty stays empty, since they marshal differently.
	for _, key := range slices.Sorted(maps.Keys(byJSON)) {
		sorted = append(sorted, byJSON[key]...)
	}
	return sorted
}

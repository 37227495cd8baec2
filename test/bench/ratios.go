package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

type latencies []time.Duration

func (l latencies) median() time.Duration { return slices.Sorted(slices.Values(l))[len(l)/2] }
func (l latencies) p99() time.Duration    { return slices.Sorted(slices.Values(l))[len(l)*99/100-1] }

// ratio is one measure against another of the same round.
type ratio struct{ of, to time.Duration }

func (r ratio) value() float64 { return float64(r.of) / float64(r.to) }

// ratios gathers the rounds of each measure.
type ratios struct {
	measures []string
	rounds   map[string][]ratio
}

func (r *ratios) add(measure string, of, to time.Duration) {
	if r.rounds == nil {
		r.rounds = map[string][]ratio{}
	}
	if r.rounds[measure] == nil {
		r.measures = append(r.measures, measure)
	}
	r.rounds[measure] = append(r.rounds[measure], ratio{of, to})
}

// print gives the median round of each, and then every round's ratio.
func (r *ratios) print(prefix string) {
	for _, measure := range r.measures {
		rounds := r.rounds[measure]
		slices.SortFunc(rounds, func(a, b ratio) int { return int(1000 * (a.value() - b.value())) })
		var all []string
		for _, round := range rounds {
			all = append(all, fmt.Sprintf("%.2f", round.value()))
		}
		median := rounds[len(rounds)/2]
		row(prefix+measure, "%.2f times: %s against %s (%s)", median.value(), short(median.of), short(median.to), strings.Join(all, ", "))
	}
}

func short(d time.Duration) string {
	if d > time.Second {
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
	return fmt.Sprintf("%.1f ms", 1000*d.Seconds())
}

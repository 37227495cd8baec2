package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/watch"
)

// timing is how long one client took to mount a fleet, and then for single edits.
type timing struct {
	mount time.Duration
	edits latencies
}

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

func (b *bench) speed(ctx context.Context) error {
	return b.compare(ctx, "Bare: ", setup{size: smallFleet})
}

func (b *bench) shipped(ctx context.Context) error {
	return b.compare(ctx, "Shipped: ", setup{size: smallFleet, shipped: true})
}

// compare gives the floor, the lower bound and the operator a fresh cluster each, with the same fleet.
func (b *bench) compare(ctx context.Context, prefix string, s setup) error {
	var all ratios
	for round := range *rounds {
		var floor, bound, ours timing
		var restarted latencies
		err := errors.Join(
			withFleet(ctx, s, func(f *fleet) (err error) { floor, err = f.floor(ctx); return err }),
			withFleet(ctx, s, func(f *fleet) (err error) { bound, err = f.bound(ctx); return err }),
			withFleet(ctx, s, func(f *fleet) (err error) {
				if ours, restarted, err = f.operate(ctx); err != nil || round > 0 {
					return err
				}
				return f.measureQuiet(ctx)
			}),
		)
		if err != nil {
			return err
		}
		if !s.shipped {
			b.small = ours.mount
		}
		all.add("1,000 tenants mounted, against the floor", ours.mount, floor.mount)
		all.add("the lower bound of that, against the floor", bound.mount, floor.mount)
		all.add("1,000 tenants mounted, against the lower bound", ours.mount, bound.mount)
		all.add("one edit's median, against the floor", ours.edits.median(), floor.edits.median())
		all.add("the lower bound of an edit, against the floor", bound.edits.median(), floor.edits.median())
		all.add("one edit's median, against the lower bound", ours.edits.median(), bound.edits.median())
		all.add("one edit's p99 just after a restart, against the usual", restarted.p99(), ours.edits.p99())
	}
	all.print(prefix)
	return nil
}

// operate times the operator, and its edits once more just after a restart.
func (f *fleet) operate(ctx context.Context) (t timing, restarted latencies, err error) {
	edit := func(value string) (latencies, error) {
		return f.timeEdits(ctx, func(namespace string) (time.Time, error) {
			err := f.edit(ctx, namespace, value)
			return time.Now(), err
		})
	}
	if t.mount, err = f.mountAll(ctx, "speed"); err != nil {
		return t, nil, err
	}
	if t.edits, err = edit("steady"); err != nil {
		return t, nil, err
	}
	if err := errors.Join(f.operator.awaitIdle(ctx), f.restart(ctx)); err != nil {
		return t, nil, err
	}
	if restarted, err = edit("restarted"); err != nil {
		return t, nil, err
	}
	return t, restarted, f.operator.awaitIdle(ctx)
}

// timeEdits times each from the moment that it names until a watch sees the tenant's Deployment change.
func (f *fleet) timeEdits(ctx context.Context, edit func(namespace string) (time.Time, error)) (took latencies, err error) {
	var changes watch.Interface
	if changes, err = f.watchDeployments(ctx); err != nil {
		return nil, err
	}
	defer changes.Stop()
	for i := range edits {
		namespace := tenantName(i * f.size / edits)
		start, err := edit(namespace)
		if err == nil {
			err = awaitChange(changes, namespace)
		}
		if err != nil {
			return nil, err
		}
		took = append(took, time.Since(start))
		time.Sleep(betweenEdits)
	}
	return took, nil
}

// timeMount times a bare client through the same watch as the operator, so that it bears that cost too.
func (f *fleet) timeMount(ctx context.Context, mount func() error) (time.Duration, error) {
	changes, err := f.watchDeployments(ctx)
	if err != nil {
		return 0, err
	}
	defer changes.Stop()
	watched := make(chan error, 1)
	go func() { watched <- awaitMounted(changes, f.size) }()
	start := time.Now()
	if err = mount(); err == nil {
		err = <-watched
	}
	return time.Since(start), err
}

package main

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/watch"
)

// contender is a client that has mounted a fleet.
type contender struct {
	*fleet
	mount time.Duration
	// ship sets off an edit of one tenant, and returns the moment from which that is timed.
	ship func(tenant int) (time.Time, error)
}

func (b *bench) speed(ctx context.Context) error {
	return b.compare(ctx, "Bare: ", setup{size: smallFleet})
}

func (b *bench) shipped(ctx context.Context) error {
	return b.compare(ctx, "Shipped: ", setup{size: smallFleet, shipped: true})
}

// compare gives the floor, the lower bound and the operator a fresh cluster each, with the same fleet. The clusters run side
// by side, so that what is compared is measured at nearly the same time: a shared machine's speed drifts.
func (b *bench) compare(ctx context.Context, prefix string, s setup) error {
	var all ratios
	for round := range *rounds {
		err := withFleet(ctx, s, func(floor *fleet) error {
			return withFleet(ctx, s, func(bound *fleet) error {
				return withFleet(ctx, s, func(ours *fleet) error {
					if err := b.round(ctx, &all, floor, bound, ours); err != nil || round > 0 {
						return err
					}
					return ours.measureQuiet(ctx)
				})
			})
		})
		if err != nil {
			return err
		}
	}
	all.print(prefix)
	return nil
}

func (b *bench) round(ctx context.Context, all *ratios, floorFleet, boundFleet, ourFleet *fleet) error {
	clients, stop := context.WithCancel(ctx)
	defer stop()
	floor, floorErr := floorFleet.floor(clients)
	bound, boundErr := boundFleet.bound(clients)
	ours, err := ourFleet.operate(ctx)
	if err = errors.Join(floorErr, boundErr, err); err != nil {
		return err
	}
	if !ours.shipped {
		b.small = ours.mount
	}
	all.add("1,000 tenants mounted, against the floor", ours.mount, floor.mount)
	all.add("the lower bound of that, against the floor", bound.mount, floor.mount)
	all.add("1,000 tenants mounted, against the lower bound", ours.mount, bound.mount)

	took, err := timeEdits(ctx, 0, floor, bound, ours)
	if err != nil {
		return err
	}
	floorEdit, boundEdit, ourEdit := took[0].median(), took[1].median(), took[2].median()
	all.add("one edit's median, against the floor", ourEdit, floorEdit)
	all.add("the lower bound of an edit, against the floor", boundEdit, floorEdit)
	all.add("one edit's median, against the lower bound", ourEdit, boundEdit)

	usual, restarted, err := ours.timeRestarts(ctx)
	if err == nil {
		all.add("one edit's p99 just after a restart, against the usual", restarted.p99(), usual.p99())
	}
	return err
}

func (f *fleet) operate(ctx context.Context) (contender, error) {
	mount, err := f.mountAll(ctx, "speed")
	return contender{f, mount, func(tenant int) (time.Time, error) {
		err := f.edit(ctx, tenantName(tenant))
		return time.Now(), err
	}}, err
}

// timeRestarts takes turns between edits at rest and edits just after a restart, in the passes after the first.
func (c contender) timeRestarts(ctx context.Context) (usual, restarted latencies, _ error) {
	for pass := 1; pass+1 < passes; pass += 2 {
		before, err := timeEdits(ctx, pass, c)
		if err = errors.Join(err, c.operator.awaitIdle(ctx), c.restart(ctx)); err != nil {
			return nil, nil, err
		}
		after, err := timeEdits(ctx, pass+1, c)
		if err = errors.Join(err, c.operator.awaitIdle(ctx)); err != nil {
			return nil, nil, err
		}
		usual, restarted = append(usual, before[0]...), append(restarted, after[0]...)
	}
	return usual, restarted, nil
}

// timeEdits lets the contenders take turns, and times each edit until a watch sees the tenant's Deployment change.
func timeEdits(ctx context.Context, pass int, contenders ...contender) (took []latencies, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	changes, took := make([]watch.Interface, len(contenders)), make([]latencies, len(contenders))
	for i, c := range contenders {
		if changes[i], err = c.watchDeployments(ctx); err != nil {
			return nil, err
		}
	}
	for tenant := pass; tenant < smallFleet; tenant += passes {
		for i, c := range contenders {
			start, err := c.ship(tenant)
			if err == nil {
				err = awaitChange(changes[i], tenantName(tenant))
			}
			if err != nil {
				return nil, err
			}
			took[i] = append(took[i], time.Since(start))
			time.Sleep(betweenEdits)
		}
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

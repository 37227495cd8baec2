// The benchmark runs the real manager against a real API server, and prints the table in docs/performance.md.
// It reads peak memory from /proc, so it needs Linux.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

const (
	smallFleet, largeFleet, unrelated = 1000, 10000, 10000
	// passes share out the small fleet, so that each tenant is edited once.
	passes = 5
	// betweenEdits makes them separate edits, and not one long burst.
	betweenEdits = 50 * time.Millisecond
	// concurrency is the number of the manager's workers.
	concurrency = 16
)

var (
	managerBinary = flag.String("manager", "bin/manager", "the manager to run")
	rounds        = flag.Int("rounds", 3, "how many times each ratio is measured, for its median")
	profileDir    = flag.String("profiles", "", "a directory for the manager's CPU and heap profiles, and the API server's")
)

func main() {
	flag.Parse()
	log.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	if err := run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(parts []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, 2*time.Hour)
	defer cancel()

	b := &bench{}
	all := map[string]func(context.Context) error{
		"speed": b.speed, "shipped": b.shipped, "webhook": b.webhook, "crowd": b.crowd, "scale": b.scale, "wave": b.wave, "tenant": b.tenant, "impact": b.impact,
	}
	if len(parts) == 0 {
		parts = []string{"speed", "shipped", "webhook", "crowd", "scale", "wave", "tenant", "impact"}
	}
	fmt.Println("| Measure | Result |\n|---|---|")
	for _, name := range parts {
		part, ok := all[name]
		if !ok {
			return fmt.Errorf("there is no part %q; choose from speed, shipped, webhook, crowd, scale, wave, tenant and impact", name)
		}
		if err := part(ctx); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

type bench struct {
	// small is how long the small fleet took, which the large one is compared with.
	small time.Duration
}

func row(measure, format string, args ...any) {
	fmt.Printf("| %s | %s |\n", measure, fmt.Sprintf(format, args...))
}

func (b *bench) crowd(ctx context.Context) error {
	return withFleet(ctx, setup{size: smallFleet, others: unrelated, shipped: true}, func(f *fleet) error {
		if _, err := f.mountAll(ctx, "crowd"); err != nil {
			return err
		}
		return f.measureMemory(ctx, "Peak RSS: 1,000 tenants with two pods each, beside 10,000 unrelated Deployments, ConfigMaps and Secrets each")
	})
}

func (b *bench) scale(ctx context.Context) error {
	return withFleet(ctx, setup{size: largeFleet}, func(f *fleet) error {
		took, err := f.mountAll(ctx, "scale")
		if err != nil {
			return err
		}
		result := fmt.Sprintf("%.0f s", took.Seconds())
		if b.small > 0 {
			result += fmt.Sprintf(", %.1f times that of 1,000", float64(took)/float64(b.small))
		}
		row("10,000 tenants: from operator start to all mounted", "%s", result)
		return f.measureMemory(ctx, "Peak RSS: 10,000 tenants")
	})
}

// mountAll starts the operator, times it until the last Deployment is mounted and handed back, and lets it come to rest.
func (f *fleet) mountAll(ctx context.Context, name string) (time.Duration, error) {
	changes, err := f.watchDeployments(ctx)
	if err != nil {
		return 0, err
	}
	defer changes.Stop()
	start := time.Now()
	if err := f.restart(ctx); err != nil {
		return 0, err
	}
	var profiles errgroup.Group
	profiles.Go(func() error { return f.operator.saveProfile(ctx, "profile?seconds=10", name+"-cpu") })
	profiles.Go(func() error { return f.saveServerProfile(ctx, name+"-server-cpu") })
	if err := awaitMounted(changes, f.size); err != nil {
		return 0, err
	}
	took := time.Since(start)
	return took, errors.Join(f.operator.awaitIdle(ctx), profiles.Wait(), f.operator.saveProfile(ctx, "heap?gc=1", name+"-heap"))
}

func (f *fleet) measureQuiet(ctx context.Context) error {
	before, err := f.operator.counters(ctx)
	if err != nil {
		return err
	}
	time.Sleep(10 * time.Second)
	after, err := f.operator.counters(ctx)
	if err != nil {
		return err
	}
	row("Writes in 10 idle seconds", "%.0f", after.writes-before.writes)

	if err := errors.Join(f.restart(ctx), f.operator.awaitIdle(ctx)); err != nil {
		return err
	}
	if after, err = f.operator.counters(ctx); err != nil {
		return err
	}
	row("Writes after an operator restart", "%.0f, in %.0f reconciles", after.writes, after.reconciles)
	return nil
}

// measureMemory reports the operator that mounted the fleet, and one that starts on the mounted fleet.
func (f *fleet) measureMemory(ctx context.Context, measure string) error {
	mounting, err := f.operator.peakMB()
	if err != nil {
		return err
	}
	if err := errors.Join(f.restart(ctx), f.operator.awaitIdle(ctx)); err != nil {
		return err
	}
	restarted, err := f.operator.peakMB()
	row(measure, "%.0f MB while mounting, %.0f MB after a restart", mounting, restarted)
	return err
}

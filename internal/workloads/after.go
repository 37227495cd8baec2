package workloads

import (
	"cmp"
	"context"
	"errors"
	"time"

	"clusteradmission.dev/operator/internal/impact"
)

const (
	// reconnectTime is how long a webhook or an image backend may be out of reach, as it is while Konnectivity reconnects.
	reconnectTime = 20 * time.Second
	// afterRefusal is how long the search for more refusals goes on after the first, while the tenant may be refusing every pod.
	// It lets a server that answers at once be asked about them all, so that they can be accepted together.
	afterRefusal = impact.MaxDryRuns/dryRunsPerSecond*time.Second + 10*time.Second
)

var errEnough = errors.New("enough has been found")

// Refused says which of some pods the API server now refuses. Those of workloads that have been edited are passed over.
func (r *Reader) Refused(ctx context.Context, among impact.Digests) (Found, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	s := &search{limits: impact.NewTenant(), plain: plainPod().Digest()}
	if err := r.each(ctx, limitRanges, s.limits.Add); err != nil {
		return Found{}, err
	}
	runs := r.dryRuns(s.heard)
	visit := func(w impact.Workload) error {
		if runs.stopped || !s.end.IsZero() && !time.Now().Before(s.end) {
			return errEnough
		}
		if worst := s.worst; among.Has(w.Digest()) {
			runs.start(ctx, w, func(ctx context.Context, w impact.Workload) (verdict, error) {
				return runs.until(ctx, w, believing(worst))
			})
		}
		return nil
	}
	err := visit(plainPod())
	if err = cmp.Or(err, r.Each(ctx, visit)); errors.Is(err, errEnough) {
		err = nil
	}
	runs.await(0)
	s.Sort()
	return s.Found, cmp.Or(runs.err, err)
}

// believing says when a pod's refusal counts. That is at once if another's has already counted that takes as long to believe.
func believing(worst outcome) func(v verdict, refusals int) bool {
	start := time.Now()
	return func(v verdict, refusals int) bool {
		if v.outcome >= unreachable {
			return worst >= unreachable || refusals > 1 && time.Since(start) >= reconnectTime
		}
		return worst >= denied || refusals >= attempts
	}
}

// search collects the refusals after a change.
type search struct {
	Found
	limits *impact.Tenant
	plain  impact.Digest
	// worst is the highest outcome among them, and end is when to stop looking for more.
	worst outcome
	end   time.Time
}

// isExcused reports whether a refusal says nothing against the change.
func (s *search) isExcused(w impact.Workload, v verdict) bool {
	if byLimits.MatchString(v.refusal) && s.limits.ExceedsLimits(w) {
		return true
	}
	return v.outcome == denied && (w.Digest() == s.plain || lacksObject(v.refusal, w))
}

func (s *search) heard(w impact.Workload, v verdict) {
	if v.outcome < denied || s.isExcused(w, v) {
		return
	}
	s.Pods.Add(w.Digest())
	s.Add(w, impact.Broken{Effect: impact.Refused, Message: v.refusal, Fix: v.fix})
	s.worst, s.end = max(s.worst, v.outcome), cmp.Or(s.end, time.Now().Add(afterRefusal))
	if v.outcome == silent { // Each further pod would wait for it too.
		s.end = time.Now()
	}
}

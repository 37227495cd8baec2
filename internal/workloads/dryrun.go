package workloads

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/flowcontrol"

	"clusteradmission.dev/operator/internal/impact"
	"clusteradmission.dev/operator/internal/tenant"
)

const (
	dryRunsPerSecond, dryRunsAtOnce = 50, 8
	// dryRunTimeout outlasts the 30 seconds for which an API server waits for an image backend, so that its own verdict arrives.
	dryRunTimeout = 35 * time.Second
	// afterRefusal is how long the search for more refusals goes on after the first, while the tenant may be refusing every pod.
	// It lets a server that answers at once be asked about them all, so that they can be accepted together.
	afterRefusal = impact.MaxDryRuns/dryRunsPerSecond*time.Second + 10*time.Second
)

// secondOpinion asks again about a pod that got no answer or was refused, since a server that has just started may not have
// filled its caches.
var secondOpinion = wait.Backoff{Steps: 3, Duration: 500 * time.Millisecond, Factor: 3}

// These tell apart refusals that share a status code.
var (
	starting = regexp.MustCompile(`not yet ready to handle request|status unknown for quota`)
	timedOut = regexp.MustCompile(`context deadline exceeded|Client\.Timeout|i/o timeout|[Tt]imed out`)
	// notOurs is what comes and goes with the tenant's own objects. Pod Security is among that: it is predicted exactly, while
	// a dry run comes from another user than the real pods, and so lacks their exemptions.
	notOurs = regexp.MustCompile(`exceeded quota|because it is being terminated|error looking up service account|no PriorityClass with name|` +
		`RuntimeClass "[^"]*" not found|violates PodSecurity|usage per (Container|Pod) is`)
	noLeave = regexp.MustCompile(`cannot create resource "pods"`)
)

// DryRunError is a pod about which the API server gave no verdict. Err may quote the tenant.
type DryRunError struct {
	// Workload is fit to show.
	Workload string
	Err      error
}

func (e *DryRunError) Error() string { return fmt.Sprintf("the dry run for %s: %v", e.Workload, e.Err) }
func (e *DryRunError) Unwrap() error { return e.Err }

// TimedOut reports whether the API server was too slow, and not away or unwilling.
func (e *DryRunError) TimedOut() bool {
	return errors.Is(e.Err, context.DeadlineExceeded) || apierrors.IsTimeout(e.Err) || apierrors.IsServerTimeout(e.Err)
}

// Admitted returns the pods that the API server admits, of the workloads that are not skipped.
func (r *Reader) Admitted(ctx context.Context, skip func(impact.Workload) bool) (admitted impact.Digests, err error) {
	err = r.dryRuns(ctx, 1, skip, func(w impact.Workload, v verdict) {
		if v.admitted {
			admitted.Add(w.Digest())
		}
	})
	return admitted, err
}

// Refused says which of some pods the API server now refuses. Those of workloads that have been edited are passed over. What it
// returns beside an error is true, and may not be all.
func (r *Reader) Refused(ctx context.Context, among impact.Digests) (broken []impact.Broken, pods impact.Digests, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	err = r.dryRuns(ctx, secondOpinion.Steps, func(w impact.Workload) bool { return !among.Has(w.Digest()) }, func(w impact.Workload, v verdict) {
		if v.refusal == "" {
			return
		}
		if len(broken) == 0 {
			time.AfterFunc(afterRefusal, cancel)
		}
		pods.Add(w.Digest())
		broken = append(broken, impact.Broken{
			Kind: impact.ShowText(w.Kind), Namespace: impact.ShowName(w.Namespace), Name: impact.ShowName(w.Name), Effect: impact.Refused, Message: v.refusal,
		})
	})
	slices.SortFunc(broken, func(a, b impact.Broken) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	return broken, pods, err
}

// verdict has neither field set for a refusal that no admission setting is to blame for.
type verdict struct {
	admitted bool
	refusal  string
}

// dryRuns asks about each distinct pod, and calls heard for one at a time. A refusal counts once it has come that many times,
// or another has. It goes on after a pod that gets no verdict, and gives up after a few.
func (r *Reader) dryRuns(ctx context.Context, refusals int, skip func(impact.Workload) bool, heard func(impact.Workload, verdict)) error {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	var (
		runs     errgroup.Group
		mu       sync.Mutex
		asked    impact.Digests
		failures int
	)
	runs.SetLimit(dryRunsAtOnce)
	pace := flowcontrol.NewTokenBucketRateLimiter(dryRunsPerSecond, dryRunsAtOnce)
	listed := r.Each(ctx, func(w impact.Workload) error {
		if len(validation.IsDNS1123Label(w.Namespace)) > 0 || asked.Has(w.Digest()) || skip(w) {
			return nil
		}
		if asked.Add(w.Digest()); asked.Len() > impact.MaxDryRuns {
			return impact.TooMany("the tenant", impact.MaxDryRuns, "workloads with distinct pods")
		}
		runs.Go(func() error {
			mu.Lock()
			needed := refusals
			mu.Unlock()
			v, err := r.ask(ctx, pace, w, needed)
			mu.Lock()
			defer mu.Unlock()
			if v.refusal != "" {
				refusals = 1
			}
			if err == nil {
				heard(w, v)
				return nil
			}
			if failures++; failures == dryRunsAtOnce {
				cancel()
			}
			return &DryRunError{Workload: w.Show(), Err: err}
		})
		return nil
	})
	return cmp.Or(runs.Wait(), listed)
}

func (r *Reader) ask(ctx context.Context, pace flowcontrol.RateLimiter, w impact.Workload, refusals int) (v verdict, err error) {
	stopped := wait.ExponentialBackoffWithContext(ctx, secondOpinion, func(ctx context.Context) (bool, error) {
		if err = pace.Wait(ctx); err == nil {
			v, err = judge(r.dryRun(ctx, w))
		}
		if v.refusal != "" {
			refusals--
		}
		return err == nil && (v.refusal == "" || refusals == 0), nil
	})
	if stopped != nil {
		return verdict{}, cmp.Or(err, context.DeadlineExceeded)
	}
	return v, nil
}

func (r *Reader) dryRun(ctx context.Context, w impact.Workload) error {
	ctx, cancel := context.WithTimeout(tenant.WithReplyTimeout(ctx, dryRunTimeout), dryRunTimeout)
	defer cancel()
	pod := corev1.Pod{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}, ObjectMeta: w.Pod.ObjectMeta, Spec: w.Pod.Spec}
	pod.GenerateName = "clusteradmission-dry-run-"
	body, err := json.Marshal(pod)
	if err != nil {
		return err
	}
	return r.client.Post().AbsPath("api/v1/namespaces", w.Namespace, "pods").Param("dryRun", metav1.DryRunAll).
		SetHeader("Content-Type", runtime.ContentTypeJSON).MaxRetries(0).Body(body).Do(ctx).Error()
}

// judge reads the reply to a dry run. Only a well-formed Status is a verdict, and only its message is ever shown.
func judge(reply error) (verdict, error) {
	status, isStatus := errors.AsType[*apierrors.StatusError](reply)
	if !isStatus || apierrors.IsUnexpectedServerError(reply) {
		return verdict{admitted: reply == nil}, reply
	}
	switch code, message := status.ErrStatus.Code, status.ErrStatus.Message; {
	case code == http.StatusUnauthorized, code == http.StatusTooManyRequests, code > http.StatusInternalServerError,
		apierrors.IsServerTimeout(reply), noLeave.MatchString(message):
		return verdict{}, reply
	case starting.MatchString(message), timedOut.MatchString(message) && code != http.StatusForbidden:
		// A plugin that forbids pods because its backend is silent has given its verdict.
		return verdict{}, context.DeadlineExceeded
	case code == http.StatusNotFound, code == http.StatusConflict, notOurs.MatchString(message):
		return verdict{}, nil
	default:
		return verdict{refusal: impact.ShowText(cmp.Or(message, http.StatusText(int(code))))}, nil
	}
}

package admission

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/impact"
	"clusteradmission.dev/operator/internal/snapshot"
	"clusteradmission.dev/operator/internal/tenant"
	"clusteradmission.dev/operator/internal/workloads"
)

// answer asks a tenant about its workloads, over a connection that lasts no longer than that.
func (r *reconciler) answer(ctx context.Context, key client.ObjectKey, q decide.Question) (a decide.Answer) {
	defer func() {
		// This runs outside a reconcile, on what a tenant has sent, and must not take the operator down.
		if cause := recover(); cause != nil {
			logr.FromContextOrDiscard(ctx).Error(fmt.Errorf("%v\n%s", cause, debug.Stack()), "The check of a tenant's workloads panicked")
			a = decide.Answer{Unknown: "the check failed inside the operator; its log says why"}
		}
		a.Time = time.Now()
	}()
	reader, err := r.reach(ctx, key.Namespace, q.Kubeconfig)
	if err != nil {
		return decide.Answer{Unknown: fmt.Sprintf("spec.tenant.kubeconfigSecretRef: %v", err)}
	}
	var report impact.Report
	if q.Change == nil {
		report.Broken, a.Pods, err = reader.Refused(ctx, q.Admitted)
	} else {
		a.Unpredicted = q.Change.Unpredicted
		if report, err = reader.Predict(ctx, *q.Change); err == nil && q.DryRun && (!q.Enforced || len(report.Broken) == 0) {
			a.Pods, err = reader.Admitted(ctx, expected(report, q.Except))
		}
	}
	a.Checked, a.Refused, a.Unschedulable = report.Checked, report.Count(impact.Refused), report.Count(impact.Unschedulable)
	for _, b := range report.Broken[:min(len(report.Broken), decide.WorkloadsShown)] {
		a.Broken = append(a.Broken, v1alpha1.BrokenWorkload{Kind: b.Kind, Namespace: b.Namespace, Name: b.Name, Effect: string(b.Effect), Message: describe(b)})
	}
	// The search for refusals is cut short once there are some.
	if err != nil && (q.Change != nil || a.Refused == 0) {
		logr.FromContextOrDiscard(ctx).Info("The tenant's workloads could not be checked", "error", err)
		failed, ofDryRun := errors.AsType[*workloads.DryRunError](err)
		a.Unknown, a.Unanswered = unknown(err), ofDryRun && failed.TimedOut()
	}
	return a
}

func (r *reconciler) reach(ctx context.Context, namespace string, ref v1alpha1.SecretKeyRef) (*workloads.Reader, error) {
	secret, err := snapshot.Find[corev1.Secret](ctx, r.Live, namespace, ref.Name)
	if err != nil {
		return nil, err
	}
	if secret == nil || secret.Data[ref.Key] == nil {
		return nil, fmt.Errorf("there is no Secret %s with the key %s; create it in this namespace", ref.Name, ref.Key)
	}
	config, err := tenant.RESTConfig(controlplane.Reachable(namespace, ref, secret.Data[ref.Key]))
	if err != nil {
		return nil, err
	}
	connection, err := tenant.HTTPClient(ctx, config)
	if err != nil {
		return nil, errors.New("the kubeconfig's current context is not usable")
	}
	return workloads.NewReader(config, connection)
}

// expected recognises the workloads whose refusal will be no news.
func expected(predicted impact.Report, known impact.Digests) func(impact.Workload) bool {
	refused := sets.New[[3]string]()
	for _, b := range predicted.Broken {
		if b.Effect == impact.Refused {
			refused.Insert([3]string{b.Kind, b.Namespace, b.Name})
		}
	}
	return func(w impact.Workload) bool {
		return refused.Has([3]string{w.Kind, w.Namespace, w.Name}) || known.Has(w.Digest())
	}
}

func describe(b impact.Broken) string {
	if b.Plugin == "" {
		return b.Message
	}
	return b.Plugin + ": " + b.Message + "; " + b.Fix
}

// unknown says in our own words why a tenant gave no answer.
func unknown(err error) string {
	if limit, ok := errors.AsType[impact.LimitError](err); ok {
		return limit.Error()
	}
	_, why := tenant.Explain(err)
	if failed, ok := errors.AsType[*workloads.DryRunError](err); ok {
		if failed.TimedOut() {
			why = "its admission times out"
		}
		return fmt.Sprintf("cannot create pods as a dry run, such as one of the %s: %s", failed.Workload, why)
	}
	if failed, ok := errors.AsType[*workloads.ListError](err); ok {
		return fmt.Sprintf("cannot list %s: %s", failed.Resource, why)
	}
	return why
}

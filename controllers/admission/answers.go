package admission

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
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
	secret, err := snapshot.Find[corev1.Secret](ctx, r.Live, key.Namespace, q.Kubeconfig.Name)
	if err != nil {
		return decide.Answer{Unknown: fmt.Sprintf("%s: %v", kubeconfigField, err)}
	}
	return answerThrough(ctx, secret, q)
}

// answerThrough takes the Secret with the tenant's kubeconfig, which may be nil.
func answerThrough(ctx context.Context, secret *corev1.Secret, q decide.Question) decide.Answer {
	reader, err := reach(ctx, secret, q.Kubeconfig)
	if err != nil {
		return decide.Answer{Unknown: fmt.Sprintf("%s: %v", kubeconfigField, err), Barred: true}
	}
	found, err := find(ctx, reader, q)
	a := decide.Answer{
		Predicted: found.Predicted, Checked: found.Checked, Refused: found.Count(impact.Refused), Unschedulable: found.Count(impact.Unschedulable),
		Unadmitted: found.Unadmitted, WhyUnadmitted: found.WhyUnadmitted, Unpredicted: found.Unpredicted, Pods: found.Pods,
	}
	if q.Change != nil && a.Unpredicted == nil {
		a.Unpredicted = q.Change.Unpredicted
	}
	for _, b := range found.Broken[:min(len(found.Broken), decide.WorkloadsShown)] {
		a.Broken = append(a.Broken, v1alpha1.BrokenWorkload{Kind: b.Kind, Namespace: b.Namespace, Name: b.Name, Effect: string(b.Effect), Message: describe(b)})
	}
	// What is broken settles the matter after a change, and before one that it holds back.
	if settled := len(found.Broken) > 0 && (q.Change == nil || q.Enforced); err != nil && !settled {
		logr.FromContextOrDiscard(ctx).Info("The tenant's workloads could not be checked", "error", err)
		failed, ofDryRun := errors.AsType[*workloads.DryRunError](err)
		a.Unknown, a.Unanswered, a.Barred = unknown(err), ofDryRun && failed.TimedOut(), workloads.Barred(err)
	}
	return a
}

const kubeconfigField = "spec.tenant.kubeconfigSecretRef"

// needsTenant reports whether the answer could depend on what is in the tenant.
func needsTenant(q decide.Question) bool {
	if q.Change == nil {
		return q.Admitted.Len() > 0
	}
	return q.Change.BearsOnPods()
}

func find(ctx context.Context, reader *workloads.Reader, q decide.Question) (workloads.Found, error) {
	switch {
	case !needsTenant(q):
		return workloads.Found{Predicted: q.Change != nil}, nil
	case q.Change == nil:
		return reader.Refused(ctx, q.Admitted)
	}
	change := *q.Change
	change.Stranded = q.Broken
	if q.DryRun {
		return reader.Try(ctx, change, q.Except)
	}
	report, err := reader.Predict(ctx, change)
	return workloads.Found{Report: report, Predicted: err == nil}, err
}

func reach(ctx context.Context, secret *corev1.Secret, ref v1alpha1.SecretKeyRef) (*workloads.Reader, error) {
	if secret == nil || secret.Data[ref.Key] == nil {
		return nil, fmt.Errorf("there is no Secret %s with the key %s; create it in this namespace", ref.Name, ref.Key)
	}
	config, err := tenant.RESTConfig(controlplane.Reachable(secret.Namespace, ref, secret.Data[ref.Key]))
	if err != nil {
		return nil, err
	}
	connection, err := tenant.HTTPClient(ctx, config)
	if err != nil {
		return nil, errors.New("the kubeconfig's current context is not usable")
	}
	return workloads.NewReader(config, connection)
}

func describe(b impact.Broken) string {
	text := b.Message
	if b.Plugin != "" {
		text = b.Plugin + ": " + text
	}
	if b.Fix != "" {
		text += "; " + b.Fix
	}
	return text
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

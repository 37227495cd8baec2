// Package workloads reads a tenant's workloads, a page at a time. It watches nothing and keeps nothing between calls.
package workloads

import (
	"context"
	"fmt"
	"net/http"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"

	"clusteradmission.dev/operator/internal/impact"
)

// Timeout bounds one call of Each or Predict.
const Timeout = 5 * time.Minute

var (
	workloadKinds = []kind{
		kindOf[appsv1.DeploymentList]("Deployment", "deployments", "apis/apps/v1"),
		kindOf[appsv1.StatefulSetList]("StatefulSet", "statefulsets", "apis/apps/v1"),
		kindOf[appsv1.DaemonSetList]("DaemonSet", "daemonsets", "apis/apps/v1"),
		kindOf[appsv1.ReplicaSetList]("ReplicaSet", "replicasets", "apis/apps/v1"),
		kindOf[corev1.ReplicationControllerList]("ReplicationController", "replicationcontrollers", "api/v1"),
		kindOf[batchv1.CronJobList]("CronJob", "cronjobs", "apis/batch/v1", "apis/batch/v1beta1"),
		kindOf[batchv1.JobList]("Job", "jobs", "apis/batch/v1"),
		kindOf[corev1.PodList]("Pod", "pods", "api/v1"),
	}
	lookedUp = []kind{
		kindOf[corev1.NamespaceList]("Namespace", "namespaces", "api/v1"),
		kindOf[corev1.NodeList]("Node", "nodes", "api/v1"),
		kindOf[corev1.LimitRangeList]("LimitRange", "limitranges", "api/v1"),
		kindOf[nodev1.RuntimeClassList]("RuntimeClass", "runtimeclasses", "apis/node.k8s.io/v1", "apis/node.k8s.io/v1beta1").unless(apierrors.IsNotFound),
		// These two only excuse a workload that is already broken, so a user who may not list them loses no warning.
		kindOf[corev1.ServiceAccountList]("ServiceAccount", "serviceaccounts", "api/v1").unless(apierrors.IsForbidden),
		kindOf[schedulingv1.PriorityClassList]("PriorityClass", "priorityclasses", "apis/scheduling.k8s.io/v1").unless(apierrors.IsForbidden),
	}
)

// Reader reads one tenant.
type Reader struct {
	client rest.Interface
}

// ListError is a list that could not be read. Err may quote the tenant.
type ListError struct {
	Resource string
	Err      error
}

func (e *ListError) Error() string { return fmt.Sprintf("listing %s: %v", e.Resource, e.Err) }
func (e *ListError) Unwrap() error { return e.Err }

// NewReader sends its requests through the client, which should bound error replies and follow no redirect.
func NewReader(config *rest.Config, client *http.Client) (*Reader, error) {
	config = rest.CopyConfig(config)
	config.NegotiatedSerializer = scheme.Codecs.WithoutConversion()
	config.QPS = -1 // There is one request at a time.
	restClient, err := rest.UnversionedRESTClientForConfigAndClient(config, client)
	return &Reader{restClient}, err
}

// Each calls visit for every workload that is its own top owner. Its error is visit's, an impact.LimitError or a *ListError.
func (r *Reader) Each(ctx context.Context, visit func(impact.Workload) error) error {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	count := 0
	for _, k := range workloadKinds {
		err := r.each(ctx, k, func(object impact.Object) error {
			if impact.Maker(k.name, object) != nil {
				return nil
			}
			w, ok := impact.WorkloadOf(k.name, object)
			if !ok {
				return nil
			}
			if count++; count > impact.MaxWorkloads {
				return impact.TooMany("the tenant", impact.MaxWorkloads, "workloads")
			}
			return visit(w)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Predict says which workloads the change would break. With an error, which is as Each's, the answer is unknown.
func (r *Reader) Predict(ctx context.Context, change impact.Change) (impact.Report, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	tenant := impact.NewTenant()
	tenant.WholeNamespaces = change.HasPolicies()
	for _, k := range lookedUp {
		switch err := r.each(ctx, k, tenant.Add); {
		case err == nil:
			tenant.Listed.Insert(k.name)
		case k.excused == nil || !k.excused(err):
			return impact.Report{}, err
		}
	}
	predictor := impact.NewPredictor(change, tenant)
	if err := r.Each(ctx, predictor.Check); err != nil {
		return impact.Report{}, err
	}
	return predictor.Report(), nil
}

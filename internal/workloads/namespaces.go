package workloads

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/internal/impact"
)

// EachNamespace calls visit for every namespace of the tenant. Its error is as Each's.
func (r *Reader) EachNamespace(ctx context.Context, visit func(impact.Object) error) error {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	return r.each(ctx, kindOf[corev1.NamespaceList]("Namespace", "namespaces", "api/v1"), visit)
}

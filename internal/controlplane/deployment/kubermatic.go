package deployment

import (
	"errors"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Kubermatic's controller waits to see each of its updates change the Deployment. Our webhook turns them into no change, so
// that it fails before it reaches the cluster's other objects. Without the webhook it takes the revision off at once.
var errKubermatic = errors.New("it belongs to Kubermatic, whose controller stops working on a cluster whose API server has settings " +
	"from anyone else. Set them in the Cluster's own fields (spec.admissionPlugins, spec.podNodeSelectorAdmissionPluginConfig and " +
	"spec.eventRateLimitConfig) and delete this resource; `kubectl admission import` on the Deployment or the Cluster shows what it has now")

// isKubermatics goes by what Kubermatic's releases leave on the Deployment: an owner, an annotation of the pods, or the
// names that all of them use.
func isKubermatics(d *appsv1.Deployment) bool {
	owned := slices.ContainsFunc(d.OwnerReferences, func(owner metav1.OwnerReference) bool {
		return owner.Kind == "Cluster" && strings.HasPrefix(owner.APIVersion, "kubermatic.")
	})
	named := d.Name == "apiserver" && strings.HasPrefix(d.Namespace, "cluster-") &&
		slices.ContainsFunc(d.Spec.Template.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == "adm-control" })
	return owned || named || metav1.HasAnnotation(d.Spec.Template.ObjectMeta, "kubermatic.k8c.io/last-restart")
}

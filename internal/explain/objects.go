package explain

import (
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/labels"

	"clusteradmission.dev/operator/internal/nodeselector"
)

// Objects are what the plugins that have no settings look up in the tenant for a pod.
type Objects struct {
	// LimitRanges are those of its namespace. Scheduling and Overhead are its RuntimeClass's.
	LimitRanges []corev1.LimitRangeSpec
	Scheduling  *nodev1.Scheduling
	Overhead    *nodev1.Overhead
	// ServiceAccount is the one that it runs as, and PriorityClass the one that it names, or else the default. Each may be nil.
	ServiceAccount *corev1.ServiceAccount
	PriorityClass  *schedulingv1.PriorityClass
	// These say that the pod names one that does not exist.
	NoRuntimeClass, NoServiceAccount, NoPriorityClass bool
}

func (r *request) checkNamespace() {
	if r.Namespace.Status.Phase == corev1.NamespaceTerminating {
		r.record("", Refuses, "the namespace is being deleted")
	}
}

// checkServiceAccount adds no token, since every Pod Security level allows that volume.
func (r *request) checkServiceAccount() {
	if r.Objects.NoServiceAccount {
		r.record("", Refuses, "the pod's ServiceAccount does not exist")
	}
}

func (r *request) checkPriorityClass() {
	if r.Objects.NoPriorityClass {
		r.record("", Refuses, "the pod's PriorityClass does not exist")
	}
}

func (r *request) mergeRuntimeClass() {
	if r.Objects.NoRuntimeClass {
		r.record("", Refuses, "the pod's RuntimeClass does not exist")
	}
	class, spec := r.Objects.Scheduling, &r.Pod.Spec
	if class == nil {
		return
	}
	if labels.Conflicts(class.NodeSelector, spec.NodeSelector) {
		r.record("", Refuses, "the node selector %s conflicts with %s of the pod's RuntimeClass", labels.Set(spec.NodeSelector), labels.Set(class.NodeSelector))
		return
	}
	if added := nodeselector.Outside(class.NodeSelector, spec.NodeSelector); len(added) > 0 {
		spec.NodeSelector = labels.Merge(spec.NodeSelector, added)
		r.record("", Adds, "node selector %s", added)
	}
	own := spec.Tolerations
	spec.Tolerations = withoutRedundant(append(own[:len(own):len(own)], class.Tolerations...))
	for _, t := range spec.Tolerations {
		if !has(own, t) {
			r.record("", Adds, "toleration %s", Describe(t))
		}
	}
}

package impact

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/internal/explain"
)

// A tenant's own webhooks and mutating policies cannot be simulated, but a pod that they have seen shows what they do.

// mutated returns the workload's new pod with what the tenant's own mutation adds, and without the node selector and
// tolerations that the settings in force add. Tried is the result of a dry run, or nil.
func (p *Predictor) mutated(w Workload, tried *corev1.Pod) *corev1.Pod {
	seen := cmp.Or(tried, w.running)
	if seen == nil {
		return w.Pod
	}
	pod := w.mutatedLike(seen)
	// What a LimitRange has added must not outlast its plugin.
	if len(p.tenant.limitRanges[w.Namespace]) > 0 && !slices.Contains(p.next.EnabledPlugins, limitRanger) {
		pod.Spec.InitContainers = withResourcesOf(w.Pod.Spec.InitContainers, pod.Spec.InitContainers)
		pod.Spec.Containers = withResourcesOf(w.Pod.Spec.Containers, pod.Spec.Containers)
	}
	if tried == nil {
		return pod // A running pod's selector and tolerations may come from any earlier settings.
	}
	before, after := p.requests(w, w.Pod, w.User)
	now, next := explain.Admit(before), explain.Admit(after)
	added, ours := maps.Clone(tried.Spec.NodeSelector), labels.Merge(now.NodeSelector, next.NodeSelector)
	maps.DeleteFunc(added, func(key, _ string) bool { return ours.Has(key) })
	pod.Spec.NodeSelector = labels.Merge(pod.Spec.NodeSelector, added)
	pod.Spec.Tolerations = slices.Concat(pod.Spec.Tolerations, without(tried.Spec.Tolerations, now.Tolerations))
	return pod
}

func withResourcesOf(own, containers []corev1.Container) []corev1.Container {
	containers = slices.Clone(containers)
	for _, c := range own {
		if i := slices.IndexFunc(containers, func(other corev1.Container) bool { return other.Name == c.Name }); i >= 0 {
			containers[i].Resources = c.Resources
		}
	}
	return containers
}

// mutatedLike returns the workload's new pod with the contents of one that has been admitted, but for where it may run.
func (w Workload) mutatedLike(admitted *corev1.Pod) *corev1.Pod {
	pod, own := *w.Pod, &w.Pod.Spec
	pod.Labels, pod.Annotations, pod.Spec = admitted.Labels, admitted.Annotations, admitted.Spec
	pod.Spec.NodeName, pod.Spec.NodeSelector, pod.Spec.Tolerations = own.NodeName, own.NodeSelector, own.Tolerations
	if w.Kind == daemonSet {
		pod.Spec.Affinity = own.Affinity
	}
	return &pod
}

// describeMutation tells the reader of a refusal why the workload's template does not show the cause.
func (w Workload) describeMutation(pod *corev1.Pod) string {
	names := func(spec *corev1.PodSpec) sets.Set[string] {
		all := sets.New[string]()
		for _, c := range slices.Concat(spec.InitContainers, spec.Containers) {
			all.Insert(c.Name)
		}
		return all
	}
	if injected := names(&pod.Spec).Difference(names(&w.Pod.Spec)); len(injected) > 0 {
		return "once the tenant has injected " + strings.Join(sets.List(injected), ", ")
	}
	return "once the tenant has mutated the pod"
}

// dropLaterMetadata takes from a stored pod the labels and annotations that clients other than its creator have added.
func dropLaterMetadata(pod *corev1.Pod) {
	for _, entry := range pod.ManagedFields {
		var fields struct {
			Metadata struct {
				Labels      map[string]struct{} `json:"f:labels"`
				Annotations map[string]struct{} `json:"f:annotations"`
			} `json:"f:metadata"`
		}
		if !wrote(entry, "metadata") || isCreation(entry) || json.Unmarshal(entry.FieldsV1.GetRawBytes(), &fields) != nil {
			continue
		}
		for key := range fields.Metadata.Labels {
			delete(pod.Labels, strings.TrimPrefix(key, "f:"))
		}
		for key := range fields.Metadata.Annotations {
			delete(pod.Annotations, strings.TrimPrefix(key, "f:"))
		}
	}
}

func isCreation(entry metav1.ManagedFieldsEntry) bool { return wrote(entry, "containers") }

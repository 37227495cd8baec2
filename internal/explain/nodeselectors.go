package explain

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/nodeselector"
)

// annotations are the namespace's, once the operator has put its node selector there.
func (r *request) annotations() map[string]string {
	if pinned, ok := r.entryIn(r.NamespaceNodeSelectors); ok {
		return labels.Merge(r.Namespace.Annotations, labels.Set{nodeselector.NamespaceAnnotation: pinned.String()})
	}
	return r.Namespace.Annotations
}

func (r *request) entryIn(entries []v1alpha1.NamespaceNodeSelector) (labels.Set, bool) {
	i := slices.IndexFunc(entries, func(e v1alpha1.NamespaceNodeSelector) bool { return e.Namespace == r.Namespace.Name })
	if i < 0 {
		return nil, false
	}
	return entries[i].NodeSelector.Labels(), true
}

func (r *request) mergeNodeSelector() {
	selector, err := nodeselector.ForNamespace(r.annotations(), r.Settings.PodNodeSelector.ClusterDefault.Labels())
	setting := "podNodeSelector.clusterDefault"
	if _, pinned := r.entryIn(r.NamespaceNodeSelectors); pinned {
		setting = "tenant.namespaceNodeSelectors[" + r.Namespace.Name + "]"
	} else if err != nil || selector.Annotation != "" {
		setting = annotation(nodeselector.NamespaceAnnotation)
	}
	r.merge(setting, selector, err)
}

func (r *request) projectSelector() (setting string, selector nodeselector.Selector, err error) {
	selector, err = nodeselector.ForProject(r.Namespace.Name, r.annotations(), r.Settings.ProjectNodeSelector.Default.Labels())
	if err != nil || selector.Annotation != "" {
		return annotation(nodeselector.ProjectAnnotation), selector, err
	}
	return "projectNodeSelector.default", selector, nil
}

func (r *request) mergeProjectSelector() {
	setting, selector, err := r.projectSelector()
	_, conflict := selector.Merge(r.Pod.Spec.NodeSelector)
	switch {
	case err == nil && selector.Labels == nil:
		r.record("projectNodeSelector", Exempts, "it leaves alone %s and each namespace with the annotation %s",
			nodeselector.ExemptNamespace, nodeselector.NamespaceAnnotation)
	case r.ServedProjectNodeSelector || (err == nil && conflict == nil):
		r.merge(setting, selector, err)
	default:
		// The mutating policy adds what it can, and leaves refusing to the validating one.
		r.Pod.Spec.NodeSelector = labels.Merge(selector.Labels, r.Pod.Spec.NodeSelector)
	}
}

func (r *request) checkProjectSelector() {
	setting, selector, err := r.projectSelector()
	if err == nil {
		_, err = selector.Merge(r.Pod.Spec.NodeSelector)
	}
	if err != nil {
		r.record(setting, Refuses, "%v", err)
	}
}

func (r *request) merge(setting string, selector nodeselector.Selector, err error) {
	var merged labels.Set
	if err == nil {
		merged, err = selector.Merge(r.Pod.Spec.NodeSelector)
	}
	if err != nil {
		r.record(setting, Refuses, "%v", err)
		return
	}
	switch added := nodeselector.Outside(merged, r.Pod.Spec.NodeSelector); {
	case len(added) > 0:
		r.record(setting, Adds, "node selector %s", added)
	case len(selector.Labels) > 0:
		r.record(setting, Allows, "the pod already selects %s", selector.Labels)
	case selector.Annotation != "":
		r.record(setting, Exempts, "it is empty, which opts the namespace out of the default")
	}
	r.Pod.Spec.NodeSelector = merged
}

func (r *request) checkNodeSelector() {
	allowed, _ := r.entryIn(r.Settings.PodNodeSelector.Allowed)
	setting := "podNodeSelector.allowed[" + r.Namespace.Name + "]"
	if err := nodeselector.Allow(r.Pod.Spec.NodeSelector, allowed); err != nil {
		r.record(setting, Refuses, "%v", err)
	} else if len(allowed) > 0 {
		r.record(setting, Allows, "the node selector stays within %s; this entry adds nothing", allowed)
	}
}

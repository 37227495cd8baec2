// Package nodeselector says what the PodNodeSelector plugin and the project node selector do to a new pod.
//
// Both pick a Selector for the pod's namespace and Merge it into the pod's. The API server runs PodNodeSelector's Merge
// and Allow, then the project's Merge; and after all mutation PodNodeSelector's Allow again, and the project's Require.
package nodeselector

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
)

// The annotations of a namespace that hold a selector, as key=value pairs separated by commas.
const (
	// NamespaceAnnotation replaces PodNodeSelector's cluster default.
	NamespaceAnnotation = "scheduler.alpha.kubernetes.io/node-selector"
	// ProjectAnnotation replaces the project node selector's default.
	ProjectAnnotation = "openshift.io/node-selector"
)

// ExemptNamespace is left alone by the project node selector, so that a cluster can always recover.
const ExemptNamespace = "kube-system"

// Selector is the labels that a namespace's pods get.
type Selector struct {
	Labels labels.Set
	// Annotation is the namespace's annotation that they come from. It is empty when they are the default.
	Annotation string
}

// ForNamespace returns what PodNodeSelector gives the pods of a namespace with these annotations.
func ForNamespace(annotations map[string]string, clusterDefault labels.Set) (Selector, error) {
	return annotatedOr(annotations, NamespaceAnnotation, clusterDefault)
}

// ForProject returns what the project node selector gives the pods of a namespace. It has no labels for a namespace
// that is left alone.
func ForProject(namespace string, annotations map[string]string, projectDefault labels.Set) (Selector, error) {
	if _, ok := annotations[NamespaceAnnotation]; ok || namespace == ExemptNamespace {
		return Selector{}, nil
	}
	// OpenShift skips white space, where PodNodeSelector refuses an annotation that has nothing else.
	if text, ok := annotations[ProjectAnnotation]; ok && strings.TrimSpace(text) == "" {
		return Selector{Labels: labels.Set{}, Annotation: ProjectAnnotation}, nil
	}
	return annotatedOr(annotations, ProjectAnnotation, projectDefault)
}

func annotatedOr(annotations map[string]string, key string, fallback labels.Set) (Selector, error) {
	text, ok := annotations[key]
	if !ok {
		return Selector{Labels: fallback}, nil
	}
	set, err := labels.ConvertSelectorToLabelsMap(text)
	if err != nil {
		return Selector{}, fmt.Errorf("the namespace's annotation %s must be key=value labels separated by commas: %w", key, err)
	}
	return Selector{Labels: set, Annotation: key}, nil
}

// Merge returns the pod's node selector with the labels added. It refuses a pod with another value for one of them.
func (s Selector) Merge(pod labels.Set) (labels.Set, error) {
	for _, key := range slices.Sorted(maps.Keys(s.Labels)) {
		if value, ok := pod[key]; ok && value != s.Labels[key] {
			return nil, fmt.Errorf("the pod's node selector %s=%s conflicts with its namespace's %s=%s", key, value, key, s.Labels[key])
		}
	}
	return labels.Merge(s.Labels, pod), nil
}

// Require refuses a pod whose node selector lacks any of the labels.
func (s Selector) Require(pod labels.Set) error {
	if missing := Outside(s.Labels, pod); len(missing) > 0 {
		return fmt.Errorf("the pod's node selector lacks its namespace's %s", missing)
	}
	return nil
}

// Allow refuses a pod that selects a label outside its namespace's allowed entry. An empty entry allows all.
func Allow(pod, allowed labels.Set) error {
	if extra := Outside(pod, allowed); len(allowed) > 0 && len(extra) > 0 {
		return fmt.Errorf("the node selector %s is not among those allowed in the namespace (%s)", extra, allowed)
	}
	return nil
}

// Outside returns the labels of set that other lacks, or has with another value.
func Outside(set, other labels.Set) labels.Set {
	outside := labels.Set{}
	for key, value := range set {
		if got, ok := other[key]; !ok || got != value {
			outside[key] = value
		}
	}
	return outside
}

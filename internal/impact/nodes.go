package impact

import (
	"crypto/sha256"
	"iter"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/klog/v2"
)

// nodes answers where a pod fits. Trying each node for each workload would take the product of their numbers, so it
// tries only the nodes that have a label which the pod asks for, and remembers its answers.
type nodes struct {
	all     []*corev1.Node
	byLabel map[label][]*corev1.Node
	// examples has a few of each label's values.
	examples map[string][]string
	answers  map[[sha256.Size]byte]int
}

// label with an empty key stands for a node's name.
type label struct{ key, value string }

func newNodes() nodes {
	return nodes{byLabel: map[label][]*corev1.Node{}, examples: map[string][]string{}, answers: map[[sha256.Size]byte]int{}}
}

func (n *nodes) add(node *corev1.Node) {
	n.all = append(n.all, node)
	n.byLabel[label{value: node.Name}] = []*corev1.Node{node}
	for key, value := range node.Labels {
		if n.byLabel[label{key, value}] == nil && len(n.examples[key]) < maxExamples {
			n.examples[key] = append(n.examples[key], key+"="+value)
		}
		n.byLabel[label{key, value}] = append(n.byLabel[label{key, value}], node)
	}
}

const maxExamples = 3

// describeMissing names a label of the selector that no node has, as with a typing mistake. It is empty if there is none.
func (n *nodes) describeMissing(selector map[string]string) string {
	for _, key := range slices.Sorted(maps.Keys(selector)) {
		if len(n.all) == 0 || n.byLabel[label{key, selector[key]}] != nil {
			continue
		}
		missing := "no node has the label " + key + "=" + selector[key]
		if others := n.examples[key]; len(others) > 0 {
			missing += " (some have " + strings.Join(others, ", ") + ")"
		}
		return missing
	}
	return ""
}

// placement is the part of a pod's spec that says where it may run.
type placement struct{ *corev1.PodSpec }

func placementOf(spec *corev1.PodSpec, selector map[string]string, tolerations []corev1.Toleration) placement {
	p := placement{&corev1.PodSpec{NodeName: spec.NodeName, NodeSelector: selector, Tolerations: tolerations}}
	if terms := requiredTerms(spec); terms != nil {
		p.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: terms},
		}}
	}
	return p
}

// passingTaints are on a node while it is cordoned, drained, starting or unwell.
var passingTaints = []string{
	corev1.TaintNodeUnschedulable, corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable, corev1.TaintNodeOutOfService,
	corev1.TaintNodeMemoryPressure, corev1.TaintNodeDiskPressure, corev1.TaintNodePIDPressure, corev1.TaintNodeNetworkUnavailable,
	"node.cloudprovider.kubernetes.io/uninitialized", "node.cloudprovider.kubernetes.io/shutdown",
	"ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted", "karpenter.sh/disruption", "karpenter.sh/unregistered",
}

// atPresent is the pod among the nodes as they are.
func (p placement) atPresent() placement { return p }

// inTime is the pod once those taints are gone.
func (p placement) inTime() placement {
	spec := *p.PodSpec
	spec.Tolerations = slices.Clone(spec.Tolerations)
	for _, key := range passingTaints {
		spec.Tolerations = append(spec.Tolerations, corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists})
	}
	return placement{&spec}
}

// impossible reports whether the node selector contradicts the node affinity, so that no node that is ever added will fit.
func (p placement) impossible() bool {
	terms, node := requiredTerms(p.PodSpec), &corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: p.NodeSelector}}
	return len(terms) > 0 && !slices.ContainsFunc(terms, func(term corev1.NodeSelectorTerm) bool {
		decided := slices.DeleteFunc(slices.Clone(term.MatchExpressions), func(r corev1.NodeSelectorRequirement) bool {
			return !metav1.HasLabel(node.ObjectMeta, r.Key)
		})
		matches, _ := scheduling.MatchNodeSelectorTerms(node, &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: decided}}})
		return matches || len(decided) == 0
	})
}

// fits returns the test for a node.
func (p placement) fits() func(*corev1.Node) bool {
	affinity := nodeaffinity.NewRequiredNodeAffinity(p.NodeSelector, p.Affinity)
	// A pod that names its node passes the scheduler by, and the kubelet minds only the taints that evict.
	repels := func(taint *corev1.Taint) bool {
		return taint.Effect == corev1.TaintEffectNoExecute || taint.Effect == corev1.TaintEffectNoSchedule && p.NodeName == ""
	}
	return func(node *corev1.Node) bool {
		// An affinity that does not parse matches nothing.
		if matches, _ := affinity.Match(node); !matches || p.NodeName != "" && p.NodeName != node.Name {
			return false
		}
		// A server without the operators Lt and Gt stores no pod that has them.
		_, repelled := scheduling.FindMatchingUntoleratedTaint(klog.Logger{}, node.Spec.Taints, p.Tolerations, repels, true)
		return !repelled
	}
}

// anyFits reports whether the pod has a node.
func (n *nodes) anyFits(p placement) bool {
	return n.remember(func() int {
		fits := p.fits()
		for node := range n.candidates(p) {
			if fits(node) {
				return 1
			}
		}
		return 0
	}, p) > 0
}

// lost counts the nodes that a DaemonSet has now and would not have. Its controller picks them by the template alone.
func (n *nodes) lost(template, now, next placement) int {
	return n.remember(func() int {
		picked, had, has := template.fits(), now.fits(), next.fits()
		lost := map[*corev1.Node]bool{}
		for node := range n.candidates(now) {
			if !has(node) && had(node) && picked(node) {
				lost[node] = true
			}
		}
		return len(lost)
	}, template, now, next)
}

func (n *nodes) remember(answer func() int, question ...placement) int {
	var digests []byte
	for _, p := range question {
		data, _ := p.Marshal() // It fails only on a buffer of the wrong size, which it makes itself.
		digest := sha256.Sum256(data)
		digests = append(digests, digest[:]...)
	}
	key := sha256.Sum256(digests)
	count, known := n.answers[key]
	if !known {
		count = answer()
		n.answers[key] = count
	}
	return count
}

// choice is some lists of nodes.
type choice [][]*corev1.Node

func (c choice) size() (size int) {
	for _, list := range c {
		size += len(list)
	}
	return size
}

func smaller(a, b choice) choice {
	if b.size() < a.size() {
		return b
	}
	return a
}

// candidates include every node that fits, some perhaps twice.
func (n *nodes) candidates(p placement) iter.Seq[*corev1.Node] {
	best := choice{n.all}
	if p.NodeName != "" {
		best = n.having("", p.NodeName)
	}
	for key, value := range p.NodeSelector {
		best = smaller(best, n.having(key, value))
	}
	if terms := requiredTerms(p.PodSpec); terms != nil {
		var union choice
		for _, term := range terms {
			union = append(union, n.candidatesOf(term)...)
		}
		best = smaller(best, union)
	}
	return func(yield func(*corev1.Node) bool) {
		for _, list := range best {
			for _, node := range list {
				if !yield(node) {
					return
				}
			}
		}
	}
}

func (n *nodes) candidatesOf(term corev1.NodeSelectorTerm) choice {
	best := choice{n.all}
	for _, r := range term.MatchExpressions {
		if r.Operator == corev1.NodeSelectorOpIn {
			best = smaller(best, n.having(r.Key, r.Values...))
		}
	}
	for _, r := range term.MatchFields {
		if r.Operator == corev1.NodeSelectorOpIn && r.Key == metav1.ObjectNameField {
			best = smaller(best, n.having("", r.Values...))
		}
	}
	return best
}

func (n *nodes) having(key string, values ...string) (c choice) {
	for _, value := range values {
		if list := n.byLabel[label{key, value}]; list != nil {
			c = append(c, list)
		}
	}
	return c
}

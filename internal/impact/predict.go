package impact

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/explain"
	"clusteradmission.dev/operator/internal/nodeselector"
)

// Effect is how a workload breaks.
type Effect string

const (
	// Refused is a workload whose new pods are admitted now, and would not be.
	Refused Effect = "Refused"
	// Unschedulable is one whose new pods have a node now and would have none, or a DaemonSet that would lose nodes.
	Unschedulable Effect = "Unschedulable"
)

// Report is what a change would do to a tenant.
type Report struct {
	Checked int `json:"checked"`
	// Broken are sorted by namespace, kind and name.
	Broken []Broken `json:"workloads,omitempty"`
}

// Broken is a workload that a change would break.
type Broken struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Effect    Effect `json:"effect"`
	Plugin    string `json:"plugin"`
	Message   string `json:"message"`
	// Setting is the field of the settings, or the namespace's label or annotation, that does it.
	Setting string `json:"setting"`
	// Fix says which setting would let the workload be.
	Fix string `json:"fix"`
}

// Count says how many workloads break in that way.
func (r Report) Count(effect Effect) (count int) {
	for _, b := range r.Broken {
		if b.Effect == effect {
			count++
		}
	}
	return count
}

// Predictor is given one workload at a time, and keeps only the broken ones.
type Predictor struct {
	tenant    *Tenant
	owner     string
	now, next server
	report    Report
}

// NewPredictor takes a tenant that has all of its objects.
func NewPredictor(change Change, tenant *Tenant) *Predictor {
	if tenant.Listed.Has("Namespace") {
		change.Now.NamespaceNodeSelectors = nil
	}
	return &Predictor{tenant: tenant, owner: change.Owner, now: indexed(change.Now), next: indexed(change.Next)}
}

// Check judges one workload. It fails only with a LimitError.
func (p *Predictor) Check(w Workload) error {
	if p.report.Checked == MaxWorkloads {
		return TooMany("the tenant", MaxWorkloads, "workloads")
	}
	if err := w.checkSize(); err != nil {
		return err
	}
	p.report.Checked++
	if b, broken := p.judge(w); broken {
		b.Kind, b.Namespace, b.Name = ShowText(w.Kind), ShowName(w.Namespace), ShowName(w.Name)
		b.Message, b.Setting, b.Fix = ShowText(b.Message), ShowText(b.Setting), ShowText(b.Fix)
		p.report.Broken = append(p.report.Broken, b)
	}
	return nil
}

// Report is the answer for the workloads so far.
func (p *Predictor) Report() Report {
	slices.SortFunc(p.report.Broken, func(a, b Broken) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	return p.report
}

// judge starts with the pod's future, since that settles it for most workloads.
func (p *Predictor) judge(w Workload) (Broken, bool) {
	before, after := p.requests(w)
	nodes, spec, isDaemon := &p.tenant.nodes, &w.Pod.Spec, w.Kind == daemonSet
	next := explain.Admit(after)
	will := placementOf(spec, next.NodeSelector, next.Tolerations)
	// A kubelet runs a static pod whatever its mirror says.
	if next.Admitted && (!p.tenant.HasNodes() || isMirror(w.Pod) || !isDaemon && nodes.anyFits(will)) {
		return Broken{}, false
	}
	now := explain.Admit(before)
	switch {
	case !now.Admitted:
		return Broken{}, false
	case !next.Admitted:
		return refusal(before, after, now, next), true
	}

	has, template := placementOf(spec, now.NodeSelector, now.Tolerations), placementOf(spec, spec.NodeSelector, spec.Tolerations)
	// withOldTolerations tells whether the selector alone would do it.
	withOldTolerations := placementOf(spec, next.NodeSelector, now.Tolerations)
	if !isDaemon {
		if !nodes.anyFits(has) {
			return Broken{}, false
		}
		return stranding(after, now, next, "no node would fit", !nodes.anyFits(withOldTolerations)), true
	}
	lost := nodes.lost(template, has, will)
	if lost == 0 {
		return Broken{}, false
	}
	return stranding(after, now, next, fmt.Sprintf("it would lose %d of its nodes", lost), nodes.lost(template, has, withOldTolerations) > 0), true
}

// requests are those for a new pod of the workload, before the change and after it.
func (p *Predictor) requests(w Workload) (now, next explain.Input) {
	namespace, objects := p.tenant.namespace(w.Namespace), p.tenant.objectsFor(w)
	now = explain.Input{Server: p.now.in(namespace), Namespace: namespace, Pod: w.Pod, User: w.User, Workload: w.Name, Objects: objects}
	next = now
	next.Server = p.next.in(namespace)
	switch record := nodeselector.RecordOf(namespace.Annotations); record.Owner {
	case "":
	case p.owner:
		next.Namespace = takenBack(namespace, record)
	default:
		// The operator leaves a namespace to the resource that has it.
		next.NamespaceNodeSelectors = nil
	}
	return now, next
}

// server has the long lists of its settings by namespace.
type server struct {
	explain.Server
	selectors, allowed map[string][]v1alpha1.NamespaceNodeSelector
}

func indexed(s explain.Server) server {
	index := server{Server: s.Compiled(), selectors: byNamespace(s.NamespaceNodeSelectors)}
	if s.Settings.PodNodeSelector != nil {
		index.allowed = byNamespace(s.Settings.PodNodeSelector.Allowed)
	}
	return index
}

// in leaves out the entries for other namespaces.
func (s server) in(namespace *corev1.Namespace) explain.Server {
	s.NamespaceNodeSelectors = s.selectors[namespace.Name]
	if settings := s.Settings.PodNodeSelector; settings != nil {
		s.Settings.PodNodeSelector = &v1alpha1.PodNodeSelector{ClusterDefault: settings.ClusterDefault, Allowed: s.allowed[namespace.Name]}
	}
	return s.Server
}

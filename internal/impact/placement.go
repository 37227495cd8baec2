package impact

import (
	"fmt"
	"slices"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/explain"
	"clusteradmission.dev/operator/internal/nodeselector"
)

// These are among what is unpredicted when a change narrows the choice of nodes for a pod, and no node shows the outcome.
const (
	withoutNodes = "scheduling for workloads that have no node now"
	onFakeNodes  = "scheduling on the host of a vCluster"
)

// judgePlacement is for a pod that is admitted both before the change and after it.
func (p *Predictor) judgePlacement(w Workload, after explain.Input, now, next explain.Result) finding {
	nodes, spec := &p.tenant.nodes, &after.Pod.Spec
	has, will := placementOf(spec, now.NodeSelector, now.Tolerations), placementOf(spec, next.NodeSelector, next.Tolerations)
	added := nodeselector.Outside(next.NodeSelector, now.NodeSelector)
	bySelector := len(added) > 0
	if !bySelector && len(without(now.Tolerations, next.Tolerations)) == 0 {
		return finding{}
	}
	stranded := func(outcome string, bySelector bool) finding {
		b := stranding(after, now, next, outcome, bySelector)
		if missing := nodes.describeMissing(added); bySelector && missing != "" {
			b.Message, b.Fix = b.Message+", and "+missing, "correct "+b.Setting+", or label the nodes"
		}
		return finding{Broken: b}
	}
	// withOldTolerations tells whether the selector alone would do it.
	withOldTolerations, template := placementOf(spec, next.NodeSelector, now.Tolerations), placementOf(spec, spec.NodeSelector, spec.Tolerations)
	for _, at := range []func(placement) placement{placement.atPresent, placement.inTime} {
		if w.Kind != daemonSet {
			if nodes.anyFits(at(has)) && !nodes.anyFits(at(will)) {
				return stranded("no node would fit", !nodes.anyFits(at(withOldTolerations)))
			}
		} else if lost := nodes.lost(at(template), at(has), at(will)); lost > 0 {
			return stranded(fmt.Sprintf("it would lose %d of its nodes", lost), nodes.lost(at(template), at(has), at(withOldTolerations)) > 0)
		}
	}

	switch {
	case nodes.anyFits(will.inTime()), has.impossible():
	case will.impossible():
		return stranded("no node could ever fit its node affinity", true)
	case p.tenant.fakeNodes:
		return finding{unpredicted: onFakeNodes}
	case p.wasStranded(w):
		return stranded("it has no node now, and none would fit that it had at an earlier check", bySelector)
	case p.tenant.HasNodes() || p.tenant.Listed.Has("Node"):
		return finding{unpredicted: withoutNodes}
	}
	return finding{}
}

func (p *Predictor) wasStranded(w Workload) bool {
	return slices.ContainsFunc(p.stranded, func(b v1alpha1.BrokenWorkload) bool {
		b.Message = ""
		return b == v1alpha1.BrokenWorkload{Kind: w.Kind, Namespace: w.Namespace, Name: w.Name, Effect: string(Unschedulable)}
	})
}

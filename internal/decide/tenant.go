package decide

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// This file decides what the tenant cluster is to have at each point of a rollout. The tenant controller applies the
// result, status.tenantTarget, and needs to know nothing of revisions.

// selectors are all that adds to the node selector of a tenant's pods from outside the API server's files.
type selectors struct {
	namespaces map[string]string
	served     *v1alpha1.ProjectNodeSelector
}

// digest is empty for none.
func (s selectors) digest() string {
	if len(s.namespaces) == 0 && s.served == nil {
		return ""
	}
	return revision.Digest(fmt.Sprint(s.namespaces, string(revision.MustJSON(s.served))))
}

func specSelectors(ca *v1alpha1.ClusterAdmission) map[string]string {
	namespaces := map[string]string{}
	for _, entry := range ptr.Deref(ca.Spec.Tenant, v1alpha1.TenantSpec{}).NamespaceNodeSelectors {
		namespaces[entry.Namespace] = entry.NodeSelector.Labels().String()
	}
	return namespaces
}

// differing lists the namespaces that have another selector in a than in b, or one in only either.
func differing(a, b map[string]string) []string {
	return slices.DeleteFunc(sets.List(sets.KeySet(a).Union(sets.KeySet(b))), func(namespace string) bool {
		x, inA := a[namespace]
		y, inB := b[namespace]
		return x == y && inA == inB
	})
}

func webhooksDigest(ca *v1alpha1.ClusterAdmission) string {
	if ca.Spec.Tenant == nil || len(ca.Spec.Tenant.Webhooks) == 0 {
		return ""
	}
	return revision.Digest(ca.Spec.Tenant.Webhooks)
}

// WebhooksAreDue reports whether spec.tenant.webhooks may be registered as they now are.
func WebhooksAreDue(ca *v1alpha1.ClusterAdmission) bool {
	return ca.Status.TenantTarget != nil && ca.Status.TenantTarget.Webhooks == webhooksDigest(ca)
}

func appliedSerial(status *v1alpha1.ClusterAdmissionStatus) int64 {
	return ptr.Deref(status.Tenant, v1alpha1.TenantStatus{}).AppliedSerial
}

// lastTarget is the target that the status has, without the moves that the tenant has since made. For a status that has
// none, it is what can be told from the rest. It is nil for a resource that keeps nothing in a tenant.
func (s Snapshot) lastTarget() *v1alpha1.TenantTarget {
	ca := s.Resource
	status := &ca.Status
	if ca.Spec.Tenant == nil && status.Tenant == nil {
		return nil
	}
	if last := status.TenantTarget.DeepCopy(); last != nil {
		if last.Serial == appliedSerial(status) {
			last.Moving = nil
		}
		return last
	}
	last := &v1alpha1.TenantTarget{Own: ptr.Deref(status.Inputs, v1alpha1.Inputs{}).Own}
	if status.Tenant == nil {
		// A new resource may find the selectors of one that was deleted with Keep, or of its own backup.
		last.Partial = status.Revision == ""
		return last
	}
	// An operator that wrote no target has been at the tenant.
	synced := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionTenantSynced)
	last.Partial = synced == nil || synced.Status != metav1.ConditionTrue || synced.ObservedGeneration != ca.Generation
	if !last.Partial {
		last.NamespaceNodeSelectors = specSelectors(ca)
	}
	if last.Webhooks = webhooksDigest(ca); ca.Spec.Tenant == nil {
		last.Webhooks = "unknown"
	}
	return last
}

// stage is how far the wanted revision has come.
type stage struct {
	rollout.Progress
	// wanted is set when it is mounted, and settled when the mounted revision is the only one that answers.
	wanted, settled bool
}

func (s Snapshot) stage(t target, c course) stage {
	switch {
	case t.plan != nil && t.plan.Revision.Standalone:
		// There is no telling when its API server reads the ConfigMap.
		return stage{wanted: c.queued == "", settled: true}
	case c.step == nil || c.conflict != nil || s.Refused.ControlPlane != nil:
		return stage{Progress: rollout.ProgressOf(&s.Resource.Status)}
	}
	wanted := t.plan != nil && t.plan.Revision.ID == c.Mounted && c.queued == ""
	// A takeover has no revision of ours to wait for.
	return stage{Progress: c.Progress, wanted: wanted, settled: wanted && c.Ready == "" || c.Ready == c.Mounted && !s.runsOtherThan(c.Mounted)}
}

// followInTenant sets the tenant's target. It has the last word on the served project node selector, which is a part of that.
func (s Snapshot) followInTenant(status *v1alpha1.ClusterAdmissionStatus, t target, c course, now time.Time) {
	if s.Resource.Spec.Suspend {
		return
	}
	last := s.lastTarget()
	if status.TenantTarget = last.DeepCopy(); last == nil {
		return
	}
	next, at := status.TenantTarget, s.stage(t, c)
	had := selectors{last.NamespaceNodeSelectors, s.Resource.Status.ServedProjectNodeSelector}
	has := s.advance(had, under(last, had, at.Mounted), status.ServedProjectNodeSelector, t.plan, at)

	changed := differing(had.namespaces, has.namespaces)
	next.NamespaceNodeSelectors, status.ServedProjectNodeSelector = has.namespaces, has.served
	standsIn := s.standsIn(last.Policies, t.plan, at, now)
	if !standsIn {
		next.Policies = s.advancePolicies(last.Policies, t.plan, at)
	}
	next.PolicySets = policySets(next, t.plan, at.History)
	next.Partial = last.Partial && (!at.wanted || !at.settled)
	if len(changed) > 0 || next.Policies != last.Policies || next.Partial != last.Partial || !equality.Semantic.DeepEqual(had.served, has.served) {
		next.Serial = max(last.Serial, appliedSerial(status)) + 1
	}
	// A new entry that goes ahead of its revision has been found safe with that revision.
	if at.Ready != "" && (at.settled || !at.wanted) {
		next.Moving = sets.List(sets.New(last.Moving...).Insert(changed...))
	}
	next.Earlier = earlier(last, had, has, at)

	s.releaseWebhooks(next, t, at)
	next.Waiting = next.Partial || !maps.Equal(has.namespaces, specSelectors(s.Resource)) ||
		next.Webhooks != webhooksDigest(s.Resource) || s.servedWaits(has.served, t.plan) ||
		t.plan != nil && !standsIn && next.Policies != PoliciesDigest(t.plan.KeptPolicies)
}

// advance moves the selectors to those of the mounted revision, which are the spec's if that is the wanted one. A
// namespace waits until no other revision answers, unless the mounted one needs it to move sooner.
func (s Snapshot) advance(had, ofMounted selectors, served *v1alpha1.ProjectNodeSelector, plan *Plan, at stage) selectors {
	goal := ofMounted
	if at.wanted {
		goal = selectors{specSelectors(s.Resource), served}
		if !at.settled && !s.changesForm(plan, at) {
			goal.served = had.served
		}
	}
	if at.settled {
		return goal
	}
	has := selectors{maps.Collect(maps.All(had.namespaces)), goal.served}
	running, mounted := s.running(), s.allowedBy(at.Mounted)
	for _, namespace := range differing(had.namespaces, goal.namespaces) {
		old, isSet := had.namespaces[namespace]
		value, stays := goal.namespaces[namespace]
		switch {
		case at.wanted && (isSet || running.mayRefuse(namespace, value)):
			// Only a new entry goes ahead, since it may be what keeps a new cluster default away from its namespace.
		case !at.wanted && isSet && !refuses(mounted()[namespace], old):
			// A rollback is under way, and can do with the selector that is there.
		case stays:
			has.namespaces[namespace] = value
		default:
			delete(has.namespaces, namespace)
		}
	}
	return has
}

// changesForm reports whether the project node selector goes into the files or comes out of them. It must then be
// served for as long as any replica lacks it.
func (s Snapshot) changesForm(plan *Plan, at stage) bool {
	ready := s.revision(at.Ready)
	return plan.Revision.Contents.HasStaticProjectNodeSelector() || ready != nil && ready.Contents.HasStaticProjectNodeSelector()
}

// under returns the selectors that go with a revision.
func under(last *v1alpha1.TenantTarget, had selectors, id string) selectors {
	for _, e := range last.Earlier {
		if e.Revision == id {
			namespaces := maps.Collect(maps.All(had.namespaces))
			maps.Copy(namespaces, e.NamespaceNodeSelectors)
			for _, namespace := range e.Unset {
				delete(namespaces, namespace)
			}
			return selectors{namespaces, e.ServedProjectNodeSelector}
		}
	}
	return had
}

// earlier notes how the selectors of each revision that a rollback could mount differ from those that the tenant now has.
func earlier(last *v1alpha1.TenantTarget, had, has selectors, at stage) (all []v1alpha1.EarlierSelectors) {
	for _, id := range sets.List(sets.New(at.Kept()...)) {
		if last.Partial || at.wanted && id == at.Mounted {
			continue
		}
		then := under(last, had, id)
		e := v1alpha1.EarlierSelectors{Revision: id, NamespaceNodeSelectors: map[string]string{}, ServedProjectNodeSelector: then.served}
		changed := differing(then.namespaces, has.namespaces)
		for _, namespace := range changed {
			if value, ok := then.namespaces[namespace]; ok {
				e.NamespaceNodeSelectors[namespace] = value
			} else {
				e.Unset = append(e.Unset, namespace)
			}
		}
		if len(changed) > 0 || !equality.Semantic.DeepEqual(then.served, has.served) {
			all = append(all, e)
		}
	}
	return all
}

// releaseWebhooks holds an edit of the webhooks back with the resource's other settings, such as the credentials for
// them. A change that comes from a profile holds nothing back.
func (s Snapshot) releaseWebhooks(next *v1alpha1.TenantTarget, t target, at stage) {
	var own string
	if t.plan != nil {
		own = t.plan.Inputs.Own
	} else if s.Resource.Spec.Tenant != nil { // Removing spec.tenant can be the very mistake that the spec is refused for.
		own = s.ownDigest(t.given)
	}
	if at.wanted && at.settled || own != "" && own == next.Own {
		next.Own, next.Webhooks = own, webhooksDigest(s.Resource)
	}
}

// servedWaits reports whether another project node selector is to be served. With no plan, only the spec can tell.
func (s Snapshot) servedWaits(served *v1alpha1.ProjectNodeSelector, plan *Plan) bool {
	if plan == nil {
		own := s.Resource.Spec.ProjectNodeSelector
		return served != nil && own != nil && !maps.Equal(own.Default, served.Default)
	}
	if served != nil && plan.Revision.Contents.HasStaticProjectNodeSelector() {
		return !equality.Semantic.DeepEqual(served, plan.Settings.ProjectNodeSelector)
	}
	return !equality.Semantic.DeepEqual(served, plan.ServedProjectNodeSelector)
}

// withTarget lets a resource be ready only once the tenant has all of an edit, and the API server too.
func withTarget(ready condition.State, plan *Plan, status *v1alpha1.ClusterAdmissionStatus) condition.State {
	target := status.TenantTarget
	if ready.Ready() && target != nil && (len(plan.Lifted) > 0 || target.Waiting || target.Serial != appliedSerial(status)) {
		return state(v1alpha1.ReasonTenantNotSynced, "waiting for spec.tenant to be applied to the tenant cluster")
	}
	return ready
}

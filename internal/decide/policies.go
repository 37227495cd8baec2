package decide

import (
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// Policies that are kept in the tenant are in no file, so a change of them alone restarts nothing. It is a rollout all the
// same, of the mounted revision with other policies, and so has its place in the history and can be undone.

// PoliciesDigest is empty for none.
func PoliciesDigest(policies []v1alpha1.Policy) string {
	if len(policies) == 0 {
		return ""
	}
	return revision.Digest(policies)
}

// PolicySet returns the policies with that digest, of those that a status remembers.
func PolicySet(status *v1alpha1.ClusterAdmissionStatus, digest string) []v1alpha1.Policy {
	for _, set := range ptr.Deref(status.TenantTarget, v1alpha1.TenantTarget{}).PolicySets {
		if set.Digest == digest {
			return set.Policies
		}
	}
	return nil
}

// KeptPolicies are those that the tenant is to have now.
func KeptPolicies(status *v1alpha1.ClusterAdmissionStatus) []v1alpha1.Policy {
	return PolicySet(status, ptr.Deref(status.TenantTarget, v1alpha1.TenantTarget{}).Policies)
}

// changesPolicies reports whether a plan is the mounted revision with other policies.
func changesPolicies(plan *Plan, p rollout.Progress) bool {
	return plan.Revision.ID == p.Mounted && !p.HasFailed(p.Mounted) && p.OfMounted().Policies != PoliciesDigest(plan.KeptPolicies)
}

// advancePolicies keeps those that the tenant has until no other revision answers. But policies that have been in the files
// must be in the tenant before any replica is without them.
func (s Snapshot) advancePolicies(had string, plan *Plan, at stage) string {
	goal := had
	if at.wanted {
		goal = PoliciesDigest(plan.KeptPolicies)
	} else if len(at.History) > 0 {
		goal = at.OfMounted().Policies
	}
	if ready := s.revision(at.Ready); at.settled || goal != "" && (!at.wanted || ready != nil && ready.Contents.StaticPolicies) {
		return goal
	}
	return had
}

// standsIn reports whether the tenant's copy of the policies stays although the files have taken over: a rollback on probation
// would need it before the tenant can be reached, and a server that is older than the resource says ignores the files.
func (s Snapshot) standsIn(had string, plan *Plan, at stage, now time.Time) bool {
	if !at.wanted || !plan.Revision.Contents.StaticPolicies || had != PoliciesDigest(render.CanonicalPolicies(plan.Settings.Policies)) {
		return false
	}
	reported := ptr.Deref(s.Resource.Status.Tenant, v1alpha1.TenantStatus{}).KubernetesVersion
	return at.OnProbation(s.policy(), now) || reported != "" && reported != plan.Release.String()
}

// standInEnds is how soon time alone may end that, or zero.
func (s Snapshot) standInEnds(status *v1alpha1.ClusterAdmissionStatus, now time.Time) time.Duration {
	if status.PolicyForm != v1alpha1.PoliciesStatic || len(KeptPolicies(status)) == 0 || status.Probation == nil {
		return 0
	}
	return max(status.Probation.StartTime.Add(s.policy().Probation).Sub(now), 0)
}

// policySets are those that the target or a rollout names.
func policySets(next *v1alpha1.TenantTarget, plan *Plan, history []v1alpha1.Rollout) []v1alpha1.PolicySet {
	sets := next.PolicySets
	if plan != nil {
		if digest := PoliciesDigest(plan.KeptPolicies); digest != "" && !slices.ContainsFunc(sets, func(set v1alpha1.PolicySet) bool { return set.Digest == digest }) {
			sets = append(sets, v1alpha1.PolicySet{Digest: digest, Policies: plan.KeptPolicies})
		}
	}
	return slices.DeleteFunc(sets, func(set v1alpha1.PolicySet) bool {
		return set.Digest != next.Policies && !slices.ContainsFunc(history, func(r v1alpha1.Rollout) bool { return r.Policies == set.Digest })
	})
}

func (s Snapshot) policyForm(status *v1alpha1.ClusterAdmissionStatus) v1alpha1.PolicyForm {
	ready, reported := s.revision(status.ReadyRevision), ptr.Deref(status.Tenant, v1alpha1.TenantStatus{}).KubernetesVersion
	static := ready != nil && ready.Contents.StaticPolicies && s.ControlPlane != nil && !s.cannotLoad()
	switch kept := len(KeptPolicies(status)) > 0; {
	case s.Resource.Spec.Suspend || s.ControlPlane == nil && s.Resource.Spec.ControlPlane != nil:
		return status.PolicyForm
	case static && (!kept || status.ReadyRevision == status.MountedRevision && (reported == "" || reported == status.KubernetesVersion)):
		return v1alpha1.PoliciesStatic
	case kept:
		return v1alpha1.PoliciesInTenant
	}
	return ""
}

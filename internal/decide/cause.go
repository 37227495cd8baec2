package decide

import (
	"slices"

	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// entry is what the history is to say of the target's rollout.
func (s Snapshot) entry(t target, st step) v1alpha1.Rollout {
	if t.plan == nil {
		return v1alpha1.Rollout{
			Revision: t.placement.Mount.Revision, Policies: t.policies, KubernetesVersion: t.placement.Release.String(), Cause: v1alpha1.CausePin, Manager: rollout.Pin.Editor(s.Resource),
		}
	}
	plan, last, taken := t.plan, st.Last(), ptr.Deref(s.Resource.Status.Inputs, v1alpha1.Inputs{})
	r := v1alpha1.Rollout{Revision: plan.Revision.ID, Policies: PoliciesDigest(plan.KeptPolicies), KubernetesVersion: plan.Release.String(), FirstStep: plan != t.final}
	r.Selectors = selectors{specSelectors(s.Resource), plan.ServedProjectNodeSelector}.digest()
	mounted := s.revision(st.Mounted)
	switch edited := taken.Own != plan.Inputs.Own; {
	case t.offer != nil:
		r.Cause, r.Manager, r.Waves = v1alpha1.CauseProfile, s.profileEditor(t.makes[0]), t.waveList()
		r.CarriesOwnEdit = st.OwnEditUnproven() || t.own.plan == nil && edited || t.own.plan != nil && t.own.plan.Revision.ID != s.progress().Mounted
	case last.Cause == v1alpha1.CausePin && !edited && last.KubernetesVersion == r.KubernetesVersion:
		r.Cause = v1alpha1.CauseUnpin
	case edited && taken.Spec != plan.Inputs.Spec:
		r.Cause, r.Manager = v1alpha1.CauseEdit, rollout.Spec.Editor(s.Resource)
	case !edited && (last.Revision == r.Revision || last.FirstStep && last.Result == v1alpha1.ResultInForce):
		// It is the same change once more, or its second half.
		r.Cause, r.Manager, r.CarriesOwnEdit = last.Cause, last.Manager, last.CarriesOwnEdit
		r.Waves = slices.DeleteFunc(slices.Clone(last.Waves), func(w v1alpha1.Wave) bool { return !wave.Has(plan.Inputs.Profiles, w.Revision) })
		if st.HasFailed(r.Revision) {
			r.Cause, r.Manager = v1alpha1.CauseRetry, ""
		}
	case edited || mounted != nil && mounted.HasSecret && !sameKubeconfigs(*mounted, plan):
		r.Cause, r.Manager = v1alpha1.CauseSecret, s.secretEditor(plan)
	case r.Revision == st.Mounted || len(last.Waves) > 0 && st.TakenOff():
		r.Cause = v1alpha1.CauseProfile // What had failed is withdrawn.
	case last.KubernetesVersion != r.KubernetesVersion:
		r.Cause, r.Manager = v1alpha1.CauseImage, s.ControlPlane.Kind().LastWriter(s.ControlPlane.Object().GetManagedFields())
	default:
		r.Cause, r.Manager = v1alpha1.CauseControlPlane, s.ControlPlane.Kind().LastWriter(s.ControlPlane.Object().GetManagedFields())
	}
	return r
}

func (s Snapshot) profileEditor(m wave.Move) string {
	if p := s.catalog().Profile(m.Profile); p != nil && len(p.Status.History) > 0 && p.Status.Revision == m.Revision {
		return p.Status.History[0].Manager
	}
	return ""
}

// secretEditor names a manager only if all of the plan's Secrets have the same.
func (s Snapshot) secretEditor(plan *Plan) string {
	var editors []string
	for _, use := range render.SecretUses(plan.Settings) {
		editors = append(editors, rollout.Data.Editor(s.Secrets[use.Ref.Name]))
	}
	if editors = slices.Compact(editors); len(editors) != 1 {
		return ""
	}
	return editors[0]
}

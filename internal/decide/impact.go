package decide

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/impact"
	"clusteradmission.dev/operator/internal/plan"
)

// This file keeps what the workload check has found, for the status.

// impactOf is what an answer says of the settings that something may be known of already.
func impactOf(known v1alpha1.Impact, a *Answer) *v1alpha1.Impact {
	found := &v1alpha1.Impact{
		Settings: known.Settings, RefusedPods: known.RefusedPods, Unknown: a.Unknown, Unpredicted: a.Unpredicted,
		Checked: int32(a.Checked), Refused: int32(a.Refused), Unschedulable: int32(a.Unschedulable), Workloads: a.Broken,
		Unadmitted: int32(a.Unadmitted), WhyUnadmitted: a.WhyUnadmitted,
	}
	found.AdmitsNone = a.Unadmitted > 0 && len(a.Pods) == 0 && a.Unknown == "" && !breaks(found)
	switch {
	case found.AdmitsNone:
		found.Unknown = "the API server admitted no pod before the change either, such as " + a.WhyUnadmitted
	case slices.Contains(a.Unpredicted, plan.UnknownInForce):
		found.Unknown = "the operator cannot read the settings that are in force now, and so cannot tell what changes; try `kubectl admission impact`"
	case a.Unknown == "":
		found.Unknown = impact.WhyUnchecked(a.Unpredicted)
	}
	return found
}

func breaks(i *v1alpha1.Impact) bool { return i.Refused+i.Unschedulable > 0 }

// mountedImpact is the zero value if nothing has been found of the mounted settings.
func (t *tenant) mountedImpact() v1alpha1.Impact {
	return ptr.Deref(t.impacts[t.settingsDigest(t.mounted())], v1alpha1.Impact{})
}

// noteRefusals adds what the API server has said to the prediction. A failed revision that stays mounted is asked about again and again.
func (t *tenant) noteRefusals(settings string, a *Answer) {
	i := ptr.Deref(t.impacts[settings], v1alpha1.Impact{Settings: settings})
	news := slices.DeleteFunc(slices.Clone(a.Broken), func(w v1alpha1.BrokenWorkload) bool {
		return slices.ContainsFunc(i.Workloads, func(known v1alpha1.BrokenWorkload) bool {
			return known.Kind == w.Kind && known.Namespace == w.Namespace && known.Name == w.Name
		})
	})
	if len(news) > 0 {
		i.Refused += int32(a.Refused - len(a.Broken) + len(news))
		i.Workloads = slices.Concat(news, i.Workloads)[:min(len(news)+len(i.Workloads), WorkloadsShown)]
	}
	i.RefusedPods, i.Unknown = impact.Digests(i.RefusedPods).Union(a.Pods), cmp.Or(a.Unknown, impact.WhyUnchecked(i.Unpredicted))
	if i.Change = changeName(settings, i.RefusedPods, false); a.Unknown != "" && a.Refused == 0 {
		i.Change = changeName(settings, nil, true)
	}
	t.impacts[settings] = &i
}

func describeBroken(count int, broken []v1alpha1.BrokenWorkload) string {
	first := fmt.Sprintf("%s %s/%s (%s)", broken[0].Kind, broken[0].Namespace, broken[0].Name, broken[0].Message)
	if count > 1 {
		return fmt.Sprintf("%d workloads, such as %s", count, first)
	}
	return first
}

// impact is what has been found of the change that is held back, or else of the wanted or the mounted settings.
func (t *tenant) impact(w wanted, shown candidate) *v1alpha1.Impact {
	if i := slices.IndexFunc(w.blockers, func(b Blocker) bool { return b.Kind == v1alpha1.BlockedHeldBack }); i >= 0 {
		c := w.blockers[i].about
		found := v1alpha1.Impact{Change: c.hold.Accept}
		if last := t.Resource.Status.Impact; last != nil && last.HeldBack && last.Change == found.Change {
			found = *last // It stands until the tenant has been asked about the change together with the newer ones.
		}
		found = ptr.Deref(t.impacts[t.settingsDigest(c.Revision)], found)
		found.HeldBack = true
		return &found
	}
	if shown.hold != nil && shown.hold.Kind == v1alpha1.HoldNotAtFault {
		return nil
	}
	found := cmp.Or(t.impacts[t.settingsDigest(shown.Revision)], t.impacts[t.settingsDigest(t.mounted())]).DeepCopy()
	if found == nil || equality.Semantic.DeepEqual(*found, v1alpha1.Impact{Settings: found.Settings, Change: found.Change}) {
		return nil
	}
	found.HeldBack = false
	return found
}

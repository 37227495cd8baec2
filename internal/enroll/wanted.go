package enroll

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/revision"
)

// Matches reports whether one of the rules matches a control plane. A rule with an invalid selector matches none.
func Matches(rules []v1alpha1.EnrollRule, ref v1alpha1.ControlPlaneRef, set map[string]string) bool {
	return slices.ContainsFunc(rules, func(rule v1alpha1.EnrollRule) bool {
		if (v1alpha1.ControlPlaneRef{Kind: rule.Kind, Name: cmp.Or(rule.Name, ref.Name)}).Defaulted() != ref.Defaulted() {
			return false
		}
		selector, err := metav1.LabelSelectorAsSelector(cmp.Or(rule.Selector, &metav1.LabelSelector{}))
		return err == nil && selector.Matches(labels.Set(set))
	})
}

// versions are those versions of the profiles that enroll, and that a tenant has or is about to be given.
type versions []*v1alpha1.AdmissionProfile

func versionsIn(catalog revision.Catalog) (all versions) {
	for i := range catalog.Profiles {
		p := &catalog.Profiles[i]
		if refused := p.Status.SpecRefused && p.Status.ObservedGeneration == p.Generation; !refused && p.DeletionTimestamp == nil {
			all = append(all, p)
		}
		// The fallback outlasts its wave, but beside a stable revision it is given to nobody.
		for _, name := range []string{p.Status.Revision, cmp.Or(p.Status.StableRevision, p.Status.Wave.FallbackRevision)} {
			if r := catalog.Stored(name); r != nil {
				all = append(all, revision.AsProfile(r))
			}
		}
	}
	return slices.DeleteFunc(all, func(p *v1alpha1.AdmissionProfile) bool { return len(p.Spec.Enroll) == 0 })
}

func (v versions) want(namespaceLabels map[string]string, c ControlPlane) bool {
	return !c.Going && slices.ContainsFunc(v, func(p *v1alpha1.AdmissionProfile) bool {
		return Matches(p.Spec.Enroll, c.Ref, c.Labels) && profile.Selects(p, namespaceLabels)
	})
}

// Wanted reports whether some profile enrolls a control plane: by its spec, unless that has been refused, by the revision of
// its wave, or by the revision that its tenants run until the wave reaches them.
func Wanted(catalog revision.Catalog, namespaceLabels map[string]string, c ControlPlane) bool {
	return versionsIn(catalog).want(namespaceLabels, c)
}

// Needed reports whether any profile has to know the control planes: to enroll them, or to tell whether its enforced
// settings reach them all.
func Needed(catalog revision.Catalog) bool {
	enforces := func(p v1alpha1.AdmissionProfile) bool { return p.Spec.Enforced != nil }
	return slices.ContainsFunc(catalog.Profiles, enforces) || Enrolls(catalog)
}

// Enrolls reports whether any control plane could be wanted.
func Enrolls(catalog revision.Catalog) bool { return len(versionsIn(catalog)) > 0 }

// Missing lists the resources to create. Namespaces has the labels of those that are not being deleted. A control plane that
// has the mount of a written resource is left to that, which a restore may be about to bring back.
func Missing(catalog revision.Catalog, namespaces map[string]map[string]string, controlPlanes []ControlPlane, resources []v1alpha1.ClusterAdmission) (missing []v1alpha1.ClusterAdmission) {
	enrolling := versionsIn(catalog)
	if len(enrolling) == 0 {
		return nil
	}
	taken := sets.New[types.NamespacedName]()
	for i := range resources {
		for _, name := range []string{resources[i].Name, resources[i].Status.Prefix} {
			taken.Insert(types.NamespacedName{Namespace: resources[i].Namespace, Name: name})
		}
	}
	// A name in a record is kept for that control plane, whose resource may be yet to come.
	recorded := sets.New[types.NamespacedName]()
	for _, c := range controlPlanes {
		recorded.Insert(types.NamespacedName{Namespace: c.Namespace, Name: c.Record.Resource})
	}
	for _, c := range Uncovered(controlPlanes, resources) {
		set, lives := namespaces[c.Namespace]
		if written := c.Mounted && !c.Record.Enrolled; written || !lives || !enrolling.want(set, c) {
			continue
		}
		for _, name := range c.names() {
			key := types.NamespacedName{Namespace: c.Namespace, Name: name}
			if !taken.Has(key) && (name == c.Record.Resource || !recorded.Has(key)) {
				taken.Insert(key)
				missing = append(missing, *c.resource(name))
				break
			}
		}
	}
	return missing
}

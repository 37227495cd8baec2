package migrate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/wave"
)

// ofFiles is the revision that the tenant last had, or has, with these files.
func (m *migration) ofFiles(id string) revision.Revision {
	policies := m.target.Policies
	if i := slices.IndexFunc(m.old.History, func(r v1alpha1.Rollout) bool { return r.Revision == id && !takenOff(r) }); i >= 0 {
		policies = m.old.History[i].Policies
	}
	return m.record(id, policies)
}

// record makes that of some files and policies. The settings that it came from are known only where the spec still gives it.
// Otherwise they are read back from the files, and the revision can be mounted again but not rendered.
func (m *migration) record(id, policies string) revision.Revision {
	r, known := m.records[[2]string{id, policies}]
	if known || id == "" {
		return r
	}
	sources := revision.Sources{Own: &m.Resource.Spec.Settings, Profiles: m.profilesOf(id)}
	if files, ok := m.Files[revision.Name(m.Resource.Name, id)]; ok {
		r = m.readBack(files, sources, policies)
	} else if files := m.FilesOf(id); files != nil {
		r = m.readBack(*files, sources, policies)
	} else {
		r = revision.Lost(id + "-" + unknown)
	}
	if p, _ := m.Render(sources, nil); rendersAs(p, id) {
		rendered := p.Revision
		rendered.Files = id
		// What the tenant cluster has lags behind a rollout, and is not known after a restore.
		arrives := id == m.mounted && (id != m.old.ReadyRevision && m.old.ControlPlane != nil || r.Missing || r.Partial && m.old.Tenant == nil)
		if arrives && (m.old.ServedProjectNodeSelector == nil || rendered.ServesProject) || rendered.Name() == r.Name() {
			r = rendered
		}
	}
	if !r.Missing {
		r = r.Named()
	}
	m.records[[2]string{id, policies}] = r
	return r
}

func (m *migration) readBack(files revision.Files, sources revision.Sources, policies string) revision.Revision {
	r := revision.Revision{Files: files.ID, Sources: revision.Sources{Profiles: sources.Profiles}, Settings: settingsIn(files), Release: m.old.KubernetesVersion}
	// The tenant keeps a profile revision that is lost until a wave or its own next edit, so that edit must show as one.
	lost := slices.ContainsFunc(sources.Profiles, func(name string) bool { return m.ProfileRevision(name) == nil })
	if lost && m.old.ObservedGeneration == m.Resource.Generation && !m.old.SpecRefused {
		r.Own = sources.Own
	}
	spec := m.Resource.Spec.Tenant
	if spec == nil && m.old.Tenant == nil {
		return r
	}

	selectors, served := m.selectorsWith(files.ID)
	r.Settings.Tenant, r.Partial = &v1alpha1.TenantSpec{KubeconfigSecretRef: ptr.Deref(spec, v1alpha1.TenantSpec{}).KubeconfigSecretRef}, m.target.Partial
	for _, namespace := range slices.Sorted(maps.Keys(selectors)) {
		set, _ := labels.ConvertSelectorToLabelsMap(selectors[namespace]) // It was written from labels.
		r.Settings.Tenant.NamespaceNodeSelectors = append(r.Settings.Tenant.NamespaceNodeSelectors, v1alpha1.NamespaceNodeSelector{Namespace: namespace, NodeSelector: v1alpha1.NodeSelectorOf(set)})
	}
	if served != nil && !files.Contents.HasStaticProjectNodeSelector() {
		r.Settings.ProjectNodeSelector, r.ServesProject = served, true
	}
	for _, set := range m.target.PolicySets {
		if set.Digest == policies && !files.Contents.StaticPolicies {
			r.Settings.Policies, r.KeepsPolicies = set.Policies, true
		}
	}
	// Webhooks were in no revision. Those that are registered are the spec's, unless an edit of them waits.
	if m.target.Webhooks != webhooksDigest(spec) {
		r.Partial = true
	} else if spec != nil {
		r.Settings.Tenant.Webhooks = spec.Webhooks
	}
	return r
}

// profilesOf names the profile revisions that went into some files.
func (m *migration) profilesOf(id string) []string {
	sources := revision.Sources{Profiles: wave.GivenTo(m.old)}
	files, stored := m.Files[revision.Name(m.Resource.Name, id)]
	memo, known := memoOf(&files)
	switch {
	case id == m.mounted:
	case stored && known:
		sources.Profiles = nil
		for _, given := range memo.Profiles {
			sources = sources.With(given.Name, cmp.Or(given.Revision, given.Name+"-"+cmp.Or(given.Digest, unknown)))
		}
	default: // The waves since then have replaced versions that nothing names.
		for _, r := range m.old.History {
			if r.Revision == id {
				break
			}
			for _, w := range r.Waves {
				sources = sources.With(w.Profile, w.Profile+"-"+unknown)
			}
		}
	}
	// Such a wave may have been the profile's first in this tenant.
	without := revision.Sources{Own: &m.Resource.Spec.Settings, Profiles: slices.DeleteFunc(slices.Clone(sources.Profiles), func(name string) bool { return strings.HasSuffix(name, "-"+unknown) })}
	if len(without.Profiles) < len(sources.Profiles) {
		if p, _ := m.Render(without, nil); rendersAs(p, id) {
			return without.Profiles
		}
	}
	return sources.Profiles
}

// selectorsWith returns the node selectors that went with some files.
func (m *migration) selectorsWith(id string) (map[string]string, *v1alpha1.ProjectNodeSelector) {
	selectors := maps.Collect(maps.All(m.target.NamespaceNodeSelectors))
	for _, earlier := range m.target.Earlier {
		if earlier.Revision == id {
			maps.Copy(selectors, earlier.NamespaceNodeSelectors)
			maps.DeleteFunc(selectors, func(namespace, _ string) bool { return slices.Contains(earlier.Unset, namespace) })
			return selectors, earlier.ServedProjectNodeSelector
		}
	}
	return selectors, m.old.ServedProjectNodeSelector
}

func webhooksDigest(spec *v1alpha1.TenantSpec) string {
	if spec == nil || len(spec.Webhooks) == 0 {
		return ""
	}
	return revision.Digest(spec.Webhooks)
}

// formerTarget is what the tenant cluster has. Format 1 said only whether that was what the spec asked for.
func (m *migration) formerTarget() v1alpha1.FormerTenantTarget {
	if m.old.TenantTarget != nil {
		return m.old.TenantTarget.FormerTenantTarget
	}
	synced := meta.FindStatusCondition(m.old.Conditions, v1alpha1.ConditionTenantSynced)
	target := v1alpha1.FormerTenantTarget{
		Partial: synced == nil || synced.Status != metav1.ConditionTrue || synced.ObservedGeneration != m.Resource.Generation, Webhooks: webhooksDigest(m.Resource.Spec.Tenant),
	}
	if !target.Partial {
		target.NamespaceNodeSelectors = revision.Revision{Settings: m.Resource.Spec.Settings}.InTenant().Selectors
	}
	return target
}

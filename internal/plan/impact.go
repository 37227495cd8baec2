package plan

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/explain"
	"clusteradmission.dev/operator/internal/impact"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/revision"
)

// UnknownInForce stands among the unpredicted settings when those in force are on no record. They are then taken to be
// the release's defaults, so that a workload which they already break may be blamed on the change.
const UnknownInForce = "the settings that are in force now"

// Change compares a plan with the revision that is in force. Its files are nil for the owner's own configuration.
func (t Tenant) Change(inForce revision.Revision, files *revision.Files, p *Plan) impact.Change {
	own, _ := t.Server() // The plan has reported that error.
	running := func(r revision.Revision, enabled []string) explain.Server {
		server := explain.Server{
			Release: p.Release, Gates: p.Server.Gates, EnabledPlugins: enabled, Settings: r.Settings, ServedProjectNodeSelector: r.ServesProject,
			NotReadySeconds: seconds(own.NotReadySeconds), UnreachableSeconds: seconds(own.UnreachableSeconds),
		}
		if r.Settings.Tenant != nil {
			server.NamespaceNodeSelectors = r.Settings.Tenant.NamespaceNodeSelectors
		}
		server.Settings.Policies = render.CanonicalPolicies(r.Settings.Policies)
		return server
	}
	enable, disable := ptr.Deref(files, revision.Files{}).Contents.Plugins(p.Server)
	c := impact.Change{
		Owner: t.Resource.Namespace + "/" + t.Resource.Prefix(),
		Now:   running(inForce, EnabledWith(p.Release, enable, disable)), Next: running(p.Revision, p.EnabledPlugins),
	}

	unpredicted := sets.New[string]()
	if now := c.Now.Settings; inForce.Files == p.Revision.Files { // The same files may come from settings that are spelt otherwise.
		c.Now.Settings = c.Next.Settings
		c.Now.Settings.Policies, c.Now.Settings.ProjectNodeSelector, c.Now.Settings.Tenant = now.Policies, now.ProjectNodeSelector, now.Tenant
	} else {
		unpredicted = unpredictedFiles(c)
		for _, use := range render.SecretUses(p.Revision.Settings) {
			if !maps.Equal(inForce.Secrets, p.Revision.Secrets) {
				unpredicted.Insert(section(strings.TrimPrefix(use.Field.String(), "spec.")))
			}
		}
	}
	beyondPods, denials := sets.New[string](), c.NewDenials()
	for _, b := range denials {
		if !b.Covers("", "pods") {
			beyondPods.Insert(b.Setting)
		} else if !b.Simulated() {
			unpredicted.Insert(b.Setting)
		}
	}
	if inForce.Missing || files == nil && own.ConfigFile != "" {
		unpredicted.Insert(UnknownInForce)
	}
	if now, next := inForce.InTenant().Webhooks, p.Revision.InTenant().Webhooks; !equality.Semantic.DeepEqual(onNewPods(now), onNewPods(next)) {
		unpredicted.Insert(tenantWebhooks)
	} else if !equality.Semantic.DeepEqual(now, next) {
		beyondPods.Insert(tenantWebhooks)
	}
	if standsBeforePods(denials, inForce.InTenant().Webhooks, p.Revision.InTenant().Webhooks) {
		beyondPods.Insert(impact.TowardsPods)
	}
	c.Unpredicted, c.BeyondPods = slices.Sorted(maps.Keys(unpredicted.Union(beyondPods))), slices.Sorted(maps.Keys(beyondPods.Difference(unpredicted)))
	return c
}

const tenantWebhooks = "tenant.webhooks"

// onNewPods returns the webhooks that see the creation of a pod.
func onNewPods(hooks []v1alpha1.TenantWebhook) []v1alpha1.TenantWebhook {
	return slices.DeleteFunc(slices.Clone(hooks), func(hook v1alpha1.TenantWebhook) bool { return !newPod.reaches(hook) })
}

// EnabledWith lists the plugins that are on with these flags.
func EnabledWith(version release.Release, enable, disable []string) []string {
	return sets.List(sets.New(slices.Concat(version.DefaultPlugins(), enable)...).Delete(disable...))
}

func seconds(flag string) *int64 {
	if value, err := strconv.ParseInt(flag, 0, 64); err == nil {
		return &value
	}
	return nil
}

func section(field string) string {
	name, _, _ := strings.Cut(field, ".")
	return name
}

// unpredictedFiles names each section and each plugin that changes, can bear on a new pod and is not simulated.
func unpredictedFiles(c impact.Change) sets.Set[string] {
	names, foreseen := sets.New[string](), impact.Simulated.Union(impact.IgnorePods)
	toggled := sets.New(c.Now.EnabledPlugins...).SymmetricDifference(sets.New(c.Next.EnabledPlugins...)).Difference(foreseen)
	for _, settings := range []*v1alpha1.Settings{&c.Now.Settings, &c.Next.Settings} {
		_, settings.StaticManifests = explain.BoundPolicies(*settings)
		settings.Policies = nil
	}
	for _, p := range render.Plugins {
		now, next := render.FieldOf(&c.Now.Settings, p.Field).Interface(), render.FieldOf(&c.Next.Settings, p.Field).Interface()
		if !foreseen.Has(p.Name) && p.Field != "projectNodeSelector" && !equality.Semantic.DeepEqual(now, next) {
			names.Insert(section(p.Field))
			toggled.Delete(p.Name)
		}
	}
	for name := range toggled {
		names.Insert("the plugin " + name)
	}
	if c.DropsUnknownUser() {
		names.Insert(impact.ExemptUsers)
	}
	return names
}

package decide

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/explain"
	"clusteradmission.dev/operator/internal/impact"
	"clusteradmission.dev/operator/internal/importer"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/revision"
)

// unknownInForce stands among the unpredicted settings when those in force cannot be read. They are then taken to be
// the release's defaults, so that a workload which they already break may be blamed on the change.
const unknownInForce = "the settings that are in force now"

// Change compares what is in force with a plan. The spec has no part in the former: it may be queued or rolled back.
func (s Snapshot) Change(plan *Plan) impact.Change { return s.ChangeFrom(nil, plan) }

// ChangeFrom is Change for a caller who has read the control plane's own admission config file, and rendered it as a
// revision. That is in force until one of ours is.
func (s Snapshot) ChangeFrom(owners *revision.Revision, plan *Plan) impact.Change {
	own, _ := s.Server() // The plan has reported that error.
	c := impact.Change{Owner: s.Resource.Namespace + "/" + s.Resource.Name}
	c.Now = explain.Server{
		Release: plan.Release, Gates: plan.Server.Gates,
		NotReadySeconds: seconds(own.NotReadySeconds), UnreachableSeconds: seconds(own.UnreachableSeconds),
	}
	c.Next = c.Now

	inForce, known := s.inForce(plan)
	if inForce == nil && known {
		inForce, known = owners, own.ConfigFile == ""
	}
	if inForce != nil {
		c.Now, known = runningOn(c.Now, *inForce, plan)
	} else {
		c.Now.EnabledPlugins = sets.List(enabledWith(plan.Release, own.Enable, own.Disable))
	}
	c.Now = serving(c.Now, s.Resource.Status.ServedProjectNodeSelector)
	target := ptr.Deref(s.lastTarget(), v1alpha1.TenantTarget{})
	c.Now.NamespaceNodeSelectors = selectorsIn(target)
	c.Now.Settings.Policies = append(c.Now.Settings.Policies, KeptPolicies(&s.Resource.Status)...)

	// Both sides are read from files, so that two spellings of the same settings are no change.
	c.Next, _ = runningOn(c.Next, plan.Revision, plan)
	c.Next = serving(c.Next, plan.ServedProjectNodeSelector)
	c.Next.Settings.Policies = append(c.Next.Settings.Policies, plan.KeptPolicies...)
	if tenant := s.Resource.Spec.Tenant; tenant != nil {
		c.Next.NamespaceNodeSelectors = tenant.NamespaceNodeSelectors
	}

	unpredicted := unpredictedSettings(c)
	if !known {
		unpredicted.Insert(unknownInForce)
	}
	if inForce != nil && !sameKubeconfigs(*inForce, plan) {
		for _, use := range render.SecretUses(plan.Settings) {
			unpredicted.Insert(section(strings.TrimPrefix(use.Field.String(), "spec.")))
		}
	}
	if webhooksDigest(s.Resource) != target.Webhooks {
		unpredicted.Insert("tenant.webhooks")
	}
	if unpredicted.Len() > 0 {
		c.Unpredicted = sets.List(unpredicted)
	}
	return c
}

func seconds(flag string) *int64 {
	if value, err := strconv.ParseInt(flag, 0, 64); err == nil {
		return &value
	}
	return nil
}

// inForce returns the revision that the API server runs with. It is nil for the owner's own configuration, and for one
// that is not known.
func (s Snapshot) inForce(plan *Plan) (r *revision.Revision, known bool) {
	switch status := s.Resource.Status; {
	case plan.Revision.Standalone:
		if stored, ok := s.Revisions[plan.Revision.Name()]; ok {
			return &stored, true
		}
		if status.Revision == plan.Revision.ID {
			return &plan.Revision, true
		}
		return nil, false
	case Leaves(s.Resource) != nil, status.ReadyRevision == "" && status.MountedRevision == "":
		// The control plane may still have the revision of a resource that was deleted with Keep, or of a backup.
		r = s.Current()
		return r, r != nil || s.record().Revision == ""
	case status.ReadyRevision == "":
		return nil, true
	}
	r = s.revision(s.Resource.Status.ReadyRevision)
	return r, r != nil
}

// runningOn gives a server the plugins and the settings of a revision, and says whether those could be read.
func runningOn(server explain.Server, r revision.Revision, plan *Plan) (explain.Server, bool) {
	enable, disable := r.Contents.Plugins(plan.Server)
	server.EnabledPlugins = sets.List(enabledWith(plan.Release, enable, disable))
	files := revisionFiles{r, new(bool)}
	// With no release it reads every format, since the control plane may already have an image that the revision is not for.
	server.Settings = importer.Import(importer.Setup{
		Files: files, Flags: controlplane.Flags{ConfigFile: path.Join(r.Dir, render.ConfigKey), Enable: server.EnabledPlugins},
	}).Settings
	render.Unfold(&server.Settings)
	return server, !*files.missed && r.Contents.HasStaticProjectNodeSelector() == (server.Settings.ProjectNodeSelector != nil)
}

// serving adds the project node selector that the operator serves, unless the files have taken over from it.
func serving(server explain.Server, served *v1alpha1.ProjectNodeSelector) explain.Server {
	if served != nil && server.Settings.ProjectNodeSelector == nil {
		server.Settings.ProjectNodeSelector, server.ServedProjectNodeSelector = served, true
	}
	return server
}

// selectorsIn returns those that the operator keeps on the tenant's namespaces.
func selectorsIn(target v1alpha1.TenantTarget) (entries []v1alpha1.NamespaceNodeSelector) {
	for _, namespace := range slices.Sorted(maps.Keys(target.NamespaceNodeSelectors)) {
		set, _ := labels.ConvertSelectorToLabelsMap(target.NamespaceNodeSelectors[namespace]) // It was written from labels.
		entries = append(entries, v1alpha1.NamespaceNodeSelector{Namespace: namespace, NodeSelector: v1alpha1.NodeSelectorOf(set)})
	}
	return entries
}

func section(field string) string {
	name, _, _ := strings.Cut(field, ".")
	return name
}

// unpredictedSettings names each section and each plugin that changes, can bear on a new pod and is not simulated.
func unpredictedSettings(c impact.Change) sets.Set[string] {
	names, foreseen := sets.New[string](), impact.Simulated.Union(impact.IgnorePods)
	toggled := sets.New(c.Now.EnabledPlugins...).SymmetricDifference(sets.New(c.Next.EnabledPlugins...)).Difference(foreseen)
	for _, b := range c.NewDenials() {
		if !b.Simulated() {
			names.Insert(b.Setting)
		}
	}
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
		names.Insert("podSecurity.exemptions.usernames")
	}
	return names
}

// sameKubeconfigs tells from a revision's ID, since a snapshot does not hold its Secret.
func sameKubeconfigs(r revision.Revision, plan *Plan) bool {
	r.SecretFiles = plan.Revision.SecretFiles
	return r.GivesSameInput(r, plan.Server)
}

// revisionFiles are a revision's ConfigMap as the API server sees it.
type revisionFiles struct {
	revision.Revision
	// missed is set once a file is asked for that should be there.
	missed *bool
}

func (f revisionFiles) Read(name string) (importer.File, error) {
	for key, text := range f.Files {
		if path.Join(f.Dir, render.Path(key)) == path.Clean(name) {
			return importer.File{Data: []byte(text)}, nil
		}
	}
	*f.missed = *f.missed || path.Ext(name) == path.Ext(render.ConfigKey)
	return importer.File{}, fs.ErrNotExist
}

func (f revisionFiles) List(dir string) (names []string, _ error) {
	for _, key := range slices.Sorted(maps.Keys(f.Files)) {
		if name := path.Join(f.Dir, render.Path(key)); path.Dir(name) == path.Clean(dir) {
			names = append(names, path.Base(name))
		}
	}
	return names, nil
}

package plan

import (
	"fmt"
	"maps"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
)

// Placement is a revision on a control plane.
type Placement struct {
	Mount controlplane.Mount
	// Workload is the control plane with that mount.
	Workload controlplane.Workload
	// Unloadable says why the API server, as it now is, could not run the revision.
	Unloadable error
}

// Hold places a revision that was rendered earlier on the control plane as it is now, with the flags for its present
// release and owner. That is how a tenant keeps what it has while the resource asks for something that it cannot get.
// So it goes by last, the record of the mount before, and not by the resource's container, and does not take a
// file back that it has replaced.
func Hold(resource *v1alpha1.ClusterAdmission, workload controlplane.Workload, revision Revision, last controlplane.Record) (Placement, error) {
	server, err := workload.Server(last.Container)
	if err != nil {
		// The owner may have renamed the container.
		var again error
		if server, again = workload.Server(""); again != nil {
			return Placement{}, err
		}
	}
	spec := resource.Spec.ControlPlane
	mayReplace := last.ReplacesConfig() || spec != nil && spec.ExistingConfig == v1alpha1.ExistingConfigReplace
	if server.ConfigFile != "" && !mayReplace {
		return Placement{}, fmt.Errorf("it now has an admission config file of its own, %s; remove that flag or set existingConfig: Replace", server.ConfigFile)
	}

	version, known := RunningRelease(server)
	for _, text := range []string{resource.Spec.KubernetesVersion, resource.Status.KubernetesVersion} {
		if stated, err := release.Parse(text); !known && err == nil {
			version, known = stated, true
		}
	}
	if !known {
		return Placement{}, fmt.Errorf("its image %s names no Kubernetes release; set spec.kubernetesVersion", server.Image)
	}
	placement, err := place(workload, revision, server, version)
	placement.Unloadable = revision.Contents.LoadsOn(renderServer(server, version))
	return placement, err
}

func place(workload controlplane.Workload, r Revision, server controlplane.Server, version release.Release) (Placement, error) {
	m := controlplane.Mount{
		Resource: r.Resource, Revision: r.ID, Container: server.Container, Source: r.Name(), HasSecret: r.HasSecret,
		Items: r.items(), Dir: r.Dir, ConfigFile: path.Join(r.Dir, render.ConfigKey),
	}
	m.Enable, m.Disable = r.Contents.Plugins(renderServer(server, version))
	if server.UpstreamPluginsOnly {
		// The closed list lacks the newer plugins that are on by default, which need no naming.
		defaults := version.DefaultPlugins()
		m.Enable = slices.DeleteFunc(m.Enable, func(name string) bool {
			return slices.Contains(defaults, name) && !slices.Contains(server.Enable, name)
		})
	}
	if workload == nil || r.Standalone {
		return Placement{Mount: m}, nil
	}
	mounted, err := workload.Mount(m)
	return Placement{Mount: m, Workload: mounted}, err
}

// items is nil unless a file goes into a subdirectory.
func (r Revision) items() []corev1.KeyToPath {
	var items []corev1.KeyToPath
	for _, key := range slices.Sorted(maps.Keys(r.Files)) {
		items = append(items, corev1.KeyToPath{Key: key, Path: render.Path(key)})
	}
	if !slices.ContainsFunc(items, func(item corev1.KeyToPath) bool { return item.Key != item.Path }) {
		return nil
	}
	return items
}

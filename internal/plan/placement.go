package plan

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/enroll"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// Placement is a revision on a control plane.
type Placement struct {
	Mount controlplane.Mount
	// ControlPlane has that mount.
	ControlPlane controlplane.ControlPlane
	// Unloadable says why the API server, as it now is, could not run the revision.
	Unloadable error
	// Release is the one that the mount's flags are for.
	Release release.Release
}

// PlaceAgain places files that were rendered earlier on the control plane as it is now, with the flags for its present
// release and owner. That is how a tenant keeps what it has while the resource asks for something that it cannot get.
func (t Tenant) PlaceAgain(r revision.Files) (Placement, error) {
	return t.PlaceAfter(r, t.Record())
}

// PlaceAfter goes by the record of the mount before, and not by the resource's container, and does not give a file back
// that it has replaced.
func (t Tenant) PlaceAfter(r revision.Files, last controlplane.Record) (Placement, error) {
	server, err := serverOf(t.Recorded(), last)
	if r.ID == revision.Empty { // It fits any API server.
		version, _ := t.ReleaseOf(server)
		return t.place(r, server, version)
	}
	if err != nil {
		return Placement{}, err
	}
	spec := t.Resource.Spec.ControlPlane
	mayReplace := last.ReplacesConfig() || spec != nil && spec.ExistingConfig == v1alpha1.ExistingConfigReplace
	if server.ConfigFile != "" && !mayReplace {
		return Placement{}, fmt.Errorf("it now has an admission config file of its own, %s; remove that flag or set existingConfig: Replace", server.ConfigFile)
	}

	version, known := t.ReleaseOf(server)
	if !known {
		return Placement{}, fmt.Errorf("its image %s names no Kubernetes release; set spec.kubernetesVersion", server.Image)
	}
	placement, err := t.place(r, server, version)
	placement.Unloadable = r.Contents.LoadsOn(RenderServer(server, version))
	return placement, err
}

// serverOf reads the API server that a record is of, whose container the owner may have renamed since.
func serverOf(c controlplane.ControlPlane, last controlplane.Record) (controlplane.Server, error) {
	server, err := c.Server(last.Container)
	if err != nil {
		if renamed, again := c.Server(""); again == nil {
			return renamed, nil
		}
	}
	return server, err
}

// ReleaseOf is the best that is known of a server's release, whether or not the spec is accepted.
func (t Tenant) ReleaseOf(server controlplane.Server) (release.Release, bool) {
	version, known := RunningRelease(server)
	for _, text := range []string{t.Resource.Spec.KubernetesVersion, t.Resource.Status.KubernetesVersion} {
		if stated, err := release.Parse(text); !known && err == nil {
			version, known = stated, true
		}
	}
	return version, known
}

// provenDir is the directory of the mounted revision, if one has been in force there and no pod fails to mount it now.
func (t Tenant) provenDir() string {
	mounted, ready := t.FilesOf(t.Resource.Status.MountedRevision), t.FilesOf(t.Resource.Status.ReadyRevision)
	if mounted == nil || ready == nil || mounted.Dir != ready.Dir || rollout.CannotMount(t.Pods, mounted.Dir) {
		return ""
	}
	return mounted.Dir
}

func (t Tenant) place(r revision.Files, server controlplane.Server, version release.Release) (Placement, error) {
	m := controlplane.Mount{
		Resource: t.Resource.Name, Prefix: t.Resource.Status.Prefix, Revision: r.ID, Container: server.Container,
	}
	_, m.Enrolled = enroll.Labels(t.Resource)
	m.Enable, m.Disable = r.Contents.Plugins(RenderServer(server, version))
	if r.ID == revision.Empty {
		p := Placement{Mount: m, Release: version}
		if t.ControlPlane != nil {
			own, _ := t.Unmount(t.ControlPlane)
			p.ControlPlane = m.Record(m.Container).On(own)
		}
		return p, nil
	}
	m.Source, m.HasSecret, m.Items, m.Dir, m.ConfigFile = r.Name(), r.HasSecret, r.Items(), r.Dir, path.Join(r.Dir, render.ConfigKey)
	if server.ClosedList != "" {
		// The closed list lacks the newer plugins that are on by default, which need no naming.
		defaults := version.DefaultPlugins()
		m.Enable = slices.DeleteFunc(m.Enable, func(name string) bool {
			return slices.Contains(defaults, name) && !slices.Contains(server.Enable, name)
		})
		if len(m.Enable) == 0 && len(server.Enable) > 0 {
			i := slices.IndexFunc(server.Fillers, func(name string) bool { return !slices.Contains(m.Disable, name) })
			if i < 0 {
				return Placement{}, errors.New("its list of plugins may not be empty; enable one")
			}
			m.Enable = []string{server.Fillers[i]}
		}
	}
	if t.ControlPlane == nil || r.Standalone {
		return Placement{Mount: m, Release: version}, nil
	}
	mounted, err := t.Recorded().Mount(m)
	return Placement{Mount: m, ControlPlane: mounted, Release: version}, err
}

package controlplane

import (
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/internal/controlplane/vcluster"
)

// syncer reads the API server of a vCluster's template that has nothing of ours in it, and returns the owner's extraArgs too.
func (t Template) syncer(container string) (Server, []string, error) {
	c := vcluster.Syncer(t.PodSpec)
	if container != "" && container != c.Name {
		return Server{}, nil, fmt.Errorf("it is a vCluster, whose API server runs in container %s; remove spec.controlPlane.container", c.Name)
	}
	args, err := vcluster.ReadArgs(t.Name, t.PodSpec, t.Secret)
	if err != nil {
		return Server{}, nil, err
	}
	server, err := syncerServer(t.PodSpec, c, slices.Concat(args.BuiltIn, args.Extra))
	return server, args.Extra, err
}

// readSyncerPod can tell only from our own flags, which name the owner's plugins too.
func readSyncerPod(pod *corev1.PodSpec, c *corev1.Container) (Server, error) {
	args := commandLine(c)
	if len(args) == 0 {
		return Server{}, errors.New("a vCluster's pod does not show its API server's flags")
	}
	return syncerServer(pod, c, args)
}

func syncerServer(pod *corev1.PodSpec, c *corev1.Container, args []string) (Server, error) {
	flags, err := ReadFlags(append([]string{apiServer}, args...))
	if err != nil {
		return Server{}, fmt.Errorf("in %s, %w", vcluster.ExtraArgsField, err)
	}
	return Server{Flags: flags, Container: c.Name, Image: vcluster.Image(pod), Mounts: c.VolumeMounts, Volumes: pod.Volumes}, nil
}

// overlay gives a syncer m's flags after the owner's extraArgs. The server adds up the plugin flags and reads the last config
// file, so only a flag of the owner's that names a plugin which ours does not has to go.
func overlay(owners []string, m Mount) ArgsEdit {
	var edit ArgsEdit
	var emptied []int
	wanted := map[string][]string{EnableFlag: m.Enable, DisableFlag: m.Disable}
	for _, f := range scan(owners, admissionFlags...) {
		if f.name == ConfigFlag {
			// The record has only to say that there was one. The flag itself stays in the Secret.
			edit.Taken = []takenFlag{{Tokens: []string{"--" + ConfigFlag + "="}}}
		} else if len(except(splitList(f.value), wanted[f.name])) > 0 {
			for i := f.start; i < f.end; i++ {
				emptied = append(emptied, i)
			}
		}
	}
	flags := m.Flags()
	if len(m.Enable) == 0 {
		flags = append([]string{"--" + EnableFlag + "="}, flags...) // This one replaces the syncer's own.
	}
	edit.Added = vcluster.Overlay(emptied, flags)
	return edit
}

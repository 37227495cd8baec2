package controlplane

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/internal/controlplane/vcluster"
)

// ErrNoSecret is for a control plane whose flags are in a Secret that is missing.
var ErrNoSecret = vcluster.ErrNoValues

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
	server, err := syncerServer(t.PodSpec, c, args)
	return server, args.Extra, err
}

// readSyncerPod can tell only from our own flags, which name the owner's plugins too.
func readSyncerPod(pod *corev1.PodSpec, c *corev1.Container) (Server, error) {
	args := commandLine(c)
	if len(args) == 0 {
		return Server{}, errors.New("a vCluster's pod does not show its API server's flags")
	}
	return syncerServer(pod, c, vcluster.Args{Extra: args})
}

// syncerServer names an entry by its place, since whoever reads the resource may not be allowed to read the Secret.
func syncerServer(pod *corev1.PodSpec, c *corev1.Container, args vcluster.Args) (Server, error) {
	read := func(entries int) (Flags, error) {
		return ReadFlags(slices.Concat([]string{apiServer}, args.BuiltIn, args.Extra[:entries]))
	}
	flags, err := read(len(args.Extra))
	if err != nil {
		good := len(args.Extra) - 1
		for _, err := read(max(good, 0)); err != nil && good > 0; _, err = read(good) {
			good--
		}
		return Server{}, fmt.Errorf("%s[%d] cannot stand beside the operator's flags; write each flag as one entry --name=value, with a value that the "+
			"API server can parse, no $(VAR), and neither --%s nor --%s", vcluster.ExtraArgsField, good, legacyFlag, openShiftFlag)
	}
	if flags.StrayArgument != "" {
		flags.StrayArgument = fmt.Sprintf("%s[%d]", vcluster.ExtraArgsField, slices.Index(args.Extra, flags.StrayArgument))
	}
	return Server{Flags: flags, Container: c.Name, Image: vcluster.Image(pod), Mounts: c.VolumeMounts, Volumes: pod.Volumes}, nil
}

// overlay gives a syncer m's flags after the owner's extraArgs. The server adds up the plugin flags and reads the last config
// file. A plugin of the owner's cannot be taken away: only its index could say which, and the Secret may change without us.
func overlay(owners []string, m Mount) (edit ArgsEdit, err error) {
	wanted := map[string][]string{EnableFlag: m.Enable, DisableFlag: m.Disable}
	for _, f := range scan(owners, admissionFlags...) {
		if f.name == ConfigFlag {
			// The record has only to say that there was one. The flag itself stays in the Secret.
			edit.Taken = []takenFlag{{Tokens: []string{"--" + ConfigFlag + "="}}}
		} else if unwanted := except(splitList(f.value), wanted[f.name]); len(unwanted) > 0 {
			return edit, fmt.Errorf("%s[%d] has %.200s in --%s, which is at odds with these settings or this release; take it out of the chart's values",
				vcluster.ExtraArgsField, f.start, strings.Join(unwanted, ","), f.name)
		}
	}
	flags := m.Flags()
	if len(m.Enable) == 0 {
		flags = append([]string{"--" + EnableFlag + "="}, flags...) // This one replaces the syncer's own.
	}
	edit.Added = vcluster.Overlay(flags)
	return edit, nil
}

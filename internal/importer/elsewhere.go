package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/internal/controlplane"
)

// kubeadmConfig is the part of kubeadm's ClusterConfiguration that makes the API server's flags and mounts.
type kubeadmConfig struct {
	APIServer struct {
		ExtraArgs    extraArgs `json:"extraArgs"`
		ExtraVolumes []struct {
			HostPath  string `json:"hostPath"`
			MountPath string `json:"mountPath"`
		} `json:"extraVolumes"`
	} `json:"apiServer"`
}

// extraArgs are flags. kubeadm has them as a mapping until v1beta3, and as a list of names and values since.
type extraArgs []string

func (a *extraArgs) UnmarshalJSON(data []byte) error {
	var byName map[string]string
	var list []struct{ Name, Value string }
	if yaml.Unmarshal(data, &byName) != nil && yaml.Unmarshal(data, &list) != nil {
		return errors.New("extraArgs is neither a mapping of strings nor a list of names and values")
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		*a = append(*a, "--"+name+"="+byName[name])
	}
	for _, arg := range list {
		*a = append(*a, "--"+arg.Name+"="+arg.Value)
	}
	return nil
}

// Instead knows the objects that describe an API server whose files are on a node. It says what the object is and what
// to import in its place, or returns nil for any other object.
func Instead(kind schema.GroupKind, object []byte) error {
	var holder struct {
		kubeadmConfig
		Data struct {
			ClusterConfiguration string
		} `json:"data"`
		Spec struct {
			KubeadmConfigSpec struct {
				ClusterConfiguration kubeadmConfig `json:"clusterConfiguration"`
			} `json:"kubeadmConfigSpec"`
			API struct {
				ExtraArgs extraArgs `json:"extraArgs"`
			} `json:"api"`
		} `json:"spec"`
	}
	err := yaml.Unmarshal(object, &holder)
	what, config := "kubeadm's configuration", holder.kubeadmConfig
	switch kind {
	case schema.GroupKind{Group: "kubeadm.k8s.io", Kind: "ClusterConfiguration"}:
	case schema.GroupKind{Group: "controlplane.cluster.x-k8s.io", Kind: "KubeadmControlPlane"}:
		config = holder.Spec.KubeadmConfigSpec.ClusterConfiguration
	case schema.GroupKind{Group: "k0s.k0sproject.io", Kind: "ClusterConfig"}:
		what, config.APIServer.ExtraArgs = "k0s's configuration", holder.Spec.API.ExtraArgs
	case schema.GroupKind{Kind: "ConfigMap"}:
		if holder.Data.ClusterConfiguration == "" {
			return nil
		}
		err = yaml.Unmarshal([]byte(holder.Data.ClusterConfiguration), &config)
	default:
		return nil
	}
	flags, flagsErr := controlplane.ReadFlags(append([]string{"kube-apiserver"}, config.APIServer.ExtraArgs...))
	if err := cmp.Or(err, flagsErr); err != nil {
		return fmt.Errorf("this is %s, and its flags for the API server cannot be read: %w", what, err)
	}
	var mounts []hostMount
	for _, volume := range config.APIServer.ExtraVolumes {
		mounts = append(mounts, hostMount(volume))
	}
	return fmt.Errorf("this is %s, and not an admission config file; %s", what, importFromNode(flags, mounts))
}

// InsteadOfPod says what to import in place of a pod, such as kubeadm's static one.
func InsteadOfPod(pod *corev1.PodSpec) error {
	server, err := controlplane.ReadPod(pod, "")
	if err != nil {
		return errors.New("a Pod cannot be imported; for a static Pod such as kubeadm's, pass the file that its " +
			"--admission-control-config-file names, as -f CONFIG --root DIR, with its two plugin flags")
	}
	var mounts []hostMount
	for _, mount := range server.Mounts {
		for _, volume := range server.Volumes {
			if volume.Name == mount.Name && volume.HostPath != nil {
				mounts = append(mounts, hostMount{path.Join(volume.HostPath.Path, mount.SubPath), mount.MountPath})
			}
		}
	}
	return fmt.Errorf("a Pod cannot be imported; %s", importFromNode(server.Flags, mounts))
}

type hostMount struct{ HostPath, MountPath string }

// importFromNode gives the command for an API server whose files are on its node.
func importFromNode(flags controlplane.Flags, mounts []hostMount) string {
	if flags.ConfigFile == "" {
		return fmt.Sprintf("it gives the API server no --%s, so there is no file to import; write the resource yourself, with enablePlugins: [%s] and disablePlugins: [%s]",
			controlplane.ConfigFlag, strings.Join(flags.Enable, ", "), strings.Join(flags.Disable, ", "))
	}
	file := path.Join("/", flags.ConfigFile)
	command := fmt.Sprintf("kubectl admission import -f %s --root DIR %s", Quote("DIR"+file), Quote("--"+controlplane.EnableFlag+"="+strings.Join(flags.Enable, ",")))
	if len(flags.Disable) > 0 {
		command += " " + Quote("--"+controlplane.DisableFlag+"="+strings.Join(flags.Disable, ","))
	}
	advice := fmt.Sprintf("copy %s and the files that it names off a control plane node, to the same paths under a directory DIR", file)
	for _, m := range mounts {
		if at := path.Clean(m.MountPath); at != path.Clean(m.HostPath) && strings.HasPrefix(file+"/", at+"/") {
			advice += fmt.Sprintf(" (the node has %s at %s)", at, m.HostPath)
		}
	}
	return advice + ", and run:\n  " + command
}

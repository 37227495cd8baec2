package vcluster

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

const (
	valuesKey = "config.yaml"
	// ExtraArgsField is where a vCluster's values have the API server's flags.
	ExtraArgsField = "controlPlane.distro.k8s.apiServer.extraArgs"
	enableFlag     = "--enable-admission-plugins"
)

// ErrNoValues says nothing of the API server, which may be running well.
var ErrNoValues = errors.New("it is a vCluster, and its values are missing")

type feature struct {
	Enabled bool `json:"enabled"`
}

// values is the part of a vCluster's values that bears on its API server's flags.
type values struct {
	PrivateNodes feature `json:"privateNodes"`
	ControlPlane struct {
		Distro struct {
			K3s feature `json:"k3s"`
			K0s feature `json:"k0s"`
			K8s struct {
				APIServer struct {
					Enabled   bool     `json:"enabled"`
					Command   []string `json:"command"`
					ExtraArgs []string `json:"extraArgs"`
				} `json:"apiServer"`
			} `json:"k8s"`
		} `json:"distro"`
	} `json:"controlPlane"`
}

// Args are the flags that a vCluster's API server has without us.
type Args struct {
	// BuiltIn are the syncer's own admission flags. It drops each when an extra flag has the same name.
	BuiltIn, Extra []string
}

// ReadArgs reads the pod template of a vCluster, with nothing of ours in it, and its Secret, which is nil if there is none.
func ReadArgs(name string, pod *corev1.PodSpec, secret *corev1.Secret) (Args, error) {
	if err := checkPod(name, pod); err != nil {
		return Args{}, err
	}
	if secret == nil || len(secret.Data[valuesKey]) == 0 {
		return Args{}, fmt.Errorf("%w; provide the Secret %s with the key %s, as its chart does", ErrNoValues, SecretName(name), valuesKey)
	}
	var v values
	if yaml.Unmarshal(secret.Data[valuesKey], &v) != nil {
		// The decoder's error could quote the Secret.
		return Args{}, fmt.Errorf("%s in the Secret %s does not have the form of a vCluster's values; run `helm upgrade` to write it again", valuesKey, secret.Name)
	}
	if err := v.check(); err != nil {
		return Args{}, err
	}
	args := Args{Extra: v.ControlPlane.Distro.K8s.APIServer.ExtraArgs}
	replaced := slices.ContainsFunc(args.Extra, func(arg string) bool { return arg == enableFlag || strings.HasPrefix(arg, enableFlag+"=") })
	if v.PrivateNodes.Enabled && !replaced {
		args.BuiltIn = []string{enableFlag + "=NodeRestriction"}
	}
	return args, nil
}

func (v values) check() error {
	const otherDistro = "it is a vCluster with the distro %s, which the operator cannot give flags to; move it to controlPlane.distro.k8s"
	switch distro := v.ControlPlane.Distro; {
	case distro.K3s.Enabled:
		return fmt.Errorf(otherDistro, "k3s")
	case distro.K0s.Enabled:
		return fmt.Errorf(otherDistro, "k0s")
	case !distro.K8s.APIServer.Enabled:
		return fmt.Errorf("it is a vCluster that runs no API server; set %s, or name the control plane that runs it", "controlPlane.distro.k8s.apiServer.enabled")
	case len(distro.K8s.APIServer.Command) > 0:
		return fmt.Errorf("it is a vCluster with its own controlPlane.distro.k8s.apiServer.command, which flags may not reach; move its flags to %s", ExtraArgsField)
	case len(distro.K8s.APIServer.ExtraArgs) > firstIndex:
		return fmt.Errorf("its %s has more than %d entries, and the operator's flags go after those; write each flag as one entry, --name=value", ExtraArgsField, firstIndex)
	}
	return nil
}

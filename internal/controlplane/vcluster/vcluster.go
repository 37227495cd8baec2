// Package vcluster knows the pods of vCluster's chart. Their syncer starts the API server as its child, with flags from a
// Secret that Helm owns. A vCluster is no kind of its own: a StatefulSet or a Deployment runs it.
package vcluster

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

const (
	syncerName   = "syncer"
	secretPrefix = "vc-config-"
	// configDir is where the chart has mounted that Secret since 0.26, which also brought the present way of merging flags.
	configDir = "/var/lib/vcluster"
	// binariesName is the init container that brings kube-apiserver.
	binariesName = "kubernetes"
)

var syncerImage = regexp.MustCompile(`(^|/)vcluster(-pro|-oss)?([:@][^/]*)?$`)

// IsSyncer knows the syncer under another image name too, as in a private registry.
func IsSyncer(c *corev1.Container) bool {
	return c.Name == syncerName &&
		(syncerImage.MatchString(c.Image) || slices.ContainsFunc(c.Env, func(e corev1.EnvVar) bool { return e.Name == "VCLUSTER_NAME" }))
}

// Syncer returns nil for a pod that is not a vCluster's.
func Syncer(pod *corev1.PodSpec) *corev1.Container {
	for i := range pod.Containers {
		if c := &pod.Containers[i]; IsSyncer(c) {
			return c
		}
	}
	return nil
}

// SecretName names the Secret with the values of a vCluster.
func SecretName(vcluster string) string { return secretPrefix + vcluster }

// OwnerOfSecret is the reverse of SecretName.
func OwnerOfSecret(secret string) (vcluster string, ok bool) {
	return strings.CutPrefix(secret, secretPrefix)
}

// Image is the one that kube-apiserver comes from, or is empty.
func Image(pod *corev1.PodSpec) string {
	if i := slices.IndexFunc(pod.InitContainers, func(c corev1.Container) bool { return c.Name == binariesName }); i >= 0 {
		return pod.InitContainers[i].Image
	}
	return ""
}

// checkPod refuses a pod whose API server may not get its flags from the Secret and from an overlay.
func checkPod(name string, pod *corev1.PodSpec) error {
	syncer := Syncer(pod)
	i := slices.IndexFunc(syncer.VolumeMounts, func(m corev1.VolumeMount) bool { return m.MountPath == configDir })
	if i < 0 {
		return fmt.Errorf("it is a vCluster from before 0.26 (%s), which the operator cannot give flags to; upgrade it", syncer.Image)
	}
	if !slices.ContainsFunc(pod.Volumes, func(v corev1.Volume) bool {
		return v.Name == syncer.VolumeMounts[i].Name && v.Secret != nil && v.Secret.SecretName == SecretName(name)
	}) {
		return fmt.Errorf("it is a vCluster whose values do not come from the Secret %s; mount that at %s, as the chart does", SecretName(name), configDir)
	}
	argv := slices.Concat(syncer.Command, syncer.Args)
	if len(syncer.Command) > 0 && (len(argv) < 2 || path.Base(argv[0]) != "vcluster" || argv[1] != "start") {
		return errors.New("it is a vCluster whose syncer does not start as `vcluster start`, so flags may not reach it; " +
			"remove controlPlane.statefulSet.command from its values")
	}
	for _, arg := range argv {
		if flag, _, _ := strings.Cut(arg, "="); flag == "--config" || flag == "--set" || flag == "--" {
			return fmt.Errorf("it is a vCluster whose syncer has the argument %s, so its values cannot be read from its Secret; "+
				"remove that from controlPlane.statefulSet, and put the settings into the values themselves", flag)
		}
	}
	return nil
}

package localcluster

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// mountedFiles reads all of a pod's volumes, and returns the files that one container sees, by their paths.
func (k *Kubelet) mountedFiles(ctx context.Context, pod *corev1.Pod, c *corev1.Container) (map[string][]byte, error) {
	volumes := map[string]map[string][]byte{}
	for _, volume := range pod.Spec.Volumes {
		volumes[volume.Name] = map[string][]byte{}
		for _, source := range Sources(volume) {
			files, err := k.project(ctx, pod.Namespace, source)
			if err != nil {
				return nil, fmt.Errorf("volume %s: %w", volume.Name, err)
			}
			maps.Copy(volumes[volume.Name], files)
		}
	}
	files := map[string][]byte{}
	for _, mount := range c.VolumeMounts {
		for name, data := range volumes[mount.Name] {
			if within, err := filepath.Rel(path.Clean(mount.SubPath), name); err == nil && filepath.IsLocal(within) {
				files[path.Join("/", mount.MountPath, within)] = data
			}
		}
	}
	return files, nil
}

// Sources returns what a ConfigMap, Secret or projected volume is made of. Other volumes have none.
func Sources(v corev1.Volume) []corev1.VolumeProjection {
	switch {
	case v.ConfigMap != nil:
		return []corev1.VolumeProjection{{ConfigMap: &corev1.ConfigMapProjection{
			LocalObjectReference: v.ConfigMap.LocalObjectReference, Items: v.ConfigMap.Items, Optional: v.ConfigMap.Optional,
		}}}
	case v.Secret != nil:
		return []corev1.VolumeProjection{{Secret: &corev1.SecretProjection{
			LocalObjectReference: corev1.LocalObjectReference{Name: v.Secret.SecretName}, Items: v.Secret.Items, Optional: v.Secret.Optional,
		}}}
	case v.Projected != nil:
		return v.Projected.Sources
	}
	return nil
}

func (k *Kubelet) project(ctx context.Context, namespace string, source corev1.VolumeProjection) (map[string][]byte, error) {
	if s := source.Secret; s != nil {
		secret, err := k.clientset.CoreV1().Secrets(namespace).Get(ctx, s.Name, metav1.GetOptions{})
		if err != nil {
			return nil, unlessOptional(err, s.Optional)
		}
		return pick(secret.Data, s.Items, s.Optional)
	}
	if s := source.ConfigMap; s != nil {
		configMap, err := k.clientset.CoreV1().ConfigMaps(namespace).Get(ctx, s.Name, metav1.GetOptions{})
		if err != nil {
			return nil, unlessOptional(err, s.Optional)
		}
		data := map[string][]byte{}
		maps.Copy(data, configMap.BinaryData)
		for key, text := range configMap.Data {
			data[key] = []byte(text)
		}
		return pick(data, s.Items, s.Optional)
	}
	return nil, nil
}

func unlessOptional(err error, optional *bool) error {
	if apierrors.IsNotFound(err) && ptr.Deref(optional, false) {
		return nil
	}
	return err
}

func pick(data map[string][]byte, items []corev1.KeyToPath, optional *bool) (map[string][]byte, error) {
	if len(items) == 0 {
		return data, nil
	}
	files := map[string][]byte{}
	for _, item := range items {
		if content, ok := data[item.Key]; ok {
			files[item.Path] = content
		} else if !ptr.Deref(optional, false) {
			return nil, fmt.Errorf("there is no key %s", item.Key)
		}
	}
	return files, nil
}

// materialize writes a container's files under root. With no mount namespace to put them at their own paths, it moves
// each mention of a mounted path, in the files and in the flags that it returns, to there.
func materialize(root string, mounts []corev1.VolumeMount, files map[string][]byte, flags []string) ([]string, error) {
	if len(mounts) == 0 {
		return flags, nil
	}
	var paths []string
	for _, mount := range mounts {
		target := path.Join("/", mount.MountPath)
		paths = append(paths, regexp.QuoteMeta(target))
		if _, isFile := files[target]; !isFile {
			if err := os.MkdirAll(filepath.Join(root, target), 0o700); err != nil {
				return nil, err
			}
		}
	}
	mention := regexp.MustCompile(`(^|[\s="',])(` + strings.Join(paths, "|") + `)($|[\s/"',])`)
	moved := "${1}" + strings.ReplaceAll(root, "$", "$$") + "${2}${3}"

	movedFiles := map[string][]byte{}
	for name, data := range files {
		movedFiles[name] = mention.ReplaceAll(data, []byte(moved))
	}
	var movedFlags []string
	for _, flag := range flags {
		movedFlags = append(movedFlags, mention.ReplaceAllString(flag, moved))
	}
	return movedFlags, writeFiles(root, movedFiles)
}

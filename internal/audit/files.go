package audit

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/importer"
)

// settingsOf reads one plugin's settings as if no other were on, so that another's file cannot make them unknown.
func (s server) settingsOf(plugin string) (v1alpha1.Settings, error) {
	if s.flags.ConfigFile == "" {
		return v1alpha1.Settings{}, nil
	}
	read := importer.Import(importer.Setup{Release: s.release, Files: s.files, Flags: controlplane.Flags{
		ConfigFile: path.Join("/", s.flags.ConfigFile),
		Enable:     []string{plugin},
		Disable:    slices.DeleteFunc(s.release.DefaultPlugins(), func(name string) bool { return name == plugin }),
	}})
	if len(read.Problems) > 0 {
		return read.Settings, errors.New(read.Problems[0])
	}
	return read.Settings, nil
}

// filesAtStart are the files as the API server read them, which it does only once. An object that has been written since
// cannot be read. A revision always can, because its name stands for its contents.
func filesAtStart(objects importer.Volumes, pod *corev1.Pod, read controlplane.Server) importer.Volumes {
	revision, started := controlplane.Source(&pod.Spec), startOf(pod, read.Container)
	files := objects
	files.Mounts, files.Volumes, files.Dir = read.Mounts, read.Volumes, path.Dir(path.Join("/", read.ConfigFile))
	files.ConfigMap = func(name string) (*corev1.ConfigMap, error) {
		object, err := objects.ConfigMap(name)
		if object == nil || name == revision {
			return object, err
		}
		return object, unchangedSince(started, "ConfigMap", object)
	}
	files.Secret = func(name string) (*corev1.Secret, error) {
		if name == revision {
			return &corev1.Secret{}, nil // It has only kubeconfigs, which an auditor need not be allowed to read.
		}
		object, err := objects.Secret(name)
		if object == nil {
			return nil, err
		}
		return object, unchangedSince(started, "Secret", object)
	}
	return files
}

func startOf(pod *corev1.Pod, container string) time.Time {
	for _, status := range pod.Status.ContainerStatuses {
		if status.Name == container && status.State.Running != nil {
			return status.State.Running.StartedAt.Time
		}
	}
	return pod.CreationTimestamp.Time
}

func unchangedSince(started time.Time, kind string, object metav1.Object) error {
	wroteData := func(entry metav1.ManagedFieldsEntry) bool {
		if entry.Time == nil || entry.FieldsV1 == nil || !entry.Time.After(started) {
			return false
		}
		fields, _ := entry.FieldsV1.MarshalJSON() // It is JSON already.
		return bytes.Contains(fields, []byte(`"f:data"`)) || bytes.Contains(fields, []byte(`"f:binaryData"`))
	}
	if object.GetCreationTimestamp().After(started) || slices.ContainsFunc(object.GetManagedFields(), wroteData) {
		return fmt.Errorf("the %s %s was written after the API server had read it; restart the API server", kind, object.GetName())
	}
	return nil
}

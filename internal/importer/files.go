package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// Files is the file system that an API server sees. A relative name starts at the directory of its admission config file.
type Files interface {
	// Read returns a file. With an error it may still say how to print the file.
	Read(name string) (File, error)
	// List returns the names of the files in a directory, sorted.
	List(dir string) ([]string, error)
}

// File is one of an API server's files.
type File struct {
	Data []byte
	// Print is a shell command that writes the file to standard output.
	Print string
	// Secret is where the file is kept, if in a Secret.
	Secret *v1alpha1.SecretKeyRef
	// Derived says that Data is decoded or put together, so that Secret cannot stand for it.
	Derived bool
}

// Volumes are the files that a container gets from ConfigMaps and Secrets.
type Volumes struct {
	Namespace string
	// Dir is where relative names start.
	Dir     string
	Mounts  []corev1.VolumeMount
	Volumes []corev1.Volume
	// ConfigMap and Secret return nil for an object that does not exist.
	ConfigMap func(name string) (*corev1.ConfigMap, error)
	Secret    func(name string) (*corev1.Secret, error)
}

// Read implements Files.
func (v Volumes) Read(name string) (File, error) {
	if !path.IsAbs(name) {
		name = path.Join(v.Dir, name)
	}
	mount, inVolume, ok := v.mountOf(path.Clean(name))
	if !ok {
		return File{}, fmt.Errorf("no volume holds %s; if it is part of the image, copy it out and use import -f", name)
	}
	files, err := v.contents(mount)
	if err != nil {
		return File{}, err
	}
	if file, ok := files[inVolume]; ok {
		return file, nil
	}
	return File{}, notAFile(name, mount, inVolume, slices.Sorted(maps.Keys(files)))
}

// notAFile says why a name leads to none of a volume's files.
func notAFile(name string, mount corev1.VolumeMount, inVolume string, files []string) error {
	has := "it has " + cmp.Or(strings.Join(files, ", "), "no files")
	switch {
	case inVolume == ".":
		return fmt.Errorf("%s is a directory, because the mount of the volume %s has no subPath, and the API server does not start on one; "+
			"set subPath to one of the volume's files, or name that file within the directory (%s)", name, mount.Name, has)
	case slices.ContainsFunc(files, func(file string) bool { return strings.HasPrefix(file, inVolume+"/") }):
		return fmt.Errorf("%s is a directory of the volume %s, and the API server does not start on one; name a file (%s)", name, mount.Name, has)
	case slices.Contains(files, path.Clean(mount.SubPath)):
		return fmt.Errorf("%s is a file, because the mount of the volume %s has a subPath, so there is no %s and the API server does not start; remove the subPath",
			mount.MountPath, mount.Name, name)
	}
	return fmt.Errorf("the volume %s has no file %s, and the API server does not start without it (%s)", mount.Name, inVolume, has)
}

// List implements Files.
func (v Volumes) List(dir string) ([]string, error) {
	dir = path.Clean(dir)
	var names []string
	for _, mount := range v.Mounts {
		if mount.SubPath != "" && path.Dir(path.Clean(mount.MountPath)) == dir {
			names = append(names, path.Base(mount.MountPath))
		}
	}
	if mount, inVolume, ok := v.mountOf(dir); ok {
		files, err := v.contents(mount)
		if err != nil {
			return nil, err
		}
		// A mount point is there even when it is empty.
		_, isFile := files[inVolume]
		exists := len(names) > 0 || inVolume == path.Clean(mount.SubPath) && !isFile
		for name := range files {
			if path.Dir(name) == inVolume {
				names = append(names, path.Base(name))
			}
			exists = exists || strings.HasPrefix(name, inVolume+"/")
		}
		if !exists {
			return nil, fmt.Errorf("the volume %s has no directory %s, and the API server does not start without it", mount.Name, inVolume)
		}
	} else if len(names) == 0 {
		return nil, fmt.Errorf("no volume holds %s", dir)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// mountOf finds the innermost mount that covers name, and the name within its volume.
func (v Volumes) mountOf(name string) (mount corev1.VolumeMount, inVolume string, ok bool) {
	longest := -1
	for _, m := range v.Mounts {
		at := strings.TrimSuffix(path.Join("/", m.MountPath), "/")
		if rest, covers := strings.CutPrefix(name+"/", at+"/"); covers && len(at) > longest {
			mount, inVolume, longest = m, path.Join(".", m.SubPath, rest), len(at)
		}
	}
	return mount, inVolume, longest >= 0
}

// contents returns the files of a mount's volume, by their names in it.
func (v Volumes) contents(mount corev1.VolumeMount) (map[string]File, error) {
	i := slices.IndexFunc(v.Volumes, func(volume corev1.Volume) bool { return volume.Name == mount.Name })
	var sources []corev1.VolumeProjection
	if i >= 0 && mount.SubPathExpr == "" {
		sources = projections(v.Volumes[i].VolumeSource)
	}
	if sources == nil {
		return nil, fmt.Errorf("the volume %s is not a ConfigMap or Secret at a fixed path; copy its files out and use import -f", mount.Name)
	}
	files := map[string]File{}
	for _, source := range sources {
		byKey, items, err := v.keys(source)
		if err != nil {
			return nil, err
		}
		if len(items) == 0 {
			maps.Copy(files, byKey)
		}
		for _, item := range items {
			if file, ok := byKey[item.Key]; ok {
				files[path.Clean(item.Path)] = file
			} else if !isOptional(source) {
				return nil, fmt.Errorf("the volume %s has an item for the key %s, which its source lacks, and no pod starts without it", mount.Name, item.Key)
			}
		}
	}
	return files, nil
}

// projections gives the three kinds of volume that can be read one form.
func projections(source corev1.VolumeSource) []corev1.VolumeProjection {
	switch {
	case source.ConfigMap != nil:
		s := source.ConfigMap
		return []corev1.VolumeProjection{{ConfigMap: &corev1.ConfigMapProjection{LocalObjectReference: s.LocalObjectReference, Items: s.Items, Optional: s.Optional}}}
	case source.Secret != nil:
		s := source.Secret
		name := corev1.LocalObjectReference{Name: s.SecretName}
		return []corev1.VolumeProjection{{Secret: &corev1.SecretProjection{LocalObjectReference: name, Items: s.Items, Optional: s.Optional}}}
	case source.Projected != nil:
		return source.Projected.Sources
	}
	return nil
}

func (v Volumes) keys(source corev1.VolumeProjection) (map[string]File, []corev1.KeyToPath, error) {
	files := map[string]File{}
	switch {
	case source.ConfigMap != nil:
		s := source.ConfigMap
		object, err := v.ConfigMap(s.Name)
		if object == nil || err != nil {
			return nil, nil, missing("ConfigMap", s.Name, s.Optional, err)
		}
		for key, data := range object.Data {
			files[key] = File{Data: []byte(data), Print: v.print("configmap", s.Name, fmt.Sprintf("index .data %q", key))}
		}
		for key, data := range object.BinaryData {
			files[key] = File{Data: data, Print: v.print("configmap", s.Name, fmt.Sprintf("index .binaryData %q | base64decode", key))}
		}
		return files, s.Items, nil
	case source.Secret != nil:
		s := source.Secret
		object, err := v.Secret(s.Name)
		if object == nil || err != nil {
			return nil, nil, missing("Secret", s.Name, s.Optional, err)
		}
		for key, data := range object.Data {
			files[key] = File{
				Data:   data,
				Print:  v.print("secret", s.Name, fmt.Sprintf("index .data %q | base64decode", key)),
				Secret: &v1alpha1.SecretKeyRef{Name: s.Name, Key: key},
			}
		}
		return files, s.Items, nil
	}
	return nil, nil, nil
}

func isOptional(source corev1.VolumeProjection) bool {
	return source.ConfigMap != nil && ptr.Deref(source.ConfigMap.Optional, false) || source.Secret != nil && ptr.Deref(source.Secret.Optional, false)
}

func missing(kind, name string, optional *bool, err error) error {
	if err != nil || (optional != nil && *optional) {
		return err
	}
	return fmt.Errorf("the %s %s was not found, and no pod starts without it", kind, name)
}

func (v Volumes) print(resource, name, pipeline string) string {
	return kubectl(v.Namespace, "get", resource, name, "-o", "go-template={{"+pipeline+"}}")
}

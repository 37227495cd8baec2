package revision

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render"
)

// ErrNameTaken says that an object with a revision's name is someone else's.
var ErrNameTaken = errors.New("exists and is not the operator's")

// Files are the part of a revision that the API server loads: an immutable ConfigMap, and a Secret of the same name if there
// are kubeconfigs.
type Files struct {
	// Resource is the prefix of the resource.
	Namespace, Resource, ID string
	// Standalone is the one mutable ConfigMap of a resource with no control plane.
	Standalone bool
	Data       map[string]string
	// SecretData is nil in files that were read from their ConfigMap.
	SecretData map[string][]byte
	Stored
	// State is the ConfigMap's state annotation, the one part that may change.
	State string
}

// Stored is kept as JSON in the ConfigMap's annotation, so that a revision can be mounted again without the settings
// that it came from. Its fields may grow but not change.
type Stored struct {
	// Dir is where the files must be mounted: they name each other by absolute path.
	Dir       string          `json:"dir"`
	HasSecret bool            `json:"secret,omitempty"`
	Contents  render.Contents `json:"plugins"`
}

// NewFiles makes those of rendered settings, which go to dir.
func NewFiles(resource *v1alpha1.ClusterAdmission, dir string, out render.Output) Files {
	f := Files{
		Namespace: resource.Namespace, Resource: resource.Prefix(), Standalone: resource.Spec.ControlPlane == nil,
		Data: out.Files, SecretData: out.SecretFiles,
		Stored: Stored{Dir: dir, HasSecret: len(out.SecretFiles) > 0, Contents: out.Contents},
	}
	f.ID = f.Hash()
	return f
}

// Empty is the ID of the files of settings that give an API server nothing. They are stored for their bookmark, and never mounted.
const Empty = "empty"

// OrEmpty returns the empty files in place of ones that would configure, enable and disable no plugin.
func (f Files) OrEmpty() Files {
	if len(f.Data)+len(f.SecretData) > 1 || len(f.Contents.Enable)+len(f.Contents.Disable)+len(f.Contents.Configured) > 0 {
		return f
	}
	return Files{Namespace: f.Namespace, Resource: f.Resource, ID: Empty}
}

// Hash is the ID that this content has. It must never change for the same content: a new value restarts an API server. It leaves out the release
// and the owner's flags, so that an upgrade or an owner's edit that needs no other files is one restart and not two.
func (f Files) Hash() string {
	return Digest(struct {
		Dir             string
		Files           map[string]string `json:",omitempty"`
		SecretFiles     map[string][]byte `json:",omitempty"`
		Enable, Disable []string          `json:",omitempty"`
	}{f.Dir, f.Data, f.SecretData, f.Contents.Enable, f.Contents.Disable})
}

// GivesSameInput reports whether next differs from f only in wishes that make no difference to this server's flags,
// such as to enable a plugin that the owner enables, or to disable one that the release no longer has.
func (f Files) GivesSameInput(next Files, server render.Server) bool {
	enable, disable := f.Contents.Plugins(server)
	nextEnable, nextDisable := next.Contents.Plugins(server)
	next.Contents = f.Contents
	return slices.Equal(enable, nextEnable) && slices.Equal(disable, nextDisable) && next.Hash() == f.ID
}

// Name is the name of the ConfigMap, and the Secret, of a resource's revision.
func Name(resource, id string) string { return resource + "-admission-" + id }

// StandaloneName is the name of the one ConfigMap of a resource with no control plane.
func StandaloneName(resource string) string { return resource + "-admission" }

// Name is the name of the ConfigMap and of the Secret.
func (f Files) Name() string {
	if f.Standalone {
		return StandaloneName(f.Resource)
	}
	return Name(f.Resource, f.ID)
}

// objectMeta has no owner reference: garbage collection would take the files from under running pods.
func objectMeta(namespace, name, resource, id string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: map[string]string{v1alpha1.ResourceLabel: resource, v1alpha1.RevisionLabel: id}}
}

// ConfigMap holds the revision's files.
func (f Files) ConfigMap() *corev1.ConfigMap {
	configMap := &corev1.ConfigMap{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"}, ObjectMeta: objectMeta(f.Namespace, f.Name(), f.Resource, f.ID), Data: maps.Clone(f.Data),
	}
	configMap.Annotations = map[string]string{v1alpha1.ContentsAnnotation: string(MustJSON(f.Stored))}
	if f.State != "" {
		configMap.Annotations[v1alpha1.StateAnnotation] = f.State
	}
	if !f.Standalone {
		configMap.Immutable = new(true)
	}
	return configMap
}

// Secret holds the revision's kubeconfigs. It is nil if there are none.
func (f Files) Secret() *corev1.Secret {
	if len(f.SecretData) == 0 {
		return nil
	}
	return &corev1.Secret{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}, ObjectMeta: objectMeta(f.Namespace, f.Name(), f.Resource, f.ID),
		Immutable: new(true), Data: maps.Clone(f.SecretData),
	}
}

// FilesIn reads them from their ConfigMap.
func FilesIn(configMap *corev1.ConfigMap) (Files, error) {
	f := Files{
		Namespace: configMap.Namespace, Resource: configMap.Labels[v1alpha1.ResourceLabel],
		ID: configMap.Labels[v1alpha1.RevisionLabel], Data: configMap.Data, State: configMap.Annotations[v1alpha1.StateAnnotation],
	}
	f.Standalone = configMap.Name != f.Name()
	if err := json.Unmarshal([]byte(configMap.Annotations[v1alpha1.ContentsAnnotation]), &f.Stored); err != nil {
		return Files{}, fmt.Errorf("ConfigMap %s is not a revision: annotation %s: %w", configMap.Name, v1alpha1.ContentsAnnotation, err)
	}
	if configMap.Name != f.Name() {
		return Files{}, fmt.Errorf("ConfigMap %s is not a revision: its labels do not match its name", configMap.Name)
	}
	return f, nil
}

// Items places the files in a volume. It is nil unless one goes into a subdirectory.
func (f Files) Items() []corev1.KeyToPath {
	var items []corev1.KeyToPath
	for _, key := range slices.Sorted(maps.Keys(f.Data)) {
		items = append(items, corev1.KeyToPath{Key: key, Path: render.Path(key)})
	}
	if !slices.ContainsFunc(items, func(item corev1.KeyToPath) bool { return item.Key != item.Path }) {
		return nil
	}
	return items
}

// Of returns the ID of a stored ConfigMap or Secret, if it is a revision of that resource which may one day be pruned.
func Of(resource string, object metav1.Object) (id string, ok bool) {
	id = object.GetLabels()[v1alpha1.RevisionLabel]
	return id, object.GetLabels()[v1alpha1.ResourceLabel] == resource && object.GetName() == Name(resource, id)
}

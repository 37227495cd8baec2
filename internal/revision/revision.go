// Package revision names a revision, turns it into the objects that store it, and reads it back.
package revision

import (
	"crypto/sha256"
	"encoding/hex"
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

// Revision is one rendering of a resource's settings: an immutable ConfigMap, and a Secret of the same name if there
// are kubeconfigs.
type Revision struct {
	Namespace, Resource, ID string
	// Standalone is the one mutable ConfigMap of a resource with no control plane.
	Standalone bool
	// Files are as this operator renders them. StoredFiles are those that the API server gets.
	Files map[string]string
	// SecretFiles is nil in a revision that was read back from its ConfigMap.
	SecretFiles map[string][]byte
	Stored
	// Memo is the ConfigMap's state annotation, the one part that may change.
	Memo string
}

// Stored is kept as JSON in the ConfigMap's annotation, so that a revision can be mounted again without the settings
// that it came from. Its fields may grow but not change.
type Stored struct {
	// Dir is where the files must be mounted: they name each other by absolute path.
	Dir       string          `json:"dir"`
	HasSecret bool            `json:"secret,omitempty"`
	Contents  render.Contents `json:"plugins"`
}

// New makes a revision of rendered settings, whose files go to dir.
func New(resource *v1alpha1.ClusterAdmission, dir string, out render.Output) Revision {
	r := Revision{
		Namespace: resource.Namespace, Resource: resource.Name, Standalone: resource.Spec.ControlPlane == nil,
		Files: out.Files, SecretFiles: out.SecretFiles,
		Stored: Stored{Dir: dir, HasSecret: len(out.SecretFiles) > 0, Contents: out.Contents},
	}
	r.ID = r.hash()
	// A revision that is queued, has failed or is the way back keeps the name that an earlier operator gave it.
	for _, known := range []string{resource.Status.Revision, resource.Status.ReadyRevision} {
		if r.wasFormerly(known) {
			r.ID = known
		}
	}
	return r
}

// wasFormerly reports whether an earlier operator rendered other files from the same settings, and gave them that ID.
// A tenant keeps such a revision until it needs another anyway, since an upgrade of the operator must restart nobody.
func (r Revision) wasFormerly(id string) bool {
	if !r.Contents.HasStaticProjectNodeSelector() {
		return false
	}
	r.Files = render.FormerFiles(r.Files)
	return r.hash() == id
}

// StoredFiles are the files that go with the ID.
func (r Revision) StoredFiles() map[string]string {
	if r.wasFormerly(r.ID) {
		return render.FormerFiles(r.Files)
	}
	return maps.Clone(r.Files)
}

// hash must never change for the same input: a new value restarts every tenant's API server. It leaves out the release
// and the owner's flags, so that an upgrade or an owner's edit that needs no other files is one restart and not two.
func (r Revision) hash() string {
	return Digest(struct {
		Dir             string
		Files           map[string]string `json:",omitempty"`
		SecretFiles     map[string][]byte `json:",omitempty"`
		Enable, Disable []string          `json:",omitempty"`
	}{r.Dir, r.Files, r.SecretFiles, r.Contents.Enable, r.Contents.Disable})
}

// Digest is the first ten hex digits of the SHA-256 of a value's JSON.
func Digest[T any](value T) string {
	sum := sha256.Sum256(MustJSON(value))
	return hex.EncodeToString(sum[:5])
}

// MustJSON encodes plain data, which cannot fail.
func MustJSON[T any](value T) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("%T must be plain data: %v", value, err))
	}
	return data
}

// GivesSameInput reports whether next differs from r only in wishes that make no difference to this server's flags,
// such as to enable a plugin that the owner enables, or to disable one that the release no longer has.
func (r Revision) GivesSameInput(next Revision, server render.Server) bool {
	enable, disable := r.Contents.Plugins(server)
	nextEnable, nextDisable := next.Contents.Plugins(server)
	next.Contents = r.Contents
	return slices.Equal(enable, nextEnable) && slices.Equal(disable, nextDisable) && (next.hash() == r.ID || next.wasFormerly(r.ID))
}

// Name is the name of the ConfigMap, and the Secret, of a resource's revision.
func Name(resource, id string) string { return resource + "-admission-" + id }

// StandaloneName is the name of the one ConfigMap of a resource with no control plane.
func StandaloneName(resource string) string { return resource + "-admission" }

// Name is the name of the ConfigMap and of the Secret.
func (r Revision) Name() string {
	if r.Standalone {
		return StandaloneName(r.Resource)
	}
	return Name(r.Resource, r.ID)
}

// meta has no owner reference: garbage collection would take the files from under running pods.
func (r Revision) meta() metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace: r.Namespace, Name: r.Name(),
		Labels: map[string]string{v1alpha1.ResourceLabel: r.Resource, v1alpha1.RevisionLabel: r.ID},
	}
}

// ConfigMap holds the revision's files.
func (r Revision) ConfigMap() *corev1.ConfigMap {
	configMap := &corev1.ConfigMap{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"}, ObjectMeta: r.meta(), Data: r.StoredFiles(),
	}
	configMap.Annotations = map[string]string{v1alpha1.ContentsAnnotation: string(MustJSON(r.Stored))}
	if r.Memo != "" {
		configMap.Annotations[v1alpha1.StateAnnotation] = r.Memo
	}
	if !r.Standalone {
		configMap.Immutable = new(true)
	}
	return configMap
}

// Secret holds the revision's kubeconfigs. It is nil if there are none.
func (r Revision) Secret() *corev1.Secret {
	if len(r.SecretFiles) == 0 {
		return nil
	}
	return &corev1.Secret{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}, ObjectMeta: r.meta(),
		Immutable: new(true), Data: maps.Clone(r.SecretFiles),
	}
}

// FromConfigMap reads a revision back from its ConfigMap.
func FromConfigMap(configMap *corev1.ConfigMap) (Revision, error) {
	r := Revision{
		Namespace: configMap.Namespace, Resource: configMap.Labels[v1alpha1.ResourceLabel],
		ID: configMap.Labels[v1alpha1.RevisionLabel], Files: configMap.Data, Memo: configMap.Annotations[v1alpha1.StateAnnotation],
	}
	r.Standalone = configMap.Name != r.Name()
	if err := json.Unmarshal([]byte(configMap.Annotations[v1alpha1.ContentsAnnotation]), &r.Stored); err != nil {
		return Revision{}, fmt.Errorf("ConfigMap %s is not a revision: annotation %s: %w", configMap.Name, v1alpha1.ContentsAnnotation, err)
	}
	if configMap.Name != r.Name() {
		return Revision{}, fmt.Errorf("ConfigMap %s is not a revision: its labels do not match its name", configMap.Name)
	}
	return r, nil
}

// Items places the files in a volume. It is nil unless one goes into a subdirectory.
func (r Revision) Items() []corev1.KeyToPath {
	var items []corev1.KeyToPath
	for _, key := range slices.Sorted(maps.Keys(r.Files)) {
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

package controlplane

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// Record says what a mount added to a control plane and what it took. It is stored as JSON in the control plane's
// annotation, so its fields may grow but not change.
type Record struct {
	Resource  string `json:"resource"`
	Revision  string `json:"revision"`
	Container string `json:"container"`
	// Prefix begins the names of the revisions, where that is not the resource's own name.
	Prefix string `json:"prefix,omitempty"`
	// Enrolled is set while the mount is that of an enrolled resource, or has been left for one to take over.
	Enrolled bool `json:"enrolled,omitempty"`

	// Command and Args are the edits of the container's two lists.
	Command ArgsEdit `json:"command,omitzero"`
	Args    ArgsEdit `json:"args,omitzero"`
	// Plugins is the edit of the kind's own list of plugins, if it has one.
	Plugins *PluginsEdit `json:"controllers,omitempty"`
}

// ParseRecord reads the annotation's value. One that is not a record counts as lost.
func ParseRecord(text string) (Record, bool) {
	var record Record
	if err := json.Unmarshal([]byte(text), &record); err != nil || record.Revision == "" {
		return Record{}, false
	}
	return record, true
}

// RecordOf returns the record on a control plane, if it has one.
func RecordOf(object metav1.Object) (Record, bool) {
	return ParseRecord(object.GetAnnotations()[v1alpha1.MountAnnotation])
}

// WithRecord gives a control plane that has lost its record the last one known. Where the edits went with the record,
// undoing them changes nothing.
func WithRecord(c ControlPlane, last Record) ControlPlane {
	if _, has := RecordOf(c.Object()); has || last.Resource == "" {
		return c
	}
	return last.On(c)
}

// On returns the control plane with this record.
func (r Record) On(c ControlPlane) ControlPlane {
	object := c.Object().DeepCopyObject().(Object) // A copy has its original's type.
	r.WriteTo(object)
	return c.WithObject(object)
}

// Forget returns the control plane with a record that does not give these plugins back to the owner's two flags.
func Forget(c ControlPlane, enable, disable []string) ControlPlane {
	r, ok := RecordOf(c.Object())
	if !ok || len(enable)+len(disable) == 0 {
		return c
	}
	for _, edit := range []*ArgsEdit{&r.Command, &r.Args} {
		edit.Taken = withPlugins(withPlugins(edit.Taken, EnableFlag, nil, enable, 0), DisableFlag, nil, disable, 0)
	}
	if r.Plugins != nil {
		r.Plugins.From = except(r.Plugins.From, enable)
	}
	return r.On(c)
}

// RevisionPrefix begins the names of the mounted files, whichever resource made them.
func (r Record) RevisionPrefix() string { return cmp.Or(r.Prefix, r.Resource) }

// Edits reports whether the mount has changed more than the control plane's metadata.
func (r Record) Edits() bool { return len(r.Command.Added)+len(r.Args.Added) > 0 }

// Intact reports whether a control plane still has our volume, and the flags that the mount added.
func (r Record) Intact(c ControlPlane) bool {
	input, added := c.PodInput(), slices.Concat(r.Command.Added, r.Args.Added, []string{"-admission-" + r.Revision})
	return !r.Edits() || !slices.ContainsFunc(added, func(text string) bool { return !bytes.Contains(input, []byte(text)) })
}

// ReplacesConfig reports whether the mount took the place of an admission config file of the owner's.
func (r Record) ReplacesConfig() bool {
	return slices.ContainsFunc(slices.Concat(r.Command.Taken, r.Args.Taken), takenFlag.isConfig)
}

// WriteTo marks the object's own metadata and not its pod template, where a changed record would cause a restart.
func (r Record) WriteTo(object metav1.Object) {
	text, _ := json.Marshal(r) // It holds only strings and numbers.
	meta := metav1.ObjectMeta{Labels: object.GetLabels(), Annotations: object.GetAnnotations()}
	metav1.SetMetaDataLabel(&meta, v1alpha1.ResourceLabel, r.Resource)
	metav1.SetMetaDataAnnotation(&meta, v1alpha1.MountAnnotation, string(text))
	object.SetLabels(meta.Labels)
	object.SetAnnotations(meta.Annotations)
}

// TakeRecord removes our marks from an object, and returns the record that was among them, or the zero one.
func TakeRecord(object metav1.Object) Record {
	record, _ := RecordOf(object)
	object.SetLabels(withoutKey(object.GetLabels(), v1alpha1.ResourceLabel))
	object.SetAnnotations(withoutKey(object.GetAnnotations(), v1alpha1.MountAnnotation))
	return record
}

func withoutKey(entries map[string]string, key string) map[string]string {
	delete(entries, key)
	if len(entries) == 0 {
		return nil
	}
	return entries
}

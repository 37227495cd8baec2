package controlplane

import (
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// Record says what a mount added to a workload and what it took. It is stored as JSON in the workload's annotation, so
// its fields may grow but not change.
type Record struct {
	Resource  string `json:"resource"`
	Revision  string `json:"revision"`
	Container string `json:"container"`

	// Command and Args are the edits of the container's two lists.
	Command listEdit `json:"command,omitzero"`
	Args    listEdit `json:"args,omitzero"`
	// Controllers is the edit of Kamaji's list of plugins.
	Controllers *controllersEdit `json:"controllers,omitempty"`
}

// ParseRecord reads the annotation's value. One that is not a record counts as lost.
func ParseRecord(text string) (Record, bool) {
	var record Record
	if err := json.Unmarshal([]byte(text), &record); err != nil || record.Revision == "" {
		return Record{}, false
	}
	return record, true
}

// RecordOf returns the record on a workload, if it has one.
func RecordOf(object metav1.Object) (Record, bool) {
	return ParseRecord(object.GetAnnotations()[v1alpha1.MountAnnotation])
}

// Recall gives a workload that has lost its record the last one known. Where the edits went with the record, undoing
// them changes nothing.
func Recall(object metav1.Object, last string) {
	if _, ok := RecordOf(object); ok {
		return
	}
	if record, ok := ParseRecord(last); ok {
		record.writeTo(object)
	}
}

// ReplacesConfig reports whether the mount took the place of an admission config file of the owner's.
func (r Record) ReplacesConfig() bool {
	return slices.ContainsFunc(slices.Concat(r.Command.Taken, r.Args.Taken), takenFlag.isConfig)
}

// writeTo marks the workload's own metadata and not its pod template, where a changed record would cause a restart.
func (r Record) writeTo(object metav1.Object) {
	text, _ := json.Marshal(r) // It holds only strings and numbers.
	meta := metav1.ObjectMeta{Labels: object.GetLabels(), Annotations: object.GetAnnotations()}
	metav1.SetMetaDataLabel(&meta, v1alpha1.ResourceLabel, r.Resource)
	metav1.SetMetaDataAnnotation(&meta, v1alpha1.MountAnnotation, string(text))
	object.SetLabels(meta.Labels)
	object.SetAnnotations(meta.Annotations)
}

func removeRecord(object metav1.Object) {
	object.SetLabels(withoutKey(object.GetLabels(), v1alpha1.ResourceLabel))
	object.SetAnnotations(withoutKey(object.GetAnnotations(), v1alpha1.MountAnnotation))
}

func withoutKey(entries map[string]string, key string) map[string]string {
	delete(entries, key)
	if len(entries) == 0 {
		return nil
	}
	return entries
}

package rollout

import (
	"bytes"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// A Part is a key in managedFields: the part of an object whose change can cause a rollout.
type Part string

// The parts of our own kinds, and of a Secret.
const (
	Spec Part = `"f:spec"`
	Pin  Part = `"f:` + v1alpha1.PinAnnotation + `"`
	Data Part = `"f:data"`
)

// Editor names the field manager that last wrote the part, or is empty.
func (p Part) Editor(object metav1.Object) string {
	var last metav1.ManagedFieldsEntry
	for _, e := range object.GetManagedFields() {
		if e.Subresource == "" && e.FieldsV1 != nil && bytes.Contains(e.FieldsV1.GetRawBytes(), []byte(p)) && !e.Time.Before(last.Time) {
			last = e
		}
	}
	return last.Manager
}

var onlyThePart = map[Part]*metav1.FieldsV1{Spec: metav1.NewFieldsV1("{" + string(Spec) + ":{}}"), Pin: metav1.NewFieldsV1("{" + string(Pin) + ":{}}")}

// Editors returns as little of a resource's or a profile's managedFields as gives the same editors. Such an object must not
// be sent back whole, other than to its status.
func Editors(object metav1.Object) (entries []metav1.ManagedFieldsEntry) {
	for _, part := range []Part{Spec, Pin} {
		if manager := part.Editor(object); manager != "" {
			entries = append(entries, metav1.ManagedFieldsEntry{Manager: manager, FieldsV1: onlyThePart[part]})
		}
	}
	return entries
}

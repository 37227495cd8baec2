package kamaji

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/parseerror"
)

// The accessors below drop the errors for a field of the wrong type, which the CRD rules out and Server reports.

func (t controlPlane) strings(path []string) []string {
	list, _, _ := unstructured.NestedStringSlice(t.object.Object, path...)
	return list
}

// setStrings never writes an empty list. Of an empty admissionControllers Kamaji makes a flag with no value, which swallows
// the next argument.
func (t controlPlane) setStrings(path, list []string) {
	if len(list) == 0 {
		unstructured.RemoveNestedField(t.object.Object, path...)
		return
	}
	_ = unstructured.SetNestedStringSlice(t.object.Object, list, path...)
}

func (t controlPlane) appendTo(path []string, item any) error {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(item)
	if err != nil {
		return err
	}
	list, _, _ := unstructured.NestedSlice(t.object.Object, path...)
	return unstructured.SetNestedSlice(t.object.Object, append(list, fields), path...)
}

func (t controlPlane) removeOursFrom(path []string) {
	list, _, _ := unstructured.NestedSlice(t.object.Object, path...)
	list = slices.DeleteFunc(list, func(item any) bool {
		fields, _ := item.(map[string]any)
		return fields["name"] == controlplane.VolumeName
	})
	if len(list) == 0 {
		unstructured.RemoveNestedField(t.object.Object, path...)
		return
	}
	_ = unstructured.SetNestedSlice(t.object.Object, list, path...)
}

// removeIfEmpty removes the parent of a field that a mount may have made it for.
func (t controlPlane) removeIfEmpty(path []string) {
	if fields, _, _ := unstructured.NestedMap(t.object.Object, path...); len(fields) == 0 {
		unstructured.RemoveNestedField(t.object.Object, path...)
	}
}

// decode reads a field into a typed value, which stays as it is if the field is not set.
func (t controlPlane) decode(path []string, into any) error {
	value, _, err := unstructured.NestedFieldNoCopy(t.object.Object, path...)
	if err != nil {
		return fmt.Errorf("%s is not in a mapping", strings.Join(path, "."))
	}
	data, _ := json.Marshal(value) // It was decoded from JSON.
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %s", strings.Join(path, "."), parseerror.Describe(err))
	}
	return nil
}

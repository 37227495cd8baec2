package input

import (
	"encoding/json"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kjson "sigs.k8s.io/json"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/explain"
)

// Pod decodes the pod that a document stands for, and is nil if it stands for none.
func (o *Objects) Pod(doc Document) (*corev1.Pod, error) {
	empty, _ := scheme.Scheme.New(doc.GroupVersionKind())
	object, known := empty.(client.Object)
	if !known || explain.PodOf(object) == nil {
		return podOfOtherKind(doc)
	}
	if err := o.Decode(doc, object); err != nil {
		return nil, err
	}
	return PodIn(doc, object)
}

// PodIn is Pod for a document that has been decoded.
func PodIn(doc Document, object runtime.Object) (*corev1.Pod, error) {
	pod := explain.PodOf(object)
	if pod == nil {
		return podOfOtherKind(doc)
	}
	if len(pod.Spec.Containers) == 0 {
		return nil, fmt.Errorf("%s has no containers", doc)
	}
	return pod, nil
}

// podOfOtherKind reads a custom resource, or an older version of a workload, that keeps its template in the usual place.
func podOfOtherKind(doc Document) (*corev1.Pod, error) {
	var object map[string]any
	if err := kjson.UnmarshalCaseSensitivePreserveInts(doc.JSON, &object); err != nil {
		return nil, doc.Invalid(err)
	}
	for _, path := range [][]string{{"spec", "template"}, {"spec", "jobTemplate", "spec", "template"}} {
		// Other kinds may mean anything by those fields.
		if containers, _, _ := unstructured.NestedSlice(object, append(path, "spec", "containers")...); len(containers) == 0 {
			continue
		}
		value, _, _ := unstructured.NestedFieldNoCopy(object, path...)
		data, _ := json.Marshal(value) // It came from JSON.
		var template corev1.PodTemplateSpec
		if err := kjson.UnmarshalCaseSensitivePreserveInts(data, &template); err != nil {
			return nil, doc.Invalid(err)
		}
		if doc.Kind == "DaemonSet" {
			return explain.PodOf(&appsv1.DaemonSet{Spec: appsv1.DaemonSetSpec{Template: template}}), nil
		}
		return explain.PodOf(&corev1.PodTemplate{Template: template}), nil
	}
	return nil, nil
}

// IsCustom reports whether its kind is another project's, whose controller may make pods of it in any way.
func (d Document) IsCustom() bool {
	group := d.GroupVersionKind().Group
	return !scheme.Scheme.IsGroupRegistered(group) && !slices.Contains([]string{apiextensionsv1.GroupName, "apiregistration.k8s.io", v1alpha1.GroupVersion.Group}, group)
}

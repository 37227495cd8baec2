package enroll

import (
	"encoding/json"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
)

// Resource is the one that enrolls a control plane, if no other resource has its name. Missing knows about those.
func Resource(c ControlPlane) *v1alpha1.ClusterAdmission { return c.resource(c.names()[0]) }

func (c ControlPlane) resource(name string) *v1alpha1.ClusterAdmission {
	return &v1alpha1.ClusterAdmission{
		ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: name, Annotations: map[string]string{v1alpha1.EnrolledAnnotation: c.annotation()}},
		Spec:       specOf(c.Ref),
	}
}

func specOf(ref v1alpha1.ControlPlaneRef) v1alpha1.ClusterAdmissionSpec {
	return v1alpha1.ClusterAdmissionSpec{ControlPlane: &v1alpha1.ControlPlane{ControlPlaneRef: ref}}
}

func (c ControlPlane) annotation() string {
	if len(c.Labels) == 0 {
		return "{}"
	}
	return string(revision.MustJSON(c.Labels))
}

// names are those that its resource may have, the best first. The one in its record keeps the names of the mounted files.
func (c ControlPlane) names() []string {
	digest := "-" + revision.Digest(c.Ref)
	other := strings.TrimRight(c.Ref.Name[:min(len(c.Ref.Name), validation.LabelValueMaxLength-len(digest))], "-.") + digest
	switch {
	case len(c.Ref.Name) > validation.LabelValueMaxLength:
		return []string{other}
	case c.Record.Resource == other:
		return []string{other, c.Ref.Name}
	}
	return []string{c.Ref.Name, other}
}

// Labels returns those of an enrolled resource's control plane. A resource is a written one while its spec has anything
// else than the control plane that it was created for.
func Labels(ca *v1alpha1.ClusterAdmission) (labels map[string]string, enrolled bool) {
	text, marked := ca.Annotations[v1alpha1.EnrolledAnnotation]
	if !marked || ca.Spec.ControlPlane == nil {
		return nil, false
	}
	ref := ca.Spec.ControlPlane.ControlPlaneRef
	if !equality.Semantic.DeepEqual(ca.Spec, specOf(ref)) || !slices.Contains(ControlPlane{Ref: ref.Defaulted()}.names(), ca.Name) {
		return nil, false
	}
	_ = json.Unmarshal([]byte(text), &labels) // The operator writes a damaged annotation again.
	return labels, true
}

// Replaces reports whether a resource is a written one for the control plane of an enrolled one in its namespace.
func Replaces(ca, other *v1alpha1.ClusterAdmission) bool {
	_, enrolled := Labels(ca)
	_, otherEnrolled := Labels(other)
	return !enrolled && otherEnrolled && ControlPlane{Ref: other.Spec.ControlPlane.Defaulted()}.namedBy(ca)
}

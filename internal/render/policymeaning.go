package render

import (
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// checkMeaning looks for what a policy that compiles does against its author's will.
func (r *renderer) checkMeaning(path *field.Path, p v1alpha1.Policy) {
	if slices.Contains(p.Operations, admissionv1.Delete) && reads(p, "object") && !reads(p, "oldObject") && !reads(p, "request") && !strings.Contains(p.Expression, "null") {
		r.invalid(path.Child("expression"), field.OmitValueType{}, "a DELETE has no object, so every one would fail; read oldObject for it")
	}
}

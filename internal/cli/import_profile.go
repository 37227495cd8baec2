package cli

import (
	"cmp"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// profileLabel is what an imported profile selects by default, so that applying one changes no tenant unasked.
const profileLabel = "admission-profile"

// object is what is printed: the resource, or a profile that enforces its settings.
func (im *imported) object(o importOptions) (runtime.Object, error) {
	if o.profile == "" {
		return im.resource, nil
	}
	selector, err := metav1.ParseToLabelSelector(cmp.Or(o.selector, profileLabel+"="+o.profile))
	if err != nil {
		return nil, fmt.Errorf("--profile or --selector makes no label selector: %w", err)
	}
	if o.selector == "" {
		im.Notes = append(im.Notes, fmt.Sprintf("the profile selects the namespaces with the label %s=%s; pass --selector for others", profileLabel, o.profile))
	}
	return &v1alpha1.AdmissionProfile{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: profileKind.Kind},
		ObjectMeta: metav1.ObjectMeta{Name: o.profile},
		Spec:       v1alpha1.AdmissionProfileSpec{NamespaceSelector: selector, Enforced: &im.Settings},
	}, nil
}

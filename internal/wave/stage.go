package wave

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// Rest names the last stage, which has the tenants that no other selects.
const Rest = "rest"

func policyOf(p *v1alpha1.AdmissionProfile) v1alpha1.WavePolicy {
	return ptr.Deref(p.Spec.Rollout, v1alpha1.WavePolicy{})
}

// Stages are a profile's, in their order. The last selects every tenant.
type Stages struct {
	All       []v1alpha1.Stage
	selectors []labels.Selector
}

// StagesOf adds the last stage to those of the spec. One whose selector is invalid selects nothing.
func StagesOf(p *v1alpha1.AdmissionProfile) Stages {
	s := Stages{All: slices.Clone(policyOf(p).Stages)}
	for _, stage := range s.All {
		selector, err := metav1.LabelSelectorAsSelector(stage.NamespaceSelector)
		if err != nil {
			selector = labels.Nothing()
		}
		s.selectors = append(s.selectors, selector)
	}
	if last := len(s.All) - 1; last < 0 || !s.selectors[last].Empty() {
		s.All, s.selectors = append(s.All, v1alpha1.Stage{Name: Rest}), append(s.selectors, labels.Everything())
	}
	return s
}

// Index is the place of the stage that a namespace is in.
func (s Stages) Index(namespaceLabels map[string]string) int {
	return slices.IndexFunc(s.selectors, func(selector labels.Selector) bool { return selector.Matches(labels.Set(namespaceLabels)) })
}

// Of is the stage that a namespace is in.
func (s Stages) Of(namespaceLabels map[string]string) v1alpha1.Stage {
	return s.All[s.Index(namespaceLabels)]
}

func checkStages(p *v1alpha1.AdmissionProfile) (errs field.ErrorList) {
	stages := policyOf(p).Stages
	for i, stage := range stages {
		path := field.NewPath("spec", "rollout", "stages").Index(i)
		selector, err := metav1.LabelSelectorAsSelector(stage.NamespaceSelector)
		if err != nil {
			errs = append(errs, field.Invalid(path.Child("namespaceSelector"), field.OmitValueType{}, err.Error()))
		} else if stage.Name == Rest && (i < len(stages)-1 || !selector.Empty()) {
			errs = append(errs, field.Invalid(path.Child("name"), stage.Name,
				"that is the name of the tenants that no stage selects; choose another, or put this stage last with the selector {}"))
		}
		if stage.Window != nil {
			if _, err := parseWindow(stage.Window, path.Child("window")); err != nil {
				errs = append(errs, err)
			}
		}
	}
	return errs
}

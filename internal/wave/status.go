package wave

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/profile"
)

// Fleet is every resource, and the labels of every namespace that is not being deleted.
type Fleet struct {
	Resources  []v1alpha1.ClusterAdmission
	Namespaces map[string]map[string]string
}

// Status counts a profile's tenants.
func Status(p *v1alpha1.AdmissionProfile, f Fleet, now time.Time) v1alpha1.AdmissionProfileStatus {
	digest, wave, withResource := ProfileDigest(p), Of(p), sets.New[string]()
	status := v1alpha1.AdmissionProfileStatus{ObservedGeneration: p.Generation, Change: wave.Change, Conditions: slices.Clone(p.Status.Conditions)}
	// The wave stays halted when the tenant that halted it moves on, or is deleted.
	status.HaltedBy = HaltedBy(p)
	if slices.ContainsFunc(f.Resources, func(ca v1alpha1.ClusterAdmission) bool {
		return clears(ca.Status.History, wave) && ca.Namespace+"/"+ca.Name == status.HaltedBy
	}) {
		status.HaltedBy = "" // Unless another rollout has failed.
	}
	for i := range f.Resources {
		ca := &f.Resources[i]
		if status.HaltedBy == "" && slices.Contains(failedWaves(ca.Status.History), wave) {
			status.HaltedBy = ca.Namespace + "/" + ca.Name
		}
		if namespaceLabels, lives := f.Namespaces[ca.Namespace]; lives && profile.Selects(p, ca, namespaceLabels) {
			withResource.Insert(ca.Namespace)
			count(&status, ca, ca.Status.Inputs != nil && hasProfile(*ca.Status.Inputs, v1alpha1.MergedProfile{Name: p.Name, Digest: digest}))
		}
	}

	// A selector that takes even a namespace with no labels says nothing of which ones are tenants.
	selector, invalid := profile.Selector(p)
	if invalid == nil && !selector.Matches(labels.Set{}) {
		for name, namespaceLabels := range f.Namespaces {
			if !withResource.Has(name) && selector.Matches(labels.Set(namespaceLabels)) {
				status.NotInForce++
			}
		}
	}
	condition.Set(&status.Conditions, p.Generation, profileState(p, &status, invalid), now)
	return status
}

func count(status *v1alpha1.AdmissionProfileStatus, ca *v1alpha1.ClusterAdmission, updated bool) {
	status.Matched++
	if updated {
		status.Updated++
	}
	if condition.Stalled(ca.Status.Conditions) {
		status.Failed++
	}
	switch {
	case updated && meta.IsStatusConditionTrue(ca.Status.Conditions, v1alpha1.ConditionReady):
		status.Ready++
	case updated && ca.Status.ScaledToZero:
		// It admits nothing, and will wake with the profile.
	default:
		status.NotInForce++
	}
}

func profileState(p *v1alpha1.AdmissionProfile, status *v1alpha1.AdmissionProfileStatus, invalid error) condition.State {
	switch {
	case invalid != nil:
		return condition.State{Reason: v1alpha1.ReasonInvalidSpec, Message: fmt.Sprintf("spec.namespaceSelector: %v; until it is corrected the profile stays with the tenants that it has", invalid)}
	case status.HaltedBy != "":
		return condition.State{Reason: v1alpha1.ReasonHalted, Message: fmt.Sprintf("the rollout at %s failed, so no further tenant takes this change; see its status, then edit the profile", status.HaltedBy)}
	case status.NotInForce == 0:
		return condition.State{Reason: v1alpha1.ReasonInForce, Message: "in force for every selected tenant"}
	case profile.Paused(p):
		return condition.State{Reason: v1alpha1.ReasonPaused, Message: "spec.rollout.paused is set, so no further tenant takes this change"}
	}
	return condition.State{Reason: v1alpha1.ReasonNotInForce, Message: fmt.Sprintf(
		"not in force for %d tenants; `kubectl admission status -A` shows them, but for selected namespaces with no ClusterAdmission", status.NotInForce)}
}

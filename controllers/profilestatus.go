package controllers

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/rollout"
)

// profileStatus is pure.
func profileStatus(p *v1alpha1.AdmissionProfile, f fleet) v1alpha1.AdmissionProfileStatus {
	digest, wave, withResource := plan.ProfileDigest(p), rollout.WaveOf(p), sets.New[string]()
	status := v1alpha1.AdmissionProfileStatus{ObservedGeneration: p.Generation, Change: wave.Change, Conditions: slices.Clone(p.Status.Conditions)}
	// The wave stays halted when the tenant that halted it moves on, or is deleted.
	status.HaltedBy = rollout.HaltedBy(p)
	for i := range f.resources {
		ca := &f.resources[i]
		if status.HaltedBy == "" && slices.Contains(rollout.FailedWaves(ca.Status.History), wave) {
			status.HaltedBy = client.ObjectKeyFromObject(ca).String()
		}
		if namespaceLabels, lives := f.namespaces[ca.Namespace]; lives && profile.Selects(p, ca, namespaceLabels) {
			withResource.Insert(ca.Namespace)
			count(&status, ca, hasTaken(ca, p.Name, digest))
		}
	}

	// A selector that takes even a namespace with no labels says nothing of which ones are tenants.
	selector, invalid := profile.Selector(p)
	if invalid == nil && !selector.Matches(labels.Set{}) {
		for name, namespaceLabels := range f.namespaces {
			if !withResource.Has(name) && selector.Matches(labels.Set(namespaceLabels)) {
				status.NotInForce++
			}
		}
	}
	setConditions(&status.Conditions, p.Generation, profileState(p, &status, invalid))
	return status
}

func hasTaken(ca *v1alpha1.ClusterAdmission, name, digest string) bool {
	return ca.Status.Inputs != nil && slices.ContainsFunc(ca.Status.Inputs.Profiles, func(p v1alpha1.MergedProfile) bool {
		return p.Name == name && p.Digest == digest
	})
}

func count(status *v1alpha1.AdmissionProfileStatus, ca *v1alpha1.ClusterAdmission, updated bool) {
	s := stateOf(ca.Status.Conditions)
	status.Matched++
	if updated {
		status.Updated++
	}
	if s.stalled() {
		status.Failed++
	}
	switch {
	case updated && s.ready():
		status.Ready++
	case updated && s.reason == v1alpha1.ReasonScaledToZero:
		// It admits nothing, and will wake with the profile.
	default:
		status.NotInForce++
	}
}

func profileState(p *v1alpha1.AdmissionProfile, status *v1alpha1.AdmissionProfileStatus, invalid error) state {
	switch {
	case invalid != nil:
		return state{v1alpha1.ReasonInvalidSpec, fmt.Sprintf("spec.namespaceSelector: %v; until it is corrected the profile stays with the tenants that it has", invalid)}
	case status.HaltedBy != "":
		return state{v1alpha1.ReasonHalted, fmt.Sprintf("the rollout at %s failed, so no further tenant takes this change; see its status, then edit the profile", status.HaltedBy)}
	case status.NotInForce == 0:
		return state{v1alpha1.ReasonInForce, "in force for every selected tenant"}
	case profile.Paused(p):
		return state{v1alpha1.ReasonPaused, "spec.rollout.paused is set, so no further tenant takes this change"}
	}
	return state{v1alpha1.ReasonNotInForce, fmt.Sprintf(
		"not in force for %d tenants; `kubectl admission status -A` shows them, but for selected namespaces with no ClusterAdmission", status.NotInForce)}
}

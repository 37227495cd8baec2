package wave

import (
	"fmt"
	"slices"
	"strings"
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
	var lacking notInForce
	for i := range f.Resources {
		ca := &f.Resources[i]
		if status.HaltedBy == "" && slices.Contains(failedWaves(ca.Status.History), wave) {
			status.HaltedBy = ca.Namespace + "/" + ca.Name
		}
		if namespaceLabels, lives := f.Namespaces[ca.Namespace]; lives && profile.Selects(p, ca, namespaceLabels) {
			withResource.Insert(ca.Namespace)
			updated := ca.Status.Inputs != nil && HasProfile(*ca.Status.Inputs, v1alpha1.MergedProfile{Name: p.Name, Digest: digest})
			if inForce := count(&status, ca, updated); !inForce {
				lacking.tenants = append(lacking.tenants, ca.Namespace+"/"+ca.Name)
			}
		}
	}

	// A selector that takes even a namespace with no labels says nothing of which ones are tenants.
	selector, invalid := profile.Selector(p)
	if invalid == nil && !selector.Matches(labels.Set{}) {
		for name, namespaceLabels := range f.Namespaces {
			if !withResource.Has(name) && selector.Matches(labels.Set(namespaceLabels)) {
				lacking.namespaces = append(lacking.namespaces, name)
			}
		}
	}
	status.NotInForce = int32(len(lacking.tenants) + len(lacking.namespaces))
	condition.Set(&status.Conditions, p.Generation, profileState(p, &status, lacking, invalid), now)
	return status
}

// count adds a tenant to the counts, and reports whether the profile is in force there.
func count(status *v1alpha1.AdmissionProfileStatus, ca *v1alpha1.ClusterAdmission, updated bool) (inForce bool) {
	status.Matched++
	if updated {
		status.Updated++
	}
	if condition.Stalled(ca.Status.Conditions) {
		status.Failed++
	}
	if impact := ca.Status.Impact; impact != nil && impact.HeldBack {
		status.Blocked++
	}
	ready := updated && meta.IsStatusConditionTrue(ca.Status.Conditions, v1alpha1.ConditionReady)
	if ready {
		status.Ready++
	}
	// One with no replicas admits nothing, and will wake with the profile.
	return ready || updated && ca.Status.ScaledToZero
}

// notInForce are where a profile is not in force: tenants, and selected namespaces that have no resource.
type notInForce struct{ tenants, namespaces []string }

// String says nothing of each tenant's state, which changes far more often than who is on the list.
func (l notInForce) String() string {
	var parts []string
	if len(l.tenants) > 0 {
		parts = append(parts, "not in force for "+firstFew(l.tenants)+" (`kubectl admission status -A` says why)")
	}
	if len(l.namespaces) > 0 {
		parts = append(parts, "not in force in selected namespaces that have no ClusterAdmission: "+firstFew(l.namespaces)+" (create one in each)")
	}
	return strings.Join(parts, "; ")
}

func firstFew(names []string) string {
	const shown = 5
	sorted := slices.Sorted(slices.Values(names))
	if len(sorted) <= shown {
		return strings.Join(sorted, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(sorted[:shown], ", "), len(sorted)-shown)
}

func profileState(p *v1alpha1.AdmissionProfile, status *v1alpha1.AdmissionProfileStatus, lacking notInForce, invalid error) condition.State {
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
	return condition.State{Reason: v1alpha1.ReasonNotInForce, Message: lacking.String()}
}

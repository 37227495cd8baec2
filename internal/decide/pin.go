package decide

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/wave"
)

var pinPath = field.NewPath("metadata", "annotations").Key(v1alpha1.PinAnnotation)

// pin is what the annotation does.
type pin struct {
	// holds is set while it keeps the settings and the waves from the tenant. It has a placement unless it is refused.
	holds     bool
	placement *Placement
	// policies is the digest of those that go with it.
	policies string
	// ends is set once the settings give the pinned revision again.
	ends        bool
	pinWarnings []v1alpha1.Warning
}

// CheckPin says why a resource could not be pinned to a revision, or else what to know before it is.
func (s Snapshot) CheckPin(name string) (_ Placement, warnings []v1alpha1.Warning, err error) {
	pinned, had := s.progress().Named(name)
	id, r := pinned.Revision, s.revision(pinned.Revision)
	switch {
	case s.Resource.Spec.ControlPlane == nil:
		return Placement{}, nil, errors.New("a resource with no controlPlane keeps no earlier revisions")
	case !had:
		return Placement{}, nil, fmt.Errorf("the tenant has not had revision %s; `kubectl admission history -n %s %s` lists those that it has",
			name, s.Resource.Namespace, s.Resource.Name)
	case r == nil:
		return Placement{}, nil, fmt.Errorf("the ConfigMap or Secret %s is gone", revision.Name(s.Resource.Name, id))
	}
	placement, err := s.PlaceAgain(*r)
	if err = cmp.Or(err, placement.Unloadable); err != nil {
		return placement, nil, fmt.Errorf("the API server as it now is cannot run revision %s: %w", id, err)
	}
	if plan, _ := s.Plan(); r.HasSecret && (plan == nil || !sameKubeconfigs(*r, plan)) {
		warnings = append(warnings, v1alpha1.Warning{Reason: "OlderCredentials", Field: pinPath.String(), Message: fmt.Sprintf(
			"revision %s has other kubeconfigs than the Secrets hold now; a webhook that no longer accepts those fails each call", id)})
	}
	if pinned.Policies != "" && s.Resource.Spec.Tenant == nil {
		warnings = append(warnings, v1alpha1.Warning{Reason: "PoliciesNotKept", Field: pinPath.String(), Message: fmt.Sprintf(
			"revision %s had its policies in the tenant, and has none without spec.tenant; set that again", id)})
	}
	return placement, warnings, nil
}

// pinned returns the target that the annotation gives, if it gives one. Otherwise it may still have a warning.
func (s Snapshot) pinned(t target) (_ target, ok bool) {
	name := s.Resource.Annotations[v1alpha1.PinAnnotation]
	if name == "" || Leaves(s.Resource) != nil {
		return target{}, false
	}
	pinned, _ := s.progress().Named(name)
	mounted := pinned.Revision != "" && pinned.Name() == s.progress().OfMounted().Name()
	if free, ok := s.withoutPin(t); ok && mounted && free.final.Name() == pinned.Name() {
		return free, true
	}

	placement, warnings, err := s.merging(t.given).CheckPin(name)
	if mounted && placement.Unloadable != nil {
		// Holding on to it would leave the tenant with no API server.
		return target{pin: pin{pinWarnings: []v1alpha1.Warning{{Reason: "PinIgnored", Field: pinPath.String(), Message: err.Error() + "; remove the annotation"}}}}, false
	}
	t.plan, t.final, t.refusal, t.pin = nil, nil, nil, pin{holds: true, placement: &placement, policies: pinned.Policies, pinWarnings: warnings}
	if err != nil {
		t.placement, t.refusal = nil, &condition.State{
			Reason: v1alpha1.ReasonInvalidSpec, Message: field.Invalid(pinPath, name, err.Error()+"; the tenant keeps what it has until the annotation is corrected or removed").Error(),
		}
	}
	return t, true
}

// withoutPin is what the tenant would have if its pin ended. A pin may be there to keep any wave away. But once the tenant's
// own settings have been corrected, only the changes of profiles that it took back still count.
func (s Snapshot) withoutPin(t target) (_ target, ok bool) {
	edited := t.plan != nil && !s.unedited(t)
	counts := func(m wave.Move) bool {
		return !edited || slices.ContainsFunc(s.progress().History, func(r v1alpha1.Rollout) bool {
			return r.Result == v1alpha1.ResultInForce && slices.ContainsFunc(r.Waves, func(w v1alpha1.Wave) bool { return w.Profile == m.Profile && w.Revision == m.Revision })
		})
	}
	made := only(t.moves, counts)
	g := s.after(t.given, made)
	free, _ := s.targetOf(g)
	free.waves, free.ends = waves{given: g, recovered: t.recovered, moves: only(t.moves, func(m wave.Move) bool { return !counts(m) })}, true
	return free, free.plan != nil && !slices.ContainsFunc(made, func(m wave.Move) bool { return m.Held != "" })
}

func (s Snapshot) pinnedState(pinned v1alpha1.Rollout, st *step) condition.State {
	id := pinned.Name()
	if st.HasFailed(pinned.Revision) {
		failure := st.failure()
		failure.Message = fmt.Sprintf("the annotation %s names revision %s, but %s", v1alpha1.PinAnnotation, id, failure.Message)
		return failure
	}
	return state(v1alpha1.ReasonPinned, "the annotation %s holds it on revision %s: %s. Correct the settings, or run `kubectl admission undo --clear -n %s %s`",
		v1alpha1.PinAnnotation, id, st.Message, s.Resource.Namespace, s.Resource.Name)
}

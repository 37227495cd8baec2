package decide

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// errUndone keeps a second undo from bringing back what the first took away.
var errUndone = errors.New("the last change was itself an undo, whose pin has ended")

// EarlierRevision names the revision that undoing a tenant's last change goes back to, or says why there is none.
func EarlierRevision(ca *v1alpha1.ClusterAdmission) (string, error) {
	status := &ca.Status
	p, pinned := rollout.ProgressOf(status), ca.Annotations[v1alpha1.PinAnnotation]
	// Going back from the mounted revision would undo another change than the one that was last made.
	unmounted := status.SpecRefused || status.Stuck && status.Impact != nil && status.Impact.HeldBack || status.Revision != p.Mounted && (status.Stuck || len(status.Pending) == 0)
	switch last, target := p.Last(), status.TenantTarget; {
	case status.ObservedGeneration != ca.Generation:
		return "", errors.New("the operator has not yet read the resource's present spec")
	case p.TakenOff():
		return "", fmt.Errorf("the last rollout, of revision %s, was rolled back, so the tenant is already back on %s",
			p.Last().Revision, cmp.Or(p.Mounted, "its owner's configuration"))
	case unmounted && pinned == "" && p.Last().Result == v1alpha1.ResultInForce:
		return "", fmt.Errorf("the tenant's last change has not been mounted (%s), so it still runs revision %s", condition.Ready(status.Conditions).Reason, p.Mounted)
	case pinned == "" && last.Cause == v1alpha1.CausePin:
		return "", errUndone
	case pinned == "" && last.Result == v1alpha1.ResultInForce && last.Cause != "" && target != nil && !target.Waiting &&
		last.Selectors != (selectors{target.NamespaceNodeSelectors, status.ServedProjectNodeSelector}).digest():
		return "", errors.New("the tenant's last change was of node selectors alone, which made no revision; change them back in the spec, or undo the profile that they came from")
	}
	// A pin adds a rollout, so the way further back begins at the one that first brought the pinned revision.
	onPin, had := p.Named(pinned)
	left, passed := sets.New(p.OfMounted().Name()), !had
	for _, r := range p.History {
		if passed && r.Result == v1alpha1.ResultInForce && !left.Has(r.Name()) {
			return r.Name(), nil
		}
		if !passed || rollout.Failed(r) {
			left.Insert(r.Name())
		}
		passed = passed || r.Name() == onPin.Name() && r.Cause != v1alpha1.CausePin
	}
	if p.Mounted == "" {
		return "", errors.New("the tenant has had no revision in force")
	}
	return "", fmt.Errorf("the history has no revision that was in force before %s", cmp.Or(pinned, p.Mounted))
}

// CaughtUp says why a profile's status is not of its present spec and pin, if it is not.
func CaughtUp(p *v1alpha1.AdmissionProfile) error {
	if wanted := cmp.Or(p.Annotations[v1alpha1.PinAnnotation], wave.RevisionOf(p).Name); !wave.Observed(p) || !p.Status.SpecRefused && p.Status.Revision != wanted {
		return errors.New("the operator has not yet read the profile's present spec and pin")
	}
	return nil
}

// EarlierProfileRevision is EarlierRevision for a profile.
func EarlierProfileRevision(p *v1alpha1.AdmissionProfile) (string, error) {
	status := &p.Status
	pinned := status.Revision != "" && p.Annotations[v1alpha1.PinAnnotation] == status.Revision
	switch err := CaughtUp(p); {
	case err != nil:
		return "", err
	case status.StableRevision == "":
		return "", errors.New("no revision of the profile has been stable")
	case status.StableRevision != status.Revision:
		return status.StableRevision, nil
	case status.SpecRefused && !pinned:
		return "", fmt.Errorf("the operator has refused the profile's last change, so its tenants still get the stable revision %s", status.Revision)
	case !pinned && len(status.History) > 0 && status.History[0].Cause == v1alpha1.CausePin:
		return "", errUndone
	}
	for _, r := range status.History {
		if r.Result == v1alpha1.WaveStable && r.Revision != status.Revision && (!pinned || !slices.Contains(status.Wave.Abandoned, r.Revision)) {
			return r.Revision, nil
		}
	}
	return "", fmt.Errorf("the history has no revision that was stable before %s", status.Revision)
}

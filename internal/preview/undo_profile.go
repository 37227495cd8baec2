package preview

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/wave"
)

const (
	none = v1alpha1.NoRevision
	// fullHistory is the length at which a profile's history may have lost its first revisions.
	fullHistory = 10
)

// CaughtUp says why a profile's status is not of its present spec and pin, if it is not.
func CaughtUp(p *v1alpha1.AdmissionProfile) error {
	wanted := cmp.Or(p.Annotations[v1alpha1.PinAnnotation], revision.Catalog{}.OfSpec(p).Name)
	if p.DeletionTimestamp != nil {
		wanted = none
	}
	if !wave.Observed(p) || !p.Status.SpecRefused && p.Status.Revision != wanted {
		return errors.New("the operator has not yet read the profile's present spec and pin")
	}
	return nil
}

// EarlierProfileRevision is EarlierRevision for a profile. Before its first revision there is v1alpha1.NoRevision. A
// profile that is being deleted has none, and is Recreated instead.
func EarlierProfileRevision(p *v1alpha1.AdmissionProfile, catalog revision.Catalog) (string, error) {
	if p.DeletionTimestamp != nil {
		return "", errors.New("the profile is being deleted, which no pin takes back")
	}
	if err := CaughtUp(p); err != nil {
		return "", err
	}
	switch name, err := earlierInStatus(p); {
	case err != nil:
		return "", err
	case name == none && !hasWholeHistory(p, catalog):
		return "", fmt.Errorf("the history has no revision that was stable before %s", p.Status.Revision)
	case name != none && catalog.ProfileRevision(name) == nil:
		return "", fmt.Errorf("the AdmissionProfileRevision %s, which came before, is gone", name)
	default:
		return name, nil
	}
}

// hasWholeHistory reports whether the history goes back to the profile's creation. It may not if it is full, or if the profile
// was edited under a release of the operator that kept none. That of such a profile begins with a revision that has another name
// than it would get now.
func hasWholeHistory(p *v1alpha1.AdmissionProfile, catalog revision.Catalog) bool {
	history := p.Status.History
	inherited := slices.ContainsFunc(history, func(entry v1alpha1.ProfileRollout) bool {
		r := catalog.Stored(entry.Revision)
		return r != nil && r.Name != p.Name+"-"+revision.ProfileDigest(r)
	})
	return len(history) < fullHistory && (!inherited || p.Generation <= int64(len(history)))
}

func earlierInStatus(p *v1alpha1.AdmissionProfile) (string, error) {
	status := &p.Status
	pinned := p.Annotations[v1alpha1.PinAnnotation] == status.Revision
	switch common := cmp.Or(status.StableRevision, status.Wave.FallbackRevision); {
	case status.Revision == "":
		return "", errors.New("the operator has refused the profile, so no tenant has it")
	case status.Revision == none:
		return "", errors.New("the profile's first revision has been undone, and nothing came before that")
	case common != "" && common != status.Revision:
		return common, nil
	case pinned:
	case status.SpecRefused && common != "":
		return "", fmt.Errorf("the operator has refused the profile's last change, so its tenants still get the stable revision %s", status.Revision)
	case len(status.History) > 0 && status.History[0].Cause == v1alpha1.CausePin:
		return "", errUndone
	case common != "" && followsDeletion(status.History):
		return "", errors.New("the last change was itself an undo, of the profile's deletion")
	}

	stays := func(name string) bool {
		return name != status.Revision && (!pinned || !slices.Contains(status.Wave.Abandoned, name))
	}
	for _, r := range status.History {
		// A revision that every tenant has run need not have passed every stage.
		if stays(r.Revision) && (r.Result == v1alpha1.WaveStable || r.Revision == status.Wave.FallbackRevision) {
			return r.Revision, nil
		}
	}
	switch history := status.History; {
	case len(history) <= 1:
		return none, nil
	case !pinned && history[1].Result == v1alpha1.WaveSuperseded && cmp.Or(status.StableRevision, status.Wave.FallbackRevision) == "":
		return history[1].Revision, nil
	}
	return "", fmt.Errorf("the history has no revision that was stable before %s", status.Revision)
}

// followsDeletion reports whether the last wave took the place of the profile's deletion.
func followsDeletion(history []v1alpha1.ProfileRollout) bool {
	return len(history) > 1 && history[1].Revision == none && history[1].Cause != v1alpha1.CausePin
}

// Recreated is the profile that takes over from one that is being deleted. Its state annotation tells the operator which
// revision the tenants had. If the deletion cut a halted wave short, it is pinned to the stable revision.
func Recreated(p *v1alpha1.AdmissionProfile) *v1alpha1.AdmissionProfile {
	again := &v1alpha1.AdmissionProfile{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: "AdmissionProfile"},
		ObjectMeta: metav1.ObjectMeta{Name: p.Name, Labels: maps.Clone(p.Labels), Annotations: maps.Clone(p.Annotations)},
		Spec:       *p.Spec.DeepCopy(),
	}
	delete(again.Annotations, v1alpha1.ApproveAnnotation)
	history, stable := p.Status.History, p.Status.StableRevision
	halted := len(history) > 1 && (history[1].Result == v1alpha1.WaveHalted || history[1].Result == v1alpha1.WaveReverted)
	if halted && stable != "" && history[0].Revision == none {
		metav1.SetMetaDataAnnotation(&again.ObjectMeta, v1alpha1.PinAnnotation, stable)
	}
	return again
}

// Recreate says what creating a profile again comes to, while it is being deleted.
func Recreate(p *v1alpha1.AdmissionProfile, f wave.Fleet, now time.Time) Undo {
	w := ForecastOf(Recreated(p), f, now)
	u := Undo{Wave: &w, Summary: "The deletion stops. " + sentence(w.Summary), Warnings: w.Warnings}
	if w.Course == CourseRefused {
		u.Warnings = append(u.Warnings, "the spec is invalid:\n"+indent(w.Problems))
	}
	return u
}

// PinProfile says what giving a profile that pin comes to, or why it would do nothing. An empty pin removes the one that it has.
func PinProfile(p *v1alpha1.AdmissionProfile, pin string, f wave.Fleet, now time.Time) (u Undo, _ error) {
	pinned, ofSpec := p.DeepCopy(), f.OfSpec(p).Name
	metav1.SetMetaDataAnnotation(&pinned.ObjectMeta, v1alpha1.PinAnnotation, pin)
	u.Wave = new(ForecastOf(pinned, f, now))
	switch problems := indent(u.Wave.Problems); {
	case u.Wave.Course != CourseRefused:
	case pin == "":
		u.Warnings = append(u.Warnings, "the spec is invalid:\n"+problems)
	default:
		return u, fmt.Errorf("a pin would do nothing, since the AdmissionProfile %s is refused:\n%s", p.Name, problems)
	}
	u.Summary, u.Warnings = sentence(u.Wave.Summary), append(u.Warnings, u.Wave.Warnings...)
	if pin == ofSpec {
		u.Summary += " The spec gives that revision, so the pin will end by itself."
	}
	if change, err := CompareOfProfile(f.Catalog, p.Name, p.Status.Revision, cmp.Or(pin, ofSpec)); err == nil {
		u.Change = &change
	}
	return u, nil
}

// sentence makes one of a message that begins with an English word.
func sentence(message string) string { return strings.ToUpper(message[:1]) + message[1:] + "." }

func indent(lines []string) string { return "  " + strings.Join(lines, "\n  ") }

package wave

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
)

// deletion, and then its UID, is the change of a profile that is gone.
const deletion = "deletion of "

// Tenant is what a tenant's moves depend on.
type Tenant struct {
	Resource        *v1alpha1.ClusterAdmission
	NamespaceLabels map[string]string
	Given           []v1alpha1.MergedProfile
	History         []v1alpha1.Rollout
	// Retry is set while the resource's retry annotation has yet to be acted on.
	Asleep, Retry bool
	Failures      *Failures
}

// Move takes a tenant from what it has of one profile to what it should have.
type Move struct {
	v1alpha1.Wave
	// Joins is set if the tenant lacks the profile, and Back if it returns from a revision that has been abandoned.
	Joins, Back bool
	// Trial is set while no API server has come up with the revision.
	Trial bool

	// Held says why the tenant may not make the move now, and Closed why it may not restart for it before Opens.
	Held, Closed string
	Opens        time.Time
	// Failure is set if the tenant has tried it, and is not to try again.
	Failure v1alpha1.Lag
}

// Leaves reports whether the tenant loses the profile.
func (m Move) Leaves() bool { return m.Revision == v1alpha1.NoRevision }

// Observed reports whether a profile's status is of its present spec.
func Observed(p *v1alpha1.AdmissionProfile) bool {
	return p.Status.ObservedGeneration == p.Generation && (p.Status.Revision != "" || p.Status.SpecRefused)
}

// Moves lists what a tenant has yet to take, by the profiles' names.
func (c Catalog) Moves(t Tenant, now time.Time) (moves []Move) {
	for i := range c.Profiles {
		if m, ok := t.move(&c.Profiles[i], now); ok {
			moves = append(moves, m)
		}
	}
	for _, has := range t.Given {
		if c.Profile(has.Name) == nil {
			moves = append(moves, c.loss(t, has))
		}
	}
	for i := range moves {
		m := &moves[i]
		switch m.Failure = failureIn(t.History, m.Wave); {
		case m.Failure != "" && t.Retry: // The wave has reached this tenant, so trying again spreads nothing.
			m.Failure, m.Held, m.Closed = "", "", ""
		case m.Failure != "":
			m.Held = fmt.Sprintf("held back, since this change of AdmissionProfile %s has failed here; change the annotation %s to try again", m.Profile, v1alpha1.RetryAnnotation)
		case !m.Leaves() && c.ProfileRevision(m.Revision) == nil:
			m.Held = "waiting for AdmissionProfileRevision " + m.Revision + ", which is missing"
		}
	}
	slices.SortFunc(moves, func(a, b Move) int { return cmp.Compare(a.Profile, b.Profile) })
	return moves
}

func (t Tenant) move(p *v1alpha1.AdmissionProfile, now time.Time) (Move, bool) {
	status, has := &p.Status, Find(t.Given, p.Name)
	selected := profile.Selects(p, t.Resource, t.NamespaceLabels)
	if !selected && has == nil {
		return Move{}, false
	}
	wanted, stage := status.Revision, StagesOf(p).Of(t.NamespaceLabels)
	if wanted == "" && !Observed(p) {
		wanted = RevisionOf(p).Name
	}
	m := Move{Wave: v1alpha1.Wave{Profile: p.Name, Change: status.Change, Revision: wanted}, Joins: has == nil}
	aside := func(revision string) { m.Change, m.Revision = status.Change+"/"+revision, revision }
	m.Back = selected && has != nil && slices.Contains(status.Wave.Abandoned, NameOf(*has))
	switch {
	case !selected:
		aside(v1alpha1.NoRevision)
	case m.Back && status.StableRevision == "" && has.Previous != "" && !slices.Contains(status.Wave.Abandoned, has.Previous):
		aside(has.Previous)
	case m.Back && status.StableRevision == "" && !status.Wave.Reverting:
		m.Back = false // It has nowhere to go back to.
	case status.Wave.Reverting, m.Back && status.StableRevision != wanted, m.Joins && status.StableRevision != "" && status.StableRevision != wanted && t.held(p, m, stage) != "":
		aside(status.StableRevision)
	}
	if m.Revision == "" || Has(t.Given, m.Revision) {
		return Move{}, false
	}
	if m.Back {
		return m, true
	}
	m.Held, m.Trial = t.held(p, m, stage), m.Revision == wanted && !status.Wave.Booted
	if m.Opens = closedUntil(stage.Window, now); !m.Opens.IsZero() {
		m.Closed = fmt.Sprintf("waiting for the window of stage %s of AdmissionProfile %s, which opens at %s", stage.Name, p.Name, Timestamp(m.Opens))
	}
	return m, true
}

// held names nothing that changes as the wave goes on, which would rewrite the status of every tenant that waits.
func (t Tenant) held(p *v1alpha1.AdmissionProfile, m Move, stage v1alpha1.Stage) string {
	status := &p.Status
	switch failed := t.Failures.haltedBy(p, m.Wave); {
	case !Observed(p):
		return "waiting for the operator to read AdmissionProfile " + p.Name
	case failed != "":
		return fmt.Sprintf("held back, since the change of AdmissionProfile %s failed at %s; correct the profile, or change its annotation %s", p.Name, failed, v1alpha1.RetryAnnotation)
	case status.SpecRefused:
		return fmt.Sprintf("held back, since AdmissionProfile %s is invalid", p.Name)
	case profile.Paused(p):
		return fmt.Sprintf("held back, since AdmissionProfile %s is paused", p.Name)
	case m.Revision != status.Revision || status.Wave.EndTime != nil:
	case t.Asleep:
		return fmt.Sprintf("waiting for the wave of AdmissionProfile %s to end, since a tenant with no replicas moves last", p.Name)
	case !slices.Contains(status.Wave.Passed, stage.Name) && (status.Stage != stage.Name || awaitsApproval(stage, status.Wave)):
		return fmt.Sprintf("waiting for stage %s of AdmissionProfile %s to begin", stage.Name, p.Name)
	}
	return ""
}

// loss is the move away from a profile that does not exist. An entry with no revision is older than the mark of deletion.
func (c Catalog) loss(t Tenant, has v1alpha1.MergedProfile) Move {
	m := Move{Wave: v1alpha1.Wave{Profile: has.Name, Change: deletion + string(has.UID), Revision: v1alpha1.NoRevision}}
	switch failed := t.Failures.of(m.Wave); {
	case has.Revision != "" && !t.Retry && !slices.ContainsFunc(c.RevisionsOf(has.Name), Deleted):
		m.Held = fmt.Sprintf("held back, since AdmissionProfile %s is missing and was not seen being deleted, as in a restore or when its CRD is removed; "+
			"create it again, or change the annotation %s to go on without it", has.Name, v1alpha1.RetryAnnotation)
	case len(failed) > 0:
		m.Held = fmt.Sprintf("held back, since the deletion of AdmissionProfile %s failed at %s; create the profile again, "+
			"and delete it once that is mended", has.Name, failed[0])
	}
	return m
}

// Deleted reports whether the operator saw a revision's profile being deleted.
func Deleted(r *v1alpha1.AdmissionProfileRevision) bool {
	return r.Annotations[v1alpha1.DeletedAnnotation] != ""
}

// Starting names the revisions that a new tenant starts on. It cannot while a profile that selects it is unread.
func (c Catalog) Starting(t Tenant) (revisions []string, unread string) {
	for _, p := range profile.Selected(c.Profiles, t.Resource, t.NamespaceLabels) {
		switch status := &p.Status; {
		case !Observed(p):
			unread = p.Name
		case status.StableRevision != "":
			revisions = append(revisions, status.StableRevision)
		case status.Revision != "" && t.Failures.haltedBy(p, v1alpha1.Wave{Profile: p.Name, Change: status.Change}) == "":
			revisions = append(revisions, status.Revision)
		}
	}
	return revisions, unread
}

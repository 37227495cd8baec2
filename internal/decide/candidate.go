package decide

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// candidate is what some sources come to.
type candidate struct {
	// Revision has only the sources if they are refused. It has no plan if it is mounted as it is, without being rendered.
	revision.Revision
	plan    *plan.Plan
	refusal *plan.Refusal
	// final is the plan of the last rollout that it takes to get there.
	final *plan.Plan
	// changes are what it brings, over the revision that was last in force, and hold what keeps it from being tried.
	changes v1alpha1.Hold
	hold    *v1alpha1.Hold
}

func (c candidate) ok() bool { return c.refusal == nil && c.hold == nil }

type renderKey struct{ own, profiles, lifted string }

type rendering struct {
	plan    *plan.Plan
	refusal *plan.Refusal
}

func (t *tenant) render(sources revision.Sources, lifted []string) (*plan.Plan, *plan.Refusal) {
	key := renderKey{t.digest(sources.Own), strings.Join(slices.Sorted(slices.Values(sources.Profiles)), " "), strings.Join(lifted, " ")}
	r, known := t.renderings[key]
	if !known {
		r.plan, r.refusal = t.Render(sources, lifted)
		if t.renderings[key] = r; r.plan != nil {
			t.plans[r.plan.Revision.ID] = r.plan
		}
	}
	return r.plan, r.refusal
}

// digest is empty for settings that are not known.
func (t *tenant) digest(own *v1alpha1.Settings) string {
	if own != nil && t.digests[own] == "" {
		t.digests[own] = revision.Digest(own)
	}
	return t.digests[own]
}

// try renders sources with the present Secrets and image, and sees whether anything holds the result.
func (t *tenant) try(sources revision.Sources) candidate {
	final, refusal := t.render(sources, nil)
	if refusal != nil {
		return candidate{Revision: revision.Revision{Sources: sources}, refusal: refusal}
	}
	first := t.firstStep(final)
	c := t.judge(first.Revision)
	c.plan, c.final = first, final
	return c
}

func (t *tenant) judge(r revision.Revision) candidate {
	c := candidate{Revision: r, changes: t.changes(t.ready(), r)}
	if i := slices.IndexFunc(t.state.Holds, func(hold v1alpha1.Hold) bool { return t.bars(hold, c) }); i >= 0 {
		c.hold = &t.state.Holds[i]
	}
	return c
}

// bars reports whether a hold keeps a candidate from being tried. Changes that have failed together are tried one at a time.
func (t *tenant) bars(hold v1alpha1.Hold, c candidate) bool {
	shared := len(slices.DeleteFunc(slices.Clone(hold.Changes), func(change v1alpha1.Change) bool { return !slices.Contains(c.changes.Changes, change) }))
	switch {
	case hold.Record == c.ID, rollout.IsFailure(hold) && revision.FilesOf(hold.Record) == c.Files && revision.Restarts(t.state.Ready, c.Files):
		return true
	case shared == 0, hold.Secrets != "" && hold.Secrets != c.changes.Secrets:
		return false
	case rollout.InDoubt(hold):
		return true
	}
	return shared >= min(len(hold.Changes), 2)
}

// noSettings are a tenant's own before its first revision.
var noSettings = &v1alpha1.Settings{}

// changes says what one revision brings over another, in the form of a hold.
func (t *tenant) changes(from, to revision.Revision) v1alpha1.Hold {
	brings := v1alpha1.Hold{Record: to.ID}
	if from.ID == to.ID {
		return brings
	}
	if from.ID == "" {
		from.Own = noSettings
	}
	if to.Own != nil && t.digest(to.Own) != t.digest(from.Own) && t.ownChange(to.Own) != t.ownChange(from.Own) {
		brings.Changes = append(brings.Changes, t.ownChange(to.Own))
	}
	for _, w := range t.waves(from, to) {
		brings.Changes = append(brings.Changes, v1alpha1.Change{Profile: w.Profile, Version: w.Change})
	}
	secrets := maps.Clone(to.Secrets)
	if maps.DeleteFunc(secrets, func(name, _ string) bool { return from.Secrets[name] != "" }); len(secrets) > 0 {
		brings.Secrets = revision.Digest(secrets)
	}
	return brings
}

// waves lists the profiles of which one revision has another version than the other.
func (t *tenant) waves(from, to revision.Revision) (waves []v1alpha1.Wave) {
	profiles := sets.New[string]()
	for name := range sets.New(from.Profiles...).SymmetricDifference(sets.New(to.Profiles...)) {
		profiles.Insert(revision.ProfileOf(name))
	}
	for _, name := range sets.List(profiles) {
		waves = append(waves, v1alpha1.Wave{Profile: name, Change: t.profile(name).Change(to.Of(name)), Revision: to.Of(name)})
	}
	return waves
}

// OwnChange identifies a version of a resource's own settings. Neither another way into the tenant makes a new one, nor
// putting a list in another order.
func OwnChange(own *v1alpha1.Settings) v1alpha1.Change {
	settings := *own
	if settings.Tenant = nil; own.Tenant != nil && len(own.Tenant.NamespaceNodeSelectors)+len(own.Tenant.Webhooks) > 0 {
		settings.Tenant = new(*own.Tenant)
		settings.Tenant.KubeconfigSecretRef = v1alpha1.SecretKeyRef{}
	}
	return v1alpha1.Change{Version: revision.Digest(unordered(revision.MustJSON(settings)))}
}

// ownChange is the zero value for settings that are not known.
func (t *tenant) ownChange(own *v1alpha1.Settings) v1alpha1.Change {
	digest := t.digest(own)
	if _, known := t.ownChanges[digest]; !known && own != nil {
		t.ownChanges[digest] = OwnChange(own)
	}
	return t.ownChanges[digest]
}

// unordered sorts every list in a JSON value.
func unordered(value json.RawMessage) json.RawMessage {
	var object map[string]json.RawMessage
	var list []json.RawMessage
	switch {
	case bytes.HasPrefix(value, []byte("{")) && json.Unmarshal(value, &object) == nil:
		for key := range object {
			object[key] = unordered(object[key])
		}
		return revision.MustJSON(object)
	case bytes.HasPrefix(value, []byte("[")) && json.Unmarshal(value, &list) == nil:
		for i := range list {
			list[i] = unordered(list[i])
		}
		slices.SortFunc(list, func(a, b json.RawMessage) int { return bytes.Compare(a, b) })
		return revision.MustJSON(list)
	}
	return value
}

package decide

import (
	"cmp"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/explain"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/wave"
)

// Format 1 kept only a digest of each profile, so a tenant that waited behind a change has settings that are in no object
// but its own revision. This file reads them back from that.

// recoverLost returns a profile revision that gives the mounted revision again, and the tenant's profiles with it. It
// returns nil unless the settings of just one profile are lost, and all else is as it was when that was mounted.
func (s Snapshot) recoverLost(g given) (*v1alpha1.AdmissionProfileRevision, given) {
	lost := slices.DeleteFunc(slices.Clone(g.entries), func(e v1alpha1.MergedProfile) bool { return e.Revision != "" })
	mounted, served := s.present(), s.Resource.Status.ServedProjectNodeSelector
	if len(lost) != 1 || mounted == nil || s.progress().OwnEditUnproven() {
		return nil, g
	}
	givesIt := func(g given) bool {
		plan, _ := s.merging(g).Plan()
		return plan != nil && plan.Revision.ID == mounted.ID && equality.Semantic.DeepEqual(plan.ServedProjectNodeSelector, served)
	}
	// What was rolled back may have been the tenant's first revision of the profile.
	if without := s.resolve(with(g.entries, lost[0].Name, v1alpha1.NoRevision)); lost[0].Digest == "" && givesIt(without) {
		return nil, without
	}
	next, _ := s.merging(s.withoutMissing(g)).Plan()
	if next == nil {
		return nil, g
	}
	was, _ := runningOn(explain.Server{}, *mounted, next)
	will, _ := runningOn(explain.Server{}, next.Revision, next)
	was, will = serving(was, served), serving(will, next.ServedProjectNodeSelector)

	live := s.catalog().Profile(lost[0].Name)
	for _, guess := range []guess{{}, {enforced: true}, {withOwn: true}, {enforced: true, withOwn: true}} {
		p := &v1alpha1.AdmissionProfile{}
		if p.Name = lost[0].Name; live != nil {
			p.Spec = *live.Spec.DeepCopy()
		}
		p.Spec.Defaults, p.Spec.Enforced = cmp.Or(p.Spec.Defaults, &v1alpha1.Settings{}), cmp.Or(p.Spec.Enforced, &v1alpha1.Settings{})
		guess.sections(&p.Spec, was.Settings.DeepCopy(), &will.Settings, &s.Resource.Spec.Settings)
		guess.plugins(&p.Spec, mounted.Contents, next.Revision.Contents)

		r := wave.RevisionOf(p)
		if live == nil {
			r.Annotations = map[string]string{v1alpha1.DeletedAnnotation: "true"}
		}
		entries := slices.Clone(g.entries)
		wave.Find(entries, p.Name).Revision = r.Name
		s.ProfileRevisions = append(slices.Clip(s.ProfileRevisions), *r)
		if recovered := s.resolve(entries); givesIt(recovered) {
			return r, recovered
		}
	}
	return nil, g
}

// guess is how a profile may have been written. By default it enforced the sections that it enforces now, and did not
// repeat the tenant's own values.
type guess struct{ enforced, withOwn bool }

// sections gives a profile those that the tenant has, where the profile as it now is would give it others.
func (g guess) sections(spec *v1alpha1.AdmissionProfileSpec, was, will, own *v1alpha1.Settings) {
	for declared, old := range reflect.ValueOf(was).Elem().Fields() {
		of := func(settings *v1alpha1.Settings) reflect.Value {
			return reflect.ValueOf(settings).Elem().FieldByIndex(declared.Index)
		}
		if old.Type() == reflect.TypeFor[[]string]() || equality.Semantic.DeepEqual(old.Interface(), of(will).Interface()) {
			continue
		}
		into := spec.Defaults
		if g.enforced || !of(spec.Enforced).IsZero() {
			into = spec.Enforced
		}
		if !g.withOwn {
			subtract(old, of(own))
		}
		of(spec.Defaults).SetZero()
		of(spec.Enforced).SetZero()
		of(into).Set(old)
	}
}

// plugins does the same for the two lists of plugins.
func (g guess) plugins(spec *v1alpha1.AdmissionProfileSpec, was, will render.Contents) {
	mend := func(list func(*v1alpha1.Settings) *[]string, was, will []string) {
		into := list(spec.Defaults)
		if g.enforced || len(*list(spec.Enforced)) > 0 {
			into = list(spec.Enforced)
		}
		for _, names := range []*[]string{list(spec.Defaults), list(spec.Enforced)} {
			*names = slices.DeleteFunc(*names, func(name string) bool { return slices.Contains(will, name) && !slices.Contains(was, name) })
		}
		*into = append(*into, slices.DeleteFunc(slices.Clone(was), func(name string) bool { return slices.Contains(will, name) || !release.IsUpstream(name) })...)
	}
	mend(func(s *v1alpha1.Settings) *[]string { return &s.EnablePlugins }, was.Enable, will.Enable)
	mend(func(s *v1alpha1.Settings) *[]string { return &s.DisablePlugins }, was.Disable, will.Disable)
}

// subtract takes the tenant's own values and entries out of a part of the merged settings.
func subtract(merged, own reflect.Value) {
	switch {
	case own.IsZero() || merged.IsZero():
	case equality.Semantic.DeepEqual(merged.Interface(), own.Interface()):
		merged.SetZero()
	case merged.Kind() == reflect.Pointer && merged.Elem().Kind() == reflect.Struct:
		for declared, value := range merged.Elem().Fields() {
			subtract(value, own.Elem().FieldByIndex(declared.Index))
		}
	case merged.Kind() == reflect.Slice:
		kept := merged.Slice(0, 0)
		for _, entry := range merged.Seq2() {
			if !hasEntry(own, entry) {
				kept = reflect.Append(kept, entry)
			}
		}
		merged.Set(kept)
	}
}

func hasEntry(list, entry reflect.Value) bool {
	for _, other := range list.Seq2() {
		if equality.Semantic.DeepEqual(other.Interface(), entry.Interface()) {
			return true
		}
	}
	return false
}

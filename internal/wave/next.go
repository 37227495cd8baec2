package wave

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/rollout"
)

const (
	// mostFailures is one more than any profile can tolerate.
	mostFailures = 1001
	// stableAfter is how long after its end a wave can still fail.
	stableAfter = time.Hour
)

// Fleet is every profile and resource, and the labels of every namespace that is not being deleted.
type Fleet struct {
	Catalog
	Resources  []v1alpha1.ClusterAdmission
	Namespaces map[string]map[string]string
}

// Decision is what to do about one profile, in this order.
type Decision struct {
	// Create is the revision of the spec, if that is valid and has yet to be stored.
	Create *v1alpha1.AdmissionProfileRevision
	Prune  []*v1alpha1.AdmissionProfileRevision
	// State is the value of the profile's state annotation. Unpin is set when its pin has come to an end.
	State  string
	Unpin  bool
	Status v1alpha1.AdmissionProfileStatus
	// Recheck is how soon time alone may change the outcome, or zero.
	Recheck time.Duration
}

// Next advances a profile's wave.
func Next(p *v1alpha1.AdmissionProfile, f Fleet, now time.Time) (d Decision) {
	s, ofSpec := recall(p), RevisionOf(p)
	if pin := p.Annotations[v1alpha1.PinAnnotation]; pin == ofSpec.Name {
		d.Unpin = true
	}
	invalid := f.checkSettings(p, ofSpec.Name)
	if len(invalid) == 0 && !slices.ContainsFunc(f.ProfileRevisions, func(r v1alpha1.AdmissionProfileRevision) bool { return r.Name == ofSpec.Name }) {
		d.Create = ofSpec
	}
	wanted, errs := f.wanted(p, &s, ofSpec.Name, invalid)
	// A mistake in the stages does not bar the way back, which needs none.
	valid := len(errs) == 0
	errs = append(errs, CheckRollout(p)...)

	switch retry := p.Annotations[v1alpha1.RetryAnnotation]; {
	case valid && wanted.Revision != s.Revision && (len(errs) == 0 || s.hasBeenStable(wanted.Revision)):
		first := s.Revision == ""
		if s.begin(wanted, now); first {
			s.resume(f)
			s.continueFormat1(p)
		}
		s.Wave.HandledRetry, d.Prune = retry, f.unused(p.Name, &s, ofSpec.Name)
	case s.Revision != "" && retry != "" && retry != s.Wave.HandledRetry:
		s.attempt(v1alpha1.CauseRetry, now)
		s.Wave.HandledRetry = retry
	}

	seen := survey(p, &s, f)
	if s.Revision != "" {
		s.noteFailures(p, f, now)
		halted := firstOfTooMany(p, s.Wave.Failed) != ""
		s.revertIf(halted && policyOf(p).OnFailure == v1alpha1.OnFailureRevert)
		s.advance(p, seen, halted || len(errs) > 0, now)
		s.settle(halted)
	}
	d.State = s.annotation(seen.started)
	d.Status, d.Recheck = seen.status(p, &s, errs, now)
	return d
}

// checkSettings spares itself the work for a revision that has been accepted.
func (f Fleet) checkSettings(p *v1alpha1.AdmissionProfile, name string) field.ErrorList {
	if slices.ContainsFunc(f.RevisionsOf(p.Name), func(r *v1alpha1.AdmissionProfileRevision) bool { return r.Name == name }) {
		return nil
	}
	return profile.Check(p, f.Vendors())
}

// Vendors names the plugins that a tenant or a profile says its API servers have.
func (f Fleet) Vendors() sets.Set[string] {
	vendors := sets.New[string]()
	add := func(settings *v1alpha1.Settings) {
		for i := 0; settings != nil && i < len(settings.CustomPlugins); i++ {
			vendors.Insert(settings.CustomPlugins[i].Name)
		}
	}
	for i := range f.Resources {
		add(&f.Resources[i].Spec.Settings)
	}
	for i := range f.Profiles {
		add(f.Profiles[i].Spec.Defaults)
		add(f.Profiles[i].Spec.Enforced)
	}
	return vendors
}

// CheckRollout says what is wrong with a profile's selector and stages.
func CheckRollout(p *v1alpha1.AdmissionProfile) (errs field.ErrorList) {
	if _, err := profile.Selector(p); err != nil {
		errs = append(errs, field.Invalid(field.NewPath("spec", "namespaceSelector"), field.OmitValueType{},
			fmt.Sprintf("%v; until it is corrected the profile stays with the tenants that it has", err)))
	}
	return append(errs, checkStages(p)...)
}

// wanted is the pinned revision, which needs no valid settings in the spec, or else the spec's.
func (f Fleet) wanted(p *v1alpha1.AdmissionProfile, s *state, ofSpec string, invalid field.ErrorList) (v1alpha1.ProfileRollout, field.ErrorList) {
	pin := p.Annotations[v1alpha1.PinAnnotation]
	switch {
	case pin != "" && pin != ofSpec:
		if r := f.ProfileRevision(pin); r == nil || r.Spec.Profile != p.Name {
			return v1alpha1.ProfileRollout{}, field.ErrorList{field.Invalid(field.NewPath("metadata", "annotations").Key(v1alpha1.PinAnnotation), pin,
				fmt.Sprintf("this profile has no such revision; `kubectl admission history admissionprofile/%s` lists them", p.Name))}
		}
		return v1alpha1.ProfileRollout{Revision: pin, Cause: v1alpha1.CausePin, Manager: rollout.Pin.Editor(p)}, nil
	case len(s.History) > 0 && s.History[0].Cause == v1alpha1.CausePin && p.Status.ObservedGeneration == p.Generation:
		return v1alpha1.ProfileRollout{Revision: ofSpec, Cause: v1alpha1.CauseUnpin}, invalid
	}
	return v1alpha1.ProfileRollout{Revision: ofSpec, Cause: v1alpha1.CauseEdit, Manager: rollout.Spec.Editor(p)}, invalid
}

// noteFailures keeps a tenant on the list when it moves on or is deleted. Only a failure that had another cause comes off again.
func (s *state) noteFailures(p *v1alpha1.AdmissionProfile, f Fleet, now time.Time) {
	w, early := s.wave(p), false
	for i := range f.Resources {
		ca := &f.Resources[i]
		last, _ := attempt(ca.Status.History, w)
		unsupported := policyOf(p).MaxFailures != nil && pendingFor(&ca.Status, w) == v1alpha1.LagUnsupported
		switch {
		case !unsupported && last.Result == v1alpha1.ResultNotAtFault:
			s.Wave.Failed = without(s.Wave.Failed, nameOf(ca))
		case (unsupported || Blamed(last)) && !slices.Contains(s.Wave.Failed, nameOf(ca)) && len(s.Wave.Failed) < mostFailures:
			s.Wave.Failed = append(s.Wave.Failed, nameOf(ca))
			early = early || Blamed(last) && last.Time.Before(s.Wave.EndTime) && now.Sub(s.Wave.EndTime.Time) < stableAfter
		}
	}
	// A rollout that the wave had counted on has failed on probation.
	if early && s.Wave.FallbackRevision != s.Revision && firstOfTooMany(p, s.Wave.Failed) != "" {
		s.StableRevision, s.Wave.EndTime = s.Wave.FallbackRevision, nil
	}
}

// revertIf sends the tenants back. If the wave is tried again, it begins at its first stage.
func (s *state) revertIf(failed bool) {
	w := &s.Wave
	if w.EndTime != nil {
		return
	}
	if w.Reverting, w.Abandoned = failed, without(w.Abandoned, s.Revision); failed {
		s.Stage, w.Proven, w.Booted, w.Passed, w.SoakStartTime, w.Abandoned = "", false, false, nil, nil, s.newerThanStable()
	}
}

// advance ends each stage that is done, and the wave after the last.
func (s *state) advance(p *v1alpha1.AdmissionProfile, seen *tally, stopped bool, now time.Time) {
	w := &s.Wave
	if seen.started >= w.AwaitedTenants {
		w.AwaitedTenants = 0
	}
	if w.Booted = w.Booted || seen.booted > 0 && !w.Reverting; w.EndTime != nil || w.Reverting {
		return
	}
	stopped = stopped || w.AwaitedTenants > 0
	// Until then only empty stages can have been passed, and tenants may yet be labelled into them.
	if w.Proven = w.Proven || seen.ready > 0; !w.Proven && !stopped {
		w.Passed = nil
	}
	for _, stage := range seen.stages {
		if awaitsApproval(stage.Stage, *w) && p.Annotations[v1alpha1.ApproveAnnotation] == Approval(s.Revision, stage.Name) {
			w.Approved = append(w.Approved, stage.Name)
		}
	}
	for i, stage := range seen.stages {
		if slices.Contains(w.Passed, stage.Name) {
			continue
		}
		if s.Stage != stage.Name {
			s.Stage, w.SoakStartTime = stage.Name, nil
		}
		if stopped || seen.needsApproval(i, *w) || !s.soaked(stage, now) {
			return
		}
		w.Passed = append(w.Passed, stage.Name)
	}
	if s.Stage, w.SoakStartTime = "", nil; stopped {
		return
	}
	if w.Passed = nil; w.Proven {
		s.StableRevision, w.EndTime, w.Approved, w.Abandoned = s.Revision, new(metav1.NewTime(now).Rfc3339Copy()), nil, nil
	}
}

// soaked reports whether a stage is done, and begins its soak once its tenants are.
func (s *state) soaked(stage stageTally, now time.Time) bool {
	if stage.ready == 0 && stage.busy == 0 {
		s.Wave.SoakStartTime = nil
		return stage.awake == 0
	}
	if stage.busy > 0 || stage.SoakSeconds == 0 {
		return stage.busy == 0
	}
	if s.Wave.SoakStartTime == nil {
		s.Wave.SoakStartTime = new(metav1.NewTime(now.Add(time.Second - 1)).Rfc3339Copy())
	}
	return !now.Before(soakEnd(stage.Stage, &s.WaveState)) && stage.unchecked == 0
}

func nameOf(ca *v1alpha1.ClusterAdmission) string { return ca.Namespace + "/" + ca.Name }

package wave

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/revision"
)

const historyLength = 10

// state is what is remembered of a profile. It is stored as JSON in the profile's annotation, so its fields may grow but
// not change.
type state struct {
	Change string `json:"change"`
	v1alpha1.WaveState
}

// recall goes by the annotation for a profile that has come back without its status.
func recall(p *v1alpha1.AdmissionProfile) state {
	if p.Status.Revision != "" {
		return state{p.Status.Change, *p.Status.WaveState.DeepCopy()}
	}
	var s state
	err := json.Unmarshal([]byte(p.Annotations[v1alpha1.StateAnnotation]), &s)
	// A profile may have been copied from another, annotations and all.
	if owner, _ := SplitName(s.Revision); err != nil || owner != p.Name || len(s.History) == 0 {
		return state{WaveState: v1alpha1.WaveState{Wave: v1alpha1.WaveProgress{HandledRetry: p.Annotations[v1alpha1.RetryAnnotation]}}}
	}
	return s
}

// annotation is empty while there is nothing to remember.
func (s state) annotation(tenants int32) string {
	if s.Revision == "" {
		return ""
	}
	if s.Wave.EndTime == nil {
		s.Wave.AwaitedTenants = max(s.Wave.AwaitedTenants, tenants)
	}
	return string(revision.MustJSON(s))
}

func (s *state) wave(p *v1alpha1.AdmissionProfile) v1alpha1.Wave {
	return v1alpha1.Wave{Profile: p.Name, Change: s.Change, Revision: s.Revision}
}

// began is the zero time for a profile that has had no revision.
func (s *state) began() (t time.Time) {
	if len(s.History) > 0 {
		t = s.History[0].Time.Time
	}
	return t
}

func (s *state) place(revision string) int {
	return slices.IndexFunc(s.History, func(r v1alpha1.ProfileRollout) bool { return r.Revision == revision })
}

func (s *state) hasBeenStable(revision string) bool {
	i := s.place(revision)
	return revision == s.StableRevision || i >= 0 && s.History[i].Result == v1alpha1.WaveStable
}

// begin starts the wave of a revision. One that has been stable is so again at once, and those since are abandoned.
func (s *state) begin(entry v1alpha1.ProfileRollout, now time.Time) {
	// A correction does not stop the tenants that are still on their way back.
	next := v1alpha1.WaveProgress{FallbackRevision: s.StableRevision, HandledRetry: s.Wave.HandledRetry, Abandoned: without(s.Wave.Abandoned, entry.Revision)}
	i := s.place(entry.Revision)
	if s.hasBeenStable(entry.Revision) {
		s.StableRevision = entry.Revision
		next.Proven, next.Booted = true, true
		next.EndTime, next.FallbackRevision, next.Abandoned = new(metav1.NewTime(now).Rfc3339Copy()), entry.Revision, s.newerThanStable()
	}
	if len(s.History) > 0 && s.History[0].Result == v1alpha1.WaveProgressing {
		s.History[0].Result = v1alpha1.WaveSuperseded
	}
	if i >= 0 {
		entry.Attempt = s.History[i].Attempt
		s.History = slices.Delete(s.History, i, i+1)
	}
	s.History = append([]v1alpha1.ProfileRollout{entry}, s.History[:min(len(s.History), historyLength-1)]...)
	s.Revision, s.Stage, s.Wave = entry.Revision, "", next
	s.attempt(entry.Cause, now)
}

// attempt makes the wave a new one, against which no failure counts.
func (s *state) attempt(cause v1alpha1.Cause, now time.Time) {
	last := &s.History[0]
	last.Attempt, last.Cause, last.Time = last.Attempt+1, cause, metav1.NewTime(now).Rfc3339Copy()
	s.Change, s.Wave.Failed, s.Wave.AwaitedTenants = fmt.Sprintf("%s.%d", s.Revision, last.Attempt), nil, 0
}

func without(names []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name })
}

// resume finds the wave of a profile that has been created again from its manifest, and so its failures, in the tenants' histories.
func (s *state) resume(f Fleet) {
	for i := range f.Resources {
		for _, r := range f.Resources[i].Status.History {
			for _, w := range r.Waves {
				if attempt, err := strconv.ParseInt(strings.TrimPrefix(w.Change, s.Revision+"."), 10, 32); err == nil && int32(attempt) > s.History[0].Attempt {
					s.Change, s.History[0].Attempt = w.Change, int32(attempt)
				}
			}
		}
	}
}

// newerThanStable lists the revisions that tenants go back from, when they go to the stable one.
func (s *state) newerThanStable() []string {
	newer := slices.Clone(s.Wave.Abandoned)
	for _, r := range s.History {
		if r.Revision == s.StableRevision {
			break
		}
		// With no stable revision, each tenant goes back to what it had before.
		if newer = append(newer, r.Revision); s.StableRevision == "" {
			break
		}
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(newer))), func(name string) bool { return name == s.StableRevision || s.place(name) < 0 })
}

// continueFormat1 takes up the wave of a status from before there were revisions, if that is of the present spec.
func (s *state) continueFormat1(p *v1alpha1.AdmissionProfile) {
	spec := p.Spec
	spec.Rollout = &v1alpha1.WavePolicy{MaxConcurrent: new(profile.MaxConcurrent(p))}
	if strings.HasPrefix(p.Status.Change, revision.Digest([]string{string(p.UID), revision.Digest(spec)})+"-") {
		s.Change = p.Status.Change
		if p.Status.HaltedBy != "" {
			s.Wave.Failed = []string{p.Status.HaltedBy}
		}
	}
}

// settle says in the history how the wave stands.
func (s *state) settle(halted bool) {
	var result v1alpha1.WaveResult
	switch {
	case s.Wave.EndTime != nil:
		result = v1alpha1.WaveStable
	case s.Wave.Reverting:
		result = v1alpha1.WaveReverted
	case halted:
		result = v1alpha1.WaveHalted
	}
	s.History[0].Result = cmp.Or(result, v1alpha1.WaveProgressing)
}

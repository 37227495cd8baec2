package wave

import (
	"slices"

	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/rollout"
)

// id leaves out the revision, which follows from the rest and which older statuses lack.
func id(w v1alpha1.Wave) v1alpha1.Wave { return v1alpha1.Wave{Profile: w.Profile, Change: w.Change} }

// Carries reports whether a rollout is a part of a wave.
func Carries(r v1alpha1.Rollout, w v1alpha1.Wave) bool {
	return slices.ContainsFunc(r.Waves, func(other v1alpha1.Wave) bool { return id(other) == id(w) })
}

// attempt returns a tenant's last rollout of a wave, and those since. It is the zero one if there was none.
func attempt(history []v1alpha1.Rollout, w v1alpha1.Wave) (last v1alpha1.Rollout, since []v1alpha1.Rollout) {
	if i := slices.IndexFunc(history, func(r v1alpha1.Rollout) bool { return Carries(r, w) }); i >= 0 {
		return history[i], history[:i]
	}
	return v1alpha1.Rollout{}, nil
}

// Blamed reports whether a rollout has failed, and its waves are the only cause.
func Blamed(r v1alpha1.Rollout) bool {
	return rollout.Failed(r) && !r.CarriesOwnEdit && !r.ShortTimeout
}

// failureIn says whether a tenant's rollout of a wave has failed, and whose fault that was. A failure that was the tenant's own
// doing is forgotten once something has come into force since.
func failureIn(history []v1alpha1.Rollout, w v1alpha1.Wave) v1alpha1.Lag {
	switch last, since := attempt(history, w); {
	case Blamed(last):
		return v1alpha1.LagFailed
	case rollout.Failed(last) && !slices.ContainsFunc(since, func(r v1alpha1.Rollout) bool { return r.Result == v1alpha1.ResultInForce }):
		return v1alpha1.LagRefusedByTenant
	}
	return ""
}

// failedWaves lists the waves that a tenant counts against.
func failedWaves(history []v1alpha1.Rollout) (waves []v1alpha1.Wave) {
	for _, r := range history {
		for _, w := range r.Waves {
			if failureIn(history, w) == v1alpha1.LagFailed && !slices.Contains(waves, id(w)) {
				waves = append(waves, id(w))
			}
		}
	}
	return waves
}

// Failures has the tenants whose rollouts of each wave have failed. A profile's status remembers that too, but a moment
// later, and only for the wave of its wanted revision. It is read-only, and may be nil.
type Failures struct{ tenants map[v1alpha1.Wave][]string }

func (f *Failures) of(w v1alpha1.Wave) []string {
	if f == nil {
		return nil
	}
	return f.tenants[id(w)]
}

// haltedBy names the first of a wave's failed tenants, if there are more than the profile tolerates.
func (f *Failures) haltedBy(p *v1alpha1.AdmissionProfile, w v1alpha1.Wave) string {
	var failed []string
	if w.Change == p.Status.Change {
		failed = slices.Clone(p.Status.Wave.Failed)
	}
	for _, tenant := range f.of(w) {
		if !slices.Contains(failed, tenant) {
			failed = append(failed, tenant)
		}
	}
	return firstOfTooMany(p, failed)
}

func firstOfTooMany(p *v1alpha1.AdmissionProfile, failed []string) string {
	if len(failed) > int(ptr.Deref(policyOf(p).MaxFailures, 0)) {
		return failed[0]
	}
	return ""
}

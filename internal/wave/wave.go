// Package wave decides when a change of a profile may reach each of its tenants, and how many rollouts run at once.
package wave

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// deletion, and then its UID, is the change of a profile that is gone.
const deletion = "deletion of "

// Change is what a tenant has yet to take from profiles. The zero value is a change of the tenant's own.
type Change struct {
	// Waves are the changes that the tenant has yet to take. A failed rollout halts each of them.
	Waves []v1alpha1.Wave
	// Limits has one for each profile that the tenant has or is about to lose, so that the smallest applies.
	Limits []Limit
	// Blocked says why the tenant may not take them now.
	Blocked string
}

// Halts names the tenant that halted each wave. The profile's status remembers that too, but a moment later.
type Halts map[v1alpha1.Wave]string

// Taken is what a tenant last took. It has yet to take the waves of a rollout that is to be made again.
func Taken(status *v1alpha1.ClusterAdmissionStatus) *v1alpha1.Inputs {
	last := rollout.ProgressOf(status).Last()
	if last.Result != v1alpha1.ResultNotAtFault || status.Inputs == nil {
		return status.Inputs
	}
	taken := status.Inputs.DeepCopy()
	for _, wave := range last.Waves {
		if i := slices.IndexFunc(taken.Profiles, func(p v1alpha1.MergedProfile) bool { return p.Name == wave.Profile }); i >= 0 {
			taken.Profiles[i].Digest = ""
		}
	}
	return taken
}

// Pending compares what a tenant last took with what it should have now. All are the profiles that exist.
func Pending(taken *v1alpha1.Inputs, wanted v1alpha1.Inputs, all []v1alpha1.AdmissionProfile, halts Halts) Change {
	var change Change
	if taken == nil || taken.Own != wanted.Own {
		return change
	}
	for _, merged := range slices.Concat(wanted.Profiles, taken.Profiles) {
		group := profileGroup(merged.Name)
		if hasGroup(change.Limits, group) {
			continue
		}
		limit, wave := Limit{Group: group, Max: int(merged.MaxConcurrent)}, v1alpha1.Wave{Profile: merged.Name, Change: deletion + string(merged.UID)}
		changed := !HasProfile(wanted, merged) || !HasProfile(*taken, merged)
		if i := slices.IndexFunc(all, func(p v1alpha1.AdmissionProfile) bool { return p.Name == merged.Name }); i >= 0 {
			limit.Max, wave = int(profile.MaxConcurrent(&all[i])), Of(&all[i])
			if why := blockedBy(&all[i]); changed && why != "" {
				change.Blocked = why
			}
		}
		change.Limits = append(change.Limits, limit)
		if changed {
			change.Waves = append(change.Waves, wave)
		}
	}
	if len(change.Waves) == 0 {
		return Change{}
	}
	if i := slices.IndexFunc(change.Waves, func(w v1alpha1.Wave) bool { return halts[w] != "" }); i >= 0 {
		change.Blocked = halted(change.Waves[i], halts[change.Waves[i]])
	}
	return change
}

// ProfileDigest identifies what a profile gives its tenants.
func ProfileDigest(p *v1alpha1.AdmissionProfile) string {
	return revision.Digest(v1alpha1.AdmissionProfileSpec{Priority: p.Spec.Priority, Defaults: p.Spec.Defaults, Enforced: p.Spec.Enforced})
}

// Of is a profile's present wave. It goes by the spec, and the generation in which that was first seen, so that
// going back to an earlier spec is a new wave. Pausing is what people do first when a wave fails, so it must not count
// as the edit that lets the wave go on.
func Of(p *v1alpha1.AdmissionProfile) v1alpha1.Wave {
	spec := p.Spec
	spec.Rollout = &v1alpha1.WavePolicy{MaxConcurrent: new(profile.MaxConcurrent(p))}
	prefix := revision.Digest([]string{string(p.UID), revision.Digest(spec)}) + "-"
	if strings.HasPrefix(p.Status.Change, prefix) {
		return v1alpha1.Wave{Profile: p.Name, Change: p.Status.Change}
	}
	return v1alpha1.Wave{Profile: p.Name, Change: prefix + strconv.FormatInt(p.Generation, 10)}
}

// profileGroup names the rollouts that count against a profile's limit.
func profileGroup(name string) string { return "AdmissionProfile " + name }

// halted says that a wave waits because of a tenant's failure.
func halted(wave v1alpha1.Wave, tenant string) string {
	if strings.HasPrefix(wave.Change, deletion) {
		return fmt.Sprintf("held back, since the deletion of AdmissionProfile %s failed at %s; create the profile again, "+
			"and delete it once that is mended", wave.Profile, tenant)
	}
	return fmt.Sprintf("held back, since the change of AdmissionProfile %s failed at %s; edit the profile to go on", wave.Profile, tenant)
}

// failedWaves lists the waves that a tenant's rollouts have halted.
func failedWaves(history []v1alpha1.Rollout) []v1alpha1.Wave {
	var waves []v1alpha1.Wave
	for _, r := range history {
		if rollout.Failed(r) && !r.CarriesOwnEdit {
			waves = append(waves, r.Waves...)
		}
	}
	return waves
}

// clears reports whether a tenant's rollout of a wave turned out not to be at fault.
func clears(history []v1alpha1.Rollout, wave v1alpha1.Wave) bool {
	return slices.ContainsFunc(history, func(r v1alpha1.Rollout) bool {
		return r.Result == v1alpha1.ResultNotAtFault && slices.Contains(r.Waves, wave)
	})
}

// HaltedBy names the tenant that the profile's status blames for halting its present wave, if any.
func HaltedBy(p *v1alpha1.AdmissionProfile) string {
	if p.Status.HaltedBy == "" || p.Status.Change != Of(p).Change {
		return ""
	}
	return p.Status.HaltedBy
}

func blockedBy(p *v1alpha1.AdmissionProfile) string {
	switch tenant := HaltedBy(p); {
	case tenant != "":
		return halted(Of(p), tenant)
	case profile.Paused(p):
		return fmt.Sprintf("held back, since AdmissionProfile %s is paused", p.Name)
	}
	return ""
}

// HasProfile reports whether inputs hold that version of a profile.
func HasProfile(inputs v1alpha1.Inputs, p v1alpha1.MergedProfile) bool {
	return slices.ContainsFunc(inputs.Profiles, func(other v1alpha1.MergedProfile) bool { return other.Name == p.Name && other.Digest == p.Digest })
}

// LostProfile reports whether a profile that the tenant last took no longer exists.
func LostProfile(taken *v1alpha1.Inputs, all []v1alpha1.AdmissionProfile) bool {
	return taken != nil && slices.ContainsFunc(taken.Profiles, func(merged v1alpha1.MergedProfile) bool {
		return !slices.ContainsFunc(all, func(p v1alpha1.AdmissionProfile) bool { return p.Name == merged.Name })
	})
}

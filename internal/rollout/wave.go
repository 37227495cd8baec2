package rollout

import (
	"fmt"
	"slices"
	"strings"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/profile"
)

// deletion, and then its UID, is the change of a profile that is gone.
const deletion = "deletion of "

// Pace says how a change that comes from profiles may reach a tenant. The zero value is a change of the tenant's own.
type Pace struct {
	// Waves are the changes that the tenant has yet to take. A failed rollout halts each of them.
	Waves []v1alpha1.Wave
	// Limits has one for each profile that the tenant has or is about to lose, so that the smallest applies.
	Limits []Limit
	// Held says why the tenant may not take them now, going by the profiles alone.
	Held string
	// Deletion is set when one of the profiles is gone.
	Deletion bool
}

// PaceOf compares what a tenant last took with what it should have now. All are the profiles that exist.
func PaceOf(taken *v1alpha1.Inputs, wanted v1alpha1.Inputs, all []v1alpha1.AdmissionProfile) Pace {
	var pace Pace
	if taken == nil || taken.Own != wanted.Own {
		return pace
	}
	for _, merged := range slices.Concat(wanted.Profiles, taken.Profiles) {
		group := ProfileGroup(merged.Name)
		if hasGroup(pace.Limits, group) {
			continue
		}
		limit, wave := Limit{Group: group, Max: int(merged.MaxConcurrent)}, v1alpha1.Wave{Profile: merged.Name, Change: deletion + string(merged.UID)}
		changed := !hasProfile(wanted, merged) || !hasProfile(*taken, merged)
		if i := slices.IndexFunc(all, func(p v1alpha1.AdmissionProfile) bool { return p.Name == merged.Name }); i < 0 {
			pace.Deletion = true
		} else {
			limit.Max, wave = int(profile.MaxConcurrent(&all[i])), WaveOf(&all[i])
			if held := heldBy(&all[i]); changed && held != "" {
				pace.Held = held
			}
		}
		pace.Limits = append(pace.Limits, limit)
		if changed {
			pace.Waves = append(pace.Waves, wave)
		}
	}
	if len(pace.Waves) == 0 {
		return Pace{}
	}
	return pace
}

// WaveOf is a profile's present change.
func WaveOf(p *v1alpha1.AdmissionProfile) v1alpha1.Wave {
	return v1alpha1.Wave{Profile: p.Name, Change: plan.ProfileChange(p)}
}

// ProfileGroup names the rollouts that count against a profile's limit.
func ProfileGroup(name string) string { return "AdmissionProfile " + name }

// Halted says that a wave waits because of a tenant's failure.
func Halted(wave v1alpha1.Wave, tenant string) string {
	if strings.HasPrefix(wave.Change, deletion) {
		return fmt.Sprintf("held back, since the deletion of AdmissionProfile %s failed at %s; create the profile again, "+
			"and delete it once that is mended", wave.Profile, tenant)
	}
	return fmt.Sprintf("held back, since the change of AdmissionProfile %s failed at %s; edit the profile to go on", wave.Profile, tenant)
}

// FailedWaves lists the waves that a tenant's rollouts have halted.
func FailedWaves(history []v1alpha1.Rollout) []v1alpha1.Wave {
	var waves []v1alpha1.Wave
	for _, r := range history {
		if Failed(r) && !r.CarriesOwnEdit {
			waves = append(waves, r.Waves...)
		}
	}
	return waves
}

// ownEditUnproven reports whether the tenant's last edit of its own has failed, or has yet to be in force.
func (m Memory) ownEditUnproven() bool {
	last := m.Last()
	return len(m.History) > 0 && last.Result != v1alpha1.ResultInForce && (len(last.Waves) == 0 || last.CarriesOwnEdit)
}

// HaltedBy names the tenant that the profile's status blames for halting its present wave, if any.
func HaltedBy(p *v1alpha1.AdmissionProfile) string {
	if p.Status.HaltedBy == "" || p.Status.Change != WaveOf(p).Change {
		return ""
	}
	return p.Status.HaltedBy
}

func heldBy(p *v1alpha1.AdmissionProfile) string {
	switch tenant := HaltedBy(p); {
	case tenant != "":
		return Halted(WaveOf(p), tenant)
	case profile.Paused(p):
		return fmt.Sprintf("held back, since AdmissionProfile %s is paused", p.Name)
	}
	return ""
}

func hasProfile(inputs v1alpha1.Inputs, p v1alpha1.MergedProfile) bool {
	return slices.ContainsFunc(inputs.Profiles, func(other v1alpha1.MergedProfile) bool { return other.Name == p.Name && other.Digest == p.Digest })
}

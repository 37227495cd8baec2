package migrate

import (
	"slices"
	"strings"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// Fleet returns one whose resources tell a wave what they will once they have been migrated, and changes nothing that it is
// given. Its catalog must be in today's format.
func Fleet(f wave.Fleet) wave.Fleet {
	var resources []v1alpha1.ClusterAdmission
	for i := range f.Resources {
		if !Due(&f.Resources[i]) {
			continue
		}
		if resources == nil {
			resources = slices.Clone(f.Resources)
		}
		ca := f.Resources[i].DeepCopy()
		Status(ca)
		ca.Status.Pending = reports(f.Catalog, ca.Status.Pending)
		resources[i] = *ca
	}
	if resources != nil {
		f.Resources = resources
	}
	return f
}

// reports are a tenant's pending changes by today's names. Each is taken to need a restart, so that it passes every gate.
func reports(c revision.Catalog, pending []v1alpha1.PendingWave) []v1alpha1.PendingWave {
	pending = slices.Clone(pending)
	for i := range pending {
		pending[i].Change, pending[i].Effect = changeOf(c, pending[i].Wave).Version, v1alpha1.EffectRestart
	}
	return pending
}

// changeOf is today's name for what a wave brought. A profile revision's name ended in the digest of its settings.
func changeOf(c revision.Catalog, w v1alpha1.Wave) v1alpha1.Change {
	if p := c.Profile(w.Profile); p != nil && (w.Revision == v1alpha1.NoRevision || c.ProfileRevision(w.Revision) != nil) {
		return v1alpha1.Change{Profile: w.Profile, Version: wave.ProfileIn(c, p).Change(w.Revision)}
	}
	return v1alpha1.Change{Profile: w.Profile, Version: strings.TrimPrefix(w.Revision, w.Profile+"-")}
}

// Withdraws reports whether the tenants may now give up a profile that was deleted under format 2. No wave is left to pace
// them or to halt, so that is only once the loss has failed nowhere, and would restart at most one API server, which is in no
// other rollout. Until then the profile is merely missing.
func Withdraws(f wave.Fleet, profile string) bool {
	if !slices.ContainsFunc(f.RevisionsOf(profile), func(r *v1alpha1.AdmissionProfileRevision) bool { return r.Annotations[deletedAnnotation] != "" }) {
		return false
	}
	restarts := 0
	for i := range f.Resources {
		ca := &f.Resources[i]
		t := wave.Summarize(ca, nil)
		has := slices.Contains(t.Profiles(), profile)
		moves := has && t.Out == "" && !t.Asleep && !t.Standalone
		switch {
		case !t.Seen, has && lossFailed(ca.Status.History, profile), moves && underway(&ca.Status):
			return false
		case moves:
			restarts++
		}
	}
	return restarts <= 1
}

func lossFailed(history []v1alpha1.Rollout, profile string) bool {
	for _, r := range history {
		if i := slices.IndexFunc(r.Waves, func(w v1alpha1.Wave) bool { return w.Profile == profile }); i >= 0 {
			return r.Waves[i].Revision == v1alpha1.NoRevision && rollout.Failed(r)
		}
	}
	return false
}

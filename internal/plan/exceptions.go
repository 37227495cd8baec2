package plan

import (
	"slices"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
)

// Granted lists the exceptions that the profiles grant the tenant now. A profile that is merely missing takes none away.
func (t Tenant) Granted() []v1alpha1.GrantedException {
	granted := slices.DeleteFunc(slices.Clone(t.Resource.Status.Exceptions), func(e v1alpha1.GrantedException) bool {
		return t.Profile(e.Profile) != nil || !t.Now.Before(e.Until.Time)
	})
	for i := range t.Profiles {
		granted = append(granted, profile.Granted(&t.Profiles[i], t.Resource.Namespace, t.Now)...)
	}
	return granted
}

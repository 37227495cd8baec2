package decide

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
)

// excepted is what the tenant has, with the present exceptions. It reports whether one starts or ends by that, which goes ahead
// of whatever else waits.
func (t *tenant) excepted() (candidate, bool) {
	mounted := t.mounted()
	if t.state.Mounted == "" || t.state.MountedHasFailed() || len(mounted.Exceptions)+len(t.Granted()) == 0 {
		return candidate{}, false
	}
	c := t.try(mounted.Sources)
	return c, c.ok() && !equality.Semantic.DeepEqual(c.Exceptions, mounted.Exceptions)
}

// ended lists the exceptions of a revision that are no longer granted, not even with another end or reason.
func (t *tenant) ended(r revision.Revision) []v1alpha1.GrantedException {
	if len(r.Exceptions) == 0 {
		return nil
	}
	granted := t.Granted()
	return slices.DeleteFunc(slices.Clone(r.Exceptions), func(had v1alpha1.GrantedException) bool {
		return slices.ContainsFunc(granted, func(e v1alpha1.GrantedException) bool {
			return e.Profile == had.Profile && e.Rule == had.Rule && slices.Equal(e.Namespaces, had.Namespaces)
		})
	})
}

package rollout

import (
	"slices"

	"clusteradmission.dev/operator/api/v1alpha1"
)

var byStrictness = []v1alpha1.WorkloadCheck{v1alpha1.WorkloadCheckNone, v1alpha1.WorkloadCheckWarn, v1alpha1.WorkloadCheckDefault, v1alpha1.WorkloadCheckEnforce}

// Strictest returns the strictest of some workload checks, or the default if there are none.
func Strictest(levels ...v1alpha1.WorkloadCheck) v1alpha1.WorkloadCheck {
	if len(levels) == 0 {
		return v1alpha1.WorkloadCheckDefault
	}
	return slices.MaxFunc(levels, func(a, b v1alpha1.WorkloadCheck) int {
		return slices.Index(byStrictness, a) - slices.Index(byStrictness, b)
	})
}

// Enforces reports whether what a workload check finds stops a change.
func Enforces(level v1alpha1.WorkloadCheck) bool {
	return level == v1alpha1.WorkloadCheckDefault || level == v1alpha1.WorkloadCheckEnforce
}

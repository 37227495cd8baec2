package rollout

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/internal/controlplane"
)

// AlreadyFailing reports whether the API server fails with the configuration that it last ran well with.
func (s Subject) AlreadyFailing() bool {
	if s.Replicas == nil {
		return false
	}
	old, _ := s.controls(s.Replicas.Template)
	return !slices.ContainsFunc(old, pod.healthy) && slices.ContainsFunc(old, pod.broken)
}

// controls returns the pods that still run the last good configuration. If some of them also have the image and the other
// flags of spec, it returns only those, and exact is set: the others say nothing of an owner's change that went wrong.
func (s Subject) controls(spec *corev1.PodSpec) (pods []pod, exact bool) {
	pods = slices.DeleteFunc(s.unfinishedPods(), func(p pod) bool {
		return p.DeletionTimestamp != nil || controlplane.Source(&p.Spec) != s.LastGood
	})
	alike := slices.DeleteFunc(slices.Clone(pods), func(p pod) bool {
		return !controlplane.SameServer(&p.Spec, spec, s.Mount.Container)
	})
	if len(alike) > 0 {
		return alike, true
	}
	return pods, false
}

// blame decides whether a failing pod is the revision's doing. While the controls fail too, the cause lies elsewhere.
// With no exact one left, what was seen at the start must do, unless the server itself names its admission settings.
func (s Subject) blame(failing pod, symptom string) Observation {
	if s.Attempt == nil {
		return Observation{State: Blocked, Message: symptom}
	}
	old, exact := s.controls(&failing.Spec)
	line := s.FatalLines[failing.Name]
	if len(old) > 0 && !slices.ContainsFunc(old, pod.healthy) || !exact && s.Attempt.AlreadyFailing && !namesAdmission.MatchString(line) {
		return Observation{State: Blocked, Message: symptom + ", but it was already failing without this revision; waiting for it to recover"}
	}
	if line != "" {
		symptom += ": " + line
	}
	return Observation{State: Failing, Message: symptom}
}

package plan

import (
	"slices"
	"strings"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// harmful are the reasons of the warnings that say a tenant will break, whatever runs in it.
var harmful = []string{"RefusesEveryPod", "ServerTolerationsNotAllowed", "FailsAtRuntime", "WebhookOnLeases"}

// Harms are the warnings for which a change is held back until it is accepted. Pod Security in kube-system is among them only
// where the tenant has not been asked what runs there.
func (p *Plan) Harms(asked bool) []v1alpha1.Warning {
	return slices.DeleteFunc(slices.Clone(p.Warnings), func(w v1alpha1.Warning) bool {
		refusesSystem := w.Reason == "KubeSystemNotExempt" && strings.Contains(w.Field, ".podSecurity.")
		return !slices.Contains(harmful, w.Reason) && (asked || !refusesSystem)
	})
}

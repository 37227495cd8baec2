package plan

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/revision"
)

// Refusal says why nothing can be shipped. Its reason is one of the Ready condition's.
type Refusal struct {
	Reason string
	Errors field.ErrorList
	// of is the plan as far as it came, if the settings were merged. Waits stands in for the errors when they could not be.
	of    *Plan
	waits string
}

func refuse(reason string, path *field.Path, format string, args ...any) *Refusal {
	return &Refusal{Reason: reason, Errors: field.ErrorList{field.Forbidden(path, fmt.Sprintf(format, args...))}}
}

// Message lists every problem.
func (r *Refusal) Message() string {
	problems := make([]string, len(r.Errors))
	for i, err := range r.Errors {
		problems[i] = err.Error()
	}
	return cmp.Or(r.waits, strings.Join(problems, "\n"))
}

// Problems has one line for each.
func (r *Refusal) Problems() []string { return strings.Split(r.Message(), "\n") }

// Waits reports whether all that is wrong is a Secret or a revision that is not there yet.
func (r *Refusal) Waits() bool {
	return r.Reason == v1alpha1.ReasonSecretNotFound || r.Reason == v1alpha1.ReasonWaiting
}

// Unsupported reports whether the API server could not run a profile revision, whatever the tenant's own settings.
func (r *Refusal) Unsupported(of *v1alpha1.AdmissionProfileRevision) bool {
	if of == nil || r.of == nil || r.Waits() {
		return false
	}
	var vendors v1alpha1.ClusterAdmissionSpec
	for _, plugin := range r.of.Revision.Settings.CustomPlugins {
		vendors.CustomPlugins = append(vendors.CustomPlugins, v1alpha1.CustomPlugin{Name: plugin.Name})
	}
	return len(profile.Unsupported(revision.AsProfile(of), &vendors, r.of.Server)) > 0
}

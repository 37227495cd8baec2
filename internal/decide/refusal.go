package decide

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
)

// Refusal says why nothing can be shipped. Its reason is one of the Ready condition's.
type Refusal struct {
	Reason string
	Errors field.ErrorList
	// Profiles names those that were merged into the refused settings.
	Profiles []string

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

// LacksSecret reports whether all that is wrong is a Secret that is not there yet.
func (r *Refusal) LacksSecret() bool { return r.Reason == v1alpha1.ReasonSecretNotFound }

// ofMerged notes what the refused settings were merged from, and names each field where it was written.
func (r *Refusal) ofMerged(s Snapshot, p *Plan) *Refusal {
	r.Errors = p.origins(s).Errors(r.Errors)
	r.Profiles, r.of = p.Profiles, p
	return r
}

func (p *Plan) origins(s Snapshot) profile.Origins {
	return profile.OriginsOf(s.profiles().profiles, &s.Resource.Spec.Settings, p.Settings)
}

package preview

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
)

func TestTheStatesOfAProfilesExceptions(t *testing.T) {
	var p v1alpha1.AdmissionProfile
	var resources []v1alpha1.ClusterAdmission
	err := errors.Join(yaml.UnmarshalStrict([]byte(`{metadata: {name: p}, spec: {enforced: {policies: [{name: r}]}, exceptions: [
		{rule: r, tenant: acme, namespaces: [b, a], until: "2027-02-01T01:00:00.5+01:00", reason: why},
		{rule: r, tenant: other, namespaces: [a, b], until: "2027-02-01T00:00:00Z", reason: why},
		{rule: r, tenant: acne, until: "2027-02-01T00:00:00Z", reason: why},
		{rule: typo, tenant: acme, until: "2027-02-01T00:00:00Z", reason: why},
		{rule: r, tenant: acme, until: "2026-02-01T00:00:00Z", reason: why}]}}`), &p), yaml.UnmarshalStrict([]byte(`[
		{metadata: {namespace: acme}, status: {exceptions: [{profile: p, rule: r, namespaces: [a, b], until: "2027-02-01T00:00:00Z", reason: why}]}},
		{metadata: {namespace: other}}]`), &resources))
	if err != nil {
		t.Fatal(err)
	}
	check := func(want string, resources []v1alpha1.ClusterAdmission, listed bool) {
		var states []ExceptionState
		for _, e := range Exceptions(&p, resources, listed, time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)) {
			states = append(states, e.State)
		}
		if got := fmt.Sprint(states); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	check("[Mounted NotMounted NoSuchTenant Invalid Ended]", resources, true)
	check("[Unknown Unknown Unknown Invalid Ended]", nil, false)
}

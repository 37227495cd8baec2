package wave

import (
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/revision"
)

func TestNotInForceNamesTheTenants(t *testing.T) {
	gold := map[string]string{"tier": "gold"}
	p := &v1alpha1.AdmissionProfile{ObjectMeta: metav1.ObjectMeta{Name: "fleet"}, Spec: v1alpha1.AdmissionProfileSpec{NamespaceSelector: &metav1.LabelSelector{MatchLabels: gold}}}
	taken := &v1alpha1.Inputs{Profiles: []v1alpha1.MergedProfile{{Name: p.Name, Revision: revision.Catalog{}.OfSpec(p).Name}}}
	inForce := &v1alpha1.Inputs{Profiles: taken.Profiles, InForce: true}
	states := map[string]v1alpha1.ClusterAdmissionStatus{
		"ready":  {Inputs: inForce},
		"asleep": {Inputs: taken, Asleep: true},
	}
	const why, create = " (`kubectl admission status -A` says why)", " (create one in each)"
	for _, test := range []struct {
		tenants, empty []string
		count          int32
		want           string
	}{
		{[]string{"ready", "asleep"}, nil, 0, "in force for every selected tenant"},
		{[]string{"ready", "a"}, nil, 1, "not in force for a/acme" + why},
		{nil, []string{"y", "x"}, 2, "not in force in selected namespaces that have no ClusterAdmission: x, y" + create},
		{
			[]string{"g", "c", "a", "asleep", "f", "e", "b", "d"}, []string{"x"}, 8,
			"not in force for a/acme, b/acme, c/acme, d/acme, e/acme and 2 more" + why + "; not in force in selected namespaces that have no ClusterAdmission: x" + create,
		},
	} {
		f := Fleet{Namespaces: map[string]map[string]string{"other": {}}}
		for _, name := range slices.Concat(test.tenants, test.empty) {
			f.Namespaces[name] = gold
		}
		for _, name := range test.tenants {
			f.Resources = append(f.Resources, v1alpha1.ClusterAdmission{ObjectMeta: metav1.ObjectMeta{Namespace: name, Name: "acme"}, Status: states[name]})
		}
		status := Next(p, f, time.Time{}).Status
		if have := condition.Ready(status.Conditions).Message; have != test.want || status.NotInForce != test.count {
			t.Errorf("%+v: have %d, and %q", test, status.NotInForce, have)
		}
	}
}

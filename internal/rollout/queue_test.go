package rollout

import (
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"pgregory.net/rapid"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// Whatever the order of reconciles, no limit is exceeded, and nobody is left waiting beside a free slot.
func TestTheQueueKeepsEveryLimitAndWastesNoSlot(t *testing.T) {
	fleet, small := Limit{"fleet", 3}, Limit{"profile", 1}
	rapid.Check(t, func(t *rapid.T) {
		q := newQueue()
		running, waiting := map[string][]Limit{}, map[string][]Limit{}
		var reconcile func(name string, wants []Limit)
		reconcile = func(name string, wants []Limit) {
			tenant, admitted := types.NamespacedName{Namespace: name, Name: name}, true
			delete(waiting, name)
			if wants == nil {
				delete(running, name)
			} else if admitted, _ = q.admit(tenant, wants); admitted {
				running[name] = wants
			} else {
				waiting[name] = wants
			}
			for _, woken := range q.settle(tenant, running[name], !admitted) {
				reconcile(woken.Name, waiting[woken.Name])
			}
		}
		for range 50 {
			reconcile(rapid.StringMatching("[a-f]").Draw(t, "tenant"), rapid.SampledFrom([][]Limit{nil, {fleet}, {fleet, small}}).Draw(t, "wants"))

			holders := map[Limit]sets.Set[string]{fleet: {}, small: {}}
			for name, limits := range running {
				for _, limit := range limits {
					if holders[limit].Insert(name); len(holders[limit]) > limit.Max {
						t.Fatalf("%v is exceeded: %v", limit, running)
					}
				}
			}
			for name, limits := range waiting {
				blocked := false
				for _, limit := range limits {
					blocked = blocked || len(holders[limit]) == limit.Max && !holders[limit].Has(name)
				}
				if !blocked {
					t.Fatalf("%s waits beside a free slot: %v", name, running)
				}
			}
		}
	})
}

func TestAnOwnEditGoesBeforeAWave(t *testing.T) {
	q, fleet := newQueue(), Limit{"fleet", 1}
	first, wave, own := types.NamespacedName{Namespace: "first"}, types.NamespacedName{Namespace: "wave"}, types.NamespacedName{Namespace: "own"}
	q.admit(first, []Limit{fleet})
	q.admit(wave, []Limit{fleet, {"profile", 5}})
	q.admit(own, []Limit{fleet})
	if next := q.settle(first, nil, false); len(next) != 1 || next[0] != own {
		t.Errorf("the slot went to %v", next)
	}
}

func TestANamespaceLeavesSlotsForTheOthers(t *testing.T) {
	l := NewLimiter(20)
	for i, want := range []int{10, 5, 3, 1, 1, 0} {
		have := 0
		for resource := range 21 {
			if admitted, _ := l.Admit(types.NamespacedName{Namespace: fmt.Sprint(i), Name: fmt.Sprint(resource)}, nil); admitted {
				have++
			}
		}
		if have != want {
			t.Errorf("namespace %d has %d slots, want %d", i, have, want)
		}
	}
}

func TestAHaltLastsOnlyAsLongAsARolloutThatHasFailed(t *testing.T) {
	l, wave := NewLimiter(0), v1alpha1.Wave{Profile: "fleet", Change: "1"}
	for _, step := range []struct {
		tenant   string
		result   v1alpha1.RolloutResult // Empty for a resource that is gone.
		haltedBy string
		lifted   bool
	}{
		{"a", v1alpha1.ResultRolledBack, "a/acme", false},
		{"b", v1alpha1.ResultFailed, "a/acme", false},
		{"a", v1alpha1.ResultNotAtFault, "b/acme", true},
		{"b", "", "", true},
	} {
		var status v1alpha1.ClusterAdmissionStatus
		if step.result != "" {
			status.History = []v1alpha1.Rollout{{Result: step.result, Waves: []v1alpha1.Wave{wave}}}
		}
		if _, lifted := l.Settle(types.NamespacedName{Namespace: step.tenant, Name: "acme"}, &status, false, time.Time{}); lifted != step.lifted || l.Failures().haltedBy(&v1alpha1.AdmissionProfile{}, wave) != step.haltedBy {
			t.Errorf("%+v: lifted is %t, and the halts are %v", step, lifted, l.Failures())
		}
	}
	if left := len(l.Failures().tenants) + len(l.failed); left > 0 {
		t.Errorf("%d entries are left", left)
	}
}

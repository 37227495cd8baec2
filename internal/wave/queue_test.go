package wave

import (
	"testing"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"pgregory.net/rapid"
)

// Whatever the order of reconciles, no limit is exceeded, and nobody is left waiting beside a free slot.
func TestTheQueueKeepsEveryLimitAndWastesNoSlot(t *testing.T) {
	fleet, small := Limit{"fleet", 3}, Limit{"profile", 1}
	rapid.Check(t, func(t *rapid.T) {
		q := newQueue()
		running, waiting := map[string][]Limit{}, map[string][]Limit{}
		var reconcile func(name string, wants []Limit)
		reconcile = func(name string, wants []Limit) {
			tenant, admitted := types.NamespacedName{Name: name}, true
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
	first, wave, own := types.NamespacedName{Name: "first"}, types.NamespacedName{Name: "wave"}, types.NamespacedName{Name: "own"}
	q.admit(first, []Limit{fleet})
	q.admit(wave, []Limit{fleet, {"profile", 5}})
	q.admit(own, []Limit{fleet})
	if next := q.settle(first, nil, false); len(next) != 1 || next[0] != own {
		t.Errorf("the slot went to %v", next)
	}
}

package rollout

import (
	"testing"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"pgregory.net/rapid"
)

// Whatever the order of passes, no limit is exceeded, and nobody is left waiting beside a free slot.
func TestTheQueueKeepsEveryLimitAndWastesNoSlot(t *testing.T) {
	fleet, small := Limit{"fleet", 3}, Limit{"profile", 1}
	rapid.Check(t, func(t *rapid.T) {
		q := NewQueue()
		running, waiting := map[string][]Limit{}, map[string][]Limit{}
		var pass func(name string, wants []Limit)
		pass = func(name string, wants []Limit) {
			tenant, admitted := types.NamespacedName{Name: name}, true
			delete(waiting, name)
			if wants == nil {
				delete(running, name)
			} else if admitted, _ = q.Admit(tenant, wants); admitted {
				running[name] = wants
			} else {
				waiting[name] = wants
			}
			for _, woken := range q.Settle(tenant, running[name], !admitted) {
				pass(woken.Name, waiting[woken.Name])
			}
		}
		for range 50 {
			pass(rapid.StringMatching("[a-f]").Draw(t, "tenant"), rapid.SampledFrom([][]Limit{nil, {fleet}, {fleet, small}}).Draw(t, "wants"))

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
	q, fleet := NewQueue(), Limit{"fleet", 1}
	first, wave, own := types.NamespacedName{Name: "first"}, types.NamespacedName{Name: "wave"}, types.NamespacedName{Name: "own"}
	q.Admit(first, []Limit{fleet})
	q.Admit(wave, []Limit{fleet, {"profile", 5}})
	q.Admit(own, []Limit{fleet})
	if next := q.Settle(first, nil, false); len(next) != 1 || next[0] != own {
		t.Errorf("the slot went to %v", next)
	}
}

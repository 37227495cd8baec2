package kube

import (
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func TestAResyncGivesEachResourceOneTurn(t *testing.T) {
	q, start := &spaced{}, time.Now()
	for _, step := range []struct {
		name     string
		at, wait time.Duration
	}{
		{"a", 0, resyncGap},
		{"b", 0, 2 * resyncGap},
		{"c", 0, 3 * resyncGap},
		{"a", 0, resyncGap},
		{"c", 2 * resyncGap, resyncGap},
		{"a", 2 * resyncGap, 2 * resyncGap}, // It has had its turn.
		{"c", time.Hour, resyncGap},
	} {
		if wait := q.wait(reconcile.Request{NamespacedName: types.NamespacedName{Name: step.name}}, start.Add(step.at)); wait != step.wait {
			t.Errorf("%s waits %s at %s, not %s", step.name, wait, step.at, step.wait)
		}
	}
}

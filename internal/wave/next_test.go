package wave

import (
	"fmt"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
)

// A tenant holds a failure against the change, so only other settings or a retry make it try again.
func TestEachWaveOfARevisionIsCounted(t *testing.T) {
	p := &v1alpha1.AdmissionProfile{ObjectMeta: metav1.ObjectMeta{Name: "fleet"}, Spec: v1alpha1.AdmissionProfileSpec{NamespaceSelector: &metav1.LabelSelector{}}}
	changes := map[string]string{}
	for i, step := range []struct {
		priority int32
		retry    string
		attempt  int32
	}{{1, "", 1}, {1, "", 1}, {2, "", 1}, {1, "", 2}, {1, "again", 3}, {1, "again", 3}, {2, "again", 2}} {
		p.Spec.Priority, p.Annotations = step.priority, map[string]string{v1alpha1.RetryAnnotation: step.retry}
		p.Status = Next(p, Fleet{}, time.Time{}).Status
		if last := p.Status.History[0]; last.Attempt != step.attempt || last.Revision != (revision.Catalog{}).OfSpec(p).Name {
			t.Errorf("step %d: want attempt %d, have %+v", i, step.attempt, last)
		}
		asked := fmt.Sprint(step.priority, step.retry)
		for other, change := range changes {
			if (change == p.Status.Change) != (other == asked) {
				t.Errorf("step %d: %q is the change %s, and %q was %s", i, asked, p.Status.Change, other, change)
			}
		}
		changes[asked] = p.Status.Change
	}
}

func TestAnInvalidStageDoesNotBarTheWayBack(t *testing.T) {
	p := &v1alpha1.AdmissionProfile{ObjectMeta: metav1.ObjectMeta{Name: "fleet"}, Spec: v1alpha1.AdmissionProfileSpec{NamespaceSelector: &metav1.LabelSelector{}}}
	good := Next(p, Fleet{}, time.Time{})
	p.Status, p.Spec.Priority, p.Generation = good.Status, 1, 1
	p.Status.StableRevision = good.Create.Name
	p.Status = Next(p, Fleet{}, time.Time{}).Status

	p.Spec.Rollout = &v1alpha1.WavePolicy{Stages: []v1alpha1.Stage{{Name: "a", Window: &v1alpha1.Window{Schedule: "soon"}}}}
	p.Annotations = map[string]string{v1alpha1.PinAnnotation: good.Create.Name}
	status := Next(p, Fleet{Catalog: revision.Catalog{ProfileRevisions: []v1alpha1.AdmissionProfileRevision{*good.Create}}}, time.Time{}).Status
	if !status.SpecRefused || status.Revision != good.Create.Name || len(status.Wave.Abandoned) != 1 {
		t.Errorf("have %+v", status)
	}
}

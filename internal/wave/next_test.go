package wave

import (
	"fmt"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

func TestEachWaveOfARevisionHasANameOfItsOwn(t *testing.T) {
	p := &v1alpha1.AdmissionProfile{ObjectMeta: metav1.ObjectMeta{Name: "fleet"}, Spec: v1alpha1.AdmissionProfileSpec{NamespaceSelector: &metav1.LabelSelector{}}}
	for i, step := range []struct {
		priority int32
		retry    string
		attempt  int
	}{{1, "", 1}, {1, "", 1}, {2, "", 1}, {1, "", 2}, {1, "again", 3}, {1, "again", 3}, {2, "again", 2}} {
		p.Spec.Priority, p.Annotations = step.priority, map[string]string{v1alpha1.RetryAnnotation: step.retry}
		p.Status = Next(p, Fleet{}, time.Time{}).Status
		if want := fmt.Sprintf("%s.%d", RevisionOf(p).Name, step.attempt); p.Status.Change != want {
			t.Errorf("step %d: want %s, have %s", i, want, p.Status.Change)
		}
	}
}

package tenant

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

func TestConclude(t *testing.T) {
	down := result{problems: problems{{v1alpha1.ReasonUnreachable, "down"}}, retry: true}
	slow := result{unfinished: true}
	condition := func(status metav1.ConditionStatus, reason, message string) *metav1.Condition {
		return &metav1.Condition{Type: v1alpha1.ConditionTenantSynced, ObservedGeneration: 1, Status: status, Reason: reason, Message: message}
	}
	ok := condition(metav1.ConditionTrue, v1alpha1.ReasonSynced, "The tenant has what spec.tenant asks for")
	unreachable := condition(metav1.ConditionFalse, v1alpha1.ReasonUnreachable, "down")
	deadline := new(metav1.NewTime(now.Add(takeBackTimeout)))
	waits := conclusion{synced: unreachable, takeBackDeadline: deadline, retry: true}
	givesUp := conclusion{abandoned: "down", removeFinalizer: true}

	for name, test := range map[string]struct {
		seen    observed
		done    action
		answers result
		want    conclusion
	}{
		"synced":                      {synced(), apply, result{}, conclusion{synced: ok}},
		"many writes":                 {synced(), apply, result{written: []string{"a", "b", "c", "d", "e", "f", "g"}}, conclusion{synced: ok, changed: "a, b, c, d, e, and 2 more"}},
		"unfinished":                  {synced(), apply, slow, conclusion{}},
		"down":                        {synced(), apply, down, conclusion{synced: unreachable, retry: true}},
		"removed":                     {synced(removed), takeBack, result{}, conclusion{clearStatus: true, removeFinalizer: true}},
		"deleted":                     {synced(deleted), takeBack, result{}, conclusion{removeFinalizer: true}},
		"deleted and down":            {synced(deleted), takeBack, down, waits},
		"deleted and slow":            {synced(deleted), takeBack, slow, conclusion{takeBackDeadline: deadline, retry: true}},
		"down before the deadline":    {synced(deleted, deadlineIn(time.Second)), takeBack, down, waits},
		"down after the deadline":     {synced(deleted, deadlineIn(-time.Second)), takeBack, down, givesUp},
		"slow after the deadline":     {synced(deleted, deadlineIn(-time.Second)), takeBack, slow, conclusion{abandoned: "it is too slow", removeFinalizer: true}},
		"down with no kubeconfig":     {synced(deleted, noKubeconfig), takeBack, down, givesUp},
		"down and never reached":      {synced(deleted, neverReached), takeBack, down, givesUp},
		"down and kept":               {synced(deleted, kept), takeBack, down, givesUp},
		"down, kept and still served": {synced(deleted, kept, served), takeBack, down, waits},
	} {
		if diff := cmp.Diff(test.want, conclude(test.seen, test.done, test.answers, now), cmp.AllowUnexported(conclusion{})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestADeadlineIsNeverMoved(t *testing.T) {
	for _, later := range []*metav1.Time{nil, new(metav1.NewTime(now.Add(time.Hour)))} {
		status := synced(deadlineIn(0)).ca.Status
		conclusion{takeBackDeadline: later}.setStatus(&status)
		if got := status.Tenant.TakeBackDeadline; got == nil || !got.Time.Equal(now) {
			t.Errorf("got %v, want %v", got, now)
		}
	}
}

package decide_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
)

func TestAnExceptionEndsOrTheStatusSaysWhyNot(t *testing.T) {
	const own = "webhookCredentials: {validating: {kubeconfigSecretRef: {name: hook}}}"
	grant := func(left time.Duration) event {
		return func(s *decide.Snapshot) {
			until := metav1.NewTime(now.Add(left))
			s.Profiles[0].Spec.Exceptions = []v1alpha1.Exception{{Rule: "podSecurity", Tenant: "acme", Namespaces: []string{"shop"}, Until: until, Reason: "moving"}}
		}
	}
	start := func(s *decide.Snapshot) {
		kubeconfig := []byte("{apiVersion: v1, kind: Config, users: [{name: a.example.com, user: {token: a}}]}")
		s.Resource.Namespace, s.Secrets = "acme", map[string]*corev1.Secret{"hook": {Data: map[string][]byte{"kubeconfig": kubeconfig}}}
	}
	noSecret := func(s *decide.Snapshot) { s.Secrets = nil }
	settled := all(wholly, timePasses, reconciled)
	granted := all(start, reachable, ownIs(t, own), settled,
		profileIs(t, "enforced: {podSecurity: {defaults: {enforce: baseline}, exemptions: {namespaces: [kube-system]}}}"), settled, grant(time.Hour), settled)
	ends := grant(-time.Hour)
	for name, test := range map[string]struct {
		history      event
		has, overdue bool
	}{
		"it lasts":                   {granted, true, false},
		"and ends":                   {all(granted, ends), false, false},
		"with no free slot":          {all(granted, ends, noSlot), false, false},
		"in a pinned tenant":         {all(granted, pinnedTo(0), reconciled, ends), false, false},
		"not while a Secret is gone": {all(granted, noSecret, ends), true, true},
		"nor if the restart fails":   {all(granted, ends, reconciled, newPodCrashes), true, true},
		"no pin brings it back":      {all(granted, ends, settled, noSecret, pinnedTo(1)), false, false},
	} {
		s := after(t, test.history, reconciled)
		if has := len(s.Resource.Status.Exceptions) > 0; has != test.has || warnsOf(s, "ExceptionOverdue") != test.overdue {
			t.Errorf("%s: it has %v, and warns of %v", name, s.Resource.Status.Exceptions, s.Resource.Status.Warnings)
		}
	}

	applying := all(granted, checks(v1alpha1.WorkloadCheckEnforce), ownIs(t, own+", enablePlugins: [AlwaysPullImages]"), findsNothing, reconciled)
	if run := after(t, applying, ends, reconciled).Resource.Status.DryRun; run != nil || after(t, applying).Resource.Status.DryRun == nil {
		t.Errorf("what the end refuses would be held against the edit that is on its way: %+v", run)
	}
}

package decide_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/decide"
)

// profileIs creates or edits the profile fleet.
func profileIs(t *testing.T, text string) event {
	return func(s *decide.Snapshot) {
		t.Helper()
		if len(s.Profiles) == 0 {
			s.Profiles = []v1alpha1.AdmissionProfile{{ObjectMeta: metav1.ObjectMeta{Name: "fleet"}}}
		}
		p := &s.Profiles[0]
		p.Spec, p.Generation = v1alpha1.AdmissionProfileSpec{}, p.Generation+1
		if err := yaml.UnmarshalStrict([]byte("{namespaceSelector: {}, "+text+"}"), &p.Spec); err != nil {
			t.Fatal(err)
		}
		counted(s)
	}
}

func ownIs(t *testing.T, text string) event {
	return spec(func(spec *v1alpha1.ClusterAdmissionSpec) {
		spec.Settings = inputOf(t, text, "v1.34.0").Resource.Spec.Settings
	})
}

func imageIs(tag string) event {
	return func(s *decide.Snapshot) {
		s.ControlPlane.Object().(*appsv1.Deployment).Spec.Template.Spec.Containers[0].Image = "kube-apiserver:" + tag
	}
}

func pinned(to int) event {
	return func(s *decide.Snapshot) {
		metav1.SetMetaDataAnnotation(&s.Resource.ObjectMeta, v1alpha1.PinAnnotation, s.Resource.Status.History[to].Revision)
	}
}

// asFormat1 takes away all that format 1 did not store.
func asFormat1(s *decide.Snapshot) {
	s.ProfileRevisions = nil
	for i := range s.Profiles {
		s.Profiles[i].Status = v1alpha1.AdmissionProfileStatus{}
	}
	for name, r := range s.Revisions {
		r.Memo = ""
		s.Revisions[name] = r
	}
	status := &s.Resource.Status
	for i := range status.Inputs.Profiles {
		status.Inputs.Profiles[i].Revision, status.Inputs.Profiles[i].Previous = "", ""
	}
	status.Format, status.Inputs.Spec, status.Pending = 0, "", nil
	decide.UpgradeStatus(s.Resource)
}

func TestSettingsThatFormat1LostAreRecoveredFromTheRevision(t *testing.T) {
	const own = "podSecurity: {defaults: {warn: restricted}}, enablePlugins: [AlwaysPullImages]"
	const edit = "podSecurity: {defaults: {warn: baseline}}"
	for _, test := range []struct{ was, is string }{
		{"enforced: {enablePlugins: [NodeRestriction]}", "enforced: {enablePlugins: [NamespaceExists]}"},
		{"enforced: {disablePlugins: [DefaultStorageClass]}", "priority: 0"},
		{"priority: 1", "defaults: {eventRateLimit: {limits: [{type: Server, qps: 1, burst: 1}]}}"},
		{"defaults: {eventRateLimit: {limits: [{type: Server, qps: 5, burst: 5}]}}", "defaults: {eventRateLimit: {limits: [{type: Server, qps: 1, burst: 1}]}}"},
		{"enforced: {podSecurity: {defaults: {enforce: baseline}, exemptions: {namespaces: [kube-system]}}}", "enforced: {podSecurity: {defaults: {enforce: restricted}}}"},
		{"enforced: {podNodeSelector: {clusterDefault: {pool: a}}}", "defaults: {enablePlugins: [NodeRestriction]}"},
	} {
		waiting := all(ownIs(t, own), profileIs(t, test.was), inForce, profileIs(t, test.is+", rollout: {paused: true}"), reconciled)
		upgraded := all(waiting, asFormat1, reconciled)
		if have := describe(decide.Next(after(t, upgraded), now)); have != "StoreRevision +finalizer Queued" {
			t.Errorf("%+v: an upgrade gives %s", test, have)
		}
		want, have := after(t, waiting, ownIs(t, edit), reconciled), after(t, upgraded, ownIs(t, edit), reconciled)
		if diff := cmp.Diff(want.Current().Files, have.Current().Files) + cmp.Diff(want.Resource.Status.Flags, have.Resource.Status.Flags); diff != "" {
			t.Errorf("%+v: the tenant's next edit gives (-want +have):\n%s", test, diff)
		}
	}
}

func TestSettingsThatCannotBeRecoveredStayUntilTheNextEdit(t *testing.T) {
	secret := func(s *decide.Snapshot) {
		s.Secrets = map[string]*corev1.Secret{"old": {Data: map[string][]byte{"kubeconfig": []byte("{apiVersion: v1, kind: Config, users: [{name: a, user: {token: a}}]}")}}}
	}
	upgraded := all(secret, profileIs(t, "enforced: {webhookCredentials: {mutating: {kubeconfigSecretRef: {name: old}}}}"), inForce,
		profileIs(t, "enforced: {enablePlugins: [NodeRestriction]}, rollout: {paused: true}"), reconciled, asFormat1, reconciled)
	if have := describe(decide.Next(after(t, upgraded), now)); have != "StoreRevision +finalizer Queued" {
		t.Errorf("an upgrade gives %s", have)
	}
	if have := after(t, upgraded, edited, reconciled).Current().Contents.Enable; !slices.Contains(have, "NodeRestriction") {
		t.Errorf("the next edit enables %v", have)
	}
}

func TestWhatATenantDoesWithAWaveOrAPin(t *testing.T) {
	const stays, begins = "StoreRevision +finalizer ", "StoreRevision TakeSlot +finalizer RollingOut restart"
	soaks := func(s *decide.Snapshot) { s.Resource.Status.Inputs.InForce = true; counted(s) } // No tenant controller runs here.
	soaking := all(inForce, reachable, reconciled,
		profileIs(t, "enforced: {enablePlugins: [NodeRestriction]}, rollout: {workloadCheck: Enforce, stages: [{name: all, namespaceSelector: {}, soakSeconds: 7200}]}"),
		restarted, refusesNone, reconciled, operatorRestarts, soaks)
	soakEnds := func(s *decide.Snapshot) {
		s.Profiles[0].Status.Wave.SoakStartTime = new(metav1.NewTime(now.Add(-2 * time.Hour)))
	}
	twoRevisions := all(inForce, edited, inForce)
	old := all(imageIs("v1.24.0"), enables("PodSecurityPolicy"), inForce, edited, inForce)
	unsupported := all(inForce, profileIs(t, "enforced: {enablePlugins: [PodSecurityPolicy]}"), reconciled)

	for name, test := range map[string]struct {
		history event
		want    string
	}{
		"nothing is asked during a soak":    {soaking, stays + "TenantNotSynced"},
		"but at its end":                    {all(soaking, soakEnds), stays + "TenantNotSynced Ask"},
		"when a refusal fails the revision": {all(soaking, timePasses, soakEnds, refusesOne), stays + "RolledBack restart Ask"},
		"and no answer holds the stage":     {all(soaking, soakEnds, cannotTell), stays + "WorkloadsUnknown Ask"},

		"a revision that its release lacks": {unsupported, stays + "InvalidSpec"},
		"holds up no edit of its own":       {all(unsupported, edited), begins},

		"a pin skips the queue":               {all(twoRevisions, pinned(1)), "+finalizer Pinned restart"},
		"and holds an edit back":              {all(twoRevisions, pinned(1), inForce, enables("LimitRanger")), "+finalizer Pinned"},
		"until the spec gives that revision":  {all(twoRevisions, pinned(1), inForce, enables("AlwaysPullImages")), stays + "InForce Unpin event:Unpinned"},
		"one that the image cannot load":      {all(old, imageIs("v1.25.0"), pinned(1)), "+finalizer InvalidSpec"},
		"and one that it can no longer load":  {all(old, pinned(1), inForce, imageIs("v1.25.0")), "StoreRevision +finalizer RollingOut restart"},
		"one that fails is rolled back":       {all(twoRevisions, pinned(1), reconciled, newPodCrashes), "+finalizer RolledBack restart"},
		"a pin cannot name what is to come":   {all(inForce, profileChanges(true), reconciled, pinsWanted), "+finalizer InvalidSpec"},
		"the present one keeps a wave away":   {all(inForce, profileChanges(false), pinned(0)), "+finalizer Pinned"},
		"a status is lost after a failed one": {all(rolledBack, reconciled, statusIsLost), stays + "RolledBack"},
	} {
		if have := describe(decide.Next(after(t, test.history), now)); have != test.want {
			t.Errorf("%s:\nwant %s\nhave %s", name, test.want, have)
		}
	}

	passed := after(t, soaking, soakEnds, soaks)
	if status := passed.Profiles[0].Status; status.StableRevision != "" || !strings.Contains(condition.Ready(status.Conditions).Message, "checked once more") {
		t.Errorf("the stage has not waited for the check: %+v", status)
	}
	if all(refusesNone, reconciled, soaks)(&passed); passed.Profiles[0].Status.StableRevision == "" {
		t.Errorf("the stage has not ended: %+v", passed.Profiles[0].Status)
	}
}

func pinsWanted(s *decide.Snapshot) {
	metav1.SetMetaDataAnnotation(&s.Resource.ObjectMeta, v1alpha1.PinAnnotation, s.Resource.Status.Revision)
}

func statusIsLost(s *decide.Snapshot) { s.Resource.Status = v1alpha1.ClusterAdmissionStatus{} }

func TestARevisionThatATenantsReleaseLacksHaltsOnlyAWaveWithMaxFailures(t *testing.T) {
	for rollout, want := range map[string]string{"{}": v1alpha1.ReasonNotInForce, "{maxFailures: 0}": v1alpha1.ReasonHalted, "{maxFailures: 1}": v1alpha1.ReasonNotInForce} {
		s := after(t, inForce, profileIs(t, "enforced: {enablePlugins: [PodSecurityPolicy]}, rollout: "+rollout), reconciled, counted, reconciled, counted)
		if status := s.Profiles[0].Status; condition.Ready(status.Conditions).Reason != want || status.Failed != 1 || status.Lagging[0].Reason != v1alpha1.LagUnsupported {
			t.Errorf("%s: want %s and one failed tenant, have %+v", rollout, want, status)
		}
	}
}

func TestEachRolloutHasItsCause(t *testing.T) {
	unpinned := func(s *decide.Snapshot) { s.Resource.Annotations = nil }
	onPin := all(inForce, edited, inForce, pinned(1), inForce)
	for _, test := range []struct {
		history event
		want    v1alpha1.Cause
	}{
		{all(inForce, edited), v1alpha1.CauseEdit},
		{all(inForce, profileChanges(false)), v1alpha1.CauseProfile},
		{all(rolledBack, retried), v1alpha1.CauseRetry},
		{onPin, v1alpha1.CausePin},
		{all(onPin, unpinned), v1alpha1.CauseUnpin},
		{all(onPin, enables("AlwaysPullImages"), reconciled, enables("NamespaceExists")), v1alpha1.CauseEdit},
	} {
		if history := after(t, test.history, reconciled).Resource.Status.History; history[0].Cause != test.want {
			t.Errorf("want %s, have %+v", test.want, history)
		}
	}
}

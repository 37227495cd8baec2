package decide_test

import (
	"testing"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/test/story"
)

func TestAChangeStartsFromWhatIsInForce(t *testing.T) {
	const exempt = "exemptions: {namespaces: [kube-system]}}"
	s := after(t, ownIs(t, "podSecurity: {defaults: {enforce: baseline}, "+exempt), inForce, ownIs(t, "podSecurity: {defaults: {enforce: restricted}, "+exempt), reconciled)
	p := mustPlan(t, s)
	if got := s.Change(p).Now.Settings.PodSecurity.Defaults.Enforce; got != "baseline" || s.Resource.Status.MountedRevision != p.Files.ID {
		t.Errorf("while restricted is rolling out, the level in force is %s", got)
	}
	s.Files, s.Revisions = nil, nil
	if change := s.Change(p); len(change.Unpredicted) != 1 || change.Now.Settings.PodSecurity != nil {
		t.Errorf("with the revision gone: %+v", change)
	}
}

func TestWhatTheTenantAlreadyHasIsNoChange(t *testing.T) {
	pool := func(name string) event {
		return ownIs(t, `tenant: {kubeconfigSecretRef: {name: k}, namespaceNodeSelectors: [{namespace: a, nodeSelector: {pool: `+name+`}}, {namespace: b}]}`)
	}
	for name, mayBreak := range map[string]bool{"old": false, "new": true} {
		s := after(t, pool("old"), wholly, pool(name))
		if change := s.Change(mustPlan(t, s)); change.MayBreak() != mayBreak {
			t.Errorf("with the %s pool: %+v", name, change)
		}
	}
}

func TestAReorderedListIsNoEditOfTheTenantsOwn(t *testing.T) {
	own := func(spec string) v1alpha1.Change {
		return decide.OwnChange(&story.Input(t, spec, "v1.34.0").Resource.Spec.Settings)
	}
	first := own("enablePlugins: [AlwaysPullImages, NodeRestriction]")
	if own("enablePlugins: [NodeRestriction, AlwaysPullImages], rollout: {timeoutSeconds: 1}") != first || own("enablePlugins: [NodeRestriction]") == first {
		t.Error("the digest must follow the settings' content and nothing else")
	}
}

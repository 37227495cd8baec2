package plan_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/impact"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/revision"
)

func withToken(s decide.Snapshot, token string) decide.Snapshot {
	s.Secrets = map[string]*corev1.Secret{"k": {Data: map[string][]byte{"kubeconfig": []byte(`{current-context: c, contexts: [{name: c, context: {cluster: c, user: u}}],
clusters: [{name: c, cluster: {server: "https://backend.example"}}], users: [{name: u, user: {token: ` + token + `}}]}`)}}}
	return s
}

// changeFrom compares what a resource asks for with the revision of the spec now.
func changeFrom(t *testing.T, tag, now string, next decide.Snapshot) impact.Change {
	t.Helper()
	inForce := mustBuild(t, withToken(inputOf(t, now, tag), "a"))
	return next.Tenant.Change(inForce.Revision, &inForce.Files, mustBuild(t, next))
}

func TestAChangeSaysWhatMayBreakAndWhatItCannotPredict(t *testing.T) {
	const (
		baseline, restricted = "podSecurity: {defaults: {enforce: baseline}}", "podSecurity: {defaults: {enforce: restricted}}"
		images               = "imagePolicyWebhook: {kubeconfigSecretRef: {name: k}}"
		tenant               = "tenant: {kubeconfigSecretRef: {name: k}"
		west, east           = "projectNodeSelector: {default: {region: west}}", "projectNodeSelector: {default: {region: east}}"
		policy               = `staticManifests: [{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: p}, spec: {policyName: p, validationActions: [Deny]}},
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: p}, spec: {validations: [{expression: "true"}],
matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}}}]`
	)
	for name, c := range map[string]struct {
		tag, now, next string
		mayBreak       bool
		unpredicted    []string
	}{
		"a stricter level":              {now: baseline, next: restricted, mayBreak: true},
		"a looser level":                {now: restricted, next: baseline},
		"only a warning":                {next: "podSecurity: {defaults: {warn: restricted}}"},
		"another version":               {next: "podSecurity: {defaults: {enforceVersion: v1.30}}", mayBreak: true},
		"one exemption fewer":           {now: "podSecurity: {exemptions: {namespaces: [a, b]}}", next: "podSecurity: {exemptions: {namespaces: [b]}}", mayBreak: true},
		"a controller's exemption":      {now: `podSecurity: {exemptions: {usernames: ["system:serviceaccount:kube-system:job-controller"]}}`, mayBreak: true},
		"someone's exemption":           {now: "podSecurity: {exemptions: {usernames: [ci]}}", mayBreak: true, unpredicted: []string{"podSecurity.exemptions.usernames"}},
		"another order":                 {now: "podTolerationRestriction: {default: [{key: a}, {key: b}]}", next: "podTolerationRestriction: {default: [{key: b}, {key: a}]}"},
		"events":                        {next: "eventRateLimit: {limits: [{type: Server, qps: 1, burst: 1}]}"},
		"an image backend":              {next: images, mayBreak: true, unpredicted: []string{"imagePolicyWebhook"}},
		"an image backend that stays":   {now: images + ", " + baseline, next: images + ", " + restricted, mayBreak: true},
		"plugins":                       {now: "enablePlugins: [NodeRestriction]", next: "enablePlugins: [AlwaysPullImages]", mayBreak: true, unpredicted: []string{"the plugin AlwaysPullImages", "the plugin NodeRestriction"}},
		"a vendor's plugin":             {now: "customPlugins: [{name: Vendor, configuration: {a: 1}}]", next: "customPlugins: [{name: Vendor, configuration: {a: 2}}]", mayBreak: true, unpredicted: []string{"customPlugins"}},
		"a namespace's selector":        {now: "podNodeSelector: {}", next: tenant + ", namespaceNodeSelectors: [{namespace: a}]}", mayBreak: true},
		"a webhook":                     {next: tenant + `, webhooks: [{name: a.example.com, type: Validating, resources: [{apiVersion: v1, kind: Pod}], endpoint: {url: "https://a.example"}}]}`, mayBreak: true, unpredicted: []string{"tenant.webhooks"}},
		"a served project selector":     {now: tenant + "}, " + west, next: tenant + "}, " + east, mayBreak: true},
		"a served one that stays":       {now: tenant + "}, " + west, next: tenant + "}, " + west},
		"a static project selector":     {tag: "v1.37.0", now: west + ", " + policy, next: east + ", " + policy, mayBreak: true},
		"a static one that stays":       {tag: "v1.37.0", now: west, next: west},
		"a static policy beside it":     {tag: "v1.37.0", now: west, next: west + ", " + policy, mayBreak: true},
		"a static one with no default":  {tag: "v1.37.0", next: "projectNodeSelector: {}", mayBreak: true},
		"the oldest release's envelope": {tag: "v1.16.0", now: "podNodeSelector: {clusterDefault: {a: b}}", next: "podNodeSelector: {clusterDefault: {a: b}}"},
	} {
		t.Run(name, func(t *testing.T) {
			if c.tag == "" {
				c.tag = "v1.34.0"
			}
			change := changeFrom(t, c.tag, c.now, withToken(inputOf(t, c.next, c.tag), "a"))
			if diff := cmp.Diff(c.unpredicted, change.Unpredicted); diff != "" || change.MayBreak() != c.mayBreak {
				t.Errorf("may break: %t; unpredicted (-want +got):\n%s", change.MayBreak(), diff)
			}
		})
	}
}

func TestAWebhookOnTheWayToAPodIsUnchecked(t *testing.T) {
	const tenant = "tenant: {kubeconfigSecretRef: {name: k}"
	for resources, want := range map[string]int{
		"[{apiVersion: batch/v1, kind: Job}]": 1, "[{apiVersion: v1, kind: Pod, subresource: binding}]": 1,
		"[{apiVersion: batch/v1, kind: Job}], operations: [DELETE]": 0, "[{apiVersion: v1, kind: Pod}]": 0,
	} {
		next := tenant + `, webhooks: [{name: a.example.com, type: Validating, endpoint: {url: "https://a.example"}, resources: ` + resources + `}]}`
		if change := changeFrom(t, "v1.34.0", tenant+"}", withToken(inputOf(t, next, "v1.34.0"), "a")); len(change.Unchecked()) != want {
			t.Errorf("%s: have %v", resources, change.Unpredicted)
		}
	}
}

func TestOnlyWhatMeetsANewPodBearsOnPods(t *testing.T) {
	hook := func(more string) string {
		return `, webhooks: [{name: a.example.com, type: Validating, endpoint: {url: "https://a.example"}, ` + more + `}]}`
	}
	const tenant = "tenant: {kubeconfigSecretRef: {name: k}"
	for next, want := range map[string]bool{
		hook("resources: [{apiVersion: v1, kind: Pod}]"):                                   true,
		hook("resources: [{apiVersion: v1, kind: Pod}], operations: [DELETE]"):             false,
		hook("resources: [{apiVersion: v1, kind: Service}]"):                               false,
		`}, policies: [{name: a, resources: [{resource: pods}], expression: "false"}]`:     true,
		`}, policies: [{name: a, resources: [{resource: services}], expression: "false"}]`: false,
	} {
		change := changeFrom(t, "v1.34.0", tenant+"}", withToken(inputOf(t, tenant+next, "v1.34.0"), "a"))
		if change.BearsOnPods() != want || !change.MayBreak() {
			t.Errorf("%s: want %t, have %v and %v", next, want, change.Unpredicted, change.BeyondPods)
		}
	}
}

func TestNewCredentialsAreNotPredicted(t *testing.T) {
	const images = "imagePolicyWebhook: {kubeconfigSecretRef: {name: k}}"
	s := withToken(inputOf(t, images, "v1.34.0"), "b")
	if got := changeFrom(t, "v1.34.0", images, s).Unpredicted; !slices.Equal(got, []string{"imagePolicyWebhook"}) {
		t.Errorf("unpredicted: %v", got)
	}
}

func TestATakeoverStartsFromTheOwners(t *testing.T) {
	const owners = "--enable-admission-plugins=PodNodeSelector"
	s := inputOf(t, "", "v1.34.0", owners)
	if change := s.Tenant.Change(revision.Revision{}, nil, mustBuild(t, s)); change.MayBreak() || !slices.Contains(change.Now.EnabledPlugins, "PodNodeSelector") {
		t.Errorf("with only flags: %+v", change)
	}

	s = inputOf(t, "podNodeSelector: {clusterDefault: {env: prod}}", "v1.34.0", owners, "--admission-control-config-file=/own.yaml")
	s.Resource.Spec.ControlPlane.ExistingConfig = v1alpha1.ExistingConfigReplace
	p := mustBuild(t, s)
	if change := s.Tenant.Change(revision.Revision{}, nil, p); !slices.Contains(change.Unpredicted, plan.UnknownInForce) || len(change.Unpredicted) != 1 {
		t.Errorf("with a file that was not read: %+v", change)
	}
	if change := s.Tenant.Change(p.Revision, &p.Files, p); change.MayBreak() {
		t.Errorf("with a file of the same settings: %+v", change)
	}
}

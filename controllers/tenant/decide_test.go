package tenant

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/tenant"
)

var now = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// synced returns a resource whose spec is accepted and whose tenant has been reached, after some changes.
func synced(changes ...func(*observed)) observed {
	seen := observed{conn: &tenant.Connection{}, ca: &v1alpha1.ClusterAdmission{
		ObjectMeta: metav1.ObjectMeta{Namespace: "tenant-acme", Name: "acme", Generation: 1, Finalizers: []string{v1alpha1.TenantFinalizer}},
		Spec:       v1alpha1.ClusterAdmissionSpec{Settings: v1alpha1.Settings{Tenant: &v1alpha1.TenantSpec{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: "admin"}}}},
		Status:     v1alpha1.ClusterAdmissionStatus{ObservedGeneration: 1, Format: decide.StatusFormat, Tenant: &v1alpha1.TenantStatus{}},
	}}
	for _, change := range changes {
		change(&seen)
	}
	return seen
}

func deleted(s *observed)   { s.ca.DeletionTimestamp = new(metav1.NewTime(now)) }
func suspended(s *observed) { s.ca.Spec.Suspend = true }
func removed(s *observed)   { s.ca.Spec.Tenant = nil }
func edited(s *observed)    { s.ca.Generation++ }
func kept(s *observed)      { s.keep = true }
func served(s *observed) {
	s.want.Project = &v1alpha1.ProjectNodeSelector{}
	s.ca.Status.ServedProjectNodeSelector = s.want.Project
}

func neverReached(s *observed) { s.ca.Status.Tenant, s.ca.Finalizers = nil, nil }
func disconnected(s *observed) { s.conn = nil }
func waiting(s *observed) {
	s.ca.Status.TenantTarget, s.want.Selectors = &v1alpha1.TenantTarget{Waiting: true}, map[string]string{"team": "pool=a"}
}

func mounted(s *observed)      { s.ca.Finalizers = append(s.ca.Finalizers, v1alpha1.Finalizer) }
func noKubeconfig(s *observed) { s.kubeconfigProblems.add(v1alpha1.ReasonSecretNotFound, "gone") }

func byProfile(s *observed) {
	s.ca.Status.TenantTarget = &v1alpha1.TenantTarget{KubeconfigSecretRef: &v1alpha1.SecretKeyRef{Name: "fleet"}}
}

func deadlineIn(left time.Duration) func(*observed) {
	return func(s *observed) { s.ca.Status.Tenant.TakeBackDeadline = new(metav1.NewTime(now.Add(left))) }
}

func reasons(found problems) string {
	var all []string
	for _, problem := range found {
		all = append(all, problem.reason)
	}
	return strings.Join(all, " ")
}

func TestNeedsConnection(t *testing.T) {
	for name, test := range map[string]struct {
		seen                    observed
		leading, webhooks, want bool
	}{
		"the leader":                {seen: synced(), leading: true, want: true},
		"only a trace is left":      {seen: synced(removed), leading: true, want: true},
		"no trace is left":          {seen: synced(removed, neverReached), leading: true},
		"deleted and not let go":    {seen: synced(deleted), leading: true, want: true},
		"deleted and let go":        {seen: synced(deleted, neverReached), leading: true},
		"a follower":                {seen: synced(), webhooks: true},
		"a follower that serves":    {seen: synced(served), webhooks: true, want: true},
		"a follower with no server": {seen: synced(served)},
	} {
		if got := needsConnection(test.seen.ca, test.leading, test.webhooks); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestDecide(t *testing.T) {
	for name, test := range map[string]struct {
		seen    observed
		action  action
		reasons string
	}{
		"in order":                       {synced(), apply, ""},
		"no kubeconfig":                  {synced(noKubeconfig), report, v1alpha1.ReasonSecretNotFound},
		"suspended":                      {synced(suspended, noKubeconfig), report, v1alpha1.ReasonSuspended},
		"deleted":                        {synced(deleted, suspended), takeBack, ""},
		"deleted after its kubeconfig":   {synced(deleted, noKubeconfig), takeBack, ""},
		"deleted with no connection":     {synced(deleted, noKubeconfig, disconnected), takeBack, v1alpha1.ReasonSecretNotFound},
		"removed":                        {synced(removed), takeBack, ""},
		"removed and not yet accepted":   {synced(removed, edited), apply, ""},
		"removed and not yet in force":   {synced(removed, waiting), apply, ""},
		"deleted and still mounted":      {synced(deleted, mounted), report, v1alpha1.ReasonWaiting},
		"removed and still served":       {synced(removed, served), apply, ""},
		"removed, and a profile has one": {synced(removed, byProfile), apply, ""},
		"removed while suspended":        {synced(removed, suspended), report, v1alpha1.ReasonSuspended},
		"removed before it was reached":  {synced(removed, suspended, neverReached, disconnected), takeBack, ""},
	} {
		if got := choose(test.seen); got.action != test.action || reasons(got.problems) != test.reasons {
			t.Errorf("%s: got %+v, want action %d with %q", name, got, test.action, test.reasons)
		}
	}
}

func TestAnInvalidWebhookDoesNotStopTheNext(t *testing.T) {
	valid := v1alpha1.WebhookEndpoint{URL: "https://hook.example"}
	bundle := func(name, key string) v1alpha1.TenantWebhook {
		return v1alpha1.TenantWebhook{Endpoint: valid, CABundleSecretRef: &v1alpha1.SecretKeyRef{Name: name, Key: key}}
	}
	for message, test := range map[string]struct {
		hook   v1alpha1.TenantWebhook
		reason string
	}{
		"endpoint.url":       {v1alpha1.TenantWebhook{Endpoint: v1alpha1.WebhookEndpoint{URL: "http://hook.example"}}, v1alpha1.ReasonInvalidSpec},
		"does not exist":     {bundle("other", ""), v1alpha1.ReasonSecretNotFound},
		"has no key":         {bundle("ca", "other"), v1alpha1.ReasonSecretNotFound},
		"valid certificates": {bundle("ca", ""), v1alpha1.ReasonInvalidCABundle},
	} {
		got := choose(synced(func(s *observed) {
			s.secrets = secrets{"ca": {v1alpha1.CABundleKey: []byte("text")}}
			s.want.Webhooks = []v1alpha1.TenantWebhook{test.hook, {Endpoint: valid}}
		}))
		if reasons(got.problems) != test.reason || !strings.Contains(got.problems[0].message, message) || !got.webhooks[0].invalid || got.webhooks[1].invalid {
			t.Errorf("%s: got %+v", message, got)
		}
	}
}

func TestWantedSelector(t *testing.T) {
	namespace := func(name, owner string) *tenant.Namespace {
		return &tenant.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: map[string]string{
			v1alpha1.NodeSelectorRecordAnnotation: `{"owner": "` + owner + `", "set": "env=old"}`,
		}}}
	}
	const ours = "tenant-acme/acme"
	for name, test := range map[string]struct {
		namespace *tenant.Namespace
		partial   bool
		want      *string
	}{
		"listed":                    {namespace: namespace("listed", ours), partial: true, want: new("env=new")},
		"no longer listed":          {namespace: namespace("other", ours)},
		"not known to be":           {namespace: namespace("other", ours), partial: true, want: new("env=old")},
		"set by another, not known": {namespace: namespace("other", "tenant-b/b"), partial: true},
	} {
		ca := synced().ca
		inTenant := revision.InTenant{Partial: test.partial, Selectors: map[string]string{"listed": "env=new"}}
		if diff := cmp.Diff(test.want, wantedSelector(ca, inTenant, test.namespace)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

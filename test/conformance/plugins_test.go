//go:build conformance

package conformance

import (
	"maps"
	"slices"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/internal/nodeselector"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/test/rendertest"
)

// TestFullExample boots each release on every setting that it takes, and looks for the effect of each.
func TestFullExample(t *testing.T) {
	for _, binary := range releases {
		// The oldest release has no binary. The one after it has the same plugins, and reads its files.
		if binary == release.Oldest().Next() {
			t.Run(release.Oldest().String(), func(t *testing.T) { testFullExample(t, binary, release.Oldest()) })
		}
		t.Run(binary.String(), func(t *testing.T) { testFullExample(t, binary, binary) })
	}
}

func testFullExample(t *testing.T, binary, rel release.Release) {
	t.Helper()
	owner, settings := render.Server{Release: rel}, rendertest.Example(rel)
	settings.CustomPlugins = nil
	if rel.HasPlugin("PodSecurity") && settings.PodSecurity == nil {
		owner.Gates = map[string]bool{string(release.PodSecurityGate): true}
		settings.PodSecurity = rendertest.Example(release.Newest()).PodSecurity
	}
	s := boot(t, binary, owner, settings)

	static := settings.StaticManifests != nil
	for _, check := range []struct {
		name    string
		applies bool
		run     func(*testing.T)
	}{
		{"AlwaysPullImages", true, s.pullsAlways},
		{"PodNodeSelector", true, s.selectsNodes},
		{"PodSecurity", settings.PodSecurity != nil, s.refusesPrivilegedPods},
		{"EventRateLimit", true, s.limitsEvents},
		{"PodTolerationRestriction", true, s.restrictsTolerations},
		{"ResourceQuota", true, s.requiresQuota},
		{"ImagePolicyWebhook", true, s.scansImages},
		{"MutatingAdmissionWebhook", true, s.authenticatesToMutatingWebhooks},
		{"ValidatingAdmissionWebhook", true, s.authenticatesToValidatingWebhooks},
		{"static policies", static, s.appliesStaticPolicies},
		{"static webhooks", static, s.callsStaticWebhooks},
		{"static project node selector", static, s.appliesProjectNodeSelector},
	} {
		if check.applies {
			record(t, check.name, rel, check.run)
		}
	}
}

func (s *server) pullsAlways(t *testing.T) {
	if policy := s.admits(t, harmlessPod("default")).Spec.Containers[0].ImagePullPolicy; policy != corev1.PullAlways {
		t.Errorf("the pull policy is %s", policy)
	}
}

func (s *server) selectsNodes(t *testing.T) {
	if selector := s.admits(t, harmlessPod("default")).Spec.NodeSelector; selector["env"] != "prod" {
		t.Errorf("the node selector is %v", selector)
	}
	for _, namespace := range []string{"no", "010", "1e3", "null"} {
		pod := harmlessPod(namespace)
		pod.Spec.NodeSelector = map[string]string{"name": namespace}
		s.admits(t, pod)
		pod.Spec.NodeSelector["name"] = "another"
		s.refuses(t, pod, "namespace whitelist")
	}
}

func (s *server) refusesPrivilegedPods(t *testing.T) {
	pod := harmlessPod("default")
	pod.Spec.Containers[0].SecurityContext = &corev1.SecurityContext{Privileged: new(true)}
	s.refuses(t, pod, "privileged")
	pod.Namespace = "123"
	s.admits(t, pod)
}

// limitsEvents creates real events, since the plugin lets dry runs pass.
func (s *server) limitsEvents(t *testing.T) {
	const burst = 5
	s.createNamespace(t, metav1.ObjectMeta{Name: "flood"})
	event := &corev1.Event{ObjectMeta: metav1.ObjectMeta{GenerateName: "flood-"}, InvolvedObject: corev1.ObjectReference{Namespace: "flood"}}
	for sent := range 200 {
		err := s.CoreV1().RESTClient().Post().Namespace("flood").Resource("events").Body(event).MaxRetries(0).Do(t.Context()).Error()
		if apierrors.IsTooManyRequests(err) && sent >= burst {
			return
		}
		must(t, err)
	}
	t.Error("no event got 429")
}

func (s *server) restrictsTolerations(t *testing.T) {
	pod := harmlessPod("default")
	want := corev1.Toleration{Key: "tenant", Operator: corev1.TolerationOpEqual, Value: "acme", Effect: corev1.TaintEffectNoSchedule}
	if got := s.admits(t, pod).Spec.Tolerations; !slices.Contains(got, want) {
		t.Errorf("the tolerations are %v", got)
	}
	pod.Spec.Tolerations = []corev1.Toleration{{Key: "gpu", Operator: corev1.TolerationOpExists}}
	s.refuses(t, pod, "whitelist")
}

func (s *server) requiresQuota(t *testing.T) {
	pod := harmlessPod("default")
	pod.Spec.PriorityClassName = "system-cluster-critical"
	s.refuses(t, pod, "insufficient quota")
}

func (s *server) scansImages(t *testing.T) {
	pod := harmlessPod("default")
	pod.Spec.Containers[0].Image = bannedImage
	s.refuses(t, pod, "scanned")
	must(t, s.backend.wasCalled("/images", "config"))
}

var onSecrets = []admissionv1.RuleWithOperations{{
	Operations: []admissionv1.OperationType{admissionv1.Create},
	Rule:       admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"secrets"}},
}}

func (s *server) authenticatesToMutatingWebhooks(t *testing.T) {
	_, err := s.AdmissionregistrationV1().MutatingWebhookConfigurations().Create(t.Context(), &admissionv1.MutatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: "hook"},
		Webhooks: []admissionv1.MutatingWebhook{{
			Name: "mutating.hooks.example", Rules: onSecrets, SideEffects: new(admissionv1.SideEffectClassNone), AdmissionReviewVersions: []string{"v1"},
			ClientConfig: admissionv1.WebhookClientConfig{URL: new(s.backend.URL + "/mutating"), CABundle: s.backend.ca},
		}},
	}, metav1.CreateOptions{})
	must(t, err)
	s.createsSecretThrough(t, "mutating")
}

func (s *server) authenticatesToValidatingWebhooks(t *testing.T) {
	_, err := s.AdmissionregistrationV1().ValidatingWebhookConfigurations().Create(t.Context(), &admissionv1.ValidatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: "hook"},
		Webhooks: []admissionv1.ValidatingWebhook{{
			Name: "validating.hooks.example", Rules: onSecrets, SideEffects: new(admissionv1.SideEffectClassNone), AdmissionReviewVersions: []string{"v1"},
			ClientConfig: admissionv1.WebhookClientConfig{URL: new(s.backend.URL + "/validating"), CABundle: s.backend.ca},
		}},
	}, metav1.CreateOptions{})
	must(t, err)
	s.createsSecretThrough(t, "validating")
}

func (s *server) createsSecretThrough(t *testing.T, hook string) {
	t.Helper()
	eventually(t, func() error {
		if _, err := s.CoreV1().Secrets("default").Create(t.Context(), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "probe"}}, dryRun); err != nil {
			return err
		}
		return s.backend.wasCalled("/"+hook, hook)
	})
}

func (s *server) appliesStaticPolicies(t *testing.T) {
	configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "probe"}, Data: map[string]string{"user": "a"}}
	admitted, err := s.CoreV1().ConfigMaps("default").Create(t.Context(), configMap, dryRun)
	must(t, err)
	if !maps.Equal(admitted.Labels, map[string]string{"tenant": "acme", "stamped": "yes"}) {
		t.Errorf("the labels are %v", admitted.Labels)
	}
	configMap.Data["Password"] = "b"
	_, err = s.CoreV1().ConfigMaps("default").Create(t.Context(), configMap, dryRun)
	wantError(t, err, "passwords belong in a Secret, not in probe")
}

func (s *server) callsStaticWebhooks(t *testing.T) {
	s.createNamespace(t, metav1.ObjectMeta{Name: "production", Labels: map[string]string{"tier": "production"}})
	budget := &policyv1.PodDisruptionBudget{ObjectMeta: metav1.ObjectMeta{Name: "probe", Labels: map[string]string{"defaults": "wanted"}}}
	_, err := s.PolicyV1().PodDisruptionBudgets("production").Create(t.Context(), budget, metav1.CreateOptions{})
	must(t, err)
	must(t, s.backend.wasCalled("/defaults", "mutating"))
	must(t, s.backend.wasCalled("/audit", "validating"))
}

func (s *server) appliesProjectNodeSelector(t *testing.T) {
	s.createNamespace(t, metav1.ObjectMeta{Name: "project", Annotations: map[string]string{nodeselector.ProjectAnnotation: "a.example/b = c, d=e, d="}})
	s.createNamespace(t, metav1.ObjectMeta{Name: "broken", Annotations: map[string]string{nodeselector.ProjectAnnotation: "a!=b"}})
	for namespace, want := range map[string]map[string]string{
		"default":     {"env": "prod", "region": "west"},
		"project":     {"env": "prod", "a.example/b": "c", "d": ""},
		"kube-system": {"env": "prod"},
	} {
		if got := s.admits(t, harmlessPod(namespace)).Spec.NodeSelector; !maps.Equal(got, want) {
			t.Errorf("%s: the node selector is %v, want %v", namespace, got, want)
		}
	}
	s.refuses(t, harmlessPod("broken"), "separated by commas: a!=b")
	pod := harmlessPod("default")
	pod.Spec.NodeSelector = map[string]string{"region": "east"}
	s.refuses(t, pod, "conflicts with its namespace's")
}

//go:build conformance

package conformance

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/test/localcluster"
)

// webhookUsers are entries of a kubeconfig, in which HOST and PORT stand for a webhook's. The first one is sound.
var webhookUsers = []string{
	`{name: "HOST:PORT", user: {token: secret}}`,
	`{name: "*.0.0.1:PORT", user: {token: secret}}`,
	`{name: "HOST:PORT", user: {token: secret, as: admin}}`,
	`{name: "HOST:PORT", user: {token: secret, as-groups: ["a\n"]}}`,
	`{name: "https://HOST:PORT/hook", user: {token: secret}}, {name: "HOST:PORT", user: {token: secret}}`,
	`{name: "https://HOST:PORT/hook", user: {token: secret}}`,
	`{name: "HOST:PORT/hook", user: {token: secret}}`,
	`{name: "HOST:PORT ", user: {token: secret}}`,
	`{name: "HOST:PORT", user: {token: "secret\n"}}`,
	`{name: "HOST:PORT", user: {token: "secret\0"}}`,
	`{name: "HOST:PORT", user: {token: secret, as: "admin\n"}}`,
}

func acceptsKubeconfig(rel release.Release, settings v1alpha1.Settings, kubeconfig string) bool {
	_, errs := render.Render(render.Input{
		Settings: settings, Server: render.Server{Release: rel}, Dir: "/",
		Kubeconfigs: map[v1alpha1.SecretKeyRef][]byte{render.SecretUses(settings)[0].Ref: []byte(kubeconfig)},
	})
	return len(errs) == 0
}

// A server starts on all of these kubeconfigs. We accept those whose token arrives. It takes a whole boot, and the
// code that sends the token has not changed over the releases, so only the last one is tried.
func TestAKubeconfigIsAcceptedIfItsTokenArrives(t *testing.T) {
	rel, ref := releases[len(releases)-1], v1alpha1.SecretKeyRef{Name: "credentials"}
	record(t, "kubeconfigs that never work", rel, func(t *testing.T) {
		var users []string
		var backends []*backend
		hooks := &admissionv1.ValidatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: "hooks"}}
		for i, user := range webhookUsers {
			b := startBackend(t)
			host, port, _ := strings.Cut(b.Listener.Addr().String(), ":")
			users, backends = append(users, strings.NewReplacer("HOST", host, "PORT", port).Replace(user)), append(backends, b)
			hooks.Webhooks = append(hooks.Webhooks, admissionv1.ValidatingWebhook{
				Name: fmt.Sprintf("n%d.hooks.example", i), ClientConfig: admissionv1.WebhookClientConfig{URL: new(b.URL + "/hook"), CABundle: b.ca},
				FailurePolicy: new(admissionv1.Ignore), SideEffects: new(admissionv1.SideEffectClassNone), AdmissionReviewVersions: []string{"v1"},
				Rules: []admissionv1.RuleWithOperations{{
					Operations: []admissionv1.OperationType{admissionv1.Create},
					Rule:       admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods"}},
				}},
			})
		}
		scanner, dir := startBackend(t), t.TempDir()
		scannerConfig := string(localcluster.Kubeconfig(&rest.Config{Host: scanner.URL + "/images", BearerToken: "secret\n", TLSClientConfig: rest.TLSClientConfig{CAData: scanner.ca}}))
		writeFiles(t, dir, map[string]string{"hooks": "users: [" + strings.Join(users, ", ") + "]", "scanner": scannerConfig, "config.yaml": fmt.Sprintf(`
apiVersion: apiserver.config.k8s.io/v1
kind: AdmissionConfiguration
plugins:
- {name: ImagePolicyWebhook, configuration: {imagePolicy: {kubeConfigFile: %[1]s/scanner, defaultAllow: true}}}
- name: ValidatingAdmissionWebhook
  configuration: {apiVersion: apiserver.config.k8s.io/v1, kind: WebhookAdmissionConfiguration, kubeConfigFile: %[1]s/hooks}`, dir)})
		process, err := etcd.StartAPIServer(t.Context(), rel.String(),
			"--enable-admission-plugins=ImagePolicyWebhook", "--admission-control-config-file="+filepath.Join(dir, "config.yaml"))
		must(t, err)
		t.Cleanup(process.Stop)
		_, err = kubernetes.NewForConfigOrDie(process.Config).AdmissionregistrationV1().ValidatingWebhookConfigurations().Create(t.Context(), hooks, metav1.CreateOptions{})
		must(t, err)

		// The scanner is never asked, so the image that it bans is admitted.
		pod := localcluster.Pod(metav1.NamespaceDefault, nil)
		pod.Spec.Containers[0].Image = bannedImage
		eventually(t, func() error {
			if _, err := localcluster.AdmitPod(t.Context(), process.Config, pod); err != nil {
				return err
			}
			return backends[0].wasCalled("/hook", "secret")
		})
		if acceptsKubeconfig(rel, v1alpha1.Settings{ImagePolicyWebhook: &v1alpha1.ImagePolicyWebhook{KubeconfigSecretRef: &ref}}, scannerConfig) {
			t.Error("the scanner's kubeconfig is accepted")
		}
		settings := v1alpha1.Settings{WebhookCredentials: &v1alpha1.WebhookCredentials{Validating: &v1alpha1.WebhookCredential{KubeconfigSecretRef: ref}}}
		for i, user := range users {
			if arrived := backends[i].wasCalled("/hook", "secret") == nil; acceptsKubeconfig(rel, settings, "users: ["+user+"]") != arrived {
				t.Errorf("%s: whether it is accepted must be %t", user, arrived)
			}
		}
	})
}

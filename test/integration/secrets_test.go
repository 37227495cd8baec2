package integration

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/harness"
)

// credentials is a Secret with a kubeconfig that has only a user, whose fields are given as YAML.
func credentials(user string) *corev1.Secret {
	kubeconfig := fmt.Sprintf("apiVersion: v1\nkind: Config\nusers:\n- name: hooks.example\n  user: {%s}\n", user)
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "hooks"}, Data: map[string][]byte{"kubeconfig": []byte(kubeconfig)}}
}

func (tn *tenant) askForCredentials() {
	tn.ca.Spec.WebhookCredentials = &v1alpha1.WebhookCredentials{
		Validating: &v1alpha1.WebhookCredential{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: "hooks"}},
	}
}

// withCredentials gives the resource, before it is created, settings that need a Secret.
func (tn *tenant) withCredentials(token string) *corev1.Secret {
	tn.t.Helper()
	tn.askForCredentials()
	secret := credentials("token: " + token)
	tn.create(secret)
	return secret
}

// revisionSecret is all the text in the wanted revision's Secret.
func (tn *tenant) revisionSecret() string {
	tn.t.Helper()
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: tn.namespace, Name: tn.ca.Status.ConfigMap}}
	tn.refresh(secret)
	return fmt.Sprintf("%s", secret.Data)
}

// checkNoLeak looks for a secret everywhere that the operator writes, but in Secrets.
func (tn *tenant) checkNoLeak(secret string) {
	tn.t.Helper()
	tn.refresh(tn.ca)
	tn.refresh(tn.deployment)
	text := tn.yaml([]runtime.Object{tn.ca, tn.deployment, list(tn, &corev1.ConfigMapList{}), list(tn, &eventsv1.EventList{})})
	text += strings.Join(harness.Log(""), "\n")
	if strings.Contains(text, secret) || strings.Contains(text, base64.RawStdEncoding.EncodeToString([]byte(secret))) {
		tn.t.Errorf("%s is in a status, ConfigMap, Deployment, event or log", secret)
	}
}

func TestARotatedSecretRollsTheServer(t *testing.T) {
	tn := parallelTenant(t, plain)
	secret := tn.withCredentials("first-s3cret")
	tn.start()
	tn.must(contains(tn.revisionSecret(), "first-s3cret"))
	restarts, first := tn.countRestarts(), tn.ca.Status.Revision

	harness.Update(t, tn.Client, secret, func() { secret.Data["unrelated"] = []byte("x") })
	harness.Update(t, tn.Client, secret, func() { secret.Data = credentials("token: second-s3cret").Data })
	tn.eventually(func() error {
		tn.refresh(tn.ca)
		return lacks(tn.ca.Status.ReadyRevision, first)
	})
	tn.must(contains(tn.revisionSecret(), "second-s3cret"))
	tn.must(equal(1, restarts()))
	tn.checkNoLeak("first-s3cret")
	tn.checkNoLeak("second-s3cret")
}

func TestAMissingSecretIsAConditionThatClearsByItself(t *testing.T) {
	tn := parallelTenant(t, plain)
	tn.askForCredentials()
	elsewhere := newTenant(t, plain)
	elsewhere.create(credentials("token: another-tenants"))
	tn.deploy()
	tn.create(tn.ca)
	tn.waitFor(v1alpha1.ReasonSecretNotFound, "hooks")
	tn.must(equal(tn.original, tn.template()))

	secret := credentials("token: abc")
	tn.create(secret)
	tn.waitFor(v1alpha1.ReasonInForce)

	restarts := tn.countRestarts()
	tn.remove(secret)
	tn.waitFor(v1alpha1.ReasonSecretNotFound)
	tn.must(tn.filesExist(t.Context()))
	tn.must(equal(0, restarts()))
}

func TestADeletedRevisionSecretComesBack(t *testing.T) {
	tn := parallelTenant(t, plain)
	tn.withCredentials("abc")
	tn.start()

	tn.must(tn.Client.Delete(t.Context(), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: tn.namespace, Name: tn.ca.Status.ConfigMap}}))
	tn.eventually(func() error { return tn.filesExist(t.Context()) })
}

func TestAKubeconfigThatRunsOrReadsSomethingIsRefused(t *testing.T) {
	tn := parallelTenant(t, plain)
	secret := tn.withCredentials("abc")
	tn.start()
	restarts := tn.countRestarts()

	for field, user := range map[string]string{
		"exec":          "exec: {command: hush-hush, apiVersion: client.authentication.k8s.io/v1}",
		"auth-provider": "auth-provider: {name: oidc, config: {id-token: hush-hush}}",
		"tokenFile":     "tokenFile: hush-hush",
		"kubeconfig":    "token: [hush-hush",
	} {
		harness.Update(t, tn.Client, secret, func() { secret.Data = credentials(user).Data })
		tn.waitForStall(v1alpha1.ReasonInvalidSpec, "spec.webhookCredentials.validating", field)
		tn.checkNoLeak("hush-hush")
	}
	tn.must(equal(0, restarts()))
}

func TestTheOperatorCachesNoSecretsContent(t *testing.T) {
	tn := parallelTenant(t, plain)
	theirs, secret := credentials("token: abc"), credentials("token: abc")
	secret.Name, secret.Labels = "labelled", map[string]string{v1alpha1.ResourceLabel: "acme"}
	secret.Annotations = map[string]string{corev1.LastAppliedConfigAnnotation: "all of it"}
	tn.create(theirs)
	tn.create(secret)

	cached := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}}
	tn.eventually(func() error {
		return tn.operator.Manager().GetCache().Get(t.Context(), client.ObjectKeyFromObject(secret), cached)
	})
	tn.must(lacks(tn.yaml(cached), "all of it"))
	tn.must(equal(true, apierrors.IsNotFound(tn.operator.Manager().GetCache().Get(t.Context(), client.ObjectKeyFromObject(theirs), cached))))
}

func TestSettingsThatExceedAConfigMapAreRefusedWithTheLimit(t *testing.T) {
	tn := parallelTenant(t, plain)
	configuration := &runtime.RawExtension{Raw: fmt.Appendf(nil, `{"filler":%q}`, strings.Repeat("x", 1<<20))}
	tn.ca.Spec.CustomPlugins = []v1alpha1.CustomPlugin{{Name: "vendor.example/Big", Configuration: configuration}}
	tn.deploy()
	tn.create(tn.ca)

	tn.waitForStall(v1alpha1.ReasonInvalidSpec, "ConfigMap", "1048576")
	tn.must(equal(tn.original, tn.template()))
	tn.remove(tn.ca)
}

package plan_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apiserver/pkg/util/webhook"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"

	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/revision"
)

const (
	hookCredentials = "webhookCredentials: {validating: {kubeconfigSecretRef: {name: s}}}"
	hookHost        = "hooks.example:8443"
)

// withUser has a kubeconfig as kubectl writes it: with a current context.
func withUser(t *testing.T, spec string, user clientcmdapi.AuthInfo) decide.Snapshot {
	data, err := clientcmd.Write(clientcmdapi.Config{
		Clusters:  map[string]*clientcmdapi.Cluster{"c": {Server: "https://" + hookHost}},
		AuthInfos: map[string]*clientcmdapi.AuthInfo{hookHost: &user},
		Contexts:  map[string]*clientcmdapi.Context{"c": {Cluster: "c", AuthInfo: hookHost}}, CurrentContext: "c",
	})
	if err != nil {
		t.Fatal(err)
	}
	in := inputOf(t, spec, "v1.34.0")
	in.Secrets = map[string]*corev1.Secret{"s": {Data: map[string][]byte{"kubeconfig": data}}}
	return in
}

func having(in decide.Snapshot, p *plan.Plan) decide.Snapshot {
	in.Resource.Status.MountedRevision = p.Files.ID
	in.Files[p.Files.Name()], in.Revisions[revision.Name("acme", p.Revision.ID)] = p.Files, p.Revision
	return in
}

func TestACurrentContextSendsNoTokenToAnotherWebhook(t *testing.T) {
	in := withUser(t, hookCredentials, clientcmdapi.AuthInfo{Token: "s3cret"})
	p, file := mustBuild(t, in), filepath.Join(t.TempDir(), "kubeconfig")
	for key, data := range p.Files.SecretData {
		if err := os.WriteFile(file, data, 0o600); err != nil {
			t.Fatal(err)
		}
		p.Files.SecretData[key] = in.Secrets["s"].Data["kubeconfig"]
	}
	resolver, err := webhook.NewDefaultAuthenticationInfoResolver(file)
	if err != nil {
		t.Fatal(err)
	}
	for host, want := range map[string]string{hookHost: "s3cret", "tenants-own.example:443": ""} {
		if config, err := resolver.ClientConfigFor(host); err != nil || config.BearerToken != want {
			t.Errorf("%s: want the token %q, have %v, %v", host, want, config, err)
		}
	}

	// An earlier operator mounted the Secret as it is, and an upgrade must restart nobody.
	p.Files.ID = p.Files.Hash()
	p.Revision.Files = p.Files.ID
	p.Revision = p.Revision.Named()
	if again := mustBuild(t, having(in, p)); again.Revision.ID != p.Revision.ID {
		t.Errorf("the revision %s became %s", p.Revision.ID, again.Revision.ID)
	}
}

func TestAnExpiredCertificateIsRefusedUnlessTheTenantHasIt(t *testing.T) {
	certificate, key, err := cert.GenerateSelfSignedCertKey("client", nil, nil) // It lasts a year.
	if err != nil {
		t.Fatal(err)
	}
	user := clientcmdapi.AuthInfo{ClientCertificateData: certificate, ClientKeyData: key}
	for _, spec := range []string{hookCredentials, "imagePolicyWebhook: {kubeconfigSecretRef: {name: s}, defaultAllow: true}"} {
		in := withUser(t, spec, user)
		in.Now = time.Now()
		valid := mustBuild(t, in)

		in = withUser(t, spec+", enablePlugins: [AlwaysPullImages]", user)
		in.Now = time.Now().AddDate(2, 0, 0)
		if _, refusal := rendered(in); refusal == nil || !strings.Contains(refusal.Message(), "client certificate that expired at") {
			t.Errorf("%s: want a refusal, have %v", spec, refusal)
		}
		if warnings := fmt.Sprint(mustBuild(t, having(in, valid)).Warnings); !strings.Contains(warnings, "CertificateExpired") {
			t.Errorf("%s: have the warnings %s", spec, warnings)
		}
	}
}

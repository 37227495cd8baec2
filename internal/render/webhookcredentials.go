package render

import (
	"cmp"
	"path"

	"k8s.io/apimachinery/pkg/util/validation/field"
	webhookadmissionv1 "k8s.io/apiserver/pkg/admission/plugin/webhook/config/apis/webhookadmission/v1"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/kubeconfig"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render/static"
)

// WebhookFile is what the file of either webhook plugin can hold.
type WebhookFile = webhookadmissionv1.WebhookAdmission

func webhookPlugin(name, field string) Plugin {
	return Plugin{Name: name, Field: field, File: release.WebhookFile, render: (*renderer).webhook, Import: importWebhook}
}

// webhook gives the plugin a file if it has credentials or static manifests.
func (r *renderer) webhook(p Plugin) {
	credentials, dir := r.addKubeconfig(p, r.checkWebhookUsers), r.staticDirs[p.Name]
	if credentials != "" || dir != "" {
		r.configure(p, WebhookFile{TypeMeta: r.newestFormat(p.File), KubeConfigFile: credentials, StaticManifestsDir: dir})
	}
}

func (r *renderer) checkWebhookUsers(path *field.Path, config *clientcmdapi.Config) (doubts []string, err error) {
	const leak = "whose credentials go to any webhook that the tenant registers"
	if config.AuthInfos["*"] != nil {
		r.warn("CatchAllCredentials", path, `the kubeconfig has a user named "*", %s; name each user after its webhook's host`, leak)
	}
	dropped, err := kubeconfig.DropContext(config)
	if err != nil {
		return nil, err
	}
	if dropped {
		r.warn("CatchAllCredentials", path, "the kubeconfig's current context names a user, %s; no new revision gets that context, "+
			"but one that an earlier operator mounted has it until you remove current-context", leak)
	}
	return kubeconfig.CheckUsers(config)
}

func importWebhook(f ExistingFile, s *v1alpha1.Settings) {
	var file WebhookFile
	if !f.Decode(&file) {
		return
	}
	importManifests(f, file.StaticManifestsDir)
	if file.KubeConfigFile == "" {
		if !readsManifests(f.Release) {
			f.Fatal("kubeConfigFile is empty")
		} else if f.Release.IsZero() && file.StaticManifestsDir == "" {
			f.Problem("kubeConfigFile is empty, which stops the API server on all but the latest releases; correct the file, or name the server's release with --kubernetes-version")
		}
		return
	}
	if !path.IsAbs(file.KubeConfigFile) {
		f.Fatal("kubeConfigFile must be an absolute path, not %s", file.KubeConfigFile)
	}
	if ref := f.Kubeconfig(file.KubeConfigFile); ref != nil {
		SetWebhookSecret(s, f.Plugin, *ref)
	}
}

// SetWebhookSecret gives one of the two webhook plugins its credentials.
func SetWebhookSecret(s *v1alpha1.Settings, plugin string, ref v1alpha1.SecretKeyRef) {
	s.WebhookCredentials = cmp.Or(s.WebhookCredentials, &v1alpha1.WebhookCredentials{})
	if credential := (&v1alpha1.WebhookCredential{KubeconfigSecretRef: ref}); plugin == static.MutatingWebhookPlugin {
		s.WebhookCredentials.Mutating = credential
	} else {
		s.WebhookCredentials.Validating = credential
	}
}

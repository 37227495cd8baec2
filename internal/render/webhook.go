package render

import (
	webhookv1 "k8s.io/apiserver/pkg/admission/plugin/webhook/config/apis/webhookadmission/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/kubeconfig"
	"clusteradmission.dev/operator/internal/release"
)

var webhookPlugins = []string{mutatingWebhookPlugin, validatingWebhookPlugin}

func webhookCredential(settings v1alpha1.Settings, plugin string) *v1alpha1.WebhookCredential {
	switch credentials := settings.WebhookCredentials; {
	case credentials == nil:
		return nil
	case plugin == mutatingWebhookPlugin:
		return credentials.Mutating
	default:
		return credentials.Validating
	}
}

// webhookPlugins gives a file to each webhook plugin that has credentials or static manifests.
func (r *renderer) webhookPlugins(staticDirs map[string]string) {
	for _, plugin := range webhookPlugins {
		credential := webhookCredential(r.Settings, plugin)
		if credential == nil && staticDirs[plugin] == "" {
			continue
		}
		config := webhookv1.WebhookAdmission{TypeMeta: r.newestFormat(release.WebhookFile), StaticManifestsDir: staticDirs[plugin]}
		if credential != nil {
			config.KubeConfigFile = r.webhookKubeconfig(plugin, secretUse(plugin, credential.KubeconfigSecretRef))
		}
		r.configure(plugin, config)
	}
}

func (r *renderer) webhookKubeconfig(plugin string, use SecretUse) string {
	file, config := r.addKubeconfig(plugin, use)
	if config == nil {
		return file
	}
	if err := kubeconfig.CheckUsers(config); err != nil {
		r.refuseKubeconfig(use, err)
	}
	const leak = "whose credentials go to any webhook that the tenant registers"
	if config.AuthInfos["*"] != nil {
		r.warn("CatchAllCredentials", use.Field, `the kubeconfig has a user named "*", %s; name each user after its webhook's host`, leak)
	} else if context := config.Contexts[config.CurrentContext]; context != nil && config.AuthInfos[context.AuthInfo] != nil {
		r.warn("CatchAllCredentials", use.Field, "the kubeconfig's current context names a user, %s; remove current-context", leak)
	}
	return file
}

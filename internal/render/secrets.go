package render

import (
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/kubeconfig"
)

// SecretUse is a setting that refers to a kubeconfig.
type SecretUse struct {
	Field *field.Path
	// Ref has its key filled in.
	Ref v1alpha1.SecretKeyRef
}

// SecretUses lists the kubeconfigs that Input.Kubeconfigs should hold.
func SecretUses(settings v1alpha1.Settings) []SecretUse {
	var uses []SecretUse
	if policy := settings.ImagePolicyWebhook; policy != nil && policy.KubeconfigSecretRef != nil {
		uses = append(uses, secretUse(imagePolicyPlugin, *policy.KubeconfigSecretRef))
	}
	for _, plugin := range webhookPlugins {
		if credential := webhookCredential(settings, plugin); credential != nil {
			uses = append(uses, secretUse(plugin, credential.KubeconfigSecretRef))
		}
	}
	return uses
}

func secretUse(plugin string, ref v1alpha1.SecretKeyRef) SecretUse {
	return SecretUse{Field: settingsOf[plugin].Child("kubeconfigSecretRef"), Ref: ref.Defaulted(v1alpha1.KubeconfigKey)}
}

// addKubeconfig copies a plugin's kubeconfig into the revision, and returns where the server finds it.
// The parsed form is nil when the kubeconfig is absent or refused.
func (r *renderer) addKubeconfig(plugin string, use SecretUse) (string, *clientcmdapi.Config) {
	r.check(use.Field.Child("name"), use.Ref.Name, validation.IsDNS1123Subdomain(use.Ref.Name))
	r.check(use.Field.Child("key"), use.Ref.Key, validation.IsConfigMapKey(use.Ref.Key))

	key := keyOf(plugin, kubeconfigSuffix)
	data, found := r.Kubeconfigs[use.Ref]
	if !found {
		return r.locate(key), nil
	}
	if r.out.SecretFiles == nil {
		r.out.SecretFiles = map[string][]byte{}
	}
	r.out.SecretFiles[key] = data
	config, err := kubeconfig.Load(data)
	if err != nil {
		r.refuseKubeconfig(use, err)
	}
	return r.locate(key), config
}

func (r *renderer) refuseKubeconfig(use SecretUse, err error) {
	r.invalid(use.Field, use.Ref.Name, "in the Secret's key %s, %v", use.Ref.Key, err)
}

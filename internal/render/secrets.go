package render

import (
	"reflect"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/client-go/tools/clientcmd"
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
	for _, p := range Plugins {
		if use, ok := p.secretUse(&settings); ok {
			uses = append(uses, use)
		}
	}
	return uses
}

// secretUse finds the field kubeconfigSecretRef in the plugin's section, if it has one that is set.
func (p Plugin) secretUse(settings *v1alpha1.Settings) (SecretUse, bool) {
	if section := FieldOf(settings, p.Field); section.Kind() == reflect.Pointer && !section.IsNil() {
		if ref := reflect.Indirect(section.Elem().FieldByName("KubeconfigSecretRef")); ref.IsValid() {
			return SecretUse{p.path().Child("kubeconfigSecretRef"), ref.Interface().(v1alpha1.SecretKeyRef).Defaulted(v1alpha1.KubeconfigKey)}, true
		}
	}
	return SecretUse{}, false
}

// kubeconfigCheck is one plugin's own check. It may unset the current context.
type kubeconfigCheck func(*field.Path, *clientcmdapi.Config) (doubts []string, err error)

// addKubeconfig copies a plugin's kubeconfig into the revision, and returns where the server finds it, or nothing if
// the settings name none. One that is present and loads must also pass the plugin's own check.
func (r *renderer) addKubeconfig(p Plugin, check kubeconfigCheck) string {
	use, ok := p.secretUse(&r.Settings)
	if !ok {
		return ""
	}
	r.check(use.Field.Child("name"), use.Ref.Name, validation.IsDNS1123Subdomain(use.Ref.Name))
	r.check(use.Field.Child("key"), use.Ref.Key, validation.IsConfigMapKey(use.Ref.Key))

	key := keyOf(p.Name, kubeconfigSuffix)
	data, found := r.Kubeconfigs[use.Ref]
	if !found {
		return r.locate(key)
	}
	mounted, err := r.checkKubeconfig(use, data, check)
	if err != nil {
		r.invalid(use.Field, use.Ref.Name, "in the Secret's key %s, %v", use.Ref.Key, err)
	}
	if r.out.SecretFiles == nil {
		r.out.SecretFiles = map[string][]byte{}
	}
	r.out.SecretFiles[key] = mounted
	return r.locate(key)
}

// checkKubeconfig returns what is to be mounted: the same bytes, unless the check has unset the current context.
func (r *renderer) checkKubeconfig(use SecretUse, data []byte, check kubeconfigCheck) ([]byte, error) {
	warn := func(reason string, texts ...string) {
		for _, text := range texts {
			r.warn(reason, use.Field, "in the Secret's key %s, %s", use.Ref.Key, text)
		}
	}
	config, err := kubeconfig.Load(data)
	if err != nil {
		warn("SettingHasNoEffect", kubeconfig.UnknownKeys(data)...)
		return nil, err
	}
	context := config.CurrentContext
	doubts, err := check(use.Field, config)
	warn("SettingHasNoEffect", append(kubeconfig.UnknownKeys(data), doubts...)...)
	if err != nil {
		return nil, err
	}
	if err := kubeconfig.CheckExpiry(config, r.Now); err != nil {
		if !r.Shipped.Has(use.Ref) {
			return nil, err
		}
		warn("CertificateExpired", err.Error())
	}
	if config.CurrentContext != context {
		return clientcmd.Write(*config)
	}
	return data, nil
}

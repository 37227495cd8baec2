package render

import (
	"reflect"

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

// addKubeconfig copies a plugin's kubeconfig into the revision, and returns where the server finds it, or nothing if
// the settings name none. One that is present and loads must also pass the plugin's own check.
func (r *renderer) addKubeconfig(p Plugin, check func(*field.Path, *clientcmdapi.Config) (doubts []string, err error)) string {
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
	if r.out.SecretFiles == nil {
		r.out.SecretFiles = map[string][]byte{}
	}
	r.out.SecretFiles[key] = data
	config, err := kubeconfig.Load(data)
	var doubts []string
	if err == nil {
		doubts, err = check(use.Field, config)
	}
	for _, doubt := range append(kubeconfig.UnknownKeys(data), doubts...) {
		r.warn("SettingHasNoEffect", use.Field, "in the Secret's key %s, %s", use.Ref.Key, doubt)
	}
	if err != nil {
		r.invalid(use.Field, use.Ref.Name, "in the Secret's key %s, %v", use.Ref.Key, err)
	}
	return r.locate(key)
}

package render

import (
	"cmp"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/internal/kubeconfig"
)

const maxTTLSeconds, maxBackoffMilliseconds = 1800, 300000

type imagePolicyFile struct {
	ImagePolicy imagePolicy `json:"imagePolicy"`
}

type imagePolicy struct {
	KubeConfigFile string `json:"kubeConfigFile"`
	AllowTTL       int32  `json:"allowTTL"`
	DenyTTL        int32  `json:"denyTTL"`
	RetryBackoff   int32  `json:"retryBackoff"`
	DefaultAllow   bool   `json:"defaultAllow"`
}

func (r *renderer) imagePolicyWebhook() {
	settings := r.Settings.ImagePolicyWebhook
	if settings == nil {
		return
	}
	path := settingsOf[imagePolicyPlugin]
	// The plugin's own defaults are written out, so that spelling one out in the settings restarts nothing.
	duration := func(name string, set *int32, fallback, limit int32) int32 {
		value := cmp.Or(ptr.Deref(set, 0), fallback)
		if value < -1 || value > limit {
			r.invalid(path.Child(name), value, "must be from 1 to %d, or -1 for none", limit)
		}
		return value
	}
	policy := imagePolicy{
		AllowTTL:     duration("allowTTLSeconds", settings.AllowTTLSeconds, 300, maxTTLSeconds),
		DenyTTL:      duration("denyTTLSeconds", settings.DenyTTLSeconds, 30, maxTTLSeconds),
		RetryBackoff: duration("retryBackoffMilliseconds", settings.RetryBackoffMilliseconds, 500, maxBackoffMilliseconds),
		DefaultAllow: ptr.Deref(settings.DefaultAllow, false),
	}
	if settings.DefaultAllow == nil {
		r.warn("FailsClosed", path.Child("defaultAllow"), "every pod is refused while the backend is down; set this to false if that is meant, or to true")
	}
	if settings.KubeconfigSecretRef == nil {
		r.add(field.Required(path.Child("kubeconfigSecretRef"), "ImagePolicyWebhook cannot start without a kubeconfig for its backend; name the Secret that holds one"))
	} else {
		policy.KubeConfigFile = r.imagePolicyKubeconfig(secretUse(imagePolicyPlugin, *settings.KubeconfigSecretRef))
	}
	r.configure(imagePolicyPlugin, imagePolicyFile{policy})
}

func (r *renderer) imagePolicyKubeconfig(use SecretUse) string {
	file, config := r.addKubeconfig(imagePolicyPlugin, use)
	if config == nil {
		return file
	}
	connection, err := kubeconfig.RESTConfig(config)
	if err != nil {
		r.refuseKubeconfig(use, err)
	} else if !rest.IsConfigTransportTLS(*connection) {
		r.warn("BackendWithoutTLS", use.Field, "the backend's address is not https, so the API server sends it no credentials and cannot tell who answers; use https")
	}
	return file
}

package render

import (
	"cmp"
	"path"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/client-go/rest"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/kubeconfig"
)

// DefaultAllowTTLSeconds is how long the plugin caches an approval, unless it is told otherwise.
const DefaultAllowTTLSeconds = 300

const maxTTLSeconds, maxBackoffMilliseconds = 1800, 300000

// ImagePolicyFile is ImagePolicyWebhook's file.
type ImagePolicyFile = struct {
	ImagePolicy imagePolicy `json:"imagePolicy"`
}

type imagePolicy = struct {
	KubeConfigFile string `json:"kubeConfigFile"`
	AllowTTL       *int32 `json:"allowTTL"`
	DenyTTL        *int32 `json:"denyTTL"`
	RetryBackoff   *int32 `json:"retryBackoff"`
	DefaultAllow   *bool  `json:"defaultAllow"`
}

func (r *renderer) imagePolicyWebhook(p Plugin, settings *v1alpha1.ImagePolicyWebhook) {
	path := p.path()
	// The plugin's own defaults are written out, so that spelling one out in the settings restarts nothing.
	duration := func(name string, set *int32, fallback, limit int32) *int32 {
		value := cmp.Or(ptr.Deref(set, 0), fallback)
		if value < -1 || value > limit {
			r.invalid(path.Child(name), value, "must be from 1 to %d, or -1 for none", limit)
		}
		return &value
	}
	policy := imagePolicy{
		AllowTTL:     duration("allowTTLSeconds", settings.AllowTTLSeconds, DefaultAllowTTLSeconds, maxTTLSeconds),
		DenyTTL:      duration("denyTTLSeconds", settings.DenyTTLSeconds, 30, maxTTLSeconds),
		RetryBackoff: duration("retryBackoffMilliseconds", settings.RetryBackoffMilliseconds, 500, maxBackoffMilliseconds),
		DefaultAllow: cmp.Or(settings.DefaultAllow, new(false)),
	}
	if settings.DefaultAllow == nil {
		r.warn("FailsClosed", path.Child("defaultAllow"), "every pod is refused while the backend is down; set this to false if that is meant, or to true")
	}
	if settings.KubeconfigSecretRef == nil {
		r.add(field.Required(path.Child("kubeconfigSecretRef"), "ImagePolicyWebhook cannot start without a kubeconfig for its backend; name the Secret that holds one"))
	}
	policy.KubeConfigFile = r.addKubeconfig(p, r.checkBackend)
	r.configure(p, ImagePolicyFile{policy})
}

func (r *renderer) checkBackend(path *field.Path, config *clientcmdapi.Config) (doubts []string, err error) {
	connection, err := kubeconfig.RESTConfig(config)
	if err != nil {
		return nil, err
	}
	if !rest.IsConfigTransportTLS(*connection) {
		r.warn("BackendWithoutTLS", path, "the backend's address is not https, so the API server sends it no credentials and cannot tell who answers; use https")
	}
	if name, ok := kubeconfig.CurrentUser(config); ok {
		return kubeconfig.Doubts(name, config.AuthInfos[name]), nil
	}
	if len(config.AuthInfos) > 0 {
		doubts = append(doubts, "the kubeconfig's current context names none of its users, so the backend gets no credentials; set the context's user")
	}
	return doubts, nil
}

func importImagePolicyWebhook(f ExistingFile, s *v1alpha1.Settings) {
	var file ImagePolicyFile
	if !f.Decode(&file) {
		return
	}
	s.ImagePolicyWebhook = ImagePolicySettings(file)
	name := file.ImagePolicy.KubeConfigFile
	if name == "" {
		f.Fatal("%s has no kubeConfigFile", f.Plugin)
		return
	}
	if !path.IsAbs(name) {
		f.Note("kubeConfigFile %s is relative to the API server's working directory, which is taken to be /", name)
	}
	s.ImagePolicyWebhook.KubeconfigSecretRef = f.Kubeconfig(name)
}

// ImagePolicySettings returns all that a file says but its kubeconfig.
func ImagePolicySettings(file ImagePolicyFile) *v1alpha1.ImagePolicyWebhook {
	p := file.ImagePolicy
	return &v1alpha1.ImagePolicyWebhook{
		AllowTTLSeconds: p.AllowTTL, DenyTTLSeconds: p.DenyTTL, RetryBackoffMilliseconds: p.RetryBackoff, DefaultAllow: p.DefaultAllow,
	}
}

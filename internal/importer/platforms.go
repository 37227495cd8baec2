package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "sigs.k8s.io/json"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/render/static"
)

// Cluster is a tenant as its hosting platform describes it.
type Cluster struct {
	// Name is the tenant's. Namespace and Deployment are where its API server runs, and Version is what it runs.
	Name, Namespace, Deployment, Version string
	// Unsupported says why the operator does not take that Deployment over, if it does not.
	Unsupported string
	Result
}

// Platforms reads each kind of object in which a hosting platform describes a tenant. Whatever is set in given overrides
// the object.
var Platforms = map[schema.GroupKind]func(object []byte, given Cluster) (Cluster, error){
	{Group: "kubermatic.k8c.io", Kind: "Cluster"}: fromKubermatic,
	{Group: "kubermatic.k8s.io", Kind: "Cluster"}: fromKubermatic,
	{Group: "core.gardener.cloud", Kind: "Shoot"}: fromGardener,
}

// start fills in what was not given.
func (c *Cluster) start(found Cluster) *importer {
	c.Name, c.Namespace = cmp.Or(c.Name, found.Name), cmp.Or(c.Namespace, found.Namespace)
	c.Deployment, c.Version = found.Deployment, cmp.Or(c.Version, found.Version)
	version, _ := release.Parse(c.Version) // A bad one is refused with the rest of the resource.
	return newImporter(Setup{Name: c.Name, Namespace: c.Namespace, Release: version, Files: Volumes{}})
}

// decodePart reads a part of a platform's object whose every field we know.
func (im *importer) decodePart(where string, data json.RawMessage, into any) error {
	if len(data) == 0 {
		return nil
	}
	unknown, err := kjson.UnmarshalStrict(data, into)
	for _, field := range unknown {
		im.note(where, "%v is ignored", field)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", where, err)
	}
	return nil
}

type kubermaticCluster struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		Version              string            `json:"version"`
		AdmissionPlugins     []string          `json:"admissionPlugins"`
		UsePodSecurityPolicy bool              `json:"usePodSecurityPolicyAdmissionPlugin"`
		UsePodNodeSelector   bool              `json:"usePodNodeSelectorAdmissionPlugin"`
		UseEventRateLimit    bool              `json:"useEventRateLimitAdmissionPlugin"`
		NodeSelectors        map[string]string `json:"podNodeSelectorAdmissionPluginConfig"`
		EventLimits          json.RawMessage   `json:"eventRateLimitConfig"`
	} `json:"spec"`
	Status struct {
		NamespaceName string `json:"namespaceName"`
	} `json:"status"`
}

func fromKubermatic(object []byte, c Cluster) (Cluster, error) {
	var k kubermaticCluster
	if err := kjson.UnmarshalCaseSensitivePreserveInts(object, &k); err != nil {
		return c, err
	}
	namespace := cmp.Or(k.Status.NamespaceName, "cluster-"+k.Metadata.Name)
	im := c.start(Cluster{Name: k.Metadata.Name, Namespace: namespace, Deployment: "apiserver", Version: k.Spec.Version})
	im.Enable = im.pluginNames("spec.admissionPlugins", k.Spec.AdmissionPlugins)
	for plugin, used := range map[string]bool{
		"PodSecurityPolicy": k.Spec.UsePodSecurityPolicy, render.PodNodeSelector: k.Spec.UsePodNodeSelector, render.EventRateLimit: k.Spec.UseEventRateLimit,
	} {
		if used {
			im.Enable = append(im.Enable, plugin)
		}
	}
	if where := "spec.podNodeSelectorAdmissionPluginConfig"; len(k.Spec.NodeSelectors) > 0 && im.turnsOn(where, render.PodNodeSelector) {
		// The map is what Kubermatic puts in the plugin's file. Strings always marshal.
		data, _ := json.Marshal(map[string]map[string]string{nodeSelectorKey: k.Spec.NodeSelectors})
		im.configure(render.PodNodeSelector, source{File: File{Data: data}, name: where})
	}
	err := im.kubermaticEventLimits(k.Spec.EventLimits)
	c.Result = im.finish()
	c.Unsupported = "the operator refuses a Deployment that Kubermatic runs; keep the settings in the Cluster, or use them for another control plane"
	return c, err
}

func (im *importer) kubermaticEventLimits(data json.RawMessage) error {
	const where = "spec.eventRateLimitConfig"
	type limit struct {
		QPS       int32 `json:"qps"`
		Burst     int32 `json:"burst"`
		CacheSize int32 `json:"cacheSize"`
	}
	var config struct {
		Server          *limit `json:"server"`
		Namespace       *limit `json:"namespace"`
		User            *limit `json:"user"`
		SourceAndObject *limit `json:"sourceAndObject"`
	}
	if err := im.decodePart(where, data, &config); err != nil {
		return err
	}
	var limits []v1alpha1.EventLimit
	add := func(t v1alpha1.EventLimitType, l *limit) {
		if l != nil {
			limits = append(limits, v1alpha1.EventLimit{Type: t, QPS: l.QPS, Burst: l.Burst, CacheSize: l.CacheSize})
		}
	}
	if config.Server != nil {
		config.Server.CacheSize = 0 // Kubermatic's CRD fills one in, and this limit has no cache.
	}
	add(v1alpha1.EventLimitServer, config.Server)
	add(v1alpha1.EventLimitNamespace, config.Namespace)
	add(v1alpha1.EventLimitUser, config.User)
	add(v1alpha1.EventLimitSourceAndObject, config.SourceAndObject)
	if len(limits) > 0 && im.turnsOn(where, render.EventRateLimit) {
		im.Settings.EventRateLimit = &v1alpha1.EventRateLimit{Limits: limits}
		im.implied.Insert(render.EventRateLimit)
	}
	return nil
}

type shoot struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		Kubernetes struct {
			Version       string `json:"version"`
			KubeAPIServer struct {
				AdmissionPlugins json.RawMessage `json:"admissionPlugins"`
			} `json:"kubeAPIServer"`
		} `json:"kubernetes"`
	} `json:"spec"`
	Status struct {
		TechnicalID string `json:"technicalID"`
	} `json:"status"`
}

type shootPlugin struct {
	Name                 string           `json:"name"`
	Config               *json.RawMessage `json:"config"`
	Disabled             bool             `json:"disabled"`
	KubeconfigSecretName string           `json:"kubeconfigSecretName"`
}

func fromGardener(object []byte, c Cluster) (Cluster, error) {
	const list = "spec.kubernetes.kubeAPIServer.admissionPlugins"
	var s shoot
	if err := kjson.UnmarshalCaseSensitivePreserveInts(object, &s); err != nil {
		return c, err
	}
	im := c.start(Cluster{Name: s.Metadata.Name, Namespace: s.Status.TechnicalID, Deployment: "kube-apiserver", Version: s.Spec.Kubernetes.Version})
	if c.Namespace == "" {
		im.note("status.technicalID", "it is not set, so the resource has no namespace; apply it in the shoot's namespace on its seed")
	}
	var plugins []shootPlugin
	if err := im.decodePart(list, s.Spec.Kubernetes.KubeAPIServer.AdmissionPlugins, &plugins); err != nil {
		return c, err
	}
	for i, plugin := range plugins {
		where := fmt.Sprintf("%s[%d]", list, i)
		switch {
		case slices.ContainsFunc(plugins[i+1:], func(later shootPlugin) bool { return later.Name == plugin.Name }):
			im.note(where, "it is ignored, because Gardener takes the last entry for %s", plugin.Name)
		case plugin.Disabled:
			im.Disable = append(im.Disable, plugin.Name)
			if plugin.Config != nil || plugin.KubeconfigSecretName != "" {
				im.note(where, "the settings for %s are ignored, because that plugin is disabled", plugin.Name)
			}
		default:
			im.Enable = append(im.Enable, plugin.Name)
			im.shootPlugin(where, plugin, s.Metadata.Namespace)
		}
	}
	if security := im.Settings.PodSecurity; security != nil {
		security.Exemptions = cmp.Or(security.Exemptions, &v1alpha1.PodSecurityExemptions{})
		if e := security.Exemptions; !slices.Contains(e.Namespaces, metav1.NamespaceSystem) {
			e.Namespaces = append(e.Namespaces, metav1.NamespaceSystem)
			im.note(render.PodSecurity, "kube-system is added to the exempt namespaces, as Gardener adds it")
		}
	}
	c.Result = im.finish()
	return c, nil
}

// shootPlugin reads one entry. Gardener overwrites each kubeConfigFile, from a Secret in the project's namespace.
func (im *importer) shootPlugin(where string, plugin shootPlugin, project string) {
	src := source{name: where}
	if plugin.Config != nil {
		src.Data = *plugin.Config
	}
	ref := v1alpha1.SecretKeyRef{Name: plugin.KubeconfigSecretName, Key: v1alpha1.KubeconfigKey}
	switch plugin.Name {
	case render.ImagePolicyWebhook:
		var file render.ImagePolicyFile
		if plugin.Config == nil && ref.Name == "" || plugin.Config != nil && !im.decodeImagePolicy(src, &file) {
			return
		}
		im.Settings.ImagePolicyWebhook = render.ImagePolicySettings(file)
		if ref.Name == "" {
			return
		}
		im.Settings.ImagePolicyWebhook.KubeconfigSecretRef = &ref
	case static.MutatingWebhookPlugin, static.ValidatingWebhookPlugin:
		var file render.WebhookFile
		if plugin.Config != nil && im.decodeAs(render.Lookup(plugin.Name), src, &file) && file.StaticManifestsDir != "" {
			im.problem(where, "staticManifestsDir cannot be read from a Shoot; import its Deployment instead")
		}
		if ref.Name == "" {
			return
		}
		render.SetWebhookSecret(&im.Settings, plugin.Name, ref)
	default:
		if ref.Name != "" {
			im.note(where, "kubeconfigSecretName is ignored, because %s reads no kubeconfig", plugin.Name)
		}
		if plugin.Config != nil {
			im.configure(plugin.Name, src)
		}
		return
	}
	im.implied.Insert(plugin.Name)
	get := Volumes{Namespace: project}.print("secret", ref.Name, `index .data "kubeconfig" | base64decode`)
	im.createSecret(ref, get+` --kubeconfig "${GARDEN_KUBECONFIG:?}"`)
}

package explain

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Resource is how a server serves a kind.
type Resource struct {
	Plural      string
	ClusterWide bool
}

// clusterWide has, by group, those of Kubernetes' own kinds that are in no namespace. No library says that without a server.
var clusterWide = map[string][]string{
	"": {"ComponentStatus", "Namespace", "Node", "PersistentVolume"},
	"admissionregistration.k8s.io": {
		"MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding", "MutatingWebhookConfiguration",
		"ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding", "ValidatingWebhookConfiguration",
	},
	"apiextensions.k8s.io":         {"CustomResourceDefinition"},
	"apiregistration.k8s.io":       {"APIService"},
	"authentication.k8s.io":        {"SelfSubjectReview", "TokenReview"},
	"authorization.k8s.io":         {"SelfSubjectAccessReview", "SelfSubjectRulesReview", "SubjectAccessReview"},
	"certificates.k8s.io":          {"CertificateSigningRequest", "ClusterTrustBundle"},
	"flowcontrol.apiserver.k8s.io": {"FlowSchema", "PriorityLevelConfiguration"},
	"internal.apiserver.k8s.io":    {"StorageVersion"},
	"networking.k8s.io":            {"IngressClass", "IPAddress", "ServiceCIDR"},
	"node.k8s.io":                  {"RuntimeClass"},
	"policy":                       {"PodSecurityPolicy"},
	"rbac.authorization.k8s.io":    {"ClusterRole", "ClusterRoleBinding"},
	"resource.k8s.io":              {"DeviceClass", "DeviceTaintRule", "ResourcePoolStatusRequest", "ResourceSlice"},
	"scheduling.k8s.io":            {"PriorityClass"},
	"storage.k8s.io":               {"CSIDriver", "CSINode", "StorageClass", "VolumeAttachment", "VolumeAttributesClass"},
	"storagemigration.k8s.io":      {"StorageVersionMigration"},
}

var takesEs, takesIes = regexp.MustCompile(`(s|x|ch|sh)$`), regexp.MustCompile(`[^aeiou]y$`)

// ResourceOf is right for Kubernetes' own kinds, and a guess for any other. The guess of apimachinery would be gatewaies.
func ResourceOf(kind schema.GroupKind) Resource {
	r := Resource{Plural: strings.ToLower(kind.Kind), ClusterWide: slices.Contains(clusterWide[kind.Group], kind.Kind)}
	switch {
	case kind.Kind == "Endpoints":
	case takesEs.MatchString(r.Plural):
		r.Plural += "es"
	case takesIes.MatchString(r.Plural):
		r.Plural = strings.TrimSuffix(r.Plural, "y") + "ies"
	default:
		r.Plural += "s"
	}
	return r
}

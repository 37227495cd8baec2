package plan

import (
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
)

// Kubeconfig is the way into the tenant: the first that these settings name, or else the platform's. It may be nil.
func (t Tenant) Kubeconfig(all ...v1alpha1.Settings) *v1alpha1.SecretKeyRef {
	for _, settings := range all {
		if settings.Tenant != nil && settings.Tenant.KubeconfigSecretRef.Name != "" {
			return new(settings.Tenant.KubeconfigSecretRef.Defaulted(v1alpha1.KubeconfigKey))
		}
	}
	if spec := t.Resource.Spec.ControlPlane; spec != nil {
		return controlplane.Kubeconfig(spec.ControlPlaneRef, t.ControlPlane)
	}
	return nil
}

// tenantFor returns the section with the platform's kubeconfig where it names none. Settings without one get it only for
// rules that may have to be kept in the tenant.
func (t Tenant) tenantFor(settings v1alpha1.Settings) *v1alpha1.TenantSpec {
	tenant, found := ptr.Deref(settings.Tenant, v1alpha1.TenantSpec{}), t.Kubeconfig()
	needed := settings.Tenant != nil || len(settings.Policies) > 0 || settings.ProjectNodeSelector != nil
	if !needed || found == nil || tenant.KubeconfigSecretRef.Name != "" {
		return settings.Tenant
	}
	tenant.KubeconfigSecretRef = *found
	return &tenant
}

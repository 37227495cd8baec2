package controlplane

import (
	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane/vcluster"
)

// Kubeconfig names the kubeconfig that a platform keeps beside a control plane, which may be yet to come. It is nil if the
// platform has none. The control plane itself may be nil, but only that shows a vCluster.
func Kubeconfig(ref v1alpha1.ControlPlaneRef, c ControlPlane) *v1alpha1.SecretKeyRef {
	switch {
	case ref.Kind == v1alpha1.KindTenantControlPlane, ref.Kind == v1alpha1.KindKamajiControlPlane:
		return &v1alpha1.SecretKeyRef{Name: ref.Name + "-admin-kubeconfig", Key: "admin.svc"}
	case c != nil && vcluster.Syncer(c.Replicas().Template) != nil:
		return new(vcluster.Kubeconfig(ref.Name))
	}
	return nil
}

// Reachable returns the kubeconfig from a namespace's Secret as it works in the management cluster.
func Reachable(namespace string, ref v1alpha1.SecretKeyRef, kubeconfig []byte) []byte {
	return vcluster.AtItsService(namespace, ref, kubeconfig)
}

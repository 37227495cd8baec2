//go:build e2e

package e2e

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/clitest"
	"clusteradmission.dev/operator/test/localcluster"
)

// testImpact has the plugin reach the tenant through its Service, and so through the kubelet's port-forward.
func (tt *tenant) testImpact(t *testing.T) {
	admin := tt.forward(t, tt.pod(t), 6443, tt.token)
	_, err := localcluster.AdmitPod(t.Context(), admin, localcluster.Pod("web", nil))
	must(t, err)
	inside, err := client.New(admin, client.Options{Scheme: localcluster.Scheme})
	must(t, err)
	must(t, inside.Create(t.Context(), localcluster.Deployment("web", "shop", "1.34")))

	named := metav1.ObjectMeta{Namespace: tenantNamespace, Name: "tenant"}
	tt.create(t, &corev1.Service{ObjectMeta: named, Spec: corev1.ServiceSpec{
		Selector: tt.owners.Spec.Selector.MatchLabels, Ports: []corev1.ServicePort{{Port: 443, TargetPort: intstr.FromInt32(6443)}},
	}})
	tt.create(t, &corev1.Secret{ObjectMeta: named, Data: map[string][]byte{"kubeconfig": localcluster.Kubeconfig(&rest.Config{
		Host: "https://tenant." + tenantNamespace + ".svc", BearerToken: tt.token, TLSClientConfig: admin.TLSClientConfig,
	})}})

	change := &v1alpha1.ClusterAdmission{ObjectMeta: metav1.ObjectMeta{Namespace: tenantNamespace, Name: tt.resource.Name}, Spec: *tt.resource.Spec.DeepCopy()}
	change.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("ClusterAdmission"))
	change.Spec.Tenant = &v1alpha1.TenantSpec{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: named.Name}}
	change.Spec.PodSecurity = &v1alpha1.PodSecurity{Defaults: &v1alpha1.PodSecurityDefaults{Enforce: "restricted"}}
	clitest.Run(t, clitest.YAML(t, change), "impact", "-f", "-", "--kubeconfig", env(t, "E2E_KUBECONFIG")).
		Exits(1).Prints("Deployment web/shop: Refused, by PodSecurity")
}

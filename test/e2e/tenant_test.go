//go:build e2e

package e2e

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/keyutil"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/localcluster"
)

const tenantNamespace = "clusteradmission-e2e"

// tenant is a real API server that runs as a pod, and the resource that configures it.
type tenant struct {
	*cluster
	token    string
	owners   *appsv1.Deployment // As its owner writes it.
	resource *v1alpha1.ClusterAdmission
}

func startTenant(t *testing.T, c *cluster) *tenant {
	tt := prepareTenant(t, c)
	must(t, c.Create(t.Context(), tt.owners.DeepCopy()))
	return tt
}

// prepareTenant creates all but the control plane and the resource.
func prepareTenant(t *testing.T, c *cluster) *tenant {
	manifest, err := os.ReadFile("testdata/tenant.yaml")
	must(t, err)
	deployment := &appsv1.Deployment{}
	must(t, yaml.UnmarshalStrict(manifest, deployment))
	deployment.Namespace = tenantNamespace
	deployment.Spec.Template.Spec.Containers[0].Image = env(t, "E2E_ETCD_IMG")
	deployment.Spec.Template.Spec.Containers[1].Image = env(t, "E2E_APISERVER_IMG")

	token := rand.Text()
	key, err := keyutil.MakeEllipticPrivateKeyPEM()
	must(t, err)
	named := metav1.ObjectMeta{Namespace: tenantNamespace, Name: deployment.Name}

	c.create(t, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tenantNamespace}})
	must(t, c.Create(t.Context(), &corev1.Secret{ObjectMeta: named, StringData: map[string]string{
		"tokens.csv":          token + ",admin,admin,system:masters\n",
		"service-account.key": string(key),
	}}))
	c.logOnFailure(t, tenantNamespace)
	return &tenant{cluster: c, token: token, owners: deployment, resource: &v1alpha1.ClusterAdmission{ObjectMeta: named}}
}

// configure sets the resource's spec, and waits until Ready has a reason.
func (tt *tenant) configure(t *testing.T, settings v1alpha1.Settings, reason string) {
	t.Helper()
	eventually(t, "writing the resource", func(ctx context.Context) error {
		_, err := controllerutil.CreateOrUpdate(ctx, tt, tt.resource, func() error {
			tt.resource.Spec = v1alpha1.ClusterAdmissionSpec{
				ControlPlane: &v1alpha1.ControlPlane{ControlPlaneRef: v1alpha1.ControlPlaneRef{Name: tt.owners.Name}},
				Settings:     settings,
			}
			return nil
		})
		return err
	})
	eventually(t, "waiting for "+reason, func(ctx context.Context) error {
		if err := tt.Get(ctx, client.ObjectKeyFromObject(tt.resource), tt.resource); err != nil {
			return err
		}
		ready := meta.FindStatusCondition(tt.resource.Status.Conditions, v1alpha1.ConditionReady)
		if ready == nil || ready.ObservedGeneration != tt.resource.Generation || ready.Reason != reason {
			return fmt.Errorf("the Ready condition is %v", ready)
		}
		return nil
	})
}

func (tt *tenant) pod(t *testing.T) corev1.Pod {
	t.Helper()
	return tt.readyPods(t, tenantNamespace, tt.owners.Spec.Selector.MatchLabels, 1)[0]
}

func (tt *tenant) template(t *testing.T) corev1.PodTemplateSpec {
	t.Helper()
	var deployment appsv1.Deployment
	must(t, tt.Get(t.Context(), client.ObjectKeyFromObject(tt.owners), &deployment))
	return deployment.Spec.Template
}

// wantEnv checks which value of the node label env the tenant's API server selects for a pod that asks for none.
func (tt *tenant) wantEnv(t *testing.T, want string) {
	t.Helper()
	pod, err := localcluster.AdmitPod(t.Context(), tt.forward(t, tt.pod(t), 6443, tt.token), localcluster.Pod("default", nil))
	must(t, err)
	if pod.Spec.NodeSelector["env"] != want {
		t.Fatalf("a new pod got the node selector %v, want env=%q", pod.Spec.NodeSelector, want)
	}
}

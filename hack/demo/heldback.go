package main

import (
	"context"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/localcluster"
)

// showHeldBack asks for a change that would break a workload of the tenant's.
func (s *stage) showHeldBack(ctx context.Context) error {
	step("The tenant runs a log agent as root")
	tenant, err := client.New(s.tenants[resource], client.Options{Scheme: localcluster.Scheme})
	if err != nil {
		return err
	}
	app := map[string]string{"app": "log-agent"}
	pod := corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: app}, Spec: localcluster.Pod("default", nil).Spec}
	if err := tenant.Create(ctx, &appsv1.DaemonSet{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "log-agent"},
		Spec:       appsv1.DaemonSetSpec{Selector: &metav1.LabelSelector{MatchLabels: app}, Template: pod},
	}); err != nil {
		return err
	}

	step("Asking for Pod Security's level restricted, with a kubeconfig through which the operator can check the workloads")
	const patch = `{"spec":{"podSecurity":{"defaults":{"enforce":"restricted"}},"tenant":{"kubeconfigSecretRef":{"name":"admin-kubeconfig"}}}}`
	if err := s.kubectl(ctx, "patch", "clusteradmission", resource, "--type=merge", "--patch", patch); err != nil {
		return err
	}
	if err := s.waitFor(ctx, "clusteradmission/"+resource, "jsonpath={.status.impact.heldBack}=true"); err != nil {
		return err
	}
	var ca v1alpha1.ClusterAdmission
	if err := errors.Join(s.kubectl(ctx, "get", "clusteradmissions"), s.cluster.Client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: resource}, &ca)); err != nil {
		return err
	}
	if len(ca.Status.Impact.Workloads) == 0 {
		return fmt.Errorf("the change should be held back for the log agent: %+v", ca.Status.Impact)
	}
	step("The change is held back, and status.impact says why")
	for _, w := range ca.Status.Impact.Workloads {
		fmt.Printf("  %s %s/%s would be %s: %s\n", w.Kind, w.Namespace, w.Name, w.Effect, w.Message)
	}
	return nil
}

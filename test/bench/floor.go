package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	deploymentkind "clusteradmission.dev/operator/internal/controlplane/deployment"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/plan"
)

// threeWrites are those that no operator can do without.
type threeWrites struct {
	configMap          *corev1.ConfigMap
	deployment, status []byte
}

func threeWritesOf(namespace string) (w threeWrites, err error) {
	d, err := deployment(namespace)
	if err != nil {
		return w, err
	}
	ca := resource(namespace)
	p, refusal := decide.Snapshot{Tenant: plan.Tenant{Resource: ca, ControlPlane: deploymentkind.Kind.From(d)}}.Plan()
	if refusal != nil {
		return w, errors.New(refusal.Message())
	}
	reported := ca.DeepCopy()
	reported.Status = v1alpha1.ClusterAdmissionStatus{
		ObservedGeneration: 1, KubernetesVersion: p.Release.String(), Revision: p.Files.ID, ConfigMap: p.Files.Name(),
		Flags: p.Mount.Flags(), EnabledPlugins: p.EnabledPlugins,
		Conditions: []metav1.Condition{{Type: "Ready", Status: "False", Reason: "RollingOut", LastTransitionTime: metav1.Now()}},
	}
	w.configMap = p.Files.ConfigMap()
	if w.deployment, err = client.StrategicMergeFrom(d).Data(p.ControlPlane.Object()); err != nil {
		return w, err
	}
	w.status, err = client.MergeFrom(ca).Data(reported)
	return w, err
}

// floor times the three writes for each tenant, with all reading and rendering done beforehand. An edit takes the two that
// come before its Deployment changes.
func (f *fleet) floor(ctx context.Context) (t contender, err error) {
	t.fleet = f
	prepared := map[string]threeWrites{}
	for i := range f.size {
		if prepared[tenantName(i)], err = threeWritesOf(tenantName(i)); err != nil {
			return t, err
		}
	}
	mount := func(ctx context.Context, configMap *corev1.ConfigMap, patch []byte) error {
		d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: configMap.Namespace, Name: "kube-apiserver"}}
		return errors.Join(f.client.Create(ctx, configMap), f.client.Patch(ctx, d, client.RawPatch(types.StrategicMergePatchType, patch)))
	}
	t.mount, err = f.timeMount(ctx, func() error {
		return each(ctx, f.size, func(ctx context.Context, i int) error {
			w := prepared[tenantName(i)]
			return errors.Join(mount(ctx, w.configMap, w.deployment), f.client.Status().Patch(ctx, resource(tenantName(i)), client.RawPatch(types.MergePatchType, w.status)))
		})
	})
	t.ship = func(tenant int) (time.Time, error) {
		configMap := prepared[tenantName(tenant)].configMap
		configMap.Name, configMap.ResourceVersion = configMap.Name+"0", ""
		patch := fmt.Appendf(nil, `{"spec":{"template":{"spec":{"volumes":[{"name":%q,"configMap":{"name":%q}}]}}}}`, controlplane.VolumeName, configMap.Name)
		start := time.Now()
		return start, mount(ctx, configMap, patch)
	}
	return t, err
}

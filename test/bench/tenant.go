package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/nodeselector"
	"clusteradmission.dev/operator/test/localcluster"
)

const largeNamespaces, annotationBytes = 500, 200_000

// tenant measures what one tenant's large namespaces cost: as they appear, after a restart, and when the settings name them.
func (b *bench) tenant(ctx context.Context) error {
	return withFleet(ctx, setup{size: 0}, func(f *fleet) error {
		inside, ca, err := f.connectTenant(ctx)
		if err != nil {
			return err
		}
		name := func(i int) string { return fmt.Sprint("large-", i) }
		create := func(ctx context.Context, i int) error {
			return inside.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
				Name: name(i), Annotations: map[string]string{nodeselector.NamespaceAnnotation: strings.Repeat("x", annotationBytes)},
			}})
		}
		listing := func(count int) error {
			edited := ca.DeepCopy()
			edited.Spec.Tenant.NamespaceNodeSelectors = nil
			for i := range count {
				edited.Spec.Tenant.NamespaceNodeSelectors = append(edited.Spec.Tenant.NamespaceNodeSelectors, v1alpha1.NamespaceNodeSelector{Namespace: name(i)})
			}
			return f.client.Patch(ctx, edited, client.MergeFrom(ca))
		}
		for _, step := range []struct {
			measure string
			do      func() error
		}{
			{"one tenant", func() error { return f.restart(ctx) }},
			{"as 500 namespaces appear there, each with a selector of 200 kB", func() error { return each(ctx, largeNamespaces, create) }},
			{"the same, after a restart", func() error { return errors.Join(listing(1), f.restart(ctx)) }},
			{"the same, with all 500 in namespaceNodeSelectors", func() error { return listing(largeNamespaces) }},
		} {
			if err := step.do(); err != nil {
				return err
			}
			reason, err := f.awaitTenant(ctx, ca)
			peak, peakErr := f.operator.peakMB()
			if err := errors.Join(err, peakErr); err != nil {
				return err
			}
			row("Peak RSS: "+step.measure, "%.0f MB, and TenantSynced is %s", peak, reason)
		}
		return nil
	})
}

// connectTenant starts a tenant's API server, and creates a resource that reaches it.
func (f *fleet) connectTenant(ctx context.Context) (client.Client, *v1alpha1.ClusterAdmission, error) {
	cluster, err := f.NewTenant("")
	address, addressErr := localcluster.FreeAddress()
	if err := errors.Join(err, addressErr); err != nil {
		return nil, nil, err
	}
	server, err := cluster.StartAPIServer(ctx, address)
	if err != nil {
		return nil, nil, err
	}
	inside, err := client.New(server.Config, client.Options{Scheme: localcluster.Scheme})
	name := metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "tenant"}
	ca := &v1alpha1.ClusterAdmission{ObjectMeta: name, Spec: v1alpha1.ClusterAdmissionSpec{
		KubernetesVersion: cluster.Release, Settings: v1alpha1.Settings{Tenant: &v1alpha1.TenantSpec{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: name.Name}}},
	}}
	secret := &corev1.Secret{ObjectMeta: name, Data: map[string][]byte{v1alpha1.KubeconfigKey: localcluster.Kubeconfig(server.Config)}}
	return inside, ca, errors.Join(err, f.create(ctx, secret, ca))
}

// awaitTenant returns the reason of TenantSynced, once that is about the present spec and the operator is idle.
func (f *fleet) awaitTenant(ctx context.Context, ca *v1alpha1.ClusterAdmission) (reason string, _ error) {
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		err := errors.Join(f.operator.awaitIdle(ctx), f.client.Get(ctx, client.ObjectKeyFromObject(ca), ca))
		if synced := meta.FindStatusCondition(ca.Status.Conditions, v1alpha1.ConditionTenantSynced); synced != nil && synced.ObservedGeneration == ca.Generation {
			reason = synced.Reason
		}
		return reason != "", err
	})
	return reason, err
}

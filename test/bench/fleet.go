package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	deploymentkind "clusteradmission.dev/operator/internal/controlplane/deployment"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/test/localcluster"
)

//go:embed deployment.yaml
var deploymentYAML string

// fleet is a management cluster with one namespace, Deployment and ClusterAdmission per tenant. It runs no controller
// manager, so there are no pods.
type fleet struct {
	*localcluster.Cluster
	client   client.Client
	size     int
	operator *operator
}

func withFleet(ctx context.Context, size, others int, measure func(*fleet) error) (err error) {
	cluster, err := localcluster.Start(localcluster.Options{})
	if err != nil {
		return err
	}
	f := &fleet{Cluster: cluster, size: size}
	defer func() {
		f.operator.stop()
		err = errors.Join(err, cluster.Stop())
	}()
	unthrottled := rest.CopyConfig(cluster.Config)
	unthrottled.QPS = -1
	if f.client, err = client.New(unthrottled, client.Options{Scheme: localcluster.Scheme}); err != nil {
		return err
	}
	if err := each(ctx, size, f.createTenant); err != nil {
		return err
	}
	if err := each(ctx, others, f.createUnrelated); err != nil {
		return err
	}
	return measure(f)
}

func each(ctx context.Context, count int, do func(context.Context, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(concurrency)
	for i := range count {
		group.Go(func() error { return do(ctx, i) })
	}
	return group.Wait()
}

func tenantName(i int) string { return fmt.Sprintf("tenant-%05d", i) }

func deployment(namespace string) (*appsv1.Deployment, error) {
	d := &appsv1.Deployment{}
	return d, yaml.UnmarshalStrict([]byte(strings.ReplaceAll(deploymentYAML, "TENANT", namespace)), d)
}

func resource(namespace string) *v1alpha1.ClusterAdmission {
	return &v1alpha1.ClusterAdmission{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "tenant"},
		Spec: v1alpha1.ClusterAdmissionSpec{
			ControlPlane: &v1alpha1.ControlPlane{ControlPlaneRef: v1alpha1.ControlPlaneRef{Name: "kube-apiserver"}},
			Settings: v1alpha1.Settings{
				PodNodeSelector: &v1alpha1.PodNodeSelector{ClusterDefault: v1alpha1.NodeSelector{"env": "prod"}},
				PodSecurity: &v1alpha1.PodSecurity{
					Defaults:   &v1alpha1.PodSecurityDefaults{Enforce: "baseline"},
					Exemptions: &v1alpha1.PodSecurityExemptions{Namespaces: []string{"kube-system"}},
				},
			},
		},
	}
}

func (f *fleet) create(ctx context.Context, objects ...client.Object) error {
	for _, object := range objects {
		if err := f.client.Create(ctx, object); err != nil {
			return err
		}
	}
	return nil
}

func (f *fleet) createTenant(ctx context.Context, i int) error {
	d, err := deployment(tenantName(i))
	if err != nil {
		return err
	}
	return f.create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: d.Namespace}}, d, resource(d.Namespace))
}

// createUnrelated spreads the other objects over the tenants' namespaces, where they are hardest to pass over.
func (f *fleet) createUnrelated(ctx context.Context, i int) error {
	d, err := deployment(tenantName(i % f.size))
	if err != nil {
		return err
	}
	d.Name = fmt.Sprintf("other-%05d", i)
	content := map[string]string{"content": strings.Repeat("x", 2048)}
	return f.create(ctx, d, &corev1.ConfigMap{ObjectMeta: d.ObjectMeta, Data: content}, &corev1.Secret{ObjectMeta: d.ObjectMeta, StringData: content})
}

// floor times the three writes per tenant that no operator can do without. All reading and rendering is done beforehand.
// It then times, one tenant at a time, the two that come between an edit and its Deployment.
func (f *fleet) floor(ctx context.Context) (all time.Duration, single []time.Duration, err error) {
	type writes struct {
		configMap          *corev1.ConfigMap
		deployment, status []byte
	}
	prepared := make([]writes, f.size)
	err = each(ctx, f.size, func(_ context.Context, i int) error {
		d, err := deployment(tenantName(i))
		if err != nil {
			return err
		}
		ca := resource(d.Namespace)
		p, refusal := decide.Snapshot{Resource: ca, ControlPlane: deploymentkind.Kind.From(d)}.Plan()
		if refusal != nil {
			return errors.New(refusal.Message())
		}
		reported := ca.DeepCopy()
		reported.Status = v1alpha1.ClusterAdmissionStatus{
			ObservedGeneration: 1, KubernetesVersion: p.Release.String(), Revision: p.Revision.ID, ConfigMap: p.Revision.Name(),
			Flags: p.Flags, EnabledPlugins: p.EnabledPlugins,
			Conditions: []metav1.Condition{{Type: "Ready", Status: "False", Reason: "RollingOut", LastTransitionTime: metav1.Now()}},
		}
		prepared[i].configMap = p.Revision.ConfigMap()
		if prepared[i].deployment, err = client.StrategicMergeFrom(d).Data(p.ControlPlane.Object()); err != nil {
			return err
		}
		prepared[i].status, err = client.MergeFrom(ca).Data(reported)
		return err
	})
	if err != nil {
		return 0, nil, err
	}

	// The operator is timed through this watch, so the floor bears its cost too.
	changes, err := f.watchDeployments(ctx)
	if err != nil {
		return 0, nil, err
	}
	defer changes.Stop()
	watched := make(chan error, 1)
	go func() { watched <- awaitMounted(changes, f.size) }()

	start := time.Now()
	err = each(ctx, f.size, func(ctx context.Context, i int) error {
		w, d := prepared[i], &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: tenantName(i), Name: "kube-apiserver"}}
		return errors.Join(
			f.client.Create(ctx, w.configMap),
			f.client.Patch(ctx, d, client.RawPatch(types.StrategicMergePatchType, w.deployment)),
			f.client.Status().Patch(ctx, resource(tenantName(i)), client.RawPatch(types.MergePatchType, w.status)),
		)
	})
	if err == nil {
		err = <-watched
	}
	all = time.Since(start)

	for i := 0; i < edits && err == nil; i++ {
		configMap, d := prepared[i].configMap, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: tenantName(i), Name: "kube-apiserver"}}
		configMap.Name, configMap.ResourceVersion = configMap.Name+"0", ""
		patch := fmt.Appendf(nil, `{"spec":{"template":{"spec":{"volumes":[{"name":%q,"configMap":{"name":%q}}]}}}}`, controlplane.VolumeName, configMap.Name)
		start := time.Now()
		err = errors.Join(f.client.Create(ctx, configMap), f.client.Patch(ctx, d, client.RawPatch(types.StrategicMergePatchType, patch)))
		if err == nil {
			err = awaitChange(changes, d.Namespace)
		}
		single = append(single, time.Since(start))
		time.Sleep(betweenEdits)
	}
	return all, single, err
}

func (f *fleet) edit(ctx context.Context, namespace, value string) error {
	ca := resource(namespace)
	edited := ca.DeepCopy()
	edited.Spec.PodNodeSelector.ClusterDefault["env"] = v1alpha1.LabelValue(value)
	return f.client.Patch(ctx, edited, client.MergeFrom(ca))
}

// watchDeployments sees the changes from now on.
func (f *fleet) watchDeployments(ctx context.Context) (watch.Interface, error) {
	c, err := metadata.NewForConfig(f.Config)
	if err != nil {
		return nil, err
	}
	deployments := c.Resource(appsv1.SchemeGroupVersion.WithResource("deployments"))
	now, err := deployments.List(ctx, metav1.ListOptions{Limit: 1})
	if err != nil {
		return nil, err
	}
	return deployments.Watch(ctx, metav1.ListOptions{ResourceVersion: now.ResourceVersion})
}

func await(changes watch.Interface, done func(*metav1.PartialObjectMetadata) bool) error {
	for change := range changes.ResultChan() {
		if d, ok := change.Object.(*metav1.PartialObjectMetadata); ok && done(d) {
			return nil
		}
	}
	return errors.New("the watch of the Deployments ended early")
}

func awaitMounted(changes watch.Interface, size int) error {
	mounted := map[string]bool{}
	return await(changes, func(d *metav1.PartialObjectMetadata) bool {
		if _, ok := controlplane.RecordOf(d); ok && !deploymentkind.Kind.Borrowed(d.ManagedFields) {
			mounted[d.Namespace] = true
		}
		return len(mounted) == size
	})
}

func awaitChange(changes watch.Interface, namespace string) error {
	return await(changes, func(d *metav1.PartialObjectMetadata) bool { return d.Namespace == namespace })
}

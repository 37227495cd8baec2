package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	deploymentkind "clusteradmission.dev/operator/internal/controlplane/deployment"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/snapshot"
)

const metadataOnly = runtime.ContentTypeProtobuf + ";as=PartialObjectMetadata;g=meta.k8s.io;v=v1"

// bareClient makes only the requests that the promises require, under the operator's RBAC. It decides beforehand. It decodes
// what it reads and the events of the resources, but no other event, and of a write's reply only what the next request needs.
type bareClient struct {
	*fleet
	raw   rest.Interface
	typed client.WithWatch
	// edited has the version of each resource whose spec has changed.
	edited chan string
}

// rollout is the writes that begin one.
type rollout struct {
	resource      *v1alpha1.ClusterAdmission
	files, record *corev1.ConfigMap
	before        *appsv1.Deployment
	patch         []byte
}

// bound times that client, which lasts as long as the context. No operator that keeps the promises can be faster.
func (f *fleet) bound(ctx context.Context) (t contender, err error) {
	t.fleet = f
	c, err := f.newBareClient(ctx)
	if err != nil {
		return t, err
	}
	if f.shipped {
		stop, err := f.serveWebhook(ctx, handBack)
		if err != nil {
			return t, err
		}
		context.AfterFunc(ctx, stop)
	}
	prepared := make([]rollout, f.size)
	prepare := func(edited bool) error {
		return each(ctx, f.size, func(ctx context.Context, i int) (err error) {
			prepared[i], err = f.decide(ctx, tenantName(i), edited)
			return err
		})
	}
	if err := prepare(false); err != nil {
		return t, err
	}
	t.mount, err = f.timeMount(ctx, func() error {
		return errors.Join(c.follow(ctx), each(ctx, f.size, func(ctx context.Context, i int) error { return c.begin(ctx, prepared[i]) }))
	})
	t.ship = func(tenant int) (start time.Time, err error) {
		if err := f.edit(ctx, tenantName(tenant)); err != nil {
			return start, err
		}
		r, start := prepared[tenant], time.Now()
		select {
		case r.resource.ResourceVersion = <-c.edited:
			return start, c.begin(ctx, r)
		case <-ctx.Done():
			return start, ctx.Err()
		}
	}
	return t, errors.Join(err, prepare(true))
}

func (f *fleet) newBareClient(ctx context.Context) (c bareClient, err error) {
	cfg, err := f.OperatorConfig(ctx)
	if err != nil {
		return c, err
	}
	cfg.QPS = -1
	server, err := discovery.NewDiscoveryClientForConfig(cfg)
	if err != nil {
		return c, err
	}
	typed, err := client.NewWithWatch(cfg, client.Options{Scheme: f.client.Scheme(), Mapper: f.client.RESTMapper(), FieldOwner: controlplane.FieldManager})
	return bareClient{f, server.RESTClient(), typed, make(chan string, 1)}, err
}

// decide asks what the operator would write for a tenant, as it is or after an edit.
func (f *fleet) decide(ctx context.Context, namespace string, edited bool) (r rollout, err error) {
	r.resource, r.before = resource(namespace), &appsv1.Deployment{}
	err = errors.Join(f.client.Get(ctx, client.ObjectKeyFromObject(r.resource), r.resource),
		f.client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: r.resource.Spec.ControlPlane.Name}, r.before))
	if err != nil {
		return r, err
	}
	if edited {
		movePool(r.resource)
		r.resource.Generation++
	}
	s := decide.Snapshot{Tenant: plan.Tenant{Resource: r.resource, ControlPlane: deploymentkind.Kind.From(r.before)}}
	s.Replicas = s.ControlPlane.Replicas()
	if err := snapshot.Uncached(f.client).Revisions(ctx, &s); err != nil {
		return r, err
	}
	if s.Pods, err = snapshot.Pods(ctx, f.client, s.ControlPlane, s.Replicas); err != nil {
		return r, err
	}
	for _, write := range decide.Next(s, time.Now()).Writes {
		switch write := write.(type) {
		case decide.StoreFiles:
			r.files = write.ConfigMap()
		case decide.CreateConfigMap:
			r.record = write.ConfigMap
		case decide.SetStatus:
			r.resource.Status, r.resource.ManagedFields = write.ClusterAdmissionStatus, nil
		case decide.SetControlPlane:
			r.patch, err = client.StrategicMergeFrom(r.before, client.MergeFromWithOptimisticLock{}).Data(write.To.Object())
		}
	}
	return r, err
}

// follow reads the resources, and watches what must be noticed at once: an edit, a deleted revision, a pod and drift.
func (c bareClient) follow(ctx context.Context) error {
	resources := &v1alpha1.ClusterAdmissionList{}
	if err := c.typed.List(ctx, resources); err != nil {
		return err
	}
	changes, err := c.typed.Watch(ctx, &v1alpha1.ClusterAdmissionList{}, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: resources.ResourceVersion}})
	if err != nil {
		return err
	}
	go func() {
		for change := range changes.ResultChan() {
			if ca, ok := change.Object.(*v1alpha1.ClusterAdmission); ok && ca.Generation > max(ca.Status.ObservedGeneration, 1) {
				c.edited <- ca.ResourceVersion
			}
		}
	}()
	for _, request := range []*rest.Request{
		c.raw.Get().AbsPath("api/v1/configmaps").Param("labelSelector", v1alpha1.ResourceLabel).SetHeader("Accept", metadataOnly),
		c.raw.Get().AbsPath("api/v1/pods").SetHeader("Accept", metadataOnly),
		c.raw.Get().AbsPath("apis/apps/v1/deployments").SetHeader("Accept", metadataOnly),
	} {
		events, refused := request.Param("watch", "true").Param("resourceVersion", resources.ResourceVersion).Timeout(time.Hour).Stream(ctx)
		if err = errors.Join(err, refused); refused == nil {
			go func() {
				defer events.Close()
				_, _ = io.Copy(io.Discard, events) // It ends with the context.
			}()
		}
	}
	return err
}

// begin reads the control plane and its pods, and writes in the order that survives the operator's death at any point.
func (c bareClient) begin(ctx context.Context, r rollout) error {
	ca := r.resource
	err := errors.Join(
		c.typed.Get(ctx, client.ObjectKeyFromObject(r.before), &appsv1.Deployment{}),
		c.typed.List(ctx, &corev1.PodList{}, client.InNamespace(ca.Namespace), client.MatchingLabels(r.before.Spec.Selector.MatchLabels)),
		c.typed.Create(ctx, r.files),
		c.typed.Create(ctx, r.record),
	)
	if len(ca.Finalizers) == 0 {
		written := snapshot.Metadata(v1alpha1.GroupVersion.WithKind("ClusterAdmission"))
		written.Namespace, written.Name = ca.Namespace, ca.Name
		err = errors.Join(err, c.typed.Patch(ctx, written, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata":{"finalizers":[%q]}}`, v1alpha1.Finalizer))))
		ca.ResourceVersion, ca.Finalizers = written.ResourceVersion, written.Finalizers
	}
	ca.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("ClusterAdmission"))
	status, invalid := json.Marshal(ca)
	put := c.raw.Put().AbsPath("apis", ca.APIVersion, "namespaces", ca.Namespace, "clusteradmissions", ca.Name, "status").Param("fieldManager", controlplane.FieldManager)
	err = errors.Join(err, invalid, put.SetHeader("Content-Type", runtime.ContentTypeJSON).SetHeader("Accept", metadataOnly).Body(status).Do(ctx).Error())

	written := snapshot.Metadata(deploymentkind.Kind.GVK)
	written.Namespace, written.Name = ca.Namespace, r.before.Name
	if err = errors.Join(err, c.typed.Patch(ctx, written, client.RawPatch(types.StrategicMergePatchType, r.patch))); err != nil || !deploymentkind.Kind.Borrowed(written.ManagedFields) {
		return err
	}
	patch, err := controlplane.HandBackPatch(r.before.ManagedFields, written)
	return errors.Join(err, c.typed.Patch(ctx, written, client.RawPatch(types.JSONPatchType, patch)))
}

// handBack is all that a webhook must do to the operator's own write.
func handBack(request *admissionv1.AdmissionRequest) (patch []byte, err error) {
	var before, now metav1.PartialObjectMetadata
	if err := json.Unmarshal(request.Object.Raw, &now); err != nil || !deploymentkind.Kind.Borrowed(now.ManagedFields) {
		return nil, err
	}
	if err := json.Unmarshal(request.OldObject.Raw, &before); err != nil {
		return nil, err
	}
	entries, err := controlplane.HandBack(before.ManagedFields, now.ManagedFields)
	value, invalid := json.Marshal(entries)
	return fmt.Appendf(nil, `[{"op":"replace","path":"/metadata/managedFields","value":%s}]`, value), errors.Join(err, invalid)
}

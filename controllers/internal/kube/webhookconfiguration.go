package kube

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/registration"
)

// WebhookConfiguration is a configuration that the operator keeps, in the management cluster or in a tenant.
type WebhookConfiguration struct {
	Version schema.GroupVersion
	Type    v1alpha1.WebhookType
	Name    string
	Labels  labels.Set
	Owners  []metav1.OwnerReference
	Hooks   []registration.Webhook
	// Unchanged names the hooks that cannot be built now, which stay as they are.
	Unchanged sets.Set[string]
}

// Apply writes the configuration if it differs, and deletes it if it has no webhooks. Others' labels and annotations stay.
// A webhook with a field that the server would leave out stays as it is, and dropped has that field by the webhook's name.
func (c WebhookConfiguration) Apply(ctx context.Context, cluster dynamic.Interface) (wrote bool, dropped map[string]string, err error) {
	api := cluster.Resource(c.Version.WithResource(registration.Resource(c.Type)))
	have, err := decodeConfiguration(api.Get(ctx, c.Name, metav1.GetOptions{}))
	if err != nil && !apierrors.IsNotFound(err) {
		return false, nil, err
	}

	want := c.over(have)
	if slices.ContainsFunc(want.Webhooks, registration.Droppable) && !equality.Semantic.DeepEqual(have, want) {
		// Only the server knows its release and its gates, so it is asked what it would keep.
		stored, err := writeConfiguration(ctx, api, want, metav1.DryRunAll)
		if err != nil {
			return false, nil, err
		}
		dropped = registration.Dropped(want.Webhooks, stored.Webhooks)
		c.Unchanged = c.Unchanged.Union(sets.KeySet(dropped))
		want = c.over(have)
	}

	switch {
	case len(want.Webhooks) == 0 && have.ResourceVersion == "":
		return false, dropped, nil
	case len(want.Webhooks) == 0:
		err = client.IgnoreNotFound(api.Delete(ctx, c.Name, metav1.DeleteOptions{}))
	case equality.Semantic.DeepEqual(have, want):
		return false, dropped, nil
	default:
		_, err = writeConfiguration(ctx, api, want)
	}
	return err == nil, dropped, err
}

func (c WebhookConfiguration) over(have registration.Configuration) registration.Configuration {
	want := have
	want.APIVersion, want.Kind, want.Name = c.Version.String(), registration.Kind(c.Type), c.Name
	want.Labels = labels.Merge(have.Labels, c.Labels)
	want.OwnerReferences = c.Owners
	want.Webhooks = registration.Merge(have.Webhooks, c.Hooks, c.Unchanged)
	return want
}

func writeConfiguration(ctx context.Context, api dynamic.ResourceInterface, c registration.Configuration, dryRun ...string) (registration.Configuration, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&c)
	if err != nil {
		return c, err
	}
	object := &unstructured.Unstructured{Object: content}
	if c.ResourceVersion == "" {
		return decodeConfiguration(api.Create(ctx, object, metav1.CreateOptions{DryRun: dryRun}))
	}
	return decodeConfiguration(api.Update(ctx, object, metav1.UpdateOptions{DryRun: dryRun}))
}

func decodeConfiguration(object *unstructured.Unstructured, err error) (registration.Configuration, error) {
	var c registration.Configuration
	if err == nil {
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &c)
	}
	return c, err
}

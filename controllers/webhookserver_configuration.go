package controllers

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

// webhookConfiguration is a configuration that the operator keeps, in the management cluster or in a tenant.
type webhookConfiguration struct {
	version schema.GroupVersion
	kind    v1alpha1.WebhookType
	name    string
	labels  labels.Set
	owners  []metav1.OwnerReference
	hooks   []registration.Webhook
	// held names the hooks that cannot be built now, which stay as they are.
	held sets.Set[string]
}

type applied struct {
	wrote bool
	// dropped is the field, by webhook name, that the server would have left out. Those webhooks were held.
	dropped map[string]string
}

// apply writes the configuration if it differs, and deletes it if it has no webhooks. Others' labels and annotations stay.
func (c webhookConfiguration) apply(ctx context.Context, cluster dynamic.Interface) (applied, error) {
	api := cluster.Resource(c.version.WithResource(registration.Resource(c.kind)))
	have, err := decodeConfiguration(api.Get(ctx, c.name, metav1.GetOptions{}))
	if err != nil && !apierrors.IsNotFound(err) {
		return applied{}, err
	}

	var result applied
	want := c.over(have)
	if slices.ContainsFunc(want.Webhooks, registration.Droppable) && !equality.Semantic.DeepEqual(have, want) {
		// Only the server knows its release and its gates, so it is asked what it would keep.
		stored, err := writeConfiguration(ctx, api, want, metav1.DryRunAll)
		if err != nil {
			return result, err
		}
		result.dropped = registration.Dropped(want.Webhooks, stored.Webhooks)
		c.held = c.held.Union(sets.KeySet(result.dropped))
		want = c.over(have)
	}

	switch {
	case len(want.Webhooks) == 0 && have.ResourceVersion == "":
		return result, nil
	case len(want.Webhooks) == 0:
		err = client.IgnoreNotFound(api.Delete(ctx, c.name, metav1.DeleteOptions{}))
	case equality.Semantic.DeepEqual(have, want):
		return result, nil
	default:
		_, err = writeConfiguration(ctx, api, want)
	}
	result.wrote = err == nil
	return result, err
}

func (c webhookConfiguration) over(have registration.Configuration) registration.Configuration {
	want := have
	want.APIVersion, want.Kind, want.Name = c.version.String(), registration.Kind(c.kind), c.name
	want.Labels = labels.Merge(have.Labels, c.labels)
	want.OwnerReferences = c.owners
	want.Webhooks = registration.Merge(have.Webhooks, c.hooks, c.held)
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

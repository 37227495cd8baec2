package tenant

import (
	"context"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/tenant"
)

// policySuffix makes a policy's name this resource's alone, whoever else points at the tenant.
func (w *writer) policySuffix() string {
	return "." + w.ca.Prefix() + "." + w.ca.Namespace + ".clusteradmission.dev"
}

// keepPolicies adds and repairs before it removes, so that a renamed policy leaves no gap. It reports whether all went well.
func (w *writer) keepPolicies(ctx context.Context, policies []v1alpha1.Policy, removesOthers bool) bool {
	// One list of each kind spares a request for each object that is as it should be.
	found := map[string]map[string]*unstructured.Unstructured{}
	for _, kind := range tenant.PolicyKinds {
		var err error
		if found[kind.Kind], err = w.ownPolicies(ctx, kind); !w.ok(ctx, "list "+kind.Resource.Resource, err) {
			return false
		}
	}
	keep := func(kind tenant.PolicyKind, object client.Object) bool {
		defer delete(found[kind.Kind], object.GetName())
		return w.keepObject(ctx, kind, object, found[kind.Kind][object.GetName()])
	}
	ok := true
	for _, p := range policies {
		policy, binding := render.PolicyObjects(p, p.Name+w.policySuffix())
		ok = keep(tenant.PolicyKinds[0], policy) && keep(tenant.PolicyKinds[1], binding) && ok
	}
	if !ok || !removesOthers {
		return ok
	}
	for _, kind := range slices.Backward(tenant.PolicyKinds) {
		for _, name := range slices.Sorted(maps.Keys(found[kind.Kind])) {
			ok = w.removeObject(ctx, kind, found[kind.Kind][name]) && ok
		}
	}
	return ok
}

// removeObject takes others' finalizers off first, since an object that is being deleted still applies. The name is from the
// tenant's reply, and so is not shown.
func (w *writer) removeObject(ctx context.Context, kind tenant.PolicyKind, object *unstructured.Unstructured) bool {
	var err error
	api := w.conn.Client().Resource(kind.Resource)
	if len(object.GetFinalizers()) > 0 {
		object.SetFinalizers(nil)
		_, err = api.Update(ctx, object, metav1.UpdateOptions{})
	}
	if err == nil {
		err = api.Delete(ctx, object.GetName(), metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)})
	}
	if err == nil {
		w.written = append(w.written, "a "+kind.Kind+" was removed")
	}
	return w.ok(ctx, "delete a "+kind.Kind, client.IgnoreNotFound(err))
}

func (w *writer) ownPolicies(ctx context.Context, kind tenant.PolicyKind) (map[string]*unstructured.Unstructured, error) {
	list, err := w.conn.Client().Resource(kind.Resource).List(ctx, metav1.ListOptions{LabelSelector: v1alpha1.ResourceLabel + "=" + w.ca.Prefix()})
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	own := map[string]*unstructured.Unstructured{}
	for _, object := range list.Items {
		if name, ours := strings.CutSuffix(object.GetName(), w.policySuffix()); ours && !strings.Contains(name, ".") {
			own[object.GetName()] = &object
		}
	}
	return own, nil
}

// findsPolicies looks for those of a resource that was deleted with Keep, or has lost its status. A kubeconfig that may not
// list them has written none.
func (w *writer) findsPolicies(ctx context.Context) bool {
	own, _ := w.ownPolicies(ctx, tenant.PolicyKinds[0])
	return len(own) > 0
}

// keepObject writes the spec and our label if they differ. Others' labels and annotations stay. What the tenant has
// is nil if it is missing or has lost the label.
func (w *writer) keepObject(ctx context.Context, kind tenant.PolicyKind, object client.Object, have *unstructured.Unstructured) bool {
	api, name := w.conn.Client().Resource(kind.Resource), kind.Kind+" "+object.GetName()
	want, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err == nil && have == nil {
		have, err = api.Get(ctx, object.GetName(), metav1.GetOptions{})
	}
	if apierrors.IsNotFound(err) {
		have, err = &unstructured.Unstructured{}, nil
		have.SetGroupVersionKind(kind.Resource.GroupVersion().WithKind(kind.Kind))
		have.SetName(object.GetName())
	}
	if err != nil || have.GetLabels()[v1alpha1.ResourceLabel] == w.ca.Prefix() && equality.Semantic.DeepEqual(have.Object["spec"], want["spec"]) {
		return w.ok(ctx, "keep "+name, err)
	}
	have.Object["spec"] = want["spec"]
	have.SetLabels(labels.Merge(have.GetLabels(), labels.Set{v1alpha1.ResourceLabel: w.ca.Prefix()}))
	if have.GetResourceVersion() == "" {
		_, err = api.Create(ctx, have, metav1.CreateOptions{})
	} else {
		_, err = api.Update(ctx, have, metav1.UpdateOptions{})
	}
	if err == nil {
		w.written = append(w.written, name)
	}
	return w.ok(ctx, "keep "+name, err)
}

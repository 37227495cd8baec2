package tenant

import (
	"context"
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
	var names []string
	ok := true
	for _, p := range policies {
		policy, binding := render.PolicyObjects(p, p.Name+w.policySuffix())
		names = append(names, policy.Name)
		ok = w.keepObject(ctx, tenant.PolicyKinds[0], policy) && w.keepObject(ctx, tenant.PolicyKinds[1], binding) && ok
	}
	if !ok || !removesOthers {
		return ok
	}
	for _, kind := range slices.Backward(tenant.PolicyKinds) {
		found, err := w.ownPolicies(ctx, kind)
		ok = w.ok(ctx, "list "+kind.Resource.Resource, err) && ok
		for i := range found {
			if !slices.Contains(names, found[i].GetName()) {
				ok = w.removeObject(ctx, kind, &found[i]) && ok
			}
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

func (w *writer) ownPolicies(ctx context.Context, kind tenant.PolicyKind) (own []unstructured.Unstructured, _ error) {
	list, err := w.conn.Client().Resource(kind.Resource).List(ctx, metav1.ListOptions{LabelSelector: v1alpha1.ResourceLabel + "=" + w.ca.Prefix()})
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	for _, object := range list.Items {
		if name, ours := strings.CutSuffix(object.GetName(), w.policySuffix()); ours && !strings.Contains(name, ".") {
			own = append(own, object)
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

// keepObject writes the spec and our label if they differ. Others' labels and annotations stay.
func (w *writer) keepObject(ctx context.Context, kind tenant.PolicyKind, object client.Object) bool {
	api, name := w.conn.Client().Resource(kind.Resource), kind.Kind+" "+object.GetName()
	want, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	var have *unstructured.Unstructured
	if err == nil {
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

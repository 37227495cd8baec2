package tenant

import (
	"context"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/authentication/user"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/tenant"
)

// sparesTheServer leaves an API server's own writes alone. One that cannot make those does not start, and then nobody could
// remove the policy.
var sparesTheServer = []admissionv1.MatchCondition{{Name: "not-the-api-server", Expression: `request.userInfo.username != "` + user.APIServerUser + `"`}}

// policySuffix makes a policy's name this resource's alone, whoever else points at the tenant.
func (w *writer) policySuffix() string {
	return "." + w.ca.Name + "." + w.ca.Namespace + ".clusteradmission.dev"
}

// keepPolicies adds and repairs before it removes, so that a renamed policy leaves no gap. It reports whether all went well.
func (w *writer) keepPolicies(ctx context.Context, policies []v1alpha1.Policy, removesOthers bool) bool {
	var names []string
	ok := true
	for _, p := range policies {
		policy, binding := render.PolicyObjects(p, p.Name+w.policySuffix())
		policy.Spec.MatchConditions, names = sparesTheServer, append(names, policy.Name)
		ok = w.keepObject(ctx, tenant.PolicyKinds[0], policy) && w.keepObject(ctx, tenant.PolicyKinds[1], binding) && ok
	}
	if !ok || !removesOthers {
		return ok
	}
	for _, kind := range slices.Backward(tenant.PolicyKinds) {
		found, err := w.ownPolicies(ctx, kind)
		ok = w.ok(ctx, "list "+kind.Resource.Resource, err) && ok
		for _, name := range slices.DeleteFunc(found, func(name string) bool { return slices.Contains(names, name) }) {
			// The name is from the tenant's reply, and so is not shown.
			err := w.conn.Client().Resource(kind.Resource).Delete(ctx, name, metav1.DeleteOptions{})
			if err == nil {
				w.written = append(w.written, "a "+kind.Kind+" was removed")
			}
			ok = w.ok(ctx, "delete a "+kind.Kind, client.IgnoreNotFound(err)) && ok
		}
	}
	return ok
}

func (w *writer) ownPolicies(ctx context.Context, kind tenant.PolicyKind) (names []string, _ error) {
	list, err := w.conn.Client().Resource(kind.Resource).List(ctx, metav1.ListOptions{LabelSelector: v1alpha1.ResourceLabel + "=" + w.ca.Name})
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	for _, object := range list.Items {
		if name, ours := strings.CutSuffix(object.GetName(), w.policySuffix()); ours && !strings.Contains(name, ".") {
			names = append(names, object.GetName())
		}
	}
	return names, nil
}

// findsPolicies looks for those of a resource that was deleted with Keep, or has lost its status. A kubeconfig that may not
// list them has written none.
func (w *writer) findsPolicies(ctx context.Context) bool {
	names, _ := w.ownPolicies(ctx, tenant.PolicyKinds[0])
	return len(names) > 0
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
	if err != nil || have.GetLabels()[v1alpha1.ResourceLabel] == w.ca.Name && equality.Semantic.DeepEqual(have.Object["spec"], want["spec"]) {
		return w.ok(ctx, "keep "+name, err)
	}
	have.Object["spec"] = want["spec"]
	have.SetLabels(labels.Merge(have.GetLabels(), labels.Set{v1alpha1.ResourceLabel: w.ca.Name}))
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

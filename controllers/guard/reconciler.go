// Package guard keeps the policy of internal/guard in the management cluster.
package guard

import (
	"context"
	"fmt"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/kinds"
	"clusteradmission.dev/operator/internal/guard"
)

// +kubebuilder:rbac:groups=admissionregistration.k8s.io,resources=validatingadmissionpolicies;validatingadmissionpolicybindings,verbs=create
// +kubebuilder:rbac:groups=admissionregistration.k8s.io,resources=validatingadmissionpolicies;validatingadmissionpolicybindings,resourceNames=clusteradmission-guard,verbs=get;list;watch;update;delete
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=clusterroles,resourceNames=clusteradmission-guard,verbs=get
// +kubebuilder:rbac:groups=authentication.k8s.io,resources=selfsubjectreviews,verbs=create

type reconciler struct {
	// client has no cache, since RBAC lets the operator read these kinds only by name.
	client client.Client
	wanted bool
	// user is whom the operator runs as, once that is known.
	user string
}

// Setup adds the controller to a manager. An operator that serves no webhook cannot put the mount back into an owner's write, so
// it removes the policy, which would refuse them all.
func Setup(mgr manager.Manager, servesWebhook bool) error {
	live, err := client.New(mgr.GetConfig(), client.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(), FieldOwner: controlplane.FieldManager,
	})
	if err != nil {
		return err
	}
	request, group := reconcile.Request{NamespacedName: client.ObjectKey{Name: guard.Name}}, admissionregistrationv1.SchemeGroupVersion
	return builder.ControllerManagedBy(mgr).Named("guard").
		WithOptions(controller.Options{RateLimiter: kube.Backoff()}).
		WatchesRawSource(kube.ChangesOf(group.WithResource("validatingadmissionpolicies"), request.NamespacedName, request).Source(mgr)).
		WatchesRawSource(kube.ChangesOf(group.WithResource("validatingadmissionpolicybindings"), request.NamespacedName, request).Source(mgr)).
		Complete(&reconciler{client: live, wanted: servesWebhook})
}

func (r *reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	policy := &admissionregistrationv1.ValidatingAdmissionPolicy{ObjectMeta: metav1.ObjectMeta{Name: req.Name}}
	binding := &admissionregistrationv1.ValidatingAdmissionPolicyBinding{ObjectMeta: policy.ObjectMeta}
	if !r.wanted {
		return reconcile.Result{}, r.remove(ctx, binding, policy)
	}
	err := r.keep(ctx, policy, binding)
	if kube.LostRace(err) {
		return reconcile.Result{RequeueAfter: kube.FirstRetry}, nil
	}
	return reconcile.Result{}, err
}

// keep gives both objects an owner that is installed with the operator, so that they go when it does.
func (r *reconciler) keep(ctx context.Context, policy *admissionregistrationv1.ValidatingAdmissionPolicy, binding *admissionregistrationv1.ValidatingAdmissionPolicyBinding) error {
	if r.user == "" {
		var review authenticationv1.SelfSubjectReview
		if err := r.client.Create(ctx, &review, client.DryRunAll); err != nil {
			return fmt.Errorf("asking whom the operator runs as: %w", err)
		}
		r.user = review.Status.UserInfo.Username
	}
	var owner rbacv1.ClusterRole
	if err := r.client.Get(ctx, client.ObjectKeyFromObject(policy), &owner); err != nil {
		return fmt.Errorf("reading the guard's owner, which is among the operator's manifests: %w", err)
	}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.client, policy, func() error {
		policy.Spec = guard.Policy(r.user, kinds.All)
		return controllerutil.SetOwnerReference(&owner, policy, r.client.Scheme())
	}); err != nil {
		return fmt.Errorf("writing the guard's policy: %w", err)
	}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.client, binding, func() error {
		binding.Spec = guard.Binding()
		return controllerutil.SetOwnerReference(&owner, binding, r.client.Scheme())
	}); err != nil {
		return fmt.Errorf("writing the guard's binding: %w", err)
	}
	return nil
}

func (r *reconciler) remove(ctx context.Context, objects ...client.Object) error {
	for _, object := range objects {
		err := r.client.Get(ctx, client.ObjectKeyFromObject(object), object)
		if err == nil {
			err = r.client.Delete(ctx, object)
		}
		if client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("removing the guard: %w", err)
		}
	}
	return nil
}

package webhookcert

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/authority"
	"clusteradmission.dev/operator/internal/controlplane/kinds"
	"clusteradmission.dev/operator/internal/registration"
)

// The names of what the reconciler keeps, and the path that it registers.
const (
	SecretName        = "clusteradmission-webhook-ca"
	ConfigurationName = "clusteradmission-control-planes"
	ControlPlanePath  = "/mutate-control-plane"
)

// +kubebuilder:rbac:groups="",namespace=system,resources=secrets,verbs=create
// +kubebuilder:rbac:groups="",namespace=system,resources=secrets,resourceNames=clusteradmission-webhook-ca,verbs=get;update
// +kubebuilder:rbac:groups="",namespace=system,resources=namespaces,verbs=get
// +kubebuilder:rbac:groups=admissionregistration.k8s.io,resources=mutatingwebhookconfigurations,verbs=create
// Setting an owner reference takes delete, where the plugin OwnerReferencesPermissionEnforcement is on.
// +kubebuilder:rbac:groups=admissionregistration.k8s.io,resources=mutatingwebhookconfigurations,resourceNames=clusteradmission-control-planes,verbs=get;list;watch;update;delete

type reconciler struct {
	server  *Server
	client  client.Client
	live    client.Reader
	dynamic dynamic.Interface
	elected <-chan struct{}
}

// Setup adds the server, its controller and its readiness check to a manager that was made with that server.
func Setup(mgr manager.Manager, server *Server) error {
	dynamicClient, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	// A replica has a certificate only once this controller has run, and so once the manager's caches are filled.
	answers := mgr.GetWebhookServer().StartedChecker()
	ready := func(req *http.Request) error {
		if _, err := server.certificate(nil); err != nil {
			return err
		}
		return answers(req)
	}

	request := reconcile.Request{NamespacedName: client.ObjectKey{Namespace: server.address.Namespace, Name: SecretName}}
	always := func(context.Context) []reconcile.Request { return []reconcile.Request{request} }
	// The manager's cache has neither object, and RBAC lets the operator watch the configuration only by name.
	configurations := admissionregistrationv1.SchemeGroupVersion.WithResource(registration.Resource(v1alpha1.WebhookMutating))

	return errors.Join(mgr.AddReadyzCheck("webhook", ready),
		builder.ControllerManagedBy(mgr).Named("webhook-server").
			WithOptions(controller.Options{NeedLeaderElection: new(false), RateLimiter: kube.Backoff()}).
			WatchesRawSource(kube.ChangesOf(corev1.SchemeGroupVersion.WithResource("secrets"), request.NamespacedName, request).Source(mgr)).
			WatchesRawSource(kube.ChangesOf(configurations, client.ObjectKey{Name: ConfigurationName}, request).Source(mgr)).
			WatchesRawSource(kube.OnSignal(mgr.Elected(), always)).
			Complete(&reconciler{server: server, client: mgr.GetClient(), live: mgr.GetAPIReader(), dynamic: dynamicClient, elected: mgr.Elected()}))
}

// Reconcile keeps the authority, and the registration even when there is no authority to be had.
func (r *reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	err := r.keepAuthority(ctx, req.NamespacedName)
	if kube.Leading(r.elected) && !kube.LostRace(err) {
		err = errors.Join(err, r.register(ctx))
	}
	if kube.LostRace(err) {
		return reconcile.Result{RequeueAfter: kube.FirstRetry}, nil
	}
	if err != nil {
		return reconcile.Result{}, err
	}
	// Timers do not count the time that a machine sleeps, so a long one is not trusted.
	return reconcile.Result{RequeueAfter: min(max(time.Until(r.server.Authority.Load().RenewAt()), kube.FirstRetry), time.Hour)}, nil
}

// keepAuthority reads the Secret, and writes it first if it is missing, broken or due. Any replica may: the API server
// lets one of them win, and nothing is used that it has not stored.
func (r *reconciler) keepAuthority(ctx context.Context, key client.ObjectKey) error {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	if err := r.live.Get(ctx, key, secret); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading the certificate authority: %w", err)
	}
	current, err := authority.Parse(secret.Data)
	if err != nil && len(secret.Data) > 0 {
		log.FromContext(ctx).Error(err, "Replacing a broken certificate authority")
	}
	if now := time.Now(); !now.Before(current.RenewAt()) {
		if current, err = r.renew(ctx, secret, current, now); err != nil {
			return fmt.Errorf("renewing the certificate authority: %w", err)
		}
	}
	return r.server.use(current)
}

func (r *reconciler) renew(ctx context.Context, secret *corev1.Secret, old authority.Authority, now time.Time) (authority.Authority, error) {
	renewed, err := old.Renewed(now)
	if err != nil {
		return old, err
	}
	if secret.Data, err = renewed.Data(); err != nil {
		return old, err
	}
	if secret.ResourceVersion == "" {
		return renewed, r.client.Create(ctx, secret)
	}
	return renewed, r.client.Update(ctx, secret)
}

// register makes the operator's namespace the configuration's owner, so that it goes when the operator does.
func (r *reconciler) register(ctx context.Context) error {
	address := r.server.Address(r.server.Authority.Load())
	var namespace corev1.Namespace
	if err := r.live.Get(ctx, client.ObjectKey{Name: address.Namespace}, &namespace); err != nil {
		return fmt.Errorf("reading the operator's namespace: %w", err)
	}
	_, _, err := kube.WebhookConfiguration{
		Version: admissionregistrationv1.SchemeGroupVersion,
		Type:    v1alpha1.WebhookMutating,
		Name:    ConfigurationName,
		Owners:  []metav1.OwnerReference{{APIVersion: "v1", Kind: "Namespace", Name: namespace.Name, UID: namespace.UID}},
		Hooks:   address.ControlPlanes(ControlPlanePath, kinds.Resources()...),
	}.Apply(ctx, r.dynamic)
	if err != nil {
		return fmt.Errorf("registering the webhook: %w", err)
	}
	return nil
}

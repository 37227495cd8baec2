package controllers

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/authority"
	"clusteradmission.dev/operator/internal/registration"
	"clusteradmission.dev/operator/internal/snapshot"
)

const (
	// WebhookSecretName is the Secret, in the operator's namespace, that holds the certificate authority.
	WebhookSecretName = "clusteradmission-webhook-ca"
	// WebhookConfigurationName is the operator's MutatingWebhookConfiguration in the management cluster.
	WebhookConfigurationName = "clusteradmission-control-planes"

	controlPlaneWebhookPath = "/mutate-control-plane"
)

// +kubebuilder:rbac:groups="",namespace=system,resources=secrets,verbs=create
// +kubebuilder:rbac:groups="",namespace=system,resources=secrets,resourceNames=clusteradmission-webhook-ca,verbs=get;update
// +kubebuilder:rbac:groups="",namespace=system,resources=namespaces,verbs=get
// +kubebuilder:rbac:groups=admissionregistration.k8s.io,resources=mutatingwebhookconfigurations,verbs=create
// Setting an owner reference takes delete, where the plugin OwnerReferencesPermissionEnforcement is on.
// +kubebuilder:rbac:groups=admissionregistration.k8s.io,resources=mutatingwebhookconfigurations,resourceNames=clusteradmission-control-planes,verbs=get;list;watch;update;delete

// webhookServer serves the operator's webhooks on every replica. It keeps their certificate authority, and on the leader
// their registration in the management cluster.
type webhookServer struct {
	webhook.Server
	address registration.Operator
	host    string

	client  client.Client
	live    client.Reader
	dynamic dynamic.Interface
	elected <-chan struct{}

	authority atomic.Pointer[authority.Authority]
	serving   atomic.Pointer[authority.Serving]
	// rotated has a value when the authority has changed since the tenants were last told.
	rotated chan struct{}
}

// newWebhookServer returns nil when the options give no address.
func newWebhookServer(opts Options) (*webhookServer, error) {
	if opts.WebhookURL == "" && opts.WebhookService == "" {
		return nil, nil
	}
	host, err := webhookHost(opts)
	if err != nil {
		return nil, err
	}
	bindHost, bindPort, _ := net.SplitHostPort(cmp.Or(opts.WebhookBindAddress, ":9443"))
	port, err := strconv.ParseUint(bindPort, 10, 16)
	if err != nil || port == 0 {
		return nil, fmt.Errorf("--webhook-bind-address %q must be [HOST]:PORT, such as :9443", opts.WebhookBindAddress)
	}

	s := &webhookServer{
		address: registration.Operator{URL: opts.WebhookURL, Namespace: opts.Namespace, Service: opts.WebhookService},
		host:    host,
		rotated: make(chan struct{}, 1),
	}
	s.Server = webhook.NewServer(webhook.Options{Host: bindHost, Port: int(port), TLSOpts: []func(*tls.Config){
		func(config *tls.Config) { config.GetCertificate = s.certificate },
	}})
	return s, nil
}

// webhookHost returns the name that the serving certificate must have.
func webhookHost(opts Options) (string, error) {
	switch {
	case opts.Namespace == "":
		return "", errors.New("serving webhooks needs --namespace, the operator's own, to keep the certificate authority in")
	case opts.WebhookURL != "" && opts.WebhookService != "":
		return "", errors.New("set only one of --webhook-url and --webhook-service")
	case opts.WebhookService != "":
		if len(validation.IsDNS1123Label(opts.WebhookService)) > 0 {
			return "", fmt.Errorf("--webhook-service %q must be the bare name of a Service in --namespace", opts.WebhookService)
		}
		return opts.WebhookService + "." + opts.Namespace + ".svc", nil
	}
	address, err := url.Parse(opts.WebhookURL)
	if err != nil || address.Hostname() == "" || strings.TrimSuffix(opts.WebhookURL, "/") != "https://"+address.Host {
		return "", fmt.Errorf("--webhook-url %q must be https://HOST[:PORT], with no path", opts.WebhookURL)
	}
	return address.Hostname(), nil
}

// setup adds the server, its controller and its readiness check.
func (s *webhookServer) setup(mgr manager.Manager) error {
	var err error
	s.client, s.live, s.elected = mgr.GetClient(), mgr.GetAPIReader(), mgr.Elected()
	if s.dynamic, err = dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient()); err != nil {
		return err
	}
	// A cache of its own, because RBAC lets the operator watch this configuration only by name.
	own, err := cache.New(mgr.GetConfig(), cache.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(),
		DefaultFieldSelector: fields.OneTermEqualSelector(metav1.ObjectNameField, WebhookConfigurationName),
	})
	if err != nil {
		return err
	}
	configuration := snapshot.Metadata(admissionregistrationv1.SchemeGroupVersion.WithKind(registration.Kind(v1alpha1.WebhookMutating)))

	request := reconcile.Request{NamespacedName: s.secretKey()}
	always := func(context.Context, client.Object) []reconcile.Request { return []reconcile.Request{request} }
	secret := kube.Changes{
		Resource: secretGVR, Namespace: s.address.Namespace, FieldSelector: fields.OneTermEqualSelector(metav1.ObjectNameField, WebhookSecretName).String(),
		Written: always, Deleted: always, Missed: func(ctx context.Context) []reconcile.Request { return always(ctx, nil) },
	}

	// A replica has a certificate only once this controller has run, and so once the manager's caches are filled.
	answers := mgr.GetWebhookServer().StartedChecker()
	ready := func(req *http.Request) error {
		if _, err := s.certificate(nil); err != nil {
			return err
		}
		return answers(req)
	}

	return errors.Join(mgr.Add(own), mgr.AddReadyzCheck("webhook", ready),
		builder.ControllerManagedBy(mgr).Named("webhook-server").
			WithOptions(controller.Options{
				NeedLeaderElection: new(false),
				RateLimiter:        workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](firstRetry, lastRetry),
			}).
			WatchesRawSource(secret.Source(mgr)).
			WatchesRawSource(source.Kind[client.Object](own, configuration, handler.EnqueueRequestsFromMapFunc(always))).
			WatchesRawSource(source.Func(func(ctx context.Context, queue kube.Queue) error {
				queue.Add(request)
				go whenever(ctx, s.elected, nil, func() { queue.Add(request) })
				return nil
			})).
			Complete(s))
}

func (s *webhookServer) secretKey() client.ObjectKey {
	return client.ObjectKey{Namespace: s.address.Namespace, Name: WebhookSecretName}
}

// Reconcile keeps the authority, and the registration even when there is no authority to be had.
func (s *webhookServer) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	err := s.loadAuthority(ctx)
	if closed(s.elected) && !lostRace(err) {
		err = errors.Join(err, s.register(ctx))
	}
	if lostRace(err) {
		return reconcile.Result{RequeueAfter: firstRetry}, nil
	}
	if err != nil {
		return reconcile.Result{}, err
	}
	// Timers do not count the time that a machine sleeps, so a long one is not trusted.
	return reconcile.Result{RequeueAfter: min(max(time.Until(s.authority.Load().RenewAt()), firstRetry), time.Hour)}, nil
}

// register makes the operator's namespace the configuration's owner, so that it goes when the operator does.
func (s *webhookServer) register(ctx context.Context) error {
	var namespace corev1.Namespace
	if err := s.live.Get(ctx, client.ObjectKey{Name: s.address.Namespace}, &namespace); err != nil {
		return fmt.Errorf("reading the operator's namespace: %w", err)
	}
	_, err := webhookConfiguration{
		version: admissionregistrationv1.SchemeGroupVersion,
		kind:    v1alpha1.WebhookMutating,
		name:    WebhookConfigurationName,
		owners:  []metav1.OwnerReference{{APIVersion: "v1", Kind: "Namespace", Name: namespace.Name, UID: namespace.UID}},
		hooks:   []registration.Webhook{s.operator(s.authority.Load()).ControlPlanes(controlPlaneWebhookPath)},
	}.apply(ctx, s.dynamic)
	if err != nil {
		return fmt.Errorf("registering the webhook: %w", err)
	}
	return nil
}

// operator returns the operator's address, with the bundle of an authority if there is one.
func (s *webhookServer) operator(trusted *authority.Authority) registration.Operator {
	operator := s.address
	if trusted != nil {
		operator.CABundle = trusted.Bundle()
	}
	return operator
}

// lostRace reports whether a write failed only because another came first.
func lostRace(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

func closed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// whenever calls f when this replica is elected and for each signal, until ctx ends.
func whenever(ctx context.Context, elected, signals <-chan struct{}, f func()) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-elected:
			elected = nil
		case <-signals:
		}
		f()
	}
}

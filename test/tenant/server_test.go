package tenant_test

import (
	"bytes"
	"errors"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers"
	"clusteradmission.dev/operator/internal/authority"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

func startReplica(t *testing.T, opts harness.Options) *harness.Operator {
	t.Helper()
	replica, err := harness.Start(cluster, opts)
	must(t, err)
	t.Cleanup(func() { must(t, replica.Stop()) })
	return replica
}

func caSecret() *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: localcluster.OperatorNamespace, Name: controllers.WebhookSecretName}}
}

func storedBundle(t *testing.T) []byte {
	secret := caSecret()
	harness.Refresh(t, management, secret)
	return secret.Data[authority.CertificatesKey]
}

// ownRegistration returns the operator's registration in the management cluster, once it has the stored bundle.
func ownRegistration(t *testing.T) *admissionregistrationv1.MutatingWebhookConfiguration {
	t.Helper()
	var own *admissionregistrationv1.MutatingWebhookConfiguration
	eventually(t, func() error {
		own = &admissionregistrationv1.MutatingWebhookConfiguration{}
		if err := management.Get(t.Context(), client.ObjectKey{Name: controllers.WebhookConfigurationName}, own); err != nil {
			return err
		}
		return same(string(storedBundle(t)), string(own.Webhooks[0].ClientConfig.CABundle))
	})
	return own
}

func TestOwnRegistrationIsRepaired(t *testing.T) {
	want := ownRegistration(t)
	hook := want.Webhooks[0]
	must(t, same([]any{admissionregistrationv1.Ignore, admissionregistrationv1.IfNeededReinvocationPolicy, v1alpha1.ResourceLabel},
		[]any{*hook.FailurePolicy, *hook.ReinvocationPolicy, metav1.FormatLabelSelector(hook.ObjectSelector)}))
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: localcluster.OperatorNamespace}}
	harness.Refresh(t, management, namespace)
	must(t, same([]metav1.OwnerReference{{APIVersion: "v1", Kind: "Namespace", Name: namespace.Name, UID: namespace.UID}}, want.OwnerReferences))
	repaired := func() error {
		got := ownRegistration(t)
		return errors.Join(same(want.Webhooks, got.Webhooks), same(want.OwnerReferences, got.OwnerReferences))
	}

	drifted := want.DeepCopy()
	harness.Update(t, management, drifted, func() {
		drifted.OwnerReferences, drifted.Webhooks[0].Rules, drifted.Webhooks[0].ClientConfig.CABundle = nil, nil, nil
	})
	eventually(t, repaired)
	must(t, management.Delete(t.Context(), drifted))
	eventually(t, repaired)
}

func TestWithNoAuthorityTheBundleIsKeptAndTheReplicaIsNotReady(t *testing.T) {
	want := ownRegistration(t)
	pauseOperator(t)
	drifted := want.DeepCopy()
	harness.Update(t, management, drifted, func() { drifted.Webhooks[0].Rules = nil })

	readable, ready := make(chan struct{}), make(chan error, 1)
	var replica *harness.Operator
	go func() {
		var err error
		replica, err = harness.Start(cluster, harness.Options{Manager: operator.Options, WrapTransport: func(next http.RoundTripper) http.RoundTripper {
			return harness.RoundTripper(func(r *http.Request) (*http.Response, error) {
				select {
				case <-readable:
				default:
					if path.Base(r.URL.Path) == controllers.WebhookSecretName {
						return nil, errors.New("the Secret cannot be read")
					}
				}
				return next.RoundTrip(r)
			})
		}})
		ready <- err
	}()
	eventually(t, func() error { return same(want.Webhooks, ownRegistration(t).Webhooks) })
	if len(ready) > 0 {
		t.Error("a replica with no certificate is ready")
	}
	close(readable)
	must(t, <-ready)
	must(t, replica.Stop())
}

func TestReplicasShareOneAuthorityAndAllServe(t *testing.T) {
	f := newFixture(t, shared(t))
	pauseOperator(t)
	must(t, management.Delete(t.Context(), caSecret()))

	// Both find no Secret, and neither may create it until the other is about to.
	var both sync.WaitGroup
	both.Add(2)
	started := make(chan *harness.Operator)
	for range 2 {
		meet := sync.OnceFunc(func() { both.Done(); both.Wait() })
		go func() {
			replica, err := harness.Start(cluster, harness.Options{
				Manager:  controllers.Options{LeaderElect: true, WebhookURL: operator.Options.WebhookURL},
				Webhooks: true,
				Intercept: func(write harness.Write, send func()) error {
					if write.Resource == "secrets" {
						meet()
					}
					send()
					return nil
				},
			})
			if err != nil {
				t.Error(err)
			}
			started <- replica
		}()
	}
	replicas := []*harness.Operator{<-started, <-started}
	if t.Failed() {
		t.FailNow()
	}
	t.Cleanup(func() { must(t, errors.Join(replicas[0].Stop(), replicas[1].Stop())) })

	f.serve("")
	f.create(v1alpha1.ReasonSynced)
	must(t, same(ownRegistration(t).Webhooks[0].ClientConfig.CABundle, f.projectAddress().CABundle))
	for _, replica := range replicas {
		eventually(t, addsWest(replica, f.projectAddress()))
	}
	if len(replicas[0].Writes(f.ca.Namespace)) > 0 {
		slices.Reverse(replicas)
	}
	follower, leader := replicas[0], replicas[1]
	must(t, same(nil, follower.Writes(f.ca.Namespace)))

	must(t, leader.Stop())
	must(t, f.tenant.Delete(t.Context(), f.mutating("project")))
	eventually(t, func() error { return same(true, f.tenant.exists(t, f.mutating("project"))) })
}

func TestRotationOverlaps(t *testing.T) {
	f := newFixture(t, shared(t))
	f.serve("")
	f.create(v1alpha1.ReasonSynced)
	store := func(a authority.Authority) {
		data, err := a.Data()
		must(t, err)
		secret := caSecret()
		harness.Update(t, management, secret, func() { secret.Data = data })
	}
	published := func(certificates int) admissionregistrationv1.WebhookClientConfig {
		var address admissionregistrationv1.WebhookClientConfig
		eventually(t, func() error {
			address = f.projectAddress()
			return errors.Join(same(certificates, bytes.Count(address.CABundle, []byte("BEGIN"))),
				same(ownRegistration(t).Webhooks[0].ClientConfig.CABundle, address.CABundle))
		})
		return address
	}

	old, err := authority.Authority{}.Renewed(time.Now().Add(-authority.Lifetime / 2))
	must(t, err)
	store(old)
	address := published(2)
	eventually(t, f.tenant.podGets(t, "default", west))
	// The successor is in every bundle, and whoever has not heard of it yet is still served.
	address.CABundle = old.Bundle()
	must(t, addsWest(operator, address)())

	expiring, err := authority.Authority{}.Renewed(time.Now().Add(authority.Skew/2 - authority.Lifetime))
	must(t, err)
	both, err := expiring.Renewed(time.Now().Add(-time.Hour))
	must(t, err)
	store(both)
	address = published(2)
	address.CABundle = bytes.TrimPrefix(address.CABundle, expiring.Bundle())
	eventually(t, addsWest(operator, address))

	damaged := caSecret()
	harness.Update(t, management, damaged, func() { damaged.Data[authority.PrivateKeysKey] = []byte("damaged") })
	eventually(t, addsWest(operator, published(1)))
	eventually(t, f.tenant.podGets(t, "default", west))
}

func TestServiceAddress(t *testing.T) {
	f := newFixture(t, shared(t))
	pauseOperator(t)
	bind, err := localcluster.FreeAddress()
	must(t, err)
	replica := startReplica(t, harness.Options{Manager: controllers.Options{WebhookService: "webhook", WebhookBindAddress: bind}})
	f.serve("")
	f.create(v1alpha1.ReasonSynced)

	eventually(t, func() error {
		return same(&admissionregistrationv1.ServiceReference{
			Namespace: localcluster.OperatorNamespace, Name: "webhook", Port: new(int32(443)), Path: new("/mutate-control-plane"),
		}, ownRegistration(t).Webhooks[0].ClientConfig.Service)
	})
	address := f.projectAddress()
	if want := "https://webhook." + localcluster.OperatorNamespace + ".svc:443/"; !strings.HasPrefix(*address.URL, want) {
		t.Errorf("the tenant calls %s, want %s", *address.URL, want)
	}
	must(t, addsWest(replica, address)())
	f.delete()
}

func TestBadWebhookFlagsAreNamed(t *testing.T) {
	url := operator.Options.WebhookURL
	for want, opts := range map[string]controllers.Options{
		"--namespace":            {WebhookService: "webhook"},
		"only one":               {Namespace: "system", WebhookService: "webhook", WebhookURL: url},
		"--webhook-service":      {Namespace: "system", WebhookService: "system/webhook"},
		"--webhook-url":          {Namespace: "system", WebhookURL: strings.TrimPrefix(url, "https://")},
		"no path":                {Namespace: "system", WebhookURL: url + "/hooks"},
		"--webhook-bind-address": {Namespace: "system", WebhookURL: url, WebhookBindAddress: "9443"},
	} {
		_, err := controllers.NewManager(cluster.Config, opts)
		must(t, says(err, want))
	}
}

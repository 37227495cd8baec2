package integration

import (
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

func TestTheWebhookTouchesOnlyManagedControlPlanes(t *testing.T) {
	tn := parallelTenant(t, hooked)
	tn.start()

	sameNamespace := localcluster.Deployment(tn.namespace, "other", "1.34")
	sameNamespace.Labels, sameNamespace.Annotations = tn.deployment.Labels, nil
	sameName := localcluster.Deployment(harness.Namespace(t, tn.Client), tn.deployment.Name, "1.34")
	for _, d := range []*appsv1.Deployment{sameNamespace, sameName} {
		tn.must(tn.Client.Create(t.Context(), d, client.DryRunAll))
		tn.must(lacks(tn.yaml(d.Spec), "admission"))
	}
}

func TestTheWebhookWritesNothingItself(t *testing.T) {
	tn := parallelTenant(t, hooked)
	tn.start()
	count := settledWrites(t, tn.operator, tn.namespace)

	upgrade := tn.manifest.DeepCopy()
	server(upgrade).Image = image("v1.16.0")
	tn.must(tn.Client.Update(t.Context(), upgrade, client.DryRunAll))
	tn.must(equal(tn.ca.Status.ConfigMap, mounted(upgrade.Spec.Template.Spec)))
	noWritesAfter(t, tn.operator, tn.namespace, count)
}

func TestAnUpgradeGetsItsReleasesFlagsInOneRestart(t *testing.T) {
	tn := parallelTenant(t, hooked)
	server(tn.deployment).Image = image("v1.24.0")
	tn.ca.Spec.DisablePlugins = []string{"PodSecurityPolicy"}
	tn.start()
	tn.must(contains(strings.Join(tn.admissionFlags(), " "), "PodSecurityPolicy"))
	restarts := tn.countRestarts()

	server(tn.manifest).Image = image("v1.25.0")
	tn.must(tn.apply(tn.manifest))
	tn.pass()
	tn.waitFor(v1alpha1.ReasonInForce)
	tn.must(equal(usualFlags, tn.admissionFlags()))
	tn.must(equal(1, restarts()))
}

func TestKubectlWarnsOfAReleaseThatCannotRunTheSettings(t *testing.T) {
	tn := parallelTenant(t, hooked)
	server(tn.deployment).Image = image("v1.24.0")
	tn.ca.Spec.EnablePlugins = []string{"PodSecurityPolicy"}
	tn.unchecked()
	tn.start()

	_, stderr := tn.kubectl("", "set", "image", "deployment/kube-apiserver", "kube-apiserver="+image("v1.25.0"))
	tn.must(contains(stderr, "Warning:", "PodSecurityPolicy"))
}

func TestKubectlWarnsThatAnUndoLeavesTheSettings(t *testing.T) {
	tn := parallelTenant(t, hooked)
	tn.start()
	tn.changeTo("dev")
	tn.waitFor(v1alpha1.ReasonInForce)
	restarts := tn.countRestarts()

	_, stderr := tn.kubectl("", "rollout", "undo", "deployment/kube-apiserver")
	tn.must(contains(stderr, "Warning:", "acme"))
	tn.pass()
	tn.must(equal(0, restarts()))

	tn.remove(tn.ca)
	tn.must(equal(tn.original, tn.template()))
}

// freezer holds back what watches deliver, so that a cache goes stale.
type freezer struct{ sync.RWMutex }

func (f *freezer) wrap(next http.RoundTripper) http.RoundTripper {
	return harness.RoundTripper(func(request *http.Request) (*http.Response, error) {
		response, err := next.RoundTrip(request)
		if err == nil && request.URL.Query().Get("watch") == "true" {
			response.Body = frozenBody{response.Body, f}
		}
		return response, err
	})
}

type frozenBody struct {
	io.ReadCloser
	freezer *freezer
}

func (b frozenBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.freezer.RLock()
	defer b.freezer.RUnlock()
	return n, err
}

func TestAReplicaWithAStaleCacheUndoesNothing(t *testing.T) {
	// Every call of the webhook goes to the replica that is not the leader.
	address, err := localcluster.FreeAddress()
	harness.Must(t, err)
	options := controllers.Options{LeaderElect: true, WebhookURL: "https://" + address}
	leader := borrowSpare(t, harness.Options{Manager: options, Webhooks: true})
	<-leader.Manager().Elected()
	var cache freezer
	options.WebhookBindAddress = address
	replica := startOperator(t, harness.Options{Manager: options, Webhooks: true, WrapTransport: cache.wrap})

	tn := newTenant(t, spare)
	tn.start()
	restarts := tn.countRestarts()
	// whileStale has the leader do something, and then the owner write, before the replica hears of either.
	whileStale := func(what string, wantRestarts int, do func()) {
		t.Log(what)
		leader.WaitUntilIdle(t)
		replica.WaitUntilIdle(t)
		cache.Lock()
		defer cache.Unlock()
		do()
		tn.must(tn.apply(tn.manifest, client.ForceOwnership)) // It conflicts with the owner's own replace.
		tn.must(tn.Client.Update(t.Context(), tn.manifest.DeepCopy(), owner))
		tn.must(equal(wantRestarts, restarts()))
	}

	whileStale("rollout", 1, func() {
		tn.changeTo("dev")
		tn.waitFor(v1alpha1.ReasonInForce)
	})
	good := tn.template()
	tn.script(fatalMeans(localcluster.NeverReady))
	tn.enableFatalPlugin()
	tn.waitUntilMounted()
	whileStale("rollback", 3, func() {
		tn.script(fatalMeans(localcluster.CrashLoop))
		tn.waitForStall(v1alpha1.ReasonRolledBack)
		tn.waitForTemplate(good)
	})
	whileStale("restore", 4, func() { tn.remove(tn.ca) })
	tn.must(equal(tn.original, tn.template()))
}

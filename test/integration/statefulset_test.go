package integration

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/clitest"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

// A setTenant has a StatefulSet with the pod template of the tenant's Deployment, which is not created.
type setTenant struct {
	*tenant
	set, setManifest *appsv1.StatefulSet
}

func statefulSetTenant(t *testing.T, s *site, replicas int32) setTenant {
	t.Helper()
	return parallelTenant(t, s).asStatefulSet(replicas)
}

func (tn *tenant) asStatefulSet(replicas int32) setTenant {
	tn.ca.Spec.ControlPlane.Kind = v1alpha1.KindStatefulSet
	manifest := &appsv1.StatefulSet{
		TypeMeta: metav1.TypeMeta{APIVersion: "apps/v1", Kind: "StatefulSet"}, ObjectMeta: tn.deployment.ObjectMeta,
		Spec: appsv1.StatefulSetSpec{Replicas: &replicas, Selector: tn.deployment.Spec.Selector, Template: tn.deployment.Spec.Template},
	}
	return setTenant{tn, &appsv1.StatefulSet{ObjectMeta: manifest.ObjectMeta}, manifest}
}

// applySet is the owner's server-side apply.
func (tn setTenant) applySet() {
	tn.t.Helper()
	tn.must(tn.Client.Patch(tn.t.Context(), tn.set, client.RawPatch(types.ApplyPatchType, []byte(tn.yaml(tn.setManifest))), owner))
}

func (tn setTenant) deploySet() {
	tn.t.Helper()
	tn.applySet()
	tn.original = *tn.set.Spec.Template.DeepCopy()
	tn.waitForPods("")
}

func (tn setTenant) startSet() {
	tn.t.Helper()
	tn.deploySet()
	tn.create(tn.ca)
	tn.waitFor(inForce)
}

func (tn setTenant) setTemplate() corev1.PodTemplateSpec {
	tn.t.Helper()
	tn.refresh(tn.set)
	return *tn.set.Spec.Template.DeepCopy()
}

// waitForPods waits until every replica is ready with a revision, given by its ConfigMap.
func (tn setTenant) waitForPods(configMap string) {
	tn.t.Helper()
	tn.eventually(func() error {
		pods := list(tn.tenant, &corev1.PodList{}).Items
		for _, pod := range pods {
			if status := pod.Status.ContainerStatuses; mounted(pod.Spec) != configMap || len(status) == 0 || !status[0].Ready || pod.DeletionTimestamp != nil {
				return fmt.Errorf("pod %s has %q, and the status %+v", pod.Name, mounted(pod.Spec), status)
			}
		}
		return equal(int(*tn.setManifest.Spec.Replicas), len(pods))
	})
}

// deletedPods names those that the operator has tried to delete.
func (tn setTenant) deletedPods() (names []string) {
	for _, write := range tn.operator.Writes(tn.namespace) {
		if write.Resource == "pods" {
			names = append(names, write.Name)
		}
	}
	return slices.Compact(names)
}

func (tn *tenant) plugin(args ...string) clitest.Result {
	tn.t.Helper()
	return clitest.Run(tn.t, tn.yaml(tn.ca), append(args, "--kubeconfig", tn.KubeconfigFile, "--namespace", tn.namespace)...)
}

func TestAStatefulSetsRollbackReplacesOnlyTheStuckPod(t *testing.T) {
	withAndWithoutWebhook(t, func(t *testing.T, s *site) {
		tn := statefulSetTenant(t, s, 3)
		tn.unchecked()
		tn.startSet()
		good, template, first := tn.ca.Status.ConfigMap, tn.setTemplate(), list(tn.tenant, &corev1.PodList{}).Items[0]
		tn.must(equal(good, mounted(first.Spec)))
		tn.must(equal(0, len(tn.ca.Status.Warnings)))

		tn.shipFatalSettings()
		tn.waitForStall(v1alpha1.ReasonRolledBack, fatalLine)
		tn.waitForPods(good)
		tn.must(equal(template, tn.setTemplate()))
		tn.must(equal([]string{"kube-apiserver-2"}, tn.deletedPods()))
		tn.must(equal(first.UID, list(tn.tenant, &corev1.PodList{}).Items[0].UID))

		tn.remove(tn.ca)
		tn.must(equal(tn.original, tn.setTemplate()))
		tn.waitForPods("")
		tn.applySet()
	})
}

func TestAStuckPodIsReplacedWhenTheSettingsAreMendedOrRemoved(t *testing.T) {
	tn := statefulSetTenant(t, plain, 1)
	tn.ca.Spec.Rollout = &v1alpha1.RolloutPolicy{OnFailure: v1alpha1.OnFailureKeep}
	tn.startSet()
	tn.waitForWarning("has one replica", "outage")

	tn.shipFatalSettings()
	tn.waitForStall(v1alpha1.ReasonRolloutFailed)
	tn.holds(func() error { return equal(nil, tn.deletedPods()) })
	tn.change(func(spec *v1alpha1.ClusterAdmissionSpec) {
		spec.EnablePlugins, spec.PodNodeSelector = nil, selecting("dev")
	})
	tn.waitFor(inForce)

	tn.enableFatalPlugin()
	tn.waitForStall(v1alpha1.ReasonRolloutFailed)
	tn.remove(tn.ca)
	tn.waitForPods("")
}

func TestRemovalDoesNotLeaveAPodThatHasYetToFail(t *testing.T) {
	tn := statefulSetTenant(t, plain, 1)
	tn.startSet()
	good := tn.ca.Status.ConfigMap
	tn.script(func(pod *corev1.Pod) localcluster.Fate {
		if source := mounted(pod.Spec); source != good && source != "" {
			return localcluster.Fate{State: localcluster.NeverReady}
		}
		return localcluster.Fate{}
	})
	tn.changeTo("dev")
	tn.eventually(func() error {
		pods := list(tn.tenant, &corev1.PodList{}).Items
		return equal(true, len(pods) == 1 && mounted(pods[0].Spec) != good)
	})
	tn.remove(tn.ca)
	tn.waitForPods("")
}

func TestARollbackNamesWhatItsStatefulSetWaitsFor(t *testing.T) {
	tn := statefulSetTenant(t, plain, 2)
	tn.setManifest.Spec.UpdateStrategy.Type = appsv1.RollingUpdateStatefulSetStrategyType
	tn.startSet()
	good := tn.ca.Status.ConfigMap
	tn.changeTo("dev")
	tn.waitFor(inForce)
	tn.eventually(func() error {
		tn.refresh(tn.set)
		return equal(tn.set.Status.UpdateRevision, tn.set.Status.CurrentRevision)
	})
	tn.script(func(pod *corev1.Pod) localcluster.Fate {
		if mounted(pod.Spec) != good && strings.HasSuffix(pod.Name, "-0") {
			return localcluster.Fate{State: localcluster.CrashLoop}
		}
		return localcluster.Fate{}
	})
	tn.waitForStall(v1alpha1.ReasonRolledBack, "rollingUpdate.partition to 0")
	tn.kubectl("", "patch", "statefulset", tn.set.Name, "-p", `{"spec":{"updateStrategy":{"rollingUpdate":{"partition":0}}}}`)
	tn.waitForPods(good)
}

func TestAPodThatIsDownOnAGoodRevisionIsLeftToItsOwner(t *testing.T) {
	tn := statefulSetTenant(t, plain, 2)
	tn.ca.Spec.Rollout = &v1alpha1.RolloutPolicy{ProbationSeconds: new(int32(0))}
	tn.startSet()
	good := tn.ca.Status.ConfigMap
	tn.script(func(pod *corev1.Pod) localcluster.Fate {
		if mounted(pod.Spec) == good && strings.HasSuffix(pod.Name, "-0") {
			return localcluster.Fate{State: localcluster.CrashLoop}
		}
		return localcluster.Fate{}
	})
	tn.waitFor(v1alpha1.ReasonUnavailable)

	tn.changeTo("dev")
	tn.waitFor(v1alpha1.ReasonWaiting, "replaces no pod while kube-apiserver-0 is not ready")
	tn.holds(func() error { return equal(nil, tn.deletedPods()) })
}

func TestOnDeleteWaitsForTheOwnerAndIsStillRolledBack(t *testing.T) {
	tn := statefulSetTenant(t, plain, 2)
	tn.setManifest.Spec.UpdateStrategy.Type = appsv1.OnDeleteStatefulSetStrategyType
	tn.deploySet()
	tn.create(tn.ca)
	for _, pod := range []string{"kube-apiserver-1", "kube-apiserver-0"} {
		tn.waitFor(v1alpha1.ReasonWaiting, "OnDelete; delete pod "+pod)
		tn.eventually(func() error {
			tn.refresh(tn.set)
			return equal(true, mounted(tn.set.Spec.Template.Spec) != "" && tn.set.Generation == tn.set.Status.ObservedGeneration)
		})
		tn.kubectl("", "delete", "pod", pod, "--wait=false")
	}
	tn.waitFor(inForce)
	good := tn.ca.Status.ConfigMap
	tn.must(equal(nil, tn.deletedPods()))

	tn.shipFatalSettings()
	tn.eventually(func() error {
		tn.refresh(tn.set)
		return equal(true, mounted(tn.set.Spec.Template.Spec) != good && tn.set.Generation == tn.set.Status.ObservedGeneration)
	})
	tn.kubectl("", "delete", "pod", "kube-apiserver-1", "--wait=false")
	tn.waitForStall(v1alpha1.ReasonRolledBack, fatalLine)
	tn.waitForPods(good)
	tn.must(equal([]string{"kube-apiserver-1"}, tn.deletedPods()))
}

func TestAPartitionIsNamedAndKeepsTheFilesOfItsPods(t *testing.T) {
	tn := statefulSetTenant(t, hooked, 2)
	tn.setManifest.Spec.RevisionHistoryLimit = new(int32(0))
	tn.startSet()
	partition := func(at int32) {
		tn.setManifest.Spec.UpdateStrategy.RollingUpdate = &appsv1.RollingUpdateStatefulSetStrategy{Partition: &at}
		tn.applySet()
	}

	partition(1)
	tn.changeTo("dev")
	tn.waitFor(v1alpha1.ReasonWaiting, "1 of 2 replicas", "keeps pod kube-apiserver-0", "partition from 1")
	partition(0)
	tn.waitFor(inForce)

	last := tn.ca.Status.ConfigMap
	partition(1)
	tn.must(tn.Client.Delete(t.Context(), tn.ca))
	tn.waitFor(v1alpha1.ReasonRestoring, "partition from 1")
	tn.holds(func() error { return contains(fmt.Sprint(tn.configMapNames()), last) })
	partition(0)
	tn.eventually(func() error { return equal(nil, tn.configMapNames()) })
}

func TestAStatefulSetsOldRevisionKeepsItsFilesAndUndoKeepsTheSettings(t *testing.T) {
	tn := statefulSetTenant(t, hooked, 1)
	tn.ca.Spec.EnablePlugins = []string{"AlwaysPullImages"}
	tn.startSet()
	first := tn.ca.Status.ConfigMap
	tn.change(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.EnablePlugins = nil })
	tn.waitFor(inForce)
	want := tn.setTemplate()

	tn.kubectl("", "rollout", "undo", "statefulset/kube-apiserver")
	tn.must(equal(want, tn.setTemplate()))

	tn.remove(tn.ca)
	tn.must(equal(tn.original, tn.setTemplate()))
	tn.waitForPods("")
	tn.holds(func() error { return contains(fmt.Sprint(tn.configMapNames()), first) })
	// The garbage collector may be slower than this.
	tn.remove(tn.set)
	tn.must(tn.Client.DeleteAllOf(t.Context(), &appsv1.ControllerRevision{}, client.InNamespace(tn.namespace)))
	tn.eventually(func() error { return equal(nil, tn.configMapNames()) })
}

func TestAKindIsNotWatchedUntilAResourceNamesIt(t *testing.T) {
	watched := &watchLog{}
	borrowSpare(t, harness.Options{WrapTransport: watched.wrap})
	tn := newTenant(t, spare)
	tn.start()
	tn.holds(func() error {
		return equal([]string{"deployments", "replicasets"}, watched.among("controllerrevisions", "customresourcedefinitions", "deployments", "replicasets", "statefulsets"))
	})

	other := tn.resource("other")
	other.Spec.ControlPlane.Kind = v1alpha1.KindStatefulSet
	tn.create(other)
	tn.eventually(func() error {
		return equal([]string{"controllerrevisions", "statefulsets"}, watched.among("controllerrevisions", "statefulsets"))
	})
}

// watchLog notes the resources that are watched through a transport.
type watchLog struct{ resources sync.Map }

func (l *watchLog) wrap(next http.RoundTripper) http.RoundTripper {
	return harness.RoundTripper(func(req *http.Request) (*http.Response, error) {
		if req.URL.Query().Get("watch") == "true" {
			l.resources.Store(path.Base(req.URL.Path), true)
		}
		return next.RoundTrip(req)
	})
}

func (l *watchLog) among(resources ...string) []string {
	return slices.DeleteFunc(resources, func(resource string) bool {
		_, watched := l.resources.Load(resource)
		return !watched
	})
}

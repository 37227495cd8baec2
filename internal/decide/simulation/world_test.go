// Package simulation plays histories of a user, an owner, pods and an operator against package decide, with no server.
package simulation

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"pgregory.net/rapid"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/deployment"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

const (
	name      = "acme"
	container = "kube-apiserver"
	// fatalPlugin passes every check, and stops an API server.
	fatalPlugin = "vendor.example/Fatal"
	// latePlugin stops it some time after it has become ready.
	latePlugin = "vendor.example/Late"
	// removedPlugin is in the first of the images only, and stops the others.
	removedPlugin = "PodSecurityPolicy"
)

// cluster is a management cluster.
type cluster struct {
	t       rapid.TB
	now     time.Time
	tenants []*world
	wave.Catalog
	// limiter is the leader's, and fleetLimit its flag.
	limiter    *wave.Limiter
	fleetLimit int
	// watch sees each write of a tenant's before it is made.
	watch func(*world, decide.Write, decide.Snapshot)
}

func newCluster(t rapid.TB, fleetLimit int) *cluster {
	return &cluster{t: t, now: time.Unix(1e9, 0), fleetLimit: fleetLimit, limiter: wave.NewLimiter(fleetLimit), watch: (*world).checkWrite}
}

// world is one tenant of a cluster, in a namespace of its own.
type world struct {
	*cluster
	key    types.NamespacedName
	labels map[string]string
	// webhook says whether the owner's writes go through the operator's.
	webhook bool

	resource   *v1alpha1.ClusterAdmission
	configMaps map[string]revision.Revision
	// manifest is the Deployment as its owner would have it without us.
	manifest, deployment *appsv1.Deployment
	// seen is the Deployment that its controller acts on, followed by the later states that it has yet to see.
	seen     []*appsv1.Deployment
	pods     []corev1.Pod
	podsMade int
	// outage stops every API server, whatever its settings.
	outage bool

	repairs rollout.Repairs
	audit
}

func (c *cluster) newWorld(namespace string, own v1alpha1.Settings, webhook bool) *world {
	w := &world{
		cluster: c, key: types.NamespacedName{Namespace: namespace, Name: name}, webhook: webhook, configMaps: map[string]revision.Revision{},
	}
	c.tenants = append(c.tenants, w)
	w.manifest = &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: container}, Spec: appsv1.DeploymentSpec{Replicas: new(int32(1))}}
	w.manifest.Spec.Template.Spec.Containers = []corev1.Container{{
		Name: container, Image: images[0], Command: []string{container}, Args: ownersFlags[0], ReadinessProbe: &corev1.Probe{},
	}}
	w.deployment = w.manifest.DeepCopy()
	w.deployment.ResourceVersion = "1"
	w.seen = []*appsv1.Deployment{w.deployment}
	for w.stepPods() {
	}
	w.create(own)
	return w
}

var ownersFlags = [][]string{
	{"--v=2"},
	{"--enable-admission-plugins=NodeRestriction", "--v=2"},
	{"--v=3", "--disable-admission-plugins", "DefaultStorageClass"},
	{"--v=2", "--enable-admission-plugins=NodeRestriction," + removedPlugin},
	{"--v=2", "--enable-admission-plugins=NodeRestriction"},
}

var images = []string{"kube-apiserver:v1.24.0", "kube-apiserver:v1.25.0", "kube-apiserver:v1.34.0"}

func (w *world) controlPlane() controlplane.ControlPlane { return deployment.Kind.From(w.deployment) }

func (w *world) template() *corev1.PodSpec { return &w.deployment.Spec.Template.Spec }

// store writes the Deployment as the API server would.
func (w *world) store(d *appsv1.Deployment) {
	d = d.DeepCopy()
	version, _ := strconv.Atoi(w.deployment.ResourceVersion)
	d.ResourceVersion, d.Status, d.Generation = strconv.Itoa(version+1), w.deployment.Status, w.deployment.Generation
	if controlplane.Restarts(w.controlPlane(), deployment.Kind.From(d)) {
		d.Generation++
	}
	w.deployment, w.seen = d, append(w.seen, d)
}

// ownerWrites replaces the Deployment with the owner's manifest. An apply leaves our labels and annotations on it.
func (w *world) ownerWrites(apply bool) {
	d := w.manifest.DeepCopy()
	if d.ResourceVersion = w.deployment.ResourceVersion; apply {
		d.Labels, d.Annotations = maps.Clone(w.deployment.Labels), maps.Clone(w.deployment.Annotations)
	}
	if w.webhook && w.resource != nil {
		if last, wanted := decide.LastMount(w.resource, controlplane.Ref(w.controlPlane()), w.deployment); wanted {
			s := decide.Snapshot{Resource: w.resource, ControlPlane: deployment.Kind.From(d), Revisions: w.configMaps}
			s.Profiles, s.ProfileRevisions, s.NamespaceLabels = w.Profiles, w.ProfileRevisions, w.labels
			remounted, _ := decide.Remount(s, last, nil)
			d = remounted.Object().(*appsv1.Deployment)
		}
	}
	w.store(d)
}

// stepPods makes one move of the Deployment controller or the kubelet, in a rolling update with no pod unavailable. It
// reports whether there was one to make.
func (w *world) stepPods() bool {
	seen := deployment.Kind.From(w.seen[0])
	replicas, template := seen.Replicas().Count, string(seen.PodInput())
	current := func(p corev1.Pod) bool { return p.Annotations["template"] == template }
	useless := slices.IndexFunc(w.pods, func(p corev1.Pod) bool { return !current(p) && !ready(p) })
	old := slices.IndexFunc(w.pods, func(p corev1.Pod) bool { return !current(p) })
	starting := slices.IndexFunc(w.pods, func(p corev1.Pod) bool { return p.Status.Phase == corev1.PodPending })
	switch {
	case useless >= 0:
		w.pods = slices.Delete(w.pods, useless, useless+1)
	case count(w.pods, current) < replicas && len(w.pods) <= replicas:
		w.podsMade++
		w.pods = append(w.pods, corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("pod-", w.podsMade), Annotations: map[string]string{"template": template}},
			Spec:       *seen.Replicas().Template, Status: corev1.PodStatus{Phase: corev1.PodPending},
		})
	case starting >= 0:
		w.run(&w.pods[starting], false)
	case old >= 0 && count(w.pods, ready) > replicas:
		w.pods = slices.Delete(w.pods, old, old+1)
	case old < 0 && len(w.pods) > replicas:
		w.pods = w.pods[:len(w.pods)-1]
	case len(w.seen) > 1:
		w.seen = w.seen[1:]
		w.deployment.Status.ObservedGeneration = w.seen[0].Generation
	default:
		return false
	}
	return true
}

// run starts a pod's API server, or goes on with one that has run for a while.
func (w *world) run(p *corev1.Pod, aWhile bool) {
	status := corev1.ContainerStatus{Name: container, Ready: true, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.NewTime(w.now)}}}
	condition := corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionTrue}
	if isFatal(&p.Spec) || w.outage || aWhile && enables(&p.Spec, latePlugin) {
		status = corev1.ContainerStatus{Name: container, RestartCount: 2, State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff"}}}
		condition.Status = corev1.ConditionFalse
	}
	p.Status = corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{condition}, ContainerStatuses: []corev1.ContainerStatus{status}}
}

func flagsOf(pod *corev1.PodSpec) controlplane.Flags {
	flags, _ := controlplane.ReadFlags(slices.Concat(pod.Containers[0].Command, pod.Containers[0].Args))
	return flags
}

// age lets the pods that have started run for a while.
func (w *world) age() {
	for i := range w.pods {
		if w.pods[i].Status.Phase == corev1.PodRunning {
			w.run(&w.pods[i], true)
		}
	}
}

func enables(pod *corev1.PodSpec, plugin string) bool {
	return slices.Contains(flagsOf(pod).Enable, plugin)
}

func isFatal(pod *corev1.PodSpec) bool { return enables(pod, fatalPlugin) || outlivesPlugin(pod) }

func outlivesPlugin(pod *corev1.PodSpec) bool {
	return pod.Containers[0].Image != images[0] && enables(pod, removedPlugin)
}

func ready(p corev1.Pod) bool {
	return len(p.Status.ContainerStatuses) > 0 && p.Status.ContainerStatuses[0].Ready
}

func count(pods []corev1.Pod, matches func(corev1.Pod) bool) (n int) {
	for _, p := range pods {
		if matches(p) {
			n++
		}
	}
	return n
}

// mounted names the ConfigMaps that the pods and their ReplicaSet need.
func (w *world) mounted() []string {
	names := controlplane.Sources(w.seen[0].Spec.Template.Spec.Volumes)
	for i := range w.pods {
		names = append(names, controlplane.Sources(w.pods[i].Spec.Volumes)...)
	}
	return names
}

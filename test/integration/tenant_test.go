package integration

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/harness"
	"clusteradmission.dev/operator/test/localcluster"
)

// A tenant is one test's namespace, with a control plane and a resource that the test may change before it creates them.
type tenant struct {
	*site
	t         *testing.T
	namespace string

	ca         *v1alpha1.ClusterAdmission
	deployment *appsv1.Deployment
	// manifest is the Deployment as its owner wrote it, and original its pod template as the API server first stored it.
	manifest *appsv1.Deployment
	original corev1.PodTemplateSpec
}

// parallelTenant marks the test as parallel, and gives it a tenant.
func parallelTenant(t *testing.T, s *site) *tenant {
	t.Helper()
	t.Parallel()
	return newTenant(t, s)
}

func newTenant(t *testing.T, s *site) *tenant {
	t.Helper()
	s.ensure(t)
	namespace := harness.Namespace(t, s.Client)
	tn := &tenant{site: s, t: t, namespace: namespace, deployment: localcluster.Deployment(namespace, "kube-apiserver", "1.34")}
	tn.ca = tn.resource("acme")
	server(tn.deployment).Args = []string{"--etcd-prefix=/acme", "--enable-admission-plugins=NodeRestriction", "--secure-port=6443"}
	t.Cleanup(func() { // A crash loop would go on using the processor.
		s.kubelet.SetScript(namespace, localcluster.Always(localcluster.Ready))
	})
	return tn
}

func (tn *tenant) resource(name string) *v1alpha1.ClusterAdmission {
	return &v1alpha1.ClusterAdmission{
		ObjectMeta: metav1.ObjectMeta{Namespace: tn.namespace, Name: name},
		Spec: v1alpha1.ClusterAdmissionSpec{
			ControlPlane: &v1alpha1.ControlPlane{ControlPlaneRef: v1alpha1.ControlPlaneRef{Name: tn.deployment.Name}},
			Settings:     v1alpha1.Settings{PodNodeSelector: selecting("prod")},
		},
	}
}

// selecting sends every pod to the nodes of one environment.
func selecting(env string) *v1alpha1.PodNodeSelector {
	return &v1alpha1.PodNodeSelector{ClusterDefault: v1alpha1.NodeSelector{"env": v1alpha1.LabelValue(env)}}
}

// What tests do.

// start creates the control plane and then the resource, and waits until that is in force.
func (tn *tenant) start() {
	tn.t.Helper()
	tn.deploy()
	tn.create(tn.ca)
	tn.waitFor(v1alpha1.ReasonInForce)
}

// unchecked turns the workload check off, for a resource that has yet to be created.
func (tn *tenant) unchecked() {
	tn.ca.Spec.Rollout = &v1alpha1.RolloutPolicy{WorkloadCheck: v1alpha1.WorkloadCheckNone}
}

// deploy creates the control plane, and waits for its pods.
func (tn *tenant) deploy() {
	tn.t.Helper()
	tn.createDeployment()
	tn.waitForRollout()
}

// createDeployment creates the control plane by server-side apply.
func (tn *tenant) createDeployment() {
	tn.t.Helper()
	tn.manifest = tn.deployment.DeepCopy()
	tn.must(tn.apply(tn.manifest))
	tn.original = tn.template()
}

const owner = client.FieldOwner("owner")

// apply is the owner's server-side apply.
func (tn *tenant) apply(manifest *appsv1.Deployment, opts ...client.PatchOption) error {
	patch := client.RawPatch("application/apply-patch+yaml", []byte(tn.yaml(manifest)))
	return tn.Client.Patch(tn.t.Context(), manifest.DeepCopy(), patch, append(opts, owner)...)
}

func (tn *tenant) create(object client.Object) {
	tn.t.Helper()
	object.SetNamespace(tn.namespace)
	tn.must(tn.Client.Create(tn.t.Context(), object))
}

// remove deletes an object, and waits until it is gone.
func (tn *tenant) remove(object client.Object) {
	tn.t.Helper()
	tn.must(tn.Client.Delete(tn.t.Context(), object))
	harness.WaitUntilGone(tn.t, tn.Client, object)
}

// change edits the resource.
func (tn *tenant) change(edit func(*v1alpha1.ClusterAdmissionSpec)) {
	tn.t.Helper()
	harness.Update(tn.t, tn.Client, tn.ca, func() { edit(&tn.ca.Spec) })
}

// changeTo makes a new revision.
func (tn *tenant) changeTo(env string) {
	tn.t.Helper()
	tn.change(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.PodNodeSelector = selecting(env) })
}

func (tn *tenant) annotate(key, value string) {
	tn.t.Helper()
	harness.Update(tn.t, tn.Client, tn.ca, func() { metav1.SetMetaDataAnnotation(&tn.ca.ObjectMeta, key, value) })
}

// edit changes the live Deployment in place, as kubectl edit does.
func (tn *tenant) edit(edit func(*appsv1.Deployment)) {
	tn.t.Helper()
	harness.Update(tn.t, tn.Client, tn.deployment, func() { edit(tn.deployment) })
}

// pass makes the operator look at the resource again, through an edit that changes no setting, and waits until it has.
func (tn *tenant) pass() {
	tn.t.Helper()
	tn.change(func(spec *v1alpha1.ClusterAdmissionSpec) {
		if spec.Rollout == nil {
			spec.Rollout = &v1alpha1.RolloutPolicy{}
		}
		spec.Rollout.TimeoutSeconds = new(int32(600 + tn.ca.Generation))
	})
	tn.eventually(func() error {
		tn.refresh(tn.ca)
		return equal(tn.ca.Generation, tn.ca.Status.ObservedGeneration)
	})
}

func (tn *tenant) kubectl(stdin string, args ...string) (stdout, stderr string) {
	tn.t.Helper()
	stdout, stderr, err := localcluster.Kubectl(tn.t.Context(), tn.KubeconfigFile, stdin, append([]string{"-n", tn.namespace}, args...)...)
	tn.must(err)
	return stdout, stderr
}

// script decides what becomes of the tenant's pods.
func (tn *tenant) script(script localcluster.Script) { tn.kubelet.SetScript(tn.namespace, script) }

// What tests wait for.

// waitFor waits until Ready has a reason, with a message that holds each of the texts.
func (tn *tenant) waitFor(reason string, texts ...string) {
	tn.t.Helper()
	tn.eventually(func() error { return tn.hasReason(reason, texts...) })
}

// holds checks something until the operator has seen every change in the namespace, and has nothing left to do there.
func (tn *tenant) holds(check func() error) {
	tn.t.Helper()
	tn.operator.HoldsUntilIdle(tn.t, check, tn.namespace)
}

// staysAt checks that Ready keeps a reason.
func (tn *tenant) staysAt(reason string) {
	tn.t.Helper()
	tn.holds(func() error { return tn.hasReason(reason) })
}

func (tn *tenant) hasReason(reason string, texts ...string) error {
	tn.refresh(tn.ca)
	ready := meta.FindStatusCondition(tn.ca.Status.Conditions, v1alpha1.ConditionReady)
	if ready == nil || ready.Reason != reason || ready.ObservedGeneration != tn.ca.Generation {
		return fmt.Errorf("want the reason %s for generation %d, have %+v", reason, tn.ca.Generation, ready)
	}
	return contains(ready.Message, texts...)
}

// waitForStall is waitFor, for a reason that only an edit can clear.
func (tn *tenant) waitForStall(reason string, texts ...string) {
	tn.t.Helper()
	tn.waitFor(reason, texts...)
	if !meta.IsStatusConditionTrue(tn.ca.Status.Conditions, v1alpha1.ConditionStalled) {
		tn.t.Errorf("want Stalled, have %+v", tn.ca.Status.Conditions)
	}
}

func (tn *tenant) waitForWarning(texts ...string) {
	tn.t.Helper()
	tn.eventually(func() error {
		tn.refresh(tn.ca)
		return contains(fmt.Sprint(tn.ca.Status.Warnings), texts...)
	})
}

// waitForRollout waits until all the Deployment's pods are ready and have its template.
func (tn *tenant) waitForRollout() {
	tn.t.Helper()
	tn.eventually(func() error {
		tn.refresh(tn.deployment)
		want, have := *tn.deployment.Spec.Replicas, tn.deployment.Status
		if have.ObservedGeneration < tn.deployment.Generation || have.Replicas != want || have.UpdatedReplicas != want || have.ReadyReplicas != want {
			return fmt.Errorf("the Deployment has not rolled out: %+v", have)
		}
		return nil
	})
}

func (tn *tenant) waitForTemplate(want corev1.PodTemplateSpec) {
	tn.t.Helper()
	tn.eventually(func() error { return equal(want, tn.template()) })
}

// waitForRollback waits for the writes of a rollback, which the status announces beforehand. With no webhook there are
// two, and between them the owner's server-side apply conflicts.
func (tn *tenant) waitForRollback(to corev1.PodTemplateSpec) {
	tn.t.Helper()
	tn.waitForStall(v1alpha1.ReasonRolledBack)
	tn.waitForTemplate(to)
	tn.eventually(func() error { return tn.apply(tn.manifest, client.DryRunAll) })
}

// What tests look at.

func (tn *tenant) template() corev1.PodTemplateSpec {
	tn.t.Helper()
	tn.refresh(tn.deployment)
	return *tn.deployment.Spec.Template.DeepCopy()
}

// admissionFlags are those of the live Deployment.
func (tn *tenant) admissionFlags() []string {
	tn.t.Helper()
	tn.refresh(tn.deployment)
	c := server(tn.deployment)
	return slices.DeleteFunc(slices.Concat(c.Command, c.Args), func(arg string) bool { return !strings.Contains(arg, "admission") })
}

// configMap is that of the wanted revision.
func (tn *tenant) configMap() *corev1.ConfigMap {
	tn.t.Helper()
	configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: tn.namespace, Name: tn.ca.Status.ConfigMap}}
	tn.refresh(configMap)
	return configMap
}

// configMapNames leaves out a record whose files are there.
func (tn *tenant) configMapNames() []string {
	tn.t.Helper()
	var names []string
	for _, configMap := range list(tn, &corev1.ConfigMapList{}).Items {
		if len(names) == 0 || !strings.HasPrefix(configMap.Name, names[len(names)-1]+"-") || len(configMap.BinaryData) == 0 {
			names = append(names, configMap.Name)
		}
	}
	return names
}

func (tn *tenant) results() []v1alpha1.RolloutResult {
	var results []v1alpha1.RolloutResult
	for _, rollout := range tn.ca.Status.History {
		results = append(results, rollout.Result)
	}
	return results
}

func list[L client.ObjectList](tn *tenant, into L) L {
	tn.t.Helper()
	tn.must(tn.Client.List(tn.t.Context(), into, client.InNamespace(tn.namespace)))
	return into
}

// countRestarts returns a function that says how often the pod template has changed since now, however briefly.
func (tn *tenant) countRestarts() func() int {
	tn.t.Helper()
	before := list(tn, &appsv1.DeploymentList{})
	ctx, cancel := context.WithCancel(tn.t.Context())
	tn.t.Cleanup(cancel)
	changes, err := tn.Client.Watch(ctx, &appsv1.DeploymentList{}, client.InNamespace(tn.namespace),
		&client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: before.ResourceVersion}})
	tn.must(err)
	count, seen := 0, &before.Items[0]
	return func() int {
		tn.t.Helper()
		for tn.refresh(tn.deployment); seen.ResourceVersion != tn.deployment.ResourceVersion; {
			next, ok := (<-changes.ResultChan()).Object.(*appsv1.Deployment)
			if !ok {
				tn.t.Fatal("the watch on the Deployment has ended")
			}
			if !equality.Semantic.DeepEqual(seen.Spec.Template, next.Spec.Template) {
				count++
			}
			seen = next
		}
		return count
	}
}

// filesExist checks that every ConfigMap and Secret that a pod or a pod template mounts is there.
func (tn *tenant) filesExist(ctx context.Context) error {
	var (
		deployments appsv1.DeploymentList
		replicaSets appsv1.ReplicaSetList
		pods        corev1.PodList
	)
	for _, into := range []client.ObjectList{&deployments, &replicaSets, &pods} {
		if err := tn.Client.List(ctx, into, client.InNamespace(tn.namespace)); err != nil {
			return err
		}
	}
	var volumes []corev1.Volume
	for _, d := range deployments.Items {
		volumes = append(volumes, d.Spec.Template.Spec.Volumes...)
	}
	for _, rs := range replicaSets.Items {
		volumes = append(volumes, rs.Spec.Template.Spec.Volumes...)
	}
	for _, pod := range pods.Items {
		volumes = append(volumes, pod.Spec.Volumes...)
	}
	sources := map[string]client.Object{}
	for _, volume := range volumes {
		for _, source := range localcluster.Sources(volume) {
			if s := source.Secret; s != nil {
				sources["secret/"+s.Name] = &corev1.Secret{}
			} else if s := source.ConfigMap; s != nil {
				sources["configmap/"+s.Name] = &corev1.ConfigMap{}
			}
		}
	}
	for source, object := range sources {
		_, name, _ := strings.Cut(source, "/")
		if err := tn.Client.Get(ctx, client.ObjectKey{Namespace: tn.namespace, Name: name}, object); err != nil {
			return fmt.Errorf("a pod or a pod template mounts %s: %w", source, err)
		}
	}
	return nil
}

// server is the API server's container.
func server(d *appsv1.Deployment) *corev1.Container {
	containers := d.Spec.Template.Spec.Containers
	return &containers[slices.IndexFunc(containers, func(c corev1.Container) bool { return strings.HasSuffix(c.Name, "apiserver") })]
}

func image(tag string) string { return "registry.k8s.io/kube-apiserver:" + tag }

// mounted names the ConfigMap of the revision in a pod, or is empty.
func mounted(pod corev1.PodSpec) string {
	for _, volume := range pod.Volumes {
		if volume.Name == "clusteradmission" {
			return localcluster.Sources(volume)[0].ConfigMap.Name
		}
	}
	return ""
}

// Shorthands.

func (tn *tenant) must(err error) {
	tn.t.Helper()
	harness.Must(tn.t, err)
}

func (tn *tenant) eventually(check func() error) {
	tn.t.Helper()
	harness.Eventually(tn.t, check)
}

func (tn *tenant) refresh(object client.Object) {
	tn.t.Helper()
	harness.Refresh(tn.t, tn.Client, object)
}

func (tn *tenant) yaml(object any) string {
	tn.t.Helper()
	data, err := yaml.Marshal(object)
	tn.must(err)
	return string(data)
}

func equal[T any](want, have T) error {
	if diff := cmp.Diff(want, have); diff != "" {
		return fmt.Errorf("-want +have:\n%s", diff)
	}
	return nil
}

func contains(text string, parts ...string) error {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return fmt.Errorf("want %q in: %s", part, text)
		}
	}
	return nil
}

func lacks(text, part string) error {
	if strings.Contains(text, part) {
		return fmt.Errorf("want no %q in: %s", part, text)
	}
	return nil
}

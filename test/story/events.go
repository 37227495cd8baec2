package story

import (
	"cmp"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
)

// These are the stretches that many stories begin with.
var (
	InForce    = All(Reconciled, PodsReplaced, Reconciled)
	Wholly     = All(InForce, TenantFollows, Reconciled)
	Edited     = Enables("DenyServiceExternalIPs")
	RolledBack = All(InForce, Edited, Reconciled, NewPodCrashes, Reconciled, PodsReplaced)
	InConflict = All(InForce, Reverted, Reconciled, Reverted, Reconciled, Reverted, Reconciled, Reverted)
	Suspended  = Spec(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.Suspend = true })
	Kept       = Spec(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.DeletionPolicy = v1alpha1.DeletionKeep })
	Reachable  = Spec(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.Tenant = Tenant() })
	TimePasses = Ago(time.Hour)
)

// Tenant has only a kubeconfig.
func Tenant() *v1alpha1.TenantSpec {
	return &v1alpha1.TenantSpec{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: "admin"}}
}

// Spec edits the resource.
func Spec(change func(*v1alpha1.ClusterAdmissionSpec)) Event {
	return func(s *decide.Snapshot) { change(&s.Resource.Spec); s.Resource.Generation++ }
}

// Enables makes that the one plugin that the resource enables.
func Enables(plugin string) Event {
	return Spec(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.EnablePlugins = []string{plugin} })
}

// OwnIs replaces the resource's settings. It keeps spec.tenant, unless the text has one.
func OwnIs(t testing.TB, text string) Event {
	return Spec(func(spec *v1alpha1.ClusterAdmissionSpec) {
		own := Input(t, text, "").Resource.Spec.Settings
		own.Tenant = cmp.Or(own.Tenant, spec.Tenant)
		spec.Settings = own
	})
}

// None stands for no selector, or no allowed entry.
const None = "none"

// TeamHas gives the namespace team a selector and an allowed entry. Everyone else gets pool=shared.
func TeamHas(selector, allowed string) Event {
	entries := func(text string) []v1alpha1.NamespaceNodeSelector {
		if text == None {
			return nil
		}
		set, err := labels.ConvertSelectorToLabelsMap(text)
		if err != nil {
			panic(err)
		}
		return []v1alpha1.NamespaceNodeSelector{{Namespace: "team", NodeSelector: v1alpha1.NodeSelectorOf(set)}}
	}
	return Spec(func(spec *v1alpha1.ClusterAdmissionSpec) {
		spec.PodNodeSelector = &v1alpha1.PodNodeSelector{ClusterDefault: v1alpha1.NodeSelector{"pool": "shared"}, Allowed: entries(allowed)}
		spec.Tenant = Tenant()
		spec.Tenant.NamespaceNodeSelectors = entries(selector)
	})
}

// Annotated sets an annotation of the resource.
func Annotated(key, value string) Event {
	return func(s *decide.Snapshot) { annotate(&s.Resource.ObjectMeta, key, value) }
}

// Retried asks for the first retry.
func Retried(s *decide.Snapshot) { annotate(&s.Resource.ObjectMeta, v1alpha1.RetryAnnotation, "1") }

// Moved names another control plane, which is like the first.
func Moved(s *decide.Snapshot) {
	s.Former, s.ControlPlane, s.Pods = s.ControlPlane, s.ControlPlane.Unmount(), nil
	s.ControlPlane.Object().SetName("other")
	s.Resource.Spec.ControlPlane.Name = "other"
}

// Rival adds a resource that names the same control plane, and is that much older.
func Rival(age time.Duration) Event {
	return func(s *decide.Snapshot) {
		s.Resource.CreationTimestamp = metav1.NewTime(Now)
		s.Rivals = []v1alpha1.ClusterAdmission{{ObjectMeta: metav1.ObjectMeta{Name: "rival", CreationTimestamp: metav1.NewTime(Now.Add(-age))}, Spec: s.Resource.Spec}}
	}
}

// Refused answers the writes of the next decision.
func Refused(r decide.Refusals) Event { return func(s *decide.Snapshot) { s.Refused = r } }

// ProfileIs creates or edits the profile fleet, which selects every namespace.
func ProfileIs(t testing.TB, text string) Event {
	return func(s *decide.Snapshot) {
		t.Helper()
		var spec v1alpha1.AdmissionProfileSpec
		if err := yaml.UnmarshalStrict([]byte("{namespaceSelector: {}, "+text+"}"), &spec); err != nil {
			t.Fatal(err)
		}
		setProfile(s, spec)
	}
}

// ProfileChanges has that profile enforce NodeRestriction.
func ProfileChanges(paused bool) Event {
	return func(s *decide.Snapshot) {
		setProfile(s, v1alpha1.AdmissionProfileSpec{
			NamespaceSelector: &metav1.LabelSelector{}, Rollout: &v1alpha1.WavePolicy{Paused: paused},
			Enforced: &v1alpha1.Settings{EnablePlugins: []string{"NodeRestriction"}},
		})
	}
}

func setProfile(s *decide.Snapshot, spec v1alpha1.AdmissionProfileSpec) {
	if len(s.Profiles) == 0 {
		s.Profiles = []v1alpha1.AdmissionProfile{{ObjectMeta: metav1.ObjectMeta{Name: "fleet"}}}
	}
	s.Profiles[0].Spec = spec
	s.Profiles[0].Generation++
	Counted(s)
}

// ImageIs is the owner's change of the API server's tag.
func ImageIs(tag string) Event {
	return func(s *decide.Snapshot) {
		s.ControlPlane.Replicas().Template.Containers[0].Image = "kube-apiserver:" + tag
	}
}

// Reverted is an owner's write that takes the revision off.
func Reverted(s *decide.Snapshot) { s.ControlPlane = s.ControlPlane.Unmount() }

// Missing deletes the control plane.
func Missing(s *decide.Snapshot) { s.ControlPlane, s.Replicas, s.Pods = nil, nil, nil }

// Asleep scales it to zero.
func Asleep(s *decide.Snapshot) {
	s.ControlPlane.Object().(*appsv1.Deployment).Spec.Replicas = new(int32(0))
	s.Replicas, s.Pods = s.ControlPlane.Replicas(), nil
}

// PodWith returns a pod of the present template.
func PodWith(s *decide.Snapshot, ready corev1.ConditionStatus, server corev1.ContainerStatus) corev1.Pod {
	server.Name = "s"
	return corev1.Pod{Spec: *s.Replicas.Template.DeepCopy(), Status: corev1.PodStatus{
		Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: ready}}, ContainerStatuses: []corev1.ContainerStatus{server},
	}}
}

// PodsReplaced leaves one such pod, which has long been ready.
func PodsReplaced(s *decide.Snapshot) {
	s.Pods = []corev1.Pod{PodWith(s, corev1.ConditionTrue, corev1.ContainerStatus{Ready: true})}
}

// NewPodCrashes adds one that crash-loops.
func NewPodCrashes(s *decide.Snapshot) {
	s.Pods = append(s.Pods, PodWith(s, corev1.ConditionFalse, corev1.ContainerStatus{RestartCount: 2}))
}

// PodsCrash leaves only that one.
func PodsCrash(s *decide.Snapshot) { s.Pods = nil; NewPodCrashes(s) }

// Ago makes the rollouts so far that much older.
func Ago(d time.Duration) Event {
	older := func(at *metav1.Time) *metav1.Time {
		if at == nil {
			return nil
		}
		return new(metav1.NewTime(at.Add(-d)))
	}
	return func(s *decide.Snapshot) {
		status := &s.Resource.Status
		for i := range status.History {
			status.History[i].Time = *older(&status.History[i].Time)
		}
		if state := status.Rollout; state != nil {
			state.StartTime, state.ProbationStartTime = older(state.StartTime), older(state.ProbationStartTime)
		}
	}
}

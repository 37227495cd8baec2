package decide_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/wave"
)

var (
	now          = time.Unix(1e9, 0)
	errForbidden = apierrors.NewForbidden(schema.GroupResource{}, "d", errors.New("a quota"))
	errInvalid   = apierrors.NewInvalid(schema.GroupKind{}, "d", nil)
)

// An event is something that happens to a snapshot.
type event func(*decide.Snapshot)

// after returns a new resource and its control plane, after some events.
func after(t *testing.T, events ...event) decide.Snapshot {
	t.Helper()
	s := inputOf(t, "enablePlugins: [AlwaysPullImages]", "v1.34.0")
	s.ControlPlane.Object().SetName("d")
	s.Replicas, s.Revisions = s.ControlPlane.Replicas(), map[string]revision.Revision{}
	s.Replicas.Template.Containers[0].ReadinessProbe, s.Resource.Generation = &corev1.Probe{}, 1
	all(events...)(&s)
	return s
}

func all(events ...event) event {
	return func(s *decide.Snapshot) {
		for _, happen := range events {
			happen(s)
		}
	}
}

// reconciled makes the next decision's writes.
func reconciled(s *decide.Snapshot) {
	counted(s)
	for _, write := range decide.Next(*s, now).Writes {
		switch w := write.(type) {
		case decide.StoreRevision:
			if stored, exists := s.Revisions[w.Name()]; !exists || stored.ID != w.ID {
				s.Revisions[w.Name()] = w.Revision
			}
		case decide.StoreProfileRevision:
			s.ProfileRevisions = append(s.ProfileRevisions, *w.AdmissionProfileRevision)
		case decide.SetMemo:
			r := s.Revisions[w.ConfigMap]
			r.Memo = w.Memo
			s.Revisions[w.ConfigMap] = r
		case decide.Unpin:
			delete(s.Resource.Annotations, v1alpha1.PinAnnotation)
		case decide.SetStatus:
			s.Resource.Status = w.ClusterAdmissionStatus
		case decide.SetFinalizer:
			s.Resource.Finalizers = []string{v1alpha1.Finalizer}
		case decide.SetRepairs:
			s.Repairs = w.Repairs
		case decide.SetControlPlane:
			s.ControlPlane, s.Replicas = w.To, w.To.Replicas()
		}
	}
	s.Refused = decide.Refusals{}
}

// counted advances each profile's wave.
func counted(s *decide.Snapshot) {
	for i := range s.Profiles {
		next := wave.Next(&s.Profiles[i], wave.Fleet{
			Catalog:   wave.Catalog{Profiles: s.Profiles, ProfileRevisions: s.ProfileRevisions},
			Resources: []v1alpha1.ClusterAdmission{*s.Resource}, Namespaces: map[string]map[string]string{s.Resource.Namespace: nil},
		}, now)
		if s.Profiles[i].Status = next.Status; next.Create != nil {
			s.ProfileRevisions = append(s.ProfileRevisions, *next.Create.DeepCopy())
		}
	}
}

func profileDeleted(s *decide.Snapshot) {
	s.Profiles = nil
	for i := range s.ProfileRevisions {
		s.ProfileRevisions[i].Annotations = map[string]string{v1alpha1.DeletedAnnotation: "true"}
	}
}

func podWith(s *decide.Snapshot, ready corev1.ConditionStatus, server corev1.ContainerStatus) corev1.Pod {
	server.Name = "s"
	return corev1.Pod{Spec: *s.Replicas.Template, Status: corev1.PodStatus{
		Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: ready}}, ContainerStatuses: []corev1.ContainerStatus{server},
	}}
}

func podsReplaced(s *decide.Snapshot) {
	s.Pods = []corev1.Pod{podWith(s, corev1.ConditionTrue, corev1.ContainerStatus{Ready: true})}
}

func newPodCrashes(s *decide.Snapshot) {
	s.Pods = append(s.Pods, podWith(s, corev1.ConditionFalse, corev1.ContainerStatus{RestartCount: 2}))
}

func spec(change func(*v1alpha1.ClusterAdmissionSpec)) event {
	return func(s *decide.Snapshot) { change(&s.Resource.Spec); s.Resource.Generation++ }
}

func enables(plugin string) event {
	return spec(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.EnablePlugins = []string{plugin} })
}

func refused(r decide.Refusals) event { return func(s *decide.Snapshot) { s.Refused = r } }

func profileChanges(paused bool) event {
	return func(s *decide.Snapshot) {
		s.Profiles = []v1alpha1.AdmissionProfile{{ObjectMeta: metav1.ObjectMeta{Name: "fleet"}, Spec: v1alpha1.AdmissionProfileSpec{
			NamespaceSelector: &metav1.LabelSelector{}, Rollout: &v1alpha1.WavePolicy{Paused: paused},
			Enforced: &v1alpha1.Settings{EnablePlugins: []string{"NodeRestriction"}},
		}}}
		counted(s)
	}
}

func retried(s *decide.Snapshot) {
	s.Resource.Annotations = map[string]string{v1alpha1.RetryAnnotation: "1"}
}

func reverted(s *decide.Snapshot) { s.ControlPlane = s.ControlPlane.Unmount() }

func missing(s *decide.Snapshot) { s.ControlPlane, s.Replicas, s.Pods = nil, nil, nil }

func asleep(s *decide.Snapshot) {
	s.ControlPlane.Object().(*appsv1.Deployment).Spec.Replicas = new(int32(0))
	s.Replicas, s.Pods = s.ControlPlane.Replicas(), nil
}

func deleted(s *decide.Snapshot) {
	s.Resource.DeletionTimestamp, s.Former = new(metav1.NewTime(now)), s.ControlPlane
}

// moved names another control plane, which is like the first.
func moved(s *decide.Snapshot) {
	s.Former, s.ControlPlane, s.Pods = s.ControlPlane, s.ControlPlane.Unmount(), nil
	s.ControlPlane.Object().SetName("other")
	s.Resource.Spec.ControlPlane.Name = "other"
}

func rival(age time.Duration) event {
	return func(s *decide.Snapshot) {
		s.Resource.CreationTimestamp = metav1.NewTime(now)
		s.Rivals = []v1alpha1.ClusterAdmission{{ObjectMeta: metav1.ObjectMeta{Name: "rival", CreationTimestamp: metav1.NewTime(now.Add(-age))}, Spec: s.Resource.Spec}}
	}
}

func spareRevision(s *decide.Snapshot) {
	s.Stored = []decide.StoredRevision{{ID: "spare", Object: &metav1.PartialObjectMetadata{}}}
}

var (
	inForce    = all(reconciled, podsReplaced, reconciled)
	edited     = enables("DenyServiceExternalIPs")
	rolledBack = all(inForce, edited, reconciled, newPodCrashes, reconciled, podsReplaced)
	inConflict = all(inForce, reverted, reconciled, reverted, reconciled, reverted, reconciled, reverted)
	suspended  = spec(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.Suspend = true })
	kept       = spec(func(spec *v1alpha1.ClusterAdmissionSpec) { spec.DeletionPolicy = v1alpha1.DeletionKeep })
)

// describe names each write that changes something outside the operator, in order.
func describe(d decide.Decision) string {
	var words []string
	for _, write := range d.Writes {
		switch w := write.(type) {
		case decide.SetStatus:
			words = append(words, condition.Ready(w.Conditions).Reason)
		case decide.SetControlPlane:
			if controlplane.Restarts(w.From, w.To) {
				words = append(words, "restart")
			}
		case decide.SetFinalizer:
			words = append(words, map[bool]string{true: "+finalizer", false: "-finalizer"}[w.Present])
		case decide.Event:
			words = append(words, "event:"+w.Reason)
		case decide.SetRepairs, decide.SetMemo:
		default:
			words = append(words, strings.TrimPrefix(fmt.Sprintf("%T", w), "decide."))
		}
	}
	return strings.Join(slices.Compact(words), " ")
}

func TestNext(t *testing.T) {
	const begins = "StoreRevision TakeSlot +finalizer RollingOut restart"
	for name, test := range map[string]struct {
		history event
		want    string
	}{
		"a takeover":                       {all(), begins},
		"its pods are ready":               {all(reconciled, podsReplaced), "StoreRevision +finalizer InForce"},
		"an edit":                          {all(inForce, edited, spareRevision), begins},
		"a spare revision":                 {all(inForce, spareRevision), "StoreRevision +finalizer InForce Prune"},
		"an invalid edit":                  {all(inForce, enables("Nonsense")), "+finalizer InvalidSpec"},
		"an invalid takeover":              {enables("Nonsense"), "InvalidSpec"},
		"no replicas need no slot":         {asleep, "StoreRevision +finalizer ScaledToZero restart"},
		"no slot":                          {all(inForce, edited, refused(decide.Refusals{Slot: "waiting"})), "+finalizer Queued"},
		"a crash loop":                     {all(inForce, edited, reconciled, newPodCrashes), "StoreRevision +finalizer RolledBack restart"},
		"a failed revision stays off":      {rolledBack, "StoreRevision +finalizer RolledBack"},
		"until a retry":                    {all(rolledBack, retried), begins},
		"a profile":                        {all(inForce, profileChanges(false)), begins},
		"a paused profile":                 {all(inForce, profileChanges(true)), "StoreRevision +finalizer Queued"},
		"the owner takes the revision off": {all(inForce, reverted), "StoreRevision +finalizer restart event:Repaired InForce"},
		"and keeps doing so":               {inConflict, "StoreRevision +finalizer Contested"},
		"a conflict outlasts the leader":   {all(inConflict, reconciled, func(s *decide.Snapshot) { s.Repairs = nil }), "StoreRevision +finalizer Contested"},
		"but not a retry":                  {all(inConflict, reconciled, retried), "StoreRevision +finalizer restart event:Repaired InForce"},
		"suspended":                        {all(inForce, edited, suspended, spareRevision), "Suspended"},

		"the revision is refused":      {all(inForce, edited, refused(decide.Refusals{Revision: errForbidden})), "+finalizer WriteRefused"},
		"its name is taken":            {refused(decide.Refusals{Revision: revision.ErrNameTaken}), "NameTaken"},
		"the mount is rejected":        {all(inForce, edited, refused(decide.Refusals{ControlPlane: errInvalid})), "+finalizer Rejected"},
		"its retry does not flap":      {all(inForce, edited, refused(decide.Refusals{ControlPlane: errInvalid}), reconciled), "StoreRevision TakeSlot +finalizer restart RollingOut"},
		"no control plane":             {missing, "ControlPlaneNotFound"},
		"an older rival":               {rival(time.Hour), "ControlPlaneTaken"},
		"a younger rival":              {rival(-time.Hour), begins},
		"an older rival that was late": {all(inForce, rival(time.Hour)), "StoreRevision +finalizer InForce"},

		"a move":                     {all(inForce, moved), "StoreRevision restart event:Restored +finalizer InForce"},
		"a move to nowhere":          {all(inForce, moved, missing), "ControlPlaneNotFound"},
		"a move with invalid edits":  {all(inForce, moved, enables("Nonsense")), "InvalidSpec"},
		"deleted":                    {all(inForce, deleted), "restart event:Restored -finalizer"},
		"deleted with Keep":          {all(inForce, kept, deleted), "-finalizer"},
		"deleted with its CRD":       {all(inForce, deleted, func(s *decide.Snapshot) { s.ResourceCRDIsGoing = true }), "-finalizer"},
		"deleted with its namespace": {all(inForce, deleted, func(s *decide.Snapshot) { s.NamespaceIsGoing = true }), "-finalizer"},
		"the restore is refused":     {all(inForce, deleted, refused(decide.Refusals{ControlPlane: errForbidden})), "Restoring"},
		"gone":                       {all(spareRevision, func(s *decide.Snapshot) { s.Resource = nil }), "Prune"},
	} {
		s := after(t, test.history)
		resource := s.Resource.DeepCopy()
		if have := describe(decide.Next(s, now)); have != test.want {
			t.Errorf("%s:\nwant %s\nhave %s", name, test.want, have)
		}
		if diff := cmp.Diff(resource, s.Resource); diff != "" {
			t.Errorf("%s: deciding changed the resource:\n%s", name, diff)
		}
	}
}

func TestWhenToLookAgain(t *testing.T) {
	for name, test := range map[string]struct {
		history event
		recheck time.Duration
		retry   error
	}{
		"in force":            {history: inForce},
		"when a slot expires": {history: reconciled, recheck: 20 * time.Minute},
		"a taken name":        {history: refused(decide.Refusals{Revision: revision.ErrNameTaken}), recheck: 10 * time.Second},
		"a rejected write":    {history: refused(decide.Refusals{ControlPlane: errInvalid}), recheck: time.Minute},
		"a refused write":     {history: refused(decide.Refusals{ControlPlane: errForbidden}), retry: errForbidden},
	} {
		if d := decide.Next(after(t, test.history), now); d.Recheck != test.recheck || !errors.Is(d.Retry, test.retry) {
			t.Errorf("%s: have a recheck in %s and the retry %v", name, d.Recheck, d.Retry)
		}
	}
}

func TestPreview(t *testing.T) {
	const both = "(Deployment other) will restart, on revision"
	for name, test := range map[string]struct {
		history  event
		restarts bool
		summary  string
	}{
		"a takeover":                {all(), true, "will restart"},
		"no change":                 {inForce, false, "will not restart"},
		"a paused wave will go on":  {all(inForce, profileChanges(true)), true, "will restart"},
		"suspended":                 {all(inForce, edited, suspended), false, "while spec.suspend is set"},
		"a failed revision":         {rolledBack, false, "has failed"},
		"its retry":                 {all(rolledBack, retried), true, "will restart"},
		"no replicas":               {asleep, false, "has no replicas"},
		"someone else's":            {rival(time.Hour), false, "refused"},
		"a move":                    {all(inForce, moved), true, "; Deployment d will restart with its own configuration"},
		"a move with Keep":          {all(inForce, kept, moved), true, both},
		"a move to nowhere":         {all(inForce, moved, missing), false, "Deployment other does not exist"},
		"a move with invalid edits": {all(inForce, moved, enables("Nonsense")), false, "refused"},
	} {
		o := decide.Preview(after(t, test.history), now)
		if o.Restarts != test.restarts || !strings.Contains(o.Summary, test.summary) || name != "a move" && strings.Contains(o.Summary, "its own") {
			t.Errorf("%s: restarts is %t: %s", name, o.Restarts, o.Summary)
		}
	}
}

// Format 1 had none of the fields, so taking them out of a status gives what it would have stored.
func TestAStatusOfFormat1GetsItsFields(t *testing.T) {
	for name, history := range map[string]event{
		"in force":    inForce,
		"rolling out": reconciled,
		"invalid":     all(reconciled, enables("Nonsense"), reconciled),
		"asleep":      all(asleep, reconciled),
		"refused":     all(refused(decide.Refusals{ControlPlane: errForbidden}), reconciled),
		"in conflict": all(inConflict, func(s *decide.Snapshot) {
			s.ControlPlane.Object().SetManagedFields([]metav1.ManagedFieldsEntry{{Manager: "argo cd", FieldsV1: metav1.NewFieldsV1(`{"f:containers":{}}`)}})
		}, reconciled),
	} {
		want := after(t, history).Resource
		want.Status.Format = 0
		stored := want.DeepCopy()
		status := &stored.Status
		status.SpecRefused, status.WriteRefused, status.ScaledToZero, status.SlotExpiryTime, status.Conflict = false, false, false, nil, nil
		status.Stuck, status.Asleep = false, false
		if name != "in force" && cmp.Equal(want, stored) {
			t.Errorf("%s: no field holds that", name)
		}
		if decide.UpgradeStatus(stored); !cmp.Equal(want, stored) {
			t.Errorf("%s (-want +have):\n%s", name, cmp.Diff(want, stored))
		}
	}
}

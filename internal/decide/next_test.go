package decide_test

import (
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/test/story"
)

var (
	errForbidden = apierrors.NewForbidden(schema.GroupResource{}, "d", errors.New("a quota"))
	errInvalid   = apierrors.NewInvalid(schema.GroupKind{}, "d", nil)
)

func deleted(s *decide.Snapshot) {
	s.Resource.DeletionTimestamp, s.Former = new(metav1.NewTime(now)), s.ControlPlane
}

func gone(s *decide.Snapshot) { s.Resource = nil }

func spareRevision(s *decide.Snapshot) {
	s.Stored = []decide.StoredRevision{{ID: "spare", Object: &metav1.PartialObjectMetadata{}}}
}

func TestNext(t *testing.T) {
	const begins = "Store TakeSlot +finalizer RollingOut restart"
	keeps := spec(func(spec *v1alpha1.ClusterAdmissionSpec) {
		spec.Rollout = &v1alpha1.RolloutPolicy{OnFailure: v1alpha1.OnFailureKeep}
	})
	failedAndKept := all(inForce, keeps, edited, reconciled, newPodCrashes, reconciled)
	for name, test := range map[string]struct {
		history event
		want    string
	}{
		"a takeover":                       {podsReplaced, begins},
		"a first start needs no slot":      {all(), "Store +finalizer RollingOut restart"},
		"its pods are ready":               {all(reconciled, podsReplaced), "Store +finalizer InForce"},
		"an edit":                          {all(inForce, edited, spareRevision), begins},
		"a spare revision":                 {all(inForce, spareRevision), "Store +finalizer InForce Prune"},
		"an invalid edit":                  {all(inForce, enables("Nonsense")), "Store +finalizer InvalidSpec"},
		"an invalid takeover":              {enables("Nonsense"), "InvalidSpec"},
		"no replicas need no slot":         {asleep, "Store +finalizer ScaledToZero restart"},
		"no slot":                          {all(inForce, edited, refused(decide.Refusals{Slot: "waiting"})), "Store +finalizer Queued"},
		"a crash loop":                     {all(inForce, edited, reconciled, newPodCrashes), "Store +finalizer RolledBack restart"},
		"a failed revision stays off":      {rolledBack, "Store +finalizer RolledBack"},
		"under Keep it stays mounted":      {failedAndKept, "Store +finalizer RolloutFailed"},
		"until the edit is undone":         {all(failedAndKept, enables("AlwaysPullImages")), "Store +finalizer RollingOut restart"},
		"until a retry":                    {all(rolledBack, retried), begins},
		"a profile":                        {all(inForce, profileChanges(false)), begins},
		"a paused profile":                 {all(inForce, profileChanges(true)), "Store +finalizer Queued"},
		"the owner takes the revision off": {all(inForce, reverted), "Store +finalizer restart event:Repaired InForce"},
		"and keeps doing so":               {inConflict, "Store +finalizer Contested"},
		"a conflict outlasts the leader":   {all(inConflict, reconciled, func(s *decide.Snapshot) { s.Repairs = nil }), "Store +finalizer Contested"},
		"but not a retry":                  {all(inConflict, reconciled, retried), "Store +finalizer restart event:Repaired InForce"},
		"suspended":                        {all(inForce, edited, suspended, spareRevision), "Suspended"},

		"the revision is refused":      {all(inForce, edited, refused(decide.Refusals{Revision: errForbidden})), "+finalizer WriteRefused"},
		"its name is taken":            {refused(decide.Refusals{Revision: revision.ErrNameTaken}), "NameTaken"},
		"the mount is rejected":        {all(inForce, edited, refused(decide.Refusals{ControlPlane: errInvalid})), "+finalizer Rejected"},
		"its retry does not flap":      {all(inForce, edited, refused(decide.Refusals{ControlPlane: errInvalid}), reconciled), "Store TakeSlot +finalizer restart RollingOut"},
		"no control plane":             {missing, "ControlPlaneNotFound"},
		"an older rival":               {rival(time.Hour), "ControlPlaneTaken"},
		"a younger rival":              {all(podsReplaced, rival(-time.Hour)), begins},
		"an older rival that was late": {all(inForce, rival(time.Hour)), "Store +finalizer InForce"},

		"a move":                     {all(inForce, moved), "Store restart event:Restored +finalizer InForce"},
		"a move to nowhere":          {all(inForce, moved, missing), "ControlPlaneNotFound"},
		"a move with invalid edits":  {all(inForce, moved, enables("Nonsense")), "InvalidSpec"},
		"deleted":                    {all(inForce, deleted), "TakeSlot Restoring restart event:Restored"},
		"deleted with no slot":       {all(inForce, deleted, noSlot), "Restoring"},
		"deleted and restarting":     {all(inForce, deleted, reconciled), "Restoring"},
		"deleted and restored":       {all(inForce, deleted, reconciled, podsReplaced), "-finalizer"},
		"deleted with Keep":          {all(inForce, kept, deleted), "-finalizer"},
		"deleted with its CRD":       {all(inForce, deleted, func(s *decide.Snapshot) { s.ResourceCRDIsGoing = true }), "-finalizer"},
		"deleted with its namespace": {all(inForce, deleted, func(s *decide.Snapshot) { s.NamespaceIsGoing = true }), "-finalizer"},
		"the restore is refused":     {all(inForce, deleted, refused(decide.Refusals{ControlPlane: errForbidden})), "Restoring"},
		"gone":                       {all(spareRevision, gone), "Prune"},
		"gone, perhaps to be restored": {all(spareRevision, gone, func(s *decide.Snapshot) {
			s.Stored[0].Object.CreationTimestamp = metav1.NewTime(now.Add(-5 * time.Hour))
		}), ""},
		"gone, and seen to be deleted": {all(spareRevision, gone, func(s *decide.Snapshot) {
			s.Stored[0].Object.CreationTimestamp, s.SeenDeleted = metav1.NewTime(now), true
		}), "Prune"},
	} {
		s := after(t, test.history)
		resource := s.Resource.DeepCopy()
		if have := describe(story.Next(s, now)); have != test.want {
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
		if d := story.Next(after(t, test.history), now); d.Recheck != test.recheck || !errors.Is(d.Retry, test.retry) {
			t.Errorf("%s: have a recheck in %s and the retry %v", name, d.Recheck, d.Retry)
		}
	}
}

package simulation

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/deployment"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// audit is what the checks remember, apart from the operator.
type audit struct {
	// kept is set once a resource has gone and left its revision, on purpose.
	kept bool
	// proven is the last revision to have come into force in place of another, and provenAt when it did.
	proven   string
	provenAt time.Time
	// lateProven is set once the plugin that stops a server late has been there for a whole probation.
	lateProven bool
	// slotTaken is set while another tenant has the only slot.
	slotTaken bool
}

// check holds after every step of anyone's.
func (w *world) check() {
	for _, source := range append(w.mounted(), controlplane.Sources(w.template().Volumes)...) {
		if _, exists := w.configMaps[source]; !exists {
			w.t.Fatalf("no pod loses a file that it mounts: %s is gone", source)
		}
	}
	if slices.Contains(flagsOf(w.template()).Enable, invalidPlugin) {
		w.t.Fatalf("nothing invalid ships: the flags are %v", w.template().Containers[0].Args)
	}
	if w.resource == nil && !w.kept && !w.ownerErrs() && controlplane.Restarts(w.controlPlane(), deployment.Kind.From(w.manifest)) {
		w.t.Fatalf("removal leaves what the owner would have had (-want +have):\n%s", cmp.Diff(&w.manifest.Spec.Template.Spec, w.template()))
	}
}

// checkWrite holds for every write that the operator is about to make.
func (w *world) checkWrite(write decide.Write, seen decide.Snapshot) {
	switch write := write.(type) {
	case decide.SetStatus:
		w.checkStatus(write.ClusterAdmissionStatus, seen)
	case decide.SetControlPlane:
		if controlplane.Restarts(write.From, write.To) {
			w.checkRestart(write)
		}
	}
}

func (w *world) checkStatus(status v1alpha1.ClusterAdmissionStatus, seen decide.Snapshot) {
	if meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionReady) {
		for _, p := range seen.Pods {
			if controlplane.Source(&p.Spec) != revision.Name(name, status.Revision) {
				w.t.Fatalf("Ready means in force on every replica: %s lacks revision %s", p.Name, status.Revision)
			}
		}
		if count(seen.Pods, ready) < max(seen.Replicas.Count, 1) {
			w.t.Fatalf("Ready means in force on every replica: %d are ready", count(seen.Pods, ready))
		}
	}
	w.checkProbation(status, seen)
	if running := status.Running; running != nil && slices.Contains(running.EnabledPlugins, removedPlugin) &&
		count(seen.Pods, func(p corev1.Pod) bool { return ready(p) && !enables(&p.Spec, removedPlugin) }) > 0 {
		w.t.Fatalf("the status says what runs: a replica lacks %s", removedPlugin)
	}
	upgraded := &v1alpha1.ClusterAdmission{Spec: w.resource.Spec, Status: *status.DeepCopy()}
	if decide.UpgradeStatus(upgraded); !equality.Semantic.DeepEqual(status, upgraded.Status) {
		w.t.Fatalf("a status of today's is not taken for an older format:\n%s", cmp.Diff(status, upgraded.Status))
	}

	before, last := rollout.ProgressOf(&w.resource.Status), rollout.ProgressOf(&status).Last()
	began := last.Result == v1alpha1.ResultProgressing && (before.Last().Result != last.Result || before.Last().Revision != last.Revision)
	newWave := len(last.Waves) > 0 && !slices.Equal(last.Waves, before.Last().Waves)
	if began && before.HasFailed(last.Revision) && !newWave && seen.Resource.Annotations[v1alpha1.RetryAnnotation] == seen.Resource.Status.HandledRetry {
		w.t.Fatalf("a failed revision is tried again only on request: %s", last.Revision)
	}
	recorded, _ := controlplane.ParseRecord(seen.Resource.Status.MountRecord)
	urgent := w.record().Revision == last.Revision || recorded.Revision == last.Revision || before.HasFailed(before.Mounted) || outlivesPlugin(w.template()) ||
		last.Cause == v1alpha1.CausePin
	if began && w.slotTaken && seen.Replicas.Count > 0 && !urgent && w.resource.Status.SlotExpiryTime == nil {
		w.t.Fatalf("a rollout waits for a slot: revision %s", last.Revision)
	}
}

func (w *world) checkProbation(status v1alpha1.ClusterAdmissionStatus, seen decide.Snapshot) {
	before, last := w.resource.Status, rollout.ProgressOf(&status).Last()
	switch {
	case before.ControlPlane == nil || last.Result == v1alpha1.ResultNotAtFault || last.Result != v1alpha1.ResultInForce && last.Revision == w.proven:
		w.proven = ""
	case last.Result == v1alpha1.ResultInForce && before.ReadyRevision != status.ReadyRevision:
		w.proven, w.provenAt = status.ReadyRevision, w.now
	}
	crashes := func(p corev1.Pod) bool {
		return p.Status.Phase == corev1.PodRunning && !ready(p) && cmp.Equal(&p.Spec, seen.Replicas.Template)
	}
	allCrash := len(seen.Pods) > 0 && count(seen.Pods, crashes) == len(seen.Pods)
	reason := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady).Reason
	if allCrash && (reason == v1alpha1.ReasonUnavailable || reason == v1alpha1.ReasonRolledBack) && w.proven == status.MountedRevision && w.now.Sub(w.provenAt) < 10*time.Minute &&
		controlplane.Source(seen.Replicas.Template) == revision.Name(name, w.proven) && enables(seen.Replicas.Template, latePlugin) && !w.ownerErrs() {
		w.t.Fatalf("a crash loop soon after a rollout fails it, whatever was tried since: %+v", status.History)
	}
}

// checkRecovers holds at the end: whatever was edited meanwhile, no tenant stays down on a revision that was never proven.
func (w *world) checkRecovers() {
	if w.resource == nil || w.resource.Spec.Suspend || w.resource.Status.Conflict != nil || w.ownerErrs() || w.lateProven || w.kept {
		return
	}
	for range 6 {
		w.age()
		if w.runOn(); count(w.pods, ready) == 0 {
			w.now = w.now.Add(11 * time.Minute)
		}
	}
	if w.age(); len(w.pods) > 0 && count(w.pods, ready) == 0 && w.resource.Status.Conflict == nil {
		w.t.Fatalf("a tenant that is down on an unproven revision is brought back: %+v, %+v", w.resource.Status.Conditions[0], rollout.ProgressOf(&w.resource.Status))
	}
}

func (w *world) hasLatePlugin() bool {
	for r := range maps.Values(w.configMaps) {
		if slices.Contains(r.Contents.Enable, latePlugin) {
			return true
		}
	}
	return false
}

// checkBlame holds once nothing moves any more, in an outage and after it.
func (w *world) checkBlame() {
	if w.resource == nil || w.resource.Spec.Suspend || w.resource.Status.Conflict != nil || w.ownerErrs() || len(w.pods) == 0 {
		return
	}
	progress, reason := rollout.ProgressOf(&w.resource.Status), meta.FindStatusCondition(w.resource.Status.Conditions, v1alpha1.ConditionReady).Reason
	if w.outage && progress.InDoubt() {
		w.t.Fatalf("a revision is not blamed when the one before fails too: %+v", progress)
	}
	if healthy := count(w.pods, ready) == len(w.pods); healthy && reason == v1alpha1.ReasonWaiting && progress.Recovery(rollout.Policy{}) == 0 {
		w.t.Fatalf("a revision that was not at fault is tried again: %+v, %+v", w.resource.Status.Conditions[0], progress)
	}
}

// ownerErrs reports whether the owner's own manifest would not start.
func (w *world) ownerErrs() bool { return outlivesPlugin(&w.manifest.Spec.Template.Spec) }

func (w *world) checkRestart(write decide.SetControlPlane) {
	if w.resource.Spec.Suspend {
		w.t.Fatal("a suspended resource's control plane is left alone")
	}
	from, to := write.From.Replicas().Template, write.To.Replicas().Template
	if controlplane.Source(from) == controlplane.Source(to) && cmp.Equal(flagsOf(from), flagsOf(to)) {
		w.t.Fatalf("a restart needs a change of the server's input:\n%s", cmp.Diff(from, to))
	}
	if outlivesPlugin(to) && !outlivesPlugin(from) {
		w.t.Fatalf("no flag comes back that the image cannot start on: %v", to.Containers[0].Args)
	}
	if !w.ownerErrs() && controlplane.Restarts(write.To.Unmount(), deployment.Kind.From(w.manifest)) {
		w.t.Fatalf("the control plane stays its owner's:\n%s", cmp.Diff(&w.manifest.Spec.Template.Spec, write.To.Unmount().Replicas().Template))
	}
	status := w.resource.Status
	if source := controlplane.Source(to); source != "" && source != revision.Name(name, status.MountedRevision) && !status.WriteRefused {
		w.t.Fatalf("the status knows of every rollout before it begins: it has %q, not %s", status.MountedRevision, source)
	}
}

// checkSettled holds once nothing moves any more.
func (w *world) checkSettled() {
	if w.resource == nil {
		if len(w.configMaps) > len(slices.Compact(w.mounted())) {
			w.t.Fatalf("revisions outlive their resource: %d are left", len(w.configMaps))
		}
		return
	}
	spec, status := w.resource.Spec, w.resource.Status
	if w.resource.DeletionTimestamp != nil {
		w.t.Fatal("a deleted resource goes")
	}
	if enables(w.template(), fatalPlugin) && !w.ownerErrs() && len(w.pods) > 0 && !spec.Suspend && !w.kept && status.Conflict == nil {
		w.t.Fatalf("a revision that stops the API server is rolled back: %+v", status)
	}
	if ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady); ready.Reason == v1alpha1.ReasonRollingOut {
		w.t.Fatalf("a rollout ends: %s", ready.Message)
	} else if strings.Contains(ready.Message, removedPlugin) && !w.ownerErrs() {
		w.t.Fatalf("an edit of the owner's is noticed: %s", ready.Message)
	}
}

func (w *world) record() controlplane.Record {
	record, _ := controlplane.RecordOf(w.deployment)
	return record
}

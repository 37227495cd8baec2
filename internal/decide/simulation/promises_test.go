package simulation

import (
	"slices"

	"github.com/google/go-cmp/cmp"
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
}

// check holds after every step of anyone's.
func (w *world) check() {
	for _, source := range w.mounted() {
		if _, exists := w.configMaps[source]; !exists {
			w.t.Fatalf("no pod loses a file that it mounts: %s is gone", source)
		}
	}
	if slices.Contains(flagsOf(w.template()).Enable, invalidPlugin) {
		w.t.Fatalf("nothing invalid ships: the flags are %v", w.template().Containers[0].Args)
	}
	if w.resource == nil && !w.kept && controlplane.Restarts(w.controlPlane(), deployment.Kind.From(w.manifest)) {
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
	upgraded := &v1alpha1.ClusterAdmission{Spec: w.resource.Spec, Status: *status.DeepCopy()}
	if decide.UpgradeStatus(upgraded); !equality.Semantic.DeepEqual(status, upgraded.Status) {
		w.t.Fatalf("a status of today's is not taken for an older format:\n%s", cmp.Diff(status, upgraded.Status))
	}

	before, last := rollout.ProgressOf(&w.resource.Status), rollout.ProgressOf(&status).Last()
	began := last.Result == v1alpha1.ResultProgressing && (before.Last().Result != last.Result || before.Last().Revision != last.Revision)
	if began && before.HasFailed(last.Revision) && seen.Resource.Annotations[v1alpha1.RetryAnnotation] == seen.Resource.Status.HandledRetry {
		w.t.Fatalf("a failed revision is tried again only on request: %s", last.Revision)
	}
	if began && len(last.Waves) > 0 && len(w.profiles) > 0 && w.profiles[0].Spec.Rollout.Paused && w.record().Revision != last.Revision && !before.HasFailed(before.Mounted) {
		w.t.Fatalf("a paused wave restarts nothing: revision %s", last.Revision)
	}
}

func (w *world) checkRestart(write decide.SetControlPlane) {
	if w.resource.Spec.Suspend {
		w.t.Fatal("a suspended resource's control plane is left alone")
	}
	from, to := write.From.Replicas().Template, write.To.Replicas().Template
	if controlplane.Source(from) == controlplane.Source(to) && cmp.Equal(flagsOf(from), flagsOf(to)) {
		w.t.Fatalf("a restart needs a change of the server's input:\n%s", cmp.Diff(from, to))
	}
	if controlplane.Restarts(write.To.Unmount(), deployment.Kind.From(w.manifest)) {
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
	if isFatal(w.template()) && len(w.pods) > 0 && !spec.Suspend && !w.kept && status.Conflict == nil {
		w.t.Fatalf("a revision that stops the API server is rolled back: %+v", status)
	}
	if ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady); ready.Reason == v1alpha1.ReasonRollingOut {
		w.t.Fatalf("a rollout ends: %s", ready.Message)
	}
}

func (w *world) record() controlplane.Record {
	record, _ := controlplane.RecordOf(w.deployment)
	return record
}

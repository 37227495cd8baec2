package decide

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// tenant is one decision in the making.
type tenant struct {
	// Snapshot has a resource of its own, whose status is the stored one with what has been recalled.
	Snapshot
	now   time.Time
	state rollout.State
	// retry is set if the user has asked for another attempt since the last decision.
	retry bool

	// These remember what is costly to work out. Plans has every revision that has been rendered, by the name of its record.
	renderings map[renderKey]rendering
	plans      map[string]*plan.Plan
	placements map[string]placed
	digests    map[*v1alpha1.Settings]string
	ownChanges map[string]v1alpha1.Change

	// impacts has what the workload check has found, by the digest of the settings.
	impacts   map[string]*v1alpha1.Impact
	questions []Question
	recheck   time.Duration
}

func (s Snapshot) tenant(now time.Time) *tenant {
	s.Resource = new(*s.Resource)
	if !now.IsZero() {
		s.Now = now
	}
	status := &s.Resource.Status
	t := &tenant{
		Snapshot: s, now: now, state: rollout.StateOf(status), renderings: map[renderKey]rendering{}, plans: map[string]*plan.Plan{},
		placements: map[string]placed{}, digests: map[*v1alpha1.Settings]string{}, impacts: map[string]*v1alpha1.Impact{},
		ownChanges: map[string]v1alpha1.Change{},
	}
	// A resource that kept only a ConfigMap has had no rollout on the control plane that it now names.
	if !t.standalone() && status.ControlPlane == nil {
		t.state.Mounted, t.state.Ready, t.state.StartTime = "", "", nil
	}
	if t.isNew() {
		t.recall()
	}
	// A value that the resource came with, as from a backup, asks for nothing.
	asked := s.Resource.Annotations[v1alpha1.RetryAnnotation]
	if t.retry = asked != "" && asked != status.HandledRetry && status.ObservedGeneration > 0; t.retry {
		t.state.Holds, t.state.Cause = nil, v1alpha1.CauseRetry
	}
	if status.Impact != nil {
		t.impacts[status.Impact.Settings] = status.Impact
	}
	return t
}

// recall takes up the revision that the API server already has, as when it was created with that, or the resource was deleted
// with Keep and made again, has been restored from a backup or has taken over from another.
func (t *tenant) recall() {
	files := t.Current()
	if files == nil {
		return
	}
	b, ok := files.Bookmark()
	if !ok {
		b = revision.Bookmark{Record: files.ID + "-unknown"}
	}
	status := &t.Resource.Status
	if files.Resource != t.Resource.Prefix() {
		if t.Record().Enrolled { // The files stay another resource's, and the profiles stay with the tenant.
			status.Inputs = t.inputs(b.Profiles)
		}
		return
	}
	status.MountedRevision, status.Inputs, status.Exceptions = files.ID, t.inputs(b.Profiles), t.Revision(b.Record).Exceptions
	entry := v1alpha1.Rollout{Revision: files.ID, InTenant: t.Revision(b.Record).InTenant().Digest(), Record: b.Record, Time: *rollout.Stamp(t.now), Result: v1alpha1.ResultInForce}
	t.state.RolloutState = v1alpha1.RolloutState{Phase: v1alpha1.PhaseSettled, Mounted: b.Record, Ready: b.Record, StartTime: rollout.Stamp(t.now), Holds: b.Holds, Proved: b.Profiles}
	// It is the way back for the next revision, and not on trial itself, unless its own rollout has yet to end.
	if b.Untried || t.anyPod(func(pod *corev1.Pod, container string) bool {
		return controlplane.Source(&pod.Spec) != t.Source(b.Record) && rollout.Healthy(pod, container)
	}) {
		t.state.Phase, t.state.Ready, t.state.Proved, entry.Result = v1alpha1.PhaseApplying, "", nil, v1alpha1.ResultProgressing
		t.state.FirstStart = b.Untried
	}
	t.state.History = rollout.History{entry}
}

// isNew reports whether the tenant has yet to be given its first revision.
func (t *tenant) isNew() bool { return t.state.StartTime == nil }

func (t *tenant) standalone() bool { return t.Resource.Spec.ControlPlane == nil }

func (s Snapshot) asleep() bool { return s.Replicas != nil && s.Replicas.Count == 0 }

func (s Snapshot) crashLoops() bool {
	return s.anyPod(rollout.CrashLoops) && !s.anyPod(rollout.Healthy)
}

// firstStart reports whether the tenant's first revision comes before its API server serves.
func (t *tenant) firstStart() bool { return t.isNew() && !t.standalone() && !t.anyPod(rollout.Healthy) }

// down reports whether there is no API server that a change could take down, or that could be asked about it.
func (t *tenant) down() bool { return t.standalone() || t.asleep() || t.crashLoops() || t.firstStart() }

func (s Snapshot) anyPod(is func(pod *corev1.Pod, container string) bool) bool {
	if len(s.Pods) == 0 {
		return false
	}
	container := s.Record().Container
	if container == "" {
		server, _ := s.Server() // The plan reports that error.
		container = server.Container
	}
	return slices.ContainsFunc(s.Pods, func(pod corev1.Pod) bool { return is(&pod, container) })
}

// revision returns one that is stored or has just been rendered. Of a mounted one whose record is missing, the status still
// knows the profiles.
func (t *tenant) revision(id string) revision.Revision {
	if p := t.plans[id]; p != nil {
		return p.Revision
	}
	r := t.Revision(id)
	if r.Missing && r.Files == cmp.Or(t.Resource.Status.MountedRevision, t.Resource.Status.Revision) {
		r.Profiles = wave.GivenTo(&t.Resource.Status)
	}
	return r
}

func (t *tenant) mounted() revision.Revision { return t.revision(t.state.Mounted) }

func (t *tenant) ready() revision.Revision { return t.revision(t.state.Ready) }

// inForce is the revision that was last in force. Before the first, the control plane may still have another resource's.
func (t *tenant) inForce() (revision.Revision, *revision.Files) {
	if t.state.Mounted != "" && Leaves(t.Resource) == nil {
		return t.ready(), t.FilesOf(t.ready().Files)
	}
	files := t.Current()
	if files == nil {
		return revision.Revision{Missing: t.Record().Revision != ""}, nil
	}
	b, _ := files.Bookmark()
	if r, ok := t.Revisions[revision.Name(files.Resource, b.Record)]; ok {
		return r, files
	}
	return revision.Lost(files.ID), files
}

// recheckAt asks for another decision at that time, if it is yet to come.
func (t *tenant) recheckAt(at time.Time) {
	if at.After(t.now) {
		t.recheck = rollout.Sooner(t.recheck, at.Sub(t.now))
	}
}

package migrate

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// ConfigMapNames names the files that Tenant reads, beyond those that a decision does.
func ConfigMapNames(s decide.Snapshot) (names []string) {
	status := &s.Resource.Status
	if !Due(s.Resource) {
		return nil
	}
	probation := ptr.Deref(status.Probation, v1alpha1.Probation{})
	ids := []string{status.MountedRevision, status.ReadyRevision, probation.FallbackRevision, probation.ProvenRevision}
	for _, r := range status.History {
		ids = append(ids, r.Revision)
	}
	for _, id := range slices.DeleteFunc(ids, func(id string) bool { return id == "" }) {
		names = append(names, revision.Name(s.Resource.Name, id))
	}
	return names
}

// migration is one resource's.
type migration struct {
	decide.Snapshot
	// old is the status as it was stored, and target what it said the tenant cluster is to have.
	old    *v1alpha1.ClusterAdmissionStatus
	target v1alpha1.FormerTenantTarget
	// mounted names the files that the API server has been given.
	mounted string
	// records has those that have been made, by the ID of their files and the digest of their policies.
	records map[[2]string]revision.Revision
}

// Tenant returns a snapshot in today's format, and the writes that store it. There are none if it is in that format already.
// Every revision that the tenant has or could go back to gets a record. No control plane and no tenant cluster is written.
func Tenant(s decide.Snapshot, now time.Time) (decide.Snapshot, []decide.Write) {
	if s.Resource == nil || !Due(s.Resource) && !restored(s) {
		return s, nil
	}
	s.Resource = s.Resource.DeepCopy()
	if !Due(s.Resource) {
		recall(&s, now)
	}
	Status(s.Resource)
	m := &migration{Snapshot: s, old: s.Resource.Status.DeepCopy(), records: map[[2]string]revision.Revision{}}
	m.target, m.mounted = m.formerTarget(), m.old.MountedRevision
	if files := s.Current(); files != nil && files.Standalone && m.old.ControlPlane == nil {
		m.mounted = files.ID
	}
	status := m.status(now)

	var writes []decide.Write
	s.Revisions = maps.Collect(maps.All(s.Revisions))
	for _, r := range slices.SortedFunc(maps.Values(m.records), func(a, b revision.Revision) int { return cmp.Compare(a.ID, b.ID) }) {
		if name := revision.Name(s.Resource.Name, r.ID); !r.Missing && s.Revisions[name].ID == "" {
			s.Revisions[name], writes = r, append(writes, decide.CreateConfigMap{ConfigMap: r.Record(s.Resource, s.Catalog)})
		}
	}
	if pin := m.renamedPin(status.History); pin != "" {
		s.Resource.Annotations[v1alpha1.PinAnnotation], writes = pin, append(writes, decide.SetPin{Pin: pin})
	}
	s.Resource.Status = status
	return s, append(writes, decide.SetStatus{ClusterAdmissionStatus: status})
}

// restored reports whether a resource with no memory of its own finds files of an earlier format on its control plane.
func restored(s decide.Snapshot) bool {
	files := s.Current()
	if files == nil || files.Resource != s.Resource.Name || rollout.StateOf(&s.Resource.Status).StartTime != nil || s.Resource.Status.ControlPlane != nil {
		return false
	}
	_, today := files.Bookmark()
	return !today
}

// recall gives such a resource the status that format 2 would have given it.
func recall(s *decide.Snapshot, now time.Time) {
	files, ca := s.Current(), s.Resource
	m, known := memoOf(files)
	ca.Status = v1alpha1.ClusterAdmissionStatus{
		Format: formatTwo, ObservedGeneration: ca.Generation, Conditions: ca.Status.Conditions, Tenant: ca.Status.Tenant, HandledRetry: ca.Annotations[v1alpha1.RetryAnnotation],
		Revision: files.ID, Inputs: &v1alpha1.Inputs{Profiles: m.Profiles}, ServedProjectNodeSelector: m.Served,
		TenantTarget: &v1alpha1.TenantTarget{FormerTenantTarget: v1alpha1.FormerTenantTarget{Partial: true}},
	}
	// Files with no memo are the resource's own settings, or else of format 1.
	if own, _ := s.Render(revision.Sources{Own: &ca.Spec.Settings}, nil); !known && !rendersAs(own, files.ID) {
		final, _ := s.Plan()
		for _, name := range s.Final().Profiles {
			given := v1alpha1.MergedProfile{Name: revision.ProfileOf(name)}
			if rendersAs(final, files.ID) {
				given.Revision = name
			}
			ca.Status.Inputs.Profiles = append(ca.Status.Inputs.Profiles, given)
		}
	}
	if !files.Standalone {
		ca.Status.ControlPlane, ca.Status.MountedRevision, ca.Status.ReadyRevision = new(s.Ref()), files.ID, files.ID
		ca.Status.History = append(m.Failed, v1alpha1.Rollout{Revision: files.ID, Time: *rollout.Stamp(now), Result: v1alpha1.ResultInForce})
	}
}

// status is the old one in today's format.
func (m *migration) status(now time.Time) v1alpha1.ClusterAdmissionStatus {
	status := *m.old.DeepCopy()
	state := status.Rollout
	state.Mounted = m.ofFiles(m.mounted).ID
	if state.Ready = m.ofFiles(m.old.ReadyRevision).ID; m.old.ControlPlane == nil {
		state.Ready = state.Mounted
	}
	last := rollout.History(m.old.History).Last()
	if state.Mounted != "" || len(m.old.History) > 0 {
		state.StartTime, state.AlreadyFailing = rollout.Stamp(cmp.Or(last.Time.Time, now)), last.AlreadyFailing && underway(m.old)
	}
	if p := m.old.Probation; p != nil && p.Revision == m.old.ReadyRevision {
		state.Fallbacks, state.ProbationStartTime = slices.Compact([]string{m.ofFiles(p.FallbackRevision).ID, m.ofFiles(p.ProvenRevision).ID}), &p.StartTime
	}
	for i := range status.History {
		entry := &status.History[i]
		if r := m.record(entry.Revision, entry.Policies); !r.Missing {
			entry.Record, entry.InTenant = r.ID, r.InTenant().Digest()
			state.Ran = append(state.Ran, slices.DeleteFunc(slices.Clone(r.Profiles), func(name string) bool {
				return entry.Result != v1alpha1.ResultInForce || slices.Contains(state.Ran, name)
			})...)
		}
		entry.FormerRollout = v1alpha1.FormerRollout{}
	}
	state.Holds = m.holds()
	state.Phase = phaseOf(rollout.State{RolloutState: *state})

	if status.Inputs != nil {
		status.Inputs = &v1alpha1.Inputs{InForce: m.old.Inputs.InForce}
		for _, name := range m.profilesOf(m.mounted) {
			given := v1alpha1.MergedProfile{Name: revision.ProfileOf(name), Revision: name}
			if i := slices.IndexFunc(m.old.Inputs.Profiles, func(p v1alpha1.MergedProfile) bool { return p.Name == given.Name }); i >= 0 {
				given.WorkloadCheck = m.old.Inputs.Profiles[i].WorkloadCheck
			}
			status.Inputs.Profiles = append(status.Inputs.Profiles, given)
		}
	}
	status.TenantTarget, status.Format, status.FormerStatus = m.tenantTarget(state), decide.StatusFormat, v1alpha1.FormerStatus{}
	if m.old.SpecRefused {
		status.Blocker = v1alpha1.BlockedRefused
	} else if m.old.WriteRefused {
		status.Blocker = v1alpha1.BlockedWrite
	}
	return status
}

func phaseOf(s rollout.State) v1alpha1.Phase {
	doubt := func(hold v1alpha1.Hold) bool {
		return hold.Kind == v1alpha1.HoldUnconfirmed || hold.Kind == v1alpha1.HoldNotAtFault
	}
	switch {
	case s.MountedHasFailed():
		return v1alpha1.PhaseRollingBack
	case s.Mounted != s.Ready:
		return v1alpha1.PhaseApplying
	case slices.ContainsFunc(s.Holds, doubt):
		return v1alpha1.PhaseConfirming
	}
	return v1alpha1.PhaseSettled
}

func (m *migration) tenantTarget(state *v1alpha1.RolloutState) *v1alpha1.TenantTarget {
	if m.Resource.Spec.Tenant == nil && m.old.Tenant == nil {
		return nil
	}
	old := ptr.Deref(m.old.TenantTarget, v1alpha1.TenantTarget{})
	target := &v1alpha1.TenantTarget{Serial: old.Serial, Waiting: old.Waiting, CopyPolicies: m.target.Policies != "" && !m.ofFiles(m.mounted).KeepsPolicies}
	if state.StartTime != nil {
		target.Records = slices.Compact([]string{state.Ready, state.Mounted})
	}
	if len(old.Moving) > 0 {
		target.SelectorsSerial = old.Serial
	}
	return target
}

// renamedPin is the pinned rollout's name, if the annotation's value no longer leads to it. A name now also covers node
// selectors and webhooks.
func (m *migration) renamedPin(history rollout.History) string {
	pin := m.Resource.Annotations[v1alpha1.PinAnnotation]
	i := slices.IndexFunc(m.old.History, func(r v1alpha1.Rollout) bool { return strings.TrimSuffix(r.Revision+"."+r.Policies, ".") == pin })
	if named, _ := history.Named(pin); i < 0 || named.Record == history[i].Record {
		return ""
	}
	return history[i].Name()
}

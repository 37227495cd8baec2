package simulation

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/decide"
)

// A story is one history that is written out, for what chance seldom reaches: several profiles, pins and deletions.
type story struct {
	*cluster
	restarts map[*world]int
	// pending are the tenants whose pods do not move.
	pending map[*world]bool
}

// newStory has one tenant in force for each ring.
func newStory(t *testing.T, rings ...string) (*story, []*world) {
	s := &story{cluster: newCluster(t, 0), restarts: map[*world]int{}, pending: map[*world]bool{}}
	s.watch = func(w *world, write decide.Write, _ decide.Snapshot) {
		if set, ok := write.(decide.SetControlPlane); ok && controlplane.Restarts(set.From, set.To) {
			s.restarts[w]++
		}
	}
	for i, ring := range rings {
		w := s.newWorld(fmt.Sprint("t", i), v1alpha1.Settings{}, true)
		w.labels, w.manifest.Spec.Template.Spec.Containers[0].Image = map[string]string{"ring": ring}, images[2]
		w.ownerWrites(true)
	}
	s.settle()
	return s, s.tenants
}

func (s *story) round() bool {
	changed := s.count(false)
	s.ProfileRevisions = slices.DeleteFunc(slices.Clone(s.ProfileRevisions), func(r v1alpha1.AdmissionProfileRevision) bool {
		return s.Profile(r.Spec.Profile) == nil && len(s.fleet().Left(r.Spec.Profile)) > 0
	})
	for _, w := range s.tenants {
		changed = w.reconcile(fault{}) || changed
		for !s.pending[w] && w.stepPods() {
			changed = true
		}
		changed = w.syncTenant() || changed
	}
	return changed
}

// syncTenant reports what the controller of spec.tenant would.
func (w *world) syncTenant() bool {
	status := &w.resource.Status
	if status.TenantTarget == nil || status.Tenant != nil && status.Tenant.AppliedSerial == status.TenantTarget.Serial &&
		meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionTenantSynced).ObservedGeneration == w.resource.Generation {
		return false
	}
	status.Tenant = &v1alpha1.TenantStatus{AppliedSerial: status.TenantTarget.Serial}
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{
		Type: v1alpha1.ConditionTenantSynced, Status: metav1.ConditionTrue, Reason: "Synced", ObservedGeneration: w.resource.Generation,
	})
	return true
}

func (s *story) run() {
	for i := 0; s.round(); i++ {
		if i > 60 {
			s.t.Fatalf("the operator never comes to rest")
		}
	}
}

// pass lets each of the times go by, and everyone work before and after.
func (s *story) pass(times ...time.Duration) {
	s.run()
	for _, d := range times {
		for _, w := range s.tenants {
			if !s.pending[w] {
				w.age()
			}
		}
		s.now = s.now.Add(d)
		s.run()
	}
}

// settle ends every probation, and counts restarts anew.
func (s *story) settle() {
	s.pass(time.Hour)
	clear(s.restarts)
}

// apply gives a profile a spec, from lines of YAML. It selects every namespace unless they say otherwise.
func (s *story) apply(name string, lines ...string) {
	if s.Profile(name) == nil {
		s.Profiles = append(s.Profiles, v1alpha1.AdmissionProfile{ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID(name)}})
	}
	p := s.Profile(name)
	p.Spec, p.Generation = v1alpha1.AdmissionProfileSpec{NamespaceSelector: &metav1.LabelSelector{}}, p.Generation+1
	if err := yaml.UnmarshalStrict([]byte(strings.Join(lines, "\n")), &p.Spec); err != nil {
		s.t.Fatalf("%v", err)
	}
}

// stable applies a profile, sees its wave through and returns the revision.
func (s *story) stable(name string, lines ...string) string {
	s.apply(name, lines...)
	s.settle()
	return s.Profile(name).Status.StableRevision
}

func (s *story) remove(name string) {
	s.Profiles = slices.DeleteFunc(slices.Clone(s.Profiles), func(p v1alpha1.AdmissionProfile) bool { return p.Name == name })
	for _, r := range s.RevisionsOf(name) {
		r.Annotations = map[string]string{v1alpha1.DeletedAnnotation: "true"}
	}
}

func (s *story) pin(name, revision string) {
	metav1.SetMetaDataAnnotation(&s.Profile(name).ObjectMeta, v1alpha1.PinAnnotation, revision)
}

func (s *story) loseStatuses() {
	for i := range s.Profiles {
		s.Profiles[i].Status = v1alpha1.AdmissionProfileStatus{}
	}
	for _, w := range s.tenants {
		w.resource.Status = v1alpha1.ClusterAdmissionStatus{}
	}
	s.restart()
	clear(s.restarts)
}

// own replaces a tenant's settings, from lines of YAML.
func (w *world) own(lines ...string) {
	w.edit(func(spec *v1alpha1.ClusterAdmissionSpec) {
		spec.Settings = v1alpha1.Settings{}
		if err := yaml.UnmarshalStrict([]byte(strings.Join(lines, "\n")), spec); err != nil {
			w.t.Fatalf("%v", err)
		}
	})
}

func (w *world) pinTo(revision string) {
	metav1.SetMetaDataAnnotation(&w.resource.ObjectMeta, v1alpha1.PinAnnotation, revision)
}

func (w *world) undo() {
	revision, err := decide.EarlierRevision(w.resource)
	if err != nil {
		w.t.Fatalf("%v", err)
	}
	w.pinTo(revision)
}

// expect lets everyone work, and compares each tenant with its reason, the plugins that it enables and its default pool.
func (s *story) expect(want ...string) {
	s.t.Helper()
	s.run()
	for i, w := range s.tenants {
		ready := condition.Ready(w.resource.Status.Conditions)
		have := append([]string{ready.Reason}, flagsOf(w.template()).Enable...)
		if served := w.resource.Status.ServedProjectNodeSelector; served != nil {
			have = append(have, served.Default.Labels().String())
		}
		if strings.Join(have, " ") != want[i] {
			s.t.Fatalf("%s is %q, not %q: %s", w.key, have, want[i], ready.Message)
		}
	}
}

func (s *story) expectProfile(name, reason string) {
	s.t.Helper()
	if ready := condition.Ready(s.Profile(name).Status.Conditions); ready.Reason != reason {
		s.t.Fatalf("profile %s is %s, not %s: %s", name, ready.Reason, reason, ready.Message)
	}
}

func (s *story) expectNoRestart() {
	s.t.Helper()
	for w, n := range s.restarts {
		s.t.Fatalf("%s has restarted %d times", w.key, n)
	}
}

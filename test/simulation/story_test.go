package simulation

import (
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// A story is one history that is written out, for what chance seldom reaches. The judge watches it like any other.
type story struct{ *cluster }

// newStory has one tenant in force for each ring.
func newStory(t *testing.T, rings ...string) (story, []*tenant) {
	s := story{newCluster(t, 0)}
	for _, ring := range rings {
		s.newTenant(ring, newest, true).create(nothing)
	}
	s.settle()
	return s, s.tenants
}

// settle ends every probation, and counts restarts anew.
func (s story) settle() {
	s.pass(time.Hour)
	s.countAnew()
}

func (s story) countAnew() {
	for _, w := range s.tenants {
		w.restarts = 0
	}
}

func (c *cluster) decode(lines []string, into any) {
	if err := yaml.UnmarshalStrict([]byte(strings.Join(lines, "\n")), into); err != nil {
		c.t.Fatalf("%v", err)
	}
}

// apply gives a profile a spec, from lines of YAML. It selects every namespace unless they say otherwise.
func (s story) apply(name string, lines ...string) {
	s.editProfile(name, strings.Join(lines, "; "), func(spec *v1alpha1.AdmissionProfileSpec) {
		*spec = v1alpha1.AdmissionProfileSpec{NamespaceSelector: &metav1.LabelSelector{}}
		s.decode(lines, spec)
	})
}

// stable applies a profile, sees its wave through and returns the revision.
func (s story) stable(name string, lines ...string) string {
	s.apply(name, lines...)
	s.settle()
	return s.profile(name).Status.StableRevision
}

// rewrite replaces a tenant's settings, from lines of YAML.
func (w *tenant) rewrite(lines ...string) {
	w.edit(strings.Join(lines, "; "), func(spec *v1alpha1.ClusterAdmissionSpec) {
		spec.Settings = v1alpha1.Settings{Tenant: spec.Tenant}
		w.decode(lines, spec)
	})
}

func (s story) failf(format string, args ...any) {
	s.t.Helper()
	s.t.Fatalf(format+"\n%s", append(args, s.history())...)
}

// expect lets everyone work, and compares each tenant with its reason, the plugins that it enables and its default pool.
// A tenant need not know that a wave is on its way, so InForce will do for Queued.
func (s story) expect(want ...string) {
	s.t.Helper()
	s.run()
	for i, w := range s.tenants {
		have := slices.Concat([]string{w.ready().Reason}, flagsOf(w.template()).Enable, strings.Fields(w.inTenant.projectSelector))
		if have := strings.Join(have, " "); have != want[i] && have != strings.Replace(want[i], v1alpha1.ReasonQueued, v1alpha1.ReasonInForce, 1) {
			s.failf("%s is %q, not %q", w, have, want[i])
		}
	}
}

// expectRunning lets everyone work, and compares each tenant with the version of a source that its API server runs.
func (s story) expectRunning(source string, want ...mark) {
	s.t.Helper()
	s.run()
	for i, w := range s.tenants {
		if w.replicas() > 0 && !w.runs(source, want[i]) {
			s.failf("%s runs %v, not %s of %s", w, w.serving(), want[i], source)
		}
	}
}

func (s story) expectProfile(name, reason string) {
	s.t.Helper()
	if have := readyOf(s.profile(name).Status.Conditions).Reason; have != reason {
		s.failf("profile %s is %s, not %s", name, have, reason)
	}
}

func (s story) expectNoRestart() {
	s.t.Helper()
	for _, w := range s.tenants {
		if w.restarts > 0 {
			s.failf("%s has restarted %d times", w, w.restarts)
		}
	}
}

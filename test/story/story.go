// Package story plays what happens to one tenant against the pure decisions, with no server. A test lists the events, and
// looks at the decision that follows them.
package story

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/deployment"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/revision"
)

// Now is the time of every event.
var Now = time.Unix(1e9, 0)

// An Event is something that happens to a snapshot.
type Event func(*decide.Snapshot)

// Input takes the fields of a spec, and the API server's image tag and flags.
func Input(t testing.TB, spec, tag string, flags ...string) decide.Snapshot {
	t.Helper()
	resource := &v1alpha1.ClusterAdmission{ObjectMeta: metav1.ObjectMeta{Name: "acme", Generation: 1}}
	if err := yaml.UnmarshalStrict([]byte("{controlPlane: {name: d}, "+spec+"}"), &resource.Spec); err != nil {
		t.Fatal(err)
	}
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: "d"}}
	d.Spec.Template.Spec.Containers = []corev1.Container{{Name: "s", Image: "kube-apiserver:" + tag, Args: flags}}
	return decide.Snapshot{Tenant: plan.Tenant{
		Resource: resource, ControlPlane: deployment.Kind.From(d), Files: map[string]revision.Files{}, Revisions: map[string]revision.Revision{},
	}}
}

// After returns a new resource and its control plane, after some events.
func After(t testing.TB, events ...Event) decide.Snapshot {
	t.Helper()
	s := Input(t, "enablePlugins: [AlwaysPullImages]", "v1.34.0")
	s.Replicas = s.ControlPlane.Replicas()
	s.Replicas.Template.Containers[0].ReadinessProbe = &corev1.Probe{}
	All(events...)(&s)
	return s
}

// All makes one event of several.
func All(events ...Event) Event {
	return func(s *decide.Snapshot) {
		for _, happen := range events {
			happen(s)
		}
	}
}

// MustPlan renders what the tenant is to have in the end.
func MustPlan(t testing.TB, s decide.Snapshot) *plan.Plan {
	t.Helper()
	p, refusal := s.Plan()
	if refusal != nil {
		t.Fatal(refusal.Message())
	}
	return p
}

// Describe names each write that changes something outside the operator, in order. "Store" stands for a revision's files and
// its record.
func Describe(d decide.Decision) string {
	var words []string
	for _, write := range d.Writes {
		switch w := write.(type) {
		case decide.StoreFiles, decide.CreateConfigMap:
			words = append(words, "Store")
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
		case decide.SetRepairs, decide.SetBookmark:
		default:
			words = append(words, strings.TrimPrefix(fmt.Sprintf("%T", w), "decide."))
		}
	}
	return strings.Join(slices.Compact(words), " ")
}

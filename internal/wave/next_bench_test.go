package wave

import (
	"fmt"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// BenchmarkNext is one decision about a wave that has reached half of its tenants.
func BenchmarkNext(b *testing.B) {
	for _, size := range []int{1000, 10000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			f, now := halfway(size), time.Now()
			for b.Loop() {
				if d := Next(&f.Profiles[0], f, now); len(d.Status.Assignments) != 20 {
					b.Fatalf("there are %d assignments", len(d.Status.Assignments))
				}
			}
		})
	}
}

func halfway(size int) Fleet {
	f := Fleet{Namespaces: map[string]map[string]string{}}
	f.Profiles = []v1alpha1.AdmissionProfile{{ObjectMeta: metav1.ObjectMeta{Name: "fleet"}, Spec: v1alpha1.AdmissionProfileSpec{
		NamespaceSelector: &metav1.LabelSelector{}, Rollout: &v1alpha1.WavePolicy{MaxConcurrent: new(int32(20))},
	}}}
	first := Next(&f.Profiles[0], f, time.Now())
	f.Profiles[0].Status, f.ProfileRevisions = first.Status, []v1alpha1.AdmissionProfileRevision{*first.Create}
	for i := range size {
		ca := v1alpha1.ClusterAdmission{ObjectMeta: metav1.ObjectMeta{Namespace: fmt.Sprint("tenant-", i), Name: "acme"}}
		ca.Spec.ControlPlane, ca.Status.ObservedGeneration = &v1alpha1.ControlPlane{}, 1
		if i%2 == 0 {
			ca.Status.Inputs = &v1alpha1.Inputs{InForce: true, Profiles: []v1alpha1.MergedProfile{{Name: "fleet", Revision: first.Create.Name}}}
			ca.Status.Rollout = &v1alpha1.RolloutState{Proved: []string{first.Create.Name}}
		}
		f.Namespaces[ca.Namespace], f.Resources = nil, append(f.Resources, ca)
	}
	return f
}

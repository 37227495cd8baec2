package cli

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/harness"
)

func TestStatusWithTheViewerRoleAlone(t *testing.T) {
	t.Parallel()
	namespace := newTenant(t, "1.34", "--enable-admission-plugins=NodeRestriction").Namespace
	create(t, &v1alpha1.AdmissionProfile{ObjectMeta: metav1.ObjectMeta{Name: namespace}, Spec: v1alpha1.AdmissionProfileSpec{
		NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: namespace}},
		Enforced:          &v1alpha1.Settings{EnablePlugins: []string{"AlwaysPullImages"}},
	}})
	status := apply(t, manifest(namespace, level("baseline")), v1alpha1.ReasonInForce).Status
	viewer, err := userWithRole("only-viewer", "viewer")
	harness.Must(t, err)

	run(t, "", "status", "acme", "-n", namespace, "--kubeconfig", viewer).Exits(0).Prints(
		"In force: "+status.Revision, "PodSecurity on spec.podSecurity",
		"NodeRestriction on earlier settings, or something not read", "AlwaysPullImages on earlier settings, or something not read",
		"you may not read:", "the Deployment "+namespace+"/kube-apiserver", "the AdmissionProfile")

	var report struct {
		Running *v1alpha1.Running
		Unread  []string
	}
	run(t, "", "status", "acme", "-n", namespace, "--kubeconfig", viewer, "-o", "json").Exits(0).Into(&report)
	if report.Running == nil || len(report.Unread) == 0 {
		t.Errorf("got %+v, want what runs and what was not read", report)
	}

	run(t, "", "status", "acme", "-n", namespace).Exits(0).Prints("NodeRestriction on the owner's flags").Omits("not read")
}

func TestAProfilesCommandsWithItsAdministratorsRoleAlone(t *testing.T) {
	t.Parallel()
	admin, err := userWithRole("only-profile-admin", "profile-admin")
	harness.Must(t, err)
	f := newFleet(t, "administered")
	lagging := f.tenant("europe")
	first := f.apply(level("privileged"), "", v1alpha1.ReasonInForce)
	f.apply(level("baseline"), stages(stage("europe", "approval: Manual")), v1alpha1.ReasonAwaitingApproval)

	run(t, "", "status", f.arg, "-o", "json", "--kubeconfig", admin).Exits(0).Prints(lagging.Namespace).Omits("laggingFromStatus")
	run(t, "", "approve", f.arg, "--kubeconfig", admin).Exits(0)
	f.wait(v1alpha1.ReasonInForce)
	run(t, "", "history", f.arg, "--kubeconfig", admin).Exits(0).Prints(first)
	run(t, "", "undo", f.arg, "--kubeconfig", admin).Exits(0)
	f.wait(v1alpha1.ReasonPinned)
}

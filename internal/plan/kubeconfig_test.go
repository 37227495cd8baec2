package plan_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"clusteradmission.dev/operator/api/v1alpha1"
)

func TestThePlatformsKubeconfigEntersOnlyARevisionThatNeedsIt(t *testing.T) {
	const policy = `policies: [{name: a, resources: [{resource: pods}], expression: "true"}]`
	found := &v1alpha1.TenantSpec{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: "acme-admin-kubeconfig", Key: "admin.svc"}}
	for _, c := range []struct {
		spec, release string
		want          *v1alpha1.TenantSpec
	}{
		{"podNodeSelector: {clusterDefault: {env: prod}}", "1.34", nil},
		{policy, "1.37", nil},
		{policy, "1.34", found},
		{"projectNodeSelector: {default: {env: prod}}", "1.34", found},
		{"tenant: {}", "1.34", found},
		{policy + ", tenant: {kubeconfigSecretRef: {name: own}}", "1.34", &v1alpha1.TenantSpec{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: "own"}}},
	} {
		in := inputOf(t, c.spec, "v1.34.0")
		in.ControlPlane, in.Resource.Spec.KubernetesVersion = nil, c.release
		in.Resource.Spec.ControlPlane.ControlPlaneRef = v1alpha1.ControlPlaneRef{Kind: v1alpha1.KindKamajiControlPlane, Name: "acme"}
		p := mustBuild(t, in)
		if diff := cmp.Diff(c.want, p.Revision.Settings.Tenant); diff != "" || len(p.Warnings) > 0 {
			t.Errorf("%s on %s: %s%v", c.spec, c.release, diff, p.Warnings)
		}
	}
}

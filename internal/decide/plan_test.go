package decide_test

import (
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane/deployment"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
)

// inputOf takes the fields of a spec, and the API server's image tag and flags.
func inputOf(t *testing.T, spec, tag string, flags ...string) decide.Snapshot {
	t.Helper()
	resource := &v1alpha1.ClusterAdmission{}
	resource.Name = "acme"
	if err := yaml.UnmarshalStrict([]byte("{controlPlane: {name: d}, "+spec+"}"), &resource.Spec); err != nil {
		t.Fatal(err)
	}
	d := &appsv1.Deployment{}
	d.Spec.Template.Spec.Containers = []corev1.Container{{Name: "s", Image: "kube-apiserver:" + tag, Args: flags}}
	return decide.Snapshot{Resource: resource, ControlPlane: deployment.Kind.From(d)}
}

func mustBuild(t *testing.T, in decide.Snapshot) *decide.Plan {
	t.Helper()
	p, refusal := in.Plan()
	if refusal != nil {
		t.Fatal(refusal.Message())
	}
	return p
}

func TestTheRevisionDependsOnNeitherTheReleaseNorTheOwnersFlags(t *testing.T) {
	const spec = "disablePlugins: [PodSecurityPolicy], podNodeSelector: {clusterDefault: {env: prod}}"
	before, after := mustBuild(t, inputOf(t, spec, "v1.24.0")), mustBuild(t, inputOf(t, spec, "v1.25.0", "--enable-admission-plugins=NodeRestriction"))
	if before.Revision.ID != after.Revision.ID || slices.Equal(before.Flags, after.Flags) {
		t.Errorf("want one revision with other flags, have %s %v and %s %v", before.Revision.ID, before.Flags, after.Revision.ID, after.Flags)
	}
}

func TestAnEditThatChangesNoInputKeepsTheRevision(t *testing.T) {
	const owners = "--enable-admission-plugins=NodeRestriction"
	current, err := revision.FromConfigMap(mustBuild(t, inputOf(t, "disablePlugins: [PodSecurityPolicy]", "v1.34.0", owners)).Revision.ConfigMap())
	if err != nil {
		t.Fatal(err)
	}
	for spec, kept := range map[string]bool{"": true, "enablePlugins: [NodeRestriction]": true, "enablePlugins: [AlwaysPullImages]": false} {
		in := inputOf(t, spec, "v1.34.0", owners)
		in.Resource.Status.ControlPlane, in.Resource.Status.MountedRevision = &in.Resource.Spec.ControlPlane.ControlPlaneRef, current.ID
		in.Revisions = map[string]revision.Revision{current.Name(): current}
		if have := mustBuild(t, in).Revision.ID == current.ID; have != kept {
			t.Errorf("%q: kept is %t", spec, have)
		}
	}
}

func TestAReorderedListIsNoEditOfTheTenantsOwn(t *testing.T) {
	own := func(spec string) string { return mustBuild(t, inputOf(t, spec, "v1.34.0")).Inputs.Own }
	first := own("enablePlugins: [AlwaysPullImages, NodeRestriction]")
	if own("enablePlugins: [NodeRestriction, AlwaysPullImages], rollout: {timeoutSeconds: 1}") != first || own("enablePlugins: [NodeRestriction]") == first {
		t.Error("the digest must follow the settings' content and nothing else")
	}
}

func TestAnEarlierRevisionGetsTheFlagsOfTheNewRelease(t *testing.T) {
	earlier := mustBuild(t, inputOf(t, "enablePlugins: [PodSecurityPolicy, AlwaysPullImages]", "v1.24.0")).Revision
	upgraded := inputOf(t, "", "v1.25.0")
	placement, err := upgraded.PlaceAgain(earlier)
	if err != nil || !slices.Equal(placement.Mount.Enable, []string{"AlwaysPullImages"}) || placement.Unloadable == nil {
		t.Errorf("have the plugins %v, unloadable %v, error %v", placement.Mount.Enable, placement.Unloadable, err)
	}
}

func TestOneConfigMapCannotHoldAKubeconfig(t *testing.T) {
	in := inputOf(t, `kubernetesVersion: "1.37", imagePolicyWebhook: {kubeconfigSecretRef: {name: s}}, staticManifests: [{}]`, "")
	in.Resource.Spec.ControlPlane, in.ControlPlane = nil, nil
	_, refusal := in.Plan()
	if refusal == nil || len(refusal.Errors) != 2 || !strings.Contains(refusal.Message(), "set spec.controlPlane") {
		t.Errorf("want both settings refused, have %+v", refusal)
	}
}

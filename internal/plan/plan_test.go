package plan_test

import (
	"slices"
	"strings"
	"testing"

	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/test/story"
)

var inputOf = story.Input

// rendered takes the resource's settings, and each profile's spec.
func rendered(in decide.Snapshot) (*plan.Plan, *plan.Refusal) {
	sources := revision.Sources{Own: &in.Resource.Spec.Settings}
	for i := range in.Profiles {
		sources.Profiles = append(sources.Profiles, in.OfSpec(&in.Profiles[i]).Name)
	}
	return in.Render(sources, nil)
}

func mustBuild(t *testing.T, in decide.Snapshot) *plan.Plan {
	t.Helper()
	p, refusal := rendered(in)
	if refusal != nil {
		t.Fatal(refusal.Message())
	}
	return p
}

func TestTheRevisionDependsOnNeitherTheReleaseNorTheOwnersFlags(t *testing.T) {
	const spec = "disablePlugins: [PodSecurityPolicy], podNodeSelector: {clusterDefault: {env: prod}}"
	before, after := mustBuild(t, inputOf(t, spec, "v1.24.0")), mustBuild(t, inputOf(t, spec, "v1.25.0", "--enable-admission-plugins=NodeRestriction"))
	if before.Files.ID != after.Files.ID || slices.Equal(before.Mount.Flags(), after.Mount.Flags()) {
		t.Errorf("want one revision with other flags, have %s %v and %s %v", before.Files.ID, before.Mount.Flags(), after.Files.ID, after.Mount.Flags())
	}
}

func TestAnEditThatChangesNoInputKeepsTheRevision(t *testing.T) {
	const owners = "--enable-admission-plugins=NodeRestriction"
	current, err := revision.FilesIn(mustBuild(t, inputOf(t, "disablePlugins: [PodSecurityPolicy]", "v1.34.0", owners)).Files.ConfigMap())
	if err != nil {
		t.Fatal(err)
	}
	for spec, kept := range map[string]bool{"": true, "enablePlugins: [NodeRestriction]": true, "enablePlugins: [AlwaysPullImages]": false} {
		in := inputOf(t, spec, "v1.34.0", owners)
		in.Resource.Status.ControlPlane, in.Resource.Status.MountedRevision = &in.Resource.Spec.ControlPlane.ControlPlaneRef, current.ID
		in.Files = map[string]revision.Files{current.Name(): current}
		if have := mustBuild(t, in).Files.ID == current.ID; have != kept {
			t.Errorf("%q: kept is %t", spec, have)
		}
	}
}

func TestAnEarlierRevisionGetsTheFlagsOfTheNewRelease(t *testing.T) {
	earlier := mustBuild(t, inputOf(t, "enablePlugins: [PodSecurityPolicy, AlwaysPullImages]", "v1.24.0")).Files
	upgraded := inputOf(t, "", "v1.25.0")
	placement, err := upgraded.PlaceAgain(earlier)
	if err != nil || !slices.Equal(placement.Mount.Enable, []string{"AlwaysPullImages"}) || placement.Unloadable == nil {
		t.Errorf("have the plugins %v, unloadable %v, error %v", placement.Mount.Enable, placement.Unloadable, err)
	}
}

func TestOneConfigMapCannotHoldAKubeconfig(t *testing.T) {
	in := inputOf(t, `kubernetesVersion: "1.37", imagePolicyWebhook: {kubeconfigSecretRef: {name: s}}, staticManifests: [{}]`, "")
	in.Resource.Spec.ControlPlane, in.ControlPlane = nil, nil
	_, refusal := rendered(in)
	if refusal == nil || len(refusal.Errors) != 2 || !strings.Contains(refusal.Message(), "set spec.controlPlane") {
		t.Errorf("want both settings refused, have %+v", refusal)
	}
}

// A later operator may render other bytes, and its upgrade must restart nobody.
func TestFilesAreRenderedAgainOnlyWhenTheirInputsChange(t *testing.T) {
	const spec = "podSecurity: {defaults: {enforce: baseline}}"
	p := mustBuild(t, inputOf(t, spec, "v1.34.0"))
	earlier, files := p.Revision, p.Files
	files.Data[render.ConfigKey] += "# as an earlier operator wrote it\n"
	files.ID = files.Hash()
	earlier.Files = files.ID
	earlier = earlier.Named()
	for spec, kept := range map[string]bool{spec: true, "podSecurity: {defaults: {enforce: restricted}}": false} {
		in := inputOf(t, spec, "v1.34.0")
		in.Resource.Status.MountedRevision = files.ID
		in.Files[files.Name()], in.Revisions[revision.Name("acme", earlier.ID)] = files, earlier
		if have := mustBuild(t, in).Revision.ID == earlier.ID; have != kept {
			t.Errorf("%q: kept is %t", spec, have)
		}
	}
}

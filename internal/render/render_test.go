package render_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/test/rendertest"
)

const dir = "/etc/admission"

// example is one call to Render, and what it should say.
type example struct {
	name string
	// release defaults to 1.34.
	release string
	// spec is YAML: settings, and tenant.namespaceNodeSelectors.
	spec  string
	owner render.Server
	// kubeconfig is in every Secret.
	kubeconfig string
	// refused holds "field: part of the message", and warned "Reason field: part of the message".
	refused, warned []string
}

func (e example) input(t testing.TB) render.Input {
	t.Helper()
	var spec struct {
		v1alpha1.Settings
		Tenant *struct {
			NamespaceNodeSelectors []v1alpha1.NamespaceNodeSelector `json:"namespaceNodeSelectors"`
		} `json:"tenant"`
	}
	if err := yaml.UnmarshalStrict([]byte("{"+e.spec+"}"), &spec); err != nil {
		t.Fatal(err)
	}
	in := render.Input{Settings: spec.Settings, Server: e.owner, Dir: dir, Kubeconfigs: map[v1alpha1.SecretKeyRef][]byte{}}
	in.Server.Release = rendertest.Release(cmp.Or(e.release, "1.34"))
	if spec.Tenant != nil {
		in.HasTenant, in.NamespaceNodeSelectors = true, spec.Tenant.NamespaceNodeSelectors
	}
	for _, use := range render.SecretUses(in.Settings) {
		if e.kubeconfig != "" {
			in.Kubeconfigs[use.Ref] = []byte(e.kubeconfig)
		}
	}
	return in
}

func run(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			out, errs := render.Render(e.input(t))
			var refused, warned []string
			for _, err := range errs {
				refused = append(refused, err.Error())
			}
			for _, w := range out.Warnings {
				warned = append(warned, w.Reason+" "+w.Field+": "+w.Message)
			}
			if !slices.EqualFunc(refused, e.refused, says) {
				t.Errorf("refusals:\n got %q\nwant %q", refused, e.refused)
			}
			if !slices.EqualFunc(warned, e.warned, says) {
				t.Errorf("warnings:\n got %q\nwant %q", warned, e.warned)
			}
			if len(errs) > 0 && out.Files != nil {
				t.Error("a refusal came with files")
			}
			if public := fmt.Sprint(refused, warned, out.Files, out.Contents); strings.Contains(public, "s3cret") {
				t.Errorf("the Secret's content got out: %s", public)
			}
		})
	}
}

func says(got, want string) bool {
	where, part, _ := strings.Cut(want, ": ")
	return strings.HasPrefix(got, where+": ") && strings.Contains(got, part)
}

func mustRender(t testing.TB, in render.Input) render.Output {
	t.Helper()
	out, errs := render.Render(in)
	if len(errs) > 0 {
		t.Fatal(errs.ToAggregate())
	}
	return out
}

func inputFor(rel release.Release, settings v1alpha1.Settings) render.Input {
	return render.Input{Settings: settings, Server: render.Server{Release: rel}, Dir: dir, Kubeconfigs: rendertest.Kubeconfigs(settings)}
}

func TestFullExampleIsCleanOnEveryRelease(t *testing.T) {
	for _, rel := range release.All() {
		in := inputFor(rel, rendertest.Example(rel))
		out := mustRender(t, in)
		if rel.Minor() < 21 { // The example enables AlwaysPullImages.
			out.Warnings = slices.DeleteFunc(out.Warnings, func(w v1alpha1.Warning) bool { return w.Reason == "BlocksPodUpdates" })
		}
		if len(out.Warnings) > 0 {
			t.Errorf("%s: %v", rel, out.Warnings)
		}
		if err := out.Contents.LoadsOn(in.Server); err != nil {
			t.Errorf("%s: %v", rel, err)
		}
	}
}

func TestFiles(t *testing.T) {
	const empty = "apiVersion: apiserver.config.k8s.io/v1\nkind: AdmissionConfiguration\nplugins: []\n"
	const withSelector = "kind: AdmissionConfiguration\nplugins:\n- name: PodNodeSelector\n  path: /etc/admission/podnodeselector.yaml\n"
	noSelector := map[string]string{
		"admission-control.yaml": "apiVersion: apiserver.config.k8s.io/v1\n" + withSelector,
		"podnodeselector.yaml":   "podNodeSelectorPluginConfig:\n  clusterDefaultNodeSelector: \"\"\n",
	}
	ownerSelects := render.Server{Enable: []string{"PodNodeSelector"}}
	for _, tc := range []struct {
		example
		want map[string]string
	}{
		{example{name: "no settings"}, map[string]string{"admission-control.yaml": empty}},
		{example{name: "only enabled", spec: "enablePlugins: [PodNodeSelector]"}, noSelector},
		{example{name: "enabled by the owner", owner: ownerSelects}, noSelector},
		{example{name: "enabled by a namespace's selector", spec: "tenant: {namespaceNodeSelectors: [{namespace: a}]}"}, noSelector},
		{example{name: "the owner's, disabled", owner: ownerSelects, spec: "disablePlugins: [PodNodeSelector]"}, map[string]string{"admission-control.yaml": empty}},
		{example{name: "a custom plugin with no configuration", spec: "customPlugins: [{name: vendor.example/Thing}]"}, map[string]string{"admission-control.yaml": empty}},
		{
			example{name: "before 1.17", release: "1.16", spec: `podNodeSelector: {clusterDefault: {b: "", a: x}, allowed: [{namespace: "no", nodeSelector: {a: x}}]}`},
			map[string]string{
				"admission-control.yaml": "apiVersion: apiserver.k8s.io/v1alpha1\n" + withSelector,
				"podnodeselector.yaml":   "podNodeSelectorPluginConfig:\n  clusterDefaultNodeSelector: a=x,b=\n  \"no\": a=x\n",
			},
		},
	} {
		if diff := gocmp.Diff(tc.want, mustRender(t, tc.input(t)).Files); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tc.name, diff)
		}
	}
}

func TestEveryNamedFileExists(t *testing.T) {
	out := mustRender(t, inputFor(release.Newest(), rendertest.Example(release.Newest())))
	everything := strings.Join(slices.Collect(maps.Values(out.Files)), "")
	keys := slices.AppendSeq(slices.Collect(maps.Keys(out.Files)), maps.Keys(out.SecretFiles))
	for _, key := range keys {
		name := dir + "/" + strings.TrimSuffix(render.Path(key), "/manifests.yaml")
		if key != render.ConfigKey && !strings.Contains(everything, " "+name+"\n") {
			t.Errorf("no file names %s", name)
		}
	}
	if named := strings.Count(everything, dir); named != len(keys)-1 {
		t.Errorf("%d paths are named, for %d files", named, len(keys)-1)
	}
}

func TestSizeLimits(t *testing.T) {
	big := runtime.RawExtension{Raw: fmt.Appendf(nil, `{"text": %q}`, strings.Repeat("x", 600_000))}
	credentials := example{
		spec:       "webhookCredentials: {mutating: {kubeconfigSecretRef: {name: a}}, validating: {kubeconfigSecretRef: {name: a}}}",
		kubeconfig: "users: [{name: a, user: {token: " + strings.Repeat("x", 600_000) + "}}]",
	}
	for want, in := range map[string]render.Input{
		"spec: a ConfigMap holds at most 1048576; shorten the settings for vendor-a.yaml": inputFor(release.Newest(), v1alpha1.Settings{
			CustomPlugins: []v1alpha1.CustomPlugin{{Name: "vendor/A", Configuration: &big}, {Name: "vendor/B", Configuration: &big}},
		}),
		"spec.staticManifests: at most 1048576": inputFor(release.Newest(), v1alpha1.Settings{StaticManifests: []runtime.RawExtension{big, big}}),
		"spec: a Secret holds at most 1048576":  credentials.input(t),
	} {
		if _, errs := render.Render(in); len(errs) != 1 || !says(errs[0].Error(), want) {
			t.Errorf("got %v, want %s", errs, want)
		}
	}
}

func TestManyWarningsAreSummarized(t *testing.T) {
	selector := &v1alpha1.PodNodeSelector{}
	for i := range 500 {
		selector.Allowed = append(selector.Allowed, v1alpha1.NamespaceNodeSelector{Namespace: fmt.Sprint("team-", i)})
	}
	warnings := mustRender(t, inputFor(release.Newest(), v1alpha1.Settings{PodNodeSelector: selector})).Warnings
	if len(warnings) != 20 || !strings.Contains(warnings[19].Message, "480 more") {
		t.Errorf("got %d warnings, ending with %v", len(warnings), warnings[len(warnings)-1])
	}
}

func TestContentsLoadOn(t *testing.T) {
	staticOff := map[string]bool{"ManifestBasedAdmissionControlConfig": false}
	for _, tc := range []struct {
		example
		on     string
		server render.Server
		want   string
	}{
		{example: example{name: "an old envelope", release: "1.16"}, on: "1.37"},
		{example: example{name: "a new envelope"}, on: "1.16", want: "does not read AdmissionConfiguration"},
		{example: example{name: "an older PodSecurity format", release: "1.23", spec: "podSecurity: {}"}, on: "1.37"},
		{example: example{name: "a newer PodSecurity format", spec: "podSecurity: {}"}, on: "1.24", want: "does not read"},
		{example: example{name: "no PodSecurity", spec: "podSecurity: {}"}, on: "1.21", want: "PodSecurity was added in 1.22"},
		{example: example{name: "a retired webhook format", release: "1.16", spec: "webhookCredentials: {mutating: {kubeconfigSecretRef: {name: a}}}"}, on: "1.37", want: "WebhookAdmission"},
		{example: example{name: "a removed plugin", release: "1.24", spec: "enablePlugins: [PodSecurityPolicy]"}, on: "1.25", want: "removed in 1.25"},
		{example: example{name: "a removed plugin, disabled", release: "1.24", spec: "disablePlugins: [PodSecurityPolicy]"}, on: "1.25"},
		{example: example{name: "a plugin that gained a gate", release: "1.25", spec: "enablePlugins: [SecurityContextDeny]"}, on: "1.29", want: "SecurityContextDeny=true"},
		{example: example{name: "the owner enables a plugin with no file"}, on: "1.34", server: render.Server{Enable: []string{"EventRateLimit"}}, want: "cannot start"},
		{example: example{name: "a newer quota scope", spec: "resourceQuota: {limitedResources: [{resource: pods, matchScopes: [{scopeName: CrossNamespacePodAffinity, operator: Exists}]}]}"}, on: "1.20", want: "no quota scope"},
		{example: example{name: "static policies, downgraded", release: "1.37", spec: "projectNodeSelector: {}"}, on: "1.36", want: "static manifests"},
		{example: example{name: "static policies, gate off", release: "1.37", spec: "projectNodeSelector: {}"}, on: "1.37", server: render.Server{Gates: staticOff}, want: "static manifests"},
	} {
		stored, err := json.Marshal(mustRender(t, tc.input(t)).Contents)
		if err != nil {
			t.Fatal(err)
		}
		var contents render.Contents
		if err := json.Unmarshal(stored, &contents); err != nil {
			t.Fatal(err)
		}
		tc.server.Release = rendertest.Release(tc.on)
		if err := contents.LoadsOn(tc.server); (err == nil) != (tc.want == "") || !strings.Contains(fmt.Sprint(err), tc.want) {
			t.Errorf("%s: got %v, want %q", tc.name, err, tc.want)
		}
	}
}

func TestPluginsAreMergedWithTheOwners(t *testing.T) {
	in := example{
		spec: "podSecurity: {}, enablePlugins: [AlwaysPullImages, AlwaysPullImages], disablePlugins: [NamespaceExists, PodPreset], customPlugins: [{name: vendor/Thing}]",
		owner: render.Server{
			Enable:  []string{"NodeRestriction", "NamespaceExists", "NodeRestriction"},
			Disable: []string{"PodSecurity", "Priority", "PodSecurityPolicy", "vendor/Other"},
		},
	}.input(t)
	out := mustRender(t, in)
	enable, disable := out.Contents.Plugins(in.Server)
	want := [][]string{
		{"AlwaysPullImages", "PodSecurity", "vendor/Thing"}, {"NamespaceExists", "PodPreset"},
		{"AlwaysPullImages", "NodeRestriction", "PodSecurity", "vendor/Thing"}, {"NamespaceExists", "Priority", "vendor/Other"},
	}
	if diff := gocmp.Diff(want, [][]string{out.Contents.Enable, out.Contents.Disable, enable, disable}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	for name, want := range map[string]bool{"LimitRanger": true, "NodeRestriction": true, "vendor/Thing": true, "Priority": false, "NamespaceExists": false} {
		if slices.Contains(out.EnabledPlugins, name) != want {
			t.Errorf("%s enabled: want %t", name, want)
		}
	}
}

func BenchmarkRender(b *testing.B) {
	for name, in := range map[string]render.Input{
		"smallest": example{spec: "podNodeSelector: {clusterDefault: {env: prod}}"}.input(b),
		"full":     inputFor(rendertest.Release("1.34"), rendertest.Example(rendertest.Release("1.34"))),
		"static":   inputFor(release.Newest(), rendertest.Example(release.Newest())),
	} {
		mustRender(b, in)
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				mustRender(b, in)
			}
		})
	}
}

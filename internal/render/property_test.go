package render_test

import (
	"encoding/json"
	"flag"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/test/rendertest"
)

// TestMain fixes the seed. Pass -rapid.seed=0 for a fresh one.
func TestMain(m *testing.M) {
	utilruntime.Must(flag.Set("rapid.seed", "1"))
	m.Run()
}

// releases leans towards the newest, the only one with every setting.
var releases = rapid.OneOf(rapid.Just(release.Newest()), rapid.SampledFrom(release.All()))

func convert[T any](t interface{ Fatal(...any) }, from any) (to T) {
	data, err := json.Marshal(from)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &to); err != nil {
		t.Fatal(err)
	}
	return to
}

// shuffle reorders every list in a JSON tree but those whose order the server heeds.
func shuffle(t *rapid.T, key string, tree any) {
	switch node := tree.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(node)) {
			shuffle(t, key, node[key])
		}
	case []any:
		if !slices.Contains([]string{"variables", "validations", "mutations", "admissionReviewVersions"}, key) {
			copy(node, rapid.Permutation(node).Draw(t, key))
		}
		for _, item := range node {
			shuffle(t, key, item)
		}
	}
}

func TestOrderChangesNoByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rel := releases.Draw(t, "release")
		settings := rendertest.Settings(rel).Draw(t, "settings")
		untouched := settings.DeepCopy()
		first, firstErrs := render.Render(inputFor(rel, settings))
		if diff := cmp.Diff(*untouched, settings); diff != "" {
			t.Fatalf("Render changed its input:\n%s", diff)
		}

		tree := convert[any](t, settings)
		shuffle(t, "", tree)
		second, secondErrs := render.Render(inputFor(rel, convert[v1alpha1.Settings](t, tree)))
		first.Warnings, second.Warnings, first.WantedBy, second.WantedBy = nil, nil, nil, nil
		if diff := cmp.Diff(first, second); diff != "" || (len(firstErrs) == 0) != (len(secondErrs) == 0) {
			t.Fatalf("%v, then %v\n%s", firstErrs, secondErrs, diff)
		}
	})
}

func TestAcceptedFlagsAreNeverFatal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rel := releases.Draw(t, "release")
		in := inputFor(rel, rendertest.Settings(rel).Draw(t, "settings"))
		plugins := rapid.SliceOfN(rapid.SampledFrom(release.AllPlugins()), 0, 3)
		in.Server.Enable, in.Server.Disable = plugins.Draw(t, "owner enables"), plugins.Draw(t, "owner disables")
		out, errs := render.Render(in)
		if len(errs) > 0 {
			return
		}
		if err := out.Contents.LoadsOn(in.Server); err != nil {
			t.Fatal(err)
		}
		for _, name := range out.Contents.Configured {
			if !slices.Contains(out.EnabledPlugins, name) {
				t.Fatalf("%s has a file and is off", name)
			}
		}
		// A revision may be mounted on any other release.
		in.Server.Release = releases.Draw(t, "mounted on")
		enable, disable := out.Contents.Plugins(in.Server)
		for _, name := range slices.Concat(enable, disable) {
			if !in.Server.Release.HasPlugin(name) || slices.Contains(enable, name) && slices.Contains(disable, name) {
				t.Fatalf("%s: enable %v, disable %v", name, enable, disable)
			}
		}
	})
}

func TestTextStaysText(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("-.:#&*!|>'\"%@{}[],~=_ \t\r\n\u0085\u2028\ufeff019exyn"))),
		rapid.SampledFrom([]string{"no", "null", "~", "010", "1e3", "1:30", ".inf", "2001-01-01", "<<", "=", "---", "a\n---\nb"}))
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.MapOf(text, text).Draw(t, "configuration")
		raw := convert[runtime.RawExtension](t, want)
		out, errs := render.Render(inputFor(release.Newest(), v1alpha1.Settings{CustomPlugins: []v1alpha1.CustomPlugin{{Name: "thing", Configuration: &raw}}}))
		if _, merges := want["<<"]; merges != (len(errs) > 0) {
			t.Fatal(errs)
		} else if merges {
			return
		}
		// With no target type to go by, as the server reads it.
		data, err := yaml.YAMLToJSON([]byte(out.Files["thing.yaml"]))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, convert[map[string]string](t, json.RawMessage(data))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestNamespacesThatYAMLCannotOrder(t *testing.T) {
	in := example{spec: "podNodeSelector: {allowed: [{namespace: a-2}, {namespace: a-1a}, {namespace: a-10}]}"}.input(t)
	const want = "podNodeSelectorPluginConfig:\n  a-10: \"\"\n  a-1a: \"\"\n  a-2: \"\"\n  clusterDefaultNodeSelector: \"\"\n"
	for range 50 {
		if got := mustRender(t, in).Files["podnodeselector.yaml"]; got != want {
			t.Fatal(got)
		}
	}
}

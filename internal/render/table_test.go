package render_test

import (
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/importer"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/test/rendertest"
)

// These tests find the fields in the type and not in the table, so that they also cover one that has no row.

// notInFiles are the fields that the API server never sees, and notImported those that come back as another.
var (
	notInFiles  = map[string]string{"projectNodeSelector.failurePolicy": "it goes into the served webhook's configuration"}
	notImported = map[string]string{"projectNodeSelector": "its files are static manifests", "policies": "so are theirs"}
)

// forEachField calls test for each field of Settings, or for each field within it if it is a section. The settings hold
// the example's value for the whole section, and nothing else.
func forEachField(t *testing.T, test func(t *testing.T, field string, settings *v1alpha1.Settings)) {
	jsonName := func(f reflect.StructField) string { return strings.Split(f.Tag.Get("json"), ",")[0] }
	for top := range reflect.TypeFor[v1alpha1.Settings]().Fields() {
		if top.Name == "Tenant" { // It goes into the tenant cluster, and into no file.
			continue
		}
		fields := []string{jsonName(top)}
		if top.Type.Kind() == reflect.Pointer {
			fields = nil
			for child := range top.Type.Elem().Fields() {
				fields = append(fields, jsonName(top)+"."+jsonName(child))
			}
		}
		for _, field := range fields {
			t.Run(field, func(t *testing.T) {
				example, settings := rendertest.Example(release.Newest()), &v1alpha1.Settings{}
				example.ImagePolicyWebhook.DefaultAllow = new(true) // False renders as unset does.
				render.FieldOf(settings, top.Name).Set(render.FieldOf(&example, top.Name))
				if render.FieldOf(settings, field).IsZero() {
					t.Fatal("test/rendertest/example.yaml does not set this field")
				}
				test(t, field, settings)
			})
		}
	}
}

func without(settings *v1alpha1.Settings, field string) *v1alpha1.Settings {
	settings = settings.DeepCopy()
	render.FieldOf(settings, field).SetZero()
	return settings
}

func merged(t *testing.T, spec v1alpha1.AdmissionProfileSpec, own *v1alpha1.Settings) (*v1alpha1.Settings, []v1alpha1.Warning) {
	t.Helper()
	settings, warnings, errs := profile.Merge([]*v1alpha1.AdmissionProfile{{Spec: spec}}, &v1alpha1.ClusterAdmissionSpec{Settings: *own}, nil)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	return &settings, warnings
}

func TestEveryFieldIsMerged(t *testing.T) {
	forEachField(t, func(t *testing.T, field string, settings *v1alpha1.Settings) {
		rest := without(settings, field)
		for name, layers := range map[string]struct{ defaults, own, enforced *v1alpha1.Settings }{
			"a default":        {defaults: settings, own: rest},
			"the tenant's own": {defaults: rest, own: settings},
			"enforced":         {own: rest, enforced: settings},
		} {
			got, _ := merged(t, v1alpha1.AdmissionProfileSpec{Defaults: layers.defaults, Enforced: layers.enforced}, layers.own)
			if diff := cmp.Diff(settings, got); diff != "" {
				t.Errorf("as %s it does not survive the merge (-want +got):\n%s", name, diff)
			}
		}
	})
}

func TestDisablingAPluginDropsEveryFieldThatEnablesIt(t *testing.T) {
	forEachField(t, func(t *testing.T, field string, settings *v1alpha1.Settings) {
		plugins := mustRender(t, inputFor(release.Newest(), *settings)).Contents.Enable
		if len(plugins) == 0 || strings.HasPrefix(field, "projectNodeSelector.") {
			t.Skip("it belongs to no plugin")
		}
		got, warnings := merged(t, v1alpha1.AdmissionProfileSpec{Enforced: &v1alpha1.Settings{DisablePlugins: plugins}}, settings)
		// A vendor's plugin keeps its entry, and is off only while it is disabled.
		got.DisablePlugins = slices.DeleteFunc(got.DisablePlugins, release.IsUpstream)
		if left := mustRender(t, inputFor(release.Newest(), *got)).Contents.Enable; len(left) > 0 {
			t.Errorf("%s are still on", left)
		}
		if !slices.ContainsFunc(warnings, func(w v1alpha1.Warning) bool { return strings.HasPrefix("spec."+field, w.Field) }) {
			t.Errorf("the tenant is not told that it lost the field: %v", warnings)
		}
	})
}

// serverInput is the part of an output that reaches the API server.
func serverInput(out render.Output) render.Output {
	return render.Output{Files: out.Files, Contents: render.Contents{Enable: out.Contents.Enable, Disable: out.Contents.Disable}}
}

func TestEveryFieldIsRendered(t *testing.T) {
	forEachField(t, func(t *testing.T, field string, settings *v1alpha1.Settings) {
		if why := notInFiles[field]; why != "" {
			t.Skip(why)
		}
		with := mustRender(t, inputFor(release.Newest(), *settings))
		// Without a required field there is no output. Then TestEveryFieldIsImported shows that it was in the files.
		rest, _ := render.Render(inputFor(release.Newest(), *without(settings, field)))
		if cmp.Equal(serverInput(with), serverInput(rest)) {
			t.Error("it changes no file and no flag")
		}
	})
}

func TestEveryFieldIsImported(t *testing.T) {
	forEachField(t, func(t *testing.T, field string, settings *v1alpha1.Settings) {
		in := inputFor(release.Newest(), *settings)
		out := mustRender(t, in)
		setup := importer.Setup{Name: "acme", Release: in.Server.Release, Files: mount(out)}
		setup.ConfigFile = path.Join(dir, render.ConfigKey)
		setup.Enable, setup.Disable = out.Contents.Plugins(in.Server)

		got := importer.Import(setup)
		if len(got.Problems) > 0 {
			t.Fatal(got.Problems)
		}
		if section, _, _ := strings.Cut(field, "."); notImported[section] == "" && render.FieldOf(&got.Settings, field).IsZero() {
			t.Fatalf("it does not come back from import, which notes %q", got.Notes)
		}
		in.Settings, in.Kubeconfigs = got.Settings, got.Kubeconfigs
		again := mustRender(t, in)
		if diff := cmp.Diff(serverInput(out), serverInput(again)) + cmp.Diff(out.SecretFiles, again.SecretFiles); diff != "" {
			t.Errorf("what comes back renders differently (-first +again):\n%s", diff)
		}
	})
}

// mounted holds an output's files by the paths at which the server sees them.
type mounted map[string][]byte

func mount(out render.Output) mounted {
	files := mounted{}
	for key, text := range out.Files {
		files[path.Join(dir, render.Path(key))] = []byte(text)
	}
	for key, data := range out.SecretFiles {
		files[path.Join(dir, render.Path(key))] = data
	}
	return files
}

func (m mounted) Read(name string) (importer.File, error) {
	if m[name] == nil {
		return importer.File{}, fs.ErrNotExist
	}
	return importer.File{Data: m[name]}, nil
}

func (m mounted) List(dir string) (names []string, _ error) {
	for name := range m {
		if path.Dir(name) == dir {
			names = append(names, path.Base(name))
		}
	}
	slices.Sort(names)
	return names, nil
}

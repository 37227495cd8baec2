//go:build conformance

package conformance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/expression"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/render/static"
	"clusteradmission.dev/operator/test/rendertest"
)

// stricterOn are the messages with which we refuse what a server may take.
var stricterOn = []string{"already covers it", "resources[", "must be PEM"}

// TestStaticValidation changes each field of the example's manifests in many ways, and compares our verdict with the
// server's. The loader validates as the API does, so a dry run stands in for a start.
func TestStaticValidation(t *testing.T) {
	for _, rel := range releases {
		if !rel.GateOn(release.StaticManifestsGate, nil) {
			continue
		}
		record(t, "static validation", rel, func(t *testing.T) {
			s := boot(t, rel, render.Server{Release: rel}, v1alpha1.Settings{})
			verdicts := map[bool]int{}
			for _, manifest := range rendertest.Example(rel).StaticManifests {
				var object map[string]any
				must(t, json.Unmarshal(manifest.Raw, &object))
				for _, key := range []string{"spec", "webhooks"} {
					vary(key, object[key], func(value any) { object[key] = value }, func(change string) {
						verdicts[s.compareVerdicts(t, rel, object, change)]++
					})
				}
			}
			t.Logf("%d objects accepted, %d refused", verdicts[true], verdicts[false])
			if verdicts[true] < 100 || verdicts[false] < 100 {
				t.Error("too few cases")
			}
		})
	}
}

func (s *server) compareVerdicts(t *testing.T, rel release.Release, object map[string]any, change string) (accepted bool) {
	t.Helper()
	data, err := json.Marshal(object)
	must(t, err)
	manifest, _, ours := static.Read(runtime.RawExtension{Raw: data}, static.Server{Budget: &expression.Budget{}, Libraries: rel.Previous()}, field.NewPath("object"))
	if len(ours) == 0 {
		// What counts is what we would write.
		data, err = json.Marshal(manifest.Object)
		must(t, err)
	}
	resource, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: fmt.Sprint(object["kind"])})
	// The API keeps the suffix for files.
	body := bytes.ReplaceAll(data, []byte(static.Suffix), []byte(".example"))
	theirs := s.AdmissionregistrationV1().RESTClient().Post().Resource(resource.Resource).Param("dryRun", "All").Param("fieldValidation", "Strict").
		SetHeader("Content-Type", "application/json").Body(body).Do(t.Context()).Error()

	deliberate := slices.ContainsFunc(stricterOn, func(part string) bool { return strings.Contains(fmt.Sprint(ours), part) })
	if (len(ours) == 0) != (theirs == nil) && !deliberate {
		t.Errorf("%s with %.200s:\n  ours: %.300v\ntheirs: %.300v", object["kind"], change, ours, theirs)
	}
	return len(ours) == 0
}

var texts = []any{
	"", " ", "*", "*/*", "a", "A b", "a/b", "..", "a\nb", "in", strings.Repeat("a", 300), "DELETE", "Warn", "Unauthorized", "Some", "v2",
	"http://a.example", "https://a.example/?b", "JSONPatch", "ApplyConfiguration", "Exists",
	"true", "1", "null", `"a"`, "object.a", "params.a == 1", "variables.keys == []", "variables.missing", "[]", "Object{}", "[JSONPatch{}]",
	`authorizer.path("/").check("get").allowed()`, `authorizer.path("/").check("get").reason()`, "[1].includes(1)", "[1].distinct() == []", `"a".matches("(")`,
}

// vary calls try once for each change to a JSON tree, and puts the tree back after each.
func vary(path string, value any, set func(any), try func(change string)) {
	variants := []any{nil}
	switch node := value.(type) {
	case nil:
		return
	case string:
		variants = append(variants, texts...)
	case float64:
		variants = append(variants, -1, 0, 30, 31)
	case []any:
		variants = append(variants, []any{}, slices.Concat(node, node), node[1:])
		for i := range node {
			vary(fmt.Sprintf("%s[%d]", path, i), node[i], func(v any) { node[i] = v }, try)
		}
	case map[string]any:
		variants = append(variants, map[string]any{})
		for _, key := range slices.Sorted(maps.Keys(node)) {
			vary(path+"."+key, node[key], func(v any) { node[key] = v }, try)
		}
	}
	for _, variant := range variants {
		set(variant)
		try(fmt.Sprintf("%s = %#v", path, variant))
	}
	set(value)
}

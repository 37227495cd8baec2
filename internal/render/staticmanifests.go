package render

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/lru"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render/static"
)

const staticField, maxStaticManifests = "staticManifests", 1024

var staticPath = specPath.Child(staticField)

// staticManifests writes the user's manifests and ours, in a file for each plugin.
func (r *renderer) staticManifests(Plugin) {
	manifests := append(r.readStaticManifests(), r.manifests...)
	r.checkStaticReferences(manifests)

	slices.SortStableFunc(manifests, func(a, b static.Manifest) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	documents := map[string][]string{}
	for _, manifest := range manifests {
		key := keyOf(manifest.Plugin(), manifestsSuffix)
		documents[key] = append(documents[key], "---\n", r.marshalManifest(manifest))
		r.staticDirs[manifest.Plugin()] = path.Dir(r.locate(key))
		r.want(manifest.Plugin(), manifest.Path)
		r.out.Contents.StaticManifests = true
		if strings.HasSuffix(manifest.Name, staticPolicySuffix) {
			r.out.Contents.StaticPolicies = true
		}
		if manifest.Name == projectPolicyName {
			r.out.Contents.StaticProjectNodeSelector = true
		}
	}
	for key, parts := range documents {
		r.out.Files[key] = strings.Join(parts, "")
	}
}

// marshalled has the YAML of manifests by the digest of their JSON, which is far quicker to write. A profile's library of
// policies is the same for every tenant, at every reconcile.
var marshalled = lru.New(1024)

const maxMarshalled = 16 << 10

func (r *renderer) marshalManifest(manifest static.Manifest) string {
	data, _ := json.Marshal(manifest.Object) // API types always marshal.
	key := sha256.Sum256(data)
	if known, ok := marshalled.Get(key); ok {
		return known.(string)
	}
	text := r.marshal(manifest.Object)
	if text != "" && len(text) <= maxMarshalled {
		marshalled.Add(key, text)
	}
	return text
}

func (r *renderer) readStaticManifests() []static.Manifest {
	raws := bounded(r, staticPath, r.Settings.StaticManifests, maxStaticManifests)
	if len(raws) == 0 {
		return nil
	}
	if err := r.Server.require(release.StaticManifestsGate); err != nil {
		r.add(field.Forbidden(staticPath, fmt.Sprintf("loading static manifests %v; create these objects in the tenant cluster instead", err)))
		return nil
	}
	size := 0
	for _, raw := range raws {
		size += len(raw.Raw)
	}
	if size > maxSize {
		r.add(field.Forbidden(staticPath, fmt.Sprintf("they come to %d bytes, and a ConfigMap holds at most %d; remove some", size, maxSize)))
		return nil
	}

	var manifests []static.Manifest
	for i, raw := range raws {
		manifest, warnings, errs := static.Read(raw, r.staticServer(), staticPath.Index(i))
		r.add(errs...)
		r.warnings = append(r.warnings, warnings...)
		if manifest.Object != nil {
			manifests = append(manifests, manifest)
		}
	}
	return manifests
}

func (r *renderer) staticServer() static.Server {
	return static.Server{Libraries: r.Server.Libraries(), SkipsReviews: r.Server.SkipsReviews(), Budget: &r.budget}
}

// checkStaticReferences looks at what holds between manifests: unique names, and a binding for each policy.
func (r *renderer) checkStaticReferences(manifests []static.Manifest) {
	type id struct{ kind, name string }
	paths, bound := map[id]*field.Path{}, map[id]bool{}
	for _, m := range manifests {
		if other := paths[id{m.Kind, m.Name}]; other != nil {
			r.invalid(other.Child("metadata", "name"), m.Name, "%s has a %s of the same name; rename one", m.Path, m.Kind)
		}
		paths[id{m.Kind, m.Name}] = m.Path
		if m.IsBinding() {
			bound[id{m.Plugin(), m.PolicyName}] = true
		}
	}
	// A policy's kind is also its plugin's name.
	for _, m := range manifests {
		if m.IsBinding() && paths[id{m.Plugin(), m.PolicyName}] == nil {
			r.invalid(m.Path.Child("spec", "policyName"), m.PolicyName, "must name a %s among %s", m.Plugin(), staticPath)
		}
		if m.Kind == m.Plugin() && !bound[id{m.Kind, m.Name}] {
			r.warn("SettingHasNoEffect", m.Path, "a policy does nothing without a binding; add a %sBinding for %s", m.Kind, m.Name)
		}
	}
}

// identifyManifest gives one key to two manifests that the server would take for one. What is malformed is refused later.
func identifyManifest(entry any) (key, plugin string) {
	var object metav1.PartialObjectMetadata
	_ = json.Unmarshal(entry.(runtime.RawExtension).Raw, &object)
	key = object.Kind + " " + strings.TrimSuffix(object.Name, static.Suffix)
	kind, _, _ := strings.Cut(key, " ")
	return key, strings.Replace(strings.TrimSuffix(kind, "Binding"), "WebhookConfiguration", "AdmissionWebhook", 1)
}

func readsManifests(rel release.Release) bool {
	return rel.IsZero() || rel.HasGate(release.StaticManifestsGate)
}

// importManifests reads the directory that a plugin's file names.
func importManifests(f ExistingFile, dir string) {
	switch {
	case dir == "":
	case !readsManifests(f.Release):
		f.Note("staticManifestsDir is ignored, because Kubernetes %s has no static manifests", f.Release)
	case !path.IsAbs(dir):
		f.Fatal("staticManifestsDir must be an absolute path, not %s", dir)
	default:
		f.AddManifests(dir)
	}
}

// policyFile is the file of either policy plugin, which only says where its manifests are.
type policyFile = struct {
	metav1.TypeMeta    `json:",inline"`
	StaticManifestsDir string `json:"staticManifestsDir"`
}

func policyPlugin(name string) Plugin {
	return Plugin{
		Name: name, Field: staticField, render: (*renderer).policy, Import: importPolicy,
		// The policy plugins got their files in the release that made the webhooks' strict.
		File: release.WebhookFile, Format: release.Format{APIVersion: "apiserver.config.k8s.io/v1", Kind: name + "Configuration"},
	}
}

func (r *renderer) policy(p Plugin) {
	if dir := r.staticDirs[p.Name]; dir != "" {
		r.configure(p, policyFile{TypeMeta: typeMeta(p.Format), StaticManifestsDir: dir})
	}
}

func importPolicy(f ExistingFile, _ *v1alpha1.Settings) {
	var file policyFile
	if !readsManifests(f.Release) {
		f.Note("it is ignored, because %s reads no settings in Kubernetes %s", f.Plugin, f.Release)
	} else if f.Decode(&file) {
		importManifests(f, file.StaticManifestsDir)
	}
}

package render

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	policyv1 "k8s.io/apiserver/pkg/admission/plugin/policy/config/apis/policyconfig/v1"

	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render/static"
)

const maxStaticManifests = 1024

var staticPath = specPath.Child("staticManifests")

// staticManifests writes the user's manifests and ours, in a file for each plugin, and returns each plugin's directory.
func (r *renderer) staticManifests(ours []static.Manifest) map[string]string {
	manifests := append(r.readStaticManifests(), ours...)
	r.checkStaticReferences(manifests)

	slices.SortStableFunc(manifests, func(a, b static.Manifest) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	dirs := map[string]string{}
	for _, manifest := range manifests {
		key := keyOf(manifest.Plugin(), manifestsSuffix)
		r.out.Files[key] += "---\n" + r.marshal(manifest.Object)
		dirs[manifest.Plugin()] = path.Dir(r.locate(key))
		r.want(manifest.Plugin(), manifest.Path)
		r.out.Contents.StaticManifests = true
		if manifest.Name == projectPolicyName {
			r.out.Contents.StaticProjectNodeSelector = true
		}
	}
	return dirs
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
		manifest, warnings, errs := static.Read(raw, r.Server.behavesAs(), staticPath.Index(i))
		r.add(errs...)
		r.warnings = append(r.warnings, warnings...)
		if manifest.Object != nil {
			manifests = append(manifests, manifest)
		}
	}
	return manifests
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

// policyPlugins gives a file to each policy plugin that has static manifests.
func (r *renderer) policyPlugins(staticDirs map[string]string) {
	typeOf := func(plugin string) metav1.TypeMeta {
		return metav1.TypeMeta{APIVersion: policyv1.SchemeGroupVersion.String(), Kind: plugin + "Configuration"}
	}
	if dir := staticDirs[mutatingPolicyPlugin]; dir != "" {
		r.configure(mutatingPolicyPlugin, policyv1.MutatingAdmissionPolicyConfiguration{TypeMeta: typeOf(mutatingPolicyPlugin), StaticManifestsDir: dir})
	}
	if dir := staticDirs[validatingPolicyPlugin]; dir != "" {
		r.configure(validatingPolicyPlugin, policyv1.ValidatingAdmissionPolicyConfiguration{TypeMeta: typeOf(validatingPolicyPlugin), StaticManifestsDir: dir})
	}
}

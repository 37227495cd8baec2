package render

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/nodeselector"
)

const maxLabels, maxNamespaces = 256, 10000

// clusterDefaultKey cannot clash with a namespace, whose name has no capitals.
const clusterDefaultKey = "clusterDefaultNodeSelector"

var namespaceSelectorsPath = specPath.Child("tenant", "namespaceNodeSelectors")

type podNodeSelectorFile = struct {
	Entries map[string]string `json:"podNodeSelectorPluginConfig"`
}

// podNodeSelector checks everything itself, since the plugin starts on any file and then fails each pod.
func (r *renderer) podNodeSelector(p Plugin) {
	path := p.path()
	switch {
	case r.Settings.PodNodeSelector != nil:
		r.want(p.Name, path)
	case len(r.NamespaceNodeSelectors) > 0:
		r.want(p.Name, namespaceSelectorsPath)
	case slices.Contains(r.Settings.EnablePlugins, p.Name):
	case !slices.Contains(r.Server.Enable, p.Name), slices.Contains(r.Settings.DisablePlugins, p.Name):
		return
	}

	settings := ptr.Deref(r.Settings.PodNodeSelector, v1alpha1.PodNodeSelector{})
	r.checkSelector(path.Child("clusterDefault"), settings.ClusterDefault)
	allowed := r.byNamespace(path.Child("allowed"), settings.Allowed)
	annotated := r.byNamespace(namespaceSelectorsPath, r.NamespaceNodeSelectors)

	for i, entry := range r.NamespaceNodeSelectors {
		if err := nodeselector.Allow(annotated[entry.Namespace], allowed[entry.Namespace]); err != nil {
			r.invalid(namespaceSelectorsPath.Index(i).Child("nodeSelector"), entry.NodeSelector.Labels().String(),
				"every pod in %s would be refused, because %v; add it to that namespace's entry in %s", entry.Namespace, err, path.Child("allowed"))
		}
	}
	for i, entry := range settings.Allowed {
		entryPath := path.Child("allowed").Index(i)
		if len(entry.NodeSelector) == 0 {
			r.warn("AllowsEverything", entryPath, "an entry with no labels lets the pods of %s select any node; list the labels that they may use", entry.Namespace)
		} else if _, replaced := annotated[entry.Namespace]; !replaced {
			r.warnIfDefaultsNotAllowed(entryPath, entry, settings.ClusterDefault)
		}
	}
	// Without spec.tenant there is no telling whether kube-system has opted out, and no setting that would do it.
	if _, replaced := annotated[metav1.NamespaceSystem]; r.HasTenant && !replaced && len(settings.ClusterDefault) > 0 {
		r.warn("KubeSystemNotExempt", path.Child("clusterDefault"), "the pods of kube-system get this selector too, so its DaemonSet pods stay Pending on other nodes; "+
			"add {namespace: kube-system} to %s", namespaceSelectorsPath)
	}

	selectors := map[string]string{clusterDefaultKey: settings.ClusterDefault.Labels().String()}
	for namespace, set := range allowed {
		selectors[namespace] = set.String()
	}
	r.addConfig(p.Name, r.marshal(podNodeSelectorFile{selectors}))
}

func (r *renderer) warnIfDefaultsNotAllowed(path *field.Path, entry v1alpha1.NamespaceNodeSelector, clusterDefault v1alpha1.NodeSelector) {
	warn := func(which string, selector v1alpha1.NodeSelector, annotation string) {
		if missing := nodeselector.Outside(selector.Labels(), entry.NodeSelector.Labels()); len(missing) > 0 {
			r.warn("RefusesEveryPod", path, "every pod in %s will be refused, unless the namespace has the annotation %s: "+
				"the %s default adds %s, which this entry does not allow; add that to the entry", entry.Namespace, annotation, which, missing)
		}
	}
	warn("cluster", clusterDefault, nodeselector.NamespaceAnnotation)
	if project := r.Settings.ProjectNodeSelector; project != nil && entry.Namespace != nodeselector.ExemptNamespace {
		warn("project", project.Default, nodeselector.ProjectAnnotation)
	}
}

// byNamespace checks a list of selectors, and indexes it.
func (r *renderer) byNamespace(path *field.Path, entries []v1alpha1.NamespaceNodeSelector) map[string]labels.Set {
	index := map[string]labels.Set{}
	for i, entry := range bounded(r, path, entries, maxNamespaces) {
		r.check(path.Index(i).Child("namespace"), entry.Namespace, validation.IsDNS1123Label(entry.Namespace))
		r.checkSelector(path.Index(i).Child("nodeSelector"), entry.NodeSelector)
		if _, seen := index[entry.Namespace]; seen {
			r.invalid(path.Index(i).Child("namespace"), entry.Namespace, "a namespace has one entry; merge the two")
		}
		index[entry.Namespace] = entry.NodeSelector.Labels()
	}
	return index
}

func (r *renderer) checkSelector(path *field.Path, selector v1alpha1.NodeSelector) {
	for _, key := range bounded(r, path, slices.Sorted(maps.Keys(selector)), maxLabels) {
		r.check(path, key, content.IsLabelKey(key))
		r.check(path.Key(key), string(selector[key]), content.IsLabelValue(string(selector[key])))
	}
}

func importPodNodeSelector(f ExistingFile, s *v1alpha1.Settings) {
	var file podNodeSelectorFile
	f.Decode(&file) // The plugin goes on with whatever it could decode.
	settings := &v1alpha1.PodNodeSelector{}
	for _, key := range slices.Sorted(maps.Keys(file.Entries)) {
		set, err := labels.ConvertSelectorToLabelsMap(file.Entries[key])
		selector := v1alpha1.NodeSelectorOf(set)
		if len(selector) == 0 {
			selector = nil
		}
		switch {
		case key != clusterDefaultKey && len(validation.IsDNS1123Label(key)) > 0:
			f.Note("the key %q is ignored, because it is neither %s nor a name that a namespace can have", key, clusterDefaultKey)
		case err != nil:
			f.Problem("%s: %q is not key=value labels separated by commas, so creating a pod that it applies to fails; it is left out", key, file.Entries[key])
		case key == clusterDefaultKey:
			settings.ClusterDefault = selector
		default:
			settings.Allowed = append(settings.Allowed, v1alpha1.NamespaceNodeSelector{Namespace: key, NodeSelector: selector})
		}
	}
	s.PodNodeSelector = settings
}

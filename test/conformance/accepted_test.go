//go:build conformance

package conformance

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/test/rendertest"
)

// Settings that are accepted with no warning must give a server that starts, and admits a pod that satisfies them.

var (
	boots = flag.Int("boots", 3, "how many random settings to boot on each release")
	seed  = flag.Int("seed", 0, "another number draws other random settings")
)

// isClean passes over the warning that the next release lacks a plugin, which says nothing of this one.
func isClean(owner render.Server, settings v1alpha1.Settings) bool {
	out, errs := render.Render(render.Input{Settings: settings, Server: owner, Dir: "/"})
	return len(errs) == 0 && !slices.ContainsFunc(out.Warnings, func(w v1alpha1.Warning) bool { return w.Reason != "PluginRemovedInNextRelease" })
}

func TestRandomSettings(t *testing.T) {
	eachRelease(t, "random settings", func(t *testing.T, rel release.Release) {
		next := (*seed*100 + rel.Minor()) * 100_000
		for booted := 0; booted < *boots; next++ {
			if settings := rendertest.Settings(rel).Example(next); isClean(render.Server{Release: rel}, settings) {
				booted++
				t.Run(fmt.Sprint(next), func(t *testing.T) { startsAndAdmits(t, rel, settings) })
			}
		}
	})
}

func startsAndAdmits(t *testing.T, rel release.Release, settings v1alpha1.Settings) {
	t.Helper()
	text, err := json.Marshal(settings)
	must(t, err)
	t.Logf("settings:\n%s", text)
	s := boot(t, rel, render.Server{Release: rel}, settings)

	entries, defaults := []v1alpha1.NamespaceNodeSelector{{Namespace: "default"}}, map[string]string{}
	if selector := settings.PodNodeSelector; selector != nil {
		entries, defaults = append(entries, selector.Allowed...), selector.ClusterDefault.Labels()
	}
	if project := settings.ProjectNodeSelector; project != nil {
		maps.Copy(defaults, project.Default.Labels())
	}
	for _, entry := range entries {
		pod := harmlessPod(entry.Namespace)
		pod.Spec.NodeSelector = entry.NodeSelector.Labels()
		want := maps.Clone(defaults)
		maps.Copy(want, pod.Spec.NodeSelector)
		admitted := s.admits(t, pod)
		if !maps.Equal(admitted.Spec.NodeSelector, want) {
			t.Errorf("%s: the node selector is %v, want %v", entry.Namespace, admitted.Spec.NodeSelector, want)
		}
		if settings.PodTolerationRestriction != nil {
			for _, toleration := range settings.PodTolerationRestriction.Default {
				if !slices.ContainsFunc(admitted.Spec.Tolerations, func(has corev1.Toleration) bool { return render.TolerationCovers(has, toleration) }) {
					t.Errorf("%s: the tolerations %v lack %v", entry.Namespace, admitted.Spec.Tolerations, toleration)
				}
			}
		}
		if len(entry.NodeSelector) > 0 {
			pod.Spec.NodeSelector["not"] = "allowed"
			s.refuses(t, pod, "namespace whitelist")
		}
	}
}

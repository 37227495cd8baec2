package decide

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/nodeselector"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/revision"
)

// A namespace's selector and its entry in podNodeSelector.allowed cannot change at the same instant, and an entry has one
// value for each label. So a move to another pool passes through a revision that lacks the entry.

// liftedShown is how many namespaces a warning names.
const liftedShown = 5

// FirstStep returns the plan that goes before this one while namespaces have selectors that it would refuse. It is the
// same but for their allowed entries. With no such namespace it returns the plan itself.
func (s Snapshot) FirstStep(final *Plan) *Plan {
	lifted := s.inTheWay(final)
	if len(lifted) == 0 {
		return final
	}
	first, refusal := s.planWithout(sets.New(lifted...))
	if refusal != nil { // Fewer entries give nothing more to refuse.
		return final
	}
	names := strings.Join(lifted[:min(len(lifted), liftedShown)], ", ")
	if more := len(lifted) - liftedShown; more > 0 {
		names += fmt.Sprintf(" and %d more", more)
	}
	first.Lifted = lifted
	first.Warnings = append([]v1alpha1.Warning{{Reason: "AllowedLifted", Field: "spec.podNodeSelector.allowed", Message: fmt.Sprintf(
		"the entries for %s would refuse the node selector that their pods still get, so revision %s comes first and leaves them out; "+
			"once the selectors have moved, the API server restarts on revision %s", names, first.Revision.ID, final.Revision.ID)}}, final.Warnings...)
	return first
}

// restartsLater reports whether the first step is on the control plane, so that only the second restarts the API server.
func (s Snapshot) restartsLater(final *Plan) bool {
	first, progress := s.FirstStep(final), s.progress()
	return first != final && first.Revision.ID == progress.Mounted && !progress.HasFailed(progress.Mounted) && !s.Resource.Spec.Suspend
}

// inTheWay lists the namespaces whose pods a plan could refuse before their selectors have moved.
func (s Snapshot) inTheWay(final *Plan) (namespaces []string) {
	progress := s.progress()
	if final.Settings.PodNodeSelector == nil || final.Revision.Standalone || progress.Ready == "" ||
		final.Revision.ID == progress.Mounted || progress.HasFailed(final.Revision.ID) && !s.retryAsked() {
		return nil
	}
	last := s.lastTarget()
	if last == nil {
		return nil
	}
	wanted, moving, running, mounted := specSelectors(s.Resource), sets.New(last.Moving...), s.running(), s.allowedBy(progress.Mounted)
	served := s.Resource.Status.ServedProjectNodeSelector
	for _, entry := range final.Settings.PodNodeSelector.Allowed {
		namespace, allowed := entry.Namespace, entry.NodeSelector.Labels()
		old, isSet := last.NamespaceNodeSelectors[namespace]
		value, isWanted := wanted[namespace]
		var refused bool
		switch before := mounted()[namespace]; {
		case len(allowed) == 0:
		case isWanted && !isSet && running.mayRefuse(namespace, value):
			// The new entry has to wait, and until then the namespace has a selector that we do not know.
			refused = true
		case len(before) > 0 && nodeselector.Allow(before, allowed) == nil:
			// It refuses no pod that is admitted now.
		case moving.Has(namespace):
			refused = true
		case isSet:
			refused = refuses(allowed, old)
		case served != nil && !isWanted && namespace != nodeselector.ExemptNamespace:
			refused = refuses(allowed, served.Default.Labels().String()) && s.servedWaits(served, final) &&
				!final.Revision.Contents.HasStaticProjectNodeSelector()
		}
		if refused {
			namespaces = append(namespaces, namespace)
		}
	}
	slices.Sort(namespaces)
	return namespaces
}

// withoutAllowed returns the settings with no allowed entry for these namespaces.
func withoutAllowed(settings v1alpha1.Settings, namespaces sets.Set[string]) v1alpha1.Settings {
	if len(namespaces) > 0 {
		settings.PodNodeSelector = settings.PodNodeSelector.DeepCopy()
		settings.PodNodeSelector.Allowed = slices.DeleteFunc(settings.PodNodeSelector.Allowed, func(entry v1alpha1.NamespaceNodeSelector) bool {
			return namespaces.Has(entry.Namespace)
		})
	}
	return settings
}

// refuses reports whether an allowed entry refuses every pod of a namespace with this annotation.
func refuses(allowed labels.Set, annotation string) bool {
	selector, err := labels.ConvertSelectorToLabelsMap(annotation)
	return err != nil || nodeselector.Allow(selector, allowed) != nil
}

// allowedEntries reads a revision's entries when they are first needed.
type allowedEntries func() map[string]labels.Set

func (s Snapshot) allowedBy(id string) allowedEntries {
	return sync.OnceValue(func() map[string]labels.Set {
		if r := s.revision(id); r != nil {
			return render.AllowedIn(r.Files)
		}
		return nil
	})
}

// running is what the API servers allow that may be answering before this decision.
type running struct {
	ready, mounted allowedEntries
	// unknown is set while a pod runs a third revision.
	unknown bool
}

func (s Snapshot) running() running {
	p := s.progress()
	return running{s.allowedBy(p.Ready), s.allowedBy(p.Mounted), s.runsOtherThan(p.Ready, p.Mounted)}
}

func (r running) mayRefuse(namespace, annotation string) bool {
	return r.unknown && annotation != "" || refuses(r.ready()[namespace], annotation) || refuses(r.mounted()[namespace], annotation)
}

// runsOtherThan reports whether a pod that has not ended has none of these revisions.
func (s Snapshot) runsOtherThan(ids ...string) bool {
	return slices.ContainsFunc(s.Pods, func(pod corev1.Pod) bool {
		source := controlplane.Source(&pod.Spec)
		has := func(id string) bool { return id == "" && source == "" || source == revision.Name(s.Resource.Name, id) }
		return pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed && !slices.ContainsFunc(ids, has)
	})
}

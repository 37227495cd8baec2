// Package impact predicts which of a tenant's workloads a change of its admission settings would break.
//
// All that it is given of a tenant is untrusted. What it keeps and the work that one object causes are bounded, and the
// text in a Report is fit to show.
package impact

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/pod-security-admission/api"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/explain"
	"clusteradmission.dev/operator/internal/render"
)

// Change is a tenant's API server as it is in force, and as it would be.
type Change struct {
	// Now's NamespaceNodeSelectors count only where the namespaces come from manifests. A real one has its annotation.
	Now, Next explain.Server
	// Owner is the name under which the resource sets node selectors on namespaces.
	Owner string
	// Unpredicted names what changes too, or may, and has no part in a prediction. It is sorted.
	Unpredicted []string
	// BeyondPods are those of them that no request to create a pod meets, such as a rule about Services.
	BeyondPods []string
	// Stranded are the workloads that an earlier prediction of this change found broken. One that was Unschedulable stays so
	// while it has no node at all.
	Stranded []v1alpha1.BrokenWorkload
}

// Simulated are the plugins whose every effect on a new pod is predicted.
var Simulated = sets.New(
	"DefaultTolerationSeconds", "ExtendedResourceToleration", limitRanger, render.PodNodeSelector, render.PodSecurity,
	podTolerationRestriction, runtimeClass,
)

// IgnorePods are the plugins that have no say in whether a pod is created in a namespace that exists, or where it runs.
var IgnorePods = sets.New(
	"AlwaysAdmit", "CertificateApproval", "CertificateSigning", "CertificateSubjectRestriction", "ClusterTrustBundleAttest",
	"DefaultIngressClass", "DenyEscalatingExec", "DenyExecOnPrivileged", "DenyServiceExternalIPs", render.EventRateLimit,
	"NamespaceAutoProvision", "NamespaceExists", "PersistentVolumeClaimResize", "PodResizeValidator", "StorageObjectInUseProtection",
)

const limitRanger, podTolerationRestriction, runtimeClass = "LimitRanger", "PodTolerationRestriction", "RuntimeClass"

// MayBreak reports whether any workload could be worse off.
func (c Change) MayBreak() bool { return len(c.Unpredicted) > 0 || c.BearsOnPods() }

// BearsOnPods reports whether a new pod could be worse off. If not, neither a prediction nor a dry run would find anything.
func (c Change) BearsOnPods() bool {
	now, next := c.Now.Settings, c.Next.Settings
	simulated := func(s explain.Server) sets.Set[string] { return Simulated.Intersection(sets.New(s.EnabledPlugins...)) }
	project := func(s v1alpha1.Settings) v1alpha1.NodeSelector {
		return ptr.Deref(s.ProjectNodeSelector, v1alpha1.ProjectNodeSelector{}).Default
	}
	return slices.Contains([]bool{
		len(c.Unpredicted) > len(c.BeyondPods),
		slices.ContainsFunc(c.NewDenials(), func(b explain.BoundPolicy) bool { return b.Covers("", "pods") }),
		!simulated(c.Now).Equal(simulated(c.Next)),
		tightens(ptr.Deref(now.PodSecurity, v1alpha1.PodSecurity{}), ptr.Deref(next.PodSecurity, v1alpha1.PodSecurity{})),
		differ(now.PodNodeSelector, next.PodNodeSelector),
		differ(now.PodTolerationRestriction, next.PodTolerationRestriction),
		(now.ProjectNodeSelector == nil) != (next.ProjectNodeSelector == nil) || !maps.Equal(project(now), project(next)),
		c.Next.ServedProjectNodeSelector && !c.Now.ServedProjectNodeSelector,
		!equality.Semantic.DeepEqual(byNamespace(c.Now.NamespaceNodeSelectors), byNamespace(c.Next.NamespaceNodeSelectors)),
	}, true)
}

// NewDenials are the policies that refuse requests after the change, and are not as they were before it.
func (c Change) NewDenials() []explain.BoundPolicy {
	now, _ := explain.BoundPolicies(c.Now.Settings)
	next, _ := explain.BoundPolicies(c.Next.Settings)
	if !slices.Contains(c.Now.EnabledPlugins, explain.PolicyPlugin) {
		now = nil
	}
	return slices.DeleteFunc(next, func(b explain.BoundPolicy) bool {
		return !b.Denies() || slices.ContainsFunc(now, func(old explain.BoundPolicy) bool { return equality.Semantic.DeepEqual(old, b) })
	})
}

// HasPolicies reports whether either side has any, which may read all of a namespace's labels and annotations.
func (c Change) HasPolicies() bool {
	return len(c.Now.Settings.Policies)+len(c.Now.Settings.StaticManifests)+len(c.Next.Settings.Policies)+len(c.Next.Settings.StaticManifests) > 0
}

// differ takes a section that is absent for an empty one.
func differ[T any](a, b *T) bool {
	var empty T
	return !equality.Semantic.DeepEqual(ptr.Deref(a, empty), ptr.Deref(b, empty))
}

// tightens counts any other version, since that is also the version of a namespace whose label names only a level.
func tightens(now, next v1alpha1.PodSecurity) bool {
	before := render.PodSecurityDefaults(ptr.Deref(now.Defaults, v1alpha1.PodSecurityDefaults{}))
	after := render.PodSecurityDefaults(ptr.Deref(next.Defaults, v1alpha1.PodSecurityDefaults{}))
	had, has := ptr.Deref(now.Exemptions, v1alpha1.PodSecurityExemptions{}), ptr.Deref(next.Exemptions, v1alpha1.PodSecurityExemptions{})
	return api.CompareLevels(api.Level(after.Enforce), api.Level(before.Enforce)) > 0 || before.EnforceVersion != after.EnforceVersion ||
		!sets.New(has.Namespaces...).HasAll(had.Namespaces...) || !sets.New(has.Usernames...).HasAll(had.Usernames...) ||
		!sets.New(has.RuntimeClasses...).HasAll(had.RuntimeClasses...)
}

// TowardsPods is among the unpredicted settings when the change can stop pods by refusing another request than theirs.
const TowardsPods = "the requests that lead to a running pod, such as for a ReplicaSet, a Job or a binding"

// WhyUnchecked is empty unless something among the unpredicted is out of sight of dry runs too.
func WhyUnchecked(unpredicted []string) string {
	for _, what := range unpredicted {
		switch what {
		case withoutNodes, onFakeNodes:
			return "the change narrows the choice of nodes, and the operator cannot check " + what + "; make sure that a node will fit"
		case TowardsPods:
			return "the operator tries only pods, and the change bears on " + what + "; make sure that a workload can still roll"
		}
	}
	return ""
}

// Unchecked are those of the unpredicted that WhyUnchecked tells of.
func (c Change) Unchecked() []string {
	if slices.Contains(c.Unpredicted, TowardsPods) {
		return []string{TowardsPods}
	}
	return nil
}

// ExemptUsers is among the unpredicted settings when it matters who creates a pod, and nothing says who does.
const ExemptUsers = "podSecurity.exemptions.usernames"

// DropsUnknownUser reports whether a user loses an exemption who is none of the controllers. Nothing says who created
// a pod that has no controller, so it may have been that user.
func (c Change) DropsUnknownUser() bool {
	return !sets.New(otherExemptUsers(c.Next)...).HasAll(otherExemptUsers(c.Now)...)
}

// otherExemptUsers are those that Pod Security exempts, but for Kubernetes' own controllers.
func otherExemptUsers(s explain.Server) []string {
	security := ptr.Deref(s.Settings.PodSecurity, v1alpha1.PodSecurity{})
	return slices.DeleteFunc(slices.Clone(ptr.Deref(security.Exemptions, v1alpha1.PodSecurityExemptions{}).Usernames), explain.IsController)
}

// byNamespace gives each entry as a list of its own.
func byNamespace(entries []v1alpha1.NamespaceNodeSelector) map[string][]v1alpha1.NamespaceNodeSelector {
	index := make(map[string][]v1alpha1.NamespaceNodeSelector, len(entries))
	for i, entry := range entries {
		index[entry.Namespace] = entries[i : i+1]
	}
	return index
}

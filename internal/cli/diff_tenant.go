package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/nodeselector"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/rollout"
)

// side is what one tenant has, before or after.
type side struct {
	label       string
	revision    string
	flags       []string
	files       map[string]string
	kubeconfigs map[string][]byte
	// inTenant is what the operator keeps in the tenant cluster.
	inTenant struct {
		Tenant              *v1alpha1.TenantSpec          `json:"tenant,omitempty"`
		ProjectNodeSelector *v1alpha1.ProjectNodeSelector `json:"projectNodeSelector,omitempty"`
	}
}

func sideOf(revision plan.Revision, flags []string) side {
	return side{label: "revision " + revision.ID, revision: revision.ID, flags: flags, files: revision.Files, kubeconfigs: revision.SecretFiles}
}

// diff compares what the resource asks for with what its tenant has.
func (p planner) diff(ctx context.Context, resource *v1alpha1.ClusterAdmission) (diffReport, error) {
	report := diffReport{Namespace: resource.Namespace, Name: resource.Name, Summary: "refused, so no new revision is mounted"}
	live, err := find[v1alpha1.ClusterAdmission](ctx, p.clusterOnly(), resource.Namespace, resource.Name)
	if err != nil {
		return report, err
	}
	live = cmp.Or(live, &v1alpha1.ClusterAdmission{})
	resource.Status = live.Status
	in, err := p.inputWithSecrets(ctx, resource)
	if err != nil {
		return report, err
	}
	if report.Problems, err = p.heldByAnother(ctx, in); err != nil || len(report.Problems) > 0 {
		return report, err
	}
	wanted, refusal := plan.Build(in)
	if refusal != nil && refusal.Reason == v1alpha1.ReasonUnknownVersion && in.Workload == nil {
		report.Changed, report.Summary = true, resource.Spec.ControlPlane.String()+" does not exist, so there is no release to render for"
		report.addLeaving(resource)
		return report, nil
	}
	if refusal != nil {
		report.Problems = problems(refusal)
		report.addLeaving(resource)
		return report, nil
	}

	before, notes, err := p.clusterOnly().liveSide(ctx, in, wanted)
	if err != nil {
		return report, err
	}
	after := sideOf(wanted.Revision, wanted.Flags)
	before.inTenant.Tenant, before.inTenant.ProjectNodeSelector = live.Spec.Tenant, live.Status.ServedProjectNodeSelector
	after.inTenant.Tenant, after.inTenant.ProjectNodeSelector = resource.Spec.Tenant, wanted.ServedProjectNodeSelector

	report.LiveRevision, report.Revision, report.Warnings = before.revision, after.revision, notes
	for _, w := range wanted.Warnings {
		// The diff shows which of the owner's settings are lost, where that warning can only say which might be.
		shown := w.Reason == "SettingsReplaced" && len(notes) == 0
		if !shown && !slices.Contains(live.Status.Warnings, w) {
			report.Warnings = append(report.Warnings, describeWarning(w))
		}
	}
	report.Warnings = append(report.Warnings, lockedOut(live.Spec.Tenant, wanted.Settings.PodNodeSelector)...)
	report.Diff = unifiedDiff(nameOf(resource), before, after)
	if report.Restarts, report.Summary, err = p.restarts(ctx, in, wanted); err != nil {
		return report, err
	}
	report.addLeaving(resource)
	report.Changed = report.Diff != "" || report.Restarts
	return report, nil
}

// lockedOut names the namespaces whose present selector the new revision refuses. They keep it until that is in force.
func lockedOut(live *v1alpha1.TenantSpec, wanted *v1alpha1.PodNodeSelector) (warnings []string) {
	if live == nil || wanted == nil {
		return nil
	}
	for _, set := range live.NamespaceNodeSelectors {
		for _, allowed := range wanted.Allowed {
			if allowed.Namespace == set.Namespace && nodeselector.Allow(set.NodeSelector.Labels(), allowed.NodeSelector.Labels()) != nil {
				warnings = append(warnings, fmt.Sprintf("spec.podNodeSelector.allowed: new pods in %s will be refused until the rollout ends, since "+
					"it keeps the selector %s until then; change the selector with no allowed entry first, and add the entry afterwards", set.Namespace, set.NodeSelector.Labels()))
			}
		}
	}
	return warnings
}

// addLeaving notes the restart of a control plane that the resource holds and would no longer name.
func (r *diffReport) addLeaving(resource *v1alpha1.ClusterAdmission) {
	spec, held := resource.Spec, resource.Status.ControlPlane
	stays := held == nil || (spec.ControlPlane != nil && spec.ControlPlane.Defaulted() == held.Defaulted())
	if !stays && !spec.Suspend && spec.DeletionPolicy != v1alpha1.DeletionKeep {
		r.Restarts = true
		r.Summary += fmt.Sprintf("; %s will restart with its own configuration", held)
	}
}

func (p planner) heldByAnother(ctx context.Context, in plan.Input) ([]string, error) {
	if in.Workload == nil {
		return nil, nil
	}
	record, ok := controlplane.RecordOf(in.Workload.Object())
	if !ok || record.Resource == in.Resource.Name {
		return nil, nil
	}
	other, err := find[v1alpha1.ClusterAdmission](ctx, p.clusterOnly(), in.Resource.Namespace, record.Resource)
	if other == nil || other.Status.ControlPlane == nil || other.Status.ControlPlane.Defaulted() != in.Workload.Ref() {
		return nil, err
	}
	return []string{fmt.Sprintf("spec.controlPlane: %s belongs to the ClusterAdmission %s; edit that one", in.Workload.Ref(), other.Name)}, nil
}

// liveSide is the mounted revision or, before a takeover, the owner's settings. Those are rendered as ours would be, so
// that the diff shows what changes in meaning and not in layout.
func (s source) liveSide(ctx context.Context, in plan.Input, wanted *plan.Plan) (before side, notes []string, err error) {
	resource := in.Resource
	before.label = "nothing"
	switch {
	case wanted.Revision.Standalone:
		revision, err := s.revision(ctx, resource.Namespace, wanted.Revision.Name())
		if revision != nil {
			before = sideOf(*revision, resource.Status.Flags)
		}
		return before, nil, err
	case in.Workload == nil:
		return before, nil, nil
	case in.Current != nil:
		record, _ := controlplane.RecordOf(in.Workload.Object())
		held, err := plan.Hold(resource, in.Workload, *in.Current, record)
		if err != nil {
			return before, nil, err
		}
		before = sideOf(*in.Current, held.Mount.Flags())
		if in.Current.HasSecret {
			secret, err := find[corev1.Secret](ctx, s, resource.Namespace, in.Current.Name())
			before.kubeconfigs = cmp.Or(secret, &corev1.Secret{}).Data
			return before, nil, err
		}
		return before, nil, nil
	}
	return s.ownerSide(ctx, in, wanted)
}

func (s source) ownerSide(ctx context.Context, in plan.Input, wanted *plan.Plan) (side, []string, error) {
	container := in.Resource.Spec.ControlPlane.Container
	server, err := in.Workload.Server(container)
	if err != nil {
		return side{}, nil, err
	}
	sorted := func(names []string) []string { return slices.Sorted(slices.Values(names)) }
	flags := controlplane.Mount{Enable: sorted(server.Enable), Disable: sorted(server.Disable), ConfigFile: server.ConfigFile}.Flags()
	if server.ConfigFile == "" {
		return side{label: "the owner's", flags: flags[:len(flags)-1]}, nil, nil
	}

	own := s.importWorkload(ctx, in.Workload, importOptions{name: in.Resource.Name, container: container}, &wanted.Release)
	before := side{label: "the owner's", flags: flags}
	rendered, refusal := own.build()
	if refusal != nil {
		own.Problems = append(own.Problems, problems(refusal)...)
	} else {
		before.files, before.kubeconfigs = rendered.Revision.Files, rendered.Revision.SecretFiles
	}
	var notes []string
	for _, problem := range own.Problems {
		notes = append(notes, "the owner's side of this diff is incomplete: "+problem)
	}
	return before, notes, nil
}

// restarts says whether the operator would change the control plane's pod template.
func (s source) restarts(ctx context.Context, in plan.Input, wanted *plan.Plan) (bool, string, error) {
	resource, id := in.Resource, wanted.Revision.ID
	retry := resource.Annotations[v1alpha1.RetryAnnotation]
	switch {
	case wanted.Revision.Standalone:
		return false, "only the ConfigMap " + wanted.Revision.Name() + " is kept; the operator restarts nothing", nil
	case in.Workload == nil:
		return false, resource.Spec.ControlPlane.String() + " does not exist, so nothing restarts", nil
	case controlplane.SameSpec(in.Workload.Object(), wanted.Workload.Object()):
		return false, "the API server will not restart", nil
	case resource.Spec.Suspend:
		return false, "the API server will not restart while spec.suspend is set", nil
	case rollout.Remember(&resource.Status).HasFailed(id) && (retry == "" || retry == resource.Status.HandledRetry):
		return false, fmt.Sprintf("the API server will not restart: revision %s has failed, and is tried again only when the annotation %s changes", id, v1alpha1.RetryAnnotation), nil
	}
	deployment, err := s.deploymentOf(ctx, in.Workload)
	if err != nil {
		return false, "", err
	}
	if rollout.ScaledToZero(deployment) {
		return false, fmt.Sprintf("the API server (%s) has no replicas, and will wake on revision %s", in.Workload.Ref(), id), nil
	}
	return true, fmt.Sprintf("the API server (%s) will restart, on revision %s", in.Workload.Ref(), id), nil
}

// unifiedDiff says of a kubeconfig only that it differs.
func unifiedDiff(tenant string, before, after side) string {
	old, now := before.texts(), after.texts()
	for key, data := range before.kubeconfigs {
		old[key] = "(credentials)\n"
		if next, ok := after.kubeconfigs[key]; ok && bytes.Equal(data, next) {
			now[key] = old[key]
		}
	}
	for key := range after.kubeconfigs {
		now[key] = cmp.Or(now[key], "(new credentials)\n")
	}
	var out strings.Builder
	for _, key := range sets.List(sets.KeySet(old).Union(sets.KeySet(now))) {
		_ = difflib.WriteUnifiedDiff(&out, difflib.UnifiedDiff{ // Writing to memory does not fail.
			A: slices.Collect(strings.Lines(old[key])), FromFile: "live/" + tenant + "/" + key, FromDate: "(" + before.label + ")",
			B: slices.Collect(strings.Lines(now[key])), ToFile: "new/" + tenant + "/" + key, ToDate: "(" + after.label + ")",
			Context: 3,
		})
	}
	return out.String()
}

func (s side) texts() map[string]string {
	texts := map[string]string{}
	maps.Copy(texts, s.files)
	for _, flag := range s.flags {
		texts["flags"] += flag + "\n"
	}
	if s.inTenant.Tenant != nil {
		texts["in-the-tenant"], _ = toYAML(s.inTenant) // API types always marshal.
	}
	return texts
}

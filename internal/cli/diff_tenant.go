package cli

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pmezard/go-difflib/difflib"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/kinds"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/snapshot"
)

// side is what one tenant has, before or after.
type side struct {
	label       string
	revision    string
	flags       []string
	files       map[string]string
	kubeconfigs map[string][]byte
	// owners is the control plane's own admission config file as a revision, if all of it could be read.
	owners *revision.Revision
	// inTenant is what the operator keeps in the tenant cluster.
	inTenant struct {
		Tenant              *v1alpha1.TenantSpec          `json:"tenant,omitempty"`
		ProjectNodeSelector *v1alpha1.ProjectNodeSelector `json:"projectNodeSelector,omitempty"`
		Policies            []v1alpha1.Policy             `json:"policies,omitempty"`
	}
}

func sideOf(r revision.Revision, flags []string) side {
	return side{label: "revision " + r.ID, revision: r.ID, flags: flags, files: r.StoredFiles(), kubeconfigs: r.SecretFiles}
}

// loadToApply is the snapshot that the operator would have once the resource was applied, but for the pods.
func (p planner) loadToApply(ctx context.Context, resource, live *v1alpha1.ClusterAdmission) (decide.Snapshot, error) {
	resource.Status, resource.CreationTimestamp, resource.Generation = live.Status, live.CreationTimestamp, live.Generation
	if !equality.Semantic.DeepEqual(resource.Spec, live.Spec) {
		resource.Generation++
	}
	keepPin(&resource.ObjectMeta, live)
	in, err := p.loadWithSecrets(ctx, resource)
	cluster := p.clusterOnly()
	if resource.Spec.ControlPlane == nil && err == nil {
		in.Revisions, err = snapshot.Revisions(ctx, cluster, resource.Namespace, revision.Revision{Resource: resource.Name, Standalone: true}.Name())
	}
	if former := decide.Leaves(resource); former != nil && err == nil {
		in.Former, err = snapshot.ControlPlane(ctx, cluster, resource.Namespace, *former)
	}
	if in.ControlPlane == nil || err != nil {
		return in, err
	}
	if record, _ := controlplane.RecordOf(in.ControlPlane.Object()); record.Resource != resource.Name {
		if in.Rivals, err = snapshot.Claimants(ctx, cluster, resource.Namespace, kinds.AnyOwner); err != nil && !meta.IsNoMatchError(err) {
			return in, err
		}
	}
	if decide.Preview(in, time.Now()).Restarts { // Only then does it matter whether there are any.
		in.Replicas, err = snapshot.Replicas(ctx, cluster, in.ControlPlane)
	}
	return in, err
}

// diff compares what the resource asks for with what its tenant has.
func (p planner) diff(ctx context.Context, resource *v1alpha1.ClusterAdmission) (diffReport, error) {
	now := metav1.Now()
	live, err := snapshot.Find[v1alpha1.ClusterAdmission](ctx, p.clusterOnly(), resource.Namespace, resource.Name)
	if err != nil {
		return diffReport{}, err
	}
	live = cmp.Or(live, &v1alpha1.ClusterAdmission{ObjectMeta: metav1.ObjectMeta{CreationTimestamp: now}})
	decide.UpgradeStatus(live)
	in, err := p.loadToApply(ctx, resource, live)
	if err != nil {
		return diffReport{}, err
	}
	outcome := decide.Preview(in, now.Time)
	report := diffReport{Namespace: resource.Namespace, Name: resource.Name, Restarts: outcome.Restarts, Summary: outcome.Summary, Problems: outcome.Problems}
	wanted := outcome.Plan
	if wanted == nil {
		report.Changed = len(outcome.Problems) == 0
		return report, nil
	}

	before, notes, err := p.clusterOnly().liveSide(ctx, in, wanted)
	if err != nil {
		return report, err
	}
	after := sideOf(wanted.Revision, wanted.Flags)
	before.inTenant.Tenant, before.inTenant.ProjectNodeSelector = live.Spec.Tenant, live.Status.ServedProjectNodeSelector
	after.inTenant.Tenant, after.inTenant.ProjectNodeSelector = resource.Spec.Tenant, wanted.ServedProjectNodeSelector
	before.inTenant.Policies, after.inTenant.Policies = decide.KeptPolicies(&live.Status), wanted.KeptPolicies

	report.LiveRevision, report.Revision, report.Warnings = before.revision, after.revision, notes
	for _, w := range in.FirstStep(wanted).Warnings {
		// The diff shows which of the owner's settings are lost, where that warning can only say which might be.
		shown := w.Reason == "SettingsReplaced" && len(notes) == 0
		if !shown && !slices.Contains(live.Status.Warnings, w) {
			report.Warnings = append(report.Warnings, describeWarning(w))
		}
	}
	for _, w := range slices.Concat(outcome.Lost, wanted.LostLevel(before.files)) {
		report.Warnings = append(report.Warnings, describeWarning(w))
	}
	report.Diff = unifiedDiff(nameOf(resource), before, after)
	report.Changed = report.Diff != "" || report.Restarts
	report.change = new(in.ChangeFrom(before.owners, wanted))
	report.MayRefusePods = report.Changed && report.change.MayBreak()
	return report, nil
}

// liveSide is the mounted revision or, before a takeover, the owner's settings. Those are rendered as ours would be, so
// that the diff shows what changes in meaning and not in layout.
func (s source) liveSide(ctx context.Context, in decide.Snapshot, wanted *decide.Plan) (before side, notes []string, err error) {
	resource, current := in.Resource, in.Current()
	before.label = "nothing"
	switch {
	case wanted.Revision.Standalone:
		if r, ok := in.Revisions[wanted.Revision.Name()]; ok {
			before = sideOf(r, resource.Status.Flags)
		}
		return before, nil, nil
	case in.ControlPlane == nil:
		return before, nil, nil
	case current != nil:
		placed, err := in.PlaceAgain(*current)
		if err != nil {
			return before, nil, err
		}
		before = sideOf(*current, placed.Mount.Flags())
		if current.HasSecret {
			secret, err := snapshot.Find[corev1.Secret](ctx, s, resource.Namespace, current.Name())
			before.kubeconfigs = cmp.Or(secret, &corev1.Secret{}).Data
			return before, nil, err
		}
		return before, nil, nil
	}
	return s.ownerSide(ctx, in, wanted)
}

func (s source) ownerSide(ctx context.Context, in decide.Snapshot, wanted *decide.Plan) (side, []string, error) {
	container := in.Resource.Spec.ControlPlane.Container
	server, err := in.Server()
	if err != nil {
		return side{}, nil, err
	}
	sorted := func(names []string) []string { return slices.Sorted(slices.Values(names)) }
	flags := controlplane.Mount{Enable: sorted(server.Enable), Disable: sorted(server.Disable), ConfigFile: server.ConfigFile}.Flags()
	if server.ConfigFile == "" {
		return side{label: "the owner's", flags: flags[:len(flags)-1]}, nil, nil
	}

	own := s.importControlPlane(ctx, in.Recorded(), importOptions{name: in.Resource.Name, container: container}, &wanted.Release)
	before := side{label: "the owner's", flags: flags}
	rendered, refusal := own.build()
	if refusal != nil {
		own.Problems = append(own.Problems, refusal.Problems()...)
	} else {
		before.files, before.kubeconfigs = rendered.Revision.Files, rendered.Revision.SecretFiles
	}
	if len(own.Problems) == 0 {
		before.owners = &rendered.Revision
	}
	var notes []string
	for _, problem := range own.Problems {
		notes = append(notes, "the owner's side of this diff is incomplete: "+problem)
	}
	return before, notes, nil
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

package cli

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/preview"
)

// tenantSummary is a row of the fleet.
type tenantSummary struct {
	Namespace         string `json:"namespace"`
	Name              string `json:"name"`
	KubernetesVersion string `json:"kubernetesVersion,omitempty"`
	// Running is what the ready replicas run.
	Running *v1alpha1.Running `json:"running,omitempty"`
	// Revision is wanted, and ReadyRevision was last seen in force.
	Revision      string                 `json:"revision,omitempty"`
	ReadyRevision string                 `json:"readyRevision,omitempty"`
	Ready         metav1.ConditionStatus `json:"ready"`
	Reason        string                 `json:"reason"`
	Message       string                 `json:"message,omitempty"`
	Profiles      []string               `json:"profiles,omitempty"`
	Warnings      []v1alpha1.Warning     `json:"warnings,omitempty"`
	// Exceptions are those in the mounted revision.
	Exceptions []v1alpha1.GrantedException `json:"exceptions,omitempty"`
	// Unchecked says why the last change shipped without a full workload check, if it did.
	Unchecked string `json:"unchecked,omitempty"`
}

func (a *app) statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status [NAME | admissionprofile/NAME]",
		Short: "Show the fleet at a glance, or one tenant or profile in full",
		Long: `Show each tenant's release, revision and state. With a name, show that tenant's plugins and who turned each on,
the revision on each replica, its profile revisions, its rollouts and its warnings. With a profile, show how far each
stage of its wave has come, what it waits for, and which tenants lag and why.`,
		Example: `  # The fleet
  kubectl admission status -A

  # One tenant
  kubectl admission status acme -n tenant-acme

  # A profile's wave
  kubectl admission status admissionprofile/baseline`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeSubject(resourceKind),
		RunE:              func(cmd *cobra.Command, names []string) error { return a.status(cmd.Context(), names) },
	}
	a.addAllNamespacesFlag(cmd)
	a.addOutputFlag(cmd)
	return cmd
}

func (a *app) status(ctx context.Context, names []string) error {
	s, err := a.live()
	if err != nil {
		return err
	}
	if len(names) > 0 {
		of, err := parseSubject(names[0], resourceKind)
		if err != nil {
			return err
		}
		if of.kind == profileKind {
			return a.statusOfProfile(ctx, s, of.name)
		}
		names = []string{of.name}
	}
	resources, err := s.liveResources(ctx, names...)
	if err != nil {
		return err
	}
	if len(names) > 0 {
		report, err := s.permittedStatus(ctx, &resources[0])
		if err != nil {
			return err
		}
		return a.printReport(report, report.describe)
	}
	if len(resources) == 0 {
		a.say("There is no ClusterAdmission %s.", s.where())
	}
	fleet := []tenantSummary{}
	for i := range resources {
		fleet = append(fleet, summarize(&resources[i]))
	}
	return a.printReport(map[string][]tenantSummary{"tenants": fleet}, func(p *page) { describeFleet(p, fleet) })
}

func summarize(resource *v1alpha1.ClusterAdmission) tenantSummary {
	status := resource.Status
	summary := tenantSummary{
		Namespace: resource.Namespace, Name: resource.Name, KubernetesVersion: status.KubernetesVersion, Running: status.Running,
		Revision: status.Revision, ReadyRevision: status.ReadyRevision, Profiles: status.Profiles, Warnings: status.Warnings, Exceptions: status.Exceptions,
		Ready: metav1.ConditionUnknown, Reason: "NotObserved", Message: "the operator has not yet seen the latest spec",
	}
	if ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady); ready != nil && status.ObservedGeneration == resource.Generation {
		summary.Ready, summary.Reason, summary.Message = ready.Status, ready.Reason, ready.Message
	}
	for _, w := range status.Warnings {
		if w.Reason == "WorkloadsNotChecked" {
			summary.Unchecked = w.Message
		}
	}
	return summary
}

// version is the wanted release, and those that run if they are others.
func (t tenantSummary) version() string {
	if t.Running == nil || slices.Equal(t.Running.KubernetesVersions, []string{t.KubernetesVersion}) {
		return orNone(t.KubernetesVersion)
	}
	return orNone(t.KubernetesVersion) + " (runs " + strings.Join(t.Running.KubernetesVersions, ", ") + ")"
}

func describeFleet(p *page, fleet []tenantSummary) {
	if len(fleet) == 0 {
		return
	}
	rows := [][]string{{"NAMESPACE", "NAME", "VERSION", "REVISION", "IN FORCE", "READY", "REASON", "PROFILES", "WARNINGS"}}
	var exceptions [][]string
	unchecked := 0
	for _, t := range fleet {
		exceptions = append(exceptions, exceptionRows(t.Exceptions, t.Namespace+"/"+t.Name)...)
		if t.Unchecked != "" {
			unchecked++
		}
		rows = append(rows, []string{
			t.Namespace, t.Name, t.version(), orNone(t.Revision), orNone(t.ReadyRevision), string(t.Ready), t.Reason,
			orNone(strings.Join(t.Profiles, ",")), strconv.Itoa(len(t.Warnings)),
		})
	}
	p.table(rows)
	p.section(append([]string{"TENANT"}, exceptionHeader...), exceptions)
	if unchecked > 0 {
		p.line("\nUnchecked: %s took a change without a full workload check.", preview.Tenants(unchecked))
	}
}

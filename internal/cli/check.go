package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/release"
)

// upgradeReport says whether one tenant would run on another release.
type upgradeReport struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// From is the release that it runs now.
	From     string   `json:"from,omitempty"`
	Survives bool     `json:"survives"`
	Problems []string `json:"problems,omitempty"`
	// Warnings are those that the upgrade would bring.
	Warnings []string `json:"warnings,omitempty"`
}

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [NAME...] --kubernetes-version RELEASE",
		Short: "List the tenants that would not survive an upgrade",
		Long: `List each tenant whose API server would not start on that release, or would no longer honour its admission
settings, and say why. That covers the resource, its profiles and the control plane's own admission flags and gates.

Exits 1 if there is such a tenant, and 2 if there is no answer.`,
		Example: `  # The whole fleet
  kubectl admission check -A --kubernetes-version 1.37

  # One tenant
  kubectl admission check acme -n tenant-acme --kubernetes-version 1.37`,
		Annotations:       map[string]string{verdictAnnotation: ""},
		ValidArgsFunction: a.completeNames("", resourceKind),
		RunE:              func(cmd *cobra.Command, names []string) error { return a.check(cmd.Context(), names) },
	}
	a.addAllNamespacesFlag(cmd)
	a.addOutputFlag(cmd)
	a.addReleaseFlag(cmd, "The release to upgrade to.")
	utilruntime.Must(cmd.MarkFlagRequired("kubernetes-version"))
	return cmd
}

func (a *app) check(ctx context.Context, names []string) error {
	target := *a.release.value
	s, err := a.live()
	if err != nil {
		return err
	}
	resources, err := s.liveResources(ctx, names...)
	if err != nil {
		return err
	}
	if len(resources) == 0 {
		a.warn("there is no ClusterAdmission " + s.where())
	}
	planner, err := s.planner(ctx)
	if err != nil {
		return err
	}
	reports, err := inParallel(ctx, resources, func(ctx context.Context, resource *v1alpha1.ClusterAdmission) (upgradeReport, error) {
		in, err := planner.inputWithSecrets(ctx, resource)
		if err != nil {
			return upgradeReport{}, err
		}
		return checkUpgrade(in, target), nil
	})
	if err != nil {
		return err
	}
	err = a.printReport(map[string][]upgradeReport{"tenants": reports}, func(p *page) { describeUpgrade(p, reports, target) })
	if err == nil && slices.ContainsFunc(reports, func(r upgradeReport) bool { return !r.Survives }) {
		return errNo
	}
	return err
}

func checkUpgrade(in plan.Input, target release.Release) upgradeReport {
	resource := in.Resource
	report := upgradeReport{Namespace: resource.Namespace, Name: resource.Name, From: resource.Status.KubernetesVersion}
	if spec := resource.Spec.ControlPlane; spec != nil && in.Workload == nil {
		report.Warnings = append(report.Warnings, spec.String()+" does not exist, so its own flags were not checked")
	}
	report.Problems = checkEmulation(in, target)
	in.Release = &target
	p, refusal := plan.Build(in)
	if refusal != nil {
		report.Problems = append(report.Problems, problems(refusal)...)
		return report
	}
	for _, w := range p.Warnings {
		if !slices.Contains(resource.Status.Warnings, w) {
			report.Warnings = append(report.Warnings, describeWarning(w))
		}
	}
	if in.Current != nil && in.Current.ID != p.Revision.ID {
		switch err := in.Current.Contents.LoadsOn(p.Server); {
		case err != nil && (resource.Spec.Suspend || resource.Status.MountedRevision != resource.Status.Revision):
			report.Problems = append(report.Problems, fmt.Sprintf("it is held on revision %s, where %v; get the resource Ready first", in.Current.ID, err))
		case err != nil:
			report.Warnings = append(report.Warnings, fmt.Sprintf("in revision %s, %v; new pods fail until the operator has mounted the next", in.Current.ID, err))
		}
	}
	report.Survives = len(report.Problems) == 0
	return report
}

// checkEmulation is not plan's to do: a server that runs now has a version that it can emulate.
func checkEmulation(in plan.Input, target release.Release) []string {
	if in.Workload == nil {
		return nil
	}
	server, _ := in.Workload.Server(in.Resource.Spec.ControlPlane.Container) // plan.Build reports that error.
	if emulated, err := release.Parse(server.EmulatedVersion); err == nil && !target.Emulates(emulated) {
		return []string{fmt.Sprintf("spec.controlPlane: it has --emulated-version=%s, which Kubernetes %s cannot emulate; change that flag first", emulated, target)}
	}
	return nil
}

func describeUpgrade(p *page, reports []upgradeReport, target release.Release) {
	failing := 0
	for _, r := range reports {
		lines := slices.Clone(r.Problems)
		for _, warning := range r.Warnings {
			lines = append(lines, "Warning: "+warning)
		}
		verdict := "survives"
		if !r.Survives {
			verdict = "would not survive"
			failing++
		}
		if len(lines) > 0 {
			p.line("%s/%s %s:\n%s", r.Namespace, r.Name, verdict, indent(lines))
		}
	}
	p.line("Tenants that would not survive %s: %d of %d", target, failing, len(reports))
}

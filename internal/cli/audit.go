package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"clusteradmission.dev/operator/internal/audit"
)

// auditReport is the evidence for a fleet.
type auditReport struct {
	Time             metav1.Time   `json:"time"`
	Benchmark        string        `json:"benchmark"`
	BenchmarkVersion string        `json:"benchmarkVersion"`
	Tenants          []tenantAudit `json:"tenants"`
}

func (r auditReport) count(result audit.Result) (count int) {
	for _, t := range r.Tenants {
		count += t.Count(result)
	}
	return count
}

type auditOptions struct {
	format           auditFormat
	tenantKubeconfig string
}

func (a *app) auditCommand() *cobra.Command {
	var o auditOptions
	cmd := &cobra.Command{
		Use:   "audit [NAME | KIND/NAME | -A]",
		Short: "Report what is in force against the CIS benchmark's admission items",
		Long: `For each admission item of the ` + audit.Benchmark + " " + audit.BenchmarkVersion + `, say whether a tenant passes, on what evidence, and which
setting would fix it. A tenant is judged by the flags and files of its ready pods, whatever its resource asks for. Its
namespaces are read with the kubeconfig of spec.tenant, since their labels can weaken Pod Security.

With no name, it audits every ClusterAdmission in the namespace, and every control plane that has none. The report is
evidence for an audit, and no certification.

Exits 1 if an item fails. Otherwise it exits 2 on an error or if an item is unknown.`,
		Example: `  # One tenant
  kubectl admission audit acme -n tenant-acme

  # The whole fleet, for a spreadsheet
  kubectl admission audit -A -o csv > audit.csv

  # A control plane that has no ClusterAdmission
  kubectl admission audit deployment/kube-apiserver -n tenant-globex --tenant-kubeconfig globex.kubeconfig`,
		Annotations:       map[string]string{verdictAnnotation: ""},
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeNames("", resourceKind),
		RunE:              func(cmd *cobra.Command, args []string) error { return a.audit(cmd.Context(), args, o) },
	}
	a.addAllNamespacesFlag(cmd)
	a.addReleaseFlag(cmd, "The release of a tenant whose image and resource name none.")
	cmd.Flags().VarP(&o.format, "output", "o", "Print json, yaml, csv or policyreport.")
	complete(cmd, "output", cobra.FixedCompletions(auditFormats, cobra.ShellCompDirectiveNoFileComp))
	cmd.Flags().StringVar(&o.tenantKubeconfig, "tenant-kubeconfig", "", "A kubeconfig file of the tenant, in place of spec.tenant's. It serves one tenant.")
	utilruntime.Must(cmd.MarkFlagFilename("tenant-kubeconfig"))
	return cmd
}

func (a *app) audit(ctx context.Context, args []string, o auditOptions) error {
	s, err := a.live()
	if err != nil {
		return err
	}
	report := auditReport{Time: metav1.NewTime(time.Now()), Benchmark: audit.Benchmark, BenchmarkVersion: audit.BenchmarkVersion}
	subjects, err := s.auditSubjects(ctx, args)
	if err != nil {
		return err
	}
	reader := auditor{app: a, source: s}
	if o.tenantKubeconfig != "" {
		if len(subjects) > 1 {
			return fmt.Errorf("--tenant-kubeconfig serves one tenant, and there are %d %s; name one", len(subjects), s.where())
		}
		if reader.tenant, err = usersTenantConfig(o.tenantKubeconfig); err != nil {
			return err
		}
	}
	done := a.progress(len(subjects))
	report.Tenants, _ = inParallel(ctx, subjects, func(ctx context.Context, of *auditSubject) (tenantAudit, error) {
		defer done()
		return reader.audit(ctx, *of), nil // One tenant's error stops no other.
	})
	switch err := a.printAudit(report, o.format); {
	case err != nil:
		return err
	case report.count(audit.Fail) > 0:
		return errNo
	case report.count(audit.Unknown) > 0:
		return fmt.Errorf("no item fails, but the result is unknown for %d", report.count(audit.Unknown))
	}
	return nil
}

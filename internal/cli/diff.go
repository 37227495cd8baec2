package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/cli/input"
)

// diffReport is what applying the input would do to one tenant.
type diffReport struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// LiveRevision is empty before a takeover.
	LiveRevision string `json:"liveRevision,omitempty"`
	Revision     string `json:"revision,omitempty"`
	Changed      bool   `json:"changed"`
	Restarts     bool   `json:"restarts"`
	Summary      string `json:"summary"`
	// Diff is in the unified format.
	Diff string `json:"diff,omitempty"`
	// Problems are why the operator would refuse it.
	Problems []string `json:"problems,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff -f FILE",
		Short: "Show what applying a file would change, and which API servers would restart",
		Long: `Show how the files and flags would change if the input were applied, and whether the API server would restart.
Before a takeover the comparison is with the owner's settings. For an AdmissionProfile it covers every tenant that the
profile selects, or would no longer select. Secrets, profiles and Namespaces in the input stand for the cluster's.

Exits 0 if nothing would change, 1 if something would, and 2 on an error or if a resource would be refused.`,
		Example: `  # Before applying a tenant's settings
  kubectl admission diff -f acme.yaml

  # Which tenants would a profile restart?
  kubectl admission diff -f baseline.yaml -o json | jq -r '.tenants[] | select(.restarts) | .namespace'`,
		Annotations: map[string]string{verdictAnnotation: ""},
		Args:        cobra.NoArgs,
		RunE:        func(cmd *cobra.Command, _ []string) error { return a.diff(cmd.Context()) },
	}
	a.addFilesFlag(cmd)
	a.addOutputFlag(cmd)
	return cmd
}

func (a *app) diff(ctx context.Context) error {
	s, err := a.live()
	if err != nil {
		return err
	}
	planner, err := s.planner(ctx)
	if err != nil {
		return err
	}
	resources, err := planner.affected(ctx)
	if err != nil {
		return err
	}
	reports, err := inParallel(ctx, resources, planner.diff)
	if err != nil {
		return err
	}

	var refusals []error
	for _, r := range reports {
		for _, warning := range r.Warnings {
			a.warn(r.Namespace + "/" + r.Name + ": " + warning)
		}
		if len(r.Problems) > 0 {
			refusals = append(refusals, refused(r.Namespace+"/"+r.Name, r.Problems))
		}
	}
	err = a.printReport(map[string][]diffReport{"tenants": reports}, func(p *page) { describeDiffs(p, reports) })
	if err = errors.Join(append(refusals, err)...); err == nil && slices.ContainsFunc(reports, func(r diffReport) bool { return r.Changed }) {
		return errNo
	}
	return err
}

// affected are the resources in the files.
func (p planner) affected(ctx context.Context) ([]v1alpha1.ClusterAdmission, error) {
	resources, err := input.Own[v1alpha1.ClusterAdmission](p.files, resourceKind.Kind)
	if err == nil && len(resources) == 0 {
		err = fmt.Errorf("there is no ClusterAdmission or AdmissionProfile in the input")
	}
	return resources, err
}

// describeDiffs prints nothing when nothing would change, as kubectl diff does.
func describeDiffs(p *page, reports []diffReport) {
	restarts := 0
	for _, r := range reports {
		p.WriteString(r.Diff)
	}
	for _, r := range reports {
		if r.Changed || len(r.Problems) > 0 {
			p.line("%s/%s: %s", r.Namespace, r.Name, r.Summary)
		}
		if r.Restarts {
			restarts++
		}
	}
	if len(reports) > 1 && p.Len() > 0 {
		p.line("API servers that would restart: %d of %d", restarts, len(reports))
	}
}

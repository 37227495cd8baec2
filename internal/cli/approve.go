package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/wave"
)

// approveReport is an approval of one stage for one profile revision.
type approveReport struct {
	Name     string `json:"name"`
	Revision string `json:"revision"`
	Stage    string `json:"stage"`
	DryRun   bool   `json:"dryRun"`

	write annotation
}

func (a *app) approveCommand() *cobra.Command {
	var stage string
	cmd := &cobra.Command{
		Use:   "approve admissionprofile/NAME",
		Short: "Let a stage of a profile's wave begin",
		Long: `Approve the stage that a profile's wave waits at, or with --stage a later one in advance. It writes only the annotation
clusteradmission.dev/approve. The approval is good for that stage and the profile's present revision alone.`,
		Example: `  # See how the earlier stages went, and go on
  kubectl admission status admissionprofile/baseline
  kubectl admission approve admissionprofile/baseline

  # Approve a stage before the wave has come to it
  kubectl admission approve admissionprofile/baseline --stage europe`,
		Args:              oneSubject,
		ValidArgsFunction: a.completeSubject(profileKind),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("stage") && stage == "" {
				return errors.New("--stage is empty; name a stage, or leave the flag out")
			}
			return a.approve(cmd.Context(), args[0], stage)
		},
	}
	cmd.Flags().StringVar(&stage, "stage", "", "The stage to approve, in place of the one that awaits approval.")
	complete(cmd, "stage", a.completeStages)
	a.addDryRunFlag(cmd)
	a.addOutputFlag(cmd)
	return cmd
}

func (a *app) approve(ctx context.Context, arg, stage string) error {
	s, of, err := a.liveSubject(arg, profileKind)
	if err != nil {
		return err
	}
	if of.kind != profileKind {
		return errors.New("only an AdmissionProfile has stages to approve; give admissionprofile/NAME")
	}
	r, err := s.approval(ctx, of.name, stage)
	if err != nil {
		return err
	}
	err = a.annotate(ctx, r.write, func() (annotation, error) {
		again, err := s.approval(ctx, of.name, stage)
		return again.write, err
	})
	if err != nil {
		return err
	}
	r.DryRun = a.dryRun
	return a.printDone(r, fmt.Sprintf("admissionprofile/%s stage %s approved for revision %s", r.Name, r.Stage, r.Revision))
}

func (s source) approval(ctx context.Context, name, stage string) (approveReport, error) {
	p, err := s.liveProfile(ctx, name)
	if err != nil {
		return approveReport{}, err
	}
	if stage, err = stageToApprove(p, stage); err != nil {
		return approveReport{}, fmt.Errorf("nothing was approved: %w", err)
	}
	write := annotation{p, v1alpha1.ApproveAnnotation, wave.Approval(p.Status.Revision, stage)}
	return approveReport{Name: name, Revision: p.Status.Revision, Stage: stage, write: write}, nil
}

// stageToApprove is the one asked for, or else the one that awaits approval.
func stageToApprove(p *v1alpha1.AdmissionProfile, asked string) (string, error) {
	if err := decide.CaughtUp(p); err != nil {
		return "", err
	}
	status, manual := &p.Status, manualStages(p)
	ready := condition.Ready(status.Conditions)
	awaiting := slices.IndexFunc(status.Stages, func(s v1alpha1.StageStatus) bool { return s.State == v1alpha1.StageAwaitingApproval })
	switch {
	case status.SpecRefused || status.HaltedBy != "":
		return "", fmt.Errorf("the wave stands still (%s): %s", ready.Reason, ready.Message)
	case len(manual) == 0:
		return "", errors.New("no stage in spec.rollout.stages has approval: Manual")
	case status.Wave.EndTime != nil:
		return "", fmt.Errorf("the wave of revision %s has ended", status.Revision)
	case asked == "" && awaiting < 0:
		return "", fmt.Errorf("no stage awaits approval (%s: %s); --stage approves one in advance", ready.Reason, ready.Message)
	case asked == "":
		asked = status.Stages[awaiting].Name
	case !slices.Contains(manual, asked):
		return "", fmt.Errorf("--stage %q is not among the stages with approval: Manual, which are %s", asked, strings.Join(manual, ", "))
	case slices.Contains(status.Wave.Approved, asked):
		return "", fmt.Errorf("stage %s is already approved for revision %s", asked, status.Revision)
	case slices.Contains(status.Wave.Passed, asked):
		return "", fmt.Errorf("revision %s has already passed stage %s", status.Revision, asked)
	}
	// The annotation holds one approval at a time.
	for _, other := range manual {
		if other != asked && p.Annotations[v1alpha1.ApproveAnnotation] == wave.Approval(status.Revision, other) && !slices.Contains(status.Wave.Approved, other) {
			return "", fmt.Errorf("the operator has not yet read the approval of stage %s; try again once it has", other)
		}
	}
	return asked, nil
}

func manualStages(p *v1alpha1.AdmissionProfile) (names []string) {
	for _, stage := range wave.StagesOf(p).All {
		if stage.Approval == v1alpha1.ApprovalManual {
			names = append(names, stage.Name)
		}
	}
	return names
}

func (a *app) completeStages(cmd *cobra.Command, args []string, _ string) (stages []string, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		if s, of, err := a.liveSubject(args[0], profileKind); err == nil {
			if p, err := s.liveProfile(cmd.Context(), of.name); err == nil {
				stages = manualStages(p)
			}
		}
	}
	return stages, cobra.ShellCompDirectiveNoFileComp
}

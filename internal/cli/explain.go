package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"clusteradmission.dev/operator/internal/cli/input"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/explain"
	"clusteradmission.dev/operator/internal/snapshot"
)

// podReport is what happens to one pod.
type podReport struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	explain.Result
}

func (a *app) explainCommand() *cobra.Command {
	var podFile, user string
	cmd := &cobra.Command{
		Use:   "explain -f FILE --pod FILE",
		Short: "Say what a tenant's settings do to a new pod",
		Long: `Say whether a new pod would be admitted, with which node selector and tolerations, and which setting adds or
refuses what. A workload with a pod template works as the pod. No cluster is read: -n is the pod's namespace in the
tenant, and a Namespace of that name in the input supplies its labels and annotations.

Exits 1 if a pod is refused, and 2 if there is no answer.`,
		Example: `  # Would this Deployment's pods run in team-a?
  kubectl admission explain -f acme.yaml --pod web.yaml -n team-a --kubernetes-version 1.34

  # With the namespace and the workload as they are in the tenant
  kubectl --context acme -n team-a get namespace/team-a deployment/web -o yaml |
    kubectl admission explain -f acme.yaml --pod - --kubernetes-version 1.34`,
		Annotations: map[string]string{verdictAnnotation: ""},
		Args:        cobra.NoArgs,
		RunE:        func(cmd *cobra.Command, _ []string) error { return a.explain(cmd.Context(), podFile, user) },
	}
	a.addFilesFlag(cmd)
	a.addOutputFlag(cmd)
	a.addReleaseFlag(cmd, "The tenant's release, in place of the resource's and the control plane's.")
	cmd.Flags().StringVar(&podFile, "pod", "", "A file of pods or workloads, or - for standard input.")
	cmd.Flags().StringVar(&user, "created-by", "", "The user who creates the pod, for Pod Security's exemptions. A workload's pods are created by its controller.")
	utilruntime.Must(cmd.MarkFlagRequired("pod"))
	utilruntime.Must(cmd.MarkFlagFilename("pod", "yaml", "yml", "json"))
	return cmd
}

func (a *app) explain(ctx context.Context, podFile, user string) error {
	if podFile == input.Stdin && slices.Contains(a.files, input.Stdin) {
		return errors.New("only one of -f and --pod can be standard input")
	}
	settings, err := a.offline(a.files, "")
	if err != nil {
		return err
	}
	files, err := a.tenantFiles([]string{podFile})
	pods := source{files: files}
	if err != nil {
		return err
	}
	in, err := a.tenantToExplain(ctx, settings)
	if err != nil {
		return err
	}
	in.User, in.Server = user, in.Compiled()

	var reports []podReport
	var unjudged []input.Document
	for _, doc := range pods.files.Documents {
		if in.Pod, err = pods.files.Pod(doc); err != nil {
			return err
		} else if in.Pod == nil {
			if doc.IsCustom() {
				unjudged = append(unjudged, doc)
			}
			continue
		}
		if in.Namespace, err = a.tenantNamespace(ctx, doc, pods, settings); err != nil {
			return err
		}
		in.Workload = doc.Name
		reports = append(reports, podReport{Kind: doc.Kind, Namespace: in.Namespace.Name, Name: doc.Name, Result: explain.Explain(in)})
	}
	if a.warnOfUnjudged(unjudged); len(reports) == 0 {
		return fmt.Errorf("%s has no Pod, and no workload with a pod template", podFile)
	}
	err = a.printReport(map[string][]podReport{"pods": reports}, func(p *page) { describePods(p, reports) })
	if err == nil && slices.ContainsFunc(reports, func(r podReport) bool { return !r.Admitted }) {
		return errNo
	}
	return err
}

func (a *app) tenantToExplain(ctx context.Context, s source) (explain.Input, error) {
	s.files.KubernetesVersion = a.release.String()
	resources, err := s.fileResources()
	if err != nil {
		return explain.Input{}, err
	}
	if len(resources) > 1 {
		return explain.Input{}, fmt.Errorf("-f takes one ClusterAdmission, and the input has %d", len(resources))
	}
	planner, err := s.planner(ctx)
	if err != nil {
		return explain.Input{}, err
	}
	in, err := planner.load(ctx, &resources[0])
	if err != nil {
		return explain.Input{}, err
	}
	if in.Resource.Spec.ControlPlane == nil {
		in.Dir = controlplane.DefaultDir // The settings may be meant for render --output-dir.
	}
	p, err := a.planOffline(s, withKubeconfigs(in, nil))
	if err != nil {
		return explain.Input{}, err
	}
	if len(p.Profiles()) > 0 {
		a.say("The settings have these profiles merged in: %s", strings.Join(p.Profiles(), ", "))
	}
	tenant := explain.Server{
		Release: p.Release, Gates: p.Server.Gates, EnabledPlugins: p.EnabledPlugins, Settings: p.Revision.Settings,
		ServedProjectNodeSelector: p.Revision.ServesProject,
	}
	if spec := p.Revision.Settings.Tenant; spec != nil {
		tenant.NamespaceNodeSelectors = spec.NamespaceNodeSelectors
	}
	server, _ := in.Server() // The plan has reported that error.
	tenant.NotReadySeconds = a.tolerationSeconds(controlplane.NotReadyFlag, server.NotReadySeconds)
	tenant.UnreachableSeconds = a.tolerationSeconds(controlplane.UnreachableFlag, server.UnreachableSeconds)
	return explain.Input{Server: tenant}, nil
}

// tolerationSeconds is nil for a flag that is not set, or cannot be read.
func (a *app) tolerationSeconds(flag, value string) *int64 {
	seconds, err := strconv.ParseInt(value, 0, 64)
	if err == nil {
		return &seconds
	}
	if value != "" {
		a.warn(fmt.Sprintf("the control plane's --%s=%s is not a number, so the default is assumed", flag, value))
	}
	return nil
}

// tenantNamespace looks first beside the pod, since a Namespace beside the resource may be the management cluster's.
func (a *app) tenantNamespace(ctx context.Context, pod input.Document, sources ...source) (*corev1.Namespace, error) {
	name := cmp.Or(*a.kube.Namespace, pod.Namespace, metav1.NamespaceDefault)
	if pod.Namespace != "" && pod.Namespace != name {
		a.warn(fmt.Sprintf("%s: its namespace is %s, but the answer is for %s, as -n says", pod, pod.Namespace, name))
	}
	for _, s := range sources {
		if namespace, err := snapshot.Find[corev1.Namespace](ctx, s, "", name); namespace != nil || err != nil {
			return namespace, err
		}
	}
	a.warn("the Namespace " + name + " is not in the input, so it is taken to have no labels or annotations of its own")
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, nil
}

func describePods(p *page, reports []podReport) {
	for _, r := range reports {
		verdict := "admitted"
		if !r.Admitted {
			verdict = "refused"
		}
		p.line("%s %s in the namespace %s: %s", r.Kind, r.Name, r.Namespace, verdict)
		for _, step := range r.Steps {
			by := step.Plugin
			if step.Setting != "" {
				by += " (" + step.Setting + ")"
			}
			p.line("  %s %s: %s", by, strings.ToLower(string(step.Effect)), step.Detail)
		}
		if r.Admitted {
			var tolerations []string
			for _, t := range r.Tolerations {
				tolerations = append(tolerations, explain.Describe(t))
			}
			p.line("Node selector: %s", orNone(labels.Set(r.NodeSelector).String()))
			p.line("Tolerations:   %s", orNone(strings.Join(tolerations, "\n               ")))
		}
		p.line("")
	}
	p.line("Enabled and not simulated: %s", orNone(strings.Join(reports[0].NotSimulated, ", ")))
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/render"
)

// planner gathers what plan.Build needs, as the operator does.
type planner struct {
	source
	// profiles are all of them, and given are those among them that came from the files.
	profiles, given []v1alpha1.AdmissionProfile
	// edited are the cluster's profiles that a given one stands for, as they would be with its spec.
	edited []v1alpha1.AdmissionProfile
}

func (s source) planner(ctx context.Context) (planner, error) {
	given, err := s.fileProfiles()
	if err != nil {
		return planner{}, err
	}
	live, err := s.liveProfiles(ctx)
	if err != nil {
		return planner{}, err
	}
	p := planner{source: s, profiles: slices.Clone(given), given: given}
	for _, stored := range live {
		if i := slices.IndexFunc(given, func(g v1alpha1.AdmissionProfile) bool { return g.Name == stored.Name }); i >= 0 {
			stored.Spec = given[i].Spec
			p.edited = append(p.edited, stored)
		} else {
			p.profiles = append(p.profiles, stored)
		}
	}
	return p, nil
}

// input has everything but the Secrets. A control plane in the cluster goes before one in the files, which lacks our mount.
func (p planner) input(ctx context.Context, resource *v1alpha1.ClusterAdmission) (in plan.Input, err error) {
	in = plan.Input{Resource: resource, Profiles: p.profiles}
	in.NamespaceLabels, err = p.namespaceLabels(ctx, resource, p.profiles)
	spec := resource.Spec.ControlPlane
	if spec == nil || err != nil {
		return in, err
	}
	if in.Workload, err = p.clusterOnly().workload(ctx, resource.Namespace, spec.ControlPlaneRef); in.Workload == nil && err == nil {
		in.Workload, err = source{files: p.files}.workload(ctx, resource.Namespace, spec.ControlPlaneRef)
	}
	if in.Workload == nil {
		return in, err
	}
	if held := resource.Status.ControlPlane; held != nil && held.Defaulted() == in.Workload.Ref() {
		controlplane.Recall(in.Workload.Object(), resource.Status.MountRecord)
	}
	if record, ok := controlplane.RecordOf(in.Workload.Object()); ok {
		in.Current, err = p.revision(ctx, resource.Namespace, plan.RevisionName(record.Resource, record.Revision))
	}
	return in, err
}

// revision reads one back from its ConfigMap. It is nil if there is none.
func (s source) revision(ctx context.Context, namespace, name string) (*plan.Revision, error) {
	configMap, err := find[corev1.ConfigMap](ctx, s, namespace, name)
	if configMap == nil {
		return nil, err
	}
	revision, err := plan.RevisionOf(configMap)
	return &revision, err
}

// inputWithSecrets has everything.
func (p planner) inputWithSecrets(ctx context.Context, resource *v1alpha1.ClusterAdmission) (plan.Input, error) {
	in, err := p.input(ctx, resource)
	if err != nil {
		return in, err
	}
	in.Secrets = map[string]*corev1.Secret{}
	for _, name := range plan.SecretNames(in) {
		if in.Secrets[name], err = find[corev1.Secret](ctx, p.source, resource.Namespace, name); err != nil {
			return in, err
		}
	}
	return in, nil
}

// standInKubeconfig is acceptable wherever a kubeconfig is needed.
const standInKubeconfig = `{"apiVersion": "v1", "kind": "Config", "current-context": "c",
"contexts": [{"name": "c", "context": {"cluster": "c"}}],
"clusters": [{"name": "c", "cluster": {"server": "https://stand-in.invalid"}}],
"users": [{"name": "u", "user": {"token": "stand-in"}}]}`

// withKubeconfigs gives the input the known kubeconfigs and a stand-in for each other one. It is for questions that the
// credentials have no bearing on.
func withKubeconfigs(in plan.Input, known map[v1alpha1.SecretKeyRef][]byte) plan.Input {
	in.Secrets = map[string]*corev1.Secret{}
	settings, _, _ := profile.Merge(profile.Selected(in.Profiles, in.Resource, in.NamespaceLabels), &in.Resource.Spec, nil)
	for _, use := range render.SecretUses(settings) {
		if in.Secrets[use.Ref.Name] == nil {
			in.Secrets[use.Ref.Name] = &corev1.Secret{Data: map[string][]byte{}}
		}
		data, ok := known[use.Ref]
		if !ok {
			data = []byte(standInKubeconfig)
		}
		in.Secrets[use.Ref.Name].Data[use.Ref.Key] = data
	}
	return in
}

// buildOffline is plan.Build for a command that has only files, and says what those lack.
func (a *app) buildOffline(in plan.Input) (*plan.Plan, error) {
	name := nameOf(in.Resource)
	in.Release = a.release.value
	if spec := in.Resource.Spec.ControlPlane; spec != nil && in.Workload == nil {
		a.warn(fmt.Sprintf("%s: %s is not in the input, so its own flags and mounts are not taken into account", name, spec.ControlPlaneRef))
	}
	for _, given := range in.Profiles {
		if !profile.Selects(&given, in.Resource, in.NamespaceLabels) {
			a.say("The AdmissionProfile %s does not select %s.", given.Name, name)
		}
	}
	p, refusal := plan.Build(in)
	if refusal == nil {
		return p, nil
	}
	lines := problems(refusal)
	switch refusal.Reason {
	case v1alpha1.ReasonUnknownVersion:
		lines = append(lines, "Or pass --kubernetes-version.")
	case v1alpha1.ReasonSecretNotFound:
		lines = append(lines, "This command reads no cluster: add each Secret to the input.")
	}
	return nil, refused(name, lines)
}

func problems(refusal *plan.Refusal) []string { return strings.Split(refusal.Message(), "\n") }

func refused(tenant string, problems []string) error {
	return errors.New("ClusterAdmission " + tenant + " is refused:\n" + indent(problems))
}

// parallelReads is how many tenants are read from the cluster at once.
const parallelReads = 16

// inParallel asks something of each item, and returns the answers in their order.
func inParallel[T, A any](ctx context.Context, items []T, ask func(context.Context, *T) (A, error)) ([]A, error) {
	answers := make([]A, len(items))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	for i := range items {
		group.Go(func() (err error) {
			answers[i], err = ask(ctx, &items[i])
			return err
		})
	}
	return answers, group.Wait()
}

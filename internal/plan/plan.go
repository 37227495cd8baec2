// Package plan decides what should be there for one ClusterAdmission: the revision, and the control plane with that
// revision on it. The operator, its webhook and the kubectl plugin all decide here, so a preview is what ships.
package plan

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/registration"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
)

var (
	specPath         = field.NewPath("spec")
	controlPlanePath = specPath.Child("controlPlane")
	versionPath      = specPath.Child("kubernetesVersion")
)

// Input is all that a plan depends on.
type Input struct {
	Resource *v1alpha1.ClusterAdmission
	// Workload is the control plane that the resource names, or nil if there is none at hand.
	Workload controlplane.Workload
	// Profiles are all that there are, and NamespaceLabels what they select the resource by.
	Profiles        []v1alpha1.AdmissionProfile
	NamespaceLabels map[string]string
	// Secrets holds, by name, those of SecretNames that exist.
	Secrets map[string]*corev1.Secret
	// Current is the revision on the control plane now, if any. It is kept when the new one would give the API server
	// the very same files and flags.
	Current *Revision

	// Release stands in for the control plane's own, to see what an upgrade would do.
	Release *release.Release
	// Dir is set when the files go to that directory and not into a ConfigMap.
	Dir string
}

// Plan is what should be there.
type Plan struct {
	Release release.Release
	Server  render.Server
	// Settings are the resource's with the profiles merged in, and Profiles names those, the one that wins first.
	Settings v1alpha1.Settings
	Profiles []string
	Inputs   v1alpha1.Inputs
	Revision Revision
	// Placement has no workload when the input had none.
	Placement

	Flags            []string
	EnabledPlugins   []string
	ConfigAPIVersion string
	Warnings         []v1alpha1.Warning
	// ServedProjectNodeSelector is set when the API server cannot apply it from files, so that the operator must.
	ServedProjectNodeSelector *v1alpha1.ProjectNodeSelector
}

// Refusal says why nothing can be shipped. Its reason is one of the Ready condition's.
type Refusal struct {
	Reason string
	Errors field.ErrorList
	// Profiles names those that were merged into the refused settings.
	Profiles []string
	// Own is the digest of the resource's own settings, if it came to merging them.
	Own string
}

func refuse(reason string, path *field.Path, format string, args ...any) *Refusal {
	return &Refusal{Reason: reason, Errors: field.ErrorList{field.Forbidden(path, fmt.Sprintf(format, args...))}}
}

// Message lists every problem.
func (r *Refusal) Message() string {
	problems := make([]string, len(r.Errors))
	for i, err := range r.Errors {
		problems[i] = err.Error()
	}
	if len(r.Profiles) > 0 {
		problems = append(problems, "A field that this resource does not set is to be corrected in one of the profiles merged in: "+strings.Join(r.Profiles, ", "))
	}
	return strings.Join(problems, "\n")
}

// Build renders the resource's settings for its control plane, or refuses them.
func Build(in Input) (*Plan, *Refusal) {
	server, refusal := in.server()
	if refusal != nil {
		return nil, refusal
	}
	version, warnings, refusal := in.release(server)
	if refusal != nil {
		return nil, refusal
	}
	p := &Plan{Release: version, Server: renderServer(server, version), Warnings: warnings}
	if refusal := p.render(in, server, p.merge(in, server)); refusal != nil {
		refusal.Profiles, refusal.Own = p.Profiles, p.Inputs.Own
		return nil, refusal
	}
	if in.Current != nil && in.Current.givesSameInput(p.Revision, p.Server) {
		p.Revision.ID, p.Revision.Contents = in.Current.ID, in.Current.Contents
	}

	var err error
	if p.Placement, err = place(in.Workload, p.Revision, server, version); err != nil {
		return nil, refuse(v1alpha1.ReasonUnsupportedControlPlane, controlPlanePath, "%s: %v", in.Workload.Ref(), err)
	}
	p.Flags = p.Mount.Flags()
	return p, nil
}

// server reads the owner's API server. Without a workload it is one with no flags and no mounts.
func (in Input) server() (controlplane.Server, *Refusal) {
	spec := in.Resource.Spec.ControlPlane
	if spec == nil || in.Workload == nil {
		return controlplane.Server{}, nil
	}
	server, err := in.Workload.Server(spec.Container)
	if err != nil {
		return server, refuse(v1alpha1.ReasonUnsupportedControlPlane, controlPlanePath, "%s: %v", in.Workload.Ref(), err)
	}
	if server.ConfigFile != "" && spec.ExistingConfig != v1alpha1.ExistingConfigReplace {
		return server, refuse(v1alpha1.ReasonExistingConfig, controlPlanePath.Child("existingConfig"),
			"%s already has the admission config file %s, and an API server reads only one. Carry its settings over with "+
				"`kubectl admission import %s/%s`, then set existingConfig: Replace",
			in.Workload.Ref(), server.ConfigFile, strings.ToLower(string(in.Workload.Ref().Kind)), in.Workload.Ref().Name)
	}
	return server, nil
}

func (in Input) profiles() []*v1alpha1.AdmissionProfile {
	return profile.Selected(in.Profiles, in.Resource, in.NamespaceLabels)
}

func (p *Plan) merge(in Input, server controlplane.Server) field.ErrorList {
	profiles := in.profiles()
	for _, selected := range profiles {
		p.Profiles = append(p.Profiles, selected.Name)
	}
	settings, warnings, errs := profile.Merge(profiles, &in.Resource.Spec, server.Disable)
	p.Settings, p.Inputs, p.Warnings = settings, in.inputs(profiles), append(p.Warnings, warnings...)
	return errs
}

// render adds to errs, so that a refusal lists every problem at once.
func (p *Plan) render(in Input, server controlplane.Server, errs field.ErrorList) *Refusal {
	spec := in.Resource.Spec
	input := render.Input{Settings: p.Settings, HasTenant: spec.Tenant != nil, Server: p.Server, Dir: in.Dir}
	if input.Dir == "" {
		input.Dir = server.Dir()
	}
	if spec.Tenant != nil {
		input.NamespaceNodeSelectors = spec.Tenant.NamespaceNodeSelectors
	}
	errs = slices.Concat(errs, registration.Validate(spec.Tenant), checkClosedList(p.Settings, server))
	standalone := spec.ControlPlane == nil
	if standalone && in.Dir == "" {
		errs = append(errs, fitOneConfigMap(&input)...)
	}

	var missing field.ErrorList
	input.Kubeconfigs, missing = in.kubeconfigs(input.Settings)
	out, renderErrs := render.Render(input)
	if errs = append(errs, renderErrs...); len(errs) > 0 {
		return &Refusal{Reason: v1alpha1.ReasonInvalidSpec, Errors: append(errs, missing...)}
	}
	if len(missing) > 0 {
		return &Refusal{Reason: v1alpha1.ReasonSecretNotFound, Errors: missing}
	}

	p.Revision = newRevision(in.Resource, input.Dir, out)
	p.EnabledPlugins, p.ConfigAPIVersion = out.EnabledPlugins, out.ConfigAPIVersion
	p.Warnings = slices.Concat(p.Warnings, out.Warnings, registration.Warnings(spec.Tenant))
	if out.ServedProjectNodeSelector {
		p.ServedProjectNodeSelector = p.Settings.ProjectNodeSelector
	}
	return nil
}

// fitOneConfigMap takes out, and refuses, the settings that need a Secret or subdirectories: whoever mounts the one
// ConfigMap would not know of those.
func fitOneConfigMap(in *render.Input) field.ErrorList {
	const fix = "set spec.controlPlane, or write the files with `kubectl admission render --output-dir`"
	var errs field.ErrorList
	for _, use := range render.SecretUses(in.Settings) {
		errs = append(errs, field.Forbidden(use.Field, "a kubeconfig does not belong in a ConfigMap; "+fix))
	}
	if len(in.Settings.StaticManifests) > 0 {
		errs = append(errs, field.Forbidden(specPath.Child("staticManifests"), "they need directories, which a ConfigMap lacks; "+fix))
	}
	if in.Settings.ProjectNodeSelector != nil && !in.HasTenant {
		errs = append(errs, field.Forbidden(specPath.Child("projectNodeSelector"), "it needs more than a ConfigMap; set spec.tenant or spec.controlPlane"))
		in.Settings.ProjectNodeSelector = nil
	}
	in.Settings.ImagePolicyWebhook, in.Settings.WebhookCredentials, in.Settings.StaticManifests = nil, nil, nil
	in.Server.Gates = map[string]bool{string(release.StaticManifestsGate): false}
	return errs
}

func checkClosedList(settings v1alpha1.Settings, server controlplane.Server) field.ErrorList {
	if !server.UpstreamPluginsOnly {
		return nil
	}
	var errs field.ErrorList
	for i, plugin := range settings.CustomPlugins {
		errs = append(errs, field.Invalid(specPath.Child("customPlugins").Index(i).Child("name"), plugin.Name,
			"Kamaji enables only the plugins in the enum of spec.kubernetes.admissionControllers, which lacks this one; remove it"))
	}
	return errs
}

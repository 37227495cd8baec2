package decide

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/registration"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/revision"
)

var (
	specPath         = field.NewPath("spec")
	controlPlanePath = specPath.Child("controlPlane")
	versionPath      = specPath.Child("kubernetesVersion")
)

// Plan is what should be there.
type Plan struct {
	Release release.Release
	Server  render.Server
	// Settings are the resource's with the profiles merged in, and Profiles names those, the one that wins first.
	Settings v1alpha1.Settings
	Profiles []string
	Inputs   v1alpha1.Inputs
	Revision revision.Revision
	// Placement has no control plane when the snapshot had none.
	Placement

	Flags            []string
	EnabledPlugins   []string
	ConfigAPIVersion string
	Warnings         []v1alpha1.Warning
	// ServedProjectNodeSelector is set when the API server cannot apply it from files, so that the operator must.
	ServedProjectNodeSelector *v1alpha1.ProjectNodeSelector
	// KeptPolicies are those that the operator must keep in the tenant, since the API server cannot load them from files.
	KeptPolicies []v1alpha1.Policy
	// Lifted names the namespaces whose allowed entries a FirstStep leaves out.
	Lifted []string
}

// Name is what the history and a pin would call its rollout.
func (p *Plan) Name() string {
	return v1alpha1.Rollout{Revision: p.Revision.ID, Policies: PoliciesDigest(p.KeptPolicies)}.Name()
}

// Plan renders the resource's settings for its control plane, or refuses them. It merges the profiles as the tenant will
// have them once no wave holds anything back.
func (s Snapshot) Plan() (*Plan, *Refusal) { return s.planWithout(nil) }

// planWithout leaves these namespaces out of podNodeSelector.allowed.
func (s Snapshot) planWithout(lifted sets.Set[string]) (*Plan, *Refusal) {
	server, refusal := s.ownersServer()
	if refusal != nil {
		return nil, refusal
	}
	version, warnings, refusal := s.release(server)
	if refusal != nil {
		return nil, refusal
	}
	if server.Unsupported != nil {
		warnings = append(warnings, v1alpha1.Warning{
			Reason: v1alpha1.ReasonUnsupportedControlPlane, Field: controlPlanePath.String(), Message: s.ref().String() + ": " + server.Unsupported.Error(),
		})
	}
	if s = s.merging(s.profiles()); s.merged.missing != "" {
		return nil, &Refusal{Reason: v1alpha1.ReasonWaiting, waits: s.merged.missing}
	}
	p := &Plan{Release: version, Server: renderServer(server, version), Warnings: warnings}
	errs := p.merge(s, server)
	p.Settings = withoutAllowed(p.Settings, lifted)
	if refusal := p.render(s, server, errs); refusal != nil {
		return nil, refusal.ofMerged(s, p)
	}
	// The mounted revision stays when the new one would give the API server the very same files and flags.
	if mounted := s.revision(s.progress().Mounted); mounted != nil && mounted.GivesSameInput(p.Revision, p.Server) {
		p.Revision.ID, p.Revision.Contents = mounted.ID, mounted.Contents
	}

	var err error
	if p.Placement, err = s.place(p.Revision, server, version); err != nil {
		return nil, refuse(v1alpha1.ReasonUnsupportedControlPlane, controlPlanePath, "%s: %v", s.ref(), err)
	}
	p.Flags = p.Mount.Flags()
	return p, nil
}

// ownersServer refuses an API server that cannot be edited, or that has a config file which we may not replace.
func (s Snapshot) ownersServer() (controlplane.Server, *Refusal) {
	server, err := s.Server()
	if err == nil && s.record().Revision == "" {
		err = server.Unsupported
	}
	if err != nil {
		return server, refuse(v1alpha1.ReasonUnsupportedControlPlane, controlPlanePath, "%s: %v", s.ref(), err)
	}
	if server.ConfigFile != "" && s.Resource.Spec.ControlPlane.ExistingConfig != v1alpha1.ExistingConfigReplace {
		return server, refuse(v1alpha1.ReasonExistingConfig, controlPlanePath.Child("existingConfig"),
			"%s already has the admission config file %s, and an API server reads only one. Carry its settings over with "+
				"`kubectl admission import %s/%s`, then set existingConfig: Replace",
			s.ref(), server.ConfigFile, strings.ToLower(string(s.ref().Kind)), s.ref().Name)
	}
	return server, nil
}

func (p *Plan) merge(s Snapshot, server controlplane.Server) field.ErrorList {
	profiles := s.profiles().profiles
	for _, selected := range profiles {
		p.Profiles = append(p.Profiles, selected.Name)
	}
	settings, warnings, errs := profile.Merge(profiles, &s.Resource.Spec, server.Disable)
	p.Settings, p.Inputs, p.Warnings = settings, s.inputs(), append(p.Warnings, warnings...)
	return errs
}

// render adds to errs, so that a refusal lists every problem at once.
func (p *Plan) render(s Snapshot, server controlplane.Server, errs field.ErrorList) *Refusal {
	spec := s.Resource.Spec
	input := render.Input{Settings: p.Settings, HasTenant: spec.Tenant != nil, Server: p.Server, Dir: s.Dir}
	if input.Dir == "" {
		input.Dir = server.Dir(s.provenDir())
	}
	if spec.Tenant != nil {
		input.NamespaceNodeSelectors = spec.Tenant.NamespaceNodeSelectors
	}
	errs = slices.Concat(errs, registration.Validate(spec.Tenant), checkClosedList(p.Settings, server))
	standalone := spec.ControlPlane == nil
	if standalone && s.Dir == "" {
		errs = append(errs, fitOneConfigMap(&input)...)
	}

	var missing field.ErrorList
	input.Kubeconfigs, missing = s.kubeconfigs(input.Settings)
	out, renderErrs := render.Render(input)
	if errs = append(errs, renderErrs...); len(errs) > 0 {
		return &Refusal{Reason: v1alpha1.ReasonInvalidSpec, Errors: append(errs, missing...)}
	}
	if len(missing) > 0 {
		return &Refusal{Reason: v1alpha1.ReasonSecretNotFound, Errors: missing}
	}

	p.Revision = revision.New(s.Resource, input.Dir, out)
	p.EnabledPlugins, p.ConfigAPIVersion, p.KeptPolicies = out.EnabledPlugins, out.ConfigAPIVersion, out.KeptPolicies
	p.Warnings = slices.Concat(p.Warnings, p.origins(s).Warnings(out.Warnings), registration.Warnings(spec.Tenant),
		registration.WithoutEffect(spec.Tenant, p.Server), registration.WithoutPlugin(spec.Tenant, out.EnabledPlugins))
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
	if len(in.Settings.Policies) > 0 && !in.HasTenant {
		errs = append(errs, field.Forbidden(specPath.Child("policies"), "they need more than a ConfigMap; set spec.tenant or spec.controlPlane"))
		in.Settings.Policies = nil
	}
	in.Settings.ImagePolicyWebhook, in.Settings.WebhookCredentials, in.Settings.StaticManifests = nil, nil, nil
	in.Server.Gates = map[string]bool{string(release.StaticManifestsGate): false}
	return errs
}

func checkClosedList(settings v1alpha1.Settings, server controlplane.Server) field.ErrorList {
	if server.ClosedList == "" {
		return nil
	}
	var errs field.ErrorList
	for i, plugin := range settings.CustomPlugins {
		errs = append(errs, field.Invalid(specPath.Child("customPlugins").Index(i).Child("name"), plugin.Name,
			server.ClosedList+", which lacks this one; remove it"))
	}
	return errs
}

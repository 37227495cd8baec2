package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/pod-security-admission/api"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render"
)

// protection is a plugin that keeps something from happening.
type protection struct {
	// risk says what can happen without it.
	risk string
	// successors are the plugins, any one of which does the same job.
	successors []string
	// field and fix say how to replace it. Without them, the advice is to turn it on again.
	field, fix string
}

const (
	podSecurityPolicy = "PodSecurityPolicy"
	// These two stand for settings that protect, which no list of plugins shows.
	enforcedLevel, projectSelector = "podSecurity.defaults.enforce", "projectNodeSelector"
)

func ofPods(risk string, successors ...string) protection {
	return protection{
		risk: risk, successors: append(successors, enforcedLevel), field: "spec." + enforcedLevel,
		fix: "move to Pod Security: set this field to baseline or restricted, or give every namespace the label " + api.EnforceLevelLabel,
	}
}

func ofExec(successors ...string) protection {
	p := ofPods("whoever may exec into pods can enter a privileged one, and through it the node", append(successors, podSecurityPolicy)...)
	p.field, p.fix = "", "keep such pods in namespaces where RBAC does not grant pods/exec and pods/attach"
	return p
}

// protections leaves out the plugins that only fill in defaults, and those that render.RiskOfDisabling knows.
var protections = map[string]protection{
	podSecurityPolicy:      ofPods("a pod can be privileged and take over its node"),
	"SecurityContextDeny":  ofPods("a pod can choose its own user, groups and SELinux options", podSecurityPolicy),
	"DenyEscalatingExec":   ofExec(),
	"DenyExecOnPrivileged": ofExec("DenyEscalatingExec"),
	enforcedLevel: {
		risk: "a pod can be privileged in every namespace that lacks the label " + api.EnforceLevelLabel, successors: []string{podSecurityPolicy},
	},

	render.PodSecurity:        {risk: "no Pod Security level is enforced, not even in a namespace whose labels ask for one", successors: []string{podSecurityPolicy}},
	render.PodNodeSelector:    {risk: "a namespace's pods can run on any node", successors: []string{projectSelector}},
	render.EventRateLimit:     {risk: "one client can flood the API server with events"},
	render.ImagePolicyWebhook: {risk: "no backend is asked whether an image may run"},

	"AlwaysPullImages":                     {risk: "a pod can run a private image that another pod has pulled to its node"},
	"CertificateApproval":                  {risk: "whoever may approve certificate requests can approve them for any signer"},
	"CertificateSigning":                   {risk: "whoever may sign certificate requests can sign them for any signer"},
	"CertificateSubjectRestriction":        {risk: "a client certificate can be requested for the group system:masters"},
	"ClusterTrustBundleAttest":             {risk: "whoever may write trust bundles can write them for any signer"},
	"DenyServiceExternalIPs":               {risk: "a Service can claim any external IP address, and intercept its traffic"},
	"LimitPodHardAntiAffinityTopology":     {risk: "one pod's anti-affinity can keep other pods out of a whole zone"},
	"LimitRanger":                          {risk: "no LimitRange in the tenant is applied"},
	"MutatingAdmissionPolicy":              {risk: "no mutating policy in the tenant is applied"},
	"OwnerReferencesPermissionEnforcement": {risk: "whoever may edit an object can have it deleted, by giving it an owner"},
	"PodTolerationRestriction":             {risk: "a pod can tolerate any taint, and so run on reserved nodes"},
	"ResourceQuota":                        {risk: "no ResourceQuota in the tenant is enforced"},
	"StorageObjectInUseProtection":         {risk: "a volume or a claim can be deleted while it is in use"},
	"ValidatingAdmissionPolicy":            {risk: "no validating policy in the tenant is enforced"},
}

// LostProtections warns of each protecting plugin that is on before a change or an upgrade and off after it, unless
// something takes its place. The settings are those after the change, with the profiles merged in.
func LostProtections(before, after []string, settings v1alpha1.Settings) (warnings []v1alpha1.Warning) {
	on := map[string]bool{enforcedLevel: enforcesLevel(settings), projectSelector: settings.ProjectNodeSelector != nil}
	lost := map[string]protection{}
	for _, name := range after {
		on[name] = true
	}
	for _, name := range before {
		p, known := protections[name], render.RiskOfDisabling(name)
		p.risk = cmp.Or(p.risk, known)
		replaced := slices.ContainsFunc(p.successors, func(successor string) bool { return on[successor] })
		saidByRender := known != "" && slices.Contains(settings.DisablePlugins, name)
		if p.risk != "" && !on[name] && !replaced && !saidByRender {
			lost[name] = p
		}
	}
	for _, name := range slices.Sorted(maps.Keys(lost)) {
		p := lost[name]
		warnings = append(warnings, v1alpha1.Warning{Reason: "ProtectionRemoved", Field: p.field, Message: fmt.Sprintf(
			"%s is turned off and nothing replaces it, so %s; %s", name, p.risk, cmp.Or(p.fix, "keep it on unless that is meant"))})
	}
	return warnings
}

// LostLevel warns if the files that a tenant has now enforce a Pod Security level by default, and the plan does not.
func (p *Plan) LostLevel(files map[string]string) []v1alpha1.Warning {
	if !render.EnforcesLevel(files) {
		return nil
	}
	return LostProtections([]string{enforcedLevel}, p.EnabledPlugins, p.Revision.Settings)
}

// enforcesLevel reports whether Pod Security refuses anything in a namespace that has no labels.
func enforcesLevel(settings v1alpha1.Settings) bool {
	defaults := ptr.Deref(ptr.Deref(settings.PodSecurity, v1alpha1.PodSecurity{}).Defaults, v1alpha1.PodSecurityDefaults{})
	return defaults.Enforce != "" && api.Level(defaults.Enforce) != api.LevelPrivileged
}

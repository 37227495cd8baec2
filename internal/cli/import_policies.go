package cli

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"

	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/importer"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/release"
)

// importPolicies gives no leave to replace, since policies say nothing of the owner's admission config file.
func (a *app) importPolicies(objects []importer.Object, o importOptions) ([]imported, error) {
	if o.root != "" || o.flagsGiven {
		return nil, errors.New("--root and the two plugin flags describe an admission config file, and the input has policies")
	}
	spec, err := o.namedControlPlane()
	if err != nil {
		return nil, err
	}
	im := newImported(*a.kube.Namespace, cmp.Or(o.name, ptr.Deref(spec, v1alpha1.ControlPlane{}).Name, "imported"), spec, importer.Policies(objects))
	im.resource.Spec.KubernetesVersion = a.release.String()
	if len(im.Settings.Policies) == 0 {
		if len(im.Problems) == 0 {
			im.Problems = []string{"no policy is left to import"}
		}
		return []imported{im}, nil
	}
	if a.release.value == nil || !a.release.value.GateOn(release.StaticManifestsGate, nil) {
		im.Notes = append(im.Notes, "where the API server does not load policies from files, the operator keeps them in the tenant; "+
			"set tenant.kubeconfigSecretRef, in the resource or in a profile")
	}
	if spec == nil && a.release.value == nil && o.profile == "" {
		im.Notes = append(im.Notes, needsTarget+", or --profile")
	}
	return []imported{im}, nil
}

var policyPath = regexp.MustCompile(`^spec\.policies\[(\d+)\]`)

// namePolicy words a problem so that it can be found in a library.
func (im *imported) namePolicy(problem string) string {
	if match := policyPath.FindStringSubmatch(problem); match != nil {
		i, _ := strconv.Atoi(match[1]) // It is an index of that list.
		return "the policy " + im.Settings.Policies[i].Name + ": " + problem[len("spec."):]
	}
	return problem
}

// reportPolicyWarnings makes a problem of what the operator would hold back.
func (im *imported) reportPolicyWarnings(p *plan.Plan) {
	harms := p.Harms(true)
	for _, w := range p.Warnings {
		switch text := im.namePolicy(w.Field + ": " + w.Message); {
		case !policyPath.MatchString(w.Field):
		case slices.Contains(harms, w):
			im.Problems = append(im.Problems, "the operator would hold back "+text)
		default:
			im.Notes = append(im.Notes, text)
		}
	}
}

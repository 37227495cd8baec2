package plan

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
)

// release finds the release to render for. The control plane's word wins over the resource's, since its binary reads the files.
func (t Tenant) release(server controlplane.Server) (release.Release, []v1alpha1.Warning, *Refusal) {
	var stated release.Release
	if text := t.Resource.Spec.KubernetesVersion; text != "" {
		var err error
		if stated, err = release.Parse(text); err != nil {
			return stated, nil, &Refusal{Reason: v1alpha1.ReasonInvalidSpec, Errors: field.ErrorList{field.Invalid(versionPath, text, err.Error())}}
		}
	}
	running, named := RunningRelease(server)
	switch {
	case t.Release != nil:
		return *t.Release, nil, nil
	case named && !stated.IsZero() && running != stated:
		return running, []v1alpha1.Warning{{
			Reason: "VersionMismatch", Field: versionPath.String(),
			Message: fmt.Sprintf("the control plane runs %s, so that is rendered for, not %s; remove or correct the field", running, stated),
		}}, nil
	case named:
		return running, nil, nil
	case !stated.IsZero():
		return stated, nil, nil
	}
	detail := `set it to the tenant's release, such as "` + release.Newest().String() + `"`
	if server.Image != "" {
		detail = fmt.Sprintf("the tag of the image %s names no Kubernetes release; %s", server.Image, detail)
	}
	return stated, nil, &Refusal{Reason: v1alpha1.ReasonUnknownVersion, Errors: field.ErrorList{field.Required(versionPath, detail)}}
}

// RunningRelease is the release that a control plane names itself, if it names one.
func RunningRelease(server controlplane.Server) (release.Release, bool) {
	if version, err := release.Parse(server.Version); err == nil {
		return version, true
	}
	return release.FromImage(server.Image)
}

// RenderServer is what rendering needs to know of an API server.
func RenderServer(server controlplane.Server, version release.Release) render.Server {
	return render.Server{
		Release: version, Enable: server.Enable, Disable: server.Disable, ReplacesConfig: server.ConfigFile != "",
		Gates: server.Gates, NewerGateSyntax: server.NewerGateSyntax,
		RuntimeConfig: server.RuntimeConfig, PartialRuntimeConfig: server.PartialRuntimeConfig,
		EmulatedVersion: server.EmulatedVersion, MinCompatibilityVersion: server.MinCompatibilityVersion,
		NotReadySeconds: server.NotReadySeconds, UnreachableSeconds: server.UnreachableSeconds,
		StrayArgument: server.StrayArgument, Underscored: server.Underscored,
	}
}

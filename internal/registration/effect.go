package registration

import (
	"fmt"
	"slices"

	"github.com/google/cel-go/cel"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/expression"
	"clusteradmission.dev/operator/internal/release"
)

// Server is what decides whether a tenant's API server takes a webhook, and calls it.
type Server interface {
	// Libraries is the release whose CEL libraries a new expression may use.
	Libraries() release.Release
	// SkipsReviews reports whether no webhook is called for reviews, such as TokenReview.
	SkipsReviews() bool
}

// WithoutEffect points at the parts of the webhooks that the server would never call them for, or would not take.
func WithoutEffect(tenant *v1alpha1.TenantSpec, server Server) []v1alpha1.Warning {
	if tenant == nil {
		return nil
	}
	var warnings []v1alpha1.Warning
	var budget expression.Budget
	warn := func(at *field.Path, format string, args ...any) {
		warnings = append(warnings, v1alpha1.Warning{Reason: "SettingHasNoEffect", Field: at.String(), Message: fmt.Sprintf(format, args...)})
	}
	for i, hook := range tenant.Webhooks {
		for j, resource := range hook.Resources {
			at := Path(i).Child("resources").Index(j)
			plural, _ := meta.UnsafeGuessKindToResource(schema.FromAPIVersionAndKind(resource.APIVersion, resource.Kind))
			if plural.Group == admissionregistrationv1.GroupName {
				warn(at, "%s is never called for a %s, because the API server keeps admission's own kinds from the webhooks that are "+
					"registered with it; remove this entry, or make the webhook one of spec.staticManifests", hook.Name, resource.Kind)
			} else if server.SkipsReviews() && release.IsReview(plural.Group, plural.Resource) {
				warn(at, "%s is never called for a %s, unless the API server has --feature-gates=%s=false; remove this entry",
					hook.Name, resource.Kind, release.SkipReviewsGate)
			}
		}
		if !server.Libraries().HasMatchConditions() {
			continue // The server drops them, which Dropped finds.
		}
		for j, condition := range hook.MatchConditions {
			if err := budget.Scope(server.Libraries()).Compile(expression.Expression{Text: condition.Expression, Returns: cel.BoolType}); err != nil {
				warn(Path(i).Child("matchConditions").Index(j).Child("expression"), "this API server takes a new expression only if it keeps to "+
					"the CEL libraries of Kubernetes %s, so %s may not be registered; rewrite it: %s", server.Libraries(), hook.Name, err)
			}
		}
	}
	return warnings
}

// WithoutPlugin points at the webhooks whose admission plugin is off.
func WithoutPlugin(tenant *v1alpha1.TenantSpec, enabled []string) (warnings []v1alpha1.Warning) {
	for i, hook := range ptr.Deref(tenant, v1alpha1.TenantSpec{}).Webhooks {
		if plugin := string(hook.Type) + "AdmissionWebhook"; !slices.Contains(enabled, plugin) {
			warnings = append(warnings, v1alpha1.Warning{Reason: "SettingHasNoEffect", Field: Path(i).String(), Message: fmt.Sprintf(
				"%s is never called, because the plugin %s is off; enable it in spec.enablePlugins", hook.Name, plugin)})
		}
	}
	return warnings
}

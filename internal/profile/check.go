package profile

import (
	"reflect"
	"slices"
	"strings"

	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/registration"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
)

// Check says why no release could run a profile, whatever a tenant added to it. Vendors are the names that tenants and
// other profiles list in customPlugins.
func Check(p *v1alpha1.AdmissionProfile, vendors sets.Set[string]) field.ErrorList {
	return append(checkEnroll(p.Spec.Enroll), checkSettings(p, vendors)...)
}

func checkEnroll(rules []v1alpha1.EnrollRule) (errs field.ErrorList) {
	for i, rule := range rules {
		path := specPath.Child("enroll").Index(i).Child("selector")
		errs = append(errs, metav1validation.ValidateLabelSelector(rule.Selector, metav1validation.LabelSelectorValidationOptions{}, path)...)
	}
	return errs
}

func checkSettings(p *v1alpha1.AdmissionProfile, vendors sets.Set[string]) (fewest field.ErrorList) {
	var tenant v1alpha1.ClusterAdmissionSpec
	named, _, _ := Merge([]*v1alpha1.AdmissionProfile{p}, &tenant, nil)
	for _, name := range sets.List(vendors.Intersection(sets.New(slices.Concat(named.EnablePlugins, named.DisablePlugins)...))) {
		if !release.IsUpstream(name) {
			tenant.CustomPlugins = append(tenant.CustomPlugins, v1alpha1.CustomPlugin{Name: name})
		}
	}
	for _, r := range slices.Backward(release.All()) {
		server := render.Server{Release: r, Gates: map[string]bool{}, PartialRuntimeConfig: true}
		for _, gate := range release.Gates() {
			if r.HasGate(gate) {
				server.Gates[string(gate)] = true
			}
		}
		errs := Unsupported(p, &tenant, server)
		if len(errs) == 0 {
			return nil
		}
		if fewest == nil || len(errs) < len(fewest) {
			fewest = errs
		}
	}
	return fewest
}

// Unsupported says why a server could not run a profile under a tenant that sets next to nothing. It leaves out what is
// only missing, which another layer may supply.
func Unsupported(p *v1alpha1.AdmissionProfile, tenant *v1alpha1.ClusterAdmissionSpec, server render.Server) field.ErrorList {
	alone := []*v1alpha1.AdmissionProfile{p}
	settings, _, _ := Merge(alone, tenant, nil)
	for _, name := range settings.EnablePlugins {
		if section := render.FieldOf(&settings, render.Lookup(name).Field); section.Kind() == reflect.Pointer && section.IsNil() && section.CanSet() {
			section.Set(reflect.New(section.Type().Elem()))
		}
	}
	_, errs := render.Render(render.Input{Settings: settings, HasTenant: true, Server: server, Dir: "/admission"})
	errs = append(errs, registration.Validate(settings.Tenant)...)
	errs = slices.DeleteFunc(errs, func(err *field.Error) bool {
		return !strings.Contains(err.Field, "[") && err.Type == field.ErrorTypeRequired || strings.HasSuffix(err.Field, ".policyName")
	})
	return slices.DeleteFunc(OriginsOf(alone, &tenant.Settings, settings).Errors(errs), func(err *field.Error) bool {
		return err.Field == specPath.Child("controlPlane").String()
	})
}

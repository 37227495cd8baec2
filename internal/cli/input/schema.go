package input

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	utilvalidation "k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/config/crd"
)

// definition applies one of our CRDs as the management cluster would, so that a preview accepts no resource that
// kubectl apply refuses.
type definition struct {
	namespaced bool
	schema     *structural.Structural
	values     validation.SchemaValidator
	rules      *cel.Validator
}

// definitions holds each CRD by its kind. They are built in, so only a broken build fails to load one.
var definitions = sync.OnceValue(func() map[string]definition {
	names, err := fs.Glob(crd.Bases, "bases/*.yaml")
	utilruntime.Must(err)
	byKind := map[string]definition{}
	for _, name := range names {
		data, err := crd.Bases.ReadFile(name)
		utilruntime.Must(err)
		var def apiextensionsv1.CustomResourceDefinition
		utilruntime.Must(yaml.Unmarshal(data, &def))
		byKind[def.Spec.Names.Kind] = mustCompile(def.Spec)
	}
	return byKind
})

func mustCompile(spec apiextensionsv1.CustomResourceDefinitionSpec) definition {
	var props apiextensions.JSONSchemaProps
	utilruntime.Must(apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(spec.Versions[0].Schema.OpenAPIV3Schema, &props, nil))
	schema, err := structural.NewStructural(&props)
	utilruntime.Must(err)
	values, _, err := validation.NewSchemaValidator(&props)
	utilruntime.Must(err)
	rules := cel.NewValidator(schema, true, celconfig.PerCallLimit)
	return definition{namespaced: spec.Scope == apiextensionsv1.NamespaceScoped, schema: schema, values: values, rules: rules}
}

// IsOwn reports whether the document is meant as one of this project's, going by its group or its kind.
func (d Document) IsOwn() bool {
	group, _, _ := strings.Cut(d.APIVersion, "/")
	return group == v1alpha1.GroupVersion.Group || slices.Contains([]string{"ClusterAdmission", "AdmissionProfile"}, d.Kind)
}

func definitionOf(doc Document) (definition, error) {
	d, ok := definitions()[doc.Kind]
	if !ok {
		return d, fmt.Errorf("%s: the kind must be one of %s", doc, strings.Join(slices.Sorted(maps.Keys(definitions())), ", "))
	}
	if doc.APIVersion != v1alpha1.GroupVersion.String() {
		return d, fmt.Errorf("%s: the apiVersion must be %s, not %s", doc, v1alpha1.GroupVersion, doc.APIVersion)
	}
	return d, nil
}

// admit drops the nulls that the server would drop, and returns all that it would refuse.
func (d definition) admit(object map[string]any) field.ErrorList {
	var errs field.ErrorList
	for _, path := range pruning.PruneWithOptions(object, d.schema, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}) {
		errs = append(errs, field.Forbidden(field.NewPath(path), "unknown field; check its spelling and indentation"))
	}
	name, _, _ := unstructured.NestedString(object, "metadata", "name")
	if path := field.NewPath("metadata", "name"); name == "" {
		errs = append(errs, field.Required(path, ""))
	} else if problems := utilvalidation.IsDNS1123Subdomain(name); len(problems) > 0 {
		errs = append(errs, field.Invalid(path, name, strings.Join(problems, "; ")))
	}
	defaulting.PruneNonNullableNullsWithoutDefaults(object, d.schema)
	errs = append(errs, withPlainNumbers(validation.ValidateCustomResource(nil, object, d.values))...)
	errs = append(errs, listtype.ValidateListSetsAndMaps(nil, d.schema, object)...)
	if len(errs) > 0 {
		return errs // The rules assume a well-formed object.
	}
	errs, _ = d.rules.Validate(context.Background(), nil, d.schema, object, nil, celconfig.RuntimeCELCostBudget)
	return errs
}

var notWhole = regexp.MustCompile(`must be of type integer with format \w+ in (\S+)$`)

// withPlainNumbers has one error for a number that is no whole one. The library has two, of which one names no field.
func withPlainNumbers(errs field.ErrorList) field.ErrorList {
	for _, err := range slices.Clone(errs) {
		if match := notWhole.FindStringSubmatch(err.Detail); match != nil {
			errs = slices.DeleteFunc(errs, func(other *field.Error) bool { return other == err || other.Field == match[1] })
			errs = append(errs, field.Invalid(field.NewPath(match[1]), field.OmitValueType{}, "it is not a whole number, or is out of range"))
		}
	}
	return errs
}

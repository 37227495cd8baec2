package input

import (
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"clusteradmission.dev/operator/internal/explain"
)

// CustomKinds are those that the CRDs among some files define.
type CustomKinds map[schema.GroupVersionKind]customKind

type customKind struct {
	explain.Resource
	// schema is nil if the CRD has none that a server would take.
	schema *structural.Structural
}

// CustomKinds reads the CRDs.
func (o *Objects) CustomKinds() (CustomKinds, error) {
	kinds := CustomKinds{}
	for _, doc := range slices.Backward(o.Documents) {
		if doc.GroupVersionKind() != apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition") {
			continue
		}
		var crd apiextensionsv1.CustomResourceDefinition
		if err := o.Decode(doc, &crd); err != nil {
			return nil, err
		}
		resource := explain.Resource{Plural: crd.Spec.Names.Plural, ClusterWide: crd.Spec.Scope == apiextensionsv1.ClusterScoped}
		for _, version := range crd.Spec.Versions {
			kind := customKind{Resource: resource}
			var props apiextensions.JSONSchemaProps
			if s := version.Schema; s != nil && s.OpenAPIV3Schema != nil && apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(s.OpenAPIV3Schema, &props, nil) == nil {
				kind.schema, _ = structural.NewStructural(&props)
			}
			kinds[schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}] = kind
		}
	}
	return kinds, nil
}

// Manifest decodes an object of any kind. A custom one gets its CRD's defaults, and loses the fields that the CRD lacks. Known is
// false for a kind whose defaults cannot be had.
func (o *Objects) Manifest(doc Document, custom CustomKinds) (m explain.Manifest, known bool, _ error) {
	kind := doc.GroupVersionKind()
	m.Resource = explain.ResourceOf(kind.GroupKind())
	empty, _ := scheme.Scheme.New(kind)
	if typed, ok := empty.(explain.Object); ok {
		m.Object = typed
		err := o.Decode(doc, typed)
		return m, explain.HasDefaults(typed), err
	}
	if scheme.Scheme.IsGroupRegistered(kind.Group) {
		o.Warn(fmt.Sprintf("%s: no kind of that name is known in %s; check both, since a rule may miss it", doc, doc.APIVersion))
	}
	object := &unstructured.Unstructured{}
	if err := o.Decode(doc, object); err != nil {
		return m, false, err
	}
	m.Object = object
	defined, ok := custom[kind]
	if ok {
		m.Resource = defined.Resource
	}
	if defined.schema != nil {
		pruning.Prune(object.Object, defined.schema, true)
		defaulting.PruneNonNullableNullsWithoutDefaults(object.Object, defined.schema)
		defaulting.Default(object.Object, defined.schema)
		object.SetGeneration(1)
	}
	return m, defined.schema != nil, nil
}

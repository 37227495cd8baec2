package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	kjson "sigs.k8s.io/json"

	"clusteradmission.dev/operator/api/v1alpha1"
)

var (
	definitionKind = apiextensionsv1.Kind("CustomResourceDefinition")
	configMapKind  = schema.GroupKind{Kind: "ConfigMap"}
	// anyParams is the reference of a policy that came without a binding.
	anyParams = admissionv1.ParamRef{}
)

// addWithParams adds a policy once for each parameter object, since a request must pass with every one. matchOnly is the
// policy without its own expressions.
func (im *policyImporter) addWithParams(p, matchOnly v1alpha1.Policy, paramKind admissionv1.ParamKind, binding nativeBinding) {
	ref := binding.Spec.ParamRef
	found, err := im.findParams(schema.FromAPIVersionAndKind(paramKind.APIVersion, paramKind.Kind), ref)
	optional := ptr.Deref(ref.ParameterNotFoundAction, admissionv1.DenyAction) == admissionv1.AllowAction
	switch {
	case err != nil:
		im.problem(binding.where, "it is left out, because %v", err)
		return
	case len(found) == 0:
		im.problem(binding.where, "it is left out, because the input has no %s for it; add its parameter object with another -f", paramKind.Kind+" "+cmp.Or(ref.Name, "object"))
		return
	case len(found) > 1 && ref == &anyParams:
		im.problem(binding.where, "it is left out, because the input has %d of the kind %s; keep one, or add a binding that names one", len(found), paramKind.Kind)
		return
	case ref != &anyParams && ref.Namespace == "" && slices.ContainsFunc(found, im.lacksNamespace):
		im.problem(binding.where, "it is left out, because it applies only in the namespace of its %s, which names none; set that object's "+
			"metadata.namespace, or set paramRef.namespace to have it apply in all", paramKind.Kind)
		return
	}

	// With no namespace in the reference, each request gets the parameter objects of its own namespace.
	var namespaces []string
	for _, object := range found {
		entry := *p.DeepCopy()
		entry.Params = &runtime.RawExtension{}
		entry.Params.Raw, _ = json.Marshal(partsRead(object.Object, p)) // It came from JSON.
		if len(found) > 1 {
			entry.Name += "." + object.GetNamespace() + "." + object.GetName()
		}
		if ref != &anyParams && ref.Namespace == "" && object.GetNamespace() != "" {
			namespaces = append(namespaces, object.GetNamespace())
			entry.NamespaceSelector = bothSelectors(p.NamespaceSelector, byName(metav1.LabelSelectorOpIn, object.GetNamespace()))
		}
		im.add(entry)
	}
	if len(namespaces) == len(found) && !optional && p.FailurePolicy != admissionv1.Ignore {
		im.denyElsewhere(matchOnly, slices.Compact(namespaces), binding)
	}
}

// lacksNamespace reports whether an object names none, though its kind is known to be in one.
func (im *policyImporter) lacksNamespace(object *unstructured.Unstructured) bool {
	kind := object.GroupVersionKind()
	scope, _ := im.definitionOf(kind)
	return object.GetNamespace() == "" && (scope == apiextensionsv1.NamespaceScoped || kind.GroupKind() == configMapKind)
}

// denyElsewhere does what the server does in a namespace that has no parameter object. It denies whatever the binding's action.
func (im *policyImporter) denyElsewhere(p v1alpha1.Policy, namespaces []string, binding nativeBinding) {
	p.Name, p.Action, p.Audit = p.Name+".no-params", admissionv1.Deny, false
	p.NamespaceSelector = bothSelectors(p.NamespaceSelector, byName(metav1.LabelSelectorOpNotIn, namespaces...))
	p.Validations = []v1alpha1.PolicyValidation{{Expression: "false", Message: "the policy has no parameters for this namespace", Reason: metav1.StatusReasonInvalid}}
	im.add(p)
	im.note(binding.where, "it denies all that it matches in a namespace with no parameter object, and so does the policy %s; remove that if it is not meant",
		im.Settings.Policies[len(im.Settings.Policies)-1].Name)
}

func byName(operator metav1.LabelSelectorOperator, namespaces ...string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: corev1.LabelMetadataName, Operator: operator, Values: namespaces}}}
}

// findParams returns the objects that a reference selects, sorted. One that names no namespace is taken to be in any.
func (im *policyImporter) findParams(kind schema.GroupVersionKind, ref *admissionv1.ParamRef) (found []*unstructured.Unstructured, _ error) {
	if kind.GroupKind() == (schema.GroupKind{Kind: "Secret"}) {
		return nil, errors.New("its parameters are a Secret, and params can be read by all who can read the settings")
	}
	selector, err := metav1.LabelSelectorAsSelector(cmp.Or(ref.Selector, &metav1.LabelSelector{}))
	if err != nil {
		return nil, fmt.Errorf("its paramRef.selector is invalid: %w", err)
	}
	if ref != &anyParams && (ref.Name == "") == (ref.Selector == nil) {
		return nil, errors.New("its paramRef must have either a name or a selector")
	}
	for _, o := range im.objects {
		elsewhere := ref.Namespace != "" && o.Namespace != "" && o.Namespace != ref.Namespace
		if o.GroupKind() != kind.GroupKind() || elsewhere || o.Name != cmp.Or(ref.Name, o.Name) {
			continue
		}
		object, err := im.asStored(o, kind)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", o.Where, err)
		}
		if selector.Matches(labels.Set(object.GetLabels())) {
			found = append(found, object)
		}
	}
	return distinct(found)
}

func distinct(objects []*unstructured.Unstructured) ([]*unstructured.Unstructured, error) {
	order := func(a, b *unstructured.Unstructured) int {
		return cmp.Or(cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
	}
	slices.SortFunc(objects, order)
	objects = slices.CompactFunc(objects, func(a, b *unstructured.Unstructured) bool { return equality.Semantic.DeepEqual(a, b) })
	for i := 1; i < len(objects); i++ {
		if order(objects[i-1], objects[i]) == 0 {
			return nil, fmt.Errorf("the input has two different objects %s %s; keep one of them", objects[i].GetKind(), objects[i].GetName())
		}
	}
	return objects, nil
}

// asStored is a parameter object as a server hands it to a policy: pruned and defaulted, if the input has its definition.
func (im *policyImporter) asStored(o Object, kind schema.GroupVersionKind) (*unstructured.Unstructured, error) {
	if o.Version != kind.Version {
		return nil, fmt.Errorf("the policy reads it in the version %s, and it is written in %s", kind.Version, o.Version)
	}
	object := &unstructured.Unstructured{}
	if err := kjson.UnmarshalCaseSensitivePreserveInts(o.JSON, &object.Object); err != nil {
		return nil, err
	}
	object.SetManagedFields(nil)
	unstructured.RemoveNestedField(object.Object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	if kind.GroupKind() == configMapKind {
		return object, decodeStrictly(o.JSON, &corev1.ConfigMap{})
	}
	scope, written := im.definitionOf(kind)
	if scope == apiextensionsv1.ClusterScoped {
		object.SetNamespace("")
	}
	if written == nil {
		return object, nil
	}
	var props apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(written, &props, nil); err != nil {
		return nil, err
	}
	fields, err := structural.NewStructural(&props)
	if err != nil {
		return nil, fmt.Errorf("its CustomResourceDefinition is invalid: %w", err)
	}
	for _, path := range pruning.PruneWithOptions(object.Object, fields, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}) {
		im.note(o.Where, "%s is ignored, because its CustomResourceDefinition has no such field", path)
	}
	defaulting.PruneNonNullableNullsWithoutDefaults(object.Object, fields)
	defaulting.Default(object.Object, fields)
	return object, nil
}

// definitionOf returns zero values for a kind that the input does not define.
func (im *policyImporter) definitionOf(kind schema.GroupVersionKind) (apiextensionsv1.ResourceScope, *apiextensionsv1.JSONSchemaProps) {
	for _, o := range im.objects {
		var definition apiextensionsv1.CustomResourceDefinition
		if o.GroupKind() != definitionKind || json.Unmarshal(o.JSON, &definition) != nil {
			continue
		}
		spec := definition.Spec
		for _, version := range spec.Versions {
			if (schema.GroupVersionKind{Group: spec.Group, Version: version.Name, Kind: spec.Names.Kind}) == kind && version.Schema != nil {
				return spec.Scope, version.Schema.OpenAPIV3Schema
			}
		}
	}
	return "", nil
}

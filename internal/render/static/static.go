// Package static reads the policies, bindings and webhook configurations that an API server is to load from disk.
// One invalid object stops that server, and the code that judges them is in k8s.io/kubernetes, which we cannot import;
// so this package applies the same rules, and the conformance tests compare the two.
package static

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	strictjson "sigs.k8s.io/json"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/expression"
	"clusteradmission.dev/operator/internal/parseerror"
	"clusteradmission.dev/operator/internal/release"
)

// Suffix ends the name of every static object.
const Suffix = ".static.k8s.io"

// The plugins that load static manifests.
const (
	MutatingPolicyPlugin    = "MutatingAdmissionPolicy"
	ValidatingPolicyPlugin  = "ValidatingAdmissionPolicy"
	MutatingWebhookPlugin   = "MutatingAdmissionWebhook"
	ValidatingWebhookPlugin = "ValidatingAdmissionWebhook"
)

// Object is a value of one of the kinds.
type Object interface {
	metav1.ObjectMetaAccessor
	metav1.Object
	runtime.Object
}

var kinds = map[string]struct {
	plugin string
	empty  func() Object
}{
	"MutatingAdmissionPolicy":          {MutatingPolicyPlugin, func() Object { return &admissionv1.MutatingAdmissionPolicy{} }},
	"MutatingAdmissionPolicyBinding":   {MutatingPolicyPlugin, func() Object { return &admissionv1.MutatingAdmissionPolicyBinding{} }},
	"MutatingWebhookConfiguration":     {MutatingWebhookPlugin, func() Object { return &admissionv1.MutatingWebhookConfiguration{} }},
	"ValidatingAdmissionPolicy":        {ValidatingPolicyPlugin, func() Object { return &admissionv1.ValidatingAdmissionPolicy{} }},
	"ValidatingAdmissionPolicyBinding": {ValidatingPolicyPlugin, func() Object { return &admissionv1.ValidatingAdmissionPolicyBinding{} }},
	"ValidatingWebhookConfiguration":   {ValidatingWebhookPlugin, func() Object { return &admissionv1.ValidatingWebhookConfiguration{} }},
}

// Manifest is one object, ready to be written.
type Manifest struct {
	Kind, Name string
	// PolicyName is the policy that a binding refers to.
	PolicyName string
	// Path is the setting that the object came from.
	Path   *field.Path
	Object Object
}

// Plugin is the plugin that loads the manifest.
func (m Manifest) Plugin() string { return kinds[m.Kind].plugin }

// IsBinding reports whether the manifest is a policy's binding.
func (m Manifest) IsBinding() bool { return strings.HasSuffix(m.Kind, "Binding") }

// New wraps an object that is known to be valid, and whose names have the suffix.
func New(path *field.Path, object Object) Manifest {
	m := Manifest{Kind: reflect.TypeOf(object).Elem().Name(), Name: object.GetName(), Path: path, Object: object}
	object.GetObjectKind().SetGroupVersionKind(admissionv1.SchemeGroupVersion.WithKind(m.Kind))
	switch binding := object.(type) {
	case *admissionv1.MutatingAdmissionPolicyBinding:
		m.PolicyName = binding.Spec.PolicyName
	case *admissionv1.ValidatingAdmissionPolicyBinding:
		m.PolicyName = binding.Spec.PolicyName
	}
	return m
}

// Server is what matters here of the API server that loads the objects.
type Server struct {
	// Libraries is the release whose CEL libraries a new expression may use.
	Libraries release.Release
	// SkipsReviews says that no webhook is called for reviews, such as TokenReview.
	SkipsReviews bool
	// Budget is shared by all that the server is to compile.
	Budget *expression.Budget
}

// Read checks a user's object as that server would. It adds the suffix to its names, drops all other
// metadata and sorts the lists whose order means nothing. The manifest has no Object if it is not of a known kind.
func Read(raw runtime.RawExtension, server Server, path *field.Path) (Manifest, []v1alpha1.Warning, field.ErrorList) {
	c := newChecker(server)
	object := c.decode(path, raw)
	if object == nil {
		return Manifest{}, nil, c.errs
	}
	name := c.name(path.Child("metadata", "name"), object.GetName())
	if meta, ok := object.GetObjectMeta().(*metav1.ObjectMeta); ok {
		*meta = metav1.ObjectMeta{Name: name}
	}

	switch o := object.(type) {
	case *admissionv1.MutatingAdmissionPolicy:
		c.mutatingPolicy(path.Child("spec"), &o.Spec)
	case *admissionv1.MutatingAdmissionPolicyBinding:
		c.mutatingBinding(path.Child("spec"), &o.Spec)
	case *admissionv1.ValidatingAdmissionPolicy:
		o.Status = admissionv1.ValidatingAdmissionPolicyStatus{}
		c.validatingPolicy(path.Child("spec"), &o.Spec)
	case *admissionv1.ValidatingAdmissionPolicyBinding:
		c.validatingBinding(path.Child("spec"), &o.Spec)
	case *admissionv1.MutatingWebhookConfiguration:
		c.mutatingWebhooks(path.Child("webhooks"), o)
	case *admissionv1.ValidatingWebhookConfiguration:
		c.validatingWebhooks(path.Child("webhooks"), o)
	}
	return New(path, object), c.warnings, c.errs
}

// checker gathers what is wrong with one object, and tidies each part once it has been checked.
type checker struct {
	server    Server
	cel       *expression.Scope
	hasParams bool
	errs      field.ErrorList
	warnings  []v1alpha1.Warning
}

func newChecker(server Server) *checker {
	return &checker{server: server, cel: server.Budget.Scope(server.Libraries)}
}

func (c *checker) decode(path *field.Path, raw runtime.RawExtension) Object {
	var meta metav1.TypeMeta
	data, err := raw.MarshalJSON()
	if err != nil || json.Unmarshal(data, &meta) != nil {
		c.add(field.TypeInvalid(path, field.OmitValueType{}, "must be an object with apiVersion and kind"))
		return nil
	}
	oneOf(c, path.Child("apiVersion"), &meta.APIVersion, admissionv1.SchemeGroupVersion.String())
	oneOf(c, path.Child("kind"), &meta.Kind, slices.Sorted(maps.Keys(kinds))...)
	kind, known := kinds[meta.Kind]
	if !known {
		return nil
	}
	object := kind.empty()
	unknown, err := strictjson.UnmarshalStrict(data, object)
	if err != nil {
		c.add(field.TypeInvalid(path, field.OmitValueType{}, parseerror.Describe(err)))
		return nil
	}
	for _, err := range unknown {
		c.add(field.Invalid(path, field.OmitValueType{}, err.Error()+"; check its spelling and indentation"))
	}
	return object
}

// name checks an object's name, or a reference to one, and returns it with the suffix.
func (c *checker) name(path *field.Path, name string) string {
	if name == "" {
		c.add(field.Required(path, ""))
		return ""
	}
	name = strings.TrimSuffix(name, Suffix) + Suffix
	c.check(path, name, validation.IsDNS1123Subdomain(name))
	return name
}

func (c *checker) add(errs ...*field.Error) { c.errs = append(c.errs, errs...) }

// check refuses a value for each message from one of apimachinery's Is functions.
func (c *checker) check(path *field.Path, value string, messages []string) {
	if len(messages) > 0 {
		c.add(field.Invalid(path, value, strings.Join(messages, "; ")))
	}
}

func (c *checker) warn(reason string, path *field.Path, format string, args ...any) {
	c.warnings = append(c.warnings, v1alpha1.Warning{Reason: reason, Field: path.String(), Message: fmt.Sprintf(format, args...)})
}

// oneOf refuses a value outside an enumeration. Nil is the server's default.
func oneOf[T ~string](c *checker, path *field.Path, value *T, allowed ...T) {
	if value != nil && !slices.Contains(allowed, *value) {
		c.add(field.NotSupported(path, *value, allowed))
	}
}

// unique refuses the repeats in a list, going by the given key.
func unique[T any, K ~string](c *checker, path *field.Path, list []T, key func(T) K) {
	seen := map[K]bool{}
	for i, item := range list {
		if seen[key(item)] {
			c.add(field.Duplicate(path.Index(i), key(item)))
		}
		seen[key(item)] = true
	}
}

func itself[T any](value T) T { return value }

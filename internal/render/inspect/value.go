package inspect

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"k8s.io/apimachinery/pkg/api/resource"
)

// value is what is known of an expression's result for every request of one sort. The zero value could be anything.
type value struct {
	neverTrue, neverFalse bool
	// fault is why it may be an error. It always is one if it can be neither true nor false.
	fault *fault

	constant ref.Val
	json     jsonType
	// structs are the Go types that it may have, and fields those of its fields of which more is known. With closed it has no others.
	structs []reflect.Type
	fields  map[string]value
	closed  bool
	// members are those of a list or a map, and constants all those of a literal list.
	members   *value
	isList    bool
	constants []ref.Val
	// empty says that it has nothing to read, as with [] or null.
	empty    bool
	optional bool
	// whyNot is set for a null, and for a field that is not there.
	whyNot  string
	lacking bool
	// present is set for a field that is always there.
	present bool
	// isGuard says that it follows from the sort of request, so that a test of it may be what keeps a fault from mattering.
	isGuard bool
}

// fault is an error that follows from the sort of request, and not from what the object holds.
type fault struct {
	at   position
	what string
	// ofNull says that it comes from reading a null.
	ofNull bool
}

func boolean(b bool) value {
	return value{neverTrue: !b, neverFalse: b, constant: types.Bool(b), json: jsonBool}
}

func fixed(text string) value {
	return value{constant: types.String(text), json: jsonString, isGuard: true}
}

func null(why string) value {
	return value{constant: types.NullValue, empty: true, whyNot: why, isGuard: true}
}

func lacking(why string) value { return value{lacking: true, empty: true, whyNot: why} }

func failing(f *fault) value { return value{neverTrue: true, neverFalse: true, empty: true, fault: f} }

func (v value) fails() bool { return v.neverTrue && v.neverFalse }

func (v value) is(b bool) bool { return v.constant == types.Bool(b) }

func (v value) isObject() bool { return len(v.structs) > 0 || v.fields != nil }

func (v value) member() value {
	switch {
	case v.empty:
		return value{empty: true}
	case v.members == nil:
		return value{}
	}
	return *v.members
}

func not(v value) value {
	if b, is := v.constant.(types.Bool); is {
		return boolean(!bool(b))
	}
	return value{neverTrue: v.neverFalse, neverFalse: v.neverTrue, fault: v.fault, isGuard: v.isGuard}
}

// and is CEL's, which a false operand makes false whatever the other is.
func and(a, b value) value {
	switch {
	case a.is(false) || b.is(false):
		return boolean(false)
	case a.is(true) && b.is(true):
		return boolean(true)
	case a.mayGuard() || b.mayGuard():
		return value{isGuard: true}
	}
	return value{neverTrue: a.neverTrue || b.neverTrue, neverFalse: a.neverFalse && b.neverFalse, fault: cmp.Or(a.fault, b.fault)}
}

func (v value) mayGuard() bool { return v.isGuard && v.constant == nil }

// either is one of the two.
func either(a, b value) value {
	var v value
	switch {
	case a.empty:
		v = value{structs: b.structs, members: b.members, isList: b.isList, empty: b.empty}
	case b.empty:
		v = value{structs: a.structs, members: a.members, isList: a.isList}
	case a.members != nil && b.members != nil:
		v = value{members: new(either(*a.members, *b.members)), isList: a.isList && b.isList}
	case len(a.structs) > 0 && len(b.structs) > 0:
		v.structs = slices.Concat(a.structs, slices.DeleteFunc(slices.Clone(b.structs), func(t reflect.Type) bool { return slices.Contains(a.structs, t) }))
	}
	v.neverTrue, v.neverFalse, v.fault = a.neverTrue && b.neverTrue, a.neverFalse && b.neverFalse, cmp.Or(a.fault, b.fault)
	v.optional, v.isGuard, v.json = a.optional || b.optional, a.isGuard || b.isGuard, typeOfEither(a, b)
	return v
}

// valueOf knows nothing of a type that writes its own JSON, such as an IntOrString, unless that is a quantity.
func valueOf(t reflect.Type) value {
	switch {
	case t == reflect.TypeFor[resource.Quantity]():
		return value{json: jsonString}
	case reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()):
	case t.Kind() == reflect.Pointer:
		return valueOf(t.Elem())
	case t.Kind() == reflect.Struct:
		return value{structs: []reflect.Type{t}, json: jsonMap}
	case t.Kind() == reflect.Map:
		return value{members: new(valueOf(t.Elem())), json: jsonMap}
	case t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		return value{members: new(valueOf(t.Elem())), isList: true, json: jsonList}
	case t.Kind() == reflect.String:
		return value{json: jsonString}
	case t.Kind() == reflect.Bool:
		return value{json: jsonBool}
	case t.ConvertibleTo(reflect.TypeFor[float64]()):
		return value{json: jsonNumber}
	}
	return value{}
}

// valueOfParams knows which fields its objects have, outside lists.
func valueOfParams(params any) value {
	if params == nil {
		return value{}
	}
	object, is := params.(map[string]any)
	if !is {
		return value{json: valueOf(reflect.TypeOf(params)).json}
	}
	v := value{fields: map[string]value{}, closed: true, json: jsonMap}
	for name, field := range object {
		v.fields[name] = valueOfParams(field)
	}
	return v
}

var structFields sync.Map

// fieldsOf has a struct's fields by their names in JSON.
func fieldsOf(t reflect.Type) map[string]*value {
	if known, ok := structFields.Load(t); ok {
		return known.(map[string]*value)
	}
	fields := map[string]*value{}
	for field := range t.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			fields[name] = new(valueOf(field.Type))
		} else if field.Anonymous {
			maps.Copy(fields, fieldsOf(field.Type))
		}
	}
	structFields.Store(t, fields)
	return fields
}

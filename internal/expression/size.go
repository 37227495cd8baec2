package expression

import (
	"reflect"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"k8s.io/apiserver/pkg/cel/lazy"
)

// valueSize is what any value takes, beside its text and its parts.
const valueSize = 16

// bytesOf is about the bytes that a value would take if it shared no part. It stops counting once it is over maxBuilt.
func bytesOf(value ref.Val) int {
	var s scale
	s.add(value)
	return int(s)
}

type scale int

func (s *scale) add(value ref.Val) {
	*s += valueSize
	switch v := value.(type) {
	case types.String:
		*s += scale(len(v))
	case types.Bytes:
		*s += scale(len(v))
	case *types.Optional:
		if v.HasValue() {
			s.add(v.GetValue())
		}
	case *lazy.MapValue:
		*s += maxBuilt // All of a policy's variables, one of which may then hold itself.
	case traits.Lister:
		for i, count := types.IntZero, v.Size().(types.Int); i < count && *s <= maxBuilt; i++ {
			s.add(v.Get(i))
		}
	case traits.Mapper:
		s.addMap(v)
	default:
		s.addNative(reflect.ValueOf(v.Value()))
	}
}

func (s *scale) addMap(m traits.Mapper) {
	// A part of a typed object is far quicker to go through as what it is.
	if native := reflect.ValueOf(m.Value()); native.Kind() == reflect.Struct {
		s.addNative(native)
		return
	}
	for keys := m.Iterator(); keys.HasNext() == types.True && *s <= maxBuilt; {
		key := keys.Next()
		s.add(key)
		s.add(m.Get(key))
	}
}

func (s *scale) addNative(v reflect.Value) {
	if !v.IsValid() || !v.CanInterface() {
		return
	}
	switch v.Kind() {
	case reflect.String:
		*s += scale(v.Len())
	case reflect.Pointer, reflect.Interface:
		s.addNative(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			s.addNative(v.Field(i))
		}
	case reflect.Slice:
		for i := range v.Len() {
			*s += valueSize
			s.addNative(v.Index(i))
		}
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); *s += valueSize {
			s.addNative(entry.Key())
			s.addNative(entry.Value())
		}
	}
}

package profile

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render"
)

// Origin is where a user has written a setting.
type Origin struct {
	// Profile is empty for the resource itself.
	Profile string
	// Field is the path within that object.
	Field string
}

// String is the field as messages show it.
func (o Origin) String() string {
	if o.Profile == "" {
		return o.Field
	}
	return o.Field + " of AdmissionProfile " + o.Profile
}

// Origins leads from the fields of merged settings, which is what gets checked, back to those that a user can edit.
type Origins struct {
	merged *v1alpha1.Settings
	// layers has the one that wins first.
	layers []layer
	// entries holds, for each list that has been asked about, the origin of each entry. A list may have thousands of errors.
	entries map[string][]Origin
}

// layer is a block of settings, or a part of one, and where it stands.
type layer struct {
	Origin
	value reflect.Value
}

// OriginsOf takes what went into Merge, and what came out. For profiles by themselves, own is nil.
func OriginsOf(profiles []*v1alpha1.AdmissionProfile, own *v1alpha1.Settings, merged v1alpha1.Settings) Origins {
	var enforced, defaults []layer
	for _, p := range profiles {
		enforced = append(enforced, layer{Origin{p.Name, "spec.enforced"}, reflect.ValueOf(p.Spec.Enforced)})
		defaults = append(defaults, layer{Origin{p.Name, "spec.defaults"}, reflect.ValueOf(p.Spec.Defaults)})
	}
	layers := slices.Concat(enforced, []layer{{Origin{Field: "spec"}, reflect.ValueOf(own)}}, defaults)
	return Origins{merged: &merged, layers: layers, entries: map[string][]Origin{}}
}

// settingPath splits a path into the names before its first subscript, and that subscript if it is an index.
var settingPath = regexp.MustCompile(`^spec\.([^[]+)(?:\[(\d+)\])?`)

// Of finds the origin of a path such as spec.enablePlugins[3]. A field that nobody sets belongs to the winner of the
// section around it. A path outside the merged settings is the resource's.
func (o Origins) Of(path string) Origin {
	parts := settingPath.FindStringSubmatch(path)
	if parts == nil {
		return Origin{Field: path}
	}
	merged, layers, depth := reflect.ValueOf(o.merged), o.layers, 0
	for name := range strings.SplitSeq(parts[1], ".") {
		value := child(merged, name)
		inner := children(layers, name)
		if !value.IsValid() || len(inner) == 0 {
			break
		}
		merged, layers, depth = value, inner, depth+1
	}
	if depth == 0 {
		return Origin{Field: path}
	}
	if index, err := strconv.Atoi(parts[2]); err == nil && merged.Kind() == reflect.Slice && index < merged.Len() {
		list := parts[1]
		if o.entries[list] == nil {
			o.entries[list] = entryOrigins(list, merged, layers)
		}
		entry := o.entries[list][index]
		return Origin{entry.Profile, entry.Field + path[len(parts[0]):]}
	}
	// The first need not be the winner, since an enforced Pod Security level yields to a stricter one.
	winner := layers[max(0, slices.IndexFunc(layers, func(l layer) bool { return identity(l.value) == identity(merged) }))]
	return Origin{winner.Profile, winner.Field + strings.TrimPrefix(path, "spec")}
}

// child is a field of a section. It is the zero Value if there is no such field, or it is not set.
func child(section reflect.Value, name string) reflect.Value {
	if section.Kind() != reflect.Pointer || section.Type().Elem().Kind() != reflect.Struct {
		return reflect.Value{}
	}
	if value := render.FieldOf(section.Interface(), name); value.IsValid() && !value.IsZero() {
		return value
	}
	return reflect.Value{}
}

// children keeps the layers that set a field.
func children(layers []layer, name string) (inner []layer) {
	for _, l := range layers {
		if value := child(l.value, name); value.IsValid() {
			inner = append(inner, layer{l.Origin, value})
		}
	}
	return inner
}

// entryOrigins finds each entry of a merged list in the first layer that has it. The entries that one layer repeats are
// matched in their order.
func entryOrigins(list string, merged reflect.Value, layers []layer) []Origin {
	written := map[string][]Origin{}
	for _, l := range layers {
		for i := range l.value.Len() {
			key := identity(l.value.Index(i))
			written[key] = append(written[key], Origin{l.Profile, fmt.Sprintf("%s.%s[%d]", l.Field, list, i)})
		}
	}
	origins := make([]Origin, merged.Len())
	for i := range origins {
		origins[i] = Origin{Field: fmt.Sprintf("spec.%s[%d]", list, i)}
		if key := identity(merged.Index(i)); len(written[key]) > 0 {
			origins[i], written[key] = written[key][0], written[key][1:]
		}
	}
	return origins
}

func identity(value reflect.Value) string {
	text, _ := json.Marshal(value.Interface()) // The settings were decoded from JSON.
	return string(text)
}

// mention matches a field that a message refers to. One with a single name, such as spec.disablePlugins, is advice on
// where to write something, and is left alone.
var mention = regexp.MustCompile(`(^| )spec\.\w+(\.\w+|\[\d+\])+`)

func (o Origins) inText(text string) string {
	return mention.ReplaceAllStringFunc(text, func(match string) string {
		path := strings.TrimPrefix(match, " ")
		return strings.TrimSuffix(match, path) + o.Of(path).String()
	})
}

// asWritten is the field.Error.Origin of those of Merge's errors that name the resource's own fields already.
const asWritten = "asWritten"

// Errors returns errors about the merged settings, with each field named as its user wrote it.
func (o Origins) Errors(errs field.ErrorList) field.ErrorList {
	traced := slices.Clone(errs)
	for i, err := range errs {
		if err.Origin != asWritten {
			traced[i] = new(*err)
			traced[i].Field, traced[i].Detail = o.Of(err.Field).String(), o.inText(err.Detail)
		}
	}
	return traced
}

// Warnings does the same for warnings about the merged settings. Merge's own name the resource's fields already.
func (o Origins) Warnings(warnings []v1alpha1.Warning) []v1alpha1.Warning {
	traced := slices.Clone(warnings)
	for i, w := range warnings {
		traced[i].Field, traced[i].Message = o.Of(w.Field).String(), o.inText(w.Message)
	}
	return traced
}

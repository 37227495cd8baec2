// Package parseerror words the errors of the JSON and YAML decoders for someone who has a file at hand, and no Go types.
//
// It goes by their text, because Kubernetes' decoders pass most of them on as text.
package parseerror

import (
	"encoding/json"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// NeedsQuotes explains a number or a boolean where a string belongs.
const NeedsQuotes = "must be a string; put the value in quotes: without them YAML reads 1.30 as the number 1.3, and no or true as a boolean"

var (
	plumbing = regexp.MustCompile(`couldn't get version/kind; json parse error: |error unmarshaling JSON: |while decoding JSON: |error converting YAML to JSON: |yaml: unmarshal errors:\s*`)
	mismatch = regexp.MustCompile(`json: cannot unmarshal (\w+) ?(\S*) into Go (?:struct field \w*\.(\S+)|value) of type (.*)`)
	oddKey   = regexp.MustCompile(`(yaml: invalid map key|unsupported map key).*`)
	// embedded is the name of a Go struct in the path of a field. The fields of Kubernetes start in lower case.
	embedded = regexp.MustCompile(`\b[A-Z]\w*\.`)

	found = map[string]string{"array": "a list", "object": "a mapping", "string": "a string", "number": "a number", "bool": "true or false"}
)

// Describe returns the text of an error, with what a decoder said in it reworded.
func Describe(err error) string {
	text := plumbing.ReplaceAllString(err.Error(), "")
	text = oddKey.ReplaceAllString(text, "one of its keys is not text; put it in quotes, and look for a template's {{ }} that was never filled in")
	return mismatch.ReplaceAllStringFunc(text, func(match string) string {
		parts := mismatch.FindStringSubmatch(match)
		value, number, field, goType := parts[1], parts[2], embedded.ReplaceAllString(parts[3], ""), parts[4]
		// The name of a type does not always tell its shape.
		if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && e.Type.String() == goType && e.Type.Kind() != reflect.Slice {
			goType = e.Type.Kind().String()
		}
		return strings.TrimPrefix(field+": ", ": ") + describeMismatch(value, number, goType)
	})
}

func describeMismatch(value, number, goType string) string {
	is := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(goType, prefix) })
	}
	expected := "something else"
	switch {
	case number != "":
		return number + " is not a whole number, or is out of range"
	case goType == "string" && (value == "number" || value == "bool"):
		return NeedsQuotes
	case goType == "string", goType == "[]uint8":
		expected = found["string"]
	case goType == "bool":
		expected = found["bool"]
	case is("[]"):
		expected = found["array"]
	case is("map", "struct"):
		expected = found["object"]
	case is("int", "uint"):
		expected = "a whole number"
	}
	return expected + " is expected where there is " + found[value]
}

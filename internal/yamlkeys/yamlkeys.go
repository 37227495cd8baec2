// Package yamlkeys lists the keys of a YAML text as they are written, which is lost once Kubernetes has made JSON of it.
//
// The strict mode of Kubernetes' decoder cannot serve: it takes a key that overrides one from an anchor for a repeat,
// counts lines from the start of each document, and says nothing of a key that it turns into another.
package yamlkeys

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"

	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

// Document is one document of a text.
type Document struct {
	Number int
	Empty  bool
	// Keys are those at every depth, in the order of the text.
	Keys []Key
}

// Key is one key of a mapping.
type Key struct {
	// Node has the key's text, as Value, and its Line, which counts from the start of the whole text.
	*yamlv3.Node
	// EarlierLine is where the mapping already has the key, or 0.
	EarlierLine int
	// APIVersions are those of the objects that the key is inside.
	APIVersions []string
}

// Scan yields the documents one at a time, so that a long text is never held whole. A syntax error ends it.
func Scan(text []byte) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		decoder := yamlv3.NewDecoder(bytes.NewReader(text))
		for n := 1; ; n++ {
			var node yamlv3.Node
			err := decoder.Decode(&node)
			doc := Document{Number: n, Empty: len(node.Content) == 0 || node.Content[0].Tag == "!!null", Keys: appendKeys(nil, &node, nil)}
			if errors.Is(err, io.EOF) || !yield(doc, err) || err != nil {
				return
			}
		}
	}
}

func appendKeys(keys []Key, node *yamlv3.Node, apiVersions []string) []Key {
	for i := 0; node.Kind == yamlv3.MappingNode && i < len(node.Content); i += 2 {
		if node.Content[i].Value == "apiVersion" {
			apiVersions = append(slices.Clip(apiVersions), node.Content[i+1].Value)
			break
		}
	}
	lines := map[string]int{}
	for i, child := range node.Content {
		if node.Kind == yamlv3.MappingNode && i%2 == 0 && child.Kind == yamlv3.ScalarNode && child.Tag != "!!merge" {
			keys = append(keys, Key{Node: child, EarlierLine: lines[child.Value], APIVersions: apiVersions})
			lines[child.Value] = child.Line
		}
		keys = appendKeys(keys, child, apiVersions)
	}
	return keys
}

// IsNull reports whether YAML reads the key as no value, as it does null and ~.
func (k Key) IsNull() bool { return k.Tag == "!!null" }

// AsRead is the text that Kubernetes makes of the key, such as true of y and 8 of 010.
func (k Key) AsRead() string {
	var object map[string]int
	// The longest word that the server's YAML takes for a boolean and this parser for a string has three letters.
	if k.Style == 0 && (k.Tag != "!!str" || len(k.Value) <= 3) && yaml.Unmarshal([]byte(k.Value+": 0"), &object) == nil {
		for read := range object {
			return read
		}
	}
	return k.Value
}

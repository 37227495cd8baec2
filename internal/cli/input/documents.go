package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	yaml "go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	kjson "sigs.k8s.io/json"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/importer"
)

// ErrNoKind is the error for a document that does not say what it is.
var ErrNoKind = errors.New("not a Kubernetes object: it needs an apiVersion and a kind")

// Document is one object of a file, not yet decoded.
type Document struct {
	metav1.TypeMeta
	Namespace, Name string
	// Source is the file's name.
	Source string
	JSON   []byte
}

// String names the document in messages.
func (d Document) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s: %s %s", d.Source, d.Kind, d.Name))
}

// Documents splits the file as kubectl would. Empty documents are left out, and a list gives its items.
func (f File) Documents() ([]Document, error) {
	if !utilyaml.IsJSONBuffer(f.Text) {
		if err := checkYAML(f.Text); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	var docs []Document
	decoder := utilyaml.NewYAMLOrJSONDecoder(bytes.NewReader(f.Text), len(f.Text))
	for n := 1; ; n++ {
		var raw json.RawMessage
		err := decoder.Decode(&raw)
		if errors.Is(err, io.EOF) {
			return docs, nil
		}
		if err == nil {
			docs, err = appendDocument(docs, Document{Source: f.Name, JSON: raw})
		}
		if err != nil {
			return nil, fmt.Errorf("%s: document %d: %w", f.Name, n, err)
		}
	}
}

// appendDocument adds doc, or its items. Its TypeMeta is what it is taken for if it names no kind itself.
func appendDocument(docs []Document, doc Document) ([]Document, error) {
	if len(doc.JSON) == 0 || string(doc.JSON) == "null" {
		return docs, nil
	}
	var head struct {
		*metav1.TypeMeta `json:",inline"`
		Metadata         struct {
			Namespace string `json:"namespace"`
			Name      string `json:"name"`
		} `json:"metadata"`
	}
	head.TypeMeta = &doc.TypeMeta
	err := kjson.UnmarshalCaseSensitivePreserveInts(doc.JSON, &head)
	if doc.Kind == "" || doc.APIVersion == "" {
		return nil, ErrNoKind
	}
	if err != nil {
		return nil, describeTypeError(err)
	}
	doc.Namespace, doc.Name = head.Metadata.Namespace, head.Metadata.Name
	itemKind, isList := strings.CutSuffix(doc.Kind, "List")
	var list struct {
		Items []json.RawMessage `json:"items"`
	}
	// A kind may end in List without being one.
	if isList = isList && kjson.UnmarshalCaseSensitivePreserveInts(doc.JSON, &list) == nil; !isList {
		return append(docs, doc), nil
	}
	for i, raw := range list.Items {
		var err error
		item := Document{TypeMeta: metav1.TypeMeta{APIVersion: doc.APIVersion, Kind: itemKind}, Source: doc.Source, JSON: raw}
		if docs, err = appendDocument(docs, item); err != nil {
			return nil, fmt.Errorf("items[%d]: %w", i, err)
		}
	}
	return docs, nil
}

// checkYAML finds syntax errors and repeated keys, with their lines in the whole file. The strict mode of the Kubernetes
// decoder cannot serve, because it takes a key that overrides one from an anchor for a repeat.
func checkYAML(text []byte) error {
	if bytes.Contains(text, []byte("\r---")) {
		return errors.New("its lines end in a carriage return alone, so kubectl would see only its first document; save it with LF or CRLF")
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%w; check the indentation, and look for tabs, no-break spaces and text that is not YAML", err)
		}
		if err := checkKeys(&doc, false); err != nil {
			return err
		}
	}
}

// checkKeys also refuses, inside an object of our own, a key that kubectl would silently turn into another.
func checkKeys(node *yaml.Node, own bool) error {
	own = own || isOwn(node)
	lines := map[string]int{}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && child.Tag != "!!merge" {
			if first, seen := lines[child.Value]; seen {
				return fmt.Errorf("line %d: the key %q is already set on line %d; keep one of them", child.Line, child.Value, first)
			}
			lines[child.Value] = child.Line
			if child.Tag == "!!null" {
				return fmt.Errorf("line %d: YAML reads the key %q as no value; put it in quotes", child.Line, child.Value)
			}
			if own && importer.KeyAsRead(child) != child.Value {
				return fmt.Errorf("line %d: YAML reads the key %s as %q; put it in quotes", child.Line, child.Value, importer.KeyAsRead(child))
			}
		}
		if err := checkKeys(child, own); err != nil {
			return err
		}
	}
	return nil
}

func isOwn(node *yaml.Node) bool {
	for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		if node.Content[i].Value == "apiVersion" {
			return node.Content[i+1].Value == v1alpha1.GroupVersion.String()
		}
	}
	return false
}

package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	kjson "sigs.k8s.io/json"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/parseerror"
	"clusteradmission.dev/operator/internal/yamlkeys"
)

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
	if !isJSON(f.Text) {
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
			return nil, fmt.Errorf("%s: document %d: %s", f.Name, n, parseerror.Describe(err))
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
		return nil, errors.New("not a Kubernetes object: it needs an apiVersion and a kind")
	}
	if err != nil {
		return nil, err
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
		item := Document{TypeMeta: metav1.TypeMeta{APIVersion: doc.APIVersion, Kind: itemKind}, Source: doc.Source, JSON: raw}
		if docs, err = appendDocument(docs, item); err != nil {
			return nil, fmt.Errorf("items[%d]: %w", i, err)
		}
	}
	return docs, nil
}

// isJSON tells a series of JSON values from YAML, which may start with { too.
func isJSON(text []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(text))
	for {
		if err := decoder.Decode(new(json.RawMessage)); err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}

// checkYAML finds syntax errors and keys that would be lost, with their lines in the whole file.
func checkYAML(text []byte) error {
	if bytes.Contains(text, []byte("\r---")) {
		return errors.New("its lines end in a carriage return alone, so kubectl would see only its first document; save it with LF or CRLF")
	}
	own := v1alpha1.GroupVersion.String()
	for doc, err := range yamlkeys.Scan(text) {
		if err != nil && utilyaml.IsJSONBuffer(text) {
			return nil // It may be meant as JSON, and the decoder has the better message for that.
		}
		if err != nil {
			return fmt.Errorf("%w; check the indentation, and look for tabs, no-break spaces and text that is not YAML", err)
		}
		for _, key := range doc.Keys {
			switch {
			case key.EarlierLine > 0:
				return fmt.Errorf("line %d: the key %q is already set on line %d; keep one of them", key.Line, key.Value, key.EarlierLine)
			case key.IsNull():
				return fmt.Errorf("line %d: YAML reads the key %q as no value; put it in quotes", key.Line, key.Value)
			case slices.Contains(key.APIVersions, own) && key.AsRead() != key.Value:
				return fmt.Errorf("line %d: YAML reads the key %s as %q; put it in quotes", key.Line, key.Value, key.AsRead())
			}
		}
	}
	return nil
}

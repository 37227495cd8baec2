package input

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	yamlv3 "go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/cli-runtime/pkg/resource"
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

	// outline is that of its file, of which it is the object at index. It is nil for what kustomize has built.
	outline func() []*yamlv3.Node
	index   int
}

// String names the document in messages.
func (d Document) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s: %s %s", d.Source, d.Kind, d.Name))
}

var errNoObject = errors.New("not a Kubernetes object: it needs an apiVersion and a kind")

// FileError says why a file could not be split into objects.
type FileError struct {
	File string
	// Line is 0 if it is not known.
	Line int
	Err  error
}

func (e *FileError) Error() string { return e.File + ": " + e.Err.Error() }
func (e *FileError) Unwrap() error { return e.Err }

// Documents splits the file as kubectl would. Empty documents are left out, and a list gives its items.
func (f File) Documents() ([]Document, error) {
	if err := check(f.Text); err != nil {
		return nil, &FileError{File: f.Name, Line: lineIn(err), Err: err}
	}
	outline := sync.OnceValue(func() []*yamlv3.Node { return outlineOf(f.Text) })
	var seen heads
	docs, err := visit(newBuilder().Schema(&seen).Stream(bytes.NewReader(f.Text), ""))
	for i := range docs {
		docs[i].Source, docs[i].outline, docs[i].index = f.Name, outline, i
	}
	if err != nil {
		next := Document{outline: outline, index: len(docs)}
		return nil, &FileError{File: f.Name, Line: next.Line(""), Err: fmt.Errorf("document %d: %w", seen.blame(err), cmp.Or(seen.err, reworded(err)))}
	}
	return docs, nil
}

func newBuilder() *resource.Builder { return resource.NewLocalBuilder().Unstructured().Flatten() }

// visit returns the objects that come before the first error.
func visit(builder *resource.Builder) (docs []Document, _ error) {
	err := builder.Do().Visit(func(info *resource.Info, err error) error {
		if err != nil {
			return err
		}
		doc := Document{Namespace: info.Namespace, Name: info.Name, Source: info.Source}
		doc.SetGroupVersionKind(info.Object.GetObjectKind().GroupVersionKind())
		doc.JSON, err = json.Marshal(info.Object)
		docs = append(docs, doc)
		return err
	})
	return docs, err
}

// heads stops the builder at a document that is no object, which the builder's own message would quote, credentials and all.
type heads struct {
	count int
	err   error
}

// ValidateBytes implements resource.ContentValidator.
func (h *heads) ValidateBytes(data []byte) error {
	h.count++
	var head metav1.TypeMeta
	_ = kjson.UnmarshalCaseSensitivePreserveInts(data, &head) // What is not text stays empty.
	if head.Kind == "" || head.APIVersion == "" {
		h.err = errNoObject
	} else if _, err := schema.ParseGroupVersion(head.APIVersion); err != nil {
		h.err = fmt.Errorf("the apiVersion %q must be a version, or a group, a slash and a version", head.APIVersion)
	}
	return h.err
}

// blame is the number of the document at which the builder stopped. One that it could not parse has not been counted.
func (h *heads) blame(err error) int {
	if strings.HasPrefix(err.Error(), "error parsing") {
		return h.count + 1
	}
	return h.count
}

var builderPrefix = regexp.MustCompile(`^(error parsing |unable to decode ""): `)

func reworded(err error) error {
	if strings.Contains(err.Error(), "unable to get type info") {
		return fmt.Errorf("one of its items is %s", errNoObject.Error())
	}
	return errors.New(builderPrefix.ReplaceAllString(parseerror.Describe(err), ""))
}

// check finds what the builder would read in silence, and not as it was meant.
func check(text []byte) error {
	var repeated []error
	// A series of JSON values is no YAML, and YAML may start with { too.
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var value json.RawMessage
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return errors.Join(repeated...)
		} else if err != nil {
			return checkYAML(text)
		}
		strict, _ := kjson.UnmarshalStrict(value, new(any)) // It has just been parsed.
		repeated = append(repeated, strict...)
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

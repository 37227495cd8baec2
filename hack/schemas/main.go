// Command schemas writes a JSON Schema for each version of each CRD, as DIR/GROUP/KIND_VERSION.json.
package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/config/crd"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: schemas DIR")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(dir string) error {
	paths, err := fs.Glob(crd.Bases, "bases/*.yaml")
	if err != nil {
		return err
	}
	for _, path := range paths {
		data, err := crd.Bases.ReadFile(path)
		if err != nil {
			return err
		}
		var definition apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(data, &definition); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		group, kind := definition.Spec.Group, definition.Spec.Names.Kind
		if err := os.MkdirAll(filepath.Join(dir, group), 0o755); err != nil {
			return err
		}
		for _, version := range definition.Spec.Versions {
			data, err := json.MarshalIndent(ofKind(group+"/"+version.Name, kind, *version.Schema.OpenAPIV3Schema), "", "  ")
			if err != nil {
				return err
			}
			name := strings.ToLower(kind) + "_" + version.Name + ".json"
			if err := os.WriteFile(filepath.Join(dir, group, name), append(data, '\n'), 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}

func ofKind(apiVersion, kind string, root apiextensionsv1.JSONSchemaProps) apiextensionsv1.JSONSchemaProps {
	root = strict(root)
	// A CRD's schema is a subset of this draft. Later ones give exclusiveMinimum another type.
	root.Schema = "http://json-schema.org/draft-04/schema#"
	root.Title = kind
	root.Required = append([]string{"apiVersion", "kind", "metadata"}, root.Required...)
	for field, value := range map[string]string{"apiVersion": apiVersion, "kind": kind} {
		root.Properties[field] = apiextensionsv1.JSONSchemaProps{Type: "string", Enum: []apiextensionsv1.JSON{{Raw: []byte(strconv.Quote(value))}}}
	}
	// A CRD may bound the name, but it never lists the other fields of metadata.
	metadata := root.Properties["metadata"]
	metadata.AdditionalProperties = nil
	root.Properties["metadata"] = metadata
	return root
}

// strict refuses unknown fields wherever kubectl would, and lets a field with a default be left out.
func strict(schema apiextensionsv1.JSONSchemaProps) apiextensionsv1.JSONSchemaProps {
	for name, property := range schema.Properties {
		schema.Properties[name] = strict(property)
	}
	schema.Required = slices.DeleteFunc(schema.Required, func(name string) bool { return schema.Properties[name].Default != nil })
	if schema.Items != nil {
		schema.Items.Schema = new(strict(*schema.Items.Schema))
	}
	switch additional := schema.AdditionalProperties; {
	case additional != nil && additional.Schema != nil:
		additional.Schema = new(strict(*additional.Schema))
	case len(schema.Properties) > 0 && schema.XPreserveUnknownFields == nil:
		schema.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: false}
	}
	return schema
}

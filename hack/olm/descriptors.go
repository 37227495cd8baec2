package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// statusWidgets says how a console shows the status fields that are more than text.
var statusWidgets = map[string][]string{
	"conditions": {"urn:alm:descriptor:io.kubernetes.conditions"},
	"configMap":  {"urn:alm:descriptor:io.kubernetes:ConfigMap"},
}

// describe gives a console the words for each version of a CRD, and for each top-level field of its spec and status.
// They come from the schema, and so from the comments on the API types.
func describe(crd apiextensionsv1.CustomResourceDefinition) []olm.CRDDescription {
	var descriptions []olm.CRDDescription
	for _, version := range crd.Spec.Versions {
		schema := version.Schema.OpenAPIV3Schema
		description := olm.CRDDescription{
			Name:        crd.Name,
			Version:     version.Name,
			Kind:        crd.Spec.Names.Kind,
			DisplayName: displayName(crd.Spec.Names.Kind),
			Description: oneLine(schema.Description),
		}
		spec, status := schema.Properties["spec"].Properties, schema.Properties["status"].Properties
		for _, name := range slices.Sorted(maps.Keys(spec)) {
			description.SpecDescriptors = append(description.SpecDescriptors, olm.SpecDescriptor{
				Path: name, DisplayName: displayName(name), Description: oneLine(spec[name].Description),
			})
		}
		for _, name := range slices.Sorted(maps.Keys(status)) {
			description.StatusDescriptors = append(description.StatusDescriptors, olm.StatusDescriptor{
				Path: name, DisplayName: displayName(name), Description: oneLine(status[name].Description),
				XDescriptors: statusWidgets[name],
			})
		}
		descriptions = append(descriptions, description)
	}
	return descriptions
}

var capitalizedWord = regexp.MustCompile(`[A-Z][a-z]+`)

// displayName turns configAPIVersion into Config API Version.
func displayName(name string) string {
	return oneLine(capitalizedWord.ReplaceAllString(strings.ToUpper(name[:1])+name[1:], " $0 "))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

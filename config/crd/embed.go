// Package crd carries the generated CustomResourceDefinitions into the kubectl plugin, which checks resources against
// them with no cluster at hand.
package crd

import "embed"

// Bases holds one YAML file for each definition, in the directory bases.
//
//go:embed bases/*.yaml
var Bases embed.FS

package main

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/blang/semver/v4"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// newCSV completes config/olm/csv.yaml.
func newCSV(config string, version semver.Version, in *installation) (*olm.ClusterServiceVersion, error) {
	base, err := os.ReadFile(filepath.Join(config, "olm", "csv.yaml"))
	if err != nil {
		return nil, err
	}
	csv := &olm.ClusterServiceVersion{}
	if err := yaml.UnmarshalStrict(base, csv); err != nil {
		return nil, fmt.Errorf("csv.yaml: %w", err)
	}
	icon, err := os.ReadFile(filepath.Join(config, "olm", "icon.svg"))
	if err != nil {
		return nil, err
	}
	examples, err := readExamples(filepath.Join(config, "samples"), in.crds)
	if err != nil {
		return nil, err
	}

	pod := in.deployment.Spec.Template.Spec
	csv.Name = packageName + ".v" + version.String()
	csv.Annotations["alm-examples"] = examples
	csv.Annotations["containerImage"] = pod.Containers[0].Image
	csv.Annotations[olm.SkipRangeAnnotationKey] = "<" + version.String() // Any older version upgrades straight to this one.
	csv.Spec.Version.Version = version
	csv.Spec.Icon = []olm.Icon{{MediaType: "image/svg+xml", Data: base64.StdEncoding.EncodeToString(icon)}}
	csv.Spec.RelatedImages = []olm.RelatedImage{{Name: "manager", Image: pod.Containers[0].Image}}
	csv.Spec.InstallStrategy = olm.NamedInstallStrategy{
		StrategyName: olm.InstallStrategyNameDeployment,
		StrategySpec: olm.StrategyDetailsDeployment{
			DeploymentSpecs:    []olm.StrategyDeploymentSpec{{Name: in.deployment.Name, Label: in.deployment.Labels, Spec: in.deployment.Spec}},
			ClusterPermissions: []olm.StrategyDeploymentPermissions{{ServiceAccountName: pod.ServiceAccountName, Rules: in.clusterRole.Rules}},
			Permissions:        []olm.StrategyDeploymentPermissions{{ServiceAccountName: pod.ServiceAccountName, Rules: in.role.Rules}},
		},
	}
	for _, crd := range in.crds {
		csv.Spec.CustomResourceDefinitions.Owned = append(csv.Spec.CustomResourceDefinitions.Owned, describe(crd)...)
	}
	return csv, nil
}

// readExamples returns, as JSON, the first object of each CRD's kind in the sample that is named after it.
func readExamples(samples string, crds []apiextensionsv1.CustomResourceDefinition) (string, error) {
	var examples []*unstructured.Unstructured
	for _, crd := range crds {
		example, err := readExample(filepath.Join(samples, crd.Spec.Names.Singular+".yaml"), crd.Spec.Names.Kind)
		if err != nil {
			return "", fmt.Errorf("catalogs require an example of %s: %w", crd.Spec.Names.Kind, err)
		}
		example.SetNamespace("") // A console fills in the one that its user has open.
		examples = append(examples, example)
	}
	data, err := json.MarshalIndent(examples, "", "  ")
	return string(data), err
}

func readExample(path, kind string) (*unstructured.Unstructured, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	objects, err := readObjects(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, object := range objects {
		if object.GetKind() == kind {
			return object, nil
		}
	}
	return nil, fmt.Errorf("%s has none", path)
}

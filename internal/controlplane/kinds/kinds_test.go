package kinds

import (
	"io/fs"
	"slices"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/config/crd"
)

func TestTheTableHasEveryKindThatTheCRDAccepts(t *testing.T) {
	file, err := fs.ReadFile(crd.Bases, "bases/clusteradmission.dev_clusteradmissions.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var definition apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(file, &definition); err != nil {
		t.Fatal(err)
	}
	var accepted, listed []string
	for _, value := range definition.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"].Properties["controlPlane"].Properties["kind"].Enum {
		accepted = append(accepted, string(value.Raw))
	}
	for _, name := range Names() {
		listed = append(listed, `"`+string(name)+`"`)
	}
	for _, kind := range All {
		if runner := Named(kind.Runner); len(runner) == 0 || runner[0].Pods == nil {
			t.Errorf("nothing says which pods belong to a %s", kind.Name())
		}
	}
	if !slices.Equal(accepted, listed) {
		t.Errorf("the CRD accepts %v, and the table has %v", accepted, listed)
	}
}

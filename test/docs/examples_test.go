package docs

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/cli/input"
	"clusteradmission.dev/operator/test/localcluster"
)

func TestEveryExampleIsValid(t *testing.T) {
	for _, page := range Manual(t) {
		for _, block := range page.Blocks {
			if block.Language != "yaml" {
				continue
			}
			for _, document := range strings.Split(block.Text, "\n---\n") {
				if err := validate(document); err != nil {
					t.Errorf("%s: %v", block.Position, err)
				}
			}
		}
	}
}

func TestAWrongExampleIsFound(t *testing.T) {
	for _, document := range []string{
		"podSecurty: {}",
		"podSecurity: {defaults: {enforce: strict}}",
		"spec: {rollout: {onFailure: Halt}}",
		"status: {impact: {heldBak: true}}",
		"{kind: AdmissionProfile, spec: {rollout: {onFailure: Rollback}}}",
		"{apiVersion: clusteradmission.dev/v1, kind: ClusterAdmission, metadata: {name: acme}, spec: {controlPlane: {name: a}}}",
		"{apiVersion: clusteradmission.dev/v1alpha1, kind: AdmissionProfile, metadata: {name: baseline}}",
	} {
		if validate(document) == nil {
			t.Errorf("%s passes", document)
		}
	}
}

// An example whose first line is a comment with a path under docs is a copy of that file.
func TestExamplesAgreeWithTheirFiles(t *testing.T) {
	for _, page := range Manual(t) {
		for _, block := range page.Blocks {
			first, rest, _ := strings.Cut(block.Text, "\n")
			if name, ok := strings.CutPrefix(first, "# docs/"); ok {
				if file, err := os.ReadFile(localcluster.Path("docs", name)); err != nil || string(file) != rest {
					t.Errorf("%s is not a copy of docs/%s (error: %v)", block.Position, name, err)
				}
			}
		}
	}
}

// validate checks a document as the management cluster would. One with no apiVersion is a part of one of our objects.
func validate(document string) error {
	data, err := yaml.YAMLToJSONStrict([]byte(document))
	if err != nil || data[0] != '{' { // The others are lists of RBAC rules, and comments.
		return err
	}
	var meta metav1.TypeMeta
	if err := json.Unmarshal(data, &meta); err != nil {
		return err
	}
	if meta.APIVersion == "" {
		if data, err = complete(data); err != nil {
			return err
		}
	}
	documents, err := input.File{Name: "the example", Raw: data, Text: data}.Documents()
	if err != nil {
		return err
	}
	objects := &input.Objects{Documents: documents}
	_, resources := input.Own[v1alpha1.ClusterAdmission](objects, "ClusterAdmission")
	_, profiles := input.Own[v1alpha1.AdmissionProfile](objects, "AdmissionProfile")
	_, revisions := input.Own[v1alpha1.AdmissionProfileRevision](objects, "AdmissionProfileRevision")
	return errors.Join(resources, profiles, revisions)
}

// A part is some of an object. Its spec stays raw, since it is for the CRD to judge.
type part struct {
	metav1.TypeMeta
	Metadata metav1.ObjectMeta                `json:"metadata"`
	Spec     map[string]json.RawMessage       `json:"spec"`
	Status   *v1alpha1.ClusterAdmissionStatus `json:"status,omitempty"`
}

// complete makes a whole object of a part: of the kind that it names, or else a ClusterAdmission. A part with neither
// spec nor status holds fields of the spec.
func complete(data []byte) ([]byte, error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return nil, err
	}
	object := part{Metadata: metav1.ObjectMeta{Name: "example"}, Spec: map[string]json.RawMessage{}}
	if fields["spec"] == nil && fields["status"] == nil {
		object.Spec = fields
	} else if err := yaml.UnmarshalStrict(data, &object); err != nil {
		return nil, err
	}
	object.APIVersion, object.Kind = v1alpha1.GroupVersion.String(), cmp.Or(object.Kind, "ClusterAdmission")
	required, value := "controlPlane", `{"name": "kube-apiserver"}`
	if object.Kind == "AdmissionProfile" {
		required, value = "namespaceSelector", `{}`
	}
	if object.Spec[required] == nil {
		object.Spec[required] = json.RawMessage(value)
	}
	return json.Marshal(object)
}

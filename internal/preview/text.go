package preview

import (
	"encoding/json"

	"go.yaml.in/yaml/v2"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// YAML does not use sigs.k8s.io/yaml, which parses the JSON as YAML and so refuses or changes some characters.
func YAML(value any) (string, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	var tree any
	if err := utiljson.Unmarshal(data, &tree); err != nil {
		return "", err
	}
	data, err = yaml.Marshal(tree)
	return string(data), err
}

// Describe puts a warning's field before its message.
func Describe(w v1alpha1.Warning) string {
	if w.Field == "" {
		return w.Message
	}
	return w.Field + ": " + w.Message
}

func nameOf(ca *v1alpha1.ClusterAdmission) string { return ca.Namespace + "/" + ca.Name }

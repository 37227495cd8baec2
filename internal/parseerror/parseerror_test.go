package parseerror_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/internal/parseerror"
)

func TestDescribe(t *testing.T) {
	for text, want := range map[string]string{
		"- a":                             "a mapping is expected where there is a list",
		"kind: [a]":                       "kind: a string is expected where there is a list",
		"metadata: {name: 1.30}":          "metadata.name: " + parseerror.NeedsQuotes,
		"metadata: {labels: a=b}":         "metadata.labels: a mapping is expected where there is a string",
		"spec: {containers: {}}":          "spec.containers: a list is expected where there is a mapping",
		"spec: {dnsPolicy: {}}":           "spec.dnsPolicy: a string is expected where there is a mapping",
		"spec: {hostPID: 'true'}":         "spec.hostPID: true or false is expected where there is a string",
		"spec: {priority: '1'}":           "spec.priority: a whole number is expected where there is a string",
		"spec: {priority: 1.5}":           "spec.priority: 1.5 is not a whole number",
		"spec: {volumes: [{secret: []}]}": "spec.volumes.secret: a mapping is expected where there is a list",
		"spec: {{ .Values.spec }}":        "one of its keys is not text",
		"spec: {null: a}":                 "one of its keys is not text",
		"spec: [":                         "yaml: line 1",
	} {
		data, err := yaml.YAMLToJSON([]byte(text))
		if err == nil {
			err = json.Unmarshal(data, &corev1.Pod{})
		}
		if got := parseerror.Describe(err); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestAnErrorThatWasPassedOnAsText(t *testing.T) {
	err := yaml.Unmarshal([]byte("spec: []"), &corev1.Pod{})
	if got, want := parseerror.Describe(errors.New("pod.yaml: "+err.Error())), "pod.yaml: spec: something else is expected where there is a list"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

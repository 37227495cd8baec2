package nodeselector

import (
	"encoding/json"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// Record says who set a namespace's node selector, and what it had before. It is written with the selector in one patch,
// so no crash can leave a selector that nobody knows to take back.
type Record struct {
	Owner    string  `json:"owner"`
	Set      string  `json:"set"`
	Previous *string `json:"previous,omitempty"`
}

// RecordOf reads the record among a namespace's annotations. It is the zero one if there is none that can be read.
func RecordOf(annotations map[string]string) Record {
	var record Record
	if json.Unmarshal([]byte(annotations[v1alpha1.NodeSelectorRecordAnnotation]), &record) != nil || record.Owner == "" {
		return Record{}
	}
	return record
}

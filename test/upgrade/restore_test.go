package upgrade

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// A recording is a directory with this file, and the objects of each cluster in a directory of its own.
const (
	originFile    = "origin.yaml"
	managementDir = "management"
	tenantDir     = "tenant"

	documentSeparator = "---\n"
)

// origin says where a recording comes from.
type origin struct {
	Commit string      `json:"commit"`
	Time   metav1.Time `json:"time"`
}

var timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)

// restore puts a recording into the fleet's clusters, and returns its objects. They are as they were stored, but that
// every time is later by the recording's age: the operator was stopped a moment ago, and no rollout has timed out.
func (f *fleet) restore(t *testing.T, dir string) (management, tenant objects) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, originFile))
	must(t, err)
	var from origin
	must(t, yaml.UnmarshalStrict(data, &from))
	age := time.Since(from.Time.Time).Truncate(time.Second)

	management, tenant = read(t, filepath.Join(dir, managementDir), age), read(t, filepath.Join(dir, tenantDir), age)
	must(t, f.Restore(t.Context(), management))
	if f.hasTenantCluster {
		must(t, f.tenantCluster.Restore(t.Context(), tenant))
	}
	for _, object := range management {
		switch object.GetKind() {
		case "ClusterAdmission":
			if as[v1alpha1.ClusterAdmission](t, object).Spec.Tenant != nil {
				f.tenant(t, object.GetNamespace()).createKubeconfig()
			}
		case "ValidatingAdmissionPolicyBinding":
			f.tenant(t, object.GetName()).waitUntilFrozen()
		}
	}
	return management, tenant
}

func read(t *testing.T, dir string, age time.Duration) objects {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, "*.yaml"))
	must(t, err)
	var all objects
	for _, file := range files {
		data, err := os.ReadFile(file)
		must(t, err)
		data = timestamp.ReplaceAllFunc(data, func(text []byte) []byte {
			then, err := time.Parse(time.RFC3339, string(text))
			must(t, err)
			return then.Add(age).AppendFormat(nil, time.RFC3339)
		})
		for document := range bytes.SplitSeq(data, []byte("\n"+documentSeparator)) {
			object := &unstructured.Unstructured{}
			must(t, yaml.Unmarshal(append(bytes.Clone(document), '\n'), object))
			all = append(all, object)
		}
	}
	return all
}

//go:build record

package upgrade

import (
	"cmp"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/test/localcluster"
)

var (
	recordTo     = flag.String("record.to", "", "the directory that takes the recordings")
	recordCommit = flag.String("record.commit", "", "the commit whose operator this is")
)

// save stops the operator once it is idle, and writes the fleet's recording.
func (f *fleet) save(t *testing.T) {
	t.Helper()
	if *recordTo == "" || *recordCommit == "" {
		t.Fatal("run this through `make record-upgrade`")
	}
	f.operator.WaitUntilIdle(t)
	must(t, f.operator.Stop())

	dir := filepath.Join(*recordTo, f.name)
	must(t, os.RemoveAll(dir))
	kinds := managementKinds
	if localcluster.Scheme.Recognizes(profileRevisionKind) {
		kinds = append(slices.Clone(kinds), profileRevisionKind)
	}
	write(t, filepath.Join(dir, managementDir), list(t, f.Client, kinds))
	if f.hasTenantCluster {
		write(t, filepath.Join(dir, tenantDir), list(t, f.tenantClient, tenantKinds))
	}
	data, err := yaml.Marshal(origin{Commit: *recordCommit, Time: metav1.Now()})
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, originFile), data, 0o644))
}

// write gives each namespace a file.
func write(t *testing.T, dir string, all objects) {
	t.Helper()
	documents := map[string][]string{}
	for _, object := range all {
		object.SetResourceVersion("") // It is etcd's, and not part of what is stored.
		if kind := object.GetKind(); kind == "ReplicaSet" || kind == "Pod" {
			object.SetManagedFields(nil) // They are long, and the operator neither writes nor reads them.
		}
		forgetProjectAddress(t, object)
		data, err := yaml.Marshal(object)
		must(t, err)
		file := cmp.Or(namespaceOf(object), "cluster-scoped") + ".yaml"
		documents[file] = append(documents[file], string(data))
	}
	must(t, os.MkdirAll(dir, 0o755))
	for file, texts := range documents {
		must(t, os.WriteFile(filepath.Join(dir, file), []byte(strings.Join(texts, documentSeparator)), 0o644))
	}
}

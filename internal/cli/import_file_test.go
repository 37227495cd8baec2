package cli_test

import (
	"testing"

	"clusteradmission.dev/operator/test/clitest"
)

func TestImportTellsWhatAFileWasMeantToBe(t *testing.T) {
	const envelope = "apiVersion: apiserver.config.k8s.io/v1\nkind: AdmissionConfiguration\n"
	for name, c := range map[string]struct{ text, want string }{
		"empty":                    {"# later\n", "the file is empty"},
		"behind an empty document": {"---\n---\n" + envelope, "or its first YAML document is"},
		"legacy, behind one":       {"---\n---\nimagePolicy: {}\n", "or its first YAML document is"},
		"a misspelt apiVersion":    {"apiVersion: apiserver.config.k8s.io/v2\nkind: AdmissionConfiguration\n", "where apiserver.config.k8s.io/v1 AdmissionConfiguration is expected"},
		"a key with no value":      {envelope + "plugins:\n- null: a\n", `"null" on line 4`},
		"bad indentation":          {envelope + "\tplugins: []\n", "look for tabs"},
		"no kind":                  {"replicas: 3\n", "needs an apiVersion and a kind, or else the top key"},
		"no kind further down":     {pod("") + "---\nspec: {}\n", "document 2: not a Kubernetes object"},
		"an empty list":            {"apiVersion: v1\nkind: List\nitems: []\n", "holds no object"},
	} {
		t.Run(name, func(t *testing.T) {
			clitest.Run(t, c.text, "import", "-f", "-").Exits(1).Says(c.want).Omits("kind: ClusterAdmission")
		})
	}
}

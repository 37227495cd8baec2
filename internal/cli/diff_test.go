package cli_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"clusteradmission.dev/operator/test/clitest"
)

func TestDiffRefusesAnotherNamespaceThanTheFiles(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("it asked for %s", r.URL) }))
	defer server.Close()
	clitest.Run(t, "", "diff", "-f", acme, "-n", "other", "--kubeconfig", clitest.File(t, ""), "--server", server.URL).
		Exits(2).Says("its namespace is tenant-acme, and -n says other")
}

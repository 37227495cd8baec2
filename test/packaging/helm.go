package packaging

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"clusteradmission.dev/operator/test/localcluster"
)

// Helm is a real Helm, with a home directory of its own.
type Helm struct{ binary, home string }

// NewHelm returns Helm 3 or Helm 4.
func NewHelm(t *testing.T, major string) Helm {
	t.Helper()
	path, err := output(exec.Command(localcluster.Path("hack", "helm-binary.sh"), major))
	if err != nil {
		t.Fatal(err)
	}
	return Helm{binary: strings.TrimSpace(path), home: t.TempDir()}
}

// Package makes the chart as `make chart` does, and returns the archive's path.
func (h Helm) Package(t *testing.T, image string) string {
	t.Helper()
	dir := t.TempDir()
	if _, err := output(exec.Command(localcluster.Path("hack", "chart.sh"), h.binary, "1.2.3", image, dir)); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "clusteradmission-1.2.3.tgz")
}

// Run returns what Helm prints. It sees no cluster but the one that the arguments name.
func (h Helm) Run(args ...string) (string, error) {
	cmd := exec.Command(h.binary, args...)
	cmd.Env = []string{"HOME=" + h.home, "PATH=" + os.Getenv("PATH")}
	return output(cmd)
}

func output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", filepath.Base(cmd.Path), err, out, &stderr)
	}
	return string(out), nil
}

// Package clitest runs the kubectl plugin inside a test.
package clitest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/cli-runtime/pkg/genericiooptions"
	"sigs.k8s.io/yaml"

	"clusteradmission.dev/operator/internal/cli"
)

// Result is what a command wrote, and its exit code.
type Result struct {
	Stdout, Stderr string
	Code           int

	t    testing.TB
	args []string
}

// Run runs the plugin with an input.
func Run(t testing.TB, stdin string, args ...string) Result {
	t.Helper()
	streams, in, out, errOut := genericiooptions.NewTestIOStreams()
	in.WriteString(stdin)
	code := cli.Run(t.Context(), append([]string{"kubectl-admission"}, args...), streams)
	return Result{Stdout: out.String(), Stderr: errOut.String(), Code: code, t: t, args: args}
}

func (r Result) fail(format string, args ...any) {
	r.t.Helper()
	r.t.Fatalf("%q: "+format+"\nstdout:\n%s\nstderr:\n%s", append(append([]any{r.args}, args...), r.Stdout, r.Stderr)...)
}

// Exits fails the test on another exit code.
func (r Result) Exits(code int) Result {
	r.t.Helper()
	if r.Code != code {
		r.fail("exit code %d, want %d", r.Code, code)
	}
	return r
}

// Prints fails the test unless standard output has each text.
func (r Result) Prints(texts ...string) Result {
	r.t.Helper()
	return r.expect("standard output", r.Stdout, texts, true)
}

// Says fails the test unless standard error has each text.
func (r Result) Says(texts ...string) Result {
	r.t.Helper()
	return r.expect("standard error", r.Stderr, texts, true)
}

// Omits fails the test if either stream has one of the texts.
func (r Result) Omits(texts ...string) Result {
	r.t.Helper()
	return r.expect("the output", r.Stdout+r.Stderr, texts, false)
}

// expect takes any run of white space for one, so that the widths of columns do not matter.
func (r Result) expect(where, got string, texts []string, want bool) Result {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(strings.Join(strings.Fields(got), " "), text) != want {
			r.fail("whether %s has %q: want %v", where, text, want)
		}
	}
	return r
}

// Into decodes standard output.
func (r Result) Into(value any) {
	r.t.Helper()
	if err := yaml.Unmarshal([]byte(r.Stdout), value); err != nil {
		r.fail("%v", err)
	}
}

// YAML writes objects as the documents of one file.
func YAML(t testing.TB, objects ...any) string {
	t.Helper()
	var text strings.Builder
	for _, object := range objects {
		data, err := yaml.Marshal(object)
		if err != nil {
			t.Fatal(err)
		}
		text.WriteString("---\n" + string(data))
	}
	return text.String()
}

// File puts a text into a temporary file, and returns its path.
func File(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Dir makes a temporary directory of texts, each under its path, and returns the directory's.
func Dir(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

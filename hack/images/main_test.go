package main

import (
	"crypto/x509"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/crane"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/validate"
)

// prepare returns a directory with the checked-in bundle and catalog, and the name of an opm image for amd64 alone.
func prepare(t *testing.T) (dist, opm string) {
	dist = t.TempDir()
	for _, name := range []string{"bundle", "catalog"} {
		must(t, os.CopyFS(filepath.Join(dist, name), os.DirFS("../../"+name)))
	}
	for _, architecture := range []string{"amd64", "arm64"} {
		dir := filepath.Join(dist, "manager", "linux", architecture)
		must(t, os.MkdirAll(dir, 0o755))
		must(t, os.WriteFile(filepath.Join(dir, "manager"), []byte(architecture), 0o600))
	}
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	t.Cleanup(server.Close)
	opm = server.Listener.Addr().String() + "/opm:test"
	base, err := fromScratch(v1.Platform{OS: "linux", Architecture: "amd64"}, v1.Config{User: "1001"}, files{"bin/opm": {mode: 0o755}})
	must(t, err)
	must(t, crane.Push(base, opm))
	return dist, opm
}

func TestImagesAreValidAndRepeatable(t *testing.T) {
	dist, opm := prepare(t)
	digests := map[string]v1.Hash{}
	for range 2 {
		must(t, run(dist, "linux/amd64", opm))
		for _, name := range []string{"manager", "bundle", "catalog"} {
			index, err := layout.ImageIndexFromPath(filepath.Join(dist, "images", name))
			must(t, err)
			must(t, validate.Index(index))
			digest, err := index.Digest()
			must(t, err)
			if first, again := digests[name]; again && first != digest {
				t.Errorf("%s was %s, and is now %s", name, first, digest)
			}
			digests[name] = digest
		}
	}
}

func TestRefusals(t *testing.T) {
	dist, opm := prepare(t)
	for platforms, want := range map[string]string{
		"linux/amd64,linux/arm64": "OPM_IMG is only for linux/amd64",
		"amd64":                   "PLATFORMS is",
	} {
		if err := run(dist, platforms, opm); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got the error %v, want one with %q", platforms, err, want)
		}
	}
}

func TestTheManagerHasAuthoritiesToTrust(t *testing.T) {
	if !x509.NewCertPool().AppendCertsFromPEM(publicAuthorities()) {
		t.Error("the list holds no certificate")
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

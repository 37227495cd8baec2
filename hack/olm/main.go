// Command olm writes the OLM bundle and its file-based catalog. It reads what config/default builds to from standard
// input. The same input gives the same bytes.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/blang/semver/v4"
	"sigs.k8s.io/yaml"
)

const (
	packageName = "clusteradmission"
	channelName = "candidate"
	generated   = "# Written by `make bundle`. Do not edit.\n"
)

func main() {
	config := flag.String("config", "config", "the config directory")
	out := flag.String("out", ".", "the directory in which to replace bundle/ and catalog/")
	version := flag.String("version", "", "the operator's version, such as 1.2.3")
	bundleImage := flag.String("bundle-image", "", "the image that the catalog names for the bundle")
	installerRoles := flag.String("installer-roles", "", "a file to write the roles of OLM v1's installer to")
	flag.Parse()

	log.SetFlags(0)
	if err := run(os.Stdin, *config, *out, *version, *bundleImage, *installerRoles); err != nil {
		log.Fatal(err)
	}
}

func run(manifests io.Reader, config, out, version, bundleImage, installerRoles string) error {
	parsed, err := semver.Parse(version)
	if err != nil {
		return fmt.Errorf("VERSION is %q, and must look like 1.2.3, with no v: %w", version, err)
	}
	in, err := readInstallation(manifests)
	if err != nil {
		return err
	}
	csv, err := newCSV(config, parsed, in)
	if err != nil {
		return err
	}
	if installerRoles != "" {
		if err := (file{path: installerRoles, documents: installer(in)}).write(""); err != nil {
			return err
		}
	}
	return errors.Join(
		replace(filepath.Join(out, "bundle"), bundleFiles(csv, in)),
		replace(filepath.Join(out, "catalog"), catalogFiles(csv, bundleImage)),
	)
}

// A file holds either text or YAML documents.
type file struct {
	path      string
	text      string
	documents []any
}

// replace makes dir hold these files and no others.
func replace(dir string, files []file) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	for _, f := range files {
		if err := f.write(dir); err != nil {
			return err
		}
	}
	return nil
}

func (f file) write(dir string) error {
	content := generated + f.text
	for i, document := range f.documents {
		data, err := yaml.Marshal(document)
		if err != nil {
			return fmt.Errorf("%s: %w", f.path, err)
		}
		if i > 0 {
			content += "---\n"
		}
		content += string(data)
	}
	path := filepath.Join(dir, f.path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o644)
}

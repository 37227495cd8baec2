// Command images writes the manager's, the bundle's and the catalog's images as OCI layouts, with no container runtime.
// The same input gives the same digests.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
)

func main() {
	dist := flag.String("dist", "dist", "the directory that holds manager/OS/ARCH/manager, bundle/ and catalog/, and gets images/")
	platforms := flag.String("platforms", "", "the platforms, such as linux/amd64,linux/arm64")
	opm := flag.String("opm-image", "", "the image that the catalog is built on")
	flag.Parse()

	log.SetFlags(0)
	if err := run(*dist, *platforms, *opm); err != nil {
		log.Fatal(err)
	}
}

// A builder makes one platform's image.
type builder func(v1.Platform) (v1.Image, error)

func run(dist, platformList, opm string) error {
	var platforms []v1.Platform
	for text := range strings.SplitSeq(platformList, ",") {
		system, architecture, _ := strings.Cut(text, "/")
		if system != "linux" || architecture == "" {
			return fmt.Errorf("PLATFORMS is %q, and must look like linux/amd64,linux/arm64", platformList)
		}
		platforms = append(platforms, v1.Platform{OS: system, Architecture: architecture})
	}
	out := filepath.Join(dist, "images")
	if err := os.RemoveAll(out); err != nil {
		return err
	}
	return errors.Join(
		write(filepath.Join(out, "manager"), platforms, manager(filepath.Join(dist, "manager"))),
		write(filepath.Join(out, "bundle"), platforms, bundle(filepath.Join(dist, "bundle"))),
		write(filepath.Join(out, "catalog"), platforms, catalog(filepath.Join(dist, "catalog"), opm)),
	)
}

// write makes a layout with one entry: the index of the platforms' images.
func write(dir string, platforms []v1.Platform, build builder) error {
	var index v1.ImageIndex = empty.Index
	for _, platform := range platforms {
		image, err := build(platform)
		if err != nil {
			return fmt.Errorf("the %s image for %s: %w", filepath.Base(dir), platform, err)
		}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: &platform}})
	}
	_, err := layout.Write(dir, mutate.AppendManifests(empty.Index, mutate.IndexAddendum{Add: index}))
	return err
}

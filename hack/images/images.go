package main

import (
	"encoding/pem"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/go-containerregistry/pkg/crane"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/types"
	roots "golang.org/x/crypto/x509roots/fallback/bundle"
	"sigs.k8s.io/yaml"
)

// manager builds what the Dockerfile does.
func manager(dir string) builder {
	return func(platform v1.Platform) (v1.Image, error) {
		binary, err := os.ReadFile(filepath.Join(dir, platform.OS, platform.Architecture, "manager"))
		if err != nil {
			return nil, err
		}
		content := files{"manager": {binary, 0o755}, "etc/ssl/certs/ca-certificates.crt": {publicAuthorities(), 0o644}}
		return fromScratch(platform, v1.Config{User: "65532:65532", Entrypoint: []string{"/manager"}}, content)
	}
}

// publicAuthorities are Mozilla's, as pinned in go.mod. The building machine's own list may hold private ones.
func publicAuthorities() (list []byte) {
	for root := range roots.Roots() {
		if root.Constraint == nil { // A file cannot say that an authority is trusted only in part.
			list = append(list, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return list
}

// bundle builds what bundle/Dockerfile does.
func bundle(dir string) builder {
	return func(platform v1.Platform) (v1.Image, error) {
		content, err := readFiles(dir, "manifests", "metadata")
		if err != nil {
			return nil, err
		}
		var metadata struct {
			Annotations map[string]string `json:"annotations"`
		}
		if err := yaml.Unmarshal(content["metadata/annotations.yaml"].data, &metadata); err != nil {
			return nil, err
		}
		return fromScratch(platform, v1.Config{Labels: metadata.Annotations}, content)
	}
}

// catalog builds what catalog/Dockerfile does, but for the cache, which takes running opm. The pod makes it when it starts.
func catalog(dir, opm string) builder {
	return func(platform v1.Platform) (v1.Image, error) {
		content, err := readFiles(dir, "configs")
		if err != nil {
			return nil, err
		}
		base, err := crane.Pull(opm, crane.WithPlatform(&platform))
		if err != nil {
			return nil, fmt.Errorf("pulling its base; set OPM_IMG to a copy that you can reach: %w", err)
		}
		file, err := base.ConfigFile()
		if err != nil {
			return nil, err
		}
		if file.OS != platform.OS || file.Architecture != platform.Architecture {
			return nil, fmt.Errorf("OPM_IMG is only for %s/%s; name another, or change PLATFORMS", file.OS, file.Architecture)
		}
		config := file.Config
		config.Labels = map[string]string{"operators.operatorframework.io.index.configs.v1": "/configs"}
		config.Entrypoint, config.Cmd = []string{"/bin/opm"}, []string{"serve", "/configs"}
		return extend(base, config, content)
	}
}

func fromScratch(platform v1.Platform, config v1.Config, content files) (v1.Image, error) {
	scratch := mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON)
	base, err := mutate.ConfigFile(scratch, &v1.ConfigFile{OS: platform.OS, Architecture: platform.Architecture, RootFS: v1.RootFS{Type: "layers"}})
	if err != nil {
		return nil, err
	}
	return extend(base, config, content)
}

func extend(base v1.Image, config v1.Config, content files) (v1.Image, error) {
	// Some runtimes refuse an image that mixes Docker's media types with OCI's.
	mediaType, err := base.MediaType()
	if err != nil {
		return nil, err
	}
	layerType := types.DockerLayer
	if mediaType == types.OCIManifestSchema1 {
		layerType = types.OCILayer
	}
	layer, err := content.layer(layerType)
	if err != nil {
		return nil, err
	}
	image, err := mutate.AppendLayers(base, layer)
	if err != nil {
		return nil, err
	}
	return mutate.Config(image, config)
}

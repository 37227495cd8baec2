package main

import (
	"strings"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
)

// The cache is built with the image, so that the pod starts quickly and needs to write nothing.
const catalogDockerfile = `ARG OPM_IMAGE=quay.io/operator-framework/opm:v1.73.0
FROM $OPM_IMAGE
LABEL operators.operatorframework.io.index.configs.v1=/configs
COPY configs /configs
RUN ["/bin/opm", "serve", "/configs", "--cache-dir=/tmp/cache", "--cache-only"]
ENTRYPOINT ["/bin/opm"]
CMD ["serve", "/configs", "--cache-dir=/tmp/cache"]
`

// The documents of a file-based catalog. Their own package, in operator-registry, brings a container runtime's worth of
// dependencies.
type (
	catalogPackage struct {
		Schema         string   `json:"schema"`
		Name           string   `json:"name"`
		DefaultChannel string   `json:"defaultChannel"`
		Description    string   `json:"description"`
		Icon           olm.Icon `json:"icon"`
	}
	catalogChannel struct {
		Schema  string         `json:"schema"`
		Package string         `json:"package"`
		Name    string         `json:"name"`
		Entries []channelEntry `json:"entries"`
	}
	channelEntry struct {
		Name      string `json:"name"`
		SkipRange string `json:"skipRange"`
	}
	catalogBundle struct {
		Schema        string             `json:"schema"`
		Package       string             `json:"package"`
		Name          string             `json:"name"`
		Image         string             `json:"image"`
		RelatedImages []olm.RelatedImage `json:"relatedImages"`
		Properties    []property         `json:"properties"`
	}
	property struct {
		Type  string `json:"type"`
		Value any    `json:"value"` // One of the three below.
	}
	packageProperty struct {
		PackageName string `json:"packageName"`
		Version     string `json:"version"`
	}
	gvkProperty struct {
		Group   string `json:"group"`
		Version string `json:"version"`
		Kind    string `json:"kind"`
	}
	// csvProperty is what a console shows before the bundle is pulled.
	csvProperty struct {
		Annotations     map[string]string             `json:"annotations"`
		Labels          map[string]string             `json:"labels"`
		CRDDescriptions olm.CustomResourceDefinitions `json:"crdDescriptions"`
		DisplayName     string                        `json:"displayName"`
		Description     string                        `json:"description"`
		InstallModes    []olm.InstallMode             `json:"installModes"`
		Keywords        []string                      `json:"keywords"`
		Links           []olm.AppLink                 `json:"links"`
		Maintainers     []olm.Maintainer              `json:"maintainers"`
		Maturity        string                        `json:"maturity"`
		MinKubeVersion  string                        `json:"minKubeVersion"`
		Provider        olm.AppLink                   `json:"provider"`
	}
)

// catalogFiles returns a catalog of one bundle.
func catalogFiles(csv *olm.ClusterServiceVersion, bundleImage string) []file {
	documents := []any{
		catalogPackage{
			Schema: "olm.package", Name: packageName, DefaultChannel: channelName,
			Description: csv.Annotations["description"], Icon: csv.Spec.Icon[0],
		},
		catalogChannel{
			Schema: "olm.channel", Package: packageName, Name: channelName,
			Entries: []channelEntry{{Name: csv.Name, SkipRange: csv.Annotations[olm.SkipRangeAnnotationKey]}},
		},
		catalogBundle{
			Schema: "olm.bundle", Package: packageName, Name: csv.Name, Image: bundleImage,
			RelatedImages: append([]olm.RelatedImage{{Name: "bundle", Image: bundleImage}}, csv.Spec.RelatedImages...),
			Properties:    properties(csv),
		},
	}
	return []file{
		{path: "Dockerfile", text: catalogDockerfile},
		{path: "configs/" + packageName + "/catalog.yaml", documents: documents},
	}
}

func properties(csv *olm.ClusterServiceVersion) []property {
	spec := csv.Spec
	all := []property{{"olm.package", packageProperty{PackageName: packageName, Version: spec.Version.String()}}}
	for _, crd := range spec.CustomResourceDefinitions.Owned {
		_, group, _ := strings.Cut(crd.Name, ".")
		all = append(all, property{"olm.gvk", gvkProperty{Group: group, Version: crd.Version, Kind: crd.Kind}})
	}
	return append(all, property{"olm.csv.metadata", csvProperty{
		Annotations:     csv.Annotations,
		Labels:          csv.Labels,
		CRDDescriptions: spec.CustomResourceDefinitions,
		DisplayName:     spec.DisplayName,
		Description:     spec.Description,
		InstallModes:    spec.InstallModes,
		Keywords:        spec.Keywords,
		Links:           spec.Links,
		Maintainers:     spec.Maintainers,
		Maturity:        spec.Maturity,
		MinKubeVersion:  spec.MinKubeVersion,
		Provider:        spec.Provider,
	}})
}

package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// bundleAnnotations are both the bundle's metadata and its image's labels, which must agree.
var bundleAnnotations = map[string]string{
	"operators.operatorframework.io.bundle.mediatype.v1":       "registry+v1",
	"operators.operatorframework.io.bundle.manifests.v1":       "manifests/",
	"operators.operatorframework.io.bundle.metadata.v1":        "metadata/",
	"operators.operatorframework.io.bundle.package.v1":         packageName,
	"operators.operatorframework.io.bundle.channels.v1":        channelName,
	"operators.operatorframework.io.bundle.channel.default.v1": channelName,
}

type annotationsFile struct {
	Annotations map[string]string `json:"annotations"`
}

// csvFile is a ClusterServiceVersion without its status, which would not be left out when empty.
type csvFile struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              olm.ClusterServiceVersionSpec `json:"spec"`
}

func bundleFiles(csv *olm.ClusterServiceVersion, in *installation) []file {
	files := []file{
		{path: "Dockerfile", text: bundleDockerfile()},
		{path: "metadata/annotations.yaml", documents: []any{annotationsFile{bundleAnnotations}}},
		manifest(packageName, csv.Kind, csvFile{csv.TypeMeta, csv.ObjectMeta, csv.Spec}),
	}
	for _, object := range in.objects {
		files = append(files, manifest(object.GetName(), object.GetKind(), object))
	}
	return files
}

func manifest(name, kind string, object any) file {
	return file{path: fmt.Sprintf("manifests/%s.%s.yaml", name, strings.ToLower(kind)), documents: []any{object}}
}

func bundleDockerfile() string {
	lines := []string{"FROM scratch"}
	for _, key := range slices.Sorted(maps.Keys(bundleAnnotations)) {
		lines = append(lines, fmt.Sprintf("LABEL %s=%s", key, bundleAnnotations[key]))
	}
	return strings.Join(append(lines, "COPY manifests /manifests/", "COPY metadata /metadata/", ""), "\n")
}

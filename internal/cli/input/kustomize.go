package input

import (
	"fmt"
	"path/filepath"
	"slices"

	"k8s.io/cli-runtime/pkg/resource"
	"sigs.k8s.io/yaml"
)

// build adds what a kustomization comes to. As with kubectl, that fetches any remote base.
func (o *Objects) build(dir string) error {
	docs, err := visit(newBuilder().FilenameParam(false, &resource.FilenameOptions{Kustomize: dir}))
	if err != nil {
		return &FileError{File: dir, Err: err}
	}
	for _, doc := range docs {
		doc.Source = dir
		o.Documents = append(o.Documents, doc)
	}
	return nil
}

func isKustomization(path string) bool {
	return slices.Contains([]string{"kustomization.yaml", "kustomization.yml", "Kustomization"}, filepath.Base(path))
}

func (r *reader) skipKustomization(path string) {
	r.skip(path, fmt.Sprintf("it is a kustomization, so the files that it names are unfinished; pass the output of `kubectl kustomize %s`", filepath.Dir(path)))
}

// patchesOf lists the files that a kustomization has as patches. They look like objects, and are only parts of them.
func patchesOf(path string) (paths []string) {
	type patch struct {
		Path string `json:"path"`
	}
	var kustomization struct {
		Patches        []patch  `json:"patches"`
		JSON6902       []patch  `json:"patchesJson6902"`
		StrategicMerge []string `json:"patchesStrategicMerge"`
	}
	file, _ := ReadFile(path)
	_ = yaml.Unmarshal(file.Text, &kustomization) // A patch that is missed here is read like any other file.
	for _, p := range slices.Concat(kustomization.Patches, kustomization.JSON6902) {
		paths = append(paths, filepath.Join(filepath.Dir(path), p.Path))
	}
	for _, name := range kustomization.StrategicMerge {
		paths = append(paths, filepath.Join(filepath.Dir(path), name))
	}
	return paths
}

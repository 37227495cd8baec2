package main

import (
	"archive/tar"
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// files are by their path in the image, with no leading slash.
type files map[string]file

type file struct {
	data []byte
	mode int64
}

// readFiles reads some directories of dir. The modes do not depend on the builder's umask.
func readFiles(dir string, names ...string) (files, error) {
	content, root := files{}, os.DirFS(dir)
	for _, name := range names {
		err := fs.WalkDir(root, name, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(root, name)
			content[name] = file{data, 0o644}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return content, nil
}

// layer holds the files and their directories, as root's and with no times.
func (f files) layer(mediaType types.MediaType) (v1.Layer, error) {
	headers := map[string]*tar.Header{}
	for name, file := range f {
		headers[name] = &tar.Header{Name: name, Mode: file.mode, Size: int64(len(file.data))}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			headers[dir] = &tar.Header{Typeflag: tar.TypeDir, Name: dir + "/", Mode: 0o755}
		}
	}
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		if err := writer.WriteHeader(headers[name]); err != nil {
			return nil, err
		}
		if _, err := writer.Write(f[name].data); err != nil {
			return nil, err
		}
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(archive.Bytes())), nil }
	return tarball.LayerFromOpener(open, tarball.WithMediaType(mediaType), tarball.WithCompressedCaching)
}

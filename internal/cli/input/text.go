// Package input reads the files that the kubectl plugin is given.
package input

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 16 << 20

// Stdin is the file name that stands for standard input.
const Stdin = "-"

// File is the contents of one file.
type File struct {
	Name string
	// Raw is the file as it is saved, and Text is that in UTF-8.
	Raw, Text []byte
}

// Open reads the file at path, or stdin if the path is Stdin.
func Open(path string, stdin io.Reader) (File, error) {
	if path == Stdin {
		return read("standard input", stdin)
	}
	return ReadFile(path)
}

// ReadFile reads the file at path, whatever its name.
func ReadFile(path string) (File, error) {
	f, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer func() { _ = f.Close() }()
	return read(path, f)
}

func read(name string, r io.Reader) (File, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return File{}, err
	}
	if len(data) > MaxBytes {
		return File{}, fmt.Errorf("%s is larger than the limit of %d MiB", name, MaxBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return File{Name: name, Raw: data, Text: text}, err
}

package archive

import (
	"archive/tar"
	"archive/zip"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
)

// File is a member for Create.
type File struct {
	Name    string
	Content []byte
}

// Create writes a new archive, which has no dates, owners or comments.
func Create(w io.Writer, kind Kind, files []File) error {
	switch kind {
	case Zip:
		return createZip(w, files)
	case Tar:
		return createTar(w, files)
	}
	packer := gzip.NewWriter(w)
	return errors.Join(createTar(packer, files), packer.Close())
}

func createZip(w io.Writer, files []File) error {
	packer := zip.NewWriter(w)
	for _, f := range files {
		member, err := packer.Create(f.Name)
		if err != nil {
			return err
		}
		if _, err := member.Write(f.Content); err != nil {
			return err
		}
	}
	return packer.Close()
}

func createTar(w io.Writer, files []File) error {
	packer := tar.NewWriter(w)
	for _, f := range files {
		if err := packer.WriteHeader(&tar.Header{Name: f.Name, Size: int64(len(f.Content)), Mode: 0o644}); err != nil {
			return err
		}
		if _, err := packer.Write(f.Content); err != nil {
			return err
		}
	}
	return packer.Close()
}

package app

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/savewright/savewright/assets"
)

// CopySample writes a sample to a new scratch folder and returns its path, so that trying it out harms nothing.
func CopySample(name string) (string, error) {
	data, err := fs.ReadFile(assets.Samples(), name)
	if err != nil {
		return "", err
	}
	folder, err := os.MkdirTemp("", "savewright-sample-")
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, name)
	return path, os.WriteFile(path, data, 0o644)
}

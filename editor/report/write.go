package report

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
)

// FormOf returns the form that a file's extension asks for: .md, .html or .json.
func FormOf(path string) (func(*Report) string, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".md", ".markdown":
		return (*Report).Markdown, nil
	case ".html", ".htm":
		return (*Report).HTML, nil
	case ".json":
		return (*Report).JSON, nil
	}
	return nil, failure.Inputf(
		"a report's name ends in .md, .html or .json, which picks its form, and %s does not", filepath.Base(path),
	)
}

func isReport(data []byte) bool {
	return slices.ContainsFunc([]string{markdownStart, htmlStart, jsonStart}, func(start string) bool {
		return bytes.HasPrefix(data, []byte(start))
	})
}

// Write writes the report in the form that the path's extension asks for.
// It replaces an earlier report, but never a save (disk.ErrIsSave).
func (r *Report) Write(ctx context.Context, path string) error {
	form, formErr := FormOf(path)
	if _, err := os.Stat(path); formErr != nil && err != nil {
		return formErr
	}
	o := r.view.Opener()
	return o.Home.Export(ctx, path, func(out io.Writer) error {
		_, err := io.WriteString(out, form(r))
		return err
		// A file that is not even named like a report may be a save in a format unknown to us.
	}, func(existing []byte) bool {
		return formErr != nil || !isReport(existing) && store.IsSave(ctx, o.Library, existing, nil)
	})
}

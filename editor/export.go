package editor

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/sqlite"
)

// ReportForm returns the form that a file's extension asks for: .md, .html or .json.
func ReportForm(path string) (func(*Report) string, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".md", ".markdown":
		return (*Report).Markdown, nil
	case ".html", ".htm":
		return (*Report).HTML, nil
	case ".json":
		return (*Report).JSON, nil
	}
	return nil, &InputError{fmt.Errorf("a report's name ends in .md, .html or .json, which picks its form, and %s does not", filepath.Base(path))}
}

func isReport(data []byte) bool {
	return slices.ContainsFunc([]string{markdownStart, htmlStart, jsonStart}, func(start string) bool { return bytes.HasPrefix(data, []byte(start)) })
}

// Write writes the report in the form that the path's extension asks for.
// It replaces an earlier report, but never a save (disk.ErrIsSave).
func (r *Report) Write(ctx context.Context, path string) error {
	form, formErr := ReportForm(path)
	if _, err := os.Stat(path); formErr != nil && err != nil {
		return formErr
	}
	w := r.view.state.opener.Workspace
	return w.Home.Export(ctx, path, func(out io.Writer) error {
		_, err := io.WriteString(out, form(r))
		return err
	}, func(existing []byte) bool { // a file that is not even named like a report may be a save in a format unknown to us
		return formErr != nil || !isReport(existing) && w.IsSave(ctx, existing, nil)
	})
}

// CopyWarnings returns the warnings that the checks give on the redacted copy, but not on the save.
func (r *Report) CopyWarnings() (warnings []string) {
	for _, flaw := range r.redaction.flaws[:min(len(r.redaction.flaws), 10)] {
		warnings = append(warnings, strings.TrimPrefix(r.path(flaw.Path)+": "+r.text(flaw.Message), ": "))
	}
	return warnings
}

// WriteCopy writes the save, with its unsaved edits and its wrappers, masked as the report is. For a folder that
// is one save, path is a folder. It replaces no file (disk.ErrIsSave), since any could be a save in a format
// unknown to us, and refuses a copy that would fail a check that the save passes.
func (r *Report) WriteCopy(ctx context.Context, path string) (err error) {
	if r.redaction.broken() {
		return &refusal{fmt.Errorf("no redacted copy was written, as it would fail its checks (%s); redact less, or open the save with no profile", r.CopyWarnings()[0])}
	}
	var files []disk.File
	switch s := r.view.state.store.(type) {
	case *fileStore:
		files, err = s.copies(ctx, r.redaction.twin.Document, path)
	case databaseStore:
		files, err = s.copies(ctx, r.redaction.twin.Document, path)
	}
	if err != nil {
		return &refusal{fmt.Errorf("no redacted copy was written: %w", err)}
	}
	for i := range files {
		files[i].Allow = func(existing []byte) error {
			if len(existing) > 0 {
				return disk.ErrIsSave
			}
			return nil
		}
	}
	_, err = r.view.state.opener.Home.Write(ctx, disk.Record{Action: "export"}, files...)
	return err
}

func (s *fileStore) copies(ctx context.Context, d doc.Document, path string) ([]disk.File, error) {
	documents, err := s.split(d)
	if err != nil {
		return nil, err
	}
	files := make([]disk.File, len(s.parts))
	for i, p := range s.parts {
		files[i] = encoded(ctx, p.file, documents[i])
		files[i].Path = filepath.Join(path, p.name)
	}
	if !s.bundled {
		files = files[len(files)-1:]
		files[0].Path = path
	}
	return files, nil
}

// copies rebuilds the database, since its free pages still hold the rows as they were.
func (s databaseStore) copies(ctx context.Context, d doc.Document, path string) ([]disk.File, error) {
	scratch, err := os.MkdirTemp("", "savewright-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	private := filepath.Join(scratch, "copy.db")
	if _, err := s.SaveAs(ctx, disk.Home(scratch), disk.Record{}, d, private, sqlite.Guard{}); err != nil {
		return nil, err
	}
	if err := sqlite.Purge(ctx, private); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(private)
	return []disk.File{{Path: path, Content: disk.Bytes(data)}}, err
}

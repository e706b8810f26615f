package editor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/mask"
	"github.com/savewright/savewright/model/wrap"
)

// CopyWarnings returns the warnings that the checks give on the redacted copy, but not on the save.
func (r *Report) CopyWarnings() (warnings []string) {
	for _, flaw := range r.redaction.flaws[:min(len(r.redaction.flaws), 10)] {
		warnings = append(warnings, strings.TrimPrefix(r.path(flaw.Path)+": "+r.text(flaw.Message), ": "))
	}
	if len(r.redaction.GameWords) > 0 {
		warnings = append(warnings, "a private value is also a word that the game's checks need, "+
			"so it is masked at its private path only")
	}
	return warnings
}

// WriteCopy writes the save, with its unsaved edits and its wrappers, masked as the report is. For a folder that
// is one save, path is a folder. It replaces no file (disk.ErrIsSave), since any could be a save in a format
// unknown to us. It refuses a copy that would fail a check that the save passes, or that still holds a secret.
func (r *Report) WriteCopy(ctx context.Context, path string) error {
	files, err := r.copies(ctx, path)
	if ctx.Err() != nil {
		return ctx.Err()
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

// copies builds the copy's files in memory, and searches them.
func (r *Report) copies(ctx context.Context, path string) ([]disk.File, error) {
	if r.lost != nil {
		return nil, fmt.Errorf("the private %s is not in this save, and the steps that would show where it is "+
			"cannot be followed; name the values to mask yourself, and leave the profile's unmasked", r.path(r.lost))
	}
	if r.redaction.broken() {
		const format = "it would fail its checks (%s); redact less, or open the save with no profile"
		return nil, fmt.Errorf(format, r.CopyWarnings()[0])
	}
	switch s := r.view.state.store.(type) {
	case *fileStore:
		return r.redaction.copyFiles(ctx, s, path)
	case databaseStore:
		return r.redaction.copyDatabase(ctx, s, path)
	}
	return nil, errors.New("this kind of save cannot be copied")
}

func (r *redaction) copyFiles(ctx context.Context, s *fileStore, path string) ([]disk.File, error) {
	documents, err := s.split(r.twin.Document)
	if err != nil {
		return nil, err
	}
	var files []disk.File
	for i, p := range s.parts {
		file := disk.File{Path: path}
		var place doc.Path
		if s.bundled {
			file.Path = filepath.Join(path, p.name)
			place = doc.Path{doc.Key(p.key)}
			// A folder's document holds only the root of each file.
			documents[i].Lead = r.MaskText(documents[i].Lead)
			documents[i].Tail = r.MaskText(documents[i].Tail)
		} else if i < len(s.parts)-1 {
			continue // the gate file beside it
		}
		data, err := encodeRedacted(ctx, r.Masker, p.file, documents[i], place)
		if err != nil {
			return nil, err
		}
		file.Content = disk.Bytes(data)
		files = append(files, file)
	}
	return files, nil
}

// encodeRedacted returns a file's bytes once no layer of them shows a secret. place is where d is in the save.
func encodeRedacted(
	ctx context.Context, m *mask.Masker, original *wrap.File, d doc.Document, place doc.Path,
) ([]byte, error) {
	file, err := original.Redacted(m.MaskText)
	if err != nil {
		return nil, fmt.Errorf("the text between its values cannot be masked: %w", err)
	}
	var out bytes.Buffer
	if err := encoded(ctx, file, d).Content(&out); err != nil {
		return nil, err
	}
	if err := file.Verify(ctx, out.Bytes(), d); err != nil {
		return nil, err
	}
	again, layers, err := file.Reread(ctx, out.Bytes())
	if err != nil {
		return nil, err
	}
	search := m.Search(ctx)
	if err := search.InDocument(again.Doc, place); err != nil {
		return nil, err
	}
	for _, layer := range layers {
		name := "the file's own bytes"
		if layer.Inside != "" {
			name = "the content of " + layer.Inside
		}
		if err := search.InBytes(layer.Content, name); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

func (r *redaction) copyDatabase(ctx context.Context, s databaseStore, path string) ([]disk.File, error) {
	r.MaskText(s.Schema()) // it cannot be masked, but the search must know what is personal in it
	scratch, err := disk.NewScratch()
	if err != nil {
		return nil, err
	}
	defer scratch.Remove()
	data, stored, err := s.Redacted(ctx, r.twin.Document, scratch.Dir)
	if err != nil {
		return nil, err
	}
	search := r.Search(ctx)
	if err := search.InDocument(stored, nil); err != nil {
		return nil, err
	}
	if err := search.InBytes(data, "the database's schema or indexes"); err != nil {
		return nil, err
	}
	return []disk.File{{Path: path, Content: disk.Bytes(data)}}, nil
}

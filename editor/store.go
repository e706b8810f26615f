package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/checksum"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/parallel"
	"github.com/savewright/savewright/model/sqlite"
	"github.com/savewright/savewright/model/wrap"
)

// store is where a document came from and goes back to. It never changes: a write gives the next one.
type store interface {
	describe(d doc.Document) (format string, fields []wrap.Field, advice []string)
	// seal returns the document as it will be written, and what else the write will change.
	seal(d doc.Document) (sealed doc.Document, also []string, err error)
	// risks returns what must be accepted before a sealed document is written, in place if out is empty.
	risks(d doc.Document, out string) []migrate.Effect
	// rehearse finds what only trying the write can. It may cost as much as the write.
	rehearse(ctx context.Context, d doc.Document) error
	// write goes in place if out is empty.
	write(ctx context.Context, o *opener, record disk.Record, d doc.Document, out string) (stored, error)
	changed(ctx context.Context) bool
	watchPaths() []string
}

type stored struct {
	store     store
	document  doc.Document
	backups   []disk.Backup
	unchanged bool
}

// part is one file of a save.
type part struct {
	name, path string
	key        string // its member of a bundle's document
	snapshot   *disk.Snapshot
	file       *wrap.File
	onDisk     doc.Document
}

// fileStore is a file, a bundle's files, or one file of a bundle after the gate file that follows its writes.
type fileStore struct {
	parts   []part
	gate    *migrate.Gate
	bundled bool
}

func (s *fileStore) main() part { return s.parts[len(s.parts)-1] }

func (s *fileStore) describe(d doc.Document) (string, []wrap.Field, []string) {
	file := s.main().file
	if !s.bundled {
		return file.Format(), file.FieldsOf(d), file.Advice()
	}
	var names []string
	for _, p := range s.parts {
		names = append(names, p.name)
	}
	return "folder › " + file.Format(), []wrap.Field{{Label: "Files", Value: strings.Join(names, ", ")}}, file.Advice()
}

// split gives each part its sealed document. Changing any file that a gate guards sets the gate to its limit.
func (s *fileStore) split(d doc.Document) (documents []doc.Document, err error) {
	gate, guardedChanged := -1, false
	for i, p := range s.parts {
		own := p.onDisk
		if s.bundled {
			if own.Root = d.Root.Member(p.key); !own.Root.Exists() || d.Root.Len() != len(s.parts) {
				return nil, fmt.Errorf("%w: the folder's files cannot be added to, renamed or deleted here", wrap.ErrCannotHold)
			}
		} else if i == len(s.parts)-1 {
			own = d
		}
		if documents = append(documents, own); s.gate != nil && strings.EqualFold(p.name, s.gate.File) {
			gate = i
		} else if s.gate != nil {
			guardedChanged = guardedChanged || !own.Identical(p.onDisk)
		}
	}
	if gate >= 0 && guardedChanged {
		if documents[gate], err = documents[gate].Set(s.gate.Path, doc.Int(int64(s.gate.Limit))); err != nil {
			return nil, err
		}
	}
	for i, p := range s.parts {
		if documents[i], err = p.file.Seal(documents[i]); err != nil {
			return nil, err
		}
	}
	return documents, nil
}

func (s *fileStore) risks(d doc.Document, out string) (notes []migrate.Effect) {
	documents, err := s.split(d)
	if err != nil {
		return nil // the write is refused anyway
	}
	for i, p := range s.parts {
		for _, stale := range p.file.StaleChecksums(p.onDisk, documents[i]) {
			notes = append(notes, staleChecksumNote(stale, p.key))
		}
		switch {
		case out == "" && !documents[i].Identical(p.onDisk):
			notes = append(notes, linkNotes(p.path)...)
		case out != "" && s.bundled:
			notes = append(notes, linkNotes(filepath.Join(out, p.name))...)
		case out != "" && i == len(s.parts)-1:
			notes = append(notes, linkNotes(out)...)
		}
	}
	return notes
}

// Risk is the kind of a note about the write itself, which may harm the save without losing a value.
const Risk migrate.Kind = "risk"

// staleChecksumNote warns of a checksum in the file that is a member of the document, or with no member all of it.
func staleChecksumNote(stale checksum.Checksum, member string) migrate.Effect {
	path := stale.Path()
	if member != "" {
		path = doc.Path{doc.Key(member)}.Join(path...)
	}
	why := "It looks like a checksum, but none of the usual sums gives it, so it stays as it is."
	if stale.Proved() {
		why = "It is a checksum, and it or the data that it covers is no longer in its place, so it cannot be computed."
	}
	why = "The game may refuse this save because of " + stale.Place() + ". " + why
	return migrate.Effect{Kind: Risk, Path: path, First: path, Count: 1, Why: why, Confirm: true}
}

func (*fileStore) rehearse(context.Context, doc.Document) error { return nil }

func (s *fileStore) seal(d doc.Document) (doc.Document, []string, error) {
	documents, err := s.split(d)
	switch {
	case err != nil:
		return d, nil, err
	case s.bundled:
		changes := make([]doc.Change, len(s.parts))
		for i, p := range s.parts {
			changes[i] = doc.Change{Path: doc.Path{doc.Key(p.key)}, Action: doc.Verbatim(documents[i].Root)}
		}
		d.Root, err = doc.Batch(d.Root, changes, &d.Style, "")
		return d, nil, err
	case len(s.parts) > 1 && !documents[0].Identical(s.parts[0].onDisk):
		return documents[1], []string{fmt.Sprintf("%s beside it is backed up too, and its %s is set to %d.", s.parts[0].name, s.gate.Path, s.gate.Limit)}, nil
	}
	return documents[len(documents)-1], nil, nil
}

func (s *fileStore) write(ctx context.Context, o *opener, record disk.Record, d doc.Document, out string) (stored, error) {
	next := &fileStore{parts: slices.Clone(s.parts), gate: s.gate, bundled: s.bundled}
	if out != "" && !s.bundled {
		next.parts, next.gate = next.parts[len(next.parts)-1:], nil
	}
	documents, err := next.split(d)
	if err != nil {
		return stored{}, &refusal{err}
	}
	files := make([]disk.File, len(next.parts))
	for i := range next.parts {
		p := &next.parts[i]
		files[i] = encoded(ctx, p.file, documents[i])
		if files[i].Expected = p.snapshot; out != "" {
			if p.path = out; s.bundled {
				p.path = filepath.Join(out, p.name)
			}
			files[i].Expected, files[i].Allow = nil, o.guard(ctx, p.path).File
		}
		files[i].Path, p.onDisk = p.path, documents[i]
	}
	results, err := o.Home.Write(ctx, record, files...)
	result := stored{store: next, document: d, unchanged: true}
	for i, r := range results {
		next.parts[i].snapshot, result.unchanged = r.Snapshot, result.unchanged && r.Unchanged
		if r.Backup != nil {
			result.backups = append(result.backups, *r.Backup)
		}
	}
	return result, err
}

// encoded is the file that holds a document inside its wrappers.
func encoded(ctx context.Context, file *wrap.File, d doc.Document) disk.File {
	f := disk.File{Content: func(w io.Writer) error {
		validation := parallel.Start(d.Root.Validate)
		return errors.Join(file.Encode(ctx, w, d), validation.Wait())
	}}
	if !file.Plain() {
		f.Verify = func(written []byte) error { return file.Verify(ctx, written, d) }
	}
	return f
}

func (s *fileStore) changed(context.Context) bool {
	return slices.ContainsFunc(s.parts, func(p part) bool { return p.snapshot.Changed() })
}

func (s *fileStore) watchPaths() (paths []string) {
	for _, p := range s.parts {
		paths = append(paths, p.path)
	}
	return paths
}

type databaseStore struct{ *sqlite.Database }

func (databaseStore) describe(doc.Document) (string, []wrap.Field, []string) {
	return "SQLite", nil, nil
}

func (s databaseStore) risks(_ doc.Document, out string) []migrate.Effect {
	return linkNotes(cmp.Or(out, s.WatchPaths()[0]))
}

func (databaseStore) seal(d doc.Document) (doc.Document, []string, error) { return d, nil, nil }

func (s databaseStore) rehearse(ctx context.Context, d doc.Document) error {
	if d.Identical(s.Document) {
		return nil
	}
	return s.Rehearse(ctx, d)
}

func (s databaseStore) write(ctx context.Context, o *opener, record disk.Record, d doc.Document, out string) (_ stored, err error) {
	var r sqlite.Result
	if out == "" {
		r, err = s.Commit(ctx, o.Home, record, d)
	} else {
		r, err = s.SaveAs(ctx, o.Home, record, d, out, o.guard(ctx, out))
	}
	if err != nil {
		return stored{}, err
	}
	return stored{databaseStore{r.Database}, r.Database.Document, backupsOf(r.Backup), r.Unchanged}, nil
}

func backupsOf(b *disk.Backup) []disk.Backup {
	if b == nil {
		return nil
	}
	return []disk.Backup{*b}
}

func (s databaseStore) changed(ctx context.Context) bool { return s.Changed(ctx) }

func (s databaseStore) watchPaths() []string { return s.WatchPaths() }

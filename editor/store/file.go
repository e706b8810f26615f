package store

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/savewright/savewright/migrate"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/mask"
	"github.com/savewright/savewright/model/note"
)

// fileStore is a save that is one file. If that file belongs to a bundle, its gate or mirror is a member before it.
type fileStore struct {
	wholeSave
	members
}

func newFileStore(m member) fileStore { return fileStore{members: members{all: []member{m}}} }

// InMemory returns the store of a file that is not on disk, such as a repaired save. It cannot be written in place.
func InMemory(file *format.File) Store { return newFileStore(member{file: file, onDisk: file.Doc}) }

// WithChecksums returns a store that keeps the checksums of a profile, for one that is chosen after opening.
func WithChecksums(s Store, p *migrate.Profile) Store {
	file, ok := s.(fileStore)
	if !ok || len(file.all) == 0 {
		return s
	}
	file.all = slices.Clone(file.all)
	file.all[len(file.all)-1].file = file.own().file.WithChecksums(p.Checksums)
	return file
}

func (s fileStore) own() member { return s.all[len(s.all)-1] }

// documents returns a document for each member, with d as the save's own.
func (s fileStore) documents(d doc.Document) []doc.Document {
	if len(s.all) == 1 {
		return []doc.Document{d}
	}
	return []doc.Document{s.all[0].onDisk, d}
}

func (s fileStore) Describe(d doc.Document) Description {
	file := s.own().file
	return Description{Format: file.Format(), Fields: file.FieldsOf(d), Advice: file.Advice(), Stack: file.Stack()}
}

func (s fileStore) Seal(d doc.Document) (doc.Document, []string, error) {
	documents, err := s.seal(s.documents(d))
	if err != nil {
		return d, nil, err
	}
	var also []string
	if s.gate != nil && !documents[0].SameBytes(s.all[0].onDisk) {
		const text = "%s beside it is backed up too, and its %s is set to %d."
		also = append(also, fmt.Sprintf(text, s.all[0].name, s.gate.Path, s.gate.Limit))
	}
	if s.mirror != nil && !documents[0].SameBytes(s.all[0].onDisk) {
		also = append(also, s.all[0].name+" beside it is backed up too, and gets the same change.")
	}
	return documents[len(documents)-1], also, nil
}

func (s fileStore) Risks(d doc.Document, out string) []note.Note {
	notes := s.own().risks(d, out, nil)
	if len(s.all) == 1 || out != "" {
		return notes
	}
	documents, err := s.seal(s.documents(d))
	if err != nil {
		return notes // the write is refused anyway
	}
	return append(notes, s.all[0].risks(documents[0], "", nil)...)
}

func (s fileStore) Write(
	ctx context.Context, o *Opener, record disk.Record, d doc.Document, out string,
) (Outcome, error) {
	if out == "" && s.own().path == "" {
		return Outcome{}, failure.Refusal(ErrNoFile)
	}
	var outs []string
	if out != "" {
		s = newFileStore(s.own()) // a copy elsewhere leaves the gate alone
		outs = []string{out}
	}
	next, written, err := s.write(ctx, o, record, s.documents(d), outs)
	if err == nil {
		d = next.all[len(next.all)-1].onDisk // a checksum may depend on the new path
	}
	return Outcome{Written: written, Store: fileStore{members: next}, Document: d}, err
}

func (s fileStore) Encode(ctx context.Context, d doc.Document) ([]byte, error) {
	var data bytes.Buffer
	err := s.own().file.Encode(ctx, &data, d)
	return data.Bytes(), err
}

func (s fileStore) RedactedCopy(ctx context.Context, m *mask.Masker, d doc.Document, path string) ([]disk.File, error) {
	data, err := s.own().redacted(ctx, m, d, nil)
	return []disk.File{{Path: path, Content: disk.Bytes(data)}}, err
}

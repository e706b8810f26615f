package store

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/archive"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/mask"
	"github.com/savewright/savewright/model/note"
)

// memberStore is a store whose files can be taken out of an archive, and put back.
type memberStore interface {
	Store
	files() members
	// splitAndSeal returns each file's part of the document, as it will be written.
	splitAndSeal(d doc.Document) ([]doc.Document, error)
	with(files members) memberStore
}

func (m members) files() members { return m }

func (s fileStore) splitAndSeal(d doc.Document) ([]doc.Document, error) {
	return s.seal(s.documents(d))
}

func (s fileStore) with(files members) memberStore {
	s.members = files
	return s
}

func (s bundleStore) with(files members) memberStore {
	s.members = files
	return s
}

// archiveStore is a save whose files are members of an archive.
type archiveStore struct {
	memberStore
	archive *Archive
	whole   bool   // the archive is this one save; otherwise a copy of the save is no archive
	name    string // what profiles go by; empty for a bundle, whose files each go by their own
}

func (s archiveStore) Describe(d doc.Document) Description {
	description := s.memberStore.Describe(d)
	all := s.files().all
	var formats, names []string
	for _, m := range all {
		names = append(names, s.archive.shown(m.path))
		if !slices.Contains(formats, m.file.Format()) {
			formats = append(formats, m.file.Format())
		}
	}
	description.Format = string(s.archive.contents.Kind) + " › " + strings.Join(formats, ", ")
	if len(all) > 1 {
		description.Fields = nil
	}
	if s.name != "" {
		description.Members = nil
	}
	const listed = 8
	fields := []codec.Field{{Label: "In the archive", Value: display.Some(names, listed)}}
	if others := s.otherMembers(); len(others) > 0 {
		fields = append(fields, codec.Field{Label: "Kept as they are", Value: display.Some(others, listed)})
	}
	description.Fields = append(fields, description.Fields...)
	return description
}

func (s archiveStore) otherMembers() (names []string) {
	if !s.whole {
		return nil
	}
	opened := map[int]bool{}
	for _, m := range s.files().all {
		opened[s.archive.members[m.path]] = true
	}
	for i, m := range s.archive.contents.Members {
		if !opened[i] {
			names = append(names, m.Name)
		}
	}
	return names
}

func (s archiveStore) Probe(name string, d doc.Document) (string, doc.Document) {
	if s.name == "" {
		return s.memberStore.Probe(name, d)
	}
	return s.name, d
}

func (s archiveStore) Game(p *migrate.Profile, name string, d doc.Document) (migrate.Game, error) {
	if s.name == "" {
		return s.memberStore.Game(p, name, d)
	}
	return p.Game(s.name, d)
}

func (s archiveStore) Risks(d doc.Document, out string) []note.Note {
	if out != "" && !s.whole {
		return s.memberStore.Risks(d, out)
	}
	return append(s.memberStore.Risks(d, ""), LinkNotes(cmp.Or(out, s.archive.snapshot.Path))...)
}

// encode returns the new content of each member that is no longer as the archive has it, and the files after a write.
func (s archiveStore) encode(ctx context.Context, d doc.Document) (map[int][]byte, members, error) {
	next := s.files()
	documents, err := s.splitAndSeal(d)
	if err != nil {
		return nil, next, failure.Refusal(err)
	}
	next.all = slices.Clone(next.all)
	replaced := map[int][]byte{}
	for i, m := range next.all {
		next.all[i].onDisk = documents[i]
		if documents[i].SameBytes(m.file.Doc) {
			continue
		}
		encoded := Encoded(ctx, m.file, documents[i])
		var content bytes.Buffer
		err := encoded.Content(&content)
		if err == nil && encoded.Verify != nil {
			err = encoded.Verify(content.Bytes())
		}
		if err != nil {
			return nil, next, failure.Refusal(err)
		}
		replaced[s.archive.members[m.path]] = content.Bytes()
	}
	return replaced, next, nil
}

func (s archiveStore) Write(
	ctx context.Context, o *Opener, record disk.Record, d doc.Document, out string,
) (Outcome, error) {
	if out != "" && !s.whole {
		return s.memberStore.Write(ctx, o, record, d, out)
	}
	replaced, files, err := s.encode(ctx, d)
	if err != nil {
		return Outcome{}, err
	}
	s.memberStore = s.with(files)
	var written Written
	if s.archive.staged != nil {
		maps.Copy(s.archive.staged, replaced)
	} else {
		s.archive, written, err = s.archive.write(ctx, o, record, replaced, out)
	}
	return Outcome{Written: written, Store: s, Document: d}, err
}

func (s archiveStore) Encode(ctx context.Context, d doc.Document) ([]byte, error) {
	if !s.whole {
		return s.memberStore.Encode(ctx, d)
	}
	replaced, _, err := s.encode(ctx, d)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = s.archive.contents.Write(&data, replaced)
	return data.Bytes(), err
}

// RedactedCopy makes a new archive of the members that opened. The others cannot be searched for secrets.
func (s archiveStore) RedactedCopy(
	ctx context.Context, m *mask.Masker, d doc.Document, path string,
) ([]disk.File, error) {
	copies, err := s.memberStore.RedactedCopy(ctx, m, d, path)
	if err != nil || !s.whole {
		return copies, err
	}
	var files []archive.File
	for i, each := range s.files().all {
		name := m.MaskText(s.archive.shown(each.path))
		if err := m.Search(ctx).InBytes([]byte(name), "the name of a member"); err != nil {
			return nil, err
		}
		var content bytes.Buffer
		if err := copies[i].Content(&content); err != nil {
			return nil, err
		}
		files = append(files, archive.File{Name: name, Content: content.Bytes()})
	}
	var data bytes.Buffer
	err = archive.Create(&data, s.archive.contents.Kind, files)
	return []disk.File{{Path: path, Content: disk.Bytes(data.Bytes())}}, err
}

func (s archiveStore) Changed(context.Context) bool { return s.archive.snapshot.Changed() }

func (s archiveStore) WatchPaths() []string { return []string{s.archive.snapshot.Path} }

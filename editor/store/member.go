package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/mask"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/model/parallel"
)

// member is one file of a save.
type member struct {
	name     string
	path     string         // empty if it is not on disk
	snapshot *disk.Snapshot // what was read or last written
	file     *format.File
	onDisk   doc.Document

	namedAsFolder bool // so a copy has the name of the folder that it is in
}

// members are files that are written together. If one is a gate, a change to any other sets it to its limit.
type members struct {
	all    []member
	gate   *migrate.Gate
	mirror *migrate.Mirror
}

// seal takes a document for each member, and returns each as it will be written.
func (m members) seal(documents []doc.Document) ([]doc.Document, error) {
	documents = slices.Clone(documents)
	err := m.updateMirror(documents)
	if err != nil {
		return nil, err
	}
	if gate := m.gateToRaise(documents); gate >= 0 {
		documents[gate], err = documents[gate].Set(m.gate.Path, doc.Int(int64(m.gate.Limit)))
		if err != nil {
			return nil, err
		}
	}
	for i, member := range m.all {
		documents[i], err = member.file.Seal(documents[i])
		if err != nil {
			return nil, &sealError{member: i, error: err}
		}
	}
	return documents, nil
}

// sealError says which member refused its document.
type sealError struct {
	error
	member int
}

func (e *sealError) Unwrap() error { return e.error }

// gateToRaise returns the index of the gate if a file that it guards has changed, and else -1.
func (m members) gateToRaise(documents []doc.Document) int {
	if m.gate == nil {
		return -1
	}
	gate := slices.IndexFunc(m.all, func(each member) bool { return strings.EqualFold(each.name, m.gate.File) })
	for i, member := range m.all {
		if i != gate && !documents[i].SameBytes(member.onDisk) {
			return gate
		}
	}
	return -1
}

// write writes each member's document to its own file, or to the path that outs has for it.
func (m members) write(
	ctx context.Context, o *Opener, record disk.Record, documents []doc.Document, outs []string,
) (members, Written, error) {
	m.all = slices.Clone(m.all)
	for i, out := range outs {
		m.all[i].file = m.all[i].file.At(ctx, out)
	}
	documents, err := m.seal(documents)
	if err != nil {
		return m, Written{}, failure.Refusal(err)
	}
	next := m
	next.all = slices.Clone(m.all)
	files := make([]disk.File, len(m.all))
	for i, member := range m.all {
		files[i] = Encoded(ctx, member.file, documents[i])
		if outs == nil {
			files[i].Path = member.path
			files[i].Expected = member.snapshot
		} else {
			files[i].Path = outs[i]
			files[i].Allow = o.Guard(ctx, outs[i]).File
		}
		next.all[i].path = files[i].Path
		next.all[i].onDisk = documents[i]
	}
	results, err := o.Home.Write(ctx, record, files...)
	written := Written{Unchanged: true}
	for i, result := range results {
		next.all[i].snapshot = result.Snapshot
		written.Add(result.Backup, result.Unchanged)
	}
	return next, written, err
}

func (m members) Rehearse(context.Context, doc.Document) error { return nil }

func (m members) Changed(context.Context) bool {
	return slices.ContainsFunc(m.all, func(each member) bool {
		return each.path != "" && each.snapshot.Changed()
	})
}

func (m members) WatchPaths() (paths []string) {
	for _, member := range m.all {
		if member.path != "" {
			paths = append(paths, member.path)
		}
	}
	return paths
}

// risks returns the risks of writing a sealed document to the member, or to out. Place is its path in the save.
func (m member) risks(d doc.Document, out string, place doc.Path) (notes []note.Note) {
	for _, stale := range m.file.StaleChecksums(m.onDisk, d) {
		notes = append(notes, staleChecksumNote(stale, place))
	}
	if out != "" || !d.SameBytes(m.onDisk) {
		notes = append(notes, LinkNotes(cmp.Or(out, m.path))...)
	}
	return notes
}

// Encoded is the file that holds a document inside its layers, checked as it is written. It has no path yet.
func Encoded(ctx context.Context, file *format.File, d doc.Document) disk.File {
	f := disk.File{Content: func(w io.Writer) error {
		validation := parallel.Start(d.Root.Validate)
		return errors.Join(file.Encode(ctx, w, d), validation.Wait())
	}}
	if !file.Plain() {
		f.Verify = func(written []byte) error { return file.Verify(ctx, written, d) }
	}
	return f
}

// redacted returns the member with the masked document d, once no layer of its bytes shows a secret.
// Place is its path in the save.
func (m member) redacted(ctx context.Context, masker *mask.Masker, d doc.Document, place doc.Path) ([]byte, error) {
	file, err := m.file.Redacted(masker.MaskText, doc.Below(masker.Private, place))
	if err != nil {
		return nil, fmt.Errorf("the text between its values cannot be masked: %w", err)
	}
	var out bytes.Buffer
	if err := Encoded(ctx, file, d).Content(&out); err != nil {
		return nil, err
	}
	if err := file.Verify(ctx, out.Bytes(), d); err != nil {
		return nil, err
	}
	again, layers, err := file.Reread(ctx, out.Bytes())
	if err != nil {
		return nil, err
	}
	search := masker.Search(ctx)
	if err := search.InDocument(again.Doc, place); err != nil {
		return nil, err
	}
	for _, layer := range layers {
		name := "the file's own bytes"
		if layer.Inside != "" {
			name = "the content of " + layer.Inside
		}
		if err := search.InBytes(layer.Bytes, name); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

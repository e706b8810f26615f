package store

import (
	"cmp"
	"context"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/mask"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/model/sqlite"
)

// databaseStore is a save that is an SQLite database.
type databaseStore struct {
	wholeSave
	*sqlite.Database
}

func IsDatabase(path string) bool {
	head, _ := disk.Head(path, sqlite.SniffSize) // what cannot be read is none
	return sqlite.Sniff(head)
}

func (databaseStore) Describe(doc.Document) Description { return Description{Format: "SQLite"} }

func (databaseStore) Seal(d doc.Document) (doc.Document, []string, error) { return d, nil, nil }

func (s databaseStore) Risks(_ doc.Document, out string) []note.Note {
	own := s.WatchPaths()[0]
	if out != "" && disk.SameFile(out, own) {
		return nil // no consent helps, since the write refuses this
	}
	return LinkNotes(cmp.Or(out, own))
}

func (s databaseStore) Rehearse(ctx context.Context, d doc.Document) error {
	if d.SameBytes(s.Document) {
		return nil
	}
	return s.Database.Rehearse(ctx, d)
}

func (s databaseStore) Write(
	ctx context.Context, o *Opener, record disk.Record, d doc.Document, out string,
) (Outcome, error) {
	var result sqlite.Result
	var err error
	if out == "" {
		result, err = s.Commit(ctx, o.Home, record, d)
	} else {
		result, err = s.SaveAs(ctx, o.Home, record, d, out, o.Guard(ctx, out))
	}
	if err != nil {
		return Outcome{}, err
	}
	written := Written{Unchanged: true}
	written.Add(result.Backup, result.Unchanged)
	next := databaseStore{Database: result.Database}
	return Outcome{Written: written, Store: next, Document: next.Document}, nil
}

// Encode gives the database's JSON, which opens as the same document.
func (databaseStore) Encode(_ context.Context, d doc.Document) ([]byte, error) {
	return []byte(d.Text()), nil
}

func (s databaseStore) RedactedCopy(
	ctx context.Context, m *mask.Masker, d doc.Document, path string,
) ([]disk.File, error) {
	m.MaskText(s.Schema()) // it cannot be masked, but the search must know what is personal in it
	scratch, err := disk.NewScratch()
	if err != nil {
		return nil, err
	}
	defer scratch.Remove()
	data, stored, err := s.Redacted(ctx, d, scratch.Dir)
	if err != nil {
		return nil, err
	}
	search := m.Search(ctx)
	if err := search.InDocument(stored, nil); err != nil {
		return nil, err
	}
	if err := search.InBytes(data, "the database's schema or indexes"); err != nil {
		return nil, err
	}
	return []disk.File{{Path: path, Content: disk.Bytes(data)}}, nil
}

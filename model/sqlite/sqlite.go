// Package sqlite shows a SQLite database as a document, and writes edits of
// that document back as changes to rows:
//
//	{"user_version":3,"tables":{"player":[{"id":1,"name":"Ada"}]}}
//
// Never pass a database to disk.Write or compare it with a disk.Snapshot: part of
// it may be in a journal, and the game may have it open. docs/sqlite.md has the rules.
package sqlite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

const magic = "SQLite format 3\x00"

// SniffSize is how much of a file Sniff needs; see disk.Head.
const SniffSize = len(magic)

// Besides these, errors wrap disk.ErrLocked, disk.ErrChanged and the like.
// Every error of a write is a *disk.WriteError.
var (
	// ErrDamaged is a file that SQLite cannot read.
	ErrDamaged = errors.New("the database is damaged")
	// ErrRefused is an edit that the database cannot hold as the document shows it.
	ErrRefused = errors.New("the database cannot hold this change")
)

// Sniff reports whether a file that starts with head is a SQLite database.
func Sniff(head []byte) bool { return bytes.HasPrefix(head, []byte(magic)) }

// Database is what a database held when it was opened. It keeps no file open.
type Database struct {
	Path     string
	Document doc.Document

	contents *contents
	// busy keeps Changed from opening the file during Commit: outside Linux and
	// Windows, closing it again would drop the transaction's locks.
	busy sync.Mutex
}

// Open reads the last committed state, also from a write-ahead log or while
// the game holds a lock. It changes neither the database nor its journal.
func Open(ctx context.Context, path string) (*Database, error) {
	loaded, err := read(ctx, disk.Resolve(path), checkIntegrity)
	if errors.Is(err, ErrDamaged) || errors.Is(err, disk.ErrLocked) {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	if err != nil {
		return nil, err
	}
	return newDatabase(path, loaded)
}

func newDatabase(path string, loaded *contents) (*Database, error) {
	document, err := doc.Parse(loaded.text)
	document.Style = strict // what the cells' text looks like is no habit of the file
	return &Database{Path: path, Document: document, contents: loaded}, err
}

// Sum is the disk.Record.Result of a write that left the database as it is.
func (d *Database) Sum() string { return d.contents.sum() }

// WatchPaths is what to give disk.Watch to hear of a commit.
func (d *Database) WatchPaths() []string { return []string{d.Path, disk.Resolve(d.Path) + "-wal"} }

// Changed reports whether the database is gone, unreadable or holds other data
// than Document. It reads all of it. A checkpoint is not a change.
func (d *Database) Changed(ctx context.Context) bool {
	d.busy.Lock()
	defer d.busy.Unlock()
	now, err := read(ctx, disk.Resolve(d.Path))
	return ctx.Err() == nil && (err != nil || !now.equal(d.contents))
}

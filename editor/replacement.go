package editor

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/doc"
)

// Replaced is the file that a save-as or a restore would take the place of.
type Replaced struct {
	Modified time.Time
	View     *View // nil if it does not open
	Err      error // why it does not
}

// Replaced reads what a write to path would replace. It is nil if nothing is there.
func (w *Workspace) Replaced(ctx context.Context, path string, options store.Options) (*Replaced, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	save, err := w.Open(ctx, path, options)
	if errors.Is(err, failure.ErrFolder) { // a folder that holds no save yet
		return nil, nil
	}
	if err != nil {
		return &Replaced{Modified: info.ModTime(), Err: err}, ctx.Err()
	}
	return &Replaced{Modified: info.ModTime(), View: save.View()}, nil
}

// Before returns the document to compare its replacement with. If there is none to read, that is an empty one.
func (r *Replaced) Before(replacement doc.Document) doc.Document {
	if r != nil && r.View != nil {
		return r.View.Document
	}
	if replacement.Root.Kind() == doc.Array {
		return replacement.With(doc.List())
	}
	empty, _ := doc.ParseJSON("{}")
	return replacement.With(empty)
}

// Refusal returns why the file may not be replaced, which is that a newer build wrote it, or nil.
func (r *Replaced) Refusal() error {
	if r == nil {
		return nil
	}
	err := r.Err
	if r.View != nil {
		err = r.View.Err
	}
	if failure.Classify(err) != failure.TooNew {
		return nil
	}
	return err
}

// ProposedWrite is a write to show to the user before it is committed.
type ProposedWrite struct {
	*Pending
	Replaced *Replaced // nil if the write is in place, or nothing is there
}

// ProposeWrite is View.Prepare after a look at the disk. It refuses with an *OutsideChangeError to write in place over
// someone else's change, and reads the file that a save-as would replace.
func (w *Workspace) ProposeWrite(ctx context.Context, save *Save, options WriteOptions) (ProposedWrite, error) {
	var proposed ProposedWrite
	var err error
	view := save.View()
	if !view.InPlace(options) {
		proposed.Replaced, err = w.Replaced(ctx, options.Out, view.Options())
	} else if state := save.DiskState(ctx); state != DiskSame {
		err = &OutsideChangeError{State: state}
	}
	if err != nil {
		return proposed, err
	}
	if options.Migrate {
		// Waiting for a preview that is under way spares running the steps a second time.
		if _, err := view.Preview(ctx, nil); err != nil {
			return proposed, err
		}
	}
	proposed.Pending, err = view.Prepare(ctx, options)
	return proposed, err
}

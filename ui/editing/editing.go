// Package editing edits the values that a list shows, for the Data and Table panes: one in its row or in a dialog, or
// many in a form that first says what it will do.
package editing

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/bulk"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// A text field and the clipboard turn bytes that are not UTF-8 into U+FFFD, so such text is never put in either.
const (
	// TypeAfresh explains a field that InitialText left empty.
	TypeAfresh = "This text is not UTF-8, so it cannot be changed in part. What you type replaces all of it."
	keepBytes  = "It holds text that is not UTF-8, whose bytes would be spoilt. " +
		"You can still edit each value in its row, and duplicate or move it."
)

// Editor edits the values of one list.
type Editor struct {
	// IsStale reports whether the rows are about to be replaced, for a list that knows it before they load.
	IsStale func() bool

	host              *pane.Host
	rows              *tree.View
	checking, copying *work.Lane
}

// New returns the editor of a list.
func New(host *pane.Host, rows *tree.View) *Editor {
	return &Editor{
		IsStale:  func() bool { return false },
		host:     host,
		rows:     rows,
		checking: host.Runner.Lane(),
		copying:  host.Runner.Lane(),
	}
}

// Close stops its jobs.
func (e *Editor) Close() {
	e.checking.Stop()
	e.copying.Stop()
}

// Ready keeps what is half typed, and reports whether the rows can be edited now. If not, it says why.
func (e *Editor) Ready() bool {
	e.rows.LeaveEdit()
	switch {
	case !e.host.View.CanEdit():
		e.host.Say("This save is read-only.")
	case e.host.Changing.Busy() || e.rows.Loading() || e.IsStale(): // the rows on screen may have moved
		e.host.Say("The last change is still being made. Try again in a moment.")
	default:
		return true
	}
	return false
}

// Copy puts values on the clipboard as JSON. then may be nil.
func (e *Editor) Copy(targets bulk.Targets, then func()) {
	document := e.host.View.Document
	var count int
	var clipping input.Clipping
	spell := func(ctx context.Context) (string, error) {
		text, values, err := bulk.Copy(ctx, document.Root, targets)
		if errors.Is(err, bulk.ErrNotUTF8) {
			return "", errors.New(keepBytes)
		}
		if err != nil {
			return "", err
		}
		count = len(values)
		clipping = input.Clip(document, text, values)
		return text, nil
	}
	work.Quick(e.copying, "Copying", spell, func(text string, err error) {
		if e.host.Fail("This cannot be copied", err) {
			return
		}
		remark := "Copied as JSON."
		if count > 1 {
			remark = "Copied " + look.Count(count, "value") + " as a JSON list."
		}
		e.host.Copy(remark, text)
		*e.host.Clipping = clipping
		if then != nil {
			then()
		}
	})
}

// Delete removes values.
func (e *Editor) Delete(targets bulk.Targets) {
	if e.Ready() {
		e.host.Apply(bulk.Delete(targets), func() { e.host.Say("Deleted the selection. Undo brings it back.") })
	}
}

// InitialText returns the text that a field starts with.
func InitialText(text string) string {
	if !utf8.ValidString(text) {
		return ""
	}
	return text
}

// Input is what the user typed, as a value, and what they should know before setting it.
type Input struct {
	Value   doc.Value
	Caution string
	Remark  string // what the stored type rounds it to
}

// ReadInput reads text as a value of a kind for a path. Over a number, it also takes +5 and *2.
func ReadInput(ctx context.Context, view *editor.View, path doc.Path, text string, kind doc.Kind) (Input, error) {
	value, err := parse(view.Document, path, text, kind)
	if err != nil {
		return Input{}, err
	}
	remark, err := input.CheckStored(view.Document, path, value)
	if err != nil {
		return Input{}, err
	}
	return Input{Value: value, Caution: strings.Join(view.Cautions(ctx, path, value), " "), Remark: remark}, nil
}

func parse(d doc.Document, path doc.Path, text string, kind doc.Kind) (doc.Value, error) {
	if kind != doc.Number || !bulk.IsArithmetic(text) {
		return input.Parse(text, kind, &d.Style)
	}
	change, err := bulk.Parse(text)
	if err != nil {
		return doc.Value{}, err
	}
	return change.Of(d.Get(path), &d.Style)
}

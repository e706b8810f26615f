package ui

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

// showReplaced turns the review of a save-as into that of what happens to the file that is there already.
func (r *review) showReplaced(name string, replaced *editor.Replaced) {
	r.title = "Replace " + name + "?"
	r.verb = "Replace"
	r.text = slices.Insert(r.text, 0, describeReplaced(name, replaced)+" It is backed up first.")
	r.notes = r.changes.effects
	r.compareWith(replaced, r.changes.after, "Replaced by")
}

// confirmReplace calls write once the user has seen what it replaces at path, or at once if nothing is there.
func (a *App) confirmReplace(path string, after doc.Document, options store.Options, write func()) {
	read := func(ctx context.Context) (*editor.Replaced, error) { return a.workspace.Replaced(ctx, path, options) }
	work.Queue(a.opening, "Opening "+filepath.Base(path), read, func(replaced *editor.Replaced, err error) {
		if a.Fail("Nothing was written", err) {
			return
		}
		if replaced == nil {
			write()
			return
		}
		r := review{changes: changes{after: after}, do: func(bool) { write() }}
		r.showReplaced(filepath.Base(path), replaced)
		a.review(r)
	})
}

// compareWith shows how a document differs from the file that it replaces, and refuses if that may not be replaced.
func (r *review) compareWith(replaced *editor.Replaced, after doc.Document, afterTitle string) {
	before := replaced.Before(after)
	r.changes = changes{before: before, after: after, beforeTitle: "There now", afterTitle: afterTitle}
	if editor.Header(before) != editor.Header(after) {
		r.text = append(r.text, "The header line changes too.")
	}
	if err := replaced.Refusal(); err != nil {
		r.refusal = shell.Explain(err)
	}
}

// describeReplaced says which save a file is, by what its profile shows in the envelope.
func describeReplaced(name string, replaced *editor.Replaced) string {
	const mostFields = 4
	written := "last written " + look.Date(replaced.Modified)
	if replaced.View == nil {
		return fmt.Sprintf("%s, %s, cannot be read, so it is not compared. %s",
			name, written, look.Sentence(replaced.Err.Error()))
	}
	what := "a save"
	if profile := replaced.View.Profile; profile != nil {
		what += " of " + profile.Title
	}
	var facts []string
	for _, field := range replaced.View.Envelope {
		if len(field.Path) > 0 && len(facts) < mostFields {
			facts = append(facts, field.Label+": "+field.Value)
		}
	}
	if len(facts) > 0 {
		what += " (" + strings.Join(facts, ", ") + ")"
	}
	return fmt.Sprintf("%s holds %s, %s.", name, what, written)
}

package review

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// Changes is two documents and the effects that led from one to the other.
type Changes struct {
	Title         []look.Span
	Before, After doc.Document
	Effects       []note.Note
	Save          *editor.View // whose profile and pins name the values; may be nil
	NamesSteps    bool         // each row says which step made it
	Flat          bool         // a plain list, not a tree

	BeforeTitle, AfterTitle string
	// Alike, if set, has unchanged values shown too. It is what to say when nothing differs.
	Alike string
}

// subject compares the documents, which may take long.
func (c Changes) subject() *diffview.Subject {
	subject := &diffview.Subject{
		Root:       editor.Diff(c.Before, c.After, c.Effects),
		Title:      c.Title,
		Effects:    c.Effects,
		Before:     c.BeforeTitle,
		After:      c.AfterTitle,
		Alike:      c.Alike,
		NamesSteps: c.NamesSteps,
		Flat:       c.Flat,
	}
	if c.Save != nil {
		names := overview.Of(c.Save)
		subject.NamesBefore = names.With(c.Before)
		subject.NamesAfter = names.With(c.After)
	}
	return subject
}

// View is a diff above the notes on it. A click on a note goes to its value.
type View struct {
	Box  *fyne.Container
	Diff *diffview.View

	notes    *tree.View
	notesBox *fyne.Container
	lane     *work.Lane
}

// NewView returns an empty view. split is where the position of its divider is kept.
func NewView(runner *work.Runner, split *float64) *View {
	v := &View{Diff: diffview.New(runner), notes: findings.NewList(runner, ""), lane: runner.Lane()}
	v.notes.OnSelect = func(n tree.Node) {
		if path, ok := tree.ValueOf[doc.Path](n); ok {
			v.Diff.Reveal(path)
		} else if problem, ok := n.(*ProblemRow); ok {
			v.Diff.Reveal(problem.Value.Path)
		}
	}
	about := look.Line(look.Faint("What is invented, replaced, lost or at risk. Click a note to see its value."))
	v.notesBox = look.Above(look.Strip(look.Grow(look.Row(10, look.Heading("Notes"), about), about)), v.notes)
	v.Box = look.Split(true, split, v.Diff.Content, v.notesBox)
	return v
}

// SetNotes replaces the rows beneath the diff.
func (v *View) SetNotes(rows []tree.Node) {
	v.notes.Clear()
	v.notes.SetRows(rows...)
	look.Show(v.notesBox, len(rows) > 0)
	look.Arrange(v.Box)
}

// putFirst lists rows above the notes.
func (v *View) putFirst(rows []tree.Node) {
	for row := range v.notes.Len() {
		rows = append(rows, v.notes.Node(row))
	}
	v.SetNotes(rows)
}

// Show compares in the background, and hands over the result so that it can be shown again without comparing.
// compared may be nil.
func (v *View) Show(changes Changes, compared func(*diffview.Subject)) {
	v.SetNotes(NoteRows(changes.Effects))
	v.Diff.Clear("Comparing…", changes.Title...)
	if changes.Alike != "" {
		v.Diff.ShowUnchanged()
	}
	compare := func(context.Context) (*diffview.Subject, error) { return changes.subject(), nil }
	work.Quick(v.lane, "Comparing", compare, func(subject *diffview.Subject, err error) {
		if err != nil {
			v.Diff.Clear(shell.Explain(err), changes.Title...)
			return
		}
		v.Diff.Show(subject)
		if compared != nil {
			compared(subject)
		}
	})
}

// SetFindings lists problems along with the notes: first those that block, last the others.
func (v *View) SetFindings(effects []note.Note, problems []note.Problem) {
	var first, last []tree.Node
	for i, row := range ProblemRows(problems[:min(len(problems), MostProblems)]) {
		if problems[i].Blocks {
			first = append(first, row)
		} else {
			last = append(last, row)
		}
	}
	v.SetNotes(slices.Concat(first, NoteRows(effects), last))
}

// Stop drops a comparison that is under way.
func (v *View) Stop() { v.lane.Stop() }

// Clear stops, and lets go of the documents.
func (v *View) Clear() {
	v.Stop()
	v.Diff.Clear("")
	v.notes.Clear()
}

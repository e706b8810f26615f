package ui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// changes is two documents and the effects that led from one to the other.
type changes struct {
	title         []look.Span
	before, after doc.Document
	effects       []note.Note

	beforeTitle, afterTitle string
	alike                   string // if set, what is unchanged is shown too, and this is said when that is everything
}

// changesView is a diff above the notes on it. A click on a note goes to its value.
type changesView struct {
	box      *fyne.Container
	diff     *diffview.View
	notes    *tree.View
	notesBox *fyne.Container
	lane     *work.Lane
}

func newChangesView(runner *work.Runner, split *float64) *changesView {
	c := &changesView{diff: diffview.New(runner), notes: findings.NewList(runner, ""), lane: runner.Lane()}
	c.notes.OnSelect = func(n tree.Node) {
		if path, ok := tree.ValueOf[doc.Path](n); ok {
			c.diff.Reveal(path)
		} else if problem, ok := n.(*problemRow); ok {
			c.diff.Reveal(problem.Value.Path)
		}
	}
	about := look.Line(look.Faint("What is invented, replaced, lost or at risk. Click a note to see its value."))
	c.notesBox = look.Above(look.Strip(look.Grow(look.Row(10, look.Heading("Notes"), about), about)), c.notes)
	c.box = look.Split(true, split, c.diff.Content, c.notesBox)
	return c
}

func (c *changesView) setNotes(rows []tree.Node) {
	c.notes.Clear()
	c.notes.SetRows(rows...)
	look.Show(c.notesBox, len(rows) > 0)
	look.Arrange(c.box)
}

// putFirst lists rows above the notes.
func (c *changesView) putFirst(rows []tree.Node) {
	for row := range c.notes.Len() {
		rows = append(rows, c.notes.Node(row))
	}
	c.setNotes(rows)
}

// show compares in the background, and hands over the result so that it can be shown again for free.
func (c *changesView) show(ch changes, compared func(*diffview.Subject)) {
	c.setNotes(noteRows(ch.effects))
	c.diff.Clear("Comparing…", ch.title...)
	if ch.alike != "" {
		c.diff.ShowUnchanged()
	}
	work.Quick(c.lane, "Comparing", func(context.Context) (*diff.Node, error) {
		return editor.Diff(ch.before, ch.after, ch.effects), nil
	},
		func(root *diff.Node, err error) {
			if err != nil {
				c.diff.Clear(shell.Explain(err), ch.title...)
				return
			}
			subject := &diffview.Subject{
				Root:    root,
				Title:   ch.title,
				Effects: ch.effects,
				Before:  ch.beforeTitle,
				After:   ch.afterTitle,
				Alike:   ch.alike,
			}
			c.diff.Show(subject)
			compared(subject)
		})
}

// setFindings lists problems along with the notes: first those that block, last the others.
func (c *changesView) setFindings(effects []note.Note, problems []note.Problem) {
	var first, last []tree.Node
	for i, row := range problemRows(problems[:min(len(problems), mostProblems)]) {
		if problems[i].Blocks {
			first = append(first, row)
		} else {
			last = append(last, row)
		}
	}
	c.setNotes(slices.Concat(first, noteRows(effects), last))
}

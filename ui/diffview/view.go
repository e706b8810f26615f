// Package diffview shows a diff as a tree, with its counts and buttons that go from change to change.
package diffview

import (
	"cmp"
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// Subject is a diff and how to present it. Showing the same Subject again costs no second count.
type Subject struct {
	Root          *diff.Node
	Title         []look.Span
	Before, After string      // the columns' titles, if not those words
	Alike         string      // said in place of "no differences"
	Sides         bool        // two saves side by side, so nothing was "added" or "removed"
	Effects       []note.Note // what made the changes, to flag the lossy ones
	NamesSteps    bool        // each row says which step made it
	Flat          bool        // the changes are a plain list, not a tree
	// NamesBefore and NamesAfter say what the values of each side are called. They may be nil.
	NamesBefore, NamesAfter *overview.Overview

	counts *diff.Counts
}

func (s *Subject) tally() []look.Span {
	if s.Alike != "" && *s.counts == (diff.Counts{}) {
		return []look.Span{look.Faint(s.Alike)}
	}
	if s.Sides {
		return tallyAs(*s.counts, "only in the other", "only here", "different")
	}
	return Tally(*s.counts)
}

// View is a pane that shows one Subject.
type View struct {
	Content fyne.CanvasObject
	Tree    *tree.View
	Title   *look.Label
	Counts  *look.Label
	// OnChanged, if set, is told when another diff is shown, or none.
	OnChanged func()

	subject     *Subject
	changesOnly *look.Check
	bar         *fyne.Container
	counting    *work.Lane
}

// New returns an empty view.
func New(runner *work.Runner) *View {
	v := &View{Title: look.Line(), Counts: look.Rigid(), counting: runner.Lane()}
	v.Tree = tree.New(runner,
		tree.Column{Title: "Field", Weight: 33},
		tree.Column{Title: "Before", Weight: 17},
		tree.Column{Title: "After", Weight: 17},
		tree.Column{Title: "What happened", Weight: 33},
	)
	v.Tree.OnLoaded = v.count
	v.Tree.Gutter = true
	v.Tree.Unfold = unfolds
	v.changesOnly = look.NewCheck("Changes only", true, func(bool) { v.load() })
	v.bar = look.Lead(4, v.Title, look.Pad(6, 0, v.Counts),
		look.Tool("", theme.MoveUpIcon(), func() { v.Step(-1) }), look.Tool(
			"", theme.MoveDownIcon(), func() { v.Step(1) },
		), v.changesOnly)
	v.Content = look.Above(look.Strip(v.bar), v.Tree)
	return v
}

// Clear empties the view, and says why.
func (v *View) Clear(reason string, title ...look.Span) {
	v.counting.Stop()
	v.subject = nil
	v.Tree.Placeholder = reason
	v.Tree.Clear()
	v.Title.Set(title...)
	v.setCounts()
	v.changed()
}

func (v *View) changed() {
	if v.OnChanged != nil {
		v.OnChanged()
	}
}

// Show shows a diff from its top.
func (v *View) Show(subject *Subject) {
	if subject != v.subject {
		v.Clear("Comparing…")
		v.Update(subject)
	}
}

// Update shows a newer form of the same diff, keeping the open rows and the selection.
func (v *View) Update(subject *Subject) {
	v.subject = subject
	v.Title.Set(subject.Title...)
	v.Tree.SetTitle(1, cmp.Or(subject.Before, "Before"))
	v.Tree.SetTitle(2, cmp.Or(subject.After, "After"))
	if subject.Sides {
		v.Tree.SetTitle(3, "Difference")
	}
	v.counting.Stop()
	if subject.counts != nil {
		v.setCounts(subject.tally()...)
	} else {
		v.setCounts(look.Faint("counting…"))
	}
	v.load()
	v.changed()
}

// count reads the whole diff, so it waits until the first rows are on screen.
func (v *View) count() {
	subject := v.subject
	if subject == nil || subject.counts != nil || v.counting.Busy() {
		return
	}
	work.Start(v.counting, "", subject.Root.Counts, func(counts diff.Counts, err error) {
		if err == nil {
			subject.counts = &counts
			v.setCounts(subject.tally()...)
		}
	})
}

func (v *View) setCounts(spans ...look.Span) {
	v.Counts.Set(spans...)
	look.Arrange(v.bar)
}

func (v *View) load() {
	if v.subject == nil {
		return
	}
	root := v.subject.Root
	if root.Kind == diff.Same {
		v.Tree.Placeholder = "There are no differences."
	}
	shared := &source{Subject: v.subject, changesOnly: v.changesOnly.Checked}
	whole := &change{source: shared, node: root, branch: root.Value().IsContainer() && root.Expandable()}
	if v.isFlat() {
		v.Tree.SetRoot(&flatList{source: shared, whole: whole})
		return
	}
	v.Tree.SetRoot(whole)
}

// isFlat is false once the unchanged values are asked for, which only a tree can show.
func (v *View) isFlat() bool { return v.subject.Flat && v.changesOnly.Checked }

// ShowUnchanged unticks "Changes only".
func (v *View) ShowUnchanged() { v.changesOnly.SetChecked(false) }

// Selected returns the selected value and its path, or nil.
func (v *View) Selected() (*diff.Node, doc.Path) {
	if c, ok := v.Tree.Selected().(*change); ok && c.Subject == v.subject {
		return c.node, c.path
	}
	return nil, nil
}

// Reveal selects the value at a path, or the nearest above it. A wildcard takes the first match that changed.
func (v *View) Reveal(path doc.Path) {
	if v.subject == nil {
		return
	}
	root := v.subject.Root
	v.Tree.Reveal(guideTo(func(ctx context.Context) *diff.Node {
		if chain, _ := root.Chain(ctx, path); len(chain) > 0 {
			return chain[len(chain)-1]
		}
		return nil
	}))
}

// RevealBefore is Reveal for a path on the earlier side, where an item of a list may have had another position.
func (v *View) RevealBefore(path doc.Path) {
	if v.subject == nil {
		return
	}
	root := v.subject.Root
	v.Tree.Reveal(guideTo(func(ctx context.Context) *diff.Node { return rowBefore(ctx, root, path) }))
}

// Root returns the diff that is shown, or nil.
func (v *View) Root() *diff.Node {
	if v.subject == nil {
		return nil
	}
	return v.subject.Root
}

// Step selects the next change, or with -1 the previous one, going round at the ends.
func (v *View) Step(by int) {
	if v.subject == nil {
		return
	}
	if v.isFlat() {
		v.Tree.Select((max(v.Tree.SelectedRow()+by, -1) + v.Tree.Len()) % max(v.Tree.Len(), 1))
		return
	}
	root := v.subject.Root
	from := root
	switch selected := v.Tree.Selected().(type) {
	case *change:
		from = selected.node
	case *span:
		from = selected.node
	}
	v.Tree.Reveal(guideTo(func(ctx context.Context) *diff.Node {
		if found := neighbour(ctx, from, by); found != nil && found != root {
			return found
		}
		return neighbour(ctx, root, by)
	}))
}

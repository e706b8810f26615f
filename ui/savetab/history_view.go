package savetab

import (
	"context"
	"strconv"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor/trace"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// historyView lists each step that touched the value selected in a migration's diff.
type historyView struct {
	box   *fyne.Container
	about *look.Label
	list  *tree.View
	lane  *work.Lane
}

// newHistoryView returns a hidden view. goTo is called with the event that is clicked.
func newHistoryView(host *pane.Host, goTo func(trace.Event)) *historyView {
	h := &historyView{about: look.Line(), lane: host.Runner.Lane()}
	h.list = tree.NewList(host.Runner, tree.Column{Weight: 2}, tree.Column{Weight: 3})
	h.list.FitRows = 4
	h.list.Links = true
	h.list.Placeholder = "No step changes this value."
	h.list.OnActivate = func(n tree.Node, _ int) {
		if event, ok := tree.ValueOf[trace.Event](n); ok {
			goTo(event)
		}
	}
	title := look.Strip(look.Grow(look.Row(10, look.Heading("History"), h.about), h.about))
	h.box = look.Column(0, look.Rule(), title, h.list)
	h.box.Hide()
	return h
}

// show traces a value in the background, and then calls resized.
func (h *historyView) show(path doc.Path, events work.Job[[]trace.Event], resized func()) {
	work.Quick(h.lane, "Tracing the value", events, func(events []trace.Event, err error) {
		if err != nil {
			return
		}
		var rows []tree.Node
		for i, event := range events {
			rows = append(rows, &tree.Item[trace.Event]{ID: strconv.Itoa(i), Value: event, Shown: eventRow(event)})
		}
		h.about.Set(look.Place(path.String()))
		h.list.Clear()
		h.list.SetRows(rows...)
		h.box.Show()
		resized()
	})
}

func (h *historyView) clear() {
	h.lane.Stop()
	h.list.Clear()
	h.box.Hide()
}

func eventRow(e trace.Event) tree.Row {
	var what tree.Cell
	if e.From != nil {
		what = append(what, look.Faint("moved from"), look.Place(e.From.String()))
	}
	switch e.Kind {
	case diff.Added:
		what = append(what, look.Faint("added as"))
		what = append(what, tree.Preview(e.After)...)
	case diff.Removed:
		what = append(what, look.Faint("removed; it was"))
		what = append(what, tree.Preview(e.Before)...)
	case diff.Changed:
		what = append(what, tree.Preview(e.Before)...)
		what = append(what, look.Faint("→"))
		what = append(what, tree.Preview(e.After)...)
	}
	row := tree.Row{Cells: []tree.Cell{{look.Strong(e.Step), look.Faint(e.Title)}, what}}
	if e.Note != nil && e.Note.Kind.Lossy() {
		row.Tint = diffview.ToneOf(*e.Note)
		row.Detail = look.Capital(diffview.KindWord(e.Note.Kind)) + ": " + e.Note.Why
	}
	return row
}

// rowHistory is the job that traces a row of the diff across the steps from first up to end.
func rowHistory(tracer *trace.Tracer, row *diff.Node, first, end int) work.Job[[]trace.Event] {
	return func(ctx context.Context) ([]trace.Event, error) { return tracer.Row(ctx, row, first, end) }
}

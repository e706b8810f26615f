package watch

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/editor/rounds"
	"github.com/savewright/savewright/editor/series"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/chart"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

const chartHint = "Select a number above to chart it."

// browser lists the rounds, and shows the changes of one and the history of a value.
type browser struct {
	host           *pane.Host
	recorder       *rounds.Recorder
	oldest, latest int // the rounds that are listed
	shown          int // the one in the diff
	charted        placedValue

	content           fyne.CanvasObject
	list              *tree.View
	diff              *diffview.View
	chart             *chart.Chart
	diffing, charting *work.Lane
}

// placedValue is a value by its path in one round. The zero placedValue is none.
type placedValue struct {
	round int
	path  doc.Path
}

func newBrowser(host *pane.Host) *browser {
	b := &browser{
		host:     host,
		diff:     diffview.New(host.Runner),
		chart:    chart.New(chartHint),
		diffing:  host.Runner.Lane(),
		charting: host.Runner.Lane(),
	}
	b.list = tree.NewList(host.Runner,
		tree.Column{Title: "Round", Weight: 3}, tree.Column{Title: "Changes", Weight: 2, Right: true})
	b.list.OnSelect = func(n tree.Node) {
		if number, ok := tree.ValueOf[int](n); ok {
			b.show(number)
		}
	}
	b.diff.Tree.OnSelect = func(tree.Node) { b.chartSelected() }
	b.content = look.Split(false, new(0.22), b.list, b.diff.Content)
	return b
}

func (b *browser) use(recorder *rounds.Recorder) {
	b.diffing.Stop()
	b.charting.Stop()
	b.recorder = recorder
	b.oldest = 0
	b.latest = 0
	b.shown = 0
	b.charted = placedValue{}
	b.list.Clear()
	b.diff.Clear("Reading the save…")
	b.chart.Clear(chartHint)
}

// showRounds lists the newest first, and turns to it unless the user is reading an earlier one.
func (b *browser) showRounds() {
	kept := b.recorder.Rounds()
	follows := b.shown == b.latest || b.shown < kept[0].Number
	b.oldest = kept[0].Number
	b.latest = kept[len(kept)-1].Number
	var rows []tree.Node
	for _, round := range slices.Backward(kept) {
		number := strconv.Itoa(round.Number)
		changes := look.Text(look.Number(round.Counts.Total()))
		if round.Number == 1 {
			changes = look.Faint("start")
		}
		cells := []tree.Cell{{look.Strong(number), look.Faint(round.Time.Format("15:04:05"))}, {changes}}
		rows = append(rows, &tree.Item[int]{ID: number, Value: round.Number, Shown: tree.Row{Cells: cells}})
	}
	b.list.SetRows(rows...)
	if follows {
		b.list.Mark(0)
		b.show(b.latest)
	}
	if b.charted.round > 0 {
		b.chartValue(b.charted)
	}
}

func (b *browser) show(number int) {
	if number == b.shown {
		return
	}
	b.shown = number
	recorder := b.recorder
	view := b.host.View
	title := look.Strong(fmt.Sprint("Round ", number))
	compare := func(ctx context.Context) (*diffview.Subject, error) {
		before, after, err := recorder.Changes(ctx, number)
		if err != nil {
			return nil, err
		}
		names := overview.Of(view)
		return &diffview.Subject{
			Root:        editor.Diff(before, after, nil),
			Title:       []look.Span{title},
			NamesBefore: names.With(before),
			NamesAfter:  names.With(after),
		}, nil
	}
	work.Start(b.diffing, "Comparing the rounds", compare, func(subject *diffview.Subject, err error) {
		if err != nil {
			b.diff.Clear(shell.Explain(err), title)
			return
		}
		if number == b.oldest {
			subject.Alike = "This is where the watch starts"
		}
		b.diff.Show(subject)
	})
}

func (b *browser) chartSelected() {
	row, path := b.diff.Selected()
	if row == nil || row.Value().Opened().IsContainer() || b.diffing.Busy() {
		return
	}
	value := placedValue{round: b.shown, path: path}
	if !row.After.Exists() {
		value.round--
	}
	b.chartValue(value)
}

// chartValue draws a value's history up to the latest round, or to the last that had it.
func (b *browser) chartValue(value placedValue) {
	b.charted = value
	recorder := b.recorder
	view := b.host.View
	var label string
	read := func(ctx context.Context) (*rounds.History, error) {
		history, err := recorder.HistoryToLatest(ctx, value.round, value.path)
		if err == nil {
			label = overview.Of(view).Label(history.Path)
		}
		return history, err
	}
	work.Start(b.charting, "Reading the rounds", read, func(history *rounds.History, err error) {
		if err != nil {
			b.charted = placedValue{}
			b.chart.Clear(shell.Explain(err))
			return
		}
		b.charted = placedValue{round: history.Round, path: history.Path}
		line := series.Series{Points: slices.Clone(history.Points)}
		for i := range line.Points {
			line.Points[i].Label = "Round " + line.Points[i].Label
		}
		heading := []look.Span{look.Strong(label), look.Place(history.Name)}
		b.chart.Show(heading, []series.Series{line}, len(line.Points)-1)
	})
}

package watch

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor/rounds"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// narrower asks what a number did in the game, and lists those of the save that did the same.
type narrower struct {
	host     *pane.Host
	recorder *rounds.Recorder
	lane     *work.Lane
	// current is nil before the first answer. earlier is what Back goes to: only one, as each holds a round in memory.
	current, earlier *rounds.Narrowing

	strip, row  *fyne.Container
	prompt      *look.Label
	trends      []*look.Button
	number      *look.Entry
	back, again *look.Button
	list        *tree.View
}

func newNarrower(host *pane.Host, chart func(placedValue)) *narrower {
	n := &narrower{host: host, lane: host.Runner.Lane(), prompt: look.Rigid(), number: look.NewEntry("is now…")}
	n.row = look.Row(4, look.Sized(116, 0, n.prompt))
	for _, answer := range []rounds.Answer{rounds.WentUp, rounds.WentDown, rounds.Unchanged} {
		button := look.NewButton(answer.String(), nil, func() { n.answer(answer) })
		n.trends = append(n.trends, button)
		n.row.Add(button)
	}
	n.number.OnSubmitted = n.answerNumber
	n.back = look.Tool("Back", nil, func() { n.set(n.earlier, nil) })
	n.again = look.Tool("Start again", nil, func() { n.set(nil, n.current) })
	n.row.Add(look.Sized(84, 0, n.number))
	space := look.Line()
	n.row.Add(space)
	look.Grow(n.row, space)
	n.row.Add(n.back)
	n.row.Add(n.again)
	n.strip = look.Strip(n.row)
	n.list = tree.NewList(host.Runner, tree.Column{Title: "Fits", Weight: 3}, tree.Column{Title: "Value", Weight: 1})
	n.list.OnSelect = func(node tree.Node) {
		if path, ok := tree.ValueOf[doc.Path](node); ok {
			chart(placedValue{round: n.current.Round, path: path})
		}
	}
	n.list.OnActivate = func(node tree.Node, _ int) {
		if path, ok := tree.ValueOf[doc.Path](node); ok {
			n.reveal(path)
		}
	}
	return n
}

func (n *narrower) use(recorder *rounds.Recorder) {
	n.recorder = recorder
	n.set(nil, nil)
}

func (n *narrower) answerNumber(typed string) {
	answer, err := rounds.IsNow(typed)
	if err != nil {
		n.host.Say(shell.Explain(err))
		return
	}
	n.number.SetText("")
	n.answer(answer)
}

func (n *narrower) answer(answer rounds.Answer) {
	if n.lane.Busy() {
		n.host.Say("The last answer is still being applied. Try again in a moment.")
		return
	}
	recorder := n.recorder
	earlier := n.current
	narrow := func(ctx context.Context) (*rounds.Narrowing, error) { return recorder.Narrow(ctx, earlier, answer) }
	work.Start(n.lane, "Narrowing down", narrow, func(found *rounds.Narrowing, err error) {
		if !n.host.Fail("The answer was not applied", err) {
			n.set(found, earlier)
		}
	})
}

func (n *narrower) set(current, earlier *rounds.Narrowing) {
	n.lane.Stop()
	n.current = current
	n.earlier = earlier
	look.Enable(n.back, earlier != nil)
	look.Enable(n.again, current != nil)
	n.roundsChanged()
	n.list.Clear()
	if current == nil {
		n.list.SetTitle(0, "Find where a number lives")
		n.list.Placeholder = "Change it in the game and save, then say what it did."
		n.list.SetRows()
		return
	}
	n.list.SetTitle(0, look.Count(current.Count, "number")+": "+strings.Join(current.Answers, ", "))
	n.list.Placeholder = "None fits every answer. Go back, or start again."
	var rows []tree.Node
	for _, c := range current.Listed {
		cells := []tree.Cell{{look.Place(c.Path.String())}, {look.Code(c.Value).In(look.Numeric)}}
		rows = append(rows, &tree.Item[doc.Path]{ID: c.Path.String(), Value: c.Path, Shown: tree.Row{Cells: cells}})
	}
	if more := current.Count - len(rows); more > 0 {
		cells := []tree.Cell{{look.Faint("and " + look.Number(more) + " more: play on, and answer again")}}
		rows = append(rows, &tree.Item[int]{ID: "more", Shown: tree.Row{Cells: cells}})
	}
	n.list.SetRows(rows...)
	if current.Count == 1 {
		n.list.Select(0)
		n.host.Say("Found it. Double-click it to edit it under Data.")
	}
}

// roundsChanged offers the answers that compare two rounds only once there is a new one.
func (n *narrower) roundsChanged() {
	since := 0
	ok := false
	if n.recorder != nil {
		since, ok = n.recorder.Since(n.current)
	}
	for _, button := range n.trends {
		look.Enable(button, ok)
	}
	if ok {
		n.prompt.Set(look.Strong(fmt.Sprintf("Since round %d, it", since)))
	} else {
		n.prompt.Set(look.Faint("After a save, it"))
	}
	look.Arrange(n.row)
}

// reveal goes to a candidate under Data, wherever its lists have it by now.
func (n *narrower) reveal(path doc.Path) {
	found := n.current
	shown := n.host.View.Document
	place := func(ctx context.Context) (doc.Path, error) { return found.PlaceIn(ctx, shown, path) }
	work.Quick(n.host.Runner.Lane(), "Finding it", place, func(path doc.Path, err error) {
		if !n.host.Fail("It cannot be shown", err) {
			n.host.Reveal(path)
		}
	})
}

package savetab

import (
	"strconv"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// quirksView lists, beneath the problems, where a save departs from strict JSON. It is hidden if it nowhere does.
type quirksView struct {
	box       *fyne.Container
	bar       *fyne.Container
	list      *tree.View
	removeBOM *look.Button
	lane      *work.Lane
	resized   func()
}

func newQuirksView(host *pane.Host, resized func()) *quirksView {
	const height = 150
	q := &quirksView{list: findings.NewList(host.Runner, ""), lane: host.Runner.Lane(), resized: resized}
	q.list.Gutter = false
	q.list.Links = true
	q.list.OnActivate = func(n tree.Node, _ int) {
		if paths, _ := tree.ValueOf[[]doc.Path](n); len(paths) > 0 {
			host.Reveal(paths[0])
		}
	}
	q.removeBOM = look.NewButton("Remove the BOM", nil, func() { host.Apply(editor.RemoveBOM(), nil) })
	about := look.Line(look.Faint("Not problems, but the first things to look at if the game refuses the save."))
	q.bar = look.Grow(look.Row(10, look.Heading("Good to know"), about, q.removeBOM), about)
	q.box = look.Column(0, look.Rule(), look.Strip(q.bar), look.Sized(0, height, q.list))
	q.box.Hide()
	return q
}

func (q *quirksView) read(view *editor.View) {
	work.Start(q.lane, "", view.Quirks, func(quirks []editor.Quirk, _ error) {
		var rows []tree.Node
		for i, quirk := range quirks {
			shown := tree.Row{Cells: []tree.Cell{{look.Text(quirk.Message + ".")}}}
			if places := quirk.Places(); places != "" {
				shown.Detail = "At " + look.ShowBytes(places)
			}
			rows = append(rows, &tree.Item[[]doc.Path]{ID: strconv.Itoa(i), Value: quirk.Paths, Shown: shown})
		}
		q.list.SetRows(rows...)
		look.Show(q.removeBOM, view.HasBOM() && view.CanEdit())
		look.Show(q.box, len(rows) > 0)
		q.resized()
		look.Arrange(q.bar)
	})
}

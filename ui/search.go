package ui

import (
	"context"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// searchBar searches the Data tree as the user types, and lists the hits beneath it.
type searchBar struct {
	data         *dataPane
	box, row     *fyne.Container
	split        *fyne.Container // the tree above the results
	entry        *look.Entry
	modeButton   *look.Button
	count, fault *look.Label
	results      *tree.View
	lane, walk   *work.Lane

	mode    int
	found   results
	current int // -1 until a hit is shown
}

func newSearchBar(d *dataPane) *searchBar {
	runner := d.tab.app.Runner
	s := &searchBar{data: d, entry: look.NewEntry(searchModes[textMode].example), count: look.Rigid(), lane: runner.Lane(), walk: runner.Lane()}
	s.results = tree.NewList(runner, tree.Column{Title: "Found at", Weight: 5}, tree.Column{Title: "Value", Weight: 6})
	s.results.Hide()
	s.results.OnSelect = func(tree.Node) { s.goTo(s.results.SelectedRow()) }
	s.results.OnActivate = func(tree.Node, int) { d.focus() }
	s.entry.OnChanged = func(string) { s.run(true) }
	s.entry.OnSubmitted = func(string) { s.submit() }
	s.entry.OnBackwards = func() { s.step(-1) }
	s.entry.OnEscape = func() {
		s.entry.SetText("")
		d.focus()
	}
	s.modeButton = look.DropDownButton(searchModes[textMode].name, s.chooseMode)
	s.row = look.Grow(look.Row(4, s.modeButton, s.entry, look.Pad(4, 0, s.count),
		look.Tool("", theme.MoveUpIcon(), func() { s.step(-1) }), look.Tool("", theme.MoveDownIcon(), func() { s.step(1) })), s.entry)
	s.fault = look.Paragraph().AtMost(3)
	s.fault.Hide()
	s.box = look.Strip(look.Column(4, s.row, s.fault))
	return s
}

func (s *searchBar) chooseMode() {
	var choices []shell.Command
	for i, mode := range searchModes {
		choices = append(choices, shell.Command{Label: mode.name, Do: func() { s.open(i) }, Checked: func() bool { return s.mode == i }})
	}
	s.data.tab.app.DropDown(s.modeButton, choices...)
}

// open puts the keyboard in the search field.
func (s *searchBar) open(mode int) {
	s.data.tab.turnTo(dataPaneID)
	if mode != s.mode {
		s.mode = mode
		s.modeButton.SetText(searchModes[mode].name)
		s.entry.SetPlaceHolder(searchModes[mode].example)
		s.run(true)
	}
	look.Focus(s.entry)
	s.entry.SelectAll()
}

// plainMode is the mode for Find: the last one used, unless that was a path or a query.
func (s *searchBar) plainMode() int {
	if s.mode < pathMode {
		return s.mode
	}
	return textMode
}

// run searches afresh. After an edit it does not jump, so that the user keeps their place.
func (s *searchBar) run(jump bool) {
	s.walk.Stop()
	text, root, find := s.entry.Text, s.data.tab.view.Document.Root, searchModes[s.mode].find
	if text == "" {
		s.lane.Stop()
		s.show(results{}, nil)
		return
	}
	work.Quick(s.lane, "Searching", func(ctx context.Context) (results, error) { return find(ctx, root, text) }, func(found results, err error) {
		was := s.current
		s.show(found, err)
		if jump && found.count > 0 {
			s.goTo(0)
		} else if !jump {
			s.current = min(was, found.count-1)
		}
	})
}

func (s *searchBar) show(found results, err error) {
	s.found, s.current = found, -1
	rows := make([]tree.Node, len(found.listed))
	for i, h := range found.listed {
		rows[i] = &hitRow{tree.Item[hit]{ID: strconv.Itoa(i), Value: h}}
	}
	if found.count > len(rows) {
		rest := look.Faint("and " + look.Number(found.count-len(rows)) + " more: press Enter in the search field to go on")
		rows = append(rows, &tree.Item[hit]{ID: "more", Shown: tree.Row{Cells: []tree.Cell{{rest}}}})
	}
	s.results.Clear()
	s.results.SetRows(rows...)
	look.Show(s.results, len(rows) > 0)
	look.Arrange(s.split)
	s.showFault(err)
	switch {
	case err != nil:
		s.setCount(look.Sign(look.Bad))
	case s.entry.Text == "":
		s.setCount()
	case found.count == 0:
		s.setCount(look.Text("Nothing found").In(look.Warn))
	default:
		s.setCount(look.Faint(look.Count(found.count, "hit")))
	}
}

// showFault gives an error a line of its own, where there is room for all of it.
func (s *searchBar) showFault(err error) {
	if err != nil {
		s.fault.Resize(s.row.Size()) // its height depends on its width
		s.fault.Set(look.Text(look.Sentence(err.Error())).In(look.Bad))
	} else if !s.fault.Visible() {
		return
	}
	look.Show(s.fault, err != nil)
	look.Arrange(s.data.box)
}

func (s *searchBar) setCount(spans ...look.Span) {
	s.count.Set(spans...)
	look.Arrange(s.row)
}

// submit goes on to the next hit. A path that names one value has no next, so the keyboard goes to its row.
func (s *searchBar) submit() {
	if s.mode == pathMode && s.found.count == 1 && !s.lane.Busy() {
		s.entry.OnEscape()
		return
	}
	s.step(1)
}

func (s *searchBar) step(by int) {
	if n := s.found.count; n > 0 {
		s.goTo((max(s.current+by, -1) + n) % n)
	}
}

func (s *searchBar) goTo(n int) {
	if n >= s.found.count {
		return
	}
	s.current = n
	s.setCount(look.Faint(look.Number(n+1) + " of " + look.Number(s.found.count)))
	s.results.Mark(min(n, listedHits))
	at := s.found.at
	work.Quick(s.walk, "Searching", func(context.Context) (hit, error) { return at(n), nil }, func(h hit, _ error) {
		if h.placed {
			s.data.reveal(h.path)
		}
	})
}

type hitRow struct{ tree.Item[hit] }

func (r *hitRow) Row() tree.Row {
	place := look.Faint("computed by the query")
	if r.Value.placed {
		place = look.Place(r.Value.path.String())
	}
	return tree.Row{Cells: []tree.Cell{{place}, tree.Preview(r.Value.value)}}
}

package savetab

import (
	"context"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// listedHits is how many hits are listed beneath the rows. Next and Previous reach them all.
const listedHits = 500

var searchModes = []struct{ name, example string }{
	editor.ByText:   {name: "Text", example: "Find a name or a value"},
	editor.ByNumber: {name: "Number", example: "Find a number however it is spelled, such as 1.5"},
	editor.ByRegexp: {name: "Regex", example: "A regular expression, such as ^iron_"},
	editor.ByPath:   {name: "Path", example: "Go to a path, such as party.2.name or items.#.id"},
	editor.ByQuery:  {name: "Query", example: "A gjson query, such as entities.#(hp<0)#.id"},
}

func searchModeNames() []string {
	var names []string
	for _, mode := range searchModes {
		names = append(names, mode.name)
	}
	return names
}

// finder searches what a pane showed at one moment. It runs off the UI thread.
type finder func(context.Context, editor.Search) (editor.Hits, error)

// searchTarget is what a searchBar needs of its pane.
type searchTarget struct {
	content    fyne.CanvasObject // goes between the field and the hits
	rows       *tree.View
	finder     func() finder
	reveal     func(editor.Hit)
	stepChange func(by int) // goes to the next change of a diff; nil if it is none
	onDemand   bool         // the field is hidden until it is asked for

	// Only Data has the rest.
	labels     func() *overview.Overview
	subtree    func() doc.Path // the selected container, to hold a search to; empty if there is none
	hitActions []shell.Command // on all the hits
}

// results are the hits of a search, with the first of them read.
type results struct {
	editor.Hits
	listed []editor.Hit
}

// searchBar searches a pane as the user types, and lists the hits beneath it.
type searchBar struct {
	window       *shell.Shell
	target       searchTarget
	box          *fyne.Container // the field, the target's content and the hits
	strip, row   *fyne.Container
	split        *fyne.Container // the content above the hits
	entry        *look.Entry
	modeButton   *look.Button
	scope        *searchScope
	actions      *look.Button
	count, fault *look.Label
	results      *tree.View
	lane, walk   *work.Lane

	mode    editor.SearchMode
	found   results
	current int    // -1 until a hit is shown
	goBack  func() // to the selection from before the typing began; nil while nothing is being typed
}

func newSearchBar(window *shell.Shell, target searchTarget) *searchBar {
	s := &searchBar{
		window: window,
		target: target,
		count:  look.Rigid(),
		lane:   window.Runner.Lane(),
		walk:   window.Runner.Lane(),
	}
	s.results = tree.NewList(window.Runner,
		tree.Column{Title: "Found at", Weight: 5}, tree.Column{Title: "Value", Weight: 6})
	s.results.Hide()
	s.results.OnSelect = func(tree.Node) { s.goTo(s.results.SelectedRow()) }
	s.results.OnActivate = func(tree.Node, int) { look.Focus(target.rows) }

	s.entry = look.NewEntry(searchModes[editor.ByText].example)
	s.entry.OnChanged = func(string) { s.run(true) }
	s.entry.OnSubmitted = func(string) { s.submit() }
	s.entry.OnBackwards = func() { s.step(-1) }
	s.entry.OnEscape = s.close
	s.entry.OnFocusLost = func() {
		s.goBack = nil
		s.rememberSearch()
	}

	s.modeButton = look.DropDownButton(searchModes[editor.ByText].name, s.chooseMode)
	previous := look.Tool("", theme.MoveUpIcon(), func() { s.step(-1) })
	next := look.Tool("", theme.MoveDownIcon(), func() { s.step(1) })
	s.scope = newSearchScope(window, target.subtree, func() { s.run(true) })
	s.actions = look.DropDownButton("All hits", func() { window.DropDown(s.actions, target.hitActions...) })
	s.actions.Hide()
	count := look.Pad(4, 0, s.count)
	s.row = look.Row(4, s.modeButton, s.entry, s.recentButton(), s.scope.button, count, previous, next, s.actions)
	look.Grow(s.row, s.entry)
	s.fault = look.Paragraph().AtMost(3)
	s.fault.Hide()
	s.strip = look.Strip(look.Column(4, s.row, s.fault))
	look.Show(s.strip, !target.onDemand)
	s.split = look.Split(true, &window.Settings.Results, target.content, s.results)
	s.box = look.Above(s.strip, s.split)
	return s
}

// newDiffSearch returns the search of both sides of a diff, which is part of content.
func newDiffSearch(window *shell.Shell, view *diffview.View, content fyne.CanvasObject) *searchBar {
	shown := func() finder {
		root := view.Root()
		return func(ctx context.Context, search editor.Search) (editor.Hits, error) {
			if root == nil {
				return editor.Hits{}, nil
			}
			return search.RunOnDiff(ctx, root)
		}
	}
	reveal := func(hit editor.Hit) {
		if hit.Before {
			view.RevealBefore(hit.Path)
		} else {
			view.Reveal(hit.Path)
		}
	}
	s := newSearchBar(window, searchTarget{
		content:    content,
		rows:       view.Tree,
		finder:     shown,
		reveal:     reveal,
		stepChange: view.Step,
		onDemand:   true,
	})
	view.OnChanged = func() { s.run(false) }
	return s
}

func (s *searchBar) labels() *overview.Overview {
	if s.target.labels == nil {
		return nil
	}
	return s.target.labels()
}

func (s *searchBar) search() editor.Search {
	search := editor.Search{Mode: s.mode, Text: s.entry.Text}
	if search.IsFreeText() {
		search.NamesOnly = s.scope.namesOnly
		search.Within = s.scope.within
	}
	if labels := s.labels(); labels != nil {
		search.Labelled = labelledBy(labels)
	}
	return search
}

func (s *searchBar) chooseMode() {
	var choices []shell.Command
	for i, name := range searchModeNames() {
		mode := editor.SearchMode(i)
		choices = append(choices, shell.Command{
			Label:   name,
			Do:      func() { s.open(mode) },
			Checked: func() bool { return s.mode == mode },
		})
	}
	s.window.DropDown(s.modeButton, choices...)
}

// open puts the keyboard in the search field.
func (s *searchBar) open(mode editor.SearchMode) {
	s.goBack = nil
	s.showField(true)
	if mode != s.mode {
		s.mode = mode
		s.modeButton.SetText(searchModes[mode].name)
		s.entry.SetPlaceHolder(searchModes[mode].example)
		look.Show(s.scope.button, s.search().IsFreeText())
		s.run(true)
	}
	look.Focus(s.entry)
	s.entry.SelectAll()
}

// openPlain is Find: the last mode used, unless that was a path or a query.
func (s *searchBar) openPlain() {
	if s.mode == editor.ByPath || s.mode == editor.ByQuery {
		s.open(editor.ByText)
		return
	}
	s.open(s.mode)
}

// close ends the search, and leaves the keyboard on the row that it led to.
func (s *searchBar) close() {
	s.rememberSearch()
	s.entry.SetText("")
	s.scope.holdTo(nil)
	look.Focus(s.target.rows)
	s.showField(!s.target.onDemand)
}

func (s *searchBar) showField(shown bool) {
	if shown != s.strip.Visible() {
		look.Show(s.strip, shown)
		look.Arrange(s.box)
	}
}

// release lets go of the hits, which hold their document.
func (s *searchBar) release() {
	s.lane.Stop()
	s.walk.Stop()
	s.goBack = nil
	s.found = results{}
	s.results.Clear()
}

// run searches afresh. Only typing moves the selection: after an edit the user keeps their place.
func (s *searchBar) run(typed bool) {
	s.walk.Stop()
	search := s.search()
	if search.Text == "" {
		s.lane.Stop()
		s.show(results{}, nil)
		return
	}
	if typed && s.goBack == nil {
		s.goBack = s.target.rows.Bookmark()
	}
	goBack := s.goBack
	find := s.target.finder()
	job := func(ctx context.Context) (results, error) {
		hits, err := find(ctx, search)
		return results{Hits: hits, listed: hits.Page(0, listedHits)}, err
	}
	work.Quick(s.lane, "Searching", job, func(found results, err error) {
		was := s.current
		s.show(found, err)
		switch {
		case !typed:
			s.current = min(was, found.Count-1)
		case found.Count > 0 && !found.listed[0].Computed:
			s.goTo(0)
		default:
			goBack() // the first letters may have found something
		}
	})
}

func (s *searchBar) show(found results, err error) {
	s.found = found
	s.current = -1
	rows := make([]tree.Node, len(found.listed))
	for i, hit := range found.listed {
		rows[i] = &hitRow{Item: tree.Item[editor.Hit]{ID: strconv.Itoa(i), Value: hit}, labels: s.labels()}
	}
	if unlisted := found.Count - len(rows); unlisted > 0 {
		rest := look.Faint("and " + look.Number(unlisted) + " more: press Enter in the search field to go on")
		rows = append(rows, &tree.Item[editor.Hit]{ID: "more", Shown: tree.Row{Cells: []tree.Cell{{rest}}}})
	}
	s.results.Clear()
	s.results.SetRows(rows...)
	look.Show(s.results, len(rows) > 0)
	look.Show(s.actions, len(rows) > 0 && s.target.hitActions != nil)
	look.Arrange(s.split)
	s.highlight()
	s.showFault(err)
	switch {
	case err != nil:
		s.setCount(look.Sign(look.Bad))
	case s.entry.Text == "":
		s.setCount()
	case found.Count == 0:
		s.setCount(look.Text("Nothing found").In(look.Warn))
	default:
		s.setCount(look.Faint(look.Count(found.Count, "hit")))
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
	look.Arrange(s.box)
}

func (s *searchBar) setCount(spans ...look.Span) {
	s.count.Set(spans...)
	look.Arrange(s.row)
}

// submit goes on to the next hit. A path that names one value has no next, so the keyboard goes to its row.
func (s *searchBar) submit() {
	s.rememberSearch()
	if s.mode == editor.ByPath && s.found.Count == 1 && !s.lane.Busy() {
		s.close()
		return
	}
	s.step(1)
}

func (s *searchBar) step(by int) {
	if n := s.found.Count; n > 0 {
		s.goBack = nil
		s.goTo((max(s.current+by, -1) + n) % n)
	}
}

func (s *searchBar) goTo(n int) {
	if n >= s.found.Count {
		return
	}
	s.current = n
	s.setCount(look.Faint(look.Number(n+1) + " of " + look.Number(s.found.Count)))
	s.results.Mark(min(n, listedHits))
	hits := s.found.Hits
	read := func(context.Context) ([]editor.Hit, error) { return hits.Page(n, 1), nil }
	work.Quick(s.walk, "Searching", read, func(page []editor.Hit, _ error) {
		if len(page) == 1 && !page[0].Computed {
			s.target.reveal(page[0])
		}
	})
}

// stepHitOrChange goes to the next hit, or in a diff that has none to the next change.
func (s *searchBar) stepHitOrChange(by int) {
	if s.found.Count == 0 && s.target.stepChange != nil {
		s.target.stepChange(by)
		return
	}
	s.step(by)
}

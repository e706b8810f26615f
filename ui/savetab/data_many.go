package savetab

import (
	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/bulk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/editing"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
)

// isSeveral reports whether the selection is more than one value: several rows, or a range.
func (d *dataPane) isSeveral() bool {
	_, isRange := d.tree.Selected().(*tree.Range)
	return isRange || d.tree.Selection().Len() > 1
}

// selection returns the selected values.
func (d *dataPane) selection() bulk.Targets {
	rows := d.tree.Selection()
	return bulk.Selected(tree.RootOf(d.tree.Selected()), func(yield func(editor.Hit) bool) {
		for path, v := range rows.Values {
			if !yield(editor.Hit{Path: path, Value: v}) {
				return
			}
		}
	})
}

// subtree returns the path of the selected container, or of the one that holds the selected value.
func (d *dataPane) subtree() doc.Path {
	data := d.selected()
	switch {
	case data == nil:
		return nil
	case data.Branch():
		return data.Path()
	}
	return data.Parent.Path()
}

func (d *dataPane) searchHere() {
	d.search.openPlain()
	d.search.scope.holdTo(d.subtree())
}

func (d *dataPane) askChange() {
	if d.values.Ready() {
		d.values.AskChange("Change the selected values", d.selection())
	}
}

func (d *dataPane) hitActions() []shell.Command {
	canEdit := func() bool { return d.host.View.CanEdit() }
	hits := func() bulk.Targets { return bulk.Matches(d.search.search()) }
	return []shell.Command{
		{Label: "Set, add or multiply…", Do: d.askSetAll, Enabled: canEdit},
		{Label: "Replace…", Do: d.askReplace, Enabled: canEdit},
		{Label: "Delete…", Do: func() { d.host.PreviewEdit(bulk.Delete(hits())) }, Enabled: canEdit},
		{Label: "Copy", Do: func() { d.values.Copy(hits(), nil) }},
	}
}

// askSetAll changes the hits of the search. With no search, it offers the selected field in every item of its lists.
func (d *dataPane) askSetAll() {
	if !d.values.Ready() {
		return
	}
	search := d.search.search()
	form := editing.ChangeForm("Set every match")
	if data := d.selected(); data != nil {
		form.StartFrom(data.Value)
		if search.Text == "" {
			search = editor.Search{Mode: editor.ByPath, Text: data.Path().WithWildcards().String()}
		}
	}
	form.Above = searchFields(&search, searchModeNames(), form.Replan)
	form.Targets = func() bulk.Targets { return bulk.Matches(search) }
	d.values.Ask(form)
}

// askReplace replaces what the search matches in values. It leaves names alone.
func (d *dataPane) askReplace() {
	d.tree.LeaveEdit()
	search := d.search.search()
	search.NamesOnly = false
	search.Labelled = nil
	if !search.IsFreeText() {
		search = editor.Search{}
	}
	form := &editing.Form{Title: "Find and replace", Verb: "Replace all", Label: "Replace with"}
	form.Entry = look.NewCodeEntry("")
	form.Above = searchFields(&search, searchModeNames()[:editor.ByPath], form.Replan)
	form.Targets = func() bulk.Targets { return bulk.Matches(search) }
	form.Change = func(with string) (bulk.Change, error) { return bulk.Replace(search, with) }
	d.values.Ask(form)
	if search.Text == "" {
		look.Focus(form.Above[1].(*look.Entry))
	}
}

// searchFields are a choice of mode and a field, which edit a search, and a line that says where it is held to.
func searchFields(search *editor.Search, modeNames []string, changed func()) []fyne.CanvasObject {
	about := look.Line()
	text := look.NewCodeEntry(search.Text)
	describe := func() {
		text.SetPlaceHolder(searchModes[search.Mode].example)
		about.Set(look.Faint(describeSearch(*search)))
	}
	text.OnChanged = func(typed string) {
		search.Text = typed
		changed()
	}
	modes := look.NewChoice(modeNames, func(mode int) {
		search.Mode = editor.SearchMode(mode)
		describe()
		changed()
	})
	modes.Selected = int(search.Mode)
	describe()
	return []fyne.CanvasObject{modes, text, about}
}

func describeSearch(search editor.Search) string {
	switch {
	case search.Mode == editor.ByPath:
		return "# is every item of a list, and * every field."
	case search.Mode == editor.ByQuery:
		return "Each result of the query that has a place in the save."
	case search.NamesOnly:
		return "Among the names in " + look.Place(search.Within.String()).Text + "."
	}
	return "In " + look.Place(search.Within.String()).Text + "."
}

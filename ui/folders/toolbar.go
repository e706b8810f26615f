package folders

import (
	"context"
	"path/filepath"

	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

func (t *folderTab) buildToolbar() {
	t.filter = look.NewEntry("Filter: a name, or gold>400")
	t.filter.OnChanged = func(string) { t.filterChanged() }
	t.filter.OnSubmitted = func(text string) { t.addColumnsFor(text) }
	t.target = look.DropDownButton("", t.chooseTarget)
	t.targetBox = look.Row(4, look.Rigid(look.Faint("Target")), t.target)
	t.change = t.menuButton("Change", t.changeCommands)
	filter := look.Sized(150, 0, t.filter)
	t.bar = look.Row(4,
		filter,
		look.Tool("Select all", nil, func() { t.tickAll(true) }),
		look.Tool("Select none", nil, func() { t.tickAll(false) }),
		t.menuButton("Columns", t.columnCommands),
		t.change,
		t.menuButton("More", t.moreCommands),
		look.Tool("Scan again", theme.ViewRefreshIcon(), t.scan),
		t.targetBox,
	)
	look.Grow(t.bar, filter)
}

func (t *folderTab) menuButton(label string, commands func() []shell.Command) *look.Button {
	button := look.DropDownButton(label, nil)
	button.Importance = widget.LowImportance
	button.OnTapped = func() { t.DropDown(button, commands()...) }
	return button
}

func (t *folderTab) moreCommands() []shell.Command {
	isIdle := func() bool { return t.doing == idle }
	return []shell.Command{
		{Label: "Export as CSV…", Do: t.exportCSV, Enabled: func() bool { return len(t.shown) > 0 }},
		{Label: "Undo the last batch…", Do: t.previewUndo, Enabled: isIdle},
		{Label: "Compare with another run…", Do: func() { t.CompareRuns(t.path) }},
	}
}

func (t *folderTab) renderToolbar() {
	targets := distinct(t.rows(), func(r *batch.Row) string { return r.Target })
	if len(targets) == 1 {
		t.target.SetLabel(look.Capital(targets[0]), 140)
	} else {
		t.target.SetText("Each game's own")
	}
	look.Show(t.targetBox, len(targets) > 0 || t.options.Target != "")
	look.Enable(t.target, t.doing == idle && (t.options.Target != "" || len(distinct(t.rows(), profileOf)) == 1))
	look.Enable(t.change, t.isReady() && len(t.selection()) > 0)
	look.Arrange(t.targetBox)
	look.Arrange(t.bar)
}

// exportCSV writes the rows that the filter shows, in their order.
func (t *folderTab) exportCSV() {
	rows := t.shown
	columns := t.values
	suggested := filepath.Join(filepath.Dir(t.path), filepath.Base(t.path)+".csv")
	t.PickDestination("Export as CSV", suggested, func(path string) {
		export := func(ctx context.Context) error { return batch.ExportCSV(ctx, t.Workspace, path, columns, rows) }
		work.Run(t.Runner.Lane(), "Exporting", export, func(err error) {
			if !t.Fail("The table was not exported", err) {
				t.Say("Exported " + look.Count(len(rows), "row") + " to " + path)
			}
		})
	})
}

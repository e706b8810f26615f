package ui

import (
	"context"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/manual"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

func (a *App) helpMenu() shell.Menu {
	return shell.Menu{Title: "Help", Commands: []shell.Command{
		{Label: "Manual", Do: a.showManual},
		{Label: "Keys", Do: a.showKeys},
		{Label: "What the signs mean", Do: a.showLegend},
		{},
		{Label: "Show log", Do: func() {
			log := a.workspace.Home.LogFile()
			look.Tell(
				a.Canvas(),
				"The log",
				"Attach this file to a bug report. It holds no content of a save and no password.\n"+log,
				look.Primary("Show in folder", func() { a.ShowFolder(filepath.Dir(log)) }),
			)
		}},
		{Label: "About", Do: func() {
			look.Tell(a.Canvas(), "Savewright "+fyne.CurrentApp().Metadata().Version,
				"An editor and migrator for game saves.\nProfiles, backups and settings are kept in "+
					string(a.workspace.Home))
		}},
	}}
}

func (a *App) showManual() {
	write := func(context.Context) (string, error) { return manual.Write() }
	work.Start(a.Runner.Lane(), "Opening the manual", write, func(page string, err error) {
		if !a.Fail("The manual could not be opened", err) {
			a.ShowPage(page)
		}
	})
}

// listKeys are those that every list handles by itself.
var listKeys = []shell.Binding{
	{Keys: "Up, Down", Does: "Go to the next row"},
	{Keys: "Right, Left", Does: "Open or close a row"},
	{Keys: "*", Does: "Open a row and all beneath it"},
	{Keys: "Shift+Up, Shift+Down", Does: "Select several rows"},
	{Keys: "Enter", Does: "Edit the value, or confirm a dialog"},
	{Keys: "Escape", Does: "Cancel"},
}

func (a *App) showKeys() {
	var rows []tree.Row
	for _, binding := range slices.Concat(listKeys, a.Bindings()) {
		rows = append(rows, tree.Row{Cells: []tree.Cell{{look.Strong(binding.Keys)}, {look.Text(binding.Does)}}})
	}
	list := tree.NewList(a.Runner, tree.Column{Width: 160}, tree.Column{Weight: 1})
	list.SetRows(tree.Numbered(rows)...)
	dialog := &look.Dialog{Title: "Keys", Body: look.Framed(list), Cancel: "Close", Height: 640, Focus: list}
	dialog.Open(a.Canvas())
}

func (a *App) showLegend() {
	body := look.Column(8)
	for _, entry := range [][2]string{
		{"Envelope", look.AboutEnvelope},
		{"Domain", look.AboutDomain},
		{"Generation", look.AboutGeneration},
		{"Target", look.AboutTarget},
		{
			"+ added, − removed, ~ changed, → moved",
			"What happened to a value. ≈ is the same value in another spelling or order.",
		},
		{"Reconstructed", "The old save never held this value, so a plausible one is made up."},
		{"Replaced", "This content has left the game, and something else takes its place."},
		{"Lost", "This is not carried over. The backup still has it."},
	} {
		body.Add(look.Paragraph(look.Strong(entry[0]), look.Faint(entry[1])))
	}
	(&look.Dialog{Title: "What the signs mean", Body: body, Width: 680, Cancel: "Close"}).Open(a.Canvas())
}

package ui

import (
	"path/filepath"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
)

func (a *App) helpMenu() shell.Menu {
	return shell.Menu{Title: "Help", Commands: []shell.Command{
		{Label: "What the signs mean", Do: a.showLegend},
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

func (a *App) showLegend() {
	body := look.Column(8)
	for _, entry := range [][2]string{
		{
			"Domain and generation",
			"A domain is a part of the save with a version number of its own. That number is its generation.",
		},
		{
			"Target",
			"The build of the game that the save is brought up to. Older builds refuse a save that is ahead of them.",
		},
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
	(&look.Dialog{Title: "What the signs mean", Body: body, Cancel: "Close"}).Open(a.Canvas())
}
